package javaedit

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
)

// Where in a Java file the code of a comment might go.

const (
	// maxSpot is the most bytes, and maxRun the most statements, that new code is taken to replace.
	maxSpot = 2000
	maxRun  = 6
)

func (g grammar) PlaceFor(code string) (textedit.Spot, error) {
	expression, isStatement := strings.CutSuffix(code, ";")
	parsed := expressionOf(expression)
	spots := append(expressionSpots(g.Code, parsed, isStatement), statementSpots(g.Code, code)...)
	isInBody := java.Function(g.Covering(marked.OfToken(g.MarkedCode()[0]))) != nil
	if isJudged := len(spots) > 0 || parsed != nil || isInBody && len(statementsOf(code+";")) > 0; !isJudged || !g.IsWellFormed() {
		spots = append(spots, g.Spots(code)...)
	}
	best, err := textedit.Best(spots)
	if err != nil {
		return best, err
	}
	node := g.Covering(best.Range)
	if strandsVariable(node, code) || parsed != nil && !isStatement && g.mayMeanAnotherLevel(node, parsed) {
		return best, marked.ErrAmbiguous
	}
	return best, nil
}

func (g grammar) tokensOf(n *syntax.Node) []syntax.Token { return g.Dialect.Lex(n.Text()) }

// mayMeanAnotherLevel reports whether a new call fits both a call and its argument. The one that it is like, only in what
// it passes on, is no better a guess than the other.
func (g grammar) mayMeanAnotherLevel(node, parsed *syntax.Node) bool {
	if node.Is("expression_statement") {
		node = java.First(node)
	}
	written := g.tokensOf(parsed)
	if len(java.Arguments(parsed)) == 0 || formats(parsed, node) {
		return false
	}
	if len(java.Arguments(node)) > 0 {
		return textedit.MayMeanArgument(g.tokensOf(node), written)
	}
	isPassedOn := slices.ContainsFunc(java.Arguments(parsed), func(argument *syntax.Node) bool { return java.Same(argument, node) })
	return isPassedOn && node.Parent.Is("argument_list") && len(node.Parent.NamedChildren()) == len(java.Arguments(parsed))
}

// formats reports whether new code makes a string of the kind that an expression joins.
func formats(parsed, n *syntax.Node) bool {
	return java.IsCall(parsed, -1, "format", "formatted") && java.IsBinary(n, "+") && java.TypeOf(n) == "String"
}

// strandsVariable reports whether new code takes the place of a returned variable, so that the lines that fill it must be meant too.
func strandsVariable(node *syntax.Node, code string) bool {
	if node.Is("return_statement") {
		node = java.First(node)
	}
	variable := java.Resolve(node)
	return variable.IsLocal() && variable.Declaration.Is("local_variable_declaration") && node.Parent.Is("return_statement") &&
		!marked.HasWord(code, node.Text())
}

func isComparison(n *syntax.Node) bool { return java.IsBinary(n, "==", "!=", "<", ">", "<=", ">=") }

func isCondition(n *syntax.Node) bool {
	return isComparison(n) || java.IsBinary(n, "&&", "||") || java.IsNot(n) || n.Is("instanceof_expression") ||
		n.Is("method_invocation") && textedit.IsPredicate(java.Name(n))
}

// onlyTests reports whether an expression would do nothing as a statement. A chain such as assertThat(a).isEmpty() does something.
func onlyTests(n *syntax.Node) bool {
	return isCondition(n) && !java.Receiver(n).Is("method_invocation")
}

func isSameCall(a, b *syntax.Node) bool {
	if a.Is("object_creation_expression") && a.Kind == b.Kind {
		return java.SimpleName(a.Child("type").Text()) == java.SimpleName(b.Child("type").Text())
	}
	return java.Name(a) != "" && java.Name(a) == java.Name(b)
}

