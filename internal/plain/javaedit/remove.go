package javaedit

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

func (g grammar) Remove(target marked.Range, units []*syntax.Node, intent english.Remove) (repair.Candidate, error) {
	if g.mayMeanAPart(target, units, intent) {
		return refuse(marked.ErrAmbiguous)
	}
	if len(units) == 0 {
		return g.Tokens.Remove(target, units, intent)
	}
	// "Remove this line" takes all that the line does. Anything else that is said of a declaration is said of its variable.
	isAboutVariable := intent.CallsUnused || intent.Noun.IsVariable() || intent.Named != "" || !intent.Ordered && intent.Noun == ""
	if declarators := java.Declarators(units[0]); len(units) == 1 && len(declarators) == 1 && isAboutVariable {
		return g.removeVariable(java.Resolve(declarators[0]), intent)
	}
	if err := refactor.ObjectionToDeleting(units); err != nil {
		return refuse(err)
	}
	if isAboutVariable && slices.ContainsFunc(units, storesAnEffect) {
		return refuse(repair.SideEffects.Because("a value may be needed for what computing it does"))
	}
	if len(units) == 1 && java.IsTypeBody(units[0].Parent) {
		return offer("Remove the declaration.", refactor.DeleteMember(units[0]))
	}
	if guard := guardOf(units); guard != nil {
		return offer("Remove the code, and the `if` that is left empty.", java.Delete(guard))
	}
	return offer("Remove the code.", textedit.CutWithComments(g.Code, target))
}

// guardOf returns the if statement that holds nothing but some statements, and does nothing without them.
func guardOf(units []*syntax.Node) *syntax.Node {
	block := units[0].Parent
	guard := block.Parent
	if !block.Is("block") || !guard.Is("if_statement") || guard.Child("alternative") != nil || !java.IsStatementList(guard.Parent) ||
		len(java.Statements(block)) != len(units) || java.HasComments(guard) || java.DeclaresPattern(guard.Child("condition")) {
		return nil
	}
	condition := java.Unwrap(guard.Child("condition"))
	asksLogger := java.IsCall(condition, 0, "isTraceEnabled", "isDebugEnabled", "isInfoEnabled") &&
		java.Receiver(condition).Is("identifier")
	if java.HasSideEffects(condition) && !asksLogger {
		return nil
	}
	return guard
}

func storesAnEffect(declaration *syntax.Node) bool {
	return slices.ContainsFunc(java.Declarators(declaration), java.HasSideEffects)
}

// mayMeanAPart reports whether a comment without a noun may be about a cast, a "this." or a parameter.
func (g grammar) mayMeanAPart(target marked.Range, units []*syntax.Node, intent english.Remove) bool {
	hasSpareThis := len(spareQualifiers(g.Code)) > 0
	if intent.MayMeanKeyword && hasSpareThis {
		return true
	}
	if intent.Subject != (english.Subject{Plural: intent.Plural}) || intent.Ordered {
		return false
	}
	return len(g.Starting("cast_expression")) > 0 || hasSpareThis && !marked.Has(g.CodeIn(target), "=") ||
		len(units) == 1 && units[0].Child("body") != nil && slices.ContainsFunc(java.Parameters(units[0]), isUnused)
}

func (g grammar) removeVariable(variable *java.Variable, intent english.Remove) (repair.Candidate, error) {
	isNamed := intent.Noun.Is("variable var local") || intent.Named != ""
	if variable.IsLocal() && len(variable.Uses) > 0 && !intent.CallsUnused && isNamed {
		return refactor.Inline(variable, repair.Reviewer)
	}
	candidate, err := refactor.Remove(variable.Name, repair.Reviewer)
	if err == nil && variable.IsLocal() && len(candidate.Edits) == 1 && candidate.Edits[0].Text == "" {
		candidate.Edits[0] = textedit.CutWithComments(g.Code, marked.Of(variable.Declaration)) // Its comment goes with it.
	}
	return candidate, err
}

// removePiece finds the pieces that only Java's tree shows: a parameter, a test for null, and a first value.
func removePiece(c *marked.Code, intent english.RemovePiece) (repair.Candidate, error) {
	if intent.Named != "" || intent.Noun.Is("parameter param argument arg") {
		if found := declarations(c, intent.Subject); len(found) > 0 && isParameter(found[0]) {
			return removeParameter(c, found)
		}
	}
	var isMeant func(*syntax.Node) bool
	switch said := intent.Named.Text(); {
	case intent.NullCheck && len(nullChecks(c, said)) > 0:
		return removeNullCheck(c, nullChecks(c, said))
	case intent.NullCheck:
		isMeant = func(n *syntax.Node) bool { return guardsAgainstNull(n, said) }
	case said == "" && intent.Noun.IsAssignment():
		isMeant = func(n *syntax.Node) bool {
			return n.Field == "value" && n.Parent.Is("variable_declarator") && java.IsLiteral(n)
		}
	default:
		return siteOf(c).CarryOut(intent)
	}
	var places []marked.Range
	for _, node := range c.Touched(isMeant) {
		places = append(places, marked.Of(node))
	}
	return siteOf(c).RemoveOneOf(places, intent.CallsUnused)
}

