package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	blankLines = `(?:(?:double|two|additional|trailing|leading|added) )?(?:(?:blank|empty|new)[- ]?lines?|vertical (?:white ?)?space)`
	blanks     = `(?:white[- ]?spaces?|spaces?|blanks|tabs?|ws)`
)

var removeBlankLine = kind{forms(banned(the+blankLines), either(`(?:too many|double|two|duplicated?) `+blankLines, `one `+blankLines+` (?:too (?:many|much)|is enough)`)),
	func(s *site, w words) (repair.Candidate, error) {
		var edits []repair.Edit
		keepsOne := among(strings.Fields(strings.ToLower(w.text))[0], "too double two duplicate duplicated one")
		first, last := s.first, s.last
		for keepsOne && s.isBlank(first) && s.isBlank(first-1) {
			first--
		}
		for keepsOne && s.isBlank(last) && s.isBlank(last+1) {
			last++
		}
		for line := first; line <= last; line++ {
			if s.isBlank(line) && !s.inString(s.lines.Start(line)) && (!keepsOne || s.isBlank(line-1)) {
				edits = append(edits, s.wholeLines(line, line))
			}
		}
		if len(edits) == 0 || !strings.Contains(strings.ToLower(w.text), "lines") &&
			len(s.codeIn(extent{edits[0].Start, edits[len(edits)-1].End})) > 0 {
			return refuse(errAmbiguous)
		}
		return offer("Remove the blank line.", edits...)
	}}

var addBlankLine = kind{forms(wanted(the + `(?:blank|empty)[- ]line (?:(?P<above>before|above)|after|below)(?: ` + it + `)?`)),
	func(s *site, w words) (repair.Candidate, error) {
		line, neighbour := s.last+1, s.last+1
		if w.has("above") {
			line = s.first
			for line > 1 && s.leadsIn(line-1) {
				line--
			}
			neighbour = line - 1
		}
		open, _ := imbalance(s.codeIn(s.marked))
		switch offset := s.lines.Start(line); {
		case s.isBlank(neighbour):
			return refuse(errAlreadySo)
		case line <= 1 || line > s.lines.Count() || s.inString(offset) || len(s.commentsIn(extent{offset, offset})) > 0 || w.has("named") && len(s.find(w.bare("named"))) == 0,
			!w.has("above") && open > 0 && w.has("noun") && w.word("noun") != "line":
			return refuse(errAmbiguous)
		default:
			return offer("Add a blank line.", extent{offset, offset}.with("\n"))
		}
	}}

const (
	newline   = `(?:new[- ]?line|line[- ]?(?:break|feed|ending)|eol)(?: character)?`
	atFileEnd = ` (?:at|to|on) (?:the )?(?:eof|end(?: of (?:the |this )?file)?)`
)

var finalNewline = kind{forms(wanted(the+`(?:(?:final|trailing|terminating|eof) `+newline+`(?:`+atFileEnd+`)?|`+newline+`(?:`+atFileEnd+`)?|(?:blank|empty) line`+atFileEnd+`)`),
	either(`(?:no )?`+newline+atFileEnd, `(?:(?:eof|final) )?`+newline, `(?:end (?:the |this )?file|(?:the |this )?files? `+should+` end) (?:with|in) an? `+newline)),
	func(s *site, _ words) (repair.Candidate, error) {
		if s.last < s.lines.Count() || strings.HasSuffix(s.source, "\n") || s.isBlank(s.last) {
			return refuse(errOtherKind)
		}
		return offer("End the file with a newline.", extent{len(s.source), len(s.source)}.with("\n"))
	}}

// leadsIn reports whether a line is a comment or an annotation, which belongs to the code below it.
func (s *site) leadsIn(line int) bool {
	code := s.codeIn(s.line(line))
	return !s.dialect.IsProse() && !s.isBlank(line) && (len(code) == 0 || code[0].Text == "@" && !among(code[len(code)-1].Text, "; { }"))
}

func (s *site) line(number int) extent { return extent{s.lines.Start(number), s.lines.End(number)} }

// inString reports whether white space at an offset is part of a value.
func (s *site) inString(offset int) bool {
	token := s.after(offset)
	return !s.dialect.IsProse() && token.Kind == syntax.Quoted && token.Start < offset
}

