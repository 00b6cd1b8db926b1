package gate

import (
	"context"
	"slices"

	"reviewfix/internal/compose"
	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// round is one compilation with some trials applied.
type round struct {
	compile.Verdict
	trials []*Trial
	has    map[*Trial]bool
	files  *workspace.Workspace
	// edits holds the trials' own edits by line. Those that import what they need belong to none.
	edits map[line][]trialEdit
}

type line struct {
	path   string
	number int
}

type trialEdit struct {
	start, end int
	trial      *Trial
}

// try compiles trials together, and keeps what that shows about each of them.
func (l *language) try(ctx context.Context, trials []*Trial) (r *round, err error) {
	r = &round{trials: trials, has: setOf(trials), edits: map[line][]trialEdit{}}
	if len(trials) == 0 {
		return r, nil
	}
	r.files = trials[0].File.Workspace
	if r.Verdict, err = l.Compiler.Try(ctx, compose.Overlay(suggestionsOf(trials))); err != nil {
		return nil, err
	}
	for _, trial := range trials {
		for path, edits := range trial.Files() {
			for _, edit := range edits {
				for _, at := range r.linesOf(workspace.Place{Path: path, Start: edit.Start, End: edit.End}) {
					r.edits[at] = append(r.edits[at], trialEdit{edit.Start, edit.End, trial})
				}
			}
		}
	}
	l.learn(r)
	return r, nil
}

func (l *language) learn(r *round) {
	for _, problem := range r.Unresolved {
		for _, trial := range r.suspectsOf(problem) {
			l.unresolved[trial] = l.unresolved[trial] || !r.hasErrorAbout(problem.Name, trial)
		}
	}
	for _, path := range r.Partial {
		l.partial[path] = true
	}
	for _, dependency := range r.Depends {
		for _, reader := range r.owners(dependency.Reader) {
			for _, writer := range r.owners(dependency.Writer) {
				if reader != writer {
					link(l.neighbours, reader, writer)
					link(l.neighbours, writer, reader)
				}
			}
		}
	}
	if r.Reaches != nil && l.reaches == nil {
		l.reaches = map[*Trial]map[string]bool{}
	}
	for path, writers := range r.Reaches {
		for _, writer := range r.owners(writers...) {
			link(l.reaches, writer, path)
		}
	}
}

// hasErrorAbout reports whether a trial is suspected of an error in its own file, or about a name that it leaves unresolved.
// The error may be why, and the trial is refused for it or tried again without its rival.
func (r *round) hasErrorAbout(name string, trial *Trial) bool {
	return slices.ContainsFunc(r.Errors, func(problem compile.Problem) bool {
		return (problem.Path == trial.Defect.Path || name != "" && problem.Name == name) && slices.Contains(r.suspectsOf(problem), trial)
	})
}

func link[T comparable](links map[*Trial]map[T]bool, from *Trial, to T) {
	if links[from] == nil {
		links[from] = map[T]bool{}
	}
	links[from][to] = true
}

func (r *round) linesOf(place workspace.Place) (lines []line) {
	if file, err := r.files.File(place.Path); err == nil {
		for number, last := file.Lines.At(place.Start), file.Lines.At(max(place.Start, place.End-1)); number <= last; number++ {
			lines = append(lines, line{place.Path, number})
		}
	}
	return lines
}

func (r *round) trialsWhere(places []workspace.Place, fits func(trialEdit, workspace.Place) bool) (trials []*Trial) {
	for _, place := range places {
		for _, at := range r.linesOf(place) {
			for _, edit := range r.edits[at] {
				if fits(edit, place) {
					trials = append(trials, edit.trial)
				}
			}
		}
	}
	return distinct(trials)
}

// owners returns the trials that have an edit at one of some places.
func (r *round) owners(places ...workspace.Place) []*Trial {
	return r.trialsWhere(places, func(edit trialEdit, place workspace.Place) bool {
		return edit.start <= place.End && place.Start <= edit.end
	})
}

func (r *round) onLines(place workspace.Place) []*Trial {
	return r.trialsWhere([]workspace.Place{place}, func(trialEdit, workspace.Place) bool { return true })
}

// suspectsOf returns the trials that may be to blame for a problem, the likeliest first.
func (r *round) suspectsOf(problem compile.Problem) []*Trial {
	return distinct(slices.Concat(r.owners(problem.Place), r.onLines(problem.Place), r.owners(problem.Causes...)))
}

func distinct(trials []*Trial) []*Trial {
	if len(trials) < 2 {
		return trials
	}
	seen := map[*Trial]bool{}
	return slices.DeleteFunc(trials, func(trial *Trial) bool {
		isRepeated := seen[trial]
		seen[trial] = true
		return isRepeated
	})
}

func (r *round) meanings() map[*Trial]meanings {
	written := map[*Trial]meanings{}
	for _, binding := range r.Written {
		for _, trial := range r.owners(binding.Place) {
			if written[trial] == nil {
				written[trial] = meanings{}
			}
			written[trial][binding.Name] = append(written[trial][binding.Name], binding.Meaning)
		}
	}
	return written
}

// fault is a problem that some trial of a round must answer for.
type fault struct {
	path     string
	refusal  *repair.Refusal
	suspects []*Trial
}

func (l *language) faultsOf(r *round) (faults []fault) {
	add := func(problem compile.Problem, refusal *repair.Refusal) {
		faults = append(faults, fault{problem.Path, refusal, r.suspectsOf(problem)})
	}
	for _, problem := range r.Errors {
		add(problem, repair.CompileFailed.Because(problem.Message))
	}
	for _, problem := range r.Rebound {
		if !l.isMeant(r, problem) {
			add(problem, repair.ChangesMeaning.Because(problem.Message))
		}
	}
	for _, problem := range r.Unseen {
		if !l.isRisked(r, problem) {
			add(problem, l.unchecked(problem.Message))
		}
	}
	return append(faults, l.captures(r)...)
}

// anyBehind returns a problem's suspects or, if it has none, all the trials that reach its file.
func (l *language) anyBehind(r *round, problem compile.Problem) []*Trial {
	if suspects := r.suspectsOf(problem); len(suspects) > 0 {
		return suspects
	}
	return l.around(nil, r.trials, problem.Path)
}

// anyOnItsLines, in a candidate's Rebinds, stands for all the names on the lines that it edits.
const anyOnItsLines = "*"

// isMeant reports whether a trial says that it rebinds a name, or may do so on its own lines.
func (l *language) isMeant(r *round, problem compile.Problem) bool {
	suspects := l.anyBehind(r, problem)
	if slices.ContainsFunc(suspects, func(trial *Trial) bool { return slices.Contains(trial.Candidate.Rebinds, problem.Name) }) {
		return true
	}
	free, _ := split(r.onLines(problem.Place), func(trial *Trial) bool {
		return trial.Engine != ruleEngine && trial.Engine != plainEngine || slices.Contains(trial.Candidate.Rebinds, anyOnItsLines)
	})
	for _, trial := range free {
		l.rebinding[trial] = l.rebinding[trial] || !slices.Contains(trial.Candidate.Rebinds, anyOnItsLines)
	}
	return len(free) > 0
}

// isRisked lets what a reviewer asked for, or a model wrote, go out without the claim if nothing that can be seen refutes it.
func (l *language) isRisked(r *round, problem compile.Problem) bool {
	suspects := l.anyBehind(r, problem)
	risked, _ := split(suspects, func(trial *Trial) bool { return trial.Engine != ruleEngine })
	for _, trial := range risked {
		l.unresolved[trial] = true
	}
	return len(risked) > 0
}

// captures finds the names that a trial wrote, and that mean something else now than they did without its neighbours.
func (l *language) captures(r *round) (faults []fault) {
	for _, binding := range r.Written {
		for _, trial := range r.owners(binding.Place) {
			if alone := l.alone[trial][binding.Name]; len(alone) > 0 && !slices.Contains(alone, binding.Meaning) {
				refusal := repair.ChangesMeaning.Because("`" + binding.Name + "` would mean " + binding.Meaning + " instead of " + alone[0])
				faults = append(faults, fault{binding.Path, refusal, []*Trial{trial}})
			}
		}
	}
	return faults
}
