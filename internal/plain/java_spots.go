package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// Where in a Java file the code of a comment might go.

// javaStatements parses code as the body of a method. It gives nil if that fails.
func (s *site) javaStatements(code string) []*syntax.Node {
	if !s.isJava() {
		return nil
	}
	tree, err := syntax.Parse(syntax.Java, []byte("class A { A() {\n"+code+"\n} }"))
	if err != nil || len(tree.Errors) > 0 {
		return nil
	}
	return java.Members(java.First(tree.Root))[0].Child("body").NamedChildren()
}

func (s *site) javaExpression(code string) *syntax.Node {
	statements := s.javaStatements("return " + code + ";")
	// The grammar reads "if (a)" as a call where it expects an expression.
	if len(statements) != 1 || java.First(statements[0]).Text() != code || among(java.Name(java.First(statements[0])), javaKeywords) {
		return nil
	}
	return java.First(statements[0])
}

func isExpression(n *syntax.Node) bool {
	return n != nil && n.Tree.Language == syntax.Java && n.Field != "name" && n.Field != "field" && n.Parent != nil && !n.Parent.Is("scoped_identifier") &&
		(strings.HasSuffix(n.Kind, "_expression") && !n.Is("parenthesized_expression", "switch_expression") || java.IsLiteral(n) ||
			n.Is("identifier", "method_invocation", "field_access", "array_access", "method_reference"))
}

func isCondition(n *syntax.Node) bool {
	return java.IsBinary(n, "==", "!=", "<", ">", "<=", ">=", "&&", "||") || java.IsNot(n) || n.Is("instanceof_expression") ||
		n.Is("method_invocation") && predicate().MatchString(java.Name(n))
}

// onlyTests reports whether an expression would do nothing as a statement. A chain such as assertThat(a).isEmpty() does something.
func onlyTests(n *syntax.Node) bool {
	return isCondition(n) && !java.Receiver(n).Is("method_invocation")
}

func (s *site) expressionSpots(parsed *syntax.Node, isStatement bool) (spots []spot) {
	written := s.dialect.Lex(parsed.Text())
	for _, node := range s.touched(func(n *syntax.Node) bool { return isExpression(n) && !n.HasError() && n.End-n.Start < 2000 }) {
		outer, old := java.Wrapped(node), s.codeIn(extentOf(node))
		sameCall := java.Name(node) != "" && java.Name(node) == java.Name(parsed) || node.Is("object_creation_expression") && node.Kind == parsed.Kind &&
			java.SimpleName(node.Child("type").Text()) == java.SimpleName(parsed.Child("type").Text())
		switch {
		case node.Is("assignment_expression") != parsed.Is("assignment_expression"),
			java.Name(positive(parsed)) == "isEmpty" && (isNegative(parsed) != isNegative(node) || !slices.ContainsFunc(old, func(t syntax.Token) bool { return among(t.Text, emptinessTests) })), java.IsWritten(node),
			outer.Field == "object" && !sameCall, isStatement && !java.IsStatement(outer.Parent) && (!sameCall || !outer.Parent.Is("variable_declarator", "assignment_expression")),
			parsed.Is("binary_expression") && java.Operator(outer.Parent) == java.Operator(parsed) && !java.IsBinary(parsed, "&&", "||") && !node.Is("binary_expression"),
			parsed.Is("update_expression") && !node.Is("update_expression"),
			isCondition(parsed) && !isCondition(node) && !node.Is("ternary_expression", "method_invocation"), isCondition(node) && !isCondition(parsed) && !parsed.Is("method_invocation"),
			isCondition(parsed) && java.IsBinary(outer.Parent, "==", "!=", "<", ">", "<=", ">="), java.IsNot(outer.Parent) && java.IsNot(parsed),
			outer.Parent.Is("expression_statement") && !parsed.Is("method_invocation", "assignment_expression", "update_expression", "object_creation_expression"),
			onlyTests(parsed) && outer.Parent.Is("expression_statement"),
			isCondition(parsed) && outer.Parent.Is("variable_declarator") && !among(outer.Parent.Parent.Child("type").Text(), "boolean Boolean var"),
			java.Same(node, parsed), parsed.Is("method_invocation") && java.Receiver(parsed) == nil && len(java.Arguments(parsed)) == 0:
			continue
		}
		score := closeness(old, written)
		if sameCall {
			score += 0.15
		}
		if parsed.Is("binary_expression") && node.Kind == parsed.Kind {
			score += 0.05
		}
		// A name of the new code that stands next to this place shows that the place is too small.
		statement := java.Statement(node)
		for _, word := range wordsOf(s.codeIn(extent{max(statement.Start, s.marked.start), min(statement.End, s.marked.end)})) {
			if slices.Contains(wordsOf(written), word) && !slices.Contains(wordsOf(old), word) && java.Name(statement.Child("declarator")) != word &&
				java.SimpleName(statement.Child("type").Text()) != word {
				score -= 0.1
			}
		}

		spots = append(spots, spot{extentOf(node), parsed.Text(), score})
	}
	return spots
}

