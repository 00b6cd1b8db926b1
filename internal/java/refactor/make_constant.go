package refactor

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// MakeConstant turns a variable that only ever holds its first value into a constant. Without a name it keeps its own, in capitals.
func MakeConstant(variable *java.Variable, name string) (repair.Candidate, error) {
	old, declaration := variable.Name.Text(), variable.Declaration
	name = cmp.Or(name, strings.ToUpper(wordBoundary.ReplaceAllString(old, "${1}_$2")))
	if len(java.Declarators(declaration)) != 1 || !variable.IsField() && !java.IsStatementList(declaration.Parent) {
		return refuse(repair.NoMechanicalFix.Because(old + " is not declared on its own"))
	}
	summary := "Make " + quoted(old) + " the constant " + quoted(name) + "."
	if variable.IsField() {
		candidate, err := SetModifiers(declaration, Modifiers{Add: []string{"static", "final"}}, repair.Reviewer)
		if err != nil || name == old {
			return candidate, err
		}
		renamed, err := Rename(variable.Name, name, repair.Reviewer)
		if _, change, found := strings.Cut(renamed.Summary, "; "); found {
			summary = strings.TrimSuffix(summary, ".") + "; " + change
		}
		renamed.Edits, renamed.Summary, renamed.Safe = slices.Concat(candidate.Edits, renamed.Edits), summary, false
		return renamed, err
	}
	written := variable.Type.Text()
	if written == "var" {
		written = string(java.TypeOf(variable.Value))
	}
	declared, err := declareConstant(declaration, written, name, variable.Value.Text())
	if err != nil {
		return refuse(err)
	}
	edits := []repair.Edit{declared, java.Delete(declaration)}
	for _, use := range variable.Uses {
		edits = append(edits, java.Replace(use, name))
	}
	return repair.Candidate{Edits: java.KeepComments(declaration.Tree, edits), Summary: summary}, nil
}

// InlineConstant puts the value of a private constant in the place of its uses, and removes it.
func InlineConstant(field *java.Variable) (repair.Candidate, error) {
	name := field.Name.Text()
	isElsewhere := func(mention *syntax.Node) bool { return mention.Field == "field" }
	switch {
	case !field.IsFinal() || field.Value == nil || !java.IsConstant(field.Value):
		return refuse(repair.SideEffects.Because("the value of " + name + " would be computed at another time"))
	case !java.HasModifier(field.Declaration, "private") || slices.ContainsFunc(java.Mentions(field.Name.Tree, name), isElsewhere):
		return refuse(repair.StillUsed.Because("other classes may use " + name))
	case converts(field):
		return refuse(repair.WouldBreak.Because("the type of " + name + " converts its value"))
	}
	if err := objectionToRemoving(field, repair.Reviewer); err != nil {
		return refuse(err)
	}
	edits := []repair.Edit{withoutMember(field.Declaration, repair.Reviewer)}
	for _, use := range field.Uses {
		edits = append(edits, java.ReplaceExpression(use, java.CodeOf(field.Value)))
	}
	return repair.Candidate{Edits: edits, Summary: "Inline " + quoted(name) + "."}, nil
}
