package refactor

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Remove takes out the variable, parameter, field or method that a name declares and that nothing needs.
// What computing a variable's values does stays.
func Remove(name *syntax.Node, by repair.Origin) (repair.Candidate, error) {
	switch variable := java.Resolve(name); {
	case variable.IsLocal() && variable.Scope.Is("method_declaration", "constructor_declaration"):
		return removeParameter(variable, by)
	case variable.IsLocal():
		return removeLocal(variable, by)
	case variable.IsField():
		return removeField(variable, by)
	case name.Parent.Is("method_declaration"):
		return removeMethod(name.Parent, by)
	}
	return refuse(repair.NoMechanicalFix.Because(quoted(name.Text()) + " declares no variable or method"))
}

// stillUsed refutes a finding, and is news to a reviewer.
func stillUsed(by repair.Origin, detail string) error {
	if by == repair.Reviewer {
		return repair.StillUsed.Because(detail)
	}
	return repair.FalsePositive.Because(detail)
}

func removeField(field *java.Variable, by repair.Origin) (repair.Candidate, error) {
	if err := objectionToRemoving(field, by); err != nil {
		return refuse(err)
	}
	isAccessed := func(mention *syntax.Node) bool { return mention.Field == "field" }
	if len(field.Uses) > 0 || slices.ContainsFunc(java.Mentions(field.Name.Tree, field.Name.Text()), isAccessed) {
		const detail = "code still mentions the field"
		return refuse(cmp.Or[error](doubt(by, repair.NoMechanicalFix.Because(detail)), repair.StillUsed.Because(detail)))
	}
	change := "reflection no longer finds it"
	if field.IsStatic() && java.IsConstant(field.Name) && java.HasModifier(field.Declaration, "private") {
		change = ""
	}
	return offer("Remove the unused field", change, withoutMember(field.Declaration, by))
}

// objectionToRemoving says what may need a field, other than the code that mentions it.
func objectionToRemoving(field *java.Variable, by repair.Origin) error {
	name, declaration := field.Name.Text(), field.Declaration
	if err := doubt(by, annotated(declaration)); err != nil {
		return err
	}
	isFinding := by != repair.Reviewer
	switch {
	case isFinding && (slices.Contains(serializationHooks, name) || isSerialized(field)):
		return repair.Framework.Because("the field is part of the serialized form")
	case isFinding && mayBeFoundByName(declaration.Tree, name):
		return repair.Framework.Because("reflection or native code may use the field")
	case !canDropValue(field.Value, by):
		return repair.SideEffects.Because("the field's value may have an effect")
	case len(java.Declarators(declaration)) != 1, isFinding && isDocumented(declaration, name):
		return repair.NoMechanicalFix.Because("the field is documented, or declared together with another")
	}
	return cmp.Or(linkedTo(declaration, name), accessorInUse(field))
}

// canDropValue trusts a reviewer that making an object or getting a logger does nothing else.
func canDropValue(value *syntax.Node, by repair.Origin) bool {
	if value == nil || java.IsInert(value) || java.CreatesEmpty(value) {
		return true
	}
	actsOrEscapes := func(argument *syntax.Node) bool { return java.HasSideEffects(argument) || argument.Is("this") }
	onlyMakes := value.Is("object_creation_expression") && !slices.ContainsFunc(java.Arguments(value), actsOrEscapes)
	return by == repair.Reviewer && (!java.HasSideEffects(value) || onlyMakes || java.IsCall(value, -1, "getLogger", "getLog"))
}

// isDocumented counts a Javadoc link too, which would break.
func isDocumented(member *syntax.Node, name string) bool {
	return java.IsCommented(member) || len(java.Annotations(member)) > 0 || bytes.Contains(member.Tree.Source, []byte("#"+name))
}

func removeMethod(method *syntax.Node, by repair.Origin) (repair.Candidate, error) {
	name, isFinding := java.Name(method), by != repair.Reviewer
	if err := doubt(by, annotated(method)); err != nil {
		return refuse(err)
	}
	switch {
	case isFinding && slices.Contains(serializationHooks, name):
		return refuse(repair.Framework.Because("serialization calls the method"))
	case isFinding && mayBeFoundByName(method.Tree, name):
		return refuse(repair.Framework.Because("reflection or native code may call the method"))
	case slices.ContainsFunc(java.Mentions(method.Tree, name), func(n *syntax.Node) bool { return mayMeanMethod(n, method) }):
		return refuse(stillUsed(by, "the method may be in use"))
	case isFinding && isDocumented(method, name):
		return refuse(repair.NoMechanicalFix.Because("the method is documented"))
	}
	if err := linkedTo(method, name); err != nil {
		return refuse(err)
	}
	return offer("Remove the unused method", "reflection no longer finds it", withoutMember(method, by))
}

