package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var fieldsAtStartOfClass = rule{
	Doc: Doc{
		PMD:     []string{"FieldDeclarationsShouldBeAtStartOfClass"},
		Summary: "Moves the fields that stand among the methods up to the others, with their comments and in their order.",
		Before: `
int width;

int area() {
    return width * height;
}

/** In pixels. */
int height;`,
		After: `
int width;

/** In pixels. */
int height;

int area() {
    return width * height;
}`,
		Safety: Safe,
		Declines: "A field would pass an initializer block or leave its own, or shares its line with another member. " +
			"The class keeps so many fields beside their methods that this is its style.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("field_declaration", "constant_declaration") },
	span:  func(n *syntax.Node) (first, last *syntax.Node) { return n.Parent, n },
	fix: func(field *syntax.Node, _ repair.Defect) repair.Answer {
		// Every finding in a class gets the same edits, since the order of the initializers must stay.
		move := syntax.Derived(field.Parent, planFieldMove)
		if !slices.Contains(move.fields, field) {
			return decline(noMechanicalFix, cmp.Or(move.obstacle, "the field stands before the methods"))
		}
		return safe("Move the fields up to the start of the class.", move.edits...)
	},
}

// fieldMove is the late fields of a class that can be moved up, and why the others cannot.
type fieldMove struct {
	fields   []*syntax.Node
	edits    []repair.Edit
	obstacle string
}

// maxFieldGroups is in how many places a class may have late fields, before that looks intended.
const maxFieldGroups = 6

func planFieldMove(body *syntax.Node) (move fieldMove) {
	isField := func(n *syntax.Node) bool { return n.Is("field_declaration", "constant_declaration") }
	members := body.NamedChildren()
	firstOther := slices.IndexFunc(members, func(n *syntax.Node) bool { return !isField(n) && !n.Is("enum_declaration") })
	if firstOther < 0 || !hasOwnLines(members[firstOther]) {
		return fieldMove{obstacle: "the first method does not start a line"}
	}
	var groups [][2]*syntax.Node
	passesBlock := false
	for _, member := range members[firstOther:] {
		if passesBlock = passesBlock || member.Is("block", "static_initializer"); !isField(member) {
			continue
		}
		if !hasOwnLines(member) || isSetByNextBlock(member) ||
			passesBlock && slices.ContainsFunc(java.Declarators(member), hasComputedValue) {
			move.obstacle = "the field would pass or leave an initializer block, or shares its line"
			break
		}
		if move.fields = append(move.fields, member); len(groups) > 0 && groups[len(groups)-1][1] == member.Previous() {
			groups[len(groups)-1][1] = member
		} else {
			groups = append(groups, [2]*syntax.Node{member, member})
		}
	}
	if len(groups) > maxFieldGroups {
		return fieldMove{obstacle: "the class keeps its fields beside their methods"}
	}
	move.edits = movedUp(groups, members[firstOther])
	return move
}

func isSetByNextBlock(field *syntax.Node) bool {
	return field.Next().Is("block", "static_initializer") && len(java.MentionsIn(field.Next(), java.Name(field.Child("declarator")))) > 0
}

func hasComputedValue(declarator *syntax.Node) bool {
	return declarator.Child("value") != nil && (!java.IsConstant(declarator.Child("value")) || !java.Resolve(declarator).IsFinal())
}

func hasOwnLines(member *syntax.Node) bool {
	next := tokenAfter(member)
	return java.OpensLine(member) && (next.StartLine() > member.EndLine() || next.Is(";") && !member.Is("field_declaration"))
}

// movedUp puts runs of members, each with a blank line after it, before another member.
func movedUp(groups [][2]*syntax.Node, before *syntax.Node) (edits []repair.Edit) {
	tree, moved := before.Tree, ""
	isBlank := func(line int) bool { return strings.TrimSpace(tree.Lines.Text(line)) == "" }
	for _, group := range groups {
		first, last := firstLineWithComments(group[0]), tree.Lines.At(afterComments(group[1])-1)
		moved += java.Between(tree, tree.Lines.Start(first), tree.Lines.Start(last+1)) + "\n"
		if isBlank(first-1) && (isBlank(last+1) || tokenAfter(group[1]).Is("}")) {
			first--
		}
		edits = append(edits, repair.Edit{Start: tree.Lines.Start(first), End: tree.Lines.Start(last + 1)})
	}
	line := firstLineWithComments(before)
	if !isBlank(line-1) && !before.Previous().Is("{") {
		moved = "\n" + moved
	}
	return append([]repair.Edit{java.Insert(tree.Lines.Start(line), strings.ReplaceAll(moved, "\r\n", "\n"))}, edits...)
}

// firstLineWithComments counts a member's Javadoc, and the comments that stand right above it.
func firstLineWithComments(member *syntax.Node) int {
	line, javadoc := member.StartLine(), java.Javadoc(member)
	for _, comment := range slices.Backward(member.Tree.CommentsIn(member.Previous().End, member.Start)) {
		isAttached := comment.EndLine() >= line-1 || javadoc != nil && comment.Start >= javadoc.Start
		if !isAttached || !java.OpensLine(comment) {
			break
		}
		line = comment.StartLine()
	}
	return line
}
