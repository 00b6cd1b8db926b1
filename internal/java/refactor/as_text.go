package refactor

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Where a name may be used as text, which no compiler follows.

var (
	requestHandlers = strings.Fields("RequestMapping GetMapping PostMapping PutMapping DeleteMapping PatchMapping")
	// blindToNames are the annotations of a member under which its name means nothing.
	blindToNames = slices.Concat(proxied, requestHandlers, strings.Fields(`Test ParameterizedTest RepeatedTest TestFactory
		Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll Rule ClassRule TempDir Disabled Ignore DisplayName
		Tag Timeout ValueSource CsvSource CsvFileSource EnumSource NullSource EmptySource NullAndEmptySource ArgumentsSource
		EnabledIf DisabledIf EnabledOnOs DisabledOnOs EnabledOnJre DisabledOnJre EnabledForJreRange DisabledForJreRange
		EnabledIfEnvironmentVariable EnabledIfSystemProperty Order ExtendWith WithMockUser MethodSource Given When Then And But
		Value Scheduled PostConstruct PreDestroy EventListener ExceptionHandler
		ResponseBody ResponseStatus Query Modifying SneakyThrows NonNull NotNull`))
	// roles are the annotations of a class that make nothing of the names of its members.
	roles = strings.Fields(`Service Component Repository Controller RestController ControllerAdvice RestControllerAdvice Configuration
		SpringBootApplication RequestMapping Transactional Validated Singleton ApplicationScoped RequestScoped Stateless
		SpringBootTest WebMvcTest DataJpaTest ExtendWith RunWith Nested DisplayName Tag TestInstance
		RequiredArgsConstructor NoArgsConstructor UtilityClass`)
	// bindByName are the annotations of a parameter that take its name, unless they are given another.
	bindByName = strings.Fields(`PathVariable RequestParam RequestHeader RequestPart RequestAttribute CookieValue MatrixVariable
		SessionAttribute DestinationVariable Header Argument PathParam QueryValue RestPath RestQuery`)
	// nameProperties are the annotations of a constructor whose parameters give their names to properties.
	nameProperties = strings.Fields("Builder JsonCreator ConstructorBinding")
	// mappers turn objects into text, or fill them from it, by the names of their fields and properties.
	mappers = strings.Fields(`ObjectMapper JsonMapper XmlMapper Gson GsonBuilder Jsonb Moshi XStream Yaml JAXBContext XMLEncoder
		RestController ResponseBody RequestBody ModelAttribute RestTemplate WebClient RestClient Produces Consumes Mapper
		BeanUtils BeanPropertyRowMapper Introspector getDeclaredFields getFields`)
	reflectiveLookups = strings.Fields(`getMethod getDeclaredMethod getField getDeclaredField getMethods getDeclaredMethods
		findVirtual findStatic findVarHandle setField invokeMethod`)
)

func asText(detail string) error { return repair.VisibleName.Because(detail) }

func (m member) usedAsText() error {
	for _, name := range m.declared {
		if err := cmp.Or(m.namedByConvention(name), m.namedByAnnotation(name), m.namedInJava(name), m.namedInResources(name)); err != nil {
			return err
		}
	}
	return nil
}

func (m member) namedByConvention(name *syntax.Node) error {
	declaration, owner := declarationOf(name), java.Owner(name)
	isRepository := java.IsInterface(owner) && slices.ContainsFunc(java.Supertypes(owner), func(supertype *syntax.Node) bool {
		return strings.HasSuffix(java.SimpleName(supertype.Text()), "Repository")
	})
	switch {
	case declaration.Is("enum_constant"):
		return asText("the name of an enum's constant is also its value as text")
	case owner.Is("record_declaration") && java.FieldNamed(owner, m.name) != nil && !java.FieldNamed(owner, m.name).IsStatic(),
		owner.Is("annotation_type_declaration") && m.isMethod, declaration.Is("formal_parameter"):
		return asText("the name is a part of a record's or an annotation's form")
	case slices.Contains(serializationHooks, m.name), m.isMethod && m.name == "main":
		return asText("the runtime looks for " + m.name + " by name")
	case java.HasNativeMethods(name.Tree):
		return asText("native code finds members by name")
	case !m.isMethod && !owner.Is("enum_declaration") && isSerialized(java.Resolve(name)):
		return asText("the field is part of the serialized form")
	case isRepository && declaration.Child("body") == nil && !slices.Contains(java.Annotations(declaration), "Query"):
		return asText("Spring Data derives the query from the name")
	}
	return nil
}

