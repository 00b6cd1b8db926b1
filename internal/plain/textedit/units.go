package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
)

// Which whole statements, members or list items the marked lines stand for.

func (s Site) isSoundUnit(n *syntax.Node) bool {
	return n.Parent != nil && !n.HasError() && s.IsUnit(n)
}

// unitsIn returns the statements or members that fill a range exactly.
func unitsIn(s Site, r marked.Range) []*syntax.Node {
	node := s.Covering(r)
	for outer := node; outer != nil && marked.Of(outer) == r; outer = outer.Parent {
		if s.isSoundUnit(outer) {
			return []*syntax.Node{outer}
		}
	}
	inside := node.Overlapping(r.Start, r.End)
	if len(inside) == 0 || between(inside[0].Start, inside[len(inside)-1].End) != r ||
		slices.ContainsFunc(inside, func(n *syntax.Node) bool { return !s.isSoundUnit(n) }) {
		return nil
	}
	return inside
}

// wholeUnits is the code to remove: the marked lines, or the statement of which they are a part.
func wholeUnits(s Site, noun english.Noun) (marked.Range, error) {
	code := s.MarkedCode()
	if len(code) == 0 || s.Dialect.IsProse() {
		return s.Marked, objectionToLines(s.Code, noun)
	}
	target := marked.Across(code)
	if !s.Marked.Holds(target) {
		return target, marked.ErrAmbiguous // A string that goes on.
	}
	if len(unitsIn(s, target)) > 0 {
		return target, nil
	}
	unit := s.Covering(target)
	for unit != nil && !s.isSoundUnit(unit) {
		unit = unit.Parent
	}
	if unit != nil && (s.IsWellFormed() || unit.Is("expression_statement", "local_variable_declaration")) {
		return partOrWhole(s.Code, unit, noun)
	}
	if !standsAlone(s.File, code) {
		return target, marked.ErrAmbiguous
	}
	return target, nil
}

// partOrWhole tells, for marked lines that are a part of a unit, whether they go alone or the unit goes.
func partOrWhole(c *marked.Code, unit *syntax.Node, noun english.Noun) (marked.Range, error) {
	code := c.MarkedCode()
	target, last := marked.Across(code), code[len(code)-1]
	if isItem(c.File, code) && !unit.Is("import_from_statement") && (noun == "line" || noun == "" && last.Text != ";") {
		if last.Text == ";" {
			return between(c.Before(target.Start).End, last.Start), nil
		}
		return target, nil
	}
	head := c.Line(unit.StartLine())
	if name := unit.Child("name"); name != nil {
		head = between(unit.Start, name.End)
	}
	isSimple := unit.Is("expression_statement", "local_variable_declaration", "field_declaration", "import_from_statement",
		"ExprStmt", "AssignStmt")
	opensIt := c.Marked.Holds(between(unit.Start, unit.Start)) && (noun != "line" || !marked.IsBalanced(code))
	namesLogging := isLogging(c.CodeIn(marked.Of(unit))[:1]) && noun != "line" && noun != ""
	if isSimple && (opensIt || namesLogging) || (noun.HasBody() || noun == "block" || noun == "dead code") && c.Marked.Overlaps(head) {
		return marked.Of(unit), nil
	}
	return target, marked.ErrAmbiguous
}

// isItem reports whether code is an annotation, a link of a chain or an element. An argument is none: its call needs it.
func isItem(f *marked.File, code []syntax.Token) bool {
	opener, _ := f.Opener(code[0].Start)
	switch last := code[len(code)-1]; {
	case !marked.IsBalanced(code):
		return false
	case code[0].Text == "@":
		return last.Text == ")" || len(code) == 2
	default:
		return code[0].Text == "." || last.Text == "," && opener.Text != "("
	}
}

// objectionToLines is for lines of prose, of comments or of nothing.
func objectionToLines(c *marked.Code, noun english.Noun) error {
	isCut := func(comment syntax.Token) bool {
		surrounds := comment.Start < c.Marked.Start && c.Marked.End < comment.End
		return !c.Marked.Holds(marked.OfToken(comment)) && (noun != "line" && !isWholeTag(c) || !surrounds)
	}
	if c.Dialect.IsProse() && !isWholeText(c, noun) || slices.ContainsFunc(c.CommentsIn(c.Marked), isCut) {
		return marked.ErrAmbiguous
	}
	return nil
}

// isWholeTag reports whether the marked lines of a documentation comment are a tag with all its text.
func isWholeTag(c *marked.Code) bool {
	next := marked.WithoutMarks(c.Lines.Text(min(c.Last+1, c.Lines.Count())))
	return strings.HasPrefix(marked.WithoutMarks(c.Lines.Text(c.First)), "@") && (next == "" || next[0] == '@')
}

