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

	// proxied annotations work through a subclass that is made at run time, which must be able to override the method.
	proxied         = strings.Fields(`Transactional Cacheable CacheEvict CachePut Async Retryable PreAuthorize PostAuthorize Secured`)
	testAnnotations = strings.Fields("Test ParameterizedTest RepeatedTest TestFactory TestTemplate")
	// discovered methods are not run if they are private.
	discovered = append(strings.Fields(`Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll
		Bean Benchmark Rule ClassRule`), testAnnotations...)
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

// builderAnnotation names the annotation of an outer class for which Lombok adds members to the class that holds a member.
func builderAnnotation(member *syntax.Node) string {
	if activeAnnotation(member, nil)+activeAnnotation(java.Owner(member), nil) != "" {
		return ""
	}
	return java.ActiveAnnotation(member)
}

// annotated objects to a change of a member that has, or whose class has, an annotation that is not known to be inert.
func annotated(member *syntax.Node) error {
	if annotation := java.ActiveAnnotation(member); annotation != "" {
		return repair.Framework.Because(annotation + " may depend on the declaration")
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

// isTest reports whether a declaration is a method that a test runner finds, or a class that has one.
func isTest(declaration *syntax.Node) bool {
	return annotationAmong(declaration, testAnnotations) != "" || slices.ContainsFunc(java.Members(declaration), isTest)
}
