package plain

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// keptAligned adds to a candidate what keeps arguments lined up under the first, where it moves that by a longer or shorter name.
func keptAligned(c *marked.Code, candidate repair.Candidate) repair.Candidate {
	fix := repair.Fix{Defect: repair.Defect{Path: c.Path}, Candidate: candidate}
	files := fix.Files()
	for path, edits := range files {
		f := c.File
		if other, err := c.Workspace.File(path); err == nil && path != c.Path {
			f = marked.Lex(other)
		}
		if f.Root == nil || f.Language() == syntax.Go { // gofmt never lines them up.
			continue
		}
		shifts := shiftsOf(f, edits)
		if len(shifts) == 0 {
			continue
		}
		if _, overlap := repair.Apply(f.Source, slices.Concat(edits, shifts)); overlap == nil {
			files[path] = slices.Concat(edits, shifts)
		}
	}
	return fix.WithFiles(files).Candidate
}

func shiftsOf(f *marked.File, edits []repair.Edit) (shifts []repair.Edit) {
	byLine := map[int]int{}
	for _, edit := range edits {
		old, line := f.Text(marked.OfEdit(edit)), f.Lines.At(edit.Start)
		growth := utf8.RuneCountInString(edit.Text) - utf8.RuneCountInString(old)
		if growth == 0 || strings.Contains(old+edit.Text, "\n") {
			continue
		}
		for _, token := range f.CodeIn(marked.Between(edit.End, max(edit.End, f.Lines.End(line)))) {
			for _, below := range linedUpWith(f, token) {
				byLine[below] += growth
			}
		}
	}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		indent := text.Indent(f.Lines.Text(line))
		spaces, end := len(indent)-len(strings.TrimRight(indent, " ")), f.Lines.Start(line)+len(indent)
		if byLine[line] != 0 && spaces+byLine[line] >= 0 {
			shifts = append(shifts, repair.Edit{Start: end - spaces, End: end, Text: strings.Repeat(" ", spaces+byLine[line])})
		}
	}
	return shifts
}

// linedUpWith returns the later lines in a bracket, if the first of them starts right under what follows the bracket.
func linedUpWith(f *marked.File, opener syntax.Token) (lines []int) {
	line := f.Lines.At(opener.Start)
	if opener.Text != "(" && opener.Text != "[" || f.Lines.At(f.After(opener.End).Start) != line {
		return nil
	}
	column := utf8.RuneCountInString(f.Whole[f.Lines.Start(line):opener.End])
	closer, found := f.Closer(opener)
	// Java's usual indentation of a continued line may end there by chance.
	isByChance := f.Language() == syntax.Java && slices.Contains([]int{4, 8}, column-len(f.IndentAt(opener.Start)))
	if !found || isByChance || f.Lines.At(closer.Start) == line || len(text.Indent(f.Lines.Text(line+1))) != column {
		return nil
	}
	for below := line + 1; below <= f.Lines.At(closer.Start); below++ {
		start := f.Lines.Start(below)
		if len(text.Indent(f.Lines.Text(below))) >= column && !f.IsText(marked.Between(start, start+1)) {
			lines = append(lines, below)
		}
	}
	return lines
}