func isNegative(n *syntax.Node) bool { return java.IsNot(n) || java.IsBinary(n, "!=", ">", ">=") }

func positive(n *syntax.Node) *syntax.Node {
	if java.IsNot(n) {
		return java.Unwrap(java.First(n))
	}
	return n
}

// maxRun is the most statements that new code is taken to replace.
const maxRun = 6

func (s *site) statementSpots(code string) (spots []spot) {
	if head := s.javaStatements(strings.TrimSuffix(code, "{") + " {}"); len(head) == 1 && head[0].Is("if_statement", "while_statement") && head[0].Child("alternative") == nil {
		condition := head[0].Child("condition").Text()
		for _, n := range s.touched(func(n *syntax.Node) bool { return n.Field == "condition" && n.Parent.Kind == head[0].Kind }) {
			spots = append(spots, spot{extentOf(n), condition, closeness(s.codeIn(extentOf(n)), s.dialect.Lex(condition)) + 0.2})
		}
		return spots
	}
	if !strings.HasSuffix(code, ";") && !strings.HasSuffix(code, "}") {
		code += ";"
	}
	statements, written := s.javaStatements(code), s.dialect.Lex(code)
	if len(statements) == 0 || statements[0].Is("expression_statement") &&
		(!java.First(statements[0]).Is("method_invocation", "assignment_expression", "update_expression") || onlyTests(java.First(statements[0]))) {
		return nil
	}
	final, marked := statements[len(statements)-1], across(s.codeIn(s.marked))
	for _, unit := range s.touched(func(n *syntax.Node) bool { return java.IsStatement(n) && !n.Is("block") && !n.HasError() }) {
		for first, back := unit, 0; back < maxRun && java.IsStatement(first) && (back == 0 || !s.marked.overlaps(extentOf(first))); first, back = first.Previous(), back+1 {
			for last, count := unit, back; count < maxRun && java.IsStatement(last); last, count = last.Next(), count+1 {
				run := extent{first.Start, last.End}
				if (run.holds(marked) || marked.holds(run) && s.first == s.last) && run.end-run.start < 2000 && s.mayReplace(first, last, final, written) {
					spots = append(spots, spot{run, code, closeness(s.codeIn(run), written) + kinship(first, last, final)})
				}
			}
		}
	}
	return spots
}

// kinship is what speaks for a run beyond its words: that it returns, throws or assigns as the new code does.
func kinship(first, last, final *syntax.Node) float64 {
	switch target := java.First(final).Child("left"); {
	case final.Is("return_statement", "throw_statement") && first == last && java.Completes(last) == java.No && last.Kind == final.Kind,
		first == last && target != nil && java.Same(target, java.First(last).Child("left")):
		return 0.2
	case final.Is("return_statement", "throw_statement"):
		return 0.1
	}
	return 0
}

// dropsMuch reports whether new code lacks more than a third of the names in a statement, apart from those that its run declares.
func (s *site) dropsMuch(statement, first, last *syntax.Node, written []syntax.Token) bool {
	var names, dropped int
	kept := wordsOf(written)
	for n := range statement.All() {
		if variable := java.Resolve(n); !n.Is("identifier", "string_literal") || variable != nil && (extent{first.Start, last.End}).holds(extentOf(variable.Name)) {
			continue
		}
		if names++; !slices.Contains(kept, n.Text()) {
			dropped++
		}
	}
	return 3*dropped > names
}

// strandsVariable reports whether new code takes the place of a returned variable, so that the lines that fill it must be meant too.
func (s *site) strandsVariable(best spot) bool {
	node := s.covering(best.extent)
	if node.Is("return_statement") {
		node = java.First(node)
	}
	variable := java.Resolve(node)
	return s.isJava() && variable.IsLocal() && variable.Declaration.Is("local_variable_declaration") && node.Parent.Is("return_statement") && !hasWord(best.code, node.Text())
}

// mayReplace reports whether new code, which ends in a statement, ends as a run of statements does, and has something of each unmarked one.
func (s *site) mayReplace(first, last, final *syntax.Node, written []syntax.Token) bool {
	if (java.Completes(final) == java.No) != (java.Completes(last) == java.No) || last.Is("local_variable_declaration") != final.Is("local_variable_declaration") {
		return false
	}
	if final.Is("expression_statement") && java.First(last).Is("assignment_expression") && !java.First(final).Is("assignment_expression", "update_expression") {
		return false
	}
	for n := first; ; n = n.Next() {
		words := wordsOf(s.codeIn(extentOf(n)))
		shares := slices.ContainsFunc(wordsOf(written), func(word string) bool { return slices.Contains(words, word) })
		if first != last && !shares && java.Completes(n) != java.No || !s.marked.holds(extentOf(n)) && s.dropsMuch(n, first, last, written) {
			return false
		}
		if n == last {
			return true
		}
	}
}
