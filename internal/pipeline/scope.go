package pipeline

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/rules"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// longestSpan is the most lines of which any one makes a finding the change's. A longer finding, such as one
// on a whole class, is the change's only if its first line is.
const longestSpan = 10

var (
	word   = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
	quoted = regexp.MustCompile("['`\"]([^'`\"(]+)")
)

// scope tells which findings in a changed file are the change's.
type scope struct {
	change git.File
	file   *file
	// removedAt holds, for each word of the removed lines, the lines after which it stood.
	removedAt map[string][]int
}

func newScope(change git.File, f *file) scope {
	removedAt := map[string][]int{}
	for _, removal := range change.Removed {
		for _, name := range word.FindAllString(removal.Text, -1) {
			removedAt[name] = append(removedAt[name], removal.After)
		}
	}
	return scope{change, f, removedAt}
}

func (s scope) holds(finding repair.Defect) bool {
	first, last := finding.StartLine, finding.EndLine
	if last-first >= longestSpan {
		last = first
	}
	if s.change.Adds(first, last) || len(s.change.RemovedAfter(first, last-1)) > 0 {
		return true
	}
	cause := rules.CauseOf(finding)
	if cause&rules.RemovedNeighbour != 0 && (s.onlyRemovedAfter(first-1) || s.onlyRemovedAfter(finding.EndLine)) {
		return true
	}
	return cause&rules.RemovedUse != 0 && s.removedUseOf(finding)
}

func (s scope) onlyRemovedAfter(line int) bool {
	return len(s.change.RemovedAfter(line, line)) > 0 && !s.change.Adds(line+1, line+1)
}

// removedUseOf reports whether a removed line held the name that a finding is about, where that name could be seen.
func (s scope) removedUseOf(finding repair.Defect) bool {
	name := s.subject(finding)
	first, last := 0, s.file.Lines.Count()
	if tree, err := s.file.Tree(); err == nil && finding.StartLine > 0 {
		function := tree.Function(finding.StartLine, finding.StartLine)
		if function != nil && function.Child("body") != nil && finding.Start > function.Child("body").Start {
			first, last = function.StartLine(), function.EndLine()
		}
	}
	return slices.ContainsFunc(s.removedAt[name], func(after int) bool { return first <= after && after <= last })
}

// subject is the name that a finding's message quotes, else that of its import or symbol, else the one at its place.
func (s scope) subject(finding repair.Defect) string {
	about := word.FindString(string(s.file.Source[finding.Start:s.file.Lines.End(s.file.Lines.At(max(finding.Start, finding.End)))]))
	if match := quoted.FindStringSubmatch(finding.Message); match != nil {
		about = match[1]
	} else if code := strings.TrimSpace(finding.Code); strings.HasPrefix(code, "import ") {
		about, _, _ = strings.Cut(code, ";")
	} else if finding.Symbol != "" {
		about = finding.Symbol
	}
	names := append([]string{""}, word.FindAllString(about, -1)...)
	return names[len(names)-1]
}

// rewritesAddedLine reports whether a candidate changes more than the layout of a line that the change added.
func rewritesAddedLine(change git.File, f *file, candidate repair.Candidate) bool {
	return slices.ContainsFunc(candidate.Edits, func(edit repair.Edit) bool {
		first, last := f.Lines.At(edit.Start), f.Lines.At(max(edit.Start, edit.End-1))
		head, tail := f.Source[f.Lines.Start(first):edit.Start], f.Source[edit.End:f.Lines.Start(last+1)]
		after := text.Squeeze(string(head) + edit.Text + string(tail))
		for line := first; line <= last; line++ {
			if change.Adds(line, line) && !strings.Contains(after, text.Squeeze(f.Lines.Text(line))) {
				return true
			}
		}
		return false
	})
}
