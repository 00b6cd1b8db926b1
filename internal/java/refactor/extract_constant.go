package refactor

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var (
	plainKey     = regexp.MustCompile(`^[A-Za-z]{2}[A-Za-z\d]*(?:[ ._-][A-Za-z\d]+)*$`)
	wordBoundary = regexp.MustCompile(`([a-z\d])([A-Z])`)
)

var errNoPlace = repair.NoMechanicalFix.Because("the type has no place for a private constant")

// ConstantFor names a string of up to four plain words after them. It is empty for any other literal.
func ConstantFor(literal *syntax.Node) string {
	content, _ := java.Quoted(literal)
	words := strings.FieldsFunc(wordBoundary.ReplaceAllString(content, "$1 $2"), func(char rune) bool {
		return strings.ContainsRune(" ._-", char)
	})
	if !plainKey.MatchString(content) || len(words) > 4 {
		return ""
	}
	return strings.ToUpper(strings.Join(words, "_"))
}

// ExtractConstant gives a literal, or an expression of literals, a name at the top of its outermost class.
// The copies of a string there get the name too. Those of a number do not, as they may mean another thing.
func ExtractConstant(literal *syntax.Node, name string, by repair.Origin) (repair.Candidate, error) {
	noun := "value"
	if literal.Is("string_literal") {
		noun = "string"
	}
	if name == "" {
		return refuse(repair.NoMechanicalFix.Because("the " + noun + " does not tell what to call it"))
	}
	declaration, err := declareConstant(literal, string(java.TypeOf(literal)), name, literal.Text())
	if err != nil {
		return refuse(err)
	}
	// An enum's constants stand before the new one, and so keep their copies.
	if outermostType(literal).Is("enum_declaration") && by != repair.Reviewer {
		return refuse(errNoPlace)
	}
	var edits []repair.Edit
	for n := range outermostType(literal).Child("body").All() {
		if n.Start < declaration.Start || n != literal && (!literal.Is("string_literal") || !java.Same(n, literal)) {
			continue
		}
		if field := java.Resolve(n.Parent); n.Field == "value" && field.IsField() && field.IsFinal() {
			return refuse(repair.NoMechanicalFix.Because(quoted(field.Name.Text()) + " has that value, but a copy may mean another thing"))
		}
		edits = append(edits, java.Replace(n, name))
	}
	if len(edits) > 1 {
		noun = "repeated " + noun
	}
	return offer("Name the "+noun+" "+quoted(name), "", append(edits, declaration)...)
}

func outermostType(n *syntax.Node) *syntax.Node {
	for n.Parent.Parent != nil {
		n = n.Parent
	}
	return n
}

// declareConstant is the edit that gives the outermost type around some code a constant, before its other members.
func declareConstant(user *syntax.Node, written, name, value string) (repair.Edit, error) {
	class := outermostType(user)
	body := class.Child("body")
	if class.Is("enum_declaration") {
		body = body.ChildOfKind("enum_body_declarations")
	}
	first := java.First(body)
	if java.IsInterface(class) || first == nil || !java.Contains(body, user) || !java.OpensLine(first) {
		return repair.Edit{}, errNoPlace
	}
	inherited := classOf(class)
	isInherited := inherited != nil && slices.ContainsFunc(inherited.Members, func(member *java.Symbol) bool { return member.Name == name })
	if isInherited || len(java.Mentions(class.Tree, name))+len(java.Imports(class.Tree, name)) > 0 {
		return repair.Edit{}, taken(name)
	}
	start, declaration := first.Start, "private static final "+written+" "+name+" = "+value+";\n"
	if above := class.Tree.CommentsIn(class.Tree.Lines.End(body.StartLine()), first.Start); len(above) > 0 {
		start = above[0].Start
	}
	if !first.Is("field_declaration") || !java.HasModifier(first, "static") || start != first.Start {
		declaration += "\n"
	}
	return java.Insert(class.Tree.Lines.Start(class.Tree.Lines.At(start)), java.Indent(first)+declaration), nil
}
