package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// readReplacements makes all of an answer's replacements, in every file.
func (r *reader) readReplacements(all []replacement, refusal *repair.Refusal) (fix repair.Candidate, _ *repair.Refusal) {
	if refusal != nil {
		return fix, refusal
	}
	// If layout is all that it changes, the model took the comment to be about that.
	isLiteral := r.asksLayout() || !slices.ContainsFunc(all, replacement.changesMoreThanLayout)
	files, edits := map[string]*file{r.Path: r.file}, map[string][]repair.Edit{}
	for _, each := range all {
		if files[each.path] == nil {
			if files[each.path], refusal = r.open(each.path); refusal != nil {
				return fix, refusal
			}
		}
		f := files[each.path]
		span, found, refusal := r.find(f, each)
		if refusal != nil {
			return fix, refusal
		}
		lines, complete := f.laidOut(span, found, isLiteral)
		if !complete {
			return fix, incomplete
		}
		edits[each.path] = f.appendChanges(edits[each.path], span, lines)
	}
	fix.Elsewhere = map[string][]repair.Edit{}
	for _, each := range all {
		ordered, refusal := files[each.path].ordered(edits[each.path])
		switch {
		case refusal != nil:
			return repair.Candidate{}, refusal
		case each.path == r.Path:
			fix.Edits = ordered
		case len(ordered) > 0:
			fix.Elsewhere[each.path] = ordered
		}
	}
	if len(fix.Edits)+len(fix.Elsewhere) == 0 {
		return repair.Candidate{}, unchanged
	}
	return fix, nil
}

func (each replacement) changesMoreThanLayout() bool {
	return !slices.ContainsFunc(each.readings, func(read reading) bool {
		return text.Squeeze(strings.Join(read.search, "")) == text.Squeeze(strings.Join(read.replace, ""))
	})
}

func (r *reader) open(path string) (*file, *repair.Refusal) {
	if r.Files != nil && slices.Contains(r.Files.Paths(), path) {
		if source, err := r.Files.Read(path); err == nil {
			return newFile(path, source), nil
		}
	}
	return nil, Mismatch.Because(fmt.Sprintf("%s is none of the files that may be changed, and no file can be added",
		quoted([]string{path})))
}

// find returns the one place that has a replacement's lines: as they are, or else with other white space around them.
func (r *reader) find(f *file, each replacement) (fixrange.Range, reading, *repair.Refusal) {
	for _, key := range []func(string) string{func(line string) string { return line }, strings.TrimSpace, text.Squeeze} {
		for _, read := range each.readings {
			for _, read := range []reading{read, read.trimmed()} {
				spans := f.occurrences(read.search, key)
				if marked := slices.DeleteFunc(slices.Clone(spans), r.missesTheMark); len(spans) > 1 && f == r.file && len(marked) == 1 {
					spans = marked
				}
				if len(spans) == 1 {
					return spans[0], read, nil
				} else if len(spans) > 1 {
					return spans[0], read, Mismatch.Because(fmt.Sprintf("%s has these lines %d times: %s", each.path, len(spans),
						quoted(read.search)))
				}
			}
		}
	}
	if len(each.readings) == 0 {
		return fixrange.Range{}, reading{}, incomplete
	}
	read := each.readings[len(each.readings)-1]
	if span, whole, found := f.findPart(read); found {
		return span, whole, nil
	}
	return fixrange.Range{}, read, Mismatch.Because(fmt.Sprintf("%s does not have these lines: %s", each.path, quoted(read.search)))
}

func (r *reader) missesTheMark(span fixrange.Range) bool { return !span.Overlaps(r.Marked) }

func (read reading) trimmed() reading {
	return reading{outline.TrimBlank(read.search), outline.TrimBlank(read.replace)}
}

func (f *file) occurrences(search []string, key func(string) string) (spans []fixrange.Range) {
	if len(outline.TrimBlank(search)) == 0 {
		return nil
	}
	for at := 0; at+len(search) <= len(f.texts); at++ {
		if slices.EqualFunc(f.texts[at:at+len(search)], search, func(own, given string) bool { return key(own) == key(given) }) {
			spans = append(spans, between(at, at+len(search)))
		}
	}
	return spans
}

