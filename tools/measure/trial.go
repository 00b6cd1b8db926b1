package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// trial measures one library.
type trial struct {
	options
	library library
	members membership
}

type outcome struct {
	library library
	lines   int
	tally   tally
	// suggestions are those of the first pass, and compiled those of them that claim the compile check.
	suggestions, compiled int
	// testsPassed is how many of the tests pass on the unchanged sources.
	testsPassed                                              int
	compileErrors, testFailures, undone, silenced, qualified []string
}

func (o outcome) faults() []string {
	return slices.Concat(o.compileErrors, o.testFailures, o.undone, o.silenced, o.qualified)
}

func (t trial) measure(ctx context.Context) (outcome, error) {
	result := outcome{library: t.library, tally: tally{}}
	original, err := t.original(ctx)
	if err != nil {
		return result, err
	}
	if err := t.fixAll(ctx, original, &result); err != nil || !t.tests || t.library.tests == "" {
		return result, err
	}
	return result, t.testSafeFixes(ctx, original, &result)
}

// original returns the unchanged library, compiled.
func (t trial) original(ctx context.Context) (project, error) {
	dir, err := cached(filepath.Join(t.cache, t.library.group.id), t.library.name()+"-"+t.library.version(), func(dir string) error {
		t.log("fetching")
		if err := t.library.fetch(ctx, dir); err != nil {
			return err
		}
		failures, err := project{dir, dir, t.library.release}.compile(ctx)
		if len(failures) > 0 {
			return fmt.Errorf("the unchanged sources do not compile:\n%s", strings.Join(failures, "\n"))
		}
		return err
	})
	if err != nil {
		return project{}, err
	}
	original := project{dir, dir, t.library.release}
	return original, original.writeClassPath()
}

// fixAll applies all fixes, unsafe ones too, pass after pass.
func (t trial) fixAll(ctx context.Context, original project, result *outcome) error {
	work, err := t.copyOf(ctx, original, "")
	if err != nil {
		return err
	}
	before, err := work.sources(mainRoot, testRoot)
	if err != nil {
		return err
	}
	result.lines += countLines(before)
	first, err := t.findings(ctx, original, work)
	if err != nil {
		return err
	}
	sources, made := before, map[change][]string{}
	// The pass after the last writes nothing. Of several passes, it shows whether a fix would still be undone.
	for pass := 1; pass == 1 || t.passes > 1; pass++ {
		answer, err := t.fix(ctx, work, fmt.Sprint("pass-", pass), t.writeFlags(pass)...)
		if err != nil {
			return err
		}
		if pass == 1 {
			result.tally.countFixes(first, answer)
			result.suggestions, result.compiled = len(answer.all()), answer.claiming("compile")
		}
		changes := answer.changes(sources)
		result.undone = append(result.undone, undone(made, changes)...)
		maps.Copy(made, changes)
		if pass > t.passes {
			return nil
		}
		if sources, err = work.sources(mainRoot, testRoot); err != nil {
			return err
		}
		result.silenced, result.qualified = silenced(before, sources), needlesslyQualified(before, sources)
		if result.compileErrors, err = work.compile(ctx); err != nil || t.cheap || len(result.compileErrors) > 0 {
			return err
		}
		last, err := t.findings(ctx, work, work)
		if err != nil {
			return err
		}
		if pass == t.passes {
			result.tally.countGone(first, last)
		}
	}
	return nil
}

func countLines(sources map[string]string) (count int) {
	for _, source := range sources {
		count += strings.Count(source, "\n")
	}
	return count
}

func (t trial) writeFlags(pass int) []string {
	if pass > t.passes {
		return nil
	}
	return []string{"--write", "--unsafe"}
}

// testSafeFixes compares the tests before and after one pass of the safe fixes.
func (t trial) testSafeFixes(ctx context.Context, original project, result *outcome) error {
	work, err := t.copyOf(ctx, original, "-safe")
	if err != nil {
		return err
	}
	if _, err := t.findings(ctx, original, work); err != nil {
		return err
	}
	before, err := t.passingAtFirst(ctx, original, work)
	if err != nil {
		return err
	}
	result.testsPassed = len(before)
	if _, err := t.fix(ctx, work, "safe", "--write"); err != nil {
		return err
	}
	if failures, err := work.compile(ctx); err != nil || len(failures) > 0 {
		result.compileErrors = append(result.compileErrors, failures...)
		return err
	}
	t.log("testing")
	after, err := work.test(ctx)
	for _, test := range before {
		if !slices.Contains(after, test) {
			result.testFailures = append(result.testFailures, test+" no longer passes")
		}
	}
	return err
}

