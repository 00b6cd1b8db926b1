package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// removePiece takes a part out of a line: an annotation, a call, an argument, an operand, an initial value, a word.
var removePiece = kind{forms(unwanted(it), banned(the+`(?P<null>null[- ]?check)(?: (?:for|on|of) `+named+`)?`), either(removable, needless, "no need to check (?:for )?(?P<null>`?null`?)")),
	func(s *site, w words) (repair.Candidate, error) {
		if w.isOpenQuestion() && !w.has("order") {
			return refuse(errOtherKind)
		}
		place, err := s.onlyExtent(s.pieces(w))
		if err != nil {
			return refuse(err)
		}
		if node := s.covering(place); w.callsUnused() && (s.isText(place) || node.Is("identifier") && node.Parent.Is("argument_list")) {
			return refuse(errAmbiguous) // It is used right here, so something else is meant.
		}
		edit, err := s.without(place)
		if err != nil {
			return refuse(err)
		}
		return offer("Remove what the comment names.", edit)
	}}

func (s *site) pieces(w words) (places []extent) {
	said, noun := w.code("named"), w.word("noun")
	extents := func(nodes []*syntax.Node) []extent {
		for _, node := range nodes {
			places = append(places, extentOf(node))
		}
		return places
	}
	switch selected, isPart := s.selection(); {
	case w.has("null"):
		return extents(s.touched(func(n *syntax.Node) bool {
			left, right := java.Operands(n)
			// Only a test that a value passes can go and leave the rest of the condition as it is.
			guards := java.IsBinary(n, "!=") && java.IsBinary(java.Wrapped(n).Parent, "&&") || java.IsBinary(n, "==") && java.IsBinary(java.Wrapped(n).Parent, "||")
			return s.isJava() && guards && (left.Is("null_literal") || right.Is("null_literal")) &&
				(said == "" || said == left.Text() || said == right.Text())
		}))
	case strings.HasPrefix(said, "@") || among(noun, "annotation decorator"):
		name, _, _ := strings.Cut(strings.TrimPrefix(w.bare("named"), "@"), "(")
		for _, at := range s.find("@" + name) {
			end := s.after(at.start + 1)
			for s.after(end.End).Text == "." {
				end = s.after(s.after(end.End).End)
			}
			if next := s.after(end.End); next.Text == "(" && next.Start == end.End {
				end, _ = s.closer(next)
			}
			if end.End > at.start {
				places = append(places, extent{at.start, end.End})
			}
		}
		return places
	case said == "" && (strings.HasPrefix(noun, "initiali") || noun == "assignment"):
		return extents(s.touched(func(n *syntax.Node) bool {
			return n.Field == "value" && n.Parent.Is("variable_declarator") && java.IsLiteral(n)
		}))
	case said == "" && noun == "" && isPart && !w.follows:
		return []extent{selected}
	case said == "" || s.opensStatement(w) || !w.isCode("named") && noun == "" && (!w.callsUnused() || !s.declaresOnMark()):
		return nil
	}
	for _, spelling := range []string{said, w.bare("named"), withoutArguments(w.bare("named"))} {
		if places = s.find(spelling); len(places) > 0 && !s.dialect.IsProse() {
			return places
		}
	}
	return s.findInText(w.bare("named"))
}

// withoutArguments makes a name of the ways to write a method in prose: name() and name(...).
func withoutArguments(code string) string {
	for _, brackets := range []string{"()", "(...)", "(..)", "("} {
		code = strings.TrimSuffix(code, brackets)
	}
	return code
}