const (
	trailing = `(?:trailing ` + blanks + `|` + blanks + ` at (?:the )?(?:end of (?:the |this )?line|eol))`
	onLine   = `(?: (?:on|in|from) (?:this|the|these) lines?)?`
)

var trailingSpace = kind{forms(banned(the+trailing+onLine), either(`(?:(?:trim|fix|there(?: is|'s| are)) )?`+the+trailing+onLine, `white[- ]?spaces?(?: errors?)?|ws|tws`)),
	func(s *site, _ words) (repair.Candidate, error) {
		if edits := s.trailingBlanks(); len(edits) > 0 {
			return offer("Remove the trailing white space.", edits...)
		}
		return refuse(errOtherKind)
	}}

func (s *site) trailingBlanks() (edits []repair.Edit) {
	for line := s.first; line <= s.last; line++ {
		end := s.lines.End(line)
		if start := s.lines.Start(line) + len(strings.TrimRight(s.lines.Text(line), " \t")); start < end && !s.inString(start) {
			edits = append(edits, extent{start, end}.with(""))
		}
	}
	return edits
}

// gap is the white space between two tokens of a marked line.
type gap struct {
	extent
	left, right syntax.Token
}

func (s *site) gaps() (gaps []gap) {
	tokens := slices.Concat(s.codeIn(s.marked), s.commentsIn(s.marked))
	slices.SortFunc(tokens, func(a, b syntax.Token) int { return a.Start - b.Start })
	for i := 1; i < len(tokens); i++ {
		if between := (extent{tokens[i-1].End, tokens[i].Start}); !strings.Contains(s.text(between), "\n") {
			gaps = append(gaps, gap{between, tokens[i-1], tokens[i]})
		}
	}
	return gaps
}

var markNames = map[string]string{
	"comma": ",", "commas": ",", "colon": ":", "semicolon": ";", "brace": "{", "curly brace": "{", "opening brace": "{",
	"parenthesis": "(", "paren": "(", "opening parenthesis": "(", "equals": "=", "equals sign": "=", "operator": binaryOperators, "operators": binaryOperators,
}

const (
	binaryOperators = "= == != <= >= && || += -= := + - * / %"
	// beside says where a space belongs, or does not.
	beside = `(?: (?P<side>before|after|around) (?:the )?(?P<mark>[^ ]+(?: brace| sign| parenthesis)?)(?: keyword| operator)?)?`
)

// isNamed reports whether a gap is on the side of the mark that a comment names.
func (g gap) isNamed(w words) bool {
	marks, side := w.bare("mark"), w.word("side")
	if spelled, found := markNames[strings.ToLower(marks)]; found {
		marks = spelled
	}
	return side != "before" && among(g.left.Text, marks) || side != "after" && among(g.right.Text, marks)
}

var addSpace = kind{forms(wanted(`(?:an? |one )?(?:white[- ]?)?spaces?`+beside), either(`(?:white ?)?spaces? (?P<side>before|after|around) (?:the )?(?P<mark>[^ ]+)`)),
	func(s *site, w words) (repair.Candidate, error) {
		var edits []repair.Edit
		for _, g := range s.gaps() {
			customary := among(g.left.Text, "if for while switch catch ,") && !among(g.right.Text, ") ]") || g.left.Text == ")" && g.right.Text == "{"
			if g.start == g.end && (g.isNamed(w) && !s.splitsOperator(g) || !w.has("side") && customary) {
				edits = append(edits, g.with(" "))
			}
		}
		if mark := s.dialect.LineComment; mark != "" && w.bare("mark") == mark && w.word("side") == "after" {
			for _, comment := range s.commentsIn(s.marked) {
				if rest, isLine := strings.CutPrefix(comment.Text, mark); isLine && rest != "" && syntax.IsWordCharacter([]rune(rest)[0]) {
					edits = append(edits, extent{comment.Start + len(mark), comment.Start + len(mark)}.with(" "))
				}
			}
		}
		if len(edits) == 0 || !s.hasFreeLayout() {
			return refuse(errOtherKind)
		}
		if !w.has("side") && joinsStrings().MatchString(s.text(s.marked)) {
			return refuse(errAmbiguous) // The space may be missing from the message.
		}
		return offer("Add the missing space.", edits...)
	}}