// passingAtFirst runs the tests of the unchanged library, once.
func (t trial) passingAtFirst(ctx context.Context, original, unchangedCopy project) (passed []string, err error) {
	dir, err := cached(original.path(kept), "tests", func(dir string) error {
		t.log("testing the unchanged code")
		passed, err := unchangedCopy.test(ctx)
		list, _ := json.Marshal(passed)
		return cmp.Or(err, os.WriteFile(filepath.Join(dir, "passed.json"), list, 0o644))
	})
	if err != nil {
		return nil, err
	}
	list, err := os.ReadFile(filepath.Join(dir, "passed.json"))
	return passed, cmp.Or(err, json.Unmarshal(list, &passed))
}

// kept is the folder of a project that holds reports and answers.
const kept = "target/measure"

// copyOf clones a project into the scratch folder, as its build would leave it.
func (t trial) copyOf(ctx context.Context, original project, suffix string) (project, error) {
	work := project{filepath.Join(t.scratch, t.library.name()+suffix), original.download, original.release}
	if err := os.RemoveAll(work.dir); err != nil {
		return work, err
	}
	if _, err := git(ctx, t.scratch, "clone", "--quiet", original.dir, work.dir); err != nil {
		return work, err
	}
	return work, cmp.Or(copyClasses(original.dir, work.dir), os.MkdirAll(work.path(kept), 0o755), work.writeClassPath(), t.configure(work))
}

// configure makes Checkstyle's configuration the project's own, as reviewfix reads the checks' options there.
func (t trial) configure(work project) error {
	for _, analysis := range t.analyses() {
		if analysis.tool == checkstyle {
			return os.WriteFile(work.path("checkstyle.xml"), []byte(analysis.configuration), 0o644)
		}
	}
	return nil
}

// findings analyzes a project, and leaves the chosen findings in work. An original is analyzed only once.
func (t trial) findings(ctx context.Context, analyzed, work project) (all []finding, err error) {
	if analyzed == work {
		if err := os.RemoveAll(work.path(kept + "/reports")); err != nil {
			return nil, err
		}
	}
	for _, analysis := range t.analyses() {
		report, err := t.keptReport(ctx, analyzed.path(kept+"/reports"), analyzed, analysis, analyzed.existing(mainRoot, testRoot))
		if err != nil {
			return nil, err
		}
		findings, err := filterReport(analysis.tool, report, work.path(reportOf(analysis.tool)), t.chosen)
		if err != nil {
			return nil, err
		}
		all = append(all, findings...)
	}
	return all, nil
}

// keptReport returns a report in a folder, and runs the analysis the first time.
func (t trial) keptReport(ctx context.Context, folder string, analyzed project, a analysis, paths []string) (string, error) {
	dir, err := cached(folder, a.id, func(dir string) error {
		t.log("running " + a.tool)
		return analyzed.analyze(ctx, a, filepath.Join(dir, "all.sarif"), paths...)
	})
	return filepath.Join(dir, "all.sarif"), err
}

func reportOf(tool string) string { return kept + "/" + tool + ".sarif" }

func (t trial) analyses() []analysis {
	return slices.DeleteFunc(t.members.analyses(t.library.group), func(a analysis) bool {
		return !slices.ContainsFunc(t.rulesetsOf(t.library.group), func(set ruleset) bool { return set.tool == a.tool })
	})
}

func (t trial) chosen(found finding) bool {
	rule := found.rule
	return (len(t.only) == 0 || slices.Contains(t.only, rule.name)) &&
		slices.ContainsFunc(t.rulesetsOf(t.library.group), func(set ruleset) bool { return t.members.holds(set, rule) })
}

// fix runs reviewfix on the reports in work, keeps its answer as STEP.json, and commits what it wrote.
func (t trial) fix(ctx context.Context, work project, step string, flags ...string) (answer answer, err error) {
	t.log("fixing, " + step)
	arguments := slices.Concat([]string{"fix", "--format", "json"}, flags, t.flags)
	for _, analysis := range t.analyses() {
		arguments = append(arguments, "--report", reportOf(analysis.tool))
	}
	output, err := run(ctx, work.dir, t.reviewfix, arguments...)
	if err != nil {
		return answer, err
	}
	if err := os.WriteFile(work.path(kept+"/"+step+".json"), output, 0o644); err != nil {
		return answer, err
	}
	if err := json.Unmarshal(output, &answer); err != nil || !slices.Contains(flags, "--write") {
		return answer, err
	}
	return answer, commit(ctx, work.dir, step)
}

func (t trial) log(step string) { log.Printf("%s: %s", t.library.name(), step) }
