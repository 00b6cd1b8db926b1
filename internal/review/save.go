package review

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// passingReasons say nothing about a thread, which the next run therefore takes up again.
var passingReasons = []repair.Reason{
	repair.EngineFailed, repair.CallLimit, repair.TimeBudget, repair.BaselineBroken, repair.GateFailed, repair.Overlap,
}

// unreadReasons leave a finding without its line of code, and so without its key.
var unreadReasons = []repair.Reason{repair.Stale, repair.TooLarge, repair.TooDeep, repair.Unreadable}

// Save turns a result, in the head's lines, into the form that is published.
func Save(name, head string, outcome result.Result) result.Saved {
	saved := result.Saved{
		Version: result.SavedVersion, Name: name, Head: head,
		Covered: append([]result.Coverage{}, outcome.Covered...), Live: []result.Finding{}, Suggestions: []result.SavedSuggestion{},
	}
	for _, suggestion := range outcome.Suggestions {
		saved.Suggestions = append(saved.Suggestions, savedSuggestion(suggestion))
		for _, fix := range suggestion.Fixes {
			if fix.Defect.Thread == "" {
				saved.Live = append(saved.Live, findingOf(fix.Defect))
			}
		}
	}
	unread := map[string]bool{}
	for _, skip := range outcome.Skipped {
		if skip.Defect.Thread == "" {
			saved.Live = append(saved.Live, findingOf(skip.Defect))
			if skip.Defect.Code == "" && slices.Contains(unreadReasons, skip.Reason) {
				unread[skip.Defect.Path] = true
			}
		} else if !slices.Contains(passingReasons, skip.Reason) {
			lasting := outcome.HadModel && skip.Reason != headDiffers && skip.Reason != repair.Excluded
			saved.Declined = append(saved.Declined, result.Declined{Thread: skip.Defect.Thread, Reason: skip.Reason, Lasting: lasting})
		}
	}
	for i, coverage := range saved.Covered {
		saved.Covered[i].Except = slices.Concat(coverage.Except, slices.Sorted(maps.Keys(unread)))
	}
	return saved
}

// AsPart prepares a run's outcome to be posted by another job, perhaps with those of other modules.
func AsPart(saved result.Saved, hadModel bool) result.Saved {
	if !hadModel {
		saved.Declined = nil // The job that has the key may yet answer them.
	}
	// A report that does not tell its module must not speak for one whose job failed. It covers the
	// root's own sources, and the modules in which it has a finding.
	covered := []result.Coverage{}
	for _, coverage := range saved.Covered {
		dirs := map[string]bool{coverage.Dir: true}
		if coverage.Dir == "." {
			dirs = map[string]bool{"src/main": true, "src/test": true}
			for _, finding := range saved.Live {
				if finding.Tool == coverage.Tool {
					dirs[moduleOf(finding.Path)] = true
				}
			}
		}
		for _, coverage.Dir = range slices.Sorted(maps.Keys(dirs)) {
			covered = append(covered, coverage)
		}
	}
	saved.Covered = covered
	return saved
}

// moduleOf returns the sources of a file's module, if it has the usual layout, and otherwise its folder. It is never the root.
func moduleOf(file string) string {
	if module, _, found := strings.Cut(file, "/src/"); found {
		return module + "/src"
	}
	if folder := path.Dir(file); folder != "." {
		return folder
	}
	return file
}

// findingOf also takes a comment from a file, which has no thread to be known by.
func findingOf(defect repair.Defect) result.Finding {
	if defect.Origin == repair.Reviewer {
		defect.Rule = "comment"
	}
	return result.Finding{
		Tool: defect.Tool, Rule: defect.Rule, Path: defect.Path, Line: defect.StartLine, Code: result.CodeHash(defect.Code),
	}
}

func savedSuggestion(suggestion repair.Suggestion) result.SavedSuggestion {
	saved := result.SavedSuggestion{Checks: suggestion.Checks()}
	for _, hunk := range suggestion.Hunks {
		hunk.Lines = append([]string{}, hunk.Lines...)
		saved.Hunks = append(saved.Hunks, result.SavedHunk(hunk))
	}
	for _, fix := range suggestion.Fixes {
		entry := result.SavedFix{Thread: fix.Defect.Thread, Summary: fix.Candidate.Summary, Engine: fix.Engine, Safe: fix.Candidate.Safe}
		if defect := fix.Defect; defect.Thread == "" {
			entry.Finding, entry.Message = findingOf(defect), text.Shorten(defect.Message, longestSentence)
			entry.RuleURL, entry.Priority = defect.RuleURL, defect.Priority
		}
		saved.Fixes = append(saved.Fixes, entry)
	}
	for _, alternative := range suggestion.Alternatives {
		saved.Alternatives = append(saved.Alternatives, savedSuggestion(alternative))
	}
	return saved
}

// Merge joins what several jobs saved for one head commit. It takes the name of the first.
func Merge(parts []result.Saved) result.Saved {
	merged := result.Saved{Version: result.SavedVersion, Name: parts[0].Name, Head: parts[0].Head}
	for _, part := range parts {
		merged.Covered, merged.Live = append(merged.Covered, part.Covered...), append(merged.Live, part.Live...)
		merged.Suggestions, merged.Declined = append(merged.Suggestions, part.Suggestions...), append(merged.Declined, part.Declined...)
	}
	return merged
}

// byValue puts answers to reviewers first, then the higher priority, then what keeps behaviour.
func byValue(a, b result.SavedSuggestion) int {
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Hunks[0].Path, b.Hunks[0].Path), a.Hunks[0].StartLine-b.Hunks[0].StartLine)
}

func rank(suggestion result.SavedSuggestion) int {
	const middle, lowest = 3, 5
	priority := lowest
	for _, fix := range suggestion.Fixes {
		if fix.Thread != "" {
			return 0
		}
		priority = min(priority, max(cmp.Or(fix.Priority, middle), 1))
	}
	if slices.ContainsFunc(suggestion.Fixes, func(fix result.SavedFix) bool { return !fix.Safe }) {
		return 2*priority + 1
	}
	return 2 * priority
}
