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

// ExtractConstant gives a literal a name at the top of its outermost class. The copies of a string there get the name too.
// Those of a number do not, as they may mean another thing.
func ExtractConstant(literal *syntax.Node, name string) (repair.Candidate, error) {
	noun := "value"
	if literal.Is("string_literal") {
		noun = "string"
	}
	if name == "" {
		return refuse(repair.NoMechanicalFix.Because("the " + noun + " does not tell what to call it"))
	}
	class := literal
	for class.Parent.Parent != nil {
		class = class.Parent
	}
	body := class.Child("body")
	if !class.Is("class_declaration", "record_declaration") || !java.Contains(body, literal) || !java.OpensLine(java.First(body)) {
		return refuse(repair.NoMechanicalFix.Because("the type has no place for a private constant"))
	}
	var edits []repair.Edit
	for n := range body.All() {
		if n != literal && (!literal.Is("string_literal") || !java.Same(n, literal)) {
			continue
		}
		if field := java.Resolve(n.Parent); n.Field == "value" && field.IsField() && field.IsFinal() {
			return refuse(repair.NoMechanicalFix.Because(quoted(field.Name.Text()) + " has that value, but a copy may mean another thing"))
		}
		edits = append(edits, java.Replace(n, name))
	}
	inherited := classOf(class)
	isInherited := inherited != nil && slices.ContainsFunc(inherited.Members, func(member *java.Symbol) bool { return member.Name == name })
	if isInherited || len(java.Mentions(class.Tree, name))+len(java.Imports(class.Tree, name)) > 0 {
		return refuse(taken(name))
	}
	first := java.First(body)
	start, declaration := first.Start, "private static final "+string(java.TypeOf(literal))+" "+name+" = "+literal.Text()+";\n"
	if above := class.Tree.CommentsIn(class.Tree.Lines.End(body.StartLine()), first.Start); len(above) > 0 {
		start = above[0].Start
	}
	if !first.Is("field_declaration") || !java.HasModifier(first, "static") || start != first.Start {
		declaration += "\n"
	}
	line := class.Tree.Lines.Start(class.Tree.Lines.At(start))
	if len(edits) > 1 {
		noun = "repeated " + noun
	}
	return offer("Name the "+noun+" "+quoted(name), "", append(edits, java.Insert(line, java.Indent(first)+declaration))...)
}
