package answer

import (
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// asLines reads an answer that declares nothing of the file's as a version of the lines in and around the fix range.
func (r *reader) asLines(texts []string, hadRange, isFenced bool) ([]piece, *repair.Refusal) {
	if len(texts) == 0 && !hadRange {
		return nil, nil
	}
	scope := r.Shown
	if len(texts) > scope.Size() && len(r.texts) <= maxAnswerLines {
		scope = between(0, len(r.texts))
	}
	around, answer := r.dialect.Lines(r.Text(scope)), r.dialect.Lines(texts)
	span := r.place(scope, around, answer, hadRange || r.AsksRange)
	old := r.dialect.Lines(r.Text(span))
	if doubles(around, old, answer) {
		return nil, misplaced
	}
	return []piece{{span: span, lines: texts}}, r.implausible(old, answer, isFenced || hadRange)
}

// implausible refuses what no later check would. Code with a parser has its syntax checked there, and gets another try.
func (r *reader) implausible(old, answer []line, isCode bool) *repair.Refusal {
	hasParser := r.language != ""
	if !hasParser && r.dialect.FreeForm && outline.Balance(old) != outline.Balance(answer) && !slices.ContainsFunc(answer, isElision) {
		return unbalanced
	}
	before, after := outline.WordsOf(old), outline.WordsOf(answer)
	common := outline.Shared(before, after)
	isAllNew := !r.dialect.Braces && len(before) > 0 && len(after) > 0 && common == 0 && (!isCode || len(old) > 1)
	isChatter := !hasParser && !isCode && 4*common < min(len(before), len(after))
	// One line may be all new, as "return null" is. Several that share no name with the question answer another one.
	answersAnother := len(outline.WithWords(answer)) > 1 && outline.Shared(outline.Names(after), r.asked) == 0
	if isEnvelope(old, answer) || remarksOn(old, answer) || isAllNew || isChatter || answersAnother {
		return unrelated
	}
	return nil
}

// remarksOn reports whether an answer would put nothing but a comment, such as "// no change needed", in the place of code.
// Code that is commented out, and a comment that the old lines had, are no remark.
func remarksOn(old, answer []line) bool {
	if outline.AnyCode(answer) || !outline.AnyComment(answer) || !outline.AnyCode(old) {
		return false
	}
	said := text.Squeeze(strings.Join(outline.TextsOf(answer), ""))
	return !slices.ContainsFunc(old, func(l line) bool {
		return (len(l.Words) > 0 || l.IsRemark()) && strings.Contains(said, text.Squeeze(l.Text))
	})
}

// stopsEarly reports whether a function without a closing brace lacks its end, which the fix range does not reach.
// It parses, but the model has most likely only stopped after the lines that it changed.
func (r *reader) stopsEarly(span fixrange.Range, old, answer []line) bool {
	if r.dialect.Braces || r.FixRange.Last >= span.Last || !span.Overlaps(r.Marked) {
		return false
	}
	pairings := align(old, answer)
	last := pairings[len(pairings)-1]
	beyond := outline.WithWords(last.old[min(max(r.FixRange.Last+1-span.First-last.at, 0), len(last.old)):])
	if last.same || len(beyond) == 0 || slices.ContainsFunc(last.answer, isElision) {
		return false
	}
	end := beyond[len(beyond)-1]
	return (len(beyond) > 1 || end.Words[0] == "return") && !slices.ContainsFunc(outline.WithWords(last.answer), func(l line) bool {
		return l.Words[0] == end.Words[0] || outline.Resembles(l.Words, end.Words)
	})
}
