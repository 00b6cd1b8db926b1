package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// Which whole statements, members or list items the marked lines stand for.

// isUnit reports whether a node is one of a list of statements, members or imports.
func isUnit(n *syntax.Node) bool {
	if n == nil || n.Parent == nil || n.HasError() {
		return false
	}
	return java.IsBody(n.Parent) && (n.Named || n.Is(";")) && !n.Is("switch_label") || n.Parent.Is("module", "BlockStmt", "File") ||
		n.Parent.Is("CaseClause", "CommClause") && strings.HasSuffix(n.Kind, "Stmt") || n.Is("ImportSpec") || n.Is("Field") && n.Parent.Parent.Is("StructType")
}

// units returns the statements or members that fill an extent exactly.
func (s *site) units(e extent) []*syntax.Node {
	node := s.covering(e)
	if node == nil {
		return nil
	}
	for outer := node; outer != nil && extentOf(outer) == e; outer = outer.Parent {
		if isUnit(outer) {
			return []*syntax.Node{outer}
		}
	}
	inside := node.Overlapping(e.start, e.end)
	if len(inside) == 0 || inside[0].Start != e.start || inside[len(inside)-1].End != e.end || slices.ContainsFunc(inside, func(n *syntax.Node) bool { return !isUnit(n) }) {
		return nil
	}
	return inside
}

// wholeUnits is the code to remove: the marked lines, or the statement of which they are a part.
func (s *site) wholeUnits(w words) (extent, error) {
	code, noun := s.codeIn(s.marked), w.word("noun")
	if s.dialect.IsProse() && !s.isWholeText(noun) {
		return extent{}, errAmbiguous
	}
	if len(code) == 0 || s.dialect.IsProse() {
		for _, comment := range s.commentsIn(s.marked) {
			if !s.marked.holds(extentOfToken(comment)) && (noun != "line" || comment.Start >= s.marked.start || comment.End <= s.marked.end) {
				return extent{}, errAmbiguous
			}
		}
		return s.marked, nil
	}
	marked := across(code)
	if !s.marked.holds(marked) {
		return extent{}, errAmbiguous // A string that goes on.
	}
	if len(s.units(marked)) > 0 {
		return marked, nil
	}
	unit := s.covering(marked)
	for unit != nil && !isUnit(unit) {
		unit = unit.Parent
	}
	if unit == nil || len(s.tree.Errors) > 0 && !unit.Is("expression_statement", "local_variable_declaration") {
		if s.standsAlone(code) {
			return marked, nil
		}
		return extent{}, errAmbiguous
	}
	opens, isItem := s.marked.holds(extent{unit.Start, unit.Start}), isBalanced(code) && (among(code[0].Text, ". @") || code[len(code)-1].Text == ",")
	isSimple := unit.Is("expression_statement", "local_variable_declaration", "field_declaration", "import_from_statement", "ExprStmt", "AssignStmt")
	switch {
	case isItem && !unit.Is("import_from_statement") && (noun == "line" || noun == "" && code[len(code)-1].Text != ";") && s.standsInList(code):
		if last := code[len(code)-1]; last.Text == ";" {
			return extent{s.before(marked.start).End, last.Start}, nil
		}
		return marked, nil
	case isSimple && (opens && (noun != "line" || !isBalanced(code)) || isLogging(s.codeIn(extentOf(unit))[:1]) && noun != "line" && noun != ""),
		among(noun, "method function func constructor ctor class block") && s.marked.overlaps(s.headLine(unit)):
		return extentOf(unit), nil
	}
	return extent{}, errAmbiguous
}

var (
	innerSentenceEnd = lazily(`[.!?]\s+\S`)
	opensItem        = lazily(`^\s*(?:[-*+|]|\d+\.) `)
)

