package refactor

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var keywords = strings.Fields(`abstract assert boolean break byte case catch char class const continue default do double else enum
	extends false final finally float for goto if implements import instanceof int interface long native new null package private
	protected public return short static strictfp super switch synchronized this throw throws transient true try void volatile while`)

// IsKeyword reports whether a word can never be a name.
func IsKeyword(word string) bool { return slices.Contains(keywords, word) }

var errUnknownScope = repair.UnknownScope.Because("not every use of the name can be found")

func taken(name string) error {
	return repair.NameTaken.Because(name + " already means something here")
}

// Rename gives a new name to the variable, field or method that an identifier declares or means, wherever the project uses it.
func Rename(name *syntax.Node, to string, by repair.Origin) (repair.Candidate, error) {
	variable := java.Resolve(name)
	switch {
	case name.Text() == to:
		return refuse(repair.Unchanged.Because("that is its name already"))
	case IsKeyword(to):
		return refuse(repair.WouldBreak.Because(to + " is a keyword"))
	case name.Text() == "_", to == "_" && (!variable.IsLocal() || len(variable.Uses) > 0):
		return refuse(repair.WouldBreak.Because("_ stands for a value that is not used"))
	case variable.IsLocal():
		return renameLocal(variable, to, by)
	}
	return renameMember(name, to, by)
}

func renameAction(old, to string) string { return "Rename " + quoted(old) + " to " + quoted(to) }

func renameLocal(variable *java.Variable, to string, by repair.Origin) (repair.Candidate, error) {
	if by != repair.Reviewer {
		if err := doubtAboutLocal(variable, to); err != nil {
			return refuse(err)
		}
	}
	old, function := variable.Name.Text(), variable.Scope
	isParameter := function.Is("method_declaration", "constructor_declaration")
	switch {
	case variable.Scope.HasError(), java.HasModifier(variable.Declaration, "public", "protected", "private", "static"):
		return refuse(errUnknownScope)
	case isParameter && isBoundByName(variable):
		return refuse(repair.VisibleName.Because("a framework finds the parameter by its name"))
	case clashesLocally(variable, to):
		return refuse(taken(to))
	}
	var edits []repair.Edit
	for _, use := range append([]*syntax.Node{variable.Name}, variable.Uses...) {
		edits = append(edits, java.Replace(use, to))
	}
	if !isParameter {
		return offer(renameAction(old, to), "", edits...)
	}
	edits = append(edits, inComment(java.Javadoc(function), marksParameter, old, to)...)
	return offer(renameAction(old, to), "a library that reads the names of parameters sees the new one", edits...)
}

// doubtAboutLocal also keeps a rename clear of the other fixes of a run, which are many where an analyzer asks.
func doubtAboutLocal(variable *java.Variable, to string) error {
	name, function := variable.Name, variable.Scope
	isParameter := function.Is("method_declaration", "constructor_declaration")
	isAnnotated := isParameter && (java.ActiveAnnotation(function) != "" || len(java.Annotations(variable.Declaration)) > 0)
	switch {
	case !java.IsFreeName(name, to, name.Text()), hasOtherMeanings(variable):
		return repair.NoMechanicalFix.Because("the name " + quoted(to) + " may be taken")
	case variable.Declaration.Is("catch_formal_parameter"): // Other fixes add uses of these.
		return repair.NoMechanicalFix.Because("the variable is a caught exception")
	case isAnnotated, isParameter && java.Owner(name).Is("record_declaration"):
		return repair.Framework.Because("an annotation or a record may depend on the parameter's name")
	case isParameter && isInProse(java.Javadoc(function), name.Text()):
		return repair.NoMechanicalFix.Because("the Javadoc comment names the parameter")
	}
	return nil
}

// marksParameter is what shows, in a Javadoc comment, that a word is a parameter's name.
const marksParameter = `(?:@param\s+|\{@code |<code>)`

func isInProse(comment *syntax.Node, name string) bool {
	return len(inComment(comment, `\b`, name, "")) > len(inComment(comment, marksParameter, name, ""))
}

// hasOtherMeanings reports whether, in the variable's scope, its name may mean something that the file does not show: a member
// that an inner class inherits, an enum constant after case, a class before ::new, or a field where a pattern has not matched.
func hasOtherMeanings(variable *java.Variable) bool {
	return variable.Declaration.Is("instanceof_expression", "type_pattern", "record_pattern_component") ||
		slices.ContainsFunc(variable.Uses, func(use *syntax.Node) bool {
			isConstructed := use.Parent.Is("method_reference") && use.Parent.ChildOfKind("new") != nil
			return java.Owner(use) != java.Owner(variable.Name) || use.Parent.Is("switch_label") || isConstructed
		})
}

// clashesLocally reports whether a name is in use in a variable's scope, or is that of a local variable which is in scope there.
func clashesLocally(variable *java.Variable, name string) bool {
	return slices.ContainsFunc(java.Mentions(variable.Name.Tree, name), func(mention *syntax.Node) bool {
		if mention.Start > variable.Name.Start {
			return java.Contains(variable.Scope, mention) && isSimpleName(mention) && !namesMethod(mention)
		}
		other := java.Resolve(mention)
		return other.IsLocal() && other.Name == mention && java.Contains(other.Scope, variable.Name)
	})
}

func isSimpleName(mention *syntax.Node) bool { return !mention.Previous().Is(".", "::") }

func namesMethod(mention *syntax.Node) bool {
	return mention.Field == "name" && mention.Parent.Is("method_invocation", "method_declaration") || mention.Previous().Is("::")
}

// inComment renames a name where it follows a pattern in a comment.
func inComment(comment *syntax.Node, prefix, old, to string) (edits []repair.Edit) {
	if !strings.Contains(comment.Text(), old) {
		return nil
	}
	for _, at := range regexp.MustCompile(prefix+`(`+regexp.QuoteMeta(old)+`)\b`).FindAllStringSubmatchIndex(comment.Text(), -1) {
		edits = append(edits, repair.Edit{Start: comment.Start + at[2], End: comment.Start + at[3], Text: to})
	}
	return edits
}
