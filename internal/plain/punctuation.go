package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	semicolons  = "(?:semi-?[ ]?colons?|`?;;?`?)"
	parentheses = `(?:(?:outer|enclosing) )?(?:parenthes[ie]s|parens?|brackets|\(\))`
	braces      = `(?:(?:curly )?(?:braces?|brackets)|curlies|\{ ?\})`
	// shortBody is the reason that reviewers give for either rule about braces.
	shortBody = `(?:,? (?:even |also )?(?:around|for|on|in|to|with) (?:(?:this|the|an?|all|each|every) )?` +
		"(?:(?:simple|single|one|1)[- ](?:lined?|statement)? ?|`?(?:if|else|for|while|if/else)`? ?)*(?:blocks?|statements?|clauses?|body|bodies|loops?|liners?|ifs)?)?"
)

var removeSemicolon = kind{forms(banned(the+`(?:double |second |trailing )?`+semicolons), either(`(?:double|two|duplicated?) `+semicolons)),
	func(s *site, _ words) (repair.Candidate, error) {
		all := s.find(";")
		spare := slices.DeleteFunc(slices.Clone(all), func(e extent) bool {
			node, previous := s.covering(e), s.before(e.start)
			if s.isJava() && !java.Unparsed(node) {
				return !java.IsBody(node.Parent) || node.Parent.Is("enum_body_declarations") && node.Previous() == nil
			}
			return previous.Text != ";" || s.lineOf(previous)[0].Text == "for"
		})
		if len(spare) == 0 && (s.language == syntax.Python || s.language == syntax.Go || s.hasExtension("js jsx ts tsx kt kts scala groovy gradle swift rb")) {
			spare = slices.DeleteFunc(all, func(e extent) bool {
				next := s.after(e.end)
				return next.End > 0 && s.lines.At(next.Start) == s.lines.At(e.start) || among(next.Text, "( [ + - /") || s.lineOf(s.after(e.start))[0].Text == "for"
			})
		}
		if len(spare) == 0 {
			return refuse(errOtherKind)
		}
		if len(spare) > 1 && s.first == s.last {
			return refuse(errAmbiguous)
		}
		var edits []repair.Edit
		for _, e := range spare {
			edits = append(edits, s.cut(e))
		}
		return offer("Remove the semicolon.", edits...)
	}}

var addSemicolon = kind{forms(wanted(the + semicolons + `(?: at the end(?: of (?:the|this) line)?)?`)), func(s *site, _ words) (repair.Candidate, error) {
	code := s.codeIn(s.marked)
	if len(code) == 0 || s.dialect.LineComment != "//" && !s.hasExtension("css sql") {
		return refuse(errOtherKind)
	}
	last := code[len(code)-1]
	if s.first != s.last || last.Kind == syntax.Symbol && !among(last.Text, ") ] ++ --") || among(code[0].Text, "if for while else") || among(s.after(last.End).Text, ". , ) ]") ||
		s.before(code[0].Start).Text == "," || tokenAt(code, 1).Text == ":" && s.hasExtension("js jsx mjs cjs json") {
		return refuse(errAmbiguous)
	}
	return offer("Add the semicolon.", extent{last.End, last.End}.with(";"))
}}

// controlBodies returns the bodies of the one if statement or loop whose head or short body is marked.
func (s *site) controlBodies(passes func(body *syntax.Node) bool) ([]*syntax.Node, error) {
	bodiesOf := func(statement *syntax.Node) (bodies []*syntax.Node) {
		for ; statement.Is("if_statement") && statement.Child("alternative").Is("if_statement"); statement = statement.Child("alternative") {
			bodies = append(bodies, statement.Child("consequence"))
		}
		bodies = append(bodies, statement.Child("consequence"), statement.Child("alternative"), statement.Child("body"))
		return slices.DeleteFunc(bodies, func(body *syntax.Node) bool { return body == nil })
	}
	statements := s.touched(func(n *syntax.Node) bool {
		return (n.Is("if_statement") && n.Field != "alternative" || java.IsLoop(n)) && s.isJava() && !n.HasError() && slices.ContainsFunc(bodiesOf(n), func(body *syntax.Node) bool {
			return passes(body) && (s.marked.overlaps(extent{body.Parent.Start, body.Start + 1}) && body.Field != "alternative" || s.marked.overlaps(extentOf(body)))
		})
	})
	if len(statements) > 1 && s.first == s.last && statements[len(statements)-1].StartLine() == s.first && statements[len(statements)-2].StartLine() < s.first {
		statements = statements[len(statements)-1:]
	}
	statement, err := s.onlyNode(statements)
	return bodiesOf(statement), err
}

