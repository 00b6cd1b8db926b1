package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"reviewfix/checkers"
	"reviewfix/internal/gate"
	"reviewfix/internal/git"
	"reviewfix/internal/pipeline"
	"reviewfix/internal/result"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Job is what a command adds to the flags of a run.
type Job struct {
	Root   text.Root
	Config Config
	// Change confines the findings to those that it brought, in the checkout's line numbers. Nil keeps them all.
	Change git.Change
	// Scope, if set, replaces Change once the findings are known, so that only their files need a diff.
	// Until then Change has to name the files alone.
	Scope func(findings []repair.Defect) (git.Change, error)
	// Comments are review threads, in the checkout's line numbers. They need no byte offsets.
	Comments []repair.Defect
	// Writes tells that the suggestions will be applied to the checkout.
	Writes bool
	// IsExcerpt says that Root holds only some of the project's files.
	IsExcerpt bool
	// ReadTarget, if set, reads a file of the target branch, which the change under review cannot edit.
	ReadTarget func(path string) ([]byte, error)
	// Reports says what to do about findings.
	Reports ReportPolicy
	// Exclude, if set, gives the reason for which a defect is to be left alone, or nothing. It is called concurrently.
	Exclude func(repair.Defect) repair.Reason
	// Posts tells that the suggestions are for a host, which may need their Alternatives.
	Posts bool

	onlyRules filter
}

// ReportPolicy says when a run looks for the reports that the build wrote.
type ReportPolicy int

const (
	// FindUnlessComments looks if no report, checker or comments are named. Finding none is an error.
	FindUnlessComments ReportPolicy = iota
	// FindOrWarn looks if no report or checker is named. Finding none is a warning.
	FindOrWarn
	// IgnoreFindings reads no report and repairs no finding. A checker still tests the fixes for comments.
	IgnoreFindings
)

// Checkout returns the root of the repository around the working directory or, outside one, that directory.
func Checkout() (root text.Root, isGit bool, err error) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	repo, isGit := git.Find(dir)
	return text.Root(repo), isGit, err
}

// Run collects, repairs and checks. If its error IsFailure, the result still holds all that could be done.
func (a *App) Run(ctx context.Context, flags *RunFlags, job Job) (result.Result, error) {
	if err := flags.validate(); err != nil {
		return result.Result{}, err
	}
	job.onlyRules = filter{Include: flags.rules}
	quick, slow, err := flags.engines(a, job.Config)
	if err != nil {
		return result.Result{}, err
	}
	comments, stale := slices.Clone(job.Comments), newStaleness(job.Root)
	for _, file := range flags.comments {
		more, err := readCommentsFile(file, job.Root)
		if err != nil {
			return result.Result{}, err
		}
		stale.judge(ctx, file, more, nil)
		comments = append(comments, more...)
	}
	reports, err := a.readReports(flags, job)
	if err != nil {
		return result.Result{}, err
	}

	options := pipeline.Options{
		Workspace: workspace.Open(ctx, job.Root), Change: job.Change, Alternatives: job.Posts,
		Progress: a.step, Concurrency: flags.concurrency,
	}
	var failures []error
	if flags.RunsCode() && (job.Reports != IgnoreFindings || len(comments) > 0) {
		options.Gate = a.newGate(flags, job)
		defer options.Gate.Close()
		found, err := options.Gate.Check(ctx, flags.checks...)
		reports, failures = append(reports, found...), append(failures, err)
	}
	if job.Reports == IgnoreFindings {
		reports = nil
	}
	stale.judgeReports(ctx, reports)
	findings, collected := a.gather(job.Root, reports)
	private := newPrivacy(ctx, string(job.Root), findings, collected.Skipped)
	options.Exclude = private.exclude(job.exclude)
	options.Engines, options.SlowEngines = stale.guard(quick, private.guard(slow, options.Workspace))
	defer paceCollector(len(findings))()
	if job.Scope != nil {
		if options.Change, err = job.Scope(findings); err != nil {
			return result.Result{}, Failed(err)
		}
	}
	findings = append(findings, comments...)
	compilers := a.startCompilers(ctx, flags, job, &options, findings)
	a.describeProject(&flags.model, job, options.Change, comments, private)
	outcome, err := pipeline.Run(ctx, options, findings)
	if err = compilers.end(err); ctx.Err() != nil {
		return result.Result{}, ctx.Err()
	}
	if options.Gate != nil {
		failures = append(failures, options.Gate.Verdict())
	}
	if job.Writes {
		stale.outlastCopying()
	}
	outcome.HadModel = len(slow) > 0
	outcome.Covered, outcome.Skipped = collected.Covered, append(outcome.Skipped, collected.Skipped...)
	return private.conceal(outcome), Failed(errors.Join(append(failures, err)...))
}

// likelyChecker is the one to recommend for a checkout.
func likelyChecker(root text.Root) string {
	if _, err := root.Stat("go.mod"); err == nil {
		return "golangci-lint"
	}
	return "pmd"
}

func (a *App) readReports(flags *RunFlags, job Job) ([]checkers.Report, error) {
	if job.Reports == IgnoreFindings {
		return nil, nil
	}
	files, err := expandReports(slices.Concat(flags.reports, flags.sarif))
	if err == nil && len(files)+len(flags.checks) == 0 && (job.Reports == FindOrWarn || len(flags.comments) == 0) {
		const none = "found no report of PMD or SpotBugs in %s. " +
			"Run the analyzer first, name a report with --report, or let reviewfix run one with --check %s"
		if files, err = a.findReports(job.Root); err == nil && len(files) == 0 {
			if job.Reports != FindOrWarn {
				return nil, fmt.Errorf(none, job.Root, likelyChecker(job.Root))
			}
			a.Warnf(none, job.Root, likelyChecker(job.Root))
		}
	}
	if err != nil {
		return nil, err
	}
	return checkers.Read(string(job.Root), files...)
}

func (a *App) newGate(flags *RunFlags, job Job) *gate.Gate {
	options := gate.Options{
		Root: string(job.Root), Build: flags.build, PassEnv: flags.buildEnv, Timeout: flags.gateTimeout,
		Formatter: flags.formatter, Posts: job.Posts, Classpath: flags.compile.classPath == "" && !flags.compile.off,
		Status: func(status string) { a.Logf("%s", status) },
		Warn:   func(warning string) { a.Warnf("%s", warning) },
	}
	if job.Change != nil {
		options.Files = slices.AppendSeq([]string{}, maps.Keys(job.Change))
		slices.Sort(options.Files)
	}
	return gate.New(options)
}

func (j Job) exclude(defect repair.Defect) repair.Reason {
	// A host's threads were sifted with their replies in view.
	fromFile := defect.Origin == repair.Reviewer && defect.Thread == ""
	switch {
	case j.Config.excludes(defect), !j.onlyRules.keepsRuleOf(defect):
		return repair.Excluded
	case fromFile && text.HasSuggestion(defect.Message):
		return repair.HasSuggestion
	case fromFile && review.IsNoise(defect.Message):
		return repair.Noise
	case j.Exclude != nil:
		return j.Exclude(defect)
	}
	return ""
}
