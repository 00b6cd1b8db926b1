package prompt

import (
	"regexp"
	"slices"
	"strings"
)

var (
	aboutLayout = regexp.MustCompile(`(?i)indent|\bformat(ting|ted|ter)?\b|re-?format|fmt|spac(e|ing)|blank|empty.?line|new.?line|line.?(break|length)|wrap|` +
		`\btabs?\b|align|too.?long|long.?line|(one|single|same|own|next|separate|extra|two|multiple) lines?|curly|quotes|\bws\b|\blll\b`)
	aboutComments    = regexp.MustCompile(`(?i)comment|doc|todo|fixme|typo|spell|explain|dead code|licen[sc]e|copyright|@(param|return|throws)`)
	aboutAnnotations = regexp.MustCompile(`(?i)@|annotat|decorat|overrid|suppress|deprecat|ignor`)
	elision          = regexp.MustCompile(`(?i)^\W*(\.\.\.|…)\W*$|^\s*(//|#|/\*|<!--|--)\W*((\.\.\.|…)|` +
		`(the )?(rest|remainder) of\b|(the )?(existing|remaining|other|previous|same|original) (code|lines|logic|methods|content|as)\b|` +
		`.*\b(unchanged|omitted|(remains?|stays?) the same|as before)\W*$)`)
)

// isElision reports whether a line stands for code that the model left out, as in "// ... rest unchanged".
func isElision(l line) bool { return !l.inString && elision.MatchString(l.text) }

// merger decides, for each stretch of lines, whether the file's version or the answer's stands.
type merger struct {
	dialect          dialect
	fixRange, marked Range
	// layout, comments and annotations are true if the defect is about those.
	layout, comments, annotations bool
	// moving is true if the last line that was kept has another indentation now.
	moving bool
}

// merge returns the lines that take the place of a pairing. It reports false if the answer leaves out lines without showing which.
func (m *merger) merge(pair pairing, where Range) ([]string, bool) {
	if kept := m.forgottenAnnotations(pair, where); kept > 0 {
		lines, complete := m.merge(pairing{old: pair.old[kept:], answer: pair.answer}, Range{where.First + kept, where.Last})
		return append(textsOf(pair.old[:kept]), lines...), complete
	}
	// An insertion has no lines, and touches those on both its sides.
	if where.Size() == 0 {
		where = Range{where.Last, where.First}
	}
	inRange, isMarked := where.overlaps(m.fixRange), where.overlaps(m.marked)
	switch {
	case pair.same:
		return m.sameCode(pair, inRange, isMarked), true
	case slices.ContainsFunc(pair.answer, isElision):
		return withoutElisions(pair.old, pair.answer)
	case anyCode(pair.old) || anyCode(pair.answer):
		return m.changedCode(pair.old, pair.answer, inRange), true
	}
	var concerned bool
	switch {
	case anyComment(pair.answer):
		concerned = inRange || m.comments
	case anyComment(pair.old):
		concerned = m.comments && inRange || where.holds(m.marked)
	default:
		concerned = m.layout && inRange || len(pair.old) > 0 && where.holds(m.marked)
	}
	if concerned {
		return textsOf(pair.answer), true
	}
	return textsOf(pair.old), true
}

// forgottenAnnotations counts the lines up to the last annotation above the fix range, if the answer starts below them.
func (m *merger) forgottenAnnotations(pair pairing, where Range) (count int) {
	isAnnotation := func(l line) bool { return strings.HasPrefix(l.code, "@") && l.opens == 0 }
	if m.annotations || slices.ContainsFunc(pair.answer, func(l line) bool { return l.isRemark() || strings.HasPrefix(l.code, "@") }) {
		return 0
	}
	for i, line := range pair.old {
		if where.First+i >= m.fixRange.First || line.hasCode() && !isAnnotation(line) {
			break
		}
		if isAnnotation(line) {
			count = i + 1
		}
	}
	return count
}

// sameCode keeps the file's lines, and moves them only if the fix put them in another block.
func (m *merger) sameCode(pair pairing, inRange, isMarked bool) []string {
	old, answer := pair.old[0], pair.answer[0]
	otherComment := old.comment != answer.comment && (m.comments && inRange || isMarked && old.comment != "" && answer.comment != "")
	if otherComment || m.layout && isMarked || m.layout && inRange && len(pair.old) != len(pair.answer) {
		return textsOf(pair.answer)
	}
	moved := answer.depth != old.depth
	if !m.dialect.braces {
		// In brackets indentation is free, so a line there moves only with the line that opened them.
		moved = old.nesting <= 0 && old.hasCode() || m.moving
	}
	m.moving = moved && old.indent() != answer.indent()
	lines := textsOf(pair.old)
	for i, line := range pair.old {
		if rest, found := strings.CutPrefix(line.text, old.indent()); moved && found && !line.inString && !old.inString {
			lines[i] = answer.indent() + rest
		}
	}
	return lines
}

// changedCode takes the answer's lines, with the blank lines and comments around the old ones that the model dropped.
func (m *merger) changedCode(old, answer []line, inRange bool) []string {
	if !anyCode(answer) {
		return textsOf(answer)
	}
	keepComments := !anyComment(answer) && (!m.comments || !inRange)
	kept := func(l line) bool { return l.blank() || keepComments && l.isRemark() }
	first, end := 0, len(old)
	for first < end && kept(old[first]) {
		first++
	}
	for first < end && kept(old[end-1]) {
		end--
	}
	lines := textsOf(answer)
	if first == end { // An insertion.
		if !anyComment(old) && len(trimBlank(lines)) < len(lines) {
			return lines
		}
		return append(lines, textsOf(old)...)
	}
	lines = trimBlank(lines)
	if keepComments && end-first == 1 {
		lines[len(lines)-1] += m.dialect.trailingComment(old[first])
	}
	return slices.Concat(textsOf(old[:first]), lines, textsOf(old[end:]))
}

// trailingComment returns the comment that ends a line of code, with the space before it.
func (d dialect) trailingComment(l line) string {
	tokens := d.Lex(l.text)
	if last := len(tokens) - 1; last > 0 && !l.inString && d.LineComment != "" && strings.HasPrefix(tokens[last].Text, d.LineComment) {
		return l.text[tokens[last-1].End:]
	}
	return ""
}

// withoutElisions puts back the lines that an answer left out. A changed line next to the gap must resemble just one old line.
func withoutElisions(old, answer []line) (lines []string, found bool) {
	counterpart := func(changed line) int {
		best, most, tie := -1, 0, false
		for i, line := range old {
			if common := shared(line.words, changed.words); resembles(line.words, changed.words) && common >= most {
				best, most, tie = i, common, common == most
			}
		}
		if tie {
			return -1
		}
		return best
	}
	for {
		at := slices.IndexFunc(answer, isElision)
		if at < 0 {
			return append(lines, textsOf(answer)...), true
		}
		before, after := trimmed(answer[:at]), trimmed(answer[at+1:])
		if len(before) > 0 && anyCode(old) {
			last := counterpart(before[len(before)-1])
			if last < 0 {
				return nil, false
			}
			old = old[last+1:]
		}
		next := len(old)
		if len(after) > 0 && isElision(after[0]) {
			next = 0
		} else if len(after) > 0 && anyCode(old) {
			if next = counterpart(after[0]); next < 0 {
				return nil, false
			}
		}
		lines = slices.Concat(lines, textsOf(before), textsOf(old[:next]))
		old, answer = old[next:], after
	}
}

func trimmed(lines []line) []line {
	for len(lines) > 0 && lines[0].blank() {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].blank() {
		lines = lines[:len(lines)-1]
	}
	return lines
}
