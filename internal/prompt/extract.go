package prompt

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

var (
	thinking      = regexp.MustCompile(`(?is)^\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis)`)
	endOfThinking = regexp.MustCompile(`(?i)</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>`)
	fence         = regexp.MustCompile("^\\s*(`{3,}|~{3,})\\s*([\\w+#.-]*)[^`]*$")
	inlineCode    = regexp.MustCompile("^\\s*`+([^`]+)`+\\s*$")
	// A sentence opens with a capital and two more plain words, or is a short lead-in, a heading or an exclamation.
	sentence = regexp.MustCompile("^(?:[-*>] +|\\d+\\. +)?(?:\\*\\*)?(?:\\p{Lu}[\\pL'’]*[,.!:]?(?:\\*\\*)?:?(?: +(?:[\\pL'’-]+|`[^`]+`)[,.:]?){2,}(?:[ .!?:]|$)" +
		"|\\p{Lu}[\\pL'’ ]*(?:[.!]|:(?:\\*\\*)?|\\*\\*:?)$|`[^`]+` +\\pL+ \\pL+)|^#{2,} \\p{Lu}")
	onlyWords  = regexp.MustCompile(`^\pL[\pL_ /,]*[.!。]?\s*$`)
	statement  = regexp.MustCompile(`^(return|break|continue|pass|raise|throw|yield|import|else|end|next|fallthrough)\b`)
	endsAsCode = regexp.MustCompile(`[;{}(,=]\s*$`)
	oldVersion = regexp.MustCompile(`(?i)\b(original|before|buggy|current|old|instead of|usage|example)\b[^.]*$`)
)

// block is a stretch of an answer that may be the fix.
type block struct {
	lines  []string
	fenced bool
}

// withoutThinking reports false if the model never finished thinking.
func (p *Prompt) withoutThinking(answer string) (string, bool) {
	opened := thinking.MatchString(answer) && !thinking.MatchString(p.Code())
	// Some chat templates open the block themselves, so the answer only closes it.
	if end := endOfThinking.FindStringIndex(answer); end != nil && (opened || !endOfThinking.MatchString(p.Code())) {
		return answer[end[1]:], true
	}
	return answer, !opened
}

// declines reports whether the model said that nothing is to change, in its first or last line.
func (p *Prompt) declines(lines []string) bool {
	lines = trimBlank(slices.DeleteFunc(slices.Clone(lines), fence.MatchString))
	word := p.markers.in(declineMarker)
	return len(lines) > 0 && (strings.HasPrefix(strings.TrimLeft(lines[0], " \t*`\"'[<#/"), word) ||
		strings.HasSuffix(strings.TrimRight(lines[len(lines)-1], " \t*`\"']>."), word))
}

// afterEcho drops a copy of the prompt from the start of an answer, and a prompt of the model's own from its end.
func (p *Prompt) afterEcho(lines []string) []string {
	is := func(marker string) func(string) bool {
		return func(line string) bool { return strings.Trim(line, " \t*#:") == p.markers.in(marker) }
	}
	if at := slices.IndexFunc(lines, is(fixedMarker)); at >= 0 && len(trimBlank(lines[at+1:])) > 0 &&
		(slices.ContainsFunc(lines[:at], is(buggyMarker)) || !slices.ContainsFunc(lines[:at], fence.MatchString)) {
		lines = lines[at+1:]
	}
	lines = trimBlank(lines)
	if at := slices.IndexFunc(lines, is(buggyMarker)); at > 0 {
		lines = lines[:at]
	}
	return lines
}