func expressionSpots(c *marked.Code, parsed *syntax.Node, isStatement bool) (spots []textedit.Spot) {
	// A bare name() is how prose names a method.
	if parsed == nil || parsed.Is("method_invocation") && java.Receiver(parsed) == nil && len(java.Arguments(parsed)) == 0 {
		return nil
	}
	for _, node := range c.Touched(func(n *syntax.Node) bool { return isExpression(n) && !n.HasError() && n.End-n.Start < maxSpot }) {
		if suitsPlace(node, parsed, isStatement) && suitsAsCondition(c, node, parsed) && !java.Same(node, parsed) {
			spots = append(spots, textedit.Spot{Range: marked.Of(node), Code: parsed.Text(), Score: expressionScore(c, node, parsed)})
		}
	}
	return spots
}

// suitsPlace reports whether new code is of a sort that can stand where an expression does.
func suitsPlace(node, parsed *syntax.Node, isStatement bool) bool {
	outer, sameCall := java.Wrapped(node), isSameCall(node, parsed)
	isStored := outer.Parent.Is("variable_declarator", "assignment_expression")
	joinsItsChain := parsed.Is("binary_expression") && java.Operator(outer.Parent) == java.Operator(parsed) &&
		!java.IsBinary(parsed, "&&", "||") && !node.Is("binary_expression")
	switch {
	case node.Is("assignment_expression") != parsed.Is("assignment_expression"), java.IsWritten(node),
		parsed.Is("update_expression") && !node.Is("update_expression"), joinsItsChain,
		outer.Field == "object" && !sameCall,
		isStatement && !java.IsStatement(outer.Parent) && (!sameCall || !isStored):
		return false
	}
	return !outer.Parent.Is("expression_statement") || java.IsCallLike(parsed) && !onlyTests(parsed)
}

// suitsAsCondition reports whether a test takes the place of a test, and says the same way round whether something is empty.
func suitsAsCondition(c *marked.Code, node, parsed *syntax.Node) bool {
	if !isCondition(parsed) {
		return !isCondition(node) || parsed.Is("method_invocation")
	}
	isNegative := func(n *syntax.Node) bool { return java.IsNot(n) || java.IsBinary(n, "!=", ">", ">=") }
	test, around := parsed, java.Wrapped(node).Parent
	if java.IsNot(parsed) {
		test = java.Unwrap(java.First(parsed))
	}
	switch {
	case java.Name(test) == "isEmpty" && isNegative(parsed) != isNegative(node),
		java.Name(test) == "isEmpty" && !marked.Has(c.CodeIn(marked.Of(node)), textedit.EmptinessTests),
		isComparison(around), java.IsNot(around) && java.IsNot(parsed),
		around.Is("variable_declarator") && !among(around.Parent.Child("type").Text(), "boolean Boolean var"):
		return false
	}
	return isCondition(node) || node.Is("ternary_expression", "method_invocation")
}

func expressionScore(c *marked.Code, node, parsed *syntax.Node) float64 {
	old, written := c.CodeIn(marked.Of(node)), c.Dialect.Lex(parsed.Text())
	score := textedit.Closeness(old, written)
	switch {
	case formats(parsed, node) && score > 0:
		score += 0.4
	case isSameCall(node, parsed):
		score += 0.15
	case parsed.Is("binary_expression") && node.Kind == parsed.Kind:
		score += 0.05
	}
	// A name of the new code that stands next to this place shows that the place is too small.
	statement := java.Statement(node)
	declared := java.Name(statement.Child("declarator")) + " " + java.SimpleName(statement.Child("type").Text())
	for _, word := range textedit.WordsOf(c.CodeIn(between(max(statement.Start, c.Marked.Start), min(statement.End, c.Marked.End)))) {
		if slices.Contains(textedit.WordsOf(written), word) && !slices.Contains(textedit.WordsOf(old), word) && !among(word, declared) {
			score -= 0.1
		}
	}
	return score
}

func statementSpots(c *marked.Code, code string) (spots []textedit.Spot) {
	head := statementsOf(strings.TrimSuffix(code, "{") + " {}")
	if len(head) == 1 && head[0].Is("if_statement", "while_statement") && head[0].Child("alternative") == nil {
		return conditionSpots(c, head[0])
	}
	if !strings.HasSuffix(code, ";") && !strings.HasSuffix(code, "}") {
		code += ";"
	}
	statements := statementsOf(code)
	if len(statements) == 0 {
		return nil
	}
	if value := java.First(statements[0]); statements[0].Is("expression_statement") &&
		(!value.Is("method_invocation", "assignment_expression", "update_expression") || onlyTests(value)) {
		return nil
	}
	written, final := c.Dialect.Lex(code), statements[len(statements)-1]
	for _, old := range runsAround(c) {
		if old.mayBecome(c, final, written) {
			score := textedit.Closeness(c.CodeIn(old.whole()), written) + old.kinship(final)
			spots = append(spots, textedit.Spot{Range: old.whole(), Code: code, Score: score})
		}
	}
	return spots
}

