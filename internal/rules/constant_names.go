package rules

import (
	"regexp"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var inCapitals = regexp.MustCompile(`^[A-Z][A-Z0-9]*(_[A-Z0-9]+)*$`)

// finalStatic makes a static field final. Where the project's Checkstyle would then object to its name, it renames it too.
func finalStatic(declaration *syntax.Node, defect repair.Defect) repair.Answer {
	answer, check := adding("final")(declaration, defect), layout.ConfigOf(declaration.Tree).Module("ConstantName")
	if check == nil {
		return answer
	}
	format, err := regexp.Compile(check.Option("format", inCapitals.String()))
	if err != nil {
		return answer
	}
	return namedAsConstants(declaration, format, answer, defect)
}

// namedAsConstants adds to a fix the rename, to capitals, of each field of a declaration whose name does not have a format.
func namedAsConstants(declaration *syntax.Node, format *regexp.Regexp, answer repair.Answer, defect repair.Defect) repair.Answer {
	for _, declarator := range java.Declarators(declaration) {
		name := declarator.Child("name")
		if len(answer.Candidates) == 0 || format.MatchString(name.Text()) {
			continue
		}
		renamed := renameMember(name, constantCase(name.Text()), defect)
		if len(renamed.Candidates) == 0 {
			return renamed
		}
		both := joined(answer.Candidates[0], renamed.Candidates[0])
		both.Edits = append(both.Edits, withoutThis(java.Resolve(name))...)
		both.Summary = answer.Candidates[0].Summary + " " + renamed.Candidates[0].Summary
		answer.Candidates[0] = both
	}
	return answer
}

// renameMember leaves a public field that the repository never uses, since that is there for other code.
func renameMember(name *syntax.Node, to string, defect repair.Defect) repair.Answer {
	renamed, refusal := refactor.Rename(name, to, defect.Origin)
	isUnused := refusal == nil && len(renamed.Edits) == 1 && len(renamed.Elsewhere) == 0
	if field := java.Resolve(name); isUnused && field.IsField() && refactor.IsExported(field.Declaration) {
		return decline(repair.VisibleName, "nothing here uses the public field, so that its users are outside the repository")
	}
	return refactored(renamed, refusal)
}

// withoutThis turns each this.name of a field into its simple name.
func withoutThis(field *java.Variable) (edits []repair.Edit) {
	for _, use := range field.Uses {
		if use.Field == "field" && java.Receiver(use.Parent).Is("this") {
			edits = append(edits, repair.Edit{Start: use.Parent.Start, End: use.Start})
		}
	}
	return edits
}
