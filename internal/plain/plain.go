// Package plain carries out review comments that say exactly what to do, without a model.
//
// A comment is cut into clauses, and each is put in its plainest words. A kind of instruction is one file: the forms
// that a whole clause may have, and the edit. kinds.go names them all. One clause must be an instruction, the others
// must cast no doubt on it, and the edit must pass the checks of site.check.
package plain

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"reviewfix/repair"
)

// Engine answers plain instructions.
type Engine struct{}

// Name implements repair.Engine.
func (Engine) Name() string { return "plain" }

// Propose implements repair.Engine. The answer is empty if the comment is no instruction that is known here.
func (Engine) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	if request.Defect.Origin != repair.Reviewer || request.Previous != nil {
		return repair.Answer{}, nil
	}
	candidate, err := answer(request)
	var reason declined
	switch {
	case errors.As(err, &reason):
		return repair.Answer{Reason: string(reason)}, nil
	case errors.Is(err, errOtherKind):
		return repair.Answer{}, nil
	}
	candidate.Safe = false
	return repair.Answer{Candidates: []repair.Candidate{candidate}}, err
}

// kind is one thing that a reviewer can ask for.
type kind struct {
	forms func() []*regexp.Regexp
	// carryOut makes the edit. It gives errOtherKind if the words mean nothing here, and another kind may try.
	carryOut func(*site, words) (repair.Candidate, error)
}

// declined is a repair.Answer's reason.
type declined string

func (d declined) Error() string { return string(d) }

var errOtherKind = errors.New("not an instruction of this kind")

const (
	errAmbiguous       declined = "ambiguous: the comment does not single out one place in the marked code"
	errQuestion        declined = "question: the comment asks a question"
	errSeveralRequests declined = "several-requests: the comment asks for more than one thing"
	errVisible         declined = "visible-name: other files may use the name"
	errAlreadySo       declined = "unchanged: the code is already as the comment asks"
)

func wouldBreak(why string) error { return declined("would-break: " + why) }

func offer(summary string, edits ...repair.Edit) (repair.Candidate, error) {
	return repair.Candidate{Edits: edits, Summary: summary}, nil
}

func refuse(err error) (repair.Candidate, error) { return repair.Candidate{}, err }

func answer(request repair.Request) (repair.Candidate, error) {
	comment := request.Defect.Message
	if suggestionBlock().MatchString(comment) {
		return refuse(declined("has-suggestion: the comment holds a suggestion already"))
	}
	if len(comment) > maxCommentSize {
		return refuse(errOtherKind)
	}
	sentences := sentencesOf(comment)
	marked, found := newSite(request)
	if !found || tooLong(sentences) {
		return refuse(errOtherKind)
	}
	r := reading{site: marked, err: errOtherKind, sentences: len(sentences)}
	for _, sentence := range sentences {
		for first := 0; first < len(sentence); {
			first = r.read(sentence, first)
		}
	}
	if errors.Is(r.err, errOtherKind) {
		return refuse(r.err)
	}
	for _, part := range r.rest {
		if err := doubt(part); err != nil {
			return refuse(err)
		}
	}
	if !repliesAgree(request.Defect.Replies) {
		return refuse(declined("discussed: a later reply may have changed or withdrawn the request"))
	}
	return r.candidate, r.err
}

// reading is what a comment's clauses have come to so far.
type reading struct {
	site      *site
	sentences int
	candidate repair.Candidate
	err       error
	// rest holds the parts that are no instruction.
	rest []string
}

// echo repeats the request before it, as in "The cast is redundant, remove it".
var echo = lazily(`(?i)^(?:(?:remove|delete|drop)(?: it| them)?|(?:it |they )?(?:can|could|should) be (?:removed|deleted|dropped))$`)

// read takes the longest instruction that starts at a part of a sentence, or else that part. It returns the next part.
func (r *reading) read(said sentence, first int) (next int) {
	for end := len(said); end > first; end-- {
		clause, ok := said.clause(first, end)
		if !ok {
			continue
		}
		if r.err == nil && echo().MatchString(clause.text) {
			return end
		}
		clause.alone, clause.follows = r.sentences == 1 && end-first == len(said), slices.ContainsFunc(r.rest, isStatement)
		if candidate, err := r.site.carryOut(clause); !errors.Is(err, errOtherKind) {
			r.add(candidate, err)
			return end
		}
	}
	r.rest = append(r.rest, said[first])
	return first + 1
}

func isStatement(part string) bool { return plainWords(part).text != "" }

func (r *reading) add(candidate repair.Candidate, err error) {
	switch {
	case errors.Is(r.err, errOtherKind), r.err == nil && err != nil:
		r.candidate, r.err = candidate, err
	case r.err != nil || slices.Equal(r.candidate.Edits, candidate.Edits):
	case r.site.rewords(r.candidate) && r.site.rewords(candidate):
		r.candidate.Edits, r.candidate.Summary = append(r.candidate.Edits, candidate.Edits...), "Correct the words."
		if _, err := repair.Apply(r.site.request.Source, r.candidate.Edits); err != nil {
			r.err = errSeveralRequests
		}
	default:
		r.err = errSeveralRequests
	}
}

// rewords reports whether a candidate only replaces words of some text. Several such requests cannot disturb each other.
func (s *site) rewords(candidate repair.Candidate) bool {
	return !slices.ContainsFunc(candidate.Edits, func(edit repair.Edit) bool {
		return edit.Text == "" || edit.Start == edit.End || !s.isText(extent{edit.Start, edit.End})
	})
}

// carryOut gives a clause to the first kind that makes sense of it.
func (s *site) carryOut(said clause) (repair.Candidate, error) {
	for _, kind := range kinds {
		for _, form := range kind.forms() {
			found, matches := match(form, said)
			if !matches {
				continue
			}
			s.load()
			candidate, err := kind.carryOut(s, found)
			if err == nil {
				return s.check(candidate)
			}
			if !errors.Is(err, errOtherKind) {
				return refuse(err)
			}
		}
	}
	return refuse(errOtherKind)
}