// without is the edit that takes a piece out, and leaves the code around it whole.
func (s *site) without(place extent) (repair.Edit, error) {
	code := s.codeIn(place)
	if s.isText(place) && !s.cutsWord(place) && !slices.ContainsFunc(s.commentsIn(place), func(c syntax.Token) bool { return c.Start == place.start }) {
		if comment := tokenAt(s.commentsIn(place), 0); comment.End == place.end && strings.TrimSpace(s.source[comment.Start:place.start]) == s.dialect.LineComment {
			return s.cut(extentOfToken(comment)), nil
		}
		if s.source[max(place.start-1, 0)] == ' ' {
			return extent{place.start - 1, place.end}.with(""), nil
		}
		return s.cut(place), nil
	}
	if len(code) == 0 {
		return repair.Edit{}, errAmbiguous
	}
	if code[0].Text == "@" {
		return s.cut(place), nil
	}
	if len(code) == 1 && s.isImport(code[0]) && s.declares(code[0]) && s.before(place.start).Text != "as" {
		switch previous, next := s.before(place.start), s.after(place.end); {
		case next.Text == "," && len(s.lineOf(next)) == 2:
			return s.cut(extent{place.start, next.End}), nil
		case next.Text == "," && among(previous.Text, ", import { ("):
			return extent{place.start, s.after(next.End).Start}.with(""), nil
		case previous.Text == ",":
			return extent{previous.Start, place.end}.with(""), nil
		}
	}
	if len(code) == 2 && (code[0].Text == "==" && code[1].Text == "true" || code[0].Text == "!=" && code[1].Text == "false") {
		return extent{s.before(place.start).End, place.end}.with(""), nil
	}
	if among(code[0].Text, ". = && ||") && len(code) > 1 {
		place.start = code[1].Start
	}
	if last := code[len(code)-1]; among(last.Text, "&& ||") && len(code) > 1 {
		place.end = code[len(code)-2].End
	}
	if edit, found := s.withoutCall(place); found {
		return edit, nil
	}
	node := s.covering(place)
	if node == nil || extentOf(node) != place || node.Parent == nil {
		return repair.Edit{}, errAmbiguous
	}
	if s.isJava() {
		node = java.Wrapped(node)
	}
	switch parent := node.Parent; {
	case java.IsBinary(parent, "&&", "||") || parent.Is("boolean_operator"):
		if node.Field == "left" {
			return extent{node.Start, parent.Child("right").Start}.with(""), nil
		}
		return extent{parent.Child("left").End, node.End}.with(""), nil
	case parent.Is("argument_list", "array_initializer", "list") && !s.isOwnCall(parent.Parent):
		return withoutItem(node), nil
	case node.Field == "value" && parent.Is("variable_declarator") && !java.Resolve(parent).IsFinal() && (java.Resolve(parent).IsField() && isDefault(node) || len(java.Resolve(parent).Writes) > 0):
		return extent{node.Previous().Previous().End, node.End}.with(""), nil
	}
	return repair.Edit{}, errAmbiguous
}

func isDefault(value *syntax.Node) bool { return among(value.Text(), "null 0 0L 0.0 false") }

// isOwnCall reports whether the file declares a called method, which then needs each of its arguments.
func (s *site) isOwnCall(call *syntax.Node) bool {
	return s.isJava() && call.Is("method_invocation") && len(java.Methods(s.tree, java.Name(call))) == 1
}

// withoutCall drops a link of a chain, as in a.trim().b(), or a call around a value, as in String.valueOf(a).
func (s *site) withoutCall(place extent) (edit repair.Edit, found bool) {
	opener := s.after(place.end)
	if index := slices.IndexFunc(s.codeIn(place), func(token syntax.Token) bool { return token.Text == "(" }); index >= 0 {
		opener = s.codeIn(place)[index]
	}
	closer, closed := s.closer(opener)
	if opener.Text != "(" || !closed || closer.End < place.end {
		return repair.Edit{}, false
	}
	dot, call := s.before(place.start), s.covering(extent{place.start, closer.End})
	arguments := java.Arguments(call)
	wraps := s.isJava() && len(arguments) == 1 && (call.Is("object_creation_expression") || java.Receiver(call) == nil || java.IsTypeName(java.Receiver(call)))
	receiver := s.before(dot.Start)
	switch {
	case dot.Text == "." && among(receiver.Text, "it test describe") && among(s.text(place), "only skip"):
		return extent{dot.Start, place.end}.with(""), true
	case dot.Text == "." && s.after(place.start).Text == "get" && closer.Start > opener.End,
		call == nil && dot.Text == "." && isName(receiver.Text) && s.lineOf(receiver)[0] == receiver && s.after(closer.End).Text != ".":
		// An element is not its container, and a name alone is no statement.
	case wraps && opener.Start >= place.end && call.Field != "object" && !call.Parent.Is("expression_statement"):
		return java.ReplaceExpression(call, java.CodeOf(arguments[0])), true
	case dot.Text == "." && !isCapitalized(receiver.Text) && !among(receiver.Text, "this self super") &&
		(call == nil || !java.IsBinary(call.Parent, "&&", "||") && (!call.Parent.Is("expression_statement") || java.Receiver(call).Is("method_invocation"))):
		return extent{receiver.End, closer.End}.with(""), true
	}
	return repair.Edit{}, false
}
