package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"reviewfix/checkers"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// commentPriority stands in for a comment's: its fix may bring no finding of the usual priority or higher.
const commentPriority = 3

var languages = map[string]syntax.Language{
	"pmd": syntax.Java, "spotbugs": syntax.Java, "checkstyle": syntax.Java, "golangci-lint": syntax.Go,
}

// area is the files of one language below a folder.
type area struct {
	dir      string
	language syntax.Language
}

func (a area) holds(path string) bool {
	return syntax.LanguageOf(path) == a.language && (a.dir == "." || strings.HasPrefix(path, a.dir+"/"))
}

// kind is the findings of one rule in one file.
type kind struct{ path, tool, rule string }

func kindOf(defect repair.Defect) kind { return kind{defect.Path, defect.Tool, defect.Rule} }

func compareKinds(a, b kind) int {
	return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.tool, b.tool), cmp.Compare(a.rule, b.rule))
}

// analyzes reports whether the checkers can tell that a defect is mended.
func (g *Gate) analyzes(defect repair.Defect) bool {
	if defect.Origin == repair.Checker {
		return len(g.findings[kindOf(defect)]) > 0
	}
	wasAsked := g.Files == nil || slices.Contains(g.Files, defect.Path)
	return wasAsked && !slices.Contains(g.unanalyzed, defect.Path) &&
		slices.ContainsFunc(g.covered, func(covered area) bool { return covered.holds(defect.Path) })
}

// analyze fails if a trial's finding remains, or a trial brings a new one that is no less important.
func (g *Gate) analyze(ctx context.Context, trials []*Trial) (*failure, error) {
	files, err := g.apply(ctx, trials)
	if err != nil {
		return nil, err
	}
	g.Status("running " + strings.Join(g.tools, " and ") + " with " + text.Count(len(trials), "change"))
	reports, err := g.runCheckers(ctx, g.tools, false)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil { // They ran on the unchanged code, so this is a verdict.
		return blameLines(repair.AnalyzerFailed, g.publishable(err.Error()), files), nil //nolint:nilerr // See above.
	}
	after := map[kind][]repair.Defect{}
	for _, report := range reports {
		if failed := g.newlyUnanalyzed(report, files); failed != nil {
			return failed, nil
		}
		for _, finding := range report.Defects {
			after[kindOf(finding)] = append(after[kindOf(finding)], finding)
		}
	}

	failed := &failure{suspects: map[*Trial]suspicion{}}
	for _, found := range slices.SortedFunc(maps.Keys(after), compareKinds) {
		g.compare(failed, after[found], files[found.path], trials)
	}
	if failed.Reason == "" {
		return nil, nil
	}
	failed.clearsOthers = !failed.blamesMerged(files)
	return failed, nil
}

// blamesMerged reports whether a suspect shares a suggestion with another trial, whose lines will differ without it.
func (f *failure) blamesMerged(files map[string]*editedFile) bool {
	isSuspect := func(trial *Trial) bool { _, found := f.suspects[trial]; return found }
	for _, file := range files {
		if slices.ContainsFunc(file.regions, func(r region) bool { return len(r.trials) > 1 && slices.ContainsFunc(r.trials, isSuspect) }) {
			return true
		}
	}
	return false
}

// newlyUnanalyzed keeps a file that the analyzer can no longer read from passing as one without findings.
func (g *Gate) newlyUnanalyzed(report checkers.Report, files map[string]*editedFile) *failure {
	for _, path := range report.Failed {
		if slices.Contains(g.unanalyzed, path) {
			continue
		}
		failed := blameLines(repair.AnalyzerFailed, g.publishable(strings.Join(report.Problems, "\n")), files)
		if file := files[path]; file != nil && len(failed.suspects) == 0 {
			for _, trial := range file.trials {
				failed.suspects[trial] = suspicion{Refusal: failed.Refusal}
			}
		}
		return failed
	}
	return nil
}

// compare notes in failed each finding of one kind that should be gone, or is new.
func (g *Gate) compare(failed *failure, findings []repair.Defect, file *editedFile, trials []*Trial) {
	type place struct {
		line   int
		symbol string // Only for a finding without a line.
	}
	placeOf := func(defect repair.Defect, line int) place {
		if defect.StartLine == 0 {
			return place{symbol: defect.Symbol}
		}
		return place{line: line}
	}
	before := g.findings[kindOf(findings[0])]
	left, mending, expected := map[place]int{}, map[place][]*Trial{}, len(before)
	for _, finding := range before {
		left[placeOf(finding, file.placeBefore(finding.StartLine))]++
	}
	if file != nil {
		trials = file.trials
		for _, trial := range trials {
			at := place{symbol: trial.Defect.Symbol} // A finding without a line has since been given its declaration's.
			if at.symbol == "" || left[at] == 0 {
				at = placeOf(trial.Defect, file.placeBefore(trial.Defect.StartLine))
			}
			if kindOf(trial.Defect) == kindOf(findings[0]) && left[at] > 0 {
				left[at], mending[at], expected = left[at]-1, append(mending[at], trial), expected-1
			}
		}
	}
	for _, finding := range findings {
		line, writers := file.placeAfter(finding.StartLine)
		at := placeOf(finding, line)
		if left[at]--; left[at] >= 0 {
			continue
		}
		detail := fmt.Sprintf("%s still reports %s: %s", finding.Tool, finding.Rule, finding.Message)
		if len(mending[at]) > 0 {
			failed.accuse(repair.Refusal{Reason: repair.FindingRemains, Detail: detail}, mending[at])
		} else if len(findings) > expected { // Otherwise an old finding has only moved.
			failed.accuseOfNew(finding, writers, trials)
		}
	}
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// accuseOfNew suspects the trials that wrote the finding's line, else those that removed a use of the name on it.
func (f *failure) accuseOfNew(finding repair.Defect, writers, trials []*Trial) {
	outweighed := func(trial *Trial) bool { return finding.Priority <= cmp.Or(trial.Defect.Priority, commentPriority) }
	causes := writers
	if names := identifier.FindAllString(finding.Code, -1); len(causes) == 0 && len(names) > 0 {
		causes, _ = split(trials, func(trial *Trial) bool { return removesUse(trial, names[len(names)-1]) })
	}
	if len(causes) == 0 {
		causes = trials
	}
	if suspects, _ := split(causes, outweighed); len(suspects) > 0 {
		detail := fmt.Sprintf("%s then reports %s: %s", finding.Tool, finding.Rule, finding.Message)
		f.accuse(repair.Refusal{Reason: repair.NewFinding, Detail: detail}, suspects)
	}
}

func removesUse(trial *Trial, name string) bool {
	return slices.ContainsFunc(trial.Candidate.Edits, func(edit repair.Edit) bool {
		return strings.Count(string(trial.File.Source[edit.Start:edit.End]), name) > strings.Count(edit.Text, name)
	})
}

func (f *failure) accuse(refusal repair.Refusal, suspects []*Trial) {
	f.Refusal = refusal
	for _, trial := range suspects {
		if !f.suspects[trial].sure {
			f.suspects[trial] = suspicion{refusal, len(suspects) == 1}
		}
	}
}