// isWholeText reports whether the marked lines of a document, or of a language that is not known, can go alone.
func (s *site) isWholeText(noun string) bool {
	marked := s.text(s.marked)
	if !s.hasExtension("md markdown txt rst adoc") {
		return isBalanced(s.codeIn(s.marked)) && (s.isBlank(s.first) || !s.opensBlock(s.codeIn(s.marked)))
	}
	if strings.Count(marked, "```")%2 == 1 {
		return false
	}
	breaksAfter := func(line int) bool {
		return line < 1 || line >= s.lines.Count() || s.isBlank(line) || s.isBlank(line+1) ||
			strings.HasSuffix(s.lines.Text(line), ".") || opensItem().MatchString(s.lines.Text(line+1))
	}
	// "This" on one line may mean a sentence of it, or the section under a heading.
	isPart := s.first == s.last && (strings.HasPrefix(marked, "#") || innerSentenceEnd().MatchString(opensItem().ReplaceAllString(marked, "")))
	return noun == "line" || breaksAfter(s.first-1) && breaksAfter(s.last) && !isPart
}

// opensBlock reports whether the line after some code is indented under it, or is the first item of its list.
func (s *site) opensBlock(code []syntax.Token) bool {
	if len(code) == 0 {
		return false
	}
	last := code[len(code)-1]
	next := s.after(last.End)
	return next.End > 0 && len(s.indentAt(next.Start)) > len(s.indentAt(code[0].Start)) || last.Text == ":" && next.Text == "-"
}

// standsInList is false for an argument, without which a call would mean something else.
func (s *site) standsInList(code []syntax.Token) bool {
	if code[0].Text == "@" {
		return code[len(code)-1].Text == ")" || len(code) == 2
	}
	opener, _ := s.opener(code[0].Start)
	return code[0].Text == "." || opener.Text != "("
}

func (s *site) headLine(unit *syntax.Node) extent {
	if name := unit.Child("name"); name != nil {
		return extent{unit.Start, name.End}
	}
	return s.line(unit.StartLine())
}

// standsAlone judges without a tree whether some lines are whole statements that nothing around them depends on.
func (s *site) standsAlone(code []syntax.Token) bool {
	first, last := code[0], code[len(code)-1]
	previous, next := s.before(first.Start), s.after(last.End)
	continues := func(token syntax.Token) bool {
		return token.Kind == syntax.Symbol && token.Text != "" && !among(token.Text, "; { } ) ] > ++ -- , : [")
	}
	if s.hasExtension("toml cfg conf") && first.Text == "[" && last.Text == "]" && next.End > 0 && next.Text != "[" || s.hasExtension("json sql") && previous.Text == "," && last.Text != "," || s.hasExtension("rs") && !among(last.Text, "; } , ]") ||
		s.hasExtension("yml yaml") && slices.ContainsFunc(code, func(token syntax.Token) bool { return token.Text == "&" }) {
		return false // It would strand a section's keys, a comma, a block without its value, or an alias.
	}
	if s.dialect.LineComment != "//" {
		opensBlock := s.opensBlock(code) || among(last.Text, "then do") || among(first.Text, "def class module begin") && last.Text != "end"
		isOnlyChild := previous.Text == ":" && len(s.indentAt(previous.Start)) < len(s.indentAt(first.Start)) && (next.End == 0 || len(s.indentAt(next.Start)) < len(s.indentAt(first.Start)))
		isOnlyChild = isOnlyChild || among(previous.Text, "then do else") && among(next.Text, "fi done else elif")
		return isBalanced(code) && !opensBlock && !isOnlyChild && previous.Text != `\` && last.Text != `\` && !among(first.Text, "end fi done esac else elif elsif")
	}
	opensBody := previous.Text == "else" || previous.Text == ")" && among(s.lineOf(previous)[0].Text, "if else for while } foreach") || s.lineOf(first)[0].Text == "case"
	if first.Text == "@" || first.Text == "#" {
		return isBalanced(code) && last.Text != `\` && !among(tokenAt(code, 1).Text, "if ifdef ifndef else elif endif region endregion")
	}
	ended := among(last.Text, "; }") || s.language != syntax.Java && !continues(last) && !among(next.Text, ". { ? :")
	return isBalanced(code) && ended && !opensBody && !continues(previous) && !among(first.Text, "else catch finally . } )") && !among(next.Text, "else catch finally") &&
		(last.Text == ";" || !among(first.Text, "if for while") || last.Text == "}") && (previous.Text != "," || last.Text != ";")
}
