// Package plain carries out review comments that say exactly what to do, without a model.
//
// Package english reads a comment into intents. Package javaedit makes a refactoring of an intent in Java, and package
// textedit an edit in any language. One clause must be an instruction, and the others must cast no doubt on it.
package plain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/javaedit"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Engine answers plain instructions.
type Engine struct{}

// Name implements repair.Engine.
func (Engine) Name() string { return "plain" }

// Propose implements repair.Engine. A comment that is no instruction known here is declined as repair.NoEngine.
func (Engine) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	defect := request.Defect
	if defect.Origin != repair.Reviewer || request.Previous != nil {
		return repair.Answer{}, nil
	}
	if text.HasSuggestion(defect.Message) {
		return repair.Decline(repair.HasSuggestion, "the comment holds a suggestion already"), nil
	}
	return carryOut(request), nil
}

func carryOut(request repair.Request) repair.Answer {
	comment, reach := english.CutReach(request.Defect.Message)
	work := job{code: sync.OnceValue(func() *marked.Code { return marked.For(request) }), reach: reach}
	if refusal := cmp.Or(english.Read(comment, request.Defect.Replies, work.try), work.refusal, work.vagueness); refusal != nil {
		return repair.Answer{Reason: refusal.Error()}
	}
	if work.candidate == nil {
		return repair.Decline(repair.NoEngine, english.WhyNot(comment)+"; a model may repair it, with --model-url")
	}
	work.candidate.Safe = false
	return repair.Answer{Candidates: []repair.Candidate{keptAligned(work.code(), *work.candidate)}}
}

// job is what the intents of one comment have come to so far.
type job struct {
	code      func() *marked.Code
	reach     english.Reach
	candidate *repair.Candidate
	refusal   error
	// vagueness is why a remark such as "unused" could not be carried out. An order to remove something settles what it meant.
	vagueness error
}

// try carries out an intent, and reports whether it fits the marked code.
func (j *job) try(intent english.Intent) bool {
	code := j.code()
	if code == nil {
		return false
	}
	candidate, err := inItsLanguage(code, intent)
	switch {
	case errors.Is(err, marked.ErrNoFit):
		return false
	case errors.Is(err, marked.ErrAmbiguous) && code.First < code.Last:
		if all, found := onEachMarkedLine(code, intent); found {
			candidate, err = all, nil
		}
	case err == nil && j.reach != english.Reach{}:
		candidate = repeated(code, intent, candidate, j.reach)
	}
	if removal, removes := intent.(english.Remove); removes && err == nil {
		j.vagueness = nil
	} else if removes && errors.Is(err, marked.ErrAmbiguous) && !removal.Ordered && removal.Noun.IsVague() {
		j.vagueness = err
		return true
	}
	if j.refusal = cmp.Or(j.refusal, err); j.refusal == nil {
		j.refusal = j.add(candidate)
	}
	return true
}

func inItsLanguage(code *marked.Code, intent english.Intent) (repair.Candidate, error) {
	if code.Language() == syntax.Java && code.Root != nil {
		return javaedit.CarryOut(code, intent)
	}
	return textedit.CarryOut(code, intent)
}

func fitsNothing(err error) bool {
	return errors.Is(err, marked.ErrNoFit) || errors.Is(err, marked.ErrAlreadySo)
}

func (j *job) add(candidate repair.Candidate) error {
	switch {
	case j.candidate == nil:
		j.candidate = &candidate
	case slices.Equal(j.candidate.Edits, candidate.Edits):
	case j.rewords(*j.candidate) && j.rewords(candidate):
		j.candidate.Edits, j.candidate.Summary = append(j.candidate.Edits, candidate.Edits...), "Correct the words."
		if _, overlap := repair.Apply(j.code().Source, j.candidate.Edits); overlap != nil {
			return english.ErrSeveralRequests
		}
	default:
		return english.ErrSeveralRequests
	}
	return nil
}

// rewords reports whether a candidate only replaces words of some text. Several such requests cannot disturb each other.
func (j *job) rewords(candidate repair.Candidate) bool {
	return !slices.ContainsFunc(candidate.Edits, func(edit repair.Edit) bool {
		return edit.Text == "" || edit.Start == edit.End || !j.code().IsText(marked.OfEdit(edit))
	})
}
