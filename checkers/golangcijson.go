package checkers

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/jsonstream"
	"reviewfix/sarif"
)

// typecheckMark opens a problem that is an error of the compiler.
const typecheckMark = "does not compile,"

type golangciIssue struct {
	FromLinter, Text, Severity string
	SourceLines                []string
	Pos                        struct {
		Filename             string
		Offset, Line, Column int
	}
	LineRange      struct{ From, To int }
	SuggestedFixes []struct {
		Message   string
		TextEdits []struct {
			Pos, End int
			NewText  []byte
		}
	}
	// Replacement is the form of a fix before version 1.63.
	Replacement *struct {
		NeedOnlyDelete bool
		NewLines       []string
		Inline         *struct {
			StartCol, Length int
			NewString        string
		}
	}
}

type golangciSummary struct {
	Error    string
	Warnings []struct{ Text string }
}

func decodeGolangci(input io.Reader) (sarif.Log, error) {
	log := sarif.Log{Tools: []string{analyzer.Golangci}}
	var summary golangciSummary
	stream := jsonstream.New(input)
	err := stream.Object(func(key string) error {
		switch key {
		case "Issues":
			return jsonstream.Each(stream, func(issue *golangciIssue) { issue.addTo(&log) })
		case "Report":
			return stream.Decode(&summary)
		}
		return stream.Skip()
	})
	if err != nil {
		return sarif.Log{}, err
	}
	if summary.Error != "" {
		log.Problems = append(log.Problems, sarif.Problem{Message: summary.Error})
	}
	for _, warning := range summary.Warnings {
		log.Problems = append(log.Problems, sarif.Problem{Message: warning.Text})
	}
	return log, stream.End()
}

func (i *golangciIssue) addTo(log *sarif.Log) {
	paths := pathsOf(i.Pos.Filename)
	if i.FromLinter == analyzer.Typecheck {
		message := fmt.Sprintf("%s line %d: %s", typecheckMark, i.Pos.Line, i.Text)
		log.Problems = append(log.Problems, sarif.Problem{Message: message, Paths: paths})
	}
	if i.FromLinter == analyzer.Typecheck || i.FromLinter == "" {
		return
	}
	finding := sarif.Finding{
		Tool: analyzer.Golangci, Message: strings.TrimSpace(i.Text), Priority: analyzer.Priority(cmp.Or(i.Severity, "error")),
		Paths: paths,
		// Its SARIF has column 1 where the linter gave none.
		Region:  sarif.Region{StartLine: i.Pos.Line, StartColumn: max(i.Pos.Column, 1), Unit: sarif.Bytes},
		Snippet: strings.Join(i.SourceLines, "\n"),
		Fixes:   i.fixes(),
	}
	// The offset shows whether the text above the finding has changed, which would move the fixes.
	if i.Pos.Column > 0 {
		finding.Region.Offset = i.Pos.Offset
	}
	finding.Rule, finding.RuleURL = analyzer.GolangciRule(i.FromLinter, finding.Message)
	log.Findings = append(log.Findings, finding)
}

func (i *golangciIssue) fixes() []sarif.Fix {
	var fixes []sarif.Fix
	for _, suggested := range i.SuggestedFixes {
		fix := sarif.Fix{Description: suggested.Message}
		for _, edit := range suggested.TextEdits {
			region := sarif.Region{ByOffset: true, Offset: edit.Pos, Length: edit.End - edit.Pos, Unit: sarif.Bytes}
			fix.Replacements = append(fix.Replacements, sarif.Replacement{Region: region, Text: string(edit.NewText)})
		}
		fixes = append(fixes, fix)
	}
	if old := i.Replacement; old != nil && (old.Inline != nil || old.NeedOnlyDelete || old.NewLines != nil) {
		fixes = append(fixes, sarif.Fix{Replacements: []sarif.Replacement{i.oldReplacement()}})
	}
	return fixes
}

func (i *golangciIssue) oldReplacement() sarif.Replacement {
	if inline := i.Replacement.Inline; inline != nil {
		column := inline.StartCol + 1
		region := sarif.Region{StartLine: i.Pos.Line, StartColumn: column, EndColumn: column + inline.Length, Unit: sarif.Bytes}
		return sarif.Replacement{Region: region, Text: inline.NewString}
	}
	first, last := cmp.Or(i.LineRange.From, i.Pos.Line), cmp.Or(i.LineRange.To, i.Pos.Line)
	region := sarif.Region{StartLine: first, StartColumn: 1, EndLine: last + 1, EndColumn: 1, Unit: sarif.Bytes}
	replacement := sarif.Replacement{Region: region}
	if !i.Replacement.NeedOnlyDelete {
		replacement.Text = strings.Join(i.Replacement.NewLines, "\n") + "\n"
	}
	return replacement
}