var joinsStrings = lazily(`[^\s"]" ?\+|\+ ?"\w`)

// hasFreeLayout is false where a space between tokens can change the meaning, as in a shell script.
func (s *site) hasFreeLayout() bool {
	return s.dialect.LineComment == "//" || s.language == syntax.Python
}

// splitsOperator is true inside an operator that the lexer does not know, and after a sign.
func (s *site) splitsOperator(g gap) bool {
	isOperator := func(token syntax.Token) bool { return token.Kind == syntax.Symbol && !among(token.Text, ") ] }") }
	opensOperand := func(token syntax.Token) bool { return among(token.Text, "( [ { ! -") }
	return among(g.left.Text, "+ - * &") && isOperator(s.before(g.left.Start)) || among(g.right.Text, "+ - * &") && among(g.left.Text, "( [") ||
		g.left.Text != "," && isOperator(g.left) && isOperator(g.right) && !opensOperand(g.right)
}

var removeSpace = kind{forms(banned(the+`(?:double |two )?`+blanks+beside), either(`(?:double|two|too many) spaces?`)),
	func(s *site, w words) (repair.Candidate, error) {
		var edits []repair.Edit
		for _, g := range s.gaps() {
			joins := g.left.Kind != syntax.Word && among(g.right.Text, ", ; )") || g.left.Kind == syntax.Word && g.right.Kind == syntax.Symbol ||
				among(g.left.Text, "( [ ) ! =") && g.right.Kind != syntax.Symbol
			switch {
			case g.start == g.end || g.right.Kind == syntax.Comment || !s.hasFreeLayout():
			case g.isNamed(w) && joins, !w.has("side") && among(g.right.Text, ", ;"):
				edits = append(edits, g.with(""))
			case (g.isNamed(w) || !w.has("side")) && g.end-g.start > 1:
				edits = append(edits, g.with(" "))
			}
		}
		if !w.has("side") {
			if slices.ContainsFunc(s.codeIn(s.marked), func(token syntax.Token) bool { return strings.Contains(token.Text, "  ") }) {
				return refuse(errAmbiguous) // A string has one too.
			}
			edits = append(edits, s.trailingBlanks()...)
		}
		if len(edits) == 0 {
			return refuse(errOtherKind)
		}
		return offer("Remove the extra white space.", edits...)
	}}

var tabsToSpaces = kind{forms(banned(the+`tabs?(?: characters?)?`),
	either(`(?:(?:use|indent with) )?spaces,? (?:instead of|rather than|not) tabs`, `(?:replace|convert|change) (?:the )?tabs? (?:with|to|by) spaces`, `tabs? -> spaces`)),
	func(s *site, _ words) (repair.Candidate, error) {
		if s.language == syntax.Go || s.hasExtension("mk") || strings.HasSuffix(strings.ToLower(s.request.Defect.Path), "makefile") ||
			s.language == syntax.Python && strings.Contains(s.source[:max(s.marked.start-1, 0)]+s.source[s.marked.end:], "\n\t") {
			return refuse(wouldBreak("the file's tabs have a meaning, or must change together"))
		}
		// The file's own step of indentation tells how wide a tab is.
		unit := ""
		for line := 1; line <= s.lines.Count(); line++ {
			if indent := text.Indent(s.lines.Text(line)); len(indent) > 1 && !s.isBlank(line) && !strings.Contains(indent, "\t") && (unit == "" || len(indent) < len(unit)) {
				unit = indent
			}
		}
		var edits []repair.Edit
		for line := s.first; line <= s.last; line++ {
			if start, indent := s.lines.Start(line), text.Indent(s.lines.Text(line)); strings.Contains(indent, "\t") && !s.inString(start) {
				edits = append(edits, extent{start, start + len(indent)}.with(strings.ReplaceAll(indent, "\t", unit)))
			}
		}
		if unit == "" || len(edits) == 0 {
			return refuse(errOtherKind)
		}
		return offer("Indent with spaces.", edits...)
	}}
