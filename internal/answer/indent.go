package answer

import (
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/internal/text"
)

const tabWidth = 4

func width(indent string) int { return len(indent) + (tabWidth-1)*strings.Count(indent, "\t") }

func usesTabs(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return l.HasCode() && !l.InString && strings.HasPrefix(l.Text, "\t") })
}

// margin is the least indentation of the lines.
func margin(lines []line) (indent string) {
	found := false
	for _, line := range lines {
		if !line.Blank() && !line.InString && (!found || width(line.Indent()) < width(indent)) {
			indent, found = line.Indent(), true
		}
	}
	return indent
}

// step is the width of one level of indentation: the commonest after a line that opens a block. It is 0 if there is none.
func (f *file) step(lines []line) (commonest int) {
	counts := map[int]int{}
	wordsOpenBlocks := !f.dialect.FreeForm && !f.dialect.IsProse() // As in Ruby, Lua and shells.
	lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.HasCode() || l.InString })
	for i := 1; i < len(lines); i++ {
		opener := strings.HasSuffix(lines[i-1].Code, "{\x00") || strings.HasSuffix(lines[i-1].Code, ":\x00") ||
			wordsOpenBlocks && lines[i-1].Opens == 0 && !strings.HasSuffix(lines[i-1].Text, `\`)
		if size := width(lines[i].Indent()) - width(lines[i-1].Indent()); opener && size > 0 {
			if counts[size]++; counts[size] > counts[commonest] {
				commonest = size
			}
		}
	}
	return commonest
}

// reindent gives an answer the indentation of the lines that it replaces. shown is all of the prompt's code.
// Where indentation makes the blocks, a fix may move lines as a whole, but not the function.
func (f *file) reindent(shown, old, answer []line, isFunction bool) {
	if len(answer) == 0 || !slices.ContainsFunc(old, func(l line) bool { return !l.Blank() }) {
		return
	}
	restoreFirstIndent(old, answer)
	from, to := width(margin(answer)), margin(old)
	fileStep, answerStep := f.step(shown), f.step(answer)
	sameCharacter := usesTabs(answer) == usesTabs(shown)
	isDeliberate := !f.dialect.Braces && !isFunction && from > 0 && (answerStep == 0 || answerStep == fileStep)
	if sameCharacter && (unmoved(old, answer) > 0 || isDeliberate) {
		return
	}
	if fileStep == 0 {
		fileStep = max(answerStep, tabWidth)
	}
	flat := f.dialect.Braces && answerStep == 0 && !slices.ContainsFunc(answer, func(l line) bool { return width(l.Indent()) > from })
	shallowest := slices.MinFunc(answer, func(a, b line) int { return a.Depth - b.Depth }).Depth
	for i, line := range answer {
		extra := width(line.Indent()) - from
		switch {
		case line.Blank() || extra < 0 || line.InString && !f.isPython():
			continue
		case flat:
			extra = (line.Depth - shallowest) * fileStep
		case answerStep > 0:
			extra = extra/answerStep*fileStep + extra%answerStep
		}
		indent := strings.Repeat(" ", extra)
		if usesTabs(shown) {
			indent = strings.Repeat("\t", extra/tabWidth) + indent[:extra%tabWidth]
		}
		answer[i].Text = to + indent + strings.TrimLeft(line.Text, " \t")
	}
}

// restoreFirstIndent undoes the trimming of an answer, which takes the indentation from its first line alone.
func restoreFirstIndent(old, answer []line) {
	indent := text.Indent(outline.TrimBlank(outline.TextsOf(old))[0])
	if len(answer) < 2 || answer[0].Blank() || answer[0].Indent() != "" || indent == "" {
		return
	}
	rest := width(margin(answer[1:]))
	opensBlock := answer[0].Opens > 0 || strings.HasSuffix(answer[0].Code, ":\x00")
	// The body of a block that starts at the margin is indented too, but not its end.
	closes := slices.ContainsFunc(answer[1:], func(l line) bool { return l.HasCode() && l.Nesting <= answer[0].Nesting })
	isWholeBlock := outline.Balance(answer) == outline.Balance(old) && answer[0].Opens > 0 && closes
	if rest >= width(margin(old)) && rest > 0 && (!opensBlock || width(answer[1].Indent()) > width(indent) || isWholeBlock) {
		answer[0].Text = indent + answer[0].Text
	}
}

// unmoved counts the lines that the answer repeats where they stood, less those that it moves.
// Those whose depth it changed do not count.
func unmoved(old, answer []line) (votes int) {
	for _, pair := range align(old, answer) {
		switch {
		case !pair.same || pair.old[0].Depth != pair.answer[0].Depth:
		case pair.old[0].Indent() == pair.answer[0].Indent():
			votes += min(len(pair.old[0].Indent()), 1)
		default:
			votes--
		}
	}
	return votes
}
