package dataset

import (
	"context"
	"slices"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/history"
	"reviewfix/internal/review"
	"reviewfix/repair"
)

// findingSuggestedIn reads a comment of ours that mends findings of one rule. An answer to a reviewer is not one:
// its record comes from the reviewer's comment.
func findingSuggestedIn(opening history.Opening) (review.Posted, bool) {
	thread := review.Thread{
		Path: opening.Path, Commit: opening.Version, StartLine: opening.StartLine, EndLine: opening.EndLine,
		Comments: []review.Comment{opening.Comment},
	}
	posted := review.Conversation{Threads: []review.Thread{thread}}.Posted(func(review.Account) bool { return true })
	if len(posted) == 0 || len(posted[0].Hunks) == 0 || posted[0].Replaced {
		return review.Posted{}, false
	}
	rules := slices.CompactFunc(posted[0].Subjects(), func(a, b review.Subject) bool { return a.Rule == b.Rule })
	return posted[0], len(rules) == 1 && rules[0].Rule != "" && posted[0].Why() != ""
}

// mineSuggestion pairs a finding with what was merged: our fix if the author applied it, and theirs if they corrected it.
func (m *miner) mineSuggestion(ctx context.Context, suggestion review.Posted, record Record) (Record, error) {
	hunks := suggestion.AtDefect()
	file := fileVersion{version: suggestion.Commit, path: hunks[0].Path}
	if LanguageOf(file.path) == "" {
		return Record{}, skip("not-source")
	}
	then, final, err := m.bothTexts(ctx, file)
	if err != nil {
		return Record{}, err
	}
	if history.FateOf(hunks, then, final) == history.Standing {
		return Record{}, skip("not-taken")
	}
	subject := suggestion.Subjects()[0]
	record.Origin, record.Tool, record.Rule, record.Comment = repair.Checker, subject.Tool, subject.Rule, suggestion.Why()
	// A record marks one defect, so the first place stands for a thread of several.
	return m.pair(ctx, record, place{fileVersion: file, lines: fixrange.Of(hunks[0].StartLine, hunks[0].EndLine)})
}
