package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	repository "reviewfix/internal/git"
)

// replayed is one commit, taken as a pull request on its parent. Only findings on the lines that it added are counted.
type replayed struct {
	tally       tally
	findings    int
	suggestions int
}

// replay tries the last commits of a checkout that change Java files. It keeps each answer as COMMIT.json.
func (t trial) replay(ctx context.Context) (all []replayed, err error) {
	dir, err := cached(filepath.Join(t.cache, "replays"), t.library.name()+"-"+t.library.version(), func(dir string) error {
		return t.library.fetch(ctx, dir)
	})
	if err != nil {
		return nil, err
	}
	original := project{dir, dir, t.library.release}
	work, err := t.copyOf(ctx, original, "-replay")
	if err != nil {
		return nil, err
	}
	list, err := git(ctx, work.dir, "log", "--no-merges", "--diff-filter=AM", "--format=%H", "--max-count", strconv.Itoa(t.commits),
		"--", mainRoot+"/*.java", testRoot+"/*.java")
	if err != nil {
		return nil, err
	}
	batch, err := t.batchOf(ctx, original, work, strings.Fields(list))
	if err != nil {
		return nil, err
	}
	for commit := range strings.FieldsSeq(list) {
		result, err := t.replayOne(ctx, &work, batch, original.path(kept+"/commits/"+commit), commit)
		if err != nil {
			return nil, fmt.Errorf("commit %s: %w", commit, err)
		}
		all = append(all, result)
	}
	return all, nil
}

// batchOf puts the changed files of all commits in one project, under commits/COMMIT, beside the newest classes.
// PMD and Checkstyle then start once.
func (t trial) batchOf(ctx context.Context, original, work project, commits []string) (project, error) {
	dir, err := cached(original.path(kept), fmt.Sprint("last-", len(commits)), func(dir string) error {
		if failures, err := work.compileMain(ctx); err != nil || len(failures) > 0 {
			return errors.Join(err, errors.New(strings.Join(failures, "\n")))
		}
		for _, commit := range commits {
			_, files, err := changeOf(ctx, work, commit)
			if err != nil {
				return err
			}
			for _, file := range files {
				source, err := repository.Repo(work.dir).Show(ctx, commit, file)
				to := filepath.Join(dir, "commits", commit, file)
				if err := cmp.Or(err, os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, source, 0o644)); err != nil {
					return err
				}
			}
		}
		return copyClasses(work.dir, dir)
	})
	return project{dir, original.download, original.release}, err
}

// changeOf also lists the Java files to which a commit adds lines.
func changeOf(ctx context.Context, work project, commit string) (change repository.Change, files []string, err error) {
	change, err = repository.Repo(work.dir).Diff(ctx, commit+"^", commit)
	for file, lines := range change {
		isSource := strings.HasSuffix(file, ".java") && (strings.HasPrefix(file, mainRoot) || strings.HasPrefix(file, testRoot))
		if isSource && lines.Adds(1, math.MaxInt32) {
			files = append(files, file)
		}
	}
	return change, files, err
}

func (t trial) replayOne(ctx context.Context, work *project, batch project, cache, commit string) (result replayed, err error) {
	if _, err := git(ctx, work.dir, "checkout", "--quiet", "--force", commit); err != nil {
		return result, err
	}
	change, files, err := changeOf(ctx, *work, commit)
	if err = cmp.Or(err, os.RemoveAll(work.path(mainOutput))); err != nil {
		return result, err
	}
	var findings []finding
	for _, analysis := range t.analyses() {
		report := work.path(reportOf(analysis.tool))
		if analysis.tool != spotBugs {
			err = t.cutReport(ctx, batch, analysis, commit, report)
		} else if err = t.build(ctx, work, cache); err == nil {
			report, err = t.keptReport(ctx, cache, *work, analysis, files)
		}
		if err != nil {
			return result, err
		}
		more, err := filterReport(analysis.tool, report, work.path(reportOf(analysis.tool)), func(found finding) bool {
			return slices.Contains(files, found.path) && t.chosen(found)
		})
		if err != nil {
			return result, err
		}
		findings = append(findings, more...)
	}
	if err := cmp.Or(work.writeClassPath(), t.configure(*work)); err != nil {
		return result, err
	}
	answer, err := t.fix(ctx, *work, commit, "--base", commit+"^")
	isAdded := func(path string, line int) bool { return change[path].Adds(line, line) }
	findings = slices.DeleteFunc(findings, func(f finding) bool { return !isAdded(f.path, f.line) })
	answer.Skipped = slices.DeleteFunc(answer.Skipped, func(s skip) bool { return !isAdded(s.Path, s.Line) })
	result = replayed{tally{}, len(findings), len(answer.all())}
	result.tally.countFixes(findings, answer)
	return result, err
}

// cutReport writes the batch's report with the paths that one commit's files have in the checkout.
func (t trial) cutReport(ctx context.Context, batch project, a analysis, commit, to string) error {
	whole, err := t.keptReport(ctx, batch.path("reports"), batch, a, []string{"commits"})
	if err != nil {
		return err
	}
	report, err := os.ReadFile(whole)
	return cmp.Or(err, os.WriteFile(to, bytes.ReplaceAll(report, []byte("commits/"+commit+"/"), nil), 0o644))
}

// build gives work the main classes of the commit that is checked out, and the dependencies with which they compiled.
// Those are the ones of the later commit where they will do, as Maven is slow.
func (t trial) build(ctx context.Context, work *project, cache string) error {
	built, err := cached(cache, "build", func(dir string) error {
		failures, err := work.compileMain(ctx)
		if err == nil && len(failures) > 0 {
			own := project{work.dir, dir, work.release}
			if err = copyDependencies(ctx, work.dir, filepath.Join(dir, "lib")); err == nil {
				failures, err = own.compileMain(ctx)
			}
		}
		if len(failures) > 0 {
			return errors.Join(err, fmt.Errorf("it does not compile:\n%s", strings.Join(failures, "\n")))
		}
		return cmp.Or(err, copyClasses(work.dir, dir))
	})
	if err != nil {
		return err
	}
	if exists(filepath.Join(built, "lib")) {
		work.download = built
	}
	return copyClasses(built, work.dir)
}

// copyClasses replaces the compiled classes of one project's folder by those of another.
func copyClasses(from, to string) (err error) {
	for _, classes := range []string{mainOutput, testOutput} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(to, classes)))
		if exists(filepath.Join(from, classes)) {
			err = errors.Join(err, os.CopyFS(filepath.Join(to, classes), os.DirFS(filepath.Join(from, classes))))
		}
	}
	return err
}

func writeReplay(w io.Writer, l library, commits []replayed, options options, members membership) {
	t := tables{w, options, members}
	t.rulesets, t.cheap = options.rulesetsOf(l.group), true
	total := tally{}
	var withFindings, withSuggestions, suggestions int
	for _, commit := range commits {
		total.add(commit.tally)
		withFindings, withSuggestions = withFindings+min(commit.findings, 1), withSuggestions+min(commit.suggestions, 1)
		suggestions += commit.suggestions
	}
	sum := total.sum(func(ruleID) bool { return true })
	fmt.Fprintf(w, "\n## %s, up to %s\n", l.name(), l.version())
	t.heading("Commits", "With a finding", "With a suggestion", "Findings on changed lines", "Fixed", "Suggestions")
	t.row(len(commits), withFindings, withSuggestions, sum.findings, share(sum.fixed, sum.findings), suggestions)
	t.byRuleset(total)
	t.byRule(total)
}
