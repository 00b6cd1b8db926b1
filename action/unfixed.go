package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// What the step summary and the log list of the findings without a fix.
const (
	mostListed      = 200
	mostLoggedRules = 20
)

// showUnfixed shows the findings that got no suggestion, without opening a thread: in the log and, under
// GitHub Actions, as annotations and in the step summary. Those need no token, so they work for a fork too.
func (s *session) showUnfixed(findings []repair.Defect) error {
	if len(findings) == 0 {
		return nil
	}
	rules, title := byRule(findings), text.Count(len(findings), "finding")+" in this change without a fix"
	lines := []string{title + ":"}
	for _, rule := range rules[:min(len(rules), mostLoggedRules)] {
		lines = append(lines, fmt.Sprintf("%4d %s (%s)", len(rule), review.ShortRule(rule[0].Rule), rule[0].Tool))
	}
	s.app.Logf("%s", strings.Join(lines, "\n"))
	if !inActions() || s.flags.dryRun {
		return nil
	}
	const middle = 3
	for _, finding := range slices.SortedStableFunc(slices.Values(findings), func(a, b repair.Defect) int {
		return cmp.Or(a.Priority, middle) - cmp.Or(b.Priority, middle)
	}) {
		line, name := max(finding.StartLine, 1), review.ShortRule(finding.Rule)+" ("+finding.Tool+")"
		s.runner.annotate(s.app.Stderr, atLines(finding.Path, line, line, name), cmp.Or(finding.Message, finding.Rule))
	}
	return appendTo("GITHUB_STEP_SUMMARY", "### reviewfix: "+title+"\n\n"+unfixedSummary(rules, findings))
}

// byRule groups findings, the most frequent rule first.
func byRule(findings []repair.Defect) (rules [][]repair.Defect) {
	index := map[[2]string]int{}
	for _, finding := range findings {
		key := [2]string{finding.Tool, finding.Rule}
		if _, known := index[key]; !known {
			index[key], rules = len(rules), append(rules, nil)
		}
		rules[index[key]] = append(rules[index[key]], finding)
	}
	slices.SortStableFunc(rules, func(a, b []repair.Defect) int { return len(b) - len(a) })
	return rules
}

// unfixedSummary also lists the findings, because a runner shows only a few annotations.
func unfixedSummary(rules [][]repair.Defect, findings []repair.Defect) string {
	var summary strings.Builder
	summary.WriteString("| Findings | Rule |\n|--:|---|\n")
	for _, rule := range rules[:min(len(rules), mostListed)] {
		fmt.Fprintf(&summary, "| %d | %s |\n", len(rule), review.Cell(review.RuleWords(rule[0].Tool, rule[0].Rule, rule[0].RuleURL)))
	}
	summary.WriteString("\n<details><summary>Show the findings</summary>\n\n")
	for _, finding := range findings[:min(len(findings), mostListed)] {
		fmt.Fprintf(&summary, "- %s, %s: %s\n", review.PlaceWords(finding.Path, max(finding.StartLine, 1)),
			review.RuleWords("", finding.Rule, ""), review.Prose(finding.Message))
	}
	if len(findings) > mostListed {
		fmt.Fprintf(&summary, "\nThere is no room for %d more. `--verbose` lists them all in the log.\n", len(findings)-mostListed)
	}
	return summary.String() + "\n</details>\n\n"
}
