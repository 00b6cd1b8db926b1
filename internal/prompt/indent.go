package prompt

import (
	"slices"
	"strings"

	"reviewfix/internal/text"
)

const tabWidth = 4

func width(indent string) int { return len(indent) + (tabWidth-1)*strings.Count(indent, "\t") }

func usesTabs(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return l.hasCode() && !l.inString && strings.HasPrefix(l.text, "\t") })
}

// margin is the least indentation of the lines.
func margin(lines []line) (indent string) {
	found := false
	for _, line := range lines {
		if !line.blank() && !line.inString && (!found || width(line.indent()) < width(indent)) {
			indent, found = line.indent(), true
		}
	}
	return indent
}

// step is the width of one level of indentation: the commonest after a line that opens a block. It is 0 if there is none.
func (d dialect) step(lines []line) (commonest int) {
	counts := map[int]int{}
	lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.hasCode() || l.inString })
	for i := 1; i < len(lines); i++ {
		opener := strings.HasSuffix(lines[i-1].code, "{\x00") || strings.HasSuffix(lines[i-1].code, ":\x00") ||
			!d.freeForm && !d.IsProse() && lines[i-1].opens == 0 && !strings.HasSuffix(lines[i-1].text, `\`) // Words open the blocks of Ruby, Lua and shells.
		if size := width(lines[i].indent()) - width(lines[i-1].indent()); opener && size > 0 {
			if counts[size]++; counts[size] > counts[commonest] {
				commonest = size
			}
		}
	}
	return commonest
}

// reindent gives an answer the indentation of the lines that it replaces. shown is all of the prompt's code.
// Where indentation makes the blocks, a fix may move lines as a whole, but not the function.
func (d dialect) reindent(shown, old, answer []line, isFunction bool) {
	if len(answer) == 0 || !slices.ContainsFunc(old, func(l line) bool { return !l.blank() }) {
		return
	}
	restoreFirstIndent(old, answer)
	from, to := width(margin(answer)), margin(old)
	fileStep, answerStep := d.step(shown), d.step(answer)
	sameCharacter := usesTabs(answer) == usesTabs(shown)
	if sameCharacter && (keepsIndentation(old, answer) || !d.braces && !isFunction && from > 0 && (answerStep == 0 || answerStep == fileStep)) {
		return
	}
	if fileStep == 0 {
		fileStep = max(answerStep, tabWidth)
	}
	flat := d.braces && answerStep == 0 && !slices.ContainsFunc(answer, func(l line) bool { return width(l.indent()) > from })
	shallowest := slices.MinFunc(answer, func(a, b line) int { return a.depth - b.depth }).depth
	for i, line := range answer {
		extra := width(line.indent()) - from
		switch {
		case line.blank() || extra < 0 || line.inString && !d.anyQuote:
			continue
		case flat:
			extra = (line.depth - shallowest) * fileStep
		case answerStep > 0:
			extra = extra/answerStep*fileStep + extra%answerStep
		}
		indent := strings.Repeat(" ", extra)
		if usesTabs(shown) {
			indent = strings.Repeat("\t", extra/tabWidth) + indent[:extra%tabWidth]
		}
		answer[i].text = to + indent + strings.TrimLeft(line.text, " \t")
	}
}

// restoreFirstIndent undoes the trimming of an answer, which takes the indentation from its first line alone.
func restoreFirstIndent(old, answer []line) {
	indent := text.Indent(trimBlank(textsOf(old))[0])
	if len(answer) < 2 || answer[0].indent() != "" || indent == "" {
		return
	}
	rest := width(margin(answer[1:]))
	opensBlock := answer[0].opens > 0 || strings.HasSuffix(answer[0].code, ":\x00")
	// The body of a block that starts at the margin is indented too, but not its end.
	closes := slices.ContainsFunc(answer[1:], func(l line) bool { return l.hasCode() && l.nesting <= answer[0].nesting })
	if rest >= width(margin(old)) && rest > 0 && (!opensBlock || width(answer[1].indent()) > width(indent) || balance(answer) == balance(old) && answer[0].opens > 0 && closes) {
		answer[0].text = indent + answer[0].text
	}
}

// keepsIndentation reports whether the lines that the answer repeats stand where they stood.
// Those whose depth it changed do not count.
func keepsIndentation(old, answer []line) bool {
	votes := 0
	for _, pair := range align(old, answer) {
		switch {
		case !pair.same || pair.old[0].depth != pair.answer[0].depth:
		case pair.old[0].indent() == pair.answer[0].indent():
			votes += min(len(pair.old[0].indent()), 1)
		default:
			votes--
		}
	}
	return votes > 0
}
