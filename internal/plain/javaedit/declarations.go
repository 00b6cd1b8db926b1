package javaedit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var sorts = map[string]textedit.Sort{
	"class_declaration": textedit.Class, "interface_declaration": textedit.Class,
	"enum_declaration": textedit.Class, "record_declaration": textedit.Class,
	"constructor_declaration": textedit.Constructor, "method_declaration": textedit.Method,
	"field_declaration": textedit.Field, "constant_declaration": textedit.Field,
	"local_variable_declaration": textedit.Variable, "enhanced_for_statement": textedit.Variable,
	"formal_parameter": textedit.Parameter, "catch_formal_parameter": textedit.Parameter,
}

func isParameter(declaration *syntax.Node) bool { return sorts[declaration.Kind] == textedit.Parameter }

func nameOf(declaration *syntax.Node) *syntax.Node {
	return cmp.Or(declaration.Child("name"), declaration.Child("declarator").Child("name"), declaration)
}

// headOf is the part of a declaration from its annotations to its name.
func headOf(declaration *syntax.Node) marked.Range {
	first := declaration
	if declaration.Is("enhanced_for_statement") {
		first = cmp.Or(declaration.ChildOfKind("modifiers"), declaration.Child("type"))
	}
	return between(first.Start, nameOf(declaration).End)
}

// declarations returns the marked ones that a comment's noun and name fit, outer ones first.
func declarations(c *marked.Code, subject english.Subject) []*syntax.Node {
	return c.Touched(func(n *syntax.Node) bool {
		sort, declares := sorts[n.Kind]
		return declares && !java.Unparsed(n) && c.Marked.Overlaps(headOf(n)) && sort.IsMeantBy(subject, nameOf(n).Text())
	})
}

func setModifiers(c *marked.Code, intent english.SetModifiers) (repair.Candidate, error) {
	found := declarations(c, intent.Subject)
	if !c.IsWellFormed() && !slices.ContainsFunc(found, func(n *syntax.Node) bool { return !isParameter(n) }) {
		if candidate, err := siteOf(c).CarryOut(intent); !errors.Is(err, marked.ErrNoFit) {
			return candidate, err
		}
	}
	found, err := meantByModifiers(c, found, intent)
	if errors.Is(err, marked.ErrAlreadySo) && len(intent.Add) > 1 {
		if ordered, err := byRule(c, c.Marked, "ModifierOrder"); err == nil {
			return ordered, nil
		}
	}
	if err != nil {
		return refuse(err)
	}
	change := refactor.Modifiers{Add: intent.Add, Drop: intent.Drop}
	if intent.PackageAccess {
		change.Drop = refactor.Visibilities
	}
	var all repair.Candidate
	for _, declaration := range found {
		one, err := refactor.SetModifiers(declaration, change, repair.Reviewer)
		if err != nil {
			return refuse(err)
		}
		if all.Edits, all.Summary = append(all.Edits, one.Edits...), one.Summary; len(found) > 1 {
			all.Summary = "Change the modifiers of the marked declarations."
		}
	}
	return all, nil
}

// meantByModifiers narrows declarations to those that a change suits, and then to one unless the comment speaks of several.
func meantByModifiers(c *marked.Code, found []*syntax.Node, intent english.SetModifiers) ([]*syntax.Node, error) {
	found = slices.DeleteFunc(found, func(n *syntax.Node) bool {
		isAlien := func(word string) bool { return !sorts[n.Kind].CanHave(c.File, word) }
		return intent.PackageAccess && isAlien("private") || slices.ContainsFunc(intent.Add, isAlien)
	})
	suited := len(found)
	found = slices.DeleteFunc(found, func(n *syntax.Node) bool {
		lacks := func(word string) bool { return !java.HasModifier(n, word) }
		return slices.ContainsFunc(intent.Drop, lacks) || len(intent.Add) > 0 && !slices.ContainsFunc(intent.Add, lacks)
	})
	switch {
	case len(found) == 0 && suited > 0:
		return nil, marked.ErrAlreadySo
	case intent.Plural && len(found) > 0 && sorts[found[0].Kind] == sorts[found[len(found)-1].Kind]:
		return found, nil
	case len(found) > 1 && intent.SpeaksOfOne && isParameter(found[1]) && canBeOverridden(found[0]):
		return found[:1], nil
	}
	one, err := marked.Only(c, found, headOf)
	return []*syntax.Node{one}, err
}

func canBeOverridden(method *syntax.Node) bool {
	return method.Is("method_declaration") && !java.HasModifier(method, "private", "static") &&
		!java.HasModifier(java.Owner(method), "final")
}

const (
	onlyOnMethods = "Override Test Before After BeforeEach AfterEach BeforeAll AfterAll BeforeClass AfterClass ParameterizedTest " +
		"SafeVarargs PostConstruct PreDestroy Bean"
	// rarelyOnParameters go on a method or a constructor, even if the marked line has its parameters too.
	rarelyOnParameters = onlyOnMethods + " Deprecated SuppressWarnings VisibleForTesting Transactional Inject Autowired Ignore Disabled " +
		"CheckReturnValue CanIgnoreReturnValue JsonCreator JsonIgnore Beta Async Cacheable Scheduled"
)