var (
	innerSentenceEnd = regexp.MustCompile(`[.!?]\s+\S`)
	opensItem        = regexp.MustCompile(`^\s*(?:[-*+|]|\d+\.) `)
)

// isWholeText reports whether the marked lines of a document, or of a language that is not known, can go alone.
func isWholeText(c *marked.Code, noun english.Noun) bool {
	lines := c.Text(c.Marked)
	if !c.HasExtension("md markdown txt rst adoc") {
		return marked.IsBalanced(c.MarkedCode()) && (c.IsBlank(c.First) || !opensBlock(c.File, c.MarkedCode()))
	}
	if strings.Count(lines, "```")%2 == 1 {
		return false
	}
	breaksAfter := func(line int) bool {
		return line < 1 || line >= c.Lines.Count() || c.IsBlank(line) || c.IsBlank(line+1) ||
			strings.HasSuffix(c.Lines.Text(line), ".") || opensItem.MatchString(c.Lines.Text(line+1))
	}
	// "This" on one line may mean a sentence of it, or the section under a heading.
	isPart := c.First == c.Last && (strings.HasPrefix(lines, "#") || innerSentenceEnd.MatchString(opensItem.ReplaceAllString(lines, "")))
	return noun == "line" || breaksAfter(c.First-1) && breaksAfter(c.Last) && !isPart
}

// opensBlock reports whether the line after some code is indented under it, or is the first item of its list.
func opensBlock(f *marked.File, code []syntax.Token) bool {
	if len(code) == 0 {
		return false
	}
	last := code[len(code)-1]
	next := f.After(last.End)
	return next.End > 0 && len(f.IndentAt(next.Start)) > len(f.IndentAt(code[0].Start)) || last.Text == ":" && next.Text == "-"
}

// standsAlone judges without a tree whether some lines are whole statements that nothing around them depends on.
func standsAlone(f *marked.File, code []syntax.Token) bool {
	switch {
	case !marked.IsBalanced(code) || strandsData(f, code):
		return false
	case f.Dialect.LineComment == "//":
		return standsAloneInBraces(f, code)
	}
	first, last := code[0], code[len(code)-1]
	previous, next := f.Before(first.Start), f.After(last.End)
	isOuter := func(other syntax.Token) bool {
		return other.End == 0 || len(f.IndentAt(other.Start)) < len(f.IndentAt(first.Start))
	}
	opens := opensBlock(f, code) || among(last.Text, "then do") || among(first.Text, "def class module begin") && last.Text != "end"
	isOnlyChild := previous.Text == ":" && isOuter(previous) && isOuter(next) ||
		among(previous.Text, "then do else") && among(next.Text, "fi done else elif")
	return !opens && !isOnlyChild && previous.Text != `\` && last.Text != `\` && !among(first.Text, "end fi done esac else elif elsif")
}

// strandsData reports whether the loss of some lines would strand a section's keys, a comma, a block without its value, or an alias.
func strandsData(f *marked.File, code []syntax.Token) bool {
	first, last := code[0], code[len(code)-1]
	switch next := f.After(last.End); {
	case f.HasExtension("toml cfg conf"):
		return first.Text == "[" && last.Text == "]" && next.End > 0 && next.Text != "["
	case f.HasExtension("json sql"):
		return f.Before(first.Start).Text == "," && last.Text != ","
	case f.HasExtension("rs"):
		return !among(last.Text, "; } , ]")
	}
	return f.HasExtension("yml yaml") && marked.Has(code, "&")
}

func standsAloneInBraces(f *marked.File, code []syntax.Token) bool {
	first, last := code[0], code[len(code)-1]
	previous, next := f.Before(first.Start), f.After(last.End)
	if first.Text == "@" || first.Text == "#" {
		return last.Text != `\` && !among(marked.TokenAt(code, 1).Text, "if ifdef ifndef else elif endif region endregion")
	}
	continues := func(token syntax.Token) bool {
		return token.Kind == syntax.Symbol && token.Text != "" && !among(token.Text, "; { } ) ] > ++ -- , : [")
	}
	isBody := previous.Text == "else" || previous.Text == ")" && among(f.LineOf(previous)[0].Text, "if else for while } foreach") ||
		f.LineOf(first)[0].Text == "case"
	needsNoSemicolon := !f.HasExtension("java") && !among(first.Text, "if for while")
	ends := among(last.Text, "; }") || needsNoSemicolon && !continues(last) && !among(next.Text, ". { ? :")
	isContinuation := continues(previous) || among(first.Text, "else catch finally . } )") || previous.Text == "," && last.Text == ";"
	return ends && !isBody && !isContinuation && !among(next.Text, "else catch finally")
}