func conditionSpots(c *marked.Code, head *syntax.Node) (spots []textedit.Spot) {
	condition := head.Child("condition").Text()
	for _, n := range c.Touched(func(n *syntax.Node) bool { return n.Field == "condition" && n.Parent.Kind == head.Kind }) {
		score := textedit.Closeness(c.CodeIn(marked.Of(n)), c.Dialect.Lex(condition)) + 0.2
		spots = append(spots, textedit.Spot{Range: marked.Of(n), Code: condition, Score: score})
	}
	return spots
}

// run is some statements that follow each other.
type run []*syntax.Node

func (r run) last() *syntax.Node { return r[len(r)-1] }

func (r run) whole() marked.Range { return between(r[0].Start, r.last().End) }

// runsAround returns the runs that hold the marked code, or lie on the one marked line.
func runsAround(c *marked.Code) (runs []run) {
	code := marked.Across(c.MarkedCode())
	for _, unit := range c.Touched(func(n *syntax.Node) bool { return java.IsStatement(n) && !n.Is("block") && !n.HasError() }) {
		for start := (run{unit}); len(start) <= maxRun; start = append(run{start[0].Previous()}, start...) {
			for r := start; len(r) <= maxRun && java.IsStatement(r.last()); r = append(slices.Clip(r), r.last().Next()) {
				if whole := r.whole(); whole.End-whole.Start < maxSpot && (whole.Holds(code) || code.Holds(whole) && c.First == c.Last) {
					runs = append(runs, r)
				}
			}
			if previous := start[0].Previous(); !java.IsStatement(previous) || c.Marked.Overlaps(marked.Of(previous)) {
				break
			}
		}
	}
	return runs
}

// kinship is what speaks for a run beyond its words: that it returns, throws or assigns as the new code's final statement does.
func (r run) kinship(final *syntax.Node) float64 {
	leaves := final.Is("return_statement", "throw_statement")
	switch {
	case len(r) == 1 && (leaves && r[0].Kind == final.Kind || java.Same(java.First(final).Child("left"), java.First(r[0]).Child("left"))):
		return 0.2
	case leaves:
		return 0.1
	}
	return 0
}

// mayBecome reports whether new code ends as the run does, and has something of each of its statements that is not marked.
func (r run) mayBecome(c *marked.Code, final *syntax.Node, written []syntax.Token) bool {
	last, words := r.last(), textedit.WordsOf(written)
	stopsAssigning := final.Is("expression_statement") && java.First(last).Is("assignment_expression") &&
		!java.First(final).Is("assignment_expression", "update_expression")
	if (java.Completes(final) == java.No) != (java.Completes(last) == java.No) || stopsAssigning ||
		last.Is("local_variable_declaration") != final.Is("local_variable_declaration") {
		return false
	}
	return !slices.ContainsFunc(r, func(statement *syntax.Node) bool {
		shares := slices.ContainsFunc(textedit.WordsOf(c.CodeIn(marked.Of(statement))), func(word string) bool {
			return slices.Contains(words, word)
		})
		isUnrelated := len(r) > 1 && !shares && java.Completes(statement) != java.No
		return isUnrelated || !c.Marked.Holds(marked.Of(statement)) && r.losesMuch(statement, words)
	})
}

// losesMuch reports whether new code lacks more than a third of the names in a statement, apart from those that the run declares.
func (r run) losesMuch(statement *syntax.Node, kept []string) bool {
	var names, dropped int
	for n := range statement.All() {
		variable := java.Resolve(n)
		if !n.Is("identifier", "string_literal") || variable != nil && r.whole().Holds(marked.Of(variable.Name)) {
			continue
		}
		if names++; !slices.Contains(kept, n.Text()) {
			dropped++
		}
	}
	return 3*dropped > names
}
