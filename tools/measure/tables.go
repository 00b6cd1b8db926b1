package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Reviewfix's reasons for a finding that no engine knows, and for one in generated code, which it never changes.
const (
	noRule    = "no-engine"
	generated = "generated"
)

// tables are those of one group.
type tables struct {
	io.Writer
	options
	members membership
}

func writeTables(w io.Writer, all []outcome, options options, members membership) {
	for _, group := range groups {
		outcomes := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return o.library.group != group })
		if len(outcomes) == 0 {
			continue
		}
		total := tally{}
		for _, outcome := range outcomes {
			total.add(outcome.tally)
		}
		t := tables{w, options, members}
		t.rulesets = options.rulesetsOf(group)
		fmt.Fprintf(w, "\n## %s\n", group.title)
		t.byRuleset(total)
		t.byLibrary(outcomes)
		if !group.hidden {
			t.byRule(total)
		}
		t.faults(outcomes)
	}
}

func (t tables) byRuleset(total tally) {
	t.heading("Ruleset", "Findings", "In generated code", "Fixed", "Safe", "Gone", "Brought")
	for _, set := range t.rulesets {
		sum := total.sum(func(rule ruleID) bool { return t.members.holds(set, rule) })
		t.row(set.id, sum.findings, sum.declined[generated], share(sum.fixed, sum.written()), share(sum.safe, sum.fixed),
			t.measured(share(sum.gone, sum.written())), t.measured(sum.brought))
	}
}

func (t tables) byLibrary(outcomes []outcome) {
	t.heading("Library", "Has", "Lines", "Findings", "Fixed", "Gone", "Suggestions", "Claim `compile`", "Faults", "Tests that still pass")
	for _, o := range outcomes {
		sum := o.tally.sum(func(ruleID) bool { return true })
		tests := ""
		if o.testsPassed > 0 {
			tests = fmt.Sprint(o.testsPassed-len(o.testFailures), " of ", o.testsPassed)
		}
		t.row(o.library.name()+" "+o.library.version(), o.library.style, o.lines, sum.findings, share(sum.fixed, sum.written()),
			t.measured(share(sum.gone, sum.written())), o.suggestions, share(o.compiled, o.suggestions), len(o.faults()), tests)
	}
}

func (t tables) byRule(total tally) {
	rules := slices.SortedFunc(maps.Keys(total), func(a, b ruleID) int {
		return cmp.Or(total[b].findings-total[a].findings, cmp.Compare(a.name, b.name))
	})
	var unknown []string
	t.heading("Rule", "Rulesets", "Findings", "Fixed", "Safe", "Gone", "Brought", "Declined")
	for _, rule := range rules {
		c := total[rule]
		if c.declined[noRule] == c.written() && (c.brought == 0 || t.cheap) {
			unknown = append(unknown, fmt.Sprint(rule.name, " ", c.findings))
			continue
		}
		sets := slices.DeleteFunc(slices.Clone(t.rulesets), func(set ruleset) bool { return !t.members.holds(set, rule) })
		t.row(rule.name, strings.Join(names(sets), ", "), c.findings, c.fixed, c.safe,
			t.measured(c.gone), t.measured(c.brought), reasons(c.declined))
	}
	if len(unknown) > 0 {
		fmt.Fprintf(t, "\nFindings that have no built-in rule, or lie only in generated code: %s.\n", strings.Join(unknown, ", "))
	}
}

func (t tables) faults(outcomes []outcome) {
	var lines []string
	for _, outcome := range outcomes {
		for _, fault := range outcome.faults() {
			lines = append(lines, fmt.Sprintf("- %s: %s\n", outcome.library.name(), fault))
		}
	}
	if len(lines) > 0 {
		fmt.Fprintf(t, "\nFaults:\n\n%s", strings.Join(lines, ""))
	}
}

// measured leaves out a figure that takes a second analysis, if there was none.
func (t tables) measured(figure any) any {
	if t.cheap {
		return ""
	}
	return figure
}

func (t tables) heading(columns ...string) {
	fmt.Fprintf(t, "\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func (t tables) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(t, "| %v ", cell)
	}
	fmt.Fprintln(t, "|")
}

func share(part, whole int) string {
	if whole == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%.1f%%)", part, 100*float64(part)/float64(whole))
}

// reasons lists the commonest first.
func reasons(declined map[string]int) string {
	list := slices.SortedFunc(maps.Keys(declined), func(a, b string) int { return cmp.Or(declined[b]-declined[a], cmp.Compare(a, b)) })
	for i, reason := range list {
		list[i] = fmt.Sprint(reason, " ", declined[reason])
	}
	return strings.Join(list, ", ")
}
