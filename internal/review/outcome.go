package review

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/proc"
)

// Outcome is what publishing did.
type Outcome struct {
	// Plan is the first plan, and Notices are the suggestions in it. They are for when nothing can be posted.
	Plan    Plan
	Notices []Notice
	// Pending counts the suggestions that wait for the author, old and new. Listed counts those in the summary.
	Pending, Listed int
	// Posted counts the new comments and replies, and Closed the suggestions withdrawn.
	Posted, Closed int
}

// Notice is a suggestion for a CI's own display.
type Notice struct {
	Path               string
	StartLine, EndLine int
	// Title and Text are plain, and untrusted. Markdown is ready to show.
	Title, Text, Markdown string
}

func (p *planner) outcome() Outcome {
	outcome := Outcome{Plan: p.plan, Pending: p.pending, Listed: len(p.listed.entries) + p.listed.more}
	for _, o := range p.shown {
		var rules, sentences []string
		for _, fix := range o.Fixes {
			rules = append(rules, cmp.Or(ShortRule(fix.Finding.Rule), "review comment"))
			sentences = append(sentences, cmp.Or(fix.Summary, fix.Message))
		}
		main := o.main()
		outcome.Notices = append(outcome.Notices, Notice{
			Path: main.Path, StartLine: main.StartLine, EndLine: main.EndLine,
			Title:    proc.Redact(strings.Join(slices.Compact(rules), ", ")),
			Text:     proc.Redact(strings.Join(append(slices.Compact(sentences), diffLines(main.Path, o.hunks())...), "\n")),
			Markdown: p.style.entry(o).text,
		})
	}
	return outcome
}
