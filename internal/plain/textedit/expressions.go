package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The edits of Python's and Go's expressions.

var (
	parenthesized = []string{"parenthesized_expression", "ParenExpr"}
	// operations are the expressions that new code may replace whole.
	operations = []string{
		"call", "comparison_operator", "boolean_operator", "binary_operator", "not_operator", "conditional_expression", "subscript",
		"list", "tuple", "list_comprehension", "CallExpr", "BinaryExpr", "UnaryExpr", "IndexExpr", "SliceExpr",
	}
	// wholeValues are the nodes whose children need no parentheses, whatever their operators.
	wholeValues = []string{
		"if_statement", "elif_clause", "while_statement", "return_statement", "assignment", "augmented_assignment", "keyword_argument",
		"argument_list", "parenthesized_expression", "assert_statement", "AssignStmt", "ReturnStmt", "ValueSpec", "ParenExpr", "IfStmt",
	}
)

// removeParentheses takes all the marked pairs that the code can do without.
func removeParentheses(c *marked.Code) (repair.Candidate, error) {
	if c.Root == nil {
		return refuse(marked.ErrNoFit)
	}
	selected, _ := c.Selected()
	var edits []repair.Edit
	for _, pair := range c.Starting(parenthesized...) {
		if !selected.Overlaps(marked.Of(pair)) || !canLoseParentheses(pair) {
			continue
		}
		inner, space := pair.NamedChildren()[0], ""
		if previous := c.Before(pair.Start); previous.End == pair.Start && previous.Kind == syntax.Word {
			space = " "
		}
		edits = append(edits, between(pair.Start, inner.Start).With(space), between(inner.End, pair.End).With(""))
	}
	return offerAny("Remove the parentheses.", edits)
}

func canLoseParentheses(pair *syntax.Node) bool {
	if len(pair.NamedChildren()) != 1 || pair.StartLine() != pair.EndLine() {
		return false
	}
	inner, outer := pair.NamedChildren()[0], pair.Parent
	switch {
	case inner.Is("named_expression", "yield", "lambda") || outer.Is("IfStmt") && strings.Contains(inner.Text(), "{"):
		return false
	case outer.Is(wholeValues...), inner.Is("identifier", "attribute", "call", "subscript", "Ident", "SelectorExpr", "CallExpr"):
		return true
	case outer.Is("BinaryExpr"):
		return inner.Is("UnaryExpr")
	}
	return outer.Is("boolean_operator", "not_operator") && inner.Is("comparison_operator", "not_operator")
}

// requote gives Python's marked strings the other quote, unless they hold one.
func requote(c *marked.Code, quote string) (repair.Candidate, error) {
	selected, _ := c.Selected()
	var edits []repair.Edit
	for _, literal := range c.CodeIn(selected) {
		if literal.Kind == syntax.Quoted && literal.Text[:1] != quote && c.HasExtension("py pyi "+scripts) && literal.Text[0] != '`' {
			if inner := literal.Text[1:max(1, len(literal.Text)-1)]; !strings.ContainsAny(inner, `"'`) {
				edits = append(edits, marked.OfToken(literal).With(quote+inner+quote))
			}
		}
	}
	return offerAny("Change the quotes to "+quote+".", edits)
}

// addTrailingComma serves the last item of a list whose bracket closes on a line of its own.
func addTrailingComma(c *marked.Code) (repair.Candidate, error) {
	code := c.MarkedCode()
	if len(code) == 0 || c.Dialect.IsProse() {
		return refuse(marked.ErrNoFit)
	}
	last := code[len(code)-1]
	closer := c.After(last.End)
	list := c.Covering(between(last.Start, max(closer.End, last.End)))
	isList := list.Is("argument_list", "parameters", "list", "tuple", "dictionary", "set", "array_initializer", "enum_body")
	if !isList || marked.Nesting(closer) >= 0 || last.Text == "," || marked.Nesting(last) > 0 ||
		list.Is("argument_list") && c.Language() != syntax.Python {
		return refuse(marked.ErrNoFit)
	}
	return offer("Add the trailing comma.", between(last.End, last.End).With(","))
}

