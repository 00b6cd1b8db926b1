package answer

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
)

var (
	thinking      = regexp.MustCompile(`(?is)^\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis)`)
	endOfThinking = regexp.MustCompile(`(?i)</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>`)
	fence         = regexp.MustCompile("^\\s*(`{3,}|~{3,})\\s*([\\w+#.-]*)[^`]*$")
	inlineCode    = regexp.MustCompile("^\\s*`+([^`]+)`+\\s*$")
	// A sentence opens with a capital and two more plain words, or is a short lead-in, a heading or an exclamation.
	sentence = regexp.MustCompile("^(?:[-*>] +|\\d+\\. +)?(?:\\*\\*)?(?:\\p{Lu}[\\pL'’]*[,.!:]?(?:\\*\\*)?:?" +
		"(?: +(?:[\\pL'’-]+|`[^`]+`)[,.:]?){2,}(?:[ .!?:]|$)" +
		"|\\p{Lu}[\\pL'’ ]*(?:[.!]|:(?:\\*\\*)?|\\*\\*:?)$|`[^`]+` +\\pL+ \\pL+)|^#{2,} \\p{Lu}")
	onlyWords  = regexp.MustCompile(`^\pL[\pL_ /,]*[.!。]?\s*$`)
	statement  = regexp.MustCompile(`^(return|break|continue|pass|raise|throw|yield|import|else|end|next|fallthrough)\b`)
	endsAsCode = regexp.MustCompile(`[;{}(,=]\s*$`)
	oldVersion = regexp.MustCompile(`(?i)\b(original|before|buggy|current|old|instead of|replace)\b[^.]*$`)
	example    = regexp.MustCompile(`(?i)\b(example usage|usage example)\b[^.]*$`)
)

// block is a stretch of an answer that may be the fix.
type block struct {
	lines  []string
	fenced bool
	// lead is the last line before its fence.
	lead string
}

// HoldsThinking reports whether a model thought aloud before it answered.
func HoldsThinking(answer string) bool { return endOfThinking.MatchString(answer) }

// withoutThinking reports false if the model never finished thinking.
func (r *reader) withoutThinking(answer string) (string, bool) {
	opened := thinking.MatchString(answer) && !thinking.MatchString(r.code)
	// Some chat templates open the block themselves, so the answer only closes it.
	if end := endOfThinking.FindStringIndex(answer); end != nil && (opened || !endOfThinking.MatchString(r.code)) {
		return answer[end[1]:], true
	}
	return answer, !opened
}

// says reports whether the model gave a verdict such as NO_CHANGE, in its first or last line.
func says(lines []string, word string) bool {
	lines = outline.TrimBlank(slices.DeleteFunc(slices.Clone(lines), fence.MatchString))
	return len(lines) > 0 && (strings.HasPrefix(strings.TrimLeft(lines[0], " \t*`\"'[<#/"), word) ||
		strings.HasSuffix(strings.TrimRight(lines[len(lines)-1], " \t*`\"']>."), word))
}

// afterEcho drops a copy of the prompt from the start of an answer, and a prompt of the model's own from its end.
func (r *reader) afterEcho(lines []string) []string {
	is := func(marker string) func(string) bool {
		return func(line string) bool { return strings.Trim(line, " \t*#:") == r.Markers.In(marker) }
	}
	if at := slices.IndexFunc(lines, is(FixedMarker)); at >= 0 && len(outline.TrimBlank(lines[at+1:])) > 0 &&
		(slices.ContainsFunc(lines[:at], is(BuggyMarker)) || !slices.ContainsFunc(lines[:at], fence.MatchString)) {
		lines = lines[at+1:]
	}
	lines = outline.TrimBlank(lines)
	if at := slices.IndexFunc(lines, is(BuggyMarker)); at > 0 {
		lines = lines[:at]
	}
	return lines
}