// nullChecks returns the marked if statements that only leave when a value is null.
func nullChecks(c *marked.Code, value string) []*syntax.Node {
	return slices.DeleteFunc(c.Starting("if_statement"), func(n *syntax.Node) bool {
		test := java.Unwrap(n.Child("condition"))
		left, right := java.Operands(test)
		isTest := java.IsBinary(test, "==") && right.Is("null_literal") && !java.HasSideEffects(left) &&
			(value == "" || value == left.Text())
		exit := java.OnlyStatement(n.Child("consequence"))
		return !isTest || n.Child("alternative") != nil || !java.IsStatementList(n.Parent) ||
			!exit.Is("return_statement", "throw_statement", "continue_statement")
	})
}

func removeNullCheck(c *marked.Code, checks []*syntax.Node) (repair.Candidate, error) {
	check, err := c.OnlyNode(checks)
	if err != nil {
		return refuse(err)
	}
	return offer("Remove the check for null.", java.Delete(check))
}

// removeParameter takes, of several, the one that is not used.
func removeParameter(c *marked.Code, parameters []*syntax.Node) (repair.Candidate, error) {
	if len(parameters) > 1 && slices.ContainsFunc(parameters, isUnused) {
		parameters = slices.DeleteFunc(parameters, func(parameter *syntax.Node) bool { return !isUnused(parameter) })
	}
	parameter, err := c.OnlyNode(parameters)
	if err != nil {
		return refuse(err)
	}
	return refactor.Remove(nameOf(parameter), repair.Reviewer)
}

func isUnused(parameter *syntax.Node) bool {
	variable := java.Resolve(parameter.Child("name"))
	return variable != nil && len(variable.Uses) == 0
}

// guardsAgainstNull is true only for a test that a value passes, which can go and leave the rest of the condition as it is.
func guardsAgainstNull(n *syntax.Node, value string) bool {
	left, right := java.Operands(n)
	outer := java.Wrapped(n).Parent
	guards := java.IsBinary(n, "!=") && java.IsBinary(outer, "&&") || java.IsBinary(n, "==") && java.IsBinary(outer, "||")
	return guards && (left.Is("null_literal") || right.Is("null_literal")) && (value == "" || value == left.Text() || value == right.Text())
}

func (g grammar) RemovePiece(place marked.Range) (repair.Edit, error) {
	if brackets, isCall := g.BracketsOf(place); isCall {
		call := g.Covering(between(place.Start, brackets.End))
		if isWrapper(call) && brackets.Start >= place.End && java.Name(call) != "get" {
			return java.ReplaceExpression(call, java.CodeOf(java.Argument(call))), nil
		}
		if edit, found := g.WithoutLink(place); found && !java.IsBinary(call.Parent, "&&", "||") {
			return edit, nil
		}
	}
	node := g.Covering(place)
	if marked.Of(node) != place {
		return repair.Edit{}, marked.ErrAmbiguous
	}
	switch node = java.Wrapped(node); {
	case java.IsBinary(node.Parent, "&&", "||"):
		return textedit.WithoutOperand(node), nil
	case node.Parent.Is("argument_list", "array_initializer") && len(java.Methods(node.Tree, java.Name(node.Parent.Parent))) != 1:
		return textedit.WithoutItem(node), nil // The file's only method of a name needs each of its arguments.
	case node.Field == "value" && node.Parent.Is("variable_declarator") && canDoWithoutValue(java.Resolve(node.Parent)):
		return between(node.Previous().Previous().End, node.End).With(""), nil
	}
	return repair.Edit{}, marked.ErrAmbiguous
}

// isWrapper reports whether a call only stands around a value, as String.valueOf(a) does.
func isWrapper(call *syntax.Node) bool {
	isStatic := java.Receiver(call) == nil || java.IsTypeName(java.Receiver(call))
	return len(java.Arguments(call)) == 1 && isStatic && call.Field != "object" && !call.Parent.Is("expression_statement")
}

func canDoWithoutValue(variable *java.Variable) bool {
	if variable == nil || variable.IsFinal() {
		return false
	}
	if variable.IsField() {
		return among(variable.Value.Text(), "null 0 0L 0.0 false")
	}
	return len(variable.Writes) > 0
}

func removeThrows(c *marked.Code, named string) (repair.Candidate, error) {
	clause, err := c.OnlyNode(c.Touched(func(n *syntax.Node) bool {
		return n.Is("throws") && n.Named && c.Marked.Overlaps(between(cmp.Or(n.Parent.Child("parameters"), n).Start, n.End))
	}))
	if err != nil {
		return refuse(err)
	}
	all := clause.NamedChildren()
	meant := slices.DeleteFunc(slices.Clone(all), func(n *syntax.Node) bool { return java.SimpleName(n.Text()) != java.SimpleName(named) })
	if named == "" || among(named, "exception Exception") && len(all) == 1 {
		meant = all
	}
	if len(meant) == 0 {
		return refuse(marked.ErrNoFit)
	}
	for n := range clause.Parent.Child("body").All() {
		isThrown := func(exception *syntax.Node) bool {
			return java.Same(exception, java.First(n).Child("type")) && !java.IsUnchecked(exception)
		}
		if n.Is("throw_statement") && slices.ContainsFunc(meant, isThrown) {
			return refuse(repair.WouldBreak.Because("the method throws " + java.First(n).Child("type").Text()))
		}
	}
	if len(meant) < len(all) {
		return offer("Remove "+meant[0].Text()+" from the throws clause.", textedit.WithoutItem(meant[0]))
	}
	return offer("Remove the throws clause.", between(clause.Previous().End, clause.End).With(""))
}
