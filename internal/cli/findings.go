package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"reviewfix/checkers"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// maxProblems is how many of a report's own errors are logged.
const maxProblems = 10

// expandReports turns the values of --report into files.
func expandReports(patterns []string) ([]string, error) {
	var files []string
	for _, pattern := range patterns {
		if _, err := os.Stat(pattern); err == nil {
			files = append(files, pattern)
			continue
		}
		matches, err := doublestar.FilepathGlob(strings.ReplaceAll(pattern, `\`, "/"),
			doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		if err != nil {
			return nil, fmt.Errorf("--report %s: %w", pattern, err)
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("--report %s matches no file; run the analyzer first, "+
				"or leave the flag out to use the reports that the build wrote", pattern)
		}
		files = append(files, matches...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// findReports lists the reports that the build wrote.
func (a *App) findReports(root text.Root) ([]string, error) {
	files, err := checkers.Find(string(root))
	for _, file := range files {
		a.Logf("found the report %s", shortPath(root, file))
	}
	return files, err
}

func shortPath(root text.Root, file string) string {
	if inside, err := filepath.Rel(string(root), file); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return file
}

// gather merges reports into their findings, and a result that holds what they cover and could not place.
func (a *App) gather(root text.Root, reports []checkers.Report) ([]repair.Defect, result.Result) {
	var outcome result.Result
	// What has no place is listed as often as the report that has it most often does.
	type unplacedKey struct {
		tool, rule, path, symbol string
		line                     int
	}
	listed := map[unplacedKey]int{}
	for _, report := range reports {
		counts := map[unplacedKey]int{}
		for _, tool := range report.Tools {
			outcome.Covered = append(outcome.Covered, result.Coverage{Tool: tool, Dir: report.Dir, Except: report.Failed})
		}
		for _, unplaced := range report.Unplaced {
			defect := unplaced.Defect
			key := unplacedKey{defect.Tool, defect.Rule, defect.Path, defect.Symbol, defect.StartLine}
			if counts[key]++; counts[key] > listed[key] {
				listed[key]++
				reason := repair.Reason(unplaced.Reason)
				outcome.Skipped = append(outcome.Skipped, result.Skip{Defect: defect, Reason: reason, Detail: unplaced.Detail})
			}
		}
		name := shortPath(root, report.File)
		for _, problem := range report.Problems[:min(len(report.Problems), maxProblems)] {
			a.Warnf("%s: %s", name, text.Shorten(problem, 1000))
		}
		if len(report.Problems) > maxProblems {
			a.Warnf("%s: and %d more errors of the analyzer", name, len(report.Problems)-maxProblems)
		}
		isLost := func(u checkers.Unplaced) bool {
			return u.Reason != string(repair.NoLocation) && u.Reason != string(repair.Stale)
		}
		lost := slices.IndexFunc(report.Unplaced, isLost)
		if len(report.Defects) == 0 && lost >= 0 {
			// A report about other files shows nothing about ours.
			outcome.Covered = outcome.Covered[:len(outcome.Covered)-len(report.Tools)]
			example := report.Unplaced[lost]
			a.Warnf("%s: NO FINDING MATCHES ANY FILE in %s, so nothing in it can be repaired.\n"+
				"One of its paths is %s (%s).\nRun reviewfix in the checkout that was analyzed.",
				name, root, example.Defect.Path, strings.TrimSuffix(example.Reason+": "+example.Detail, ": "))
		}
	}
	return distinctFindings(reports), outcome
}

// distinctFindings keeps one of each finding that is repeated in a report, or stands in several.
// Formats word a message differently and not all give an end, so those only tell findings of one report apart.
func distinctFindings(reports []checkers.Report) []repair.Defect {
	type place struct {
		tool, rule, path, symbol string
		start                    int
	}
	type wording struct {
		place
		end     int
		message string
	}
	largest := 0
	for _, report := range reports {
		largest = max(largest, len(report.Defects))
	}
	findings, indexes := make([]repair.Defect, 0, largest), map[place][]int{}
	for _, report := range reports {
		seen, counts := map[wording]bool{}, map[place]int{}
		for _, finding := range report.Defects {
			at := place{finding.Tool, finding.Rule, finding.Path, "", finding.Start}
			if finding.StartLine == 0 {
				at.symbol = finding.Symbol
			}
			if seen[wording{at, finding.End, finding.Message}] {
				continue
			}
			seen[wording{at, finding.End, finding.Message}] = true
			if counts[at]++; counts[at] > len(indexes[at]) {
				indexes[at], findings = append(indexes[at], len(findings)), append(findings, finding)
			} else if len(finding.Fixes) > 0 {
				findings[indexes[at][counts[at]-1]] = finding
			}
		}
	}
	return findings
}
