package plain

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// modifiersOf lists, by the files' extensions, the modifiers that a language writes before a declaration.
var modifiersOf = map[string]string{
	"java groovy":    "public protected private abstract static final transient volatile synchronized",
	"cs":             "public protected private internal abstract static readonly volatile",
	"kt kts":         "public protected private internal abstract",
	"scala":          "protected private abstract final",
	"swift":          "public private internal static final",
	"php":            "public protected private abstract static final readonly",
	"ts tsx":         "public protected private abstract static readonly",
	"js jsx mjs cjs": "static",
	"dart":           "static",

	"c h cc cpp cxx hpp": "static volatile",
}

func (s *site) hasModifier(word string) bool {
	for extensions, words := range modifiersOf {
		if s.hasExtension(extensions) {
			return among(word, words)
		}
	}
	return false
}

// isNoMember judges by tokens whether a declaration stands in a function, or in a script outside a class.
func (s *site) isNoMember(h head) bool {
	if s.hasExtension(scripts+" php") && among(s.after(h.rest).Text, "export const let var class interface type") || s.hasExtension(scripts) && s.after(h.rest).Text == "function" {
		return true
	}
	opener, isNested := s.opener(h.start)
	if !isNested {
		return false
	}
	line := s.lineOf(opener)
	has := func(words string) bool {
		return slices.ContainsFunc(line, func(token syntax.Token) bool { return among(token.Text, words) })
	}
	return !has("class object struct record") && (s.before(opener.Start).Text == ")" || has("fun func def function"))
}

// objectionTo says why the compiler would refuse the modifiers, as far as the file shows.
func (s *site) objectionTo(h head, added []string, dropsVisibility bool) error {
	adds := func(words string) bool {
		return slices.ContainsFunc(added, func(word string) bool { return among(word, words) })
	}
	if slices.ContainsFunc(added, func(word string) bool { return !s.hasModifier(word) }) || s.language != syntax.Java && (dropsVisibility || len(added) > 0 && s.isNoMember(h)) {
		return errOtherKind
	}
	if h.node == nil {
		return nil
	}
	owner := java.Owner(h.node)
	narrows := dropsVisibility || adds("private") || adds("protected") && h.has("public")
	switch {
	case slices.Contains(java.Annotations(h.node), "Override") && (adds("private static") || dropsVisibility || narrows && owner.Child("superclass") == nil && !s.isFragment()):
		return wouldBreak("the method overrides another")
	case h.has("abstract") && adds("private static final synchronized"), h.has("volatile") && adds("final"), h.has("final") && adds("volatile abstract"):
		return wouldBreak("the modifiers exclude each other")
	case java.IsInterface(owner) && h.sort != "parameter" && h.node.Child("body") == nil && h.sort != "variable" && !adds("public"):
		return wouldBreak("the member belongs to an interface")
	case h.sort == "class" && owner == nil && adds("private protected static") && !s.isFragment():
		return wouldBreak("the class is not nested")
	case adds("static") && h.sort != "class" && usesInstance(h.node):
		return wouldBreak(h.name + " uses the instance")
	case adds("final") && s.isReassigned(h), adds("static") && h.has("final") && h.sort == "field" && h.node.Child("declarator").Child("value") == nil:
		return wouldBreak(h.name + " is not assigned exactly once")
	}
	return nil
}

func usesInstance(member *syntax.Node) bool {
	for n := range member.All() {
		if java.Owner(n) != java.Owner(member) {
			continue
		}
		variable := java.Resolve(n)
		if n.Is("this", "super") || variable.IsField() && !variable.IsStatic() && variable.Declaration != member ||
			n.Is("method_invocation") && java.Receiver(n) == nil &&
				(among(java.Name(n), "getClass toString hashCode") || java.Callee(n) != nil && java.Callee(n) != member && !java.HasModifier(java.Callee(n), "static")) {
			return true
		}
	}
	return false
}

// isReassigned reports whether a declaration's variable cannot be final.
func (s *site) isReassigned(h head) bool {
	names := java.Declarators(h.node)
	if len(names) == 0 {
		names = []*syntax.Node{h.node.Child("name")}
	}
	return slices.ContainsFunc(names, func(name *syntax.Node) bool {
		variable := java.Resolve(name)
		if variable == nil {
			return false
		}
		if variable.Value != nil || h.sort == "parameter" || h.node.Is("enhanced_for_statement") {
			return len(variable.Writes) > 0
		}
		assignedIn := map[*syntax.Node]bool{}
		for _, write := range variable.Writes {
			statement, function := java.Statement(write), java.Function(write)
			loop := write.Enclosing("for_statement", "enhanced_for_statement", "while_statement", "do_statement", "catch_clause")
			if java.Operator(java.First(statement)) != "=" || loop != nil && !java.Contains(loop, variable.Name) ||
				variable.IsField() && (function.Is("method_declaration", "lambda_expression") || variable.IsStatic() && function.Is("constructor_declaration")) {
				return true
			}
			for block := statement.Parent; block != nil; block = block.Parent {
				if assignedIn[block] {
					return true
				}
			}
			assignedIn[statement.Parent] = true
		}
		unassigned := slices.ContainsFunc(java.Constructors(java.Owner(h.node)), func(constructor *syntax.Node) bool {
			return len(java.Within(variable.Writes, constructor.Start, constructor.End)) == 0 && !java.First(constructor.Child("body")).Child("constructor").Is("this")
		})
		return variable.IsField() && !s.isFragment() && (len(variable.Writes) == 0 || unassigned && !variable.IsStatic())
	})
}
