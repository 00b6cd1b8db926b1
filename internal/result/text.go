package result

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// The terminal's colours.
const (
	plain  = "0"
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
)

// TextStyle says how WriteText shows a result.
type TextStyle struct {
	Colour bool
	// ListSkips shows each skipped defect, and not only their counts.
	ListSkips bool
}

type printer struct {
	*bufio.Writer
	TextStyle
}

// line prints untrusted text.
func (p printer) line(colour, format string, args ...any) {
	line := text.Printable(fmt.Sprintf(format, args...))
	if p.Colour && colour != plain {
		line = "\x1b[" + colour + "m" + line + "\x1b[0m"
	}
	fmt.Fprintln(p, line)
}

// WriteText shows each suggestion as a diff, then counts the skips by reason.
func (r Result) WriteText(w io.Writer, style TextStyle) error {
	p := printer{bufio.NewWriter(w), style}
	safe := 0
	for _, suggestion := range r.Suggestions {
		p.suggestion(suggestion)
		if suggestion.Safe() {
			safe++
		}
	}
	reasons := map[repair.Reason]int{}
	for _, skip := range r.Skipped {
		reasons[skip.Reason]++
		if style.ListSkips {
			p.line(faint, "%s:%d  %s  skipped, %s", skip.Defect.Path, skip.Defect.StartLine, cmp.Or(skip.Defect.Rule, "comment"),
				skip.Reason.Because(skip.Detail))
		}
	}
	p.line(bold, "%s (%d safe), %d skipped", text.Count(len(r.Suggestions), "suggestion"), safe, len(r.Skipped))
	commonestFirst := func(a, b repair.Reason) int { return cmp.Or(reasons[b]-reasons[a], cmp.Compare(a, b)) }
	for _, reason := range slices.SortedFunc(maps.Keys(reasons), commonestFirst) {
		p.line(plain, "%6d %s", reasons[reason], reason)
	}
	return p.Flush()
}

func (p printer) suggestion(suggestion repair.Suggestion) {
	traits, colour := []string{"safe"}, bold
	if !suggestion.Safe() {
		traits, colour = []string{"unsafe"}, bold+";"+yellow
	}
	if engine := engineOf(suggestion); engine != "rule" {
		traits = append(traits, "from "+engine)
	}
	if checks := suggestion.Checks(); len(checks) > 0 {
		traits = append(traits, "passed "+strings.Join(checks, ", "))
	}
	first := suggestion.Hunks[0]
	subject := cmp.Or(strings.Join(rulesOf(suggestion), ", "), "comment")
	p.line(colour, "%s:%d  %s  (%s)", first.Path, first.StartLine, subject, strings.Join(traits, "; "))
	p.line(plain, "  %s", summaryOf(suggestion))
	for i, hunk := range suggestion.Hunks {
		if i > 0 && hunk.Path != suggestion.Hunks[i-1].Path {
			p.line(faint, "@@ %s:%d", hunk.Path, hunk.StartLine)
		} else if i > 0 {
			p.line(faint, "@@ line %d", hunk.StartLine)
		}
		shown := 0
		for _, diff := range lcs.DiffLines(hunk.Old, hunk.Lines) {
			p.lines(plain, " ", hunk.Old[shown:diff.Start])
			p.lines(red, "-", hunk.Old[diff.Start:diff.End])
			p.lines(green, "+", hunk.Lines[diff.ReplStart:diff.ReplEnd])
			shown = diff.End
		}
		p.lines(plain, " ", hunk.Old[shown:])
	}
	p.line(plain, "")
}

func (p printer) lines(colour, mark string, lines []string) {
	for _, line := range lines {
		p.line(colour, "%s %s", mark, line)
	}
}

func summaryOf(suggestion repair.Suggestion) string {
	return strings.Join(distinct(suggestion, func(fix repair.Fix) string { return fix.Candidate.Summary }), " ")
}