func annotate(c *marked.Code, intent english.Annotate) (repair.Candidate, error) {
	code := intent.Annotation
	if among(code, "override deprecated nullable") {
		code = strings.ToUpper(code[:1]) + code[1:]
	}
	name, _, _ := strings.Cut(code, "(")
	if name = java.SimpleName(name); !marked.IsName(name) || !marked.IsCapitalized(name) {
		return refuse(marked.ErrNoFit) // A person, or a tag of a documentation comment.
	}
	target, err := marked.Only(c, slices.DeleteFunc(declarations(c, intent.Subject), func(n *syntax.Node) bool {
		cannotBeNull := n.Child("type").Is("void_type", "integral_type", "boolean_type", "floating_point_type")
		return among(name, onlyOnMethods) && !n.Is("method_declaration") ||
			isParameter(n) && among(name, rarelyOnParameters) && intent.Subject == english.Subject{} ||
			strings.Contains(strings.ToLower(name), "null") && (cannotBeNull || n.Is("constructor_declaration"))
	}), headOf)
	if err != nil {
		return refuse(err)
	}
	start, separator := headOf(target).Start, " "
	switch {
	case slices.Contains(java.Annotations(target), name):
		return refuse(marked.ErrAlreadySo)
	case name == "Override" && java.HasModifier(target, "static", "private"):
		return refuse(repair.WouldBreak.Because("a static or private method overrides none"))
	case !isParameter(target) && start == target.Start:
		separator = java.Separator(target)
	}
	return withKnownNames(c, repair.Candidate{Edits: []repair.Edit{java.Insert(start, "@"+code+separator)}, Summary: "Add @" + name + "."})
}

// markedLocal finds the one local variable, resource or variable of a loop that is declared with var, or without.
func markedLocal(c *marked.Code, hasVar bool) (*java.Variable, error) {
	declaration, err := c.OnlyNode(slices.DeleteFunc(
		c.Starting("local_variable_declaration", "enhanced_for_statement", "resource"),
		func(n *syntax.Node) bool {
			return n.Child("type") == nil || (n.Child("type").Text() == "var") != hasVar
		}))
	if err != nil {
		return nil, err
	}
	if variable := java.Resolve(nameOf(declaration)); variable != nil && variable.Type != nil {
		return variable, nil
	}
	return nil, marked.ErrNoFit
}

func useVar(c *marked.Code) (repair.Candidate, error) {
	variable, err := markedLocal(c, false)
	if err != nil {
		return refuse(err)
	}
	return refactor.InferType(variable)
}

func avoidVar(c *marked.Code) (repair.Candidate, error) {
	variable, err := markedLocal(c, true)
	if err != nil {
		return refuse(err)
	}
	return refactor.SpellOutType(variable)
}

func inline(c *marked.Code, intent english.Inline) (repair.Candidate, error) {
	if intent.MergesLines {
		if candidate, err := mergeCheck(c); err == nil {
			return candidate, nil
		}
	}
	var declared, used []*syntax.Node
	for _, name := range c.Touched(func(n *syntax.Node) bool { return n.Is("identifier") }) {
		switch variable := java.Resolve(name); {
		case variable == nil || intent.Named != "" && name.Text() != intent.Named:
		case variable.Name == name && variable.Declaration.Is("local_variable_declaration", "field_declaration"):
			declared = append(declared, name)
		case !variable.Declaration.Is("local_variable_declaration"):
		case len(variable.Uses) == 1 && (intent.Named != "" || java.NextStatement(variable.Declaration) == java.Statement(name)):
			used = append(used, name)
		}
	}
	if len(declared) == 0 {
		declared = used
	}
	name, err := c.OnlyNode(declared)
	if err != nil {
		return refuse(err)
	}
	switch variable := java.Resolve(name); {
	case len(variable.Uses) == 0:
		return refuse(marked.ErrNoFit)
	case variable.IsField() && (intent.Returned || intent.MergesLines):
		return refuse(marked.ErrNoFit)
	case variable.IsField():
		return refactor.InlineConstant(variable)
	case intent.Returned && !variable.Uses[0].Parent.Is("return_statement"):
		return refuse(marked.ErrAmbiguous)
	default:
		return refactor.Inline(variable, repair.Reviewer)
	}
}

// mergeCheck joins requireNonNull(x); and the assignment of x after it, since such a check returns its argument.
func mergeCheck(c *marked.Code) (repair.Candidate, error) {
	assigned := func(check *syntax.Node) *syntax.Node { return java.First(check.Next()).Child("right") }
	var checks []*syntax.Node
	for _, statement := range c.Starting("expression_statement") {
		for _, check := range []*syntax.Node{statement.Previous(), statement} {
			call, value := java.First(check), assigned(check)
			if java.IsCall(call, -1, "requireNonNull", "checkNotNull") && value.Is("identifier") && java.Same(value, java.Argument(call)) {
				checks = append(checks, check)
			}
		}
	}
	check, err := c.OnlyNode(slices.Compact(checks))
	if err != nil {
		return refuse(err)
	}
	return offer("Merge the check into the assignment.", java.Delete(check), java.Replace(assigned(check), java.First(check).Text()))
}