// findPart finds a search that starts or ends inside a line, and widens it to whole lines.
func (f *file) findPart(read reading) (span fixrange.Range, whole reading, found bool) {
	source, part := strings.Join(f.texts, "\n"), strings.Join(read.search, "\n")
	before, after, _ := strings.Cut(source, part)
	if outline.IsBlank(part) || strings.Count(source, part) != 1 || splitsWord(before, part) || splitsWord(part, after) {
		return span, whole, false
	}
	first := strings.Count(before, "\n")
	span = between(first, first+len(read.search))
	rest, _, _ := strings.Cut(after, "\n")
	replaced := before[strings.LastIndexByte(before, '\n')+1:] + strings.Join(read.replace, "\n") + rest
	return span, reading{f.Text(span), strings.Split(replaced, "\n")}, true
}

func splitsWord(left, right string) bool {
	return left != "" && right != "" && outline.IsWord(left[len(left)-1:]+right[:1])
}

// laidOut returns the lines that replace a span. They are the model's own, unless it has only indented them otherwise.
// It reports false if they leave code out.
func (f *file) laidOut(span fixrange.Range, read reading, isLiteral bool) (lines []string, complete bool) {
	old, answer := f.dialect.Lines(f.Text(span)), f.dialect.Lines(read.replace)
	isCopied := slices.Equal(f.Text(span), read.search)
	if !isCopied {
		answer = f.dialect.Lines(indentedAs(f.Text(span), read))
	}
	pairs := align(old, answer)
	for _, pair := range pairs {
		if !pair.same && pair.leavesCodeOut() {
			return nil, false
		}
	}
	hasShifted := f.dialect.Braces && unmoved(old, answer) < 0 && (!isCopied || answer[0].Indent() != old[0].Indent())
	if hasShifted && !isLiteral {
		f.reindent(f.lines, old, answer, false)
	}
	return outline.TextsOf(answer), true
}

// leavesCodeOut goes by the number of lines, unless a new comment has both the dots and the words of an elision.
func (p pairing) leavesCodeOut() bool {
	isUnmistakable := func(l line) bool { return isElision(l) && ellipsis.MatchString(l.Text) && leftOut.MatchString(l.Text) }
	return len(trimmed(p.old)) > len(trimmed(p.answer)) && slices.ContainsFunc(p.answer, isElision) ||
		slices.ContainsFunc(p.answer, isUnmistakable) && !slices.ContainsFunc(p.old, isElision)
}

// indentedAs gives a replacement the file's indentation, where the search has another than the file.
func indentedAs(own []string, read reading) (lines []string) {
	levels := map[string]string{}
	for i, line := range read.search {
		if _, isKnown := levels[text.Indent(line)]; !isKnown && !outline.IsBlank(line) {
			levels[text.Indent(line)] = text.Indent(own[i])
		}
	}
	hasTabs := slices.ContainsFunc(own, func(line string) bool { return strings.HasPrefix(line, "\t") })
	for _, line := range read.replace {
		// A line that is repeated keeps the file's white space.
		if at := slices.Index(read.search, line); at >= 0 {
			lines = append(lines, own[at])
			continue
		}
		indent := text.Indent(line)
		for size := len(indent); size >= 0 && !outline.IsBlank(line); size-- {
			if level, isKnown := levels[indent[:size]]; isKnown {
				deeper := strings.ReplaceAll(indent[size:], "\t", strings.Repeat(" ", tabWidth))
				if hasTabs {
					deeper = strings.Repeat("\t", (len(deeper)+tabWidth-1)/tabWidth)
				}
				line = level + deeper + line[len(indent):]
				break
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// appendChanges replaces only the lines of a span that differ, so that blocks may share the lines around their changes.
func (f *file) appendChanges(edits []repair.Edit, span fixrange.Range, lines []string) []repair.Edit {
	joined := func(lines []string) string { return strings.Join(append(slices.Clone(lines), ""), "\n") }
	old := joined(f.Text(span))
	for _, change := range udiff.Lines(old, joined(lines)) {
		first, end := span.First+strings.Count(old[:change.Start], "\n"), span.First+strings.Count(old[:change.End], "\n")
		added := strings.Split(change.New, "\n")
		edits = f.appendEdit(edits, fixrange.Of(first, end-1), added[:len(added)-1])
	}
	return edits
}
