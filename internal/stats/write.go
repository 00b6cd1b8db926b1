package stats

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

const (
	barWidth    = 20
	longestName = 44
)

var shades = []string{"█", "▓", "░", "·"}

type section struct {
	title   string
	names   []string
	tallies map[string]Tally
}

func (r Report) sections() []section {
	return []section{
		{"Total", []string{"all"}, map[string]Tally{"all": r.Total}},
		{"Rule", mostOfferedFirst(r.Rules), r.Rules},
		{"Engine", mostOfferedFirst(r.Engines), r.Engines},
		{"Month", slices.Sorted(maps.Keys(r.Months)), r.Months},
	}
}

func (r Report) headline() string {
	return fmt.Sprintf("%s in %s since %s", text.Count(r.Total.Offered(), "suggestion"), text.Count(r.Changes, "merged change"), r.Since)
}

func (t Tally) bar() string {
	var bar strings.Builder
	sum, drawn := 0, 0
	for outcome, count := range t {
		sum += count
		end := (sum*barWidth + t.Offered()/2) / t.Offered()
		bar.WriteString(strings.Repeat(shades[outcome], end-drawn))
		drawn = end
	}
	return bar.String()
}

// rate is the share of an outcome, with its 95% interval.
func (t Tally) rate(outcome Outcome) string {
	low, high := t.share(outcome).Interval()
	return fmt.Sprintf("%.0f%% (%.0f-%.0f)", 100*float64(t[outcome])/float64(t.Offered()), 100*low, 100*high)
}

func legend() string {
	var parts []string
	for outcome, name := range outcomeNames {
		parts = append(parts, shades[outcome]+" "+name)
	}
	return strings.Join(parts, "  ") + ". In brackets: the rate's 95% interval."
}

// WriteText writes bars for a terminal.
func (r Report) WriteText(w io.Writer) error {
	lines := []string{r.Project + ": " + r.headline()}
	if r.Total.Offered() > 0 {
		lines = slices.Concat(lines, r.bars(), []string{"", legend()})
	}
	if len(r.Quiet) > 0 {
		lines = append(lines, "", "To quiet the rules that people keep dismissing, add to .reviewfix.yml:", "")
		lines = append(lines, r.quietLines()...)
	}
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

func (r Report) bars() (lines []string) {
	label := func(name string) string { return text.Shorten(review.ShortRule(name), longestName) }
	width := len("Engine")
	for _, name := range slices.Concat(mostOfferedFirst(r.Rules), mostOfferedFirst(r.Engines), mostOfferedFirst(r.Months)) {
		width = max(width, utf8.RuneCountInString(label(name)))
	}
	const row = "%-*s  %-*s  %7v  %7v  %5v  %9v  %7v  %-14s  %s"
	for _, s := range r.sections() {
		lines = append(lines, "", fmt.Sprintf(row, width, s.title, barWidth, "",
			"offered", "applied", "fixed", "dismissed", "ignored", "applied rate", "dismissed rate"))
		for _, name := range s.names {
			t := s.tallies[name]
			lines = append(lines, fmt.Sprintf(row, width, label(name), barWidth, t.bar(),
				t.Offered(), t[Applied], t[Fixed], t[Dismissed], t[Ignored], t.rate(Applied), t.rate(Dismissed)))
		}
	}
	return lines
}

// WriteMarkdown writes tables for a job's summary, or an issue.
func (r Report) WriteMarkdown(w io.Writer) error {
	parts := []string{"### reviewfix on " + review.Prose(r.Project) + ": " + r.headline()}
	if r.Total.Offered() > 0 {
		for _, s := range r.sections() {
			parts = append(parts, s.table())
		}
		parts = append(parts, legend())
	}
	if len(r.Quiet) > 0 {
		parts = append(parts, "To quiet the rules that people keep dismissing, add to `.reviewfix.yml`:",
			review.Fenced("yaml", r.quietLines()))
	}
	_, err := fmt.Fprintln(w, strings.Join(parts, "\n\n"))
	return err
}

func (s section) table() string {
	rows := []string{"| " + s.title + " | | Offered | Applied | Fixed | Dismissed | Ignored |", "|---|---|--:|--:|--:|--:|--:|"}
	for _, name := range s.names {
		t := s.tallies[name]
		row := fmt.Sprintf("| %s | `%s` | %d |", review.Cell(review.RuleWords("", name, "")), t.bar(), t.Offered())
		for outcome, count := range t {
			row += fmt.Sprintf(" %d, %s |", count, t.rate(Outcome(outcome)))
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "\n")
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)
	// globSyntax is what would make a rule's name match others in the configuration.
	globSyntax = regexp.MustCompile(`[*?\[\]{}\\]`)
)

func (r Report) quietLines() []string {
	lines := []string{"rules:", "  exclude:"}
	for _, quiet := range r.Quiet {
		tally, name := r.Rules[quiet.Rule], quiet.Rule
		why := fmt.Sprintf("    # Dismissed %d of %d times.", tally[Dismissed], tally.Offered())
		if quiet.Comment != "" {
			why += ` "` + quiet.Comment + `"`
		}
		if !plainName.MatchString(name) {
			name = fmt.Sprintf("%+q", globSyntax.ReplaceAllString(name, `\$0`))
		}
		lines = append(lines, "    "+text.Printable(strings.Join(strings.Fields(why+" "+quiet.URL), " ")), "    - "+name)
	}
	return lines
}
