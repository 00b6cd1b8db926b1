package main

import (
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

const passes = 2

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
	// testsPassed is how many of the published tests pass on the unchanged sources.
	testsPassed                                   int
	compileErrors, testFailures, undone, silenced []string
}

func (o outcome) faults() []string {
	return slices.Concat(o.compileErrors, o.testFailures, o.undone, o.silenced)
}

func (t trial) measure(ctx context.Context) (outcome, error) {
	result := outcome{library: t.library, tally: tally{}}
	original, err := t.original(ctx)
	if err != nil {
		return result, err
	}
	if err := t.fixAll(ctx, original, &result); err != nil || t.cheap || !t.library.tested {
		return result, err
	}
	return result, t.testSafeFixes(ctx, original, &result)
}

// original returns the unchanged library, compiled.
func (t trial) original(ctx context.Context) (project, error) {
	dir, err := cached(t.cache, t.library.name()+"-"+t.library.version(), func(dir string) error {
		t.log("fetching")
		if err := t.library.fetch(ctx, dir); err != nil {
			return err
		}
		failures, err := project{dir, dir}.compile(ctx)
		if len(failures) > 0 {
			return fmt.Errorf("the unchanged sources do not compile:\n%s", strings.Join(failures, "\n"))
		}
		return err
	})
	return project{dir, dir}, err
}

// fixAll applies all fixes, unsafe ones too, pass after pass.
func (t trial) fixAll(ctx context.Context, original project, result *outcome) error {
	work, err := t.copyOf(ctx, original, "")
	if err != nil {
		return err
	}
	before, err := work.sources()
	if err != nil {
		return err
	}
	for _, source := range before {
		result.lines += strings.Count(source, "\n")
	}
	first, err := t.findings(ctx, original, work)
	if err != nil {
		return err
	}
	sources, made := before, map[change][]string{}
	// The pass after the last writes nothing. It shows whether a fix would still be undone.
	for pass := 1; ; pass++ {
		answer, err := t.fix(ctx, work, fmt.Sprint("pass-", pass), pass <= passes, "--unsafe")
		if err != nil {
			return err
		}
		if pass == 1 {
			result.tally.countFixes(first, answer)
		}
		changes := answer.changes(sources)
		result.undone = append(result.undone, undone(made, changes)...)
		maps.Copy(made, changes)
		if pass > passes {
			return nil
		}
		if sources, err = work.sources(); err != nil {
			return err
		}
		result.silenced = silenced(before, sources)
		if result.compileErrors, err = work.compile(ctx); err != nil || t.cheap || len(result.compileErrors) > 0 {
			return err
		}
		last, err := t.findings(ctx, work, work)
		if err != nil {
			return err
		}
		if pass == passes {
			result.tally.countGone(first, last)
		}
	}
}

// testSafeFixes compares the published tests before and after one pass of the safe fixes.
func (t trial) testSafeFixes(ctx context.Context, original project, result *outcome) error {
	work, err := t.copyOf(ctx, original, "-safe")
	if err != nil {
		return err
	}
	if _, err := t.findings(ctx, original, work); err != nil {
		return err
	}
	if err := os.CopyFS(work.path("classes"), os.DirFS(original.path("classes"))); err != nil {
		return err
	}
	t.log("testing")
	before, err := work.test(ctx)
	if err != nil {
		return err
	}
	result.testsPassed = len(before)
	if _, err := t.fix(ctx, work, "safe", true); err != nil {
		return err
	}
	if failures, err := work.compile(ctx); err != nil || len(failures) > 0 {
		result.compileErrors = append(result.compileErrors, failures...)
		return err
	}
	after, err := work.test(ctx)
	for _, test := range before {
		if !slices.Contains(after, test) {
			result.testFailures = append(result.testFailures, test+" no longer passes")
		}
	}
	return err
}

// copyOf makes a git repository of the sources in the scratch folder.
func (t trial) copyOf(ctx context.Context, original project, suffix string) (project, error) {
	work := project{filepath.Join(t.scratch, t.library.name()+suffix), original.download}
	if err := os.RemoveAll(work.dir); err != nil {
		return work, err
	}
	if err := os.CopyFS(work.path("src"), os.DirFS(original.path("src"))); err != nil {
		return work, err
	}
	if _, err := run(ctx, work.dir, "git", "init", "--quiet"); err != nil {
		return work, err
	}
	return work, commit(ctx, work, "original")
}

func commit(ctx context.Context, work project, message string) error {
	if _, err := run(ctx, work.dir, "git", "-c", "core.autocrlf=false", "add", "--force", "src"); err != nil {
		return err
	}
	_, err := run(ctx, work.dir, "git", "-c", "user.name=measure", "-c", "user.email=measure@localhost", "-c", "commit.gpgsign=false",
		"commit", "--quiet", "--allow-empty", "--message", message)
	return err
}

// findings analyzes a project, and leaves the chosen findings in work, as TOOL.sarif. An original is analyzed only once.
func (t trial) findings(ctx context.Context, analyzed, work project) (all []finding, err error) {
	for _, tool := range t.tools() {
		if analyzed == work {
			if err := os.RemoveAll(work.path(tool)); err != nil {
				return nil, err
			}
		}
		dir, err := cached(analyzed.dir, tool, func(dir string) error {
			t.log("running " + tool)
			return analyzed.analyze(ctx, tool, t.members, filepath.Join(dir, "all.sarif"))
		})
		if err != nil {
			return nil, err
		}
		findings, err := filterReport(tool, filepath.Join(dir, "all.sarif"), work.path(tool+".sarif"), t.chosen)
		if err != nil {
			return nil, err
		}
		all = append(all, findings...)
	}
	return all, nil
}

func (t trial) tools() (tools []string) {
	if slices.ContainsFunc(t.rulesets, func(set ruleset) bool { return set.id != spotBugs }) {
		tools = append(tools, "pmd")
	}
	if slices.Contains(names(t.rulesets), spotBugs) {
		tools = append(tools, spotBugs)
	}
	return tools
}

func (t trial) chosen(rule ruleID) bool {
	return (len(t.only) == 0 || slices.Contains(t.only, rule.name)) &&
		slices.ContainsFunc(t.rulesets, func(set ruleset) bool { return t.members.holds(set, rule) })
}

// fix runs reviewfix on the reports in work, keeps its answer as STEP.json, and commits what it wrote.
func (t trial) fix(ctx context.Context, work project, step string, write bool, writeFlags ...string) (answer answer, err error) {
	t.log("fixing, " + step)
	arguments := []string{"fix", "--format", "json"}
	if write {
		arguments = append(append(arguments, "--write"), writeFlags...)
	}
	for _, tool := range t.tools() {
		arguments = append(arguments, "--report", tool+".sarif")
	}
	output, err := run(ctx, work.dir, t.reviewfix, arguments...)
	if err != nil {
		return answer, err
	}
	if err := os.WriteFile(work.path(step+".json"), output, 0o644); err != nil {
		return answer, err
	}
	if err := json.Unmarshal(output, &answer); err != nil || !write {
		return answer, err
	}
	return answer, commit(ctx, work, step)
}

func (t trial) log(step string) { log.Printf("%s: %s", t.library.name(), step) }
