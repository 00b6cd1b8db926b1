package refactor

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// ExtractConstant gives a string literal a name at the top of its outermost class, and writes that for each of its copies there.
func ExtractConstant(literal *syntax.Node, name string) (repair.Candidate, error) {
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
		if !java.Same(n, literal) {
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
	start, declaration := first.Start, "private static final String "+name+" = "+literal.Text()+";\n"
	if above := class.Tree.CommentsIn(class.Tree.Lines.End(body.StartLine()), first.Start); len(above) > 0 {
		start = above[0].Start
	}
	if !first.Is("field_declaration") || !java.HasModifier(first, "static") || start != first.Start {
		declaration += "\n"
	}
	line := class.Tree.Lines.Start(class.Tree.Lines.At(start))
	return offer("Name the repeated string "+quoted(name), "", append(edits, java.Insert(line, java.Indent(first)+declaration))...)
}
