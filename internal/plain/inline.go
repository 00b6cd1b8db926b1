package plain

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	variableNoun = `(?:(?:new|separate) )?(?:variable|var|local)`
	aVariable    = `(?:` + the + `(?:` + named + ` )?` + variableNoun + `|` + the + variableNoun + ` ` + named + `)`
	inlined      = `(?:it|this|` + aVariable + `|` + named + `)`
)

var inlineVariable = kind{forms(either(
	`in-?line(?: `+inlined+`)?`, `(?:`+inlined+` )?`+should+` be in-?lined?`, aVariable+` `+should+` be avoided`, `avoid `+aVariable,
	`no need to (?:assign(?: it| this)? to|store(?: it| this)? in|create|declare|introduce|extract(?: to)?) `+aVariable,
	`(?:(?P<returned>return)(?: it| this| the (?:value|result|expression))? (?:directly|immediately|right away)|(?:directly|immediately) (?P<returned>return)(?: it| this| the (?:value|result))?)`,
	`(?:merge|combine|join) (?P<merged>both|(?:the |these |those )?(?:two |2 )?)\s?(?:lines|statements)(?: above)?(?: into (?:one|1))?`,
	`(?:the |these )?(?P<merged>two |2 |both )?lines `+should+` be (?:merged|combined)(?: into (?:one|1))?`,
	`(?:merge|combine|join) (?P<merged>this)(?: line)? (?:with|and) the (?:next|following)(?: one| line)?`)),
	func(s *site, w words) (repair.Candidate, error) {
		if strings.Contains(w.text, "line") && !strings.Contains(strings.ToLower(w.text), "inline") {
			if candidate, err := s.mergeCheck(); err == nil {
				return candidate, nil
			}
		}
		return s.inline(w)
	}}

// inline puts the value of a local variable in the place of its only use.
func (s *site) inline(w words) (repair.Candidate, error) {
	var declared, used []*syntax.Node
	for _, name := range s.touched(func(n *syntax.Node) bool { return s.isJava() && n.Is("identifier") }) {
		switch variable := java.Resolve(name); {
		case !variable.IsLocal() || !variable.Declaration.Is("local_variable_declaration") || w.has("named") && name.Text() != w.bare("named"):
		case variable.Name == name:
			declared = append(declared, name)
		case len(variable.Uses) == 1 && (w.has("named") || java.NextStatement(variable.Declaration) == java.Statement(name)):
			used = append(used, name)
		}
	}
	if len(declared) == 0 {
		declared = used
	}
	name, err := s.onlyNode(declared)
	if err != nil {
		return refuse(err)
	}
	variable := java.Resolve(name)
	declaration, value := variable.Declaration, variable.Value
	switch {
	case len(variable.Uses) == 0:
		return refuse(errOtherKind)
	case value == nil || value.Is("array_initializer") || len(variable.Writes) > 0 || len(java.Declarators(declaration)) > 1 || !java.IsBody(declaration.Parent) ||
		declaration.HasError() || len(variable.Uses) > 1 && !java.IsLiteral(value) && !value.Is("identifier"):
		return refuse(declined("still-used: " + name.Text() + " has more than one value or use"))
	case w.has("returned") && !variable.Uses[0].Parent.Is("return_statement"):
		return refuse(errAmbiguous)
	}
	if candidate, err := s.byRuleAt(extentOf(variable.Name), "VariableCanBeInlined"); !errors.Is(err, errOtherKind) && len(candidate.Edits) > 0 {
		return candidate, nil
	}
	edits := []repair.Edit{java.Delete(declaration)}
	for _, use := range variable.Uses {
		if !canMove(value, declaration, use) {
			return refuse(declined("side-effects: the value of " + name.Text() + " would be computed at another time"))
		}
		code := java.CodeOf(value)
		code.Text = java.Moved(value, java.Indent(use))
		edits = append(edits, java.ReplaceExpression(use, code))
	}
	return offer("Inline "+name.Text()+".", java.KeepComments(s.tree, edits)...)
}

// canMove reports whether a variable's value is the same, and has the same effects, where it is used.
func canMove(value, declaration, use *syntax.Node) bool {
	variable := java.Resolve(value)
	if written := java.TypeWritten(declaration.Child("type")); written.IsPrimitive() && java.TypeOf(value) != "" && java.TypeOf(value) != written {
		return false
	}
	if java.IsLiteral(value) || variable.IsLocal() && len(variable.Writes) == 0 {
		return true
	}
	next := declaration.Next()
	if next == nil || !java.Contains(next, use) || value.Is("lambda_expression", "method_reference") && use.Field == "object" {
		return false
	}
	for n := use; n != next.Parent; n = n.Parent {
		repeats := java.IsLoop(n.Parent) && n.Field != "value" && n != next
		conditional := n.Field == "right" && java.IsBinary(n.Parent, "&&", "||") || n.Field == "consequence" || n.Field == "alternative"
		if repeats || n.Is("lambda_expression", "class_body", "block") || conditional && java.HasSideEffects(value) {
			return false
		}
	}
	return true
}

// mergeCheck joins requireNonNull(x); and the assignment of x after it, since such a check returns its argument.
func (s *site) mergeCheck() (repair.Candidate, error) {
	assigned := func(check *syntax.Node) *syntax.Node { return java.First(check.Next()).Child("right") }
	var checks []*syntax.Node
	for _, statement := range s.starting("expression_statement") {
		for _, check := range []*syntax.Node{statement.Previous(), statement} {
			if call := java.First(check); s.isJava() && java.IsCall(call, -1, "requireNonNull", "checkNotNull") && len(java.Arguments(call)) > 0 &&
				assigned(check).Is("identifier") && assigned(check).Text() == java.Arguments(call)[0].Text() && !slices.Contains(checks, check) {
				checks = append(checks, check)
			}
		}
	}
	check, err := s.onlyNode(checks)
	if err != nil {
		return refuse(err)
	}
	return offer("Merge the check into the assignment.", java.Delete(check), java.Replace(assigned(check), java.First(check).Text()))
}