func mayMeanMethod(mention, method *syntax.Node) bool {
	switch parent := mention.Parent; {
	case java.Contains(method, mention):
		return false
	case parent.Is("method_invocation") && mention.Field == "name":
		return len(java.Arguments(parent)) == len(java.Parameters(method)) || hasVarargs(method)
	case parent.Is("method_declaration"): // JUnit takes a test's arguments from the method with the same name.
		return java.ActiveAnnotation(parent) != ""
	}
	return mention.Previous().Is("::")
}

func hasVarargs(method *syntax.Node) bool {
	return method.Child("parameters").ChildOfKind("spread_parameter") != nil
}

// withoutMember takes the documentation too, if a reviewer asks. A finding about a documented member is declined.
func withoutMember(member *syntax.Node, by repair.Origin) repair.Edit {
	if by != repair.Reviewer {
		return java.DeleteMember(member)
	}
	whole, lines := *member, member.Tree.Lines
	if comment := java.Javadoc(member); comment != nil {
		whole.Start = comment.Start
	}
	if trailing := member.Tree.CommentsIn(member.End, lines.End(member.EndLine())); len(trailing) == 1 {
		whole.End = min(trailing[0].End, lines.End(trailing[0].EndLine()))
	}
	edit, first, last := java.Delete(&whole), whole.StartLine(), whole.EndLine()
	if edit.End == lines.Start(last+1) && first > 1 && text.Squeeze(lines.Text(first-1)+lines.Text(last+1)) == "" {
		edit.End = lines.Start(last + 2)
	}
	return edit
}

var javadocLink = regexp.MustCompile(`\{@(?:link|linkplain|value) [^}]*\}|@(?:see|throws|exception) \S+`)

// linkedTo objects to the removal of a declaration that the documentation of another one links to.
func linkedTo(declaration *syntax.Node, name string) error {
	own := java.Javadoc(declaration)
	for _, comment := range declaration.Tree.Comments {
		if comment == own || java.Contains(declaration, comment) || !strings.Contains(comment.Text(), name) {
			continue
		}
		if slices.Contains(wordsOf(strings.Join(javadocLink.FindAllString(comment.Text(), -1), " ")), name) {
			return repair.StillUsed.Because("a comment links to " + name)
		}
	}
	return nil
}

func wordsOf(phrase string) []string {
	return strings.FieldsFunc(phrase, func(char rune) bool { return char == '$' || !syntax.IsWordCharacter(char) })
}

// MakeLocal turns a private field that one method assigns and then reads into a local variable.
func MakeLocal(field *java.Variable, by repair.Origin) (repair.Candidate, error) {
	if err := objectionToRemoving(field, by); err != nil {
		return refuse(err)
	}
	if field.Name.Parent.Child("dimensions") != nil || !canBeLocal(field) {
		return refuse(repair.NoMechanicalFix.Because("no one assignment comes before every other use"))
	}
	edits := []repair.Edit{withoutMember(field.Declaration, by)}
	for i, use := range field.Uses {
		local := use.Text()
		if i == 0 {
			local = field.Type.Text() + " " + local
		}
		if use.Field == "field" {
			use = use.Parent
		}
		edits = append(edits, java.Replace(use, local))
	}
	candidate, _ := offer("Make the field a local variable", "its value no longer outlives the call", edits...)
	candidate.Rebinds = []string{field.Name.Text()}
	return candidate, nil
}

// canBeLocal reports whether a field's first use is an assignment, and the others follow it in the same block and function.
func canBeLocal(field *java.Variable) bool {
	if len(field.Uses) == len(field.Writes) || java.HasModifier(field.Declaration, "static", "volatile") {
		return false
	}
	first := field.Uses[0]
	statement := java.Statement(first)
	assignment := java.First(statement)
	if !statement.Is("expression_statement") || !statement.Parent.Is("block", "constructor_body") || java.Operator(assignment) != "=" ||
		assignment.Child("left").End != first.End || len(java.MentionsIn(statement, first.Text())) > 1 {
		return false
	}
	// A namesake elsewhere is harmless, unless it may be the same field of another object.
	return !slices.ContainsFunc(java.Mentions(first.Tree, first.Text()), func(n *syntax.Node) bool {
		if java.Resolve(n) != field {
			return n.Field == "field" || java.Resolve(n) != nil && java.Contains(java.Member(first), n)
		}
		isBeside := java.Contains(statement.Parent, n) && java.Function(n) == java.Function(first) &&
			java.Owner(n) == java.Owner(field.Name)
		return n != field.Name && !isBeside
	})
}