// blocks returns the fenced code of an answer or, without fences, what is left around its prose.
// It reports false if a fence is never closed.
func (p *Prompt) blocks(lines []string) (blocks []block, closed bool) {
	if slices.ContainsFunc(p.text(p.shown), fence.MatchString) {
		return []block{p.insideOuterFence(lines)}, true
	}
	var setAside []block
	hasCommand := false
	for at := 0; at < len(lines); at++ {
		opening := fence.FindStringSubmatch(lines[at])
		if opening == nil {
			continue
		}
		length := slices.IndexFunc(lines[at+1:], func(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), opening[1]) })
		if length < 0 && at == len(lines)-1 && at > 0 { // A stray fence after the code.
			lines = lines[:at]
			break
		}
		if length < 0 {
			return nil, false
		}
		code := slices.Clone(lines[at+1 : at+2+length])
		code[length] = strings.TrimRight(code[length], "`~ \t")
		// A fence in a list is indented with all that it holds.
		if indent := text.Indent(lines[at]); !slices.ContainsFunc(code, func(line string) bool { return line != "" && !strings.HasPrefix(line, indent) }) {
			for i := range code {
				code[i] = strings.TrimPrefix(code[i], indent)
			}
		}
		if opening[2] == "diff" || opening[2] == "patch" {
			code = newSideOf(code)
		}
		switch lead := trimBlank(lines[:at]); {
		case p.isCommand(opening[2]):
			hasCommand = true
		case len(lead) > 0 && oldVersion.MatchString(lead[len(lead)-1]):
			setAside = append(setAside, block{code, true})
		default:
			blocks = append(blocks, block{code, true})
		}
		at += length + 1
	}
	if len(blocks) == 0 {
		blocks = setAside
	}
	switch {
	case len(blocks) > 0:
		return blocks, true
	case hasCommand:
		return []block{{}}, true
	}
	return []block{{lines: p.withoutProse(lines)}}, true
}

// insideOuterFence is for code that has fences of its own, such as Markdown. Only a pair beyond those is the model's.
func (p *Prompt) insideOuterFence(lines []string) block {
	lines = p.withoutProse(lines)
	count := func(lines []string) int {
		return len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !fence.MatchString(line) }))
	}
	if last := len(lines) - 1; last > 0 && fence.MatchString(lines[0]) && fence.MatchString(lines[last]) {
		wraps := func(own Range) bool {
			return lines[0] != p.lines.Text(own.First) || count(lines) == count(p.text(own))+2
		}
		if wraps(p.shown) && wraps(p.fixRange) {
			return block{lines[1:last], true}
		}
	}
	return block{lines: lines}
}

// newSideOf returns the lines that a diff leaves.
func newSideOf(diff []string) (lines []string) {
	for _, line := range diff {
		switch {
		case strings.HasPrefix(line, "-"), strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "@@"),
			strings.HasPrefix(line, "diff "), strings.HasPrefix(line, "index "):
		case strings.HasPrefix(line, "+"), strings.HasPrefix(line, " "):
			lines = append(lines, line[1:])
		default:
			lines = append(lines, line)
		}
	}
	return lines
}

// isRemark reports whether a line is a word or a few, such as "LGTM" or "N/A", that the question does not hold.
// Go would parse some of them.
func (p *Prompt) isRemark(line string) bool {
	words := wordPattern.FindAllString(line, -1)
	return onlyWords.MatchString(line) && !statement.MatchString(line) && shared(words, p.askedWords()) == 0
}

// withoutProse drops the sentences before the code, and all from the first sentence after it.
func (p *Prompt) withoutProse(lines []string) []string {
	own := p.text(p.shown)
	isProse := func(l line) bool {
		if !l.hasCode() && !strings.HasPrefix(l.text, "##") || l.inString || !sentence.MatchString(l.text) || endsAsCode.MatchString(l.text) {
			return false
		}
		words := wordPattern.FindAllString(l.text, -1)
		return !slices.ContainsFunc(own, func(line string) bool {
			return text.Indent(line) == "" && sentence.MatchString(line) && resembles(wordPattern.FindAllString(line, -1), words)
		})
	}
	code := p.dialect.lex(lines)
	for len(code) > 0 && (isProse(code[0]) || code[0].blank()) {
		code = code[1:]
	}
	end := slices.IndexFunc(code, isProse)
	if p.dialect.IsProse() { // A document may gain a sentence in its middle.
		for end = len(code); end > 0 && (isProse(code[end-1]) || code[end-1].blank()); {
			end--
		}
	}
	if end >= 0 {
		code = code[:end]
	}
	lines = trimBlank(textsOf(code))
	if len(lines) == 1 && p.isRemark(lines[0]) {
		return nil
	}
	if len(lines) == 1 && inlineCode.MatchString(lines[0]) && !slices.ContainsFunc(own, inlineCode.MatchString) {
		return []string{inlineCode.FindStringSubmatch(lines[0])[1]}
	}
	return lines
}
