package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// counts are those of one rule, or a sum. All but gone and brought are of the first pass.
type counts struct {
	findings, fixed, safe int
	// gone and brought are the fall and the rise in each file's findings, from the first report to the last.
	gone, brought int
	declined      map[string]int
}

func (c *counts) add(other *counts) {
	c.findings += other.findings
	c.fixed += other.fixed
	c.safe += other.safe
	c.gone += other.gone
	c.brought += other.brought
	for reason, count := range other.declined {
		c.declined[reason] += count
	}
}

// written is the number of findings outside generated code.
func (c *counts) written() int { return c.findings - c.declined[generated] }

func newCounts() *counts { return &counts{declined: map[string]int{}} }

type tally map[ruleID]*counts

func (t tally) of(rule ruleID) *counts {
	if t[rule] == nil {
		t[rule] = newCounts()
	}
	return t[rule]
}

func (t tally) add(other tally) {
	for rule, counts := range other {
		t.of(rule).add(counts)
	}
}

func (t tally) sum(includes func(ruleID) bool) *counts {
	sum := newCounts()
	for rule, counts := range t {
		if includes(rule) {
			sum.add(counts)
		}
	}
	return sum
}

type ruleInFile struct{ rule, path string }

func byRuleAndFile(findings []finding) map[ruleInFile][]finding {
	groups := map[ruleInFile][]finding{}
	for _, finding := range findings {
		key := ruleInFile{finding.rule.name, finding.path}
		groups[key] = append(groups[key], finding)
	}
	return groups
}

// countFixes counts what reviewfix answered to the findings.
func (t tally) countFixes(findings []finding, answer answer) {
	suggestions, reasons := map[ruleInFile][]suggestion{}, map[ruleInFile][]string{}
	for _, suggestion := range answer.all() {
		for _, rule := range suggestion.Rules {
			for _, hunk := range suggestion.hunks() {
				key := ruleInFile{shortName(rule), hunk.Path}
				suggestions[key] = append(suggestions[key], suggestion)
			}
		}
	}
	for _, skip := range answer.Skipped {
		key := ruleInFile{shortName(skip.Rule), skip.Path}
		reasons[key] = append(reasons[key], skip.Reason)
	}
	for key, group := range byRuleAndFile(findings) {
		counts := t.of(group[0].rule)
		counts.findings += len(group)
		for _, reason := range reasons[key] {
			counts.declined[reason]++
		}
		fixed := len(group) - len(reasons[key])
		if len(suggestions[key]) > 0 {
			counts.fixed += fixed
			counts.safe += safeAmong(group, fixed, suggestions[key])
		} else if fixed > 0 {
			counts.declined["unanswered"] += fixed
		}
	}
}

// safeAmong counts the fixed findings whose suggestion is safe. A suggestion names its rules and not its findings,
// so each finding is paired with the nearest, and the farthest findings are taken to be the declined ones.
func safeAmong(findings []finding, fixed int, suggestions []suggestion) (safe int) {
	nearest := func(f finding) suggestion {
		return slices.MinFunc(suggestions, func(a, b suggestion) int { return a.distance(f.line) - b.distance(f.line) })
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return nearest(a).distance(a.line) - nearest(b).distance(b.line) })
	for _, finding := range findings[:max(fixed, 0)] {
		if nearest(finding).Safe {
			safe++
		}
	}
	return safe
}

// countGone compares the first findings with the last.
func (t tally) countGone(first, last []finding) {
	before, after := byRuleAndFile(first), byRuleAndFile(last)
	for key, group := range before {
		t.of(group[0].rule).gone += max(len(group)-len(after[key]), 0)
	}
	for key, group := range after {
		t.of(group[0].rule).brought += max(len(group)-len(before[key]), 0)
	}
}

// undone lists the later changes that put back what earlier ones took away.
func undone(earlier, later map[change][]string) (faults []string) {
	for second, rules := range later {
		if firstRules, found := earlier[change{second.path, second.after, second.before}]; found {
			faults = append(faults, fmt.Sprintf("%s: %s undoes %s", second.path, strings.Join(rules, ", "), strings.Join(firstRules, ", ")))
		}
	}
	slices.Sort(faults)
	return faults
}

// silencer matches what makes an analyzer pass over code: suppressions, and the names that mean "unused on purpose".
var silencer = regexp.MustCompile(`NOPMD|CHECKSTYLE|@Suppress(FB)?Warnings|@Generated|\w+ (ignored|unused|expected)\w* *[=;:)]`)

// silenced lists the files that have gained a suppression.
func silenced(before, after map[string]string) (faults []string) {
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if len(silencer.FindAllString(after[path], -1)) > len(silencer.FindAllString(before[path], -1)) {
			faults = append(faults, path+": a suppression was added")
		}
	}
	return faults
}