func isInstanceField(name *syntax.Node) bool {
	field := java.Resolve(name)
	return field.IsField() && !field.IsStatic()
}

var accessor = regexp.MustCompile(`^(?:get|is|set)(\p{Lu})(.*)`)

// propertyOf is the name under which a library sees a field or an accessor as data of an object. It is empty for other members.
func propertyOf(name *syntax.Node) string {
	if isInstanceField(name) {
		return name.Text()
	}
	match, method := accessor.FindStringSubmatch(name.Text()), name.Parent
	if match == nil || !method.Is("method_declaration") || java.HasModifier(method, "private", "static") {
		return ""
	}
	if takes := len(java.Parameters(method)); takes > 1 || (takes == 1) != strings.HasPrefix(name.Text(), "set") {
		return ""
	}
	return strings.ToLower(match[1]) + match[2]
}

func (m member) namedByAnnotation(name *syntax.Node) error {
	declaration := declarationOf(name)
	reader := activeAnnotation(declaration, blindToNames)
	if propertyOf(name) != "" {
		reader = cmp.Or(reader, activeAnnotation(java.Owner(name), roles))
	}
	if reader = cmp.Or(reader, builderAnnotation(declaration)); reader != "" {
		return asText(reader + " may depend on the name")
	}
	if m.isMethod && isPairedByName(name) {
		return asText("a test finds the method by its name")
	}
	return nil
}

// isPairedByName reports whether JUnit takes a test's arguments from its namesake, as it does if @MethodSource names nothing.
func isPairedByName(name *syntax.Node) bool {
	return slices.ContainsFunc(java.Methods(name.Tree, name.Text()), func(method *syntax.Node) bool {
		return slices.ContainsFunc(method.ChildOfKind("modifiers").NamedChildren(), func(annotation *syntax.Node) bool {
			return java.SimpleName(java.Name(annotation)) == "MethodSource" && java.First(annotation.Child("arguments")) == nil
		})
	})
}

// namedInJava looks for strings that spell the name, and for libraries that get the member's class.
func (m member) namedInJava(name *syntax.Node) error {
	class, property := java.Name(java.Owner(name)), propertyOf(name)
	isPrivate := java.HasModifier(declarationOf(name), "private")
	ways := []string{class}
	if !isPrivate {
		ways = append(ways, reflectiveLookups...)
	}
	for _, word := range spellings(name) {
		others := sourcesWith(m.project, workspace.Term{Word: word, Marks: java.AsText}, ways...)
		for tree := range java.Trees(m.project, append([]string{placeOf(name).Path}, others...)) {
			knowsClass := tree == name.Tree || len(java.Mentions(tree, class)) > 0
			if (knowsClass || !isPrivate && java.Calls(tree, reflectiveLookups...)) && hasStringNaming(tree, word) {
				return asText("a string in " + workspace.Of(tree).Path + " names " + word)
			}
		}
	}
	if property == "" || class == "" || annotationAmong(java.Owner(name), roles) != "" {
		return nil
	}
	for tree := range java.Trees(m.project, sourcesWith(m.project, workspace.Term{Word: class, Marks: java.AsCode}, mappers...)) {
		mapper := slices.IndexFunc(mappers, func(mapper string) bool { return len(java.Mentions(tree, mapper)) > 0 })
		isUse := func(n *syntax.Node) bool { return n.Is("type_identifier") }
		if mapper >= 0 && slices.ContainsFunc(java.Mentions(tree, class), isUse) {
			return asText(mappers[mapper] + " in " + workspace.Of(tree).Path + " may read or write " + class + " by its names")
		}
	}
	return nil
}