// expressionSpots are the marked operations, if new code is an expression too.
func (t Tokens) expressionSpots(code string) (spots []Spot) {
	written := t.Dialect.Lex(code)
	if t.Root == nil || !isOperation(t.Language(), code) {
		return nil
	}
	for _, node := range t.Touched(func(n *syntax.Node) bool { return n.Is(operations...) && !n.HasError() }) {
		old := t.CodeIn(marked.Of(node))
		isStatement := node.Parent.Is("expression_statement", "ExprStmt")
		if isStatement && !strings.HasSuffix(code, ")") || node.Field == "left" && node.Parent.Is("assignment") || len(old) > 100 {
			continue
		}
		isOperand := node.Parent.Is("comparison_operator", "BinaryExpr") && !node.Is("BinaryExpr")
		if isOperand && marked.Has(written, "== != < <= > >= is in not") {
			continue // A test is no operand.
		}
		spot := Spot{marked.Of(node), code, Closeness(old, written) - t.leftBeside(node, written)}
		if selected, isPart := t.Selection(); isPart && selected == spot.Range {
			spot.Score += 0.25
		}
		spots = append(spots, spot)
	}
	return spots
}

// mayTurnATest reports whether it is unclear if new code has taken in the negation of its spot.
func (t Tokens) mayTurnATest(spot Spot) bool {
	if selected, _ := t.Selected(); selected == spot.Range {
		return false
	}
	isNegated := among(t.After(spot.Start).Text, "not !") && !among(t.Dialect.Lex(spot.Code)[0].Text, "not !")
	return isNegated || t.Covering(spot.Range).Is("comparison_operator") && t.Before(spot.Start).Text == "not"
}

// leftBeside is the price of the names of new code that stand next to a node, and so show that it is too small a place.
func (t Tokens) leftBeside(node *syntax.Node, written []syntax.Token) (price float64) {
	inside := WordsOf(t.CodeIn(marked.Of(node)))
	for _, word := range WordsOf(t.MarkedCode()) {
		if slices.Contains(WordsOf(written), word) && !slices.Contains(inside, word) {
			price += 0.1
		}
	}
	return price
}

func isOperation(language syntax.Language, code string) bool {
	opening := map[syntax.Language]string{syntax.Python: "_ = ", syntax.Go: "package p\nvar _ = "}[language]
	if opening == "" || strings.HasSuffix(code, "()") && isPath(withoutArguments(code)) {
		return false
	}
	tree, err := syntax.Parse(language, []byte(opening+code+"\n"))
	if err != nil || len(tree.Errors) > 0 {
		return false
	}
	node := tree.Root.Covering(len(opening), len(opening)+len(code))
	return node.Is(operations...) && node.Text() == code
}

// passKeyword gives the marked Python call an argument such as mode='rb': in the place of its old value, or else as its last.
func passKeyword(s Site, code string) (repair.Candidate, error) {
	name, value, _ := strings.Cut(code, "=")
	if s.Language() != syntax.Python || s.Root == nil || !marked.IsName(name) || value == "" || strings.ContainsAny(value[:1], " =") ||
		s.Holds(code) {
		return refuse(marked.ErrNoFit)
	}
	lists := s.Touched(func(n *syntax.Node) bool { return n.Is("argument_list") && n.Parent.Is("call") && !n.HasError() })
	var arguments []*syntax.Node
	for _, list := range lists {
		arguments = append(arguments, slices.DeleteFunc(list.NamedChildren(), func(n *syntax.Node) bool {
			isLast := list.NamedChildren()[len(list.NamedChildren())-1] == n
			return n.Child("name").Text() != name && (n.Text() != value || !isLast)
		})...)
	}
	switch {
	case len(arguments) == 1:
		return s.replaced("Pass "+code+".", marked.Of(arguments[0]).With(code))
	case len(arguments) > 1 || len(lists) != 1 || len(lists[0].NamedChildren()) == 0 || s.Holds(name+"="):
		return refuse(marked.ErrNoFit)
	}
	given := lists[0].NamedChildren()
	end := given[len(given)-1].End
	return s.replaced("Pass "+code+".", between(end, end).With(", "+code))
}
