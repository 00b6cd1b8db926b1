package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// fullLine is the length from which a comment's line has probably run on into the next.
const fullLine = 50

var looksLikeCode = lazily(`(?:[;{}]|\w\(.*\):?)\s*$|^\W*[\w.]+ :?= `)

// removeComment takes the marked comments, with the unmarked lines that belong to them.
func (s *site) removeComment(noun string) (repair.Candidate, error) {
	marked, from := tokensIn(s.comments, s.marked)
	if len(marked) == 0 {
		return refuse(errOtherKind)
	}
	if noun == "todo" && !strings.Contains(strings.ToUpper(marked[0].Text), "TODO") || noun == "todo" && strings.Contains(marked[0].Text, "\n") {
		return refuse(errAmbiguous)
	}
	// A line in the middle of a long comment may stand for its sentence or tag alone.
	if first, last := s.lines.At(marked[0].Start), s.lines.At(marked[0].End-1); first < s.first && s.last < last && last-first > s.last-s.first+2 {
		return refuse(errAmbiguous)
	}
	belong := func(upper, lower syntax.Token) bool {
		mark := s.dialect.LineComment
		if mark == "" || !strings.HasPrefix(upper.Text, mark) || !strings.HasPrefix(lower.Text, mark) ||
			s.lines.At(lower.Start) != s.lines.At(upper.Start)+1 || len(s.lineOf(upper))+len(s.lineOf(lower)) > 0 {
			return false
		}
		if strings.HasPrefix(noun, "commented") {
			return looksLikeCode().MatchString(upper.Text) && looksLikeCode().MatchString(lower.Text)
		}
		return len(upper.Text) >= fullLine && !strings.HasSuffix(upper.Text, ".")
	}
	to := from + len(marked)
	for belong(tokenAt(s.comments, from-1), s.comments[from]) && noun != "todo" {
		from--
	}
	for belong(s.comments[to-1], tokenAt(s.comments, to)) {
		to++
	}
	comments := s.comments[from:to]
	if len(s.codeIn(across(comments))) > 0 || slices.ContainsFunc(comments, func(comment syntax.Token) bool { return strings.HasPrefix(comment.Text, "#!") }) {
		return refuse(errAmbiguous)
	}
	return offer("Remove the comment.", s.cut(across(comments)))
}
