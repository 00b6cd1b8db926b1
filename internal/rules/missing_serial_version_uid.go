package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var missingSerialVersionUID = rule{
	Doc: Doc{
		PMD:      []string{"MissingSerialVersionUID"},
		SpotBugs: []string{"SE_NO_SERIALVERSIONID"},
		Summary:  "Gives a serializable class a `serialVersionUID`.",
		Before: `
static class Saved implements Serializable {
    int count;
}`,
		After: `
static class Saved implements Serializable {
    private static final long serialVersionUID = 1L;

    int count;
}`,
		Safety:   Unsafe,
		Changes:  "Objects that were serialized before can no longer be read. To keep them, use the number that `serialver` prints.",
		Declines: "A member stands on the line of the brace, or the class has `@SuppressWarnings(\"serial\")`.",
	},
	shape: ofKind("class_declaration"),
	fits:  isNamedClass,
	fix: func(class *syntax.Node, _ repair.Defect) repair.Answer {
		const summary = "Add a `serialVersionUID`; objects that were serialized before can no longer be read."
		brace := class.Child("body").Children[0]
		switch {
		case java.FieldNamed(class, "serialVersionUID") != nil:
			return decline(stale, "the class has the field")
		case java.InString(class.Tree, "serial"):
			return decline(noMechanicalFix, "the field is left out on purpose")
		case brace.Next().Is("}") && brace.Next().StartLine() == brace.StartLine() && java.OpensLine(class):
			indent := java.Indent(class)
			lines := serialVersionLines(class.Tree, indent+java.StyleOf(class.Tree).Unit) + "\n" + indent
			return unsafe(summary, repair.Edit{Start: lastCommentEnd(brace, brace.Next()), End: brace.Next().Start, Text: lines})
		case brace.Next().StartLine() == brace.StartLine():
			return decline(noMechanicalFix, "the class has no line for the field")
		}
		next, lines := brace.Next(), class.Tree.Lines
		indent, end := java.Indent(next), afterComments(brace)
		if next.Is("}") {
			indent += java.StyleOf(class.Tree).Unit
		}
		field := serialVersionLines(class.Tree, indent)
		switch isBlankBelow := strings.TrimSpace(lines.Text(lines.At(end)+1)) == ""; {
		case isBlankBelow:
			field = "\n" + field
		case !next.Is("}"):
			field += "\n"
		}
		return unsafe(summary, java.Insert(end, field))
	},
	span: func(class *syntax.Node) (first, last *syntax.Node) {
		return class.Child("name"), class.Child("body").Children[0]
	},
}

// serialVersionLines starts each line of the field with a line break. The field has @Serial if the project uses that.
func serialVersionLines(tree *syntax.Tree, indent string) string {
	field := "\n" + indent + "private static final long serialVersionUID = 1L;"
	if file := workspace.Of(tree); file != nil && java.Level(tree) >= 14 {
		for other := range java.TreesWith(file.Workspace, "Serial", java.AsCode) {
			if imported := java.Imports(other, "Serial"); len(imported) > 0 && imported[0].Path == "java.io.Serial" {
				return "\n" + indent + "@java.io.Serial" + field
			}
		}
	}
	return field
}