func spellings(name *syntax.Node) []string {
	return slices.Compact([]string{name.Text(), cmp.Or(propertyOf(name), name.Text())})
}

// asCode matches a word where it stands in a path or an expression, or alone in quotes, and so is no word of a sentence.
func asCode(word string) *regexp.Regexp {
	word = regexp.QuoteMeta(word)
	return regexp.MustCompile(`(?:[\w)\]?]\.|[#{]|\{[#/^ ])` + word + `\b|["']` + word + `["']`)
}

// hasStringNaming passes over the value of the member itself, as in KEY = "KEY".
func hasStringNaming(tree *syntax.Tree, word string) bool {
	if !java.InString(tree, word) {
		return false
	}
	pattern := asCode(word)
	return holds(tree.Root, func(n *syntax.Node) bool {
		return n.Is("string_literal") && java.Name(n.Parent) != word && pattern.MatchString(n.Text())
	})
}

func (m member) namedInResources(name *syntax.Node) error {
	class, isPrivate := []byte(java.Name(java.Owner(name))), java.HasModifier(declarationOf(name), "private")
	for _, word := range spellings(name) {
		anywhere, inCode := regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`), asCode(word)
		for file := range resourcesWith(m.project, word) {
			if !isResource(file.Path) {
				continue
			}
			namesBoth := len(class) > 0 && bytes.Contains(file.Source, class) && anywhere.Match(file.Source)
			if namesBoth || !isPrivate && (hasExtension(file.Path, templates) && inCode.Match(file.Source) ||
				hasExtension(file.Path, otherLanguages) && anywhere.Match(file.Source)) {
				return asText(file.Path + " names " + word)
			}
		}
	}
	return nil
}

// isBoundByName reports whether a framework finds a parameter by its name: from a request, in an expression, or as a property.
func isBoundByName(parameter *java.Variable) bool {
	function, own := parameter.Scope, parameter.Declaration.ChildOfKind("modifiers")
	givesName := holds(own, func(n *syntax.Node) bool {
		key := n.Parent.Child("key").Text()
		return n.Is("string_literal", "identifier", "field_access") && n.Field != "key" &&
			(n.Parent.Is("annotation_argument_list") || key == "name" || key == "value")
	})
	isSpelled := holds(function.ChildOfKind("modifiers"), func(n *syntax.Node) bool {
		return n.Is("string_literal") && slices.Contains(wordsOf(n.Text()), parameter.Name.Text())
	})
	isBare, isSimple := len(java.Annotations(parameter.Declaration)) == 0, parameter.Declared().Unboxed().IsPrimitive()
	isImplied := isBare && (annotationAmong(function, requestHandlers) != "" && (isSimple || parameter.Declared() == "String") ||
		annotationAmong(function, nameProperties) != "")
	return !givesName && (annotationAmong(parameter.Declaration, bindByName) != "" || isSpelled || isImplied)
}

// accessorInUse objects to the removal of a field whose getter, setter or builder method Lombok writes, if the project calls that.
func accessorInUse(field *java.Variable) error {
	writers, file := slices.Concat(lombokWriters, []string{"Getter", "Value", "With"}), workspace.Of(field.Name.Tree)
	if file == nil || annotationAmong(field.Declaration, writers)+annotationAmong(java.Owner(field.Name), writers) == "" {
		return nil
	}
	name := field.Name.Text()
	capitalized := strings.ToUpper(name[:1]) + name[1:]
	for _, method := range []string{"get" + capitalized, "is" + capitalized, "set" + capitalized, "with" + capitalized, name} {
		for tree := range java.TreesWith(file.Workspace, method, java.AsCode) {
			if slices.ContainsFunc(java.Mentions(tree, method), namesMethod) {
				return repair.StillUsed.Because(workspace.Of(tree).Path + " calls " + method + ", which Lombok may write for the field")
			}
		}
	}
	return nil
}
