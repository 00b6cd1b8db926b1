package answer

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
)

// filler is the words that a sign of left-out code is made of. A comment with any other word says something.
const filler = `(the|of|this|other|all|rest|remainder|existing|remaining|previous|same|original|` +
	`code|lines?|logic|methods?|functions?|fields?|imports|class|file|body|content|implementation|` +
	`as|before|above|here|goes|is|are|remains?|stays?|unchanged|omitted|for|brevity)`

var (
	ellipsis = regexp.MustCompile(`^\W*(\.\.\.|…)\W*$|^\s*(//|#|/\*|<!--|--)\W*(\.\.\.|…)(\W*\w+){0,6}\W*$`)
	leftOut  = regexp.MustCompile(`(?i)^\s*(//|#|/\*|<!--|--)\W*((` + filler + `\W+)*` +
		`(rest|remainder|existing|remaining|other|same|as before)` +
		`(\W+` + filler + `)*|(\w+\W+){0,3}(unchanged|omitted( for brevity)?))\W*$`)
)

// isElision reports whether a line stands for code that the model left out, as in "// ... rest unchanged".
func isElision(l line) bool {
	return !l.InString && (ellipsis.MatchString(l.Text) || l.IsRemark() && leftOut.MatchString(l.Text))
}

// merger takes the answer's version of each stretch of lines. Only where the two differ in nothing but layout, the file's stands.
type merger struct {
	dialect          outline.Dialect
	fixRange, marked fixrange.Range
	// layout is true if the defect is about that.
	layout bool
	// moving is true if the last line that was kept has another indentation now.
	moving bool
	// changedCode and droppedComment tell what the answer has done so far. A comment that went with its code does not count.
	changedCode, droppedComment bool
}

// merge returns the lines that take the place of a pairing. It reports false if the answer leaves out lines without showing which.
func (m *merger) merge(pair pairing, where fixrange.Range) ([]string, bool) {
	// An insertion has no lines, and touches those on both its sides.
	if where.Size() == 0 {
		where = fixrange.Of(where.Last, where.First)
	}
	inRange := where.Overlaps(m.fixRange)
	hasCode := outline.AnyCode(pair.old) || outline.AnyCode(pair.answer)
	m.changedCode = m.changedCode || hasCode && !pair.same
	keepsCode := pair.same || !hasCode || outline.Resembles(outline.WordsOf(pair.old), outline.WordsOf(pair.answer))
	isAsked := where.Overlaps(m.marked) && !hasCode
	m.droppedComment = m.droppedComment || keepsCode && !isAsked && outline.AnyComment(pair.old) && !outline.AnyComment(pair.answer)
	switch {
	case pair.same:
		return m.sameCode(pair, inRange, where.Overlaps(m.marked)), true
	case slices.ContainsFunc(pair.answer, isElision):
		return withoutElisions(pair.old, pair.answer)
	case len(trimmed(pair.old))+len(trimmed(pair.answer)) > 0:
		return changed(pair.old, pair.answer), true
	case m.layout && inRange || len(pair.old) > 0 && where.Holds(m.marked):
		return outline.TextsOf(pair.answer), true
	}
	return outline.TextsOf(pair.old), true
}

func commentsOf(lines []line) (all string) {
	for _, line := range lines {
		all += line.Comment
	}
	return all
}

// sameCode keeps the file's lines, and moves them only if the fix put them in another block.
func (m *merger) sameCode(pair pairing, inRange, isMarked bool) []string {
	old, answer := pair.old[0], pair.answer[0]
	isLaidOutAnew := m.layout && (isMarked || inRange && len(pair.old) != len(pair.answer))
	if commentsOf(pair.old) != commentsOf(pair.answer) || isLaidOutAnew {
		return outline.TextsOf(pair.answer)
	}
	moved := answer.Depth != old.Depth
	if !m.dialect.Braces {
		// In brackets indentation is free, so a line there moves only with the line that opened them.
		moved = old.Nesting <= 0 && old.HasCode() || m.moving
	}
	m.moving = moved && old.Indent() != answer.Indent()
	lines := outline.TextsOf(pair.old)
	for i, line := range pair.old {
		if rest, found := strings.CutPrefix(line.Text, old.Indent()); moved && found && !line.InString && !old.InString {
			lines[i] = answer.Indent() + rest
		}
	}
	return lines
}

// changed takes the answer's lines, with the blank lines around the old ones that the model dropped.
func changed(old, answer []line) []string {
	lines, core := outline.TextsOf(answer), trimmed(old)
	switch {
	case len(trimmed(answer)) == 0:
		return lines
	case len(core) == 0 && len(trimmed(answer)) < len(answer):
		return lines
	case len(core) == 0:
		return append(lines, outline.TextsOf(old)...)
	}
	first := slices.IndexFunc(old, func(l line) bool { return !l.Blank() })
	above, below := outline.TextsOf(old[:first]), outline.TextsOf(old[first+len(core):])
	if answer[0].Blank() {
		above = nil
	}
	if answer[len(answer)-1].Blank() {
		below = nil
	}
	return slices.Concat(above, lines, below)
}

// withoutElisions puts back the lines that an answer left out. A changed line next to the gap must resemble just one old line.
func withoutElisions(old, answer []line) (lines []string, found bool) {
	for {
		at := slices.IndexFunc(answer, isElision)
		if at < 0 {
			return append(lines, outline.TextsOf(answer)...), true
		}
		before, after := trimmed(answer[:at]), trimmed(answer[at+1:])
		if len(before) > 0 && outline.AnyCode(before) && outline.AnyCode(old) {
			last := counterpart(old, before[len(before)-1])
			if last < 0 {
				return nil, false
			}
			old = old[last+1:]
		}
		next := len(old)
		if len(after) > 0 && isElision(after[0]) {
			next = 0
		} else if first := slices.IndexFunc(after, line.HasCode); first >= 0 && outline.AnyCode(old) {
			if next = counterpart(old, after[first]); next < 0 {
				return nil, false
			}
		}
		restored := old[:next]
		if len(trimmed(restored)) == 0 && !ellipsis.MatchString(answer[at].Text) { // Nothing is left out, so it is a comment.
			restored = answer[at : at+1]
		}
		lines = slices.Concat(lines, outline.TextsOf(before), outline.TextsOf(restored))
		old, answer = old[next:], after
	}
}

func counterpart(old []line, changed line) int {
	best, most, tie := -1, 0, false
	for i, line := range old {
		if common := outline.Shared(line.Words, changed.Words); outline.Resembles(line.Words, changed.Words) && common >= most {
			best, most, tie = i, common, common == most
		}
	}
	if tie {
		return -1
	}
	return best
}

func trimmed(lines []line) []line {
	for len(lines) > 0 && lines[0].Blank() {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].Blank() {
		lines = lines[:len(lines)-1]
	}
	return lines
}
