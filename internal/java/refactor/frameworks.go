package refactor

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// What depends on a declaration without a use that the compiler would see.

const changesSerialVersion = "if the class is serializable, its default `serialVersionUID` changes"

var (
	serializationHooks = strings.Fields(`serialVersionUID serialPersistentFields
		readObject readObjectNoData writeObject readResolve writeReplace`)

	// lombokWriters make Lombok generate code that assigns fields.
	lombokWriters = strings.Fields("Setter Data Builder SuperBuilder")
	// lombokConstructors give each final field a parameter.
	lombokConstructors = strings.Fields("RequiredArgsConstructor AllArgsConstructor")
	// lombokBuilders also fill in the builder class that stands inside the annotated one.
	lombokBuilders = strings.Fields("Builder SuperBuilder")

	// proxied annotations work through a subclass that is made at run time, which must be able to override the method.
	proxied = strings.Fields(`Transactional Cacheable CacheEvict CachePut Async Retryable PreAuthorize PostAuthorize Secured`)
	// discovered methods are not run if they are private.
	discovered = strings.Fields(`Test ParameterizedTest RepeatedTest TestFactory Before After BeforeClass AfterClass
		BeforeEach AfterEach BeforeAll AfterAll Bean Benchmark Rule ClassRule`)
	// mappedToColumns classes have their fields assigned by JPA.
	mappedToColumns = strings.Fields("Entity Embeddable MappedSuperclass")
)

// annotationAmong returns, with its @, a declaration's annotation that has one of some names. It is empty if there is none.
func annotationAmong(declaration *syntax.Node, names ...[]string) string {
	for _, name := range java.Annotations(declaration) {
		if slices.Contains(slices.Concat(names...), name) {
			return "@" + name
		}
	}
	return ""
}

// activeAnnotation names an annotation of the declaration itself that is neither inert nor among some others.
func activeAnnotation(declaration *syntax.Node, harmless []string) string {
	for _, name := range java.Annotations(declaration) {
		if !java.IsInertAnnotation(name) && !slices.Contains(harmless, name) {
			return "@" + name
		}
	}
	return ""
}

// builderAnnotation names the annotation for which Lombok adds members to the class that holds a member.
// It stands on the class around that one, or on a constructor or method of it.
func builderAnnotation(member *syntax.Node) string {
	builder := java.Owner(member)
	if !builder.Is("class_declaration") || !java.HasModifier(builder, "static") || java.Owner(builder) == nil {
		return ""
	}
	built := java.Owner(builder)
	for _, declaration := range append(java.Members(built), built) {
		annotation, modifiers := annotationAmong(declaration, lombokBuilders), declaration.ChildOfKind("modifiers").Text()
		isItsBuilder := strings.HasSuffix(java.Name(builder), "Builder") || strings.Contains(modifiers, `"`+java.Name(builder)+`"`)
		if annotation != "" && isItsBuilder && !declaration.Is("field_declaration") {
			return annotation
		}
	}
	return ""
}

// annotated objects to a change of a member that has, or whose class has, an annotation that is not known to be inert.
func annotated(member *syntax.Node) error {
	for _, annotation := range []string{java.ActiveAnnotation(member), builderAnnotation(member)} {
		if annotation != "" {
			return repair.Framework.Because(annotation + " may depend on the declaration")
		}
	}
	return nil
}

func isSerialized(field *java.Variable) bool {
	declaration := field.Declaration
	return java.IsSerializable(java.Owner(declaration)) && !field.IsStatic() && !java.HasModifier(declaration, "transient")
}

func mayBeFoundByName(tree *syntax.Tree, name string) bool {
	return java.InString(tree, name) || java.HasNativeMethods(tree) ||
		len(java.Mentions(tree, "getDeclaredFields"))+len(java.Mentions(tree, "getDeclaredMethods")) > 0
}