// blocks returns the fenced code of an answer or, without fences, what is left around its prose.
// It reports false if a fence is never closed.
func (r *reader) blocks(lines []string) (blocks []block, closed bool) {
	if slices.ContainsFunc(r.Text(r.Shown), fence.MatchString) {
		return []block{r.insideOuterFence(lines)}, true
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
		found := fencedBlock(lines, at, length)
		switch {
		case r.isCommand(opening[2]):
			hasCommand = true
		case example.MatchString(found.lead) || oldVersion.MatchString(found.lead) && r.isQuoted(found.lines):
			setAside = append(setAside, found)
		default:
			blocks = append(blocks, found)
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
	return r.unfencedBlocks(lines), true
}

// fencedBlock reads the block that opens at a line, and has as many lines before the one that ends with its closing fence.
func fencedBlock(lines []string, at, length int) block {
	code := slices.Clone(lines[at+1 : at+2+length])
	code[length] = strings.TrimRight(code[length], "`~ \t")
	// A fence in a list is indented with all that it holds.
	indent := text.Indent(lines[at])
	if !slices.ContainsFunc(code, func(line string) bool { return line != "" && !strings.HasPrefix(line, indent) }) {
		for i := range code {
			code[i] = strings.TrimPrefix(code[i], indent)
		}
	}
	found := block{lines: code, fenced: true}
	if above := outline.TrimBlank(lines[:at]); len(above) > 0 {
		found.lead = above[len(above)-1]
	}
	return found
}

// unfencedBlocks returns several where the code goes on after a sentence.
func (r *reader) unfencedBlocks(lines []string) (blocks []block) {
	isCode := func(line string) bool { return endsAsCode.MatchString(line) && !sentence.MatchString(line) }
	for {
		code, rest := r.withoutProse(lines)
		blocks, lines = append(blocks, block{lines: code}), rest
		if len(code) == 0 || len(blocks) > maxBlocks || !slices.ContainsFunc(rest, isCode) {
			return blocks
		}
	}
}

// isQuoted reports whether the file has each of the lines.
func (r *reader) isQuoted(lines []string) bool {
	own := text.Squeeze(strings.Join(r.texts, ""))
	isNew := func(l line) bool { return !isElision(l) && !strings.Contains(own, text.Squeeze(l.Text)) }
	return !slices.ContainsFunc(r.dialect.Lines(lines), isNew)
}

// insideOuterFence is for code that has fences of its own, such as Markdown. Only a pair beyond those is the model's.
func (r *reader) insideOuterFence(lines []string) block {
	lines, _ = r.withoutProse(lines)
	count := func(lines []string) int {
		return len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !fence.MatchString(line) }))
	}
	if last := len(lines) - 1; last > 0 && fence.MatchString(lines[0]) && fence.MatchString(lines[last]) {
		wraps := func(own fixrange.Range) bool {
			return lines[0] != r.texts[own.First-1] || count(lines) == count(r.Text(own))+2
		}
		if wraps(r.Shown) && wraps(r.FixRange) {
			return block{lines: lines[1:last], fenced: true}
		}
	}
	return block{lines: lines}
}

// isRemark reports whether a line is a word or a few, such as "LGTM" or "N/A", that the question does not hold.
// Go would parse some of them.
func (r *reader) isRemark(line string) bool {
	words := outline.Words(line)
	return onlyWords.MatchString(line) && !statement.MatchString(line) && outline.Shared(words, r.asked) == 0
}

// withoutProse drops the sentences before the code, and parts it from the rest at the first sentence after it.
func (r *reader) withoutProse(lines []string) (kept, rest []string) {
	own := r.Text(r.Shown)
	isProse := func(l line) bool {
		if !l.HasCode() && !strings.HasPrefix(l.Text, "##") || l.InString || !sentence.MatchString(l.Text) ||
			endsAsCode.MatchString(l.Text) {
			return false
		}
		words := outline.Words(l.Text)
		return !slices.ContainsFunc(own, func(line string) bool {
			return text.Indent(line) == "" && sentence.MatchString(line) && outline.Resembles(outline.Words(line), words)
		})
	}
	code := r.dialect.Lines(lines)
	for len(code) > 0 && (isProse(code[0]) || code[0].Blank()) {
		code = code[1:]
	}
	end := slices.IndexFunc(code, isProse)
	if r.dialect.IsProse() { // A document may gain a sentence in its middle.
		for end = len(code); end > 0 && (isProse(code[end-1]) || code[end-1].Blank()); {
			end--
		}
	}
	if end >= 0 {
		code, rest = code[:end], outline.TextsOf(code[end:])
	}
	lines = outline.TrimBlank(outline.TextsOf(code))
	if len(lines) == 1 && r.isRemark(lines[0]) {
		return nil, rest
	}
	if len(lines) == 1 && inlineCode.MatchString(lines[0]) && !slices.ContainsFunc(own, inlineCode.MatchString) {
		return []string{inlineCode.FindStringSubmatch(lines[0])[1]}, rest
	}
	return lines, rest
}
