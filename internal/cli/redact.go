package cli

import (
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// WithoutSecrets is a result that may be printed or saved. A suggestion that holds one of the job's secrets
// is skipped: hidden, the secret would come back as a change to the code.
func WithoutSecrets(outcome result.Result) result.Result { return withoutSecrets(outcome, 0) }

// withoutSecrets also looks at some lines around each suggestion.
func withoutSecrets(outcome result.Result, around int) result.Result {
	files := map[string]*text.Lines{}
	for path, source := range outcome.Sources {
		if proc.HoldsSecret(string(source)) {
			files[path] = text.NewLines(source)
		}
	}
	holdsSecret := func(path string, first, last int) bool {
		lines := files[path]
		return lines != nil && proc.HoldsSecret(strings.Join(lines.Slice(max(first-around, 1), min(last+around, lines.Count())), "\n"))
	}
	// SARIF quotes a defect's code.
	inDefect := func(fix repair.Fix) bool {
		return holdsSecret(fix.Defect.Path, fix.Defect.StartLine, fix.Defect.EndLine)
	}
	inHunk := func(hunk repair.Hunk) bool {
		shown := strings.Join(slices.Concat([]string{hunk.Path}, hunk.Old, hunk.Lines), "\n")
		return proc.HoldsSecret(shown) || holdsSecret(hunk.Path, hunk.StartLine, hunk.EndLine)
	}
	return redacted(outcome.Without(func(suggestion repair.Suggestion) bool {
		return slices.ContainsFunc(allHunks(suggestion), inHunk) || slices.ContainsFunc(suggestion.Fixes, inDefect)
	}, repair.Secret, "the code holds the value of a secret in the environment; `reviewfix fix --write` can repair it"))
}

// redacted hides the job's secrets in all text of a result. Its code is then only good for reading.
func redacted(outcome result.Result) result.Result {
	outcome.Suggestions, outcome.Skipped = redactedSuggestions(outcome.Suggestions), slices.Clone(outcome.Skipped)
	for i := range outcome.Skipped {
		skip := &outcome.Skipped[i]
		redactDefect(&skip.Defect)
		skip.Detail = proc.Redact(skip.Detail)
	}
	return outcome
}

func redactedSuggestions(suggestions []repair.Suggestion) []repair.Suggestion {
	suggestions = slices.Clone(suggestions)
	for i := range suggestions {
		s := &suggestions[i]
		s.Fixes, s.Hunks, s.Alternatives = slices.Clone(s.Fixes), slices.Clone(s.Hunks), redactedSuggestions(s.Alternatives)
		for j := range s.Fixes {
			redactDefect(&s.Fixes[j].Defect)
			s.Fixes[j].Candidate.Summary = proc.Redact(s.Fixes[j].Candidate.Summary)
		}
		for j := range s.Hunks {
			hunk := &s.Hunks[j]
			hunk.Path, hunk.Old, hunk.Lines = proc.Redact(hunk.Path), redactedLines(hunk.Old), redactedLines(hunk.Lines)
		}
	}
	return suggestions
}

func redactedLines(lines []string) []string {
	if joined := strings.Join(lines, "\n"); proc.HoldsSecret(joined) {
		return strings.Split(proc.Redact(joined), "\n")
	}
	return lines
}

func redactDefect(defect *repair.Defect) {
	defect.Related = slices.Clone(defect.Related)
	fields := []*string{&defect.Message, &defect.Explanation, &defect.Path, &defect.Tool, &defect.Rule, &defect.RuleURL, &defect.Symbol}
	for i := range defect.Related {
		fields = append(fields, &defect.Related[i].Message)
	}
	var all strings.Builder
	for _, field := range fields {
		all.WriteString(*field)
	}
	if !proc.HoldsSecret(all.String()) { // One search is quicker than one for each.
		return
	}
	for _, field := range fields {
		*field = proc.Redact(*field)
	}
}