var addBraces = kind{forms(wanted(the+braces+shortBody), either(braces, `(?:wrap|enclose|surround|put)(?: it| this| the body)? (?:in|with) `+braces)),
	func(s *site, _ words) (repair.Candidate, error) {
		bodies, err := s.controlBodies(func(body *syntax.Node) bool { return !body.Is("block") })
		if err != nil {
			return refuse(err)
		}
		first, last := bodies[0].Parent.StartLine(), bodies[len(bodies)-1].EndLine()
		return s.byRuleAt(extent{s.lines.Start(first), s.lines.End(last)}, "ControlStatementBraces")
	}}

var removeBraces = kind{forms(banned(the + braces + shortBody)), func(s *site, _ words) (repair.Candidate, error) {
	canStandBare := func(body *syntax.Node) bool {
		inner := java.OnlyStatement(body)
		return body.Is("block") && inner != nil && !inner.Is("local_variable_declaration", "class_declaration") && !java.HasComments(body) &&
			(!java.EndsInOpenIf(inner) || !java.ElseFollows(body)) && (body.Field != "consequence" || !inner.Is("if_statement") || body.Next() == nil)
	}
	if lambdas := s.touched(func(n *syntax.Node) bool {
		return n.Is("block") && n.Parent.Is("lambda_expression") && n.Start >= s.marked.start && java.OnlyStatement(n).Is("return_statement", "expression_statement")
	}); len(lambdas) == 1 && java.First(java.OnlyStatement(lambdas[0])) != nil && !java.HasComments(lambdas[0]) {
		return offer("Remove the braces.", java.Replace(lambdas[0], java.First(java.OnlyStatement(lambdas[0])).Text()))
	}
	bodies, err := s.controlBodies(canStandBare)
	if err != nil {
		return refuse(err)
	}
	var edits []repair.Edit
	for _, body := range bodies {
		if !canStandBare(body) {
			continue
		}
		inner, closing := java.OnlyStatement(body), body.End
		opening := extent{s.before(body.Start).End, body.Start + 1}
		edits = append(edits, opening.with(""))
		if next := body.Next(); next != nil && next.StartLine() == body.EndLine() && inner.EndLine() < body.EndLine() {
			edits = append(edits, extent{closing - 1, next.Start}.with(""))
		} else {
			edits = append(edits, extent{inner.End, closing}.with(""))
		}
	}
	return offer("Remove the braces.", edits...)
}}

// removeParentheses also takes those that the built-in rule keeps because they make the order plain.
var removeParentheses = kind{forms(banned(the + parentheses + `(?: around ` + the + `(?:` + named + `|return value|expression|condition))?`)),
	func(s *site, w words) (repair.Candidate, error) {
		node, err := s.onlyNode(slices.DeleteFunc(s.starting("parenthesized_expression"), func(n *syntax.Node) bool {
			inner := java.First(n)
			return !s.isJava() || inner == nil || java.Wrapped(inner) == inner || java.PrecedenceOf(inner) < java.Required(n) ||
				w.isCode("named") && !slices.Contains(s.find(w.code("named")), extentOf(inner))
		}))
		if err != nil {
			return refuse(err)
		}
		inner := strings.TrimSpace(s.text(extent{node.Start + 1, node.End - 1}))
		if previous := s.before(node.Start); previous.End == node.Start && previous.Kind == syntax.Word {
			inner = " " + inner
		}
		return offer("Remove the parentheses.", java.Replace(node, inner))
	}}
