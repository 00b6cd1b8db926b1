package pointer

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/gate"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// DefaultWidth is the published method's beam width.
const DefaultWidth = 10

// Engine answers reviewers' comments with a trained model.
type Engine struct {
	// Width is the number of beams, and so the most candidates in an answer.
	Width int
	// Threshold is the least probability of a candidate.
	Threshold float64

	header  Header
	network *network
}

// Name implements repair.Engine.
func (*Engine) Name() string { return "local-model" }

// Propose implements repair.Engine.
func (e *Engine) Propose(ctx context.Context, request repair.Request) (repair.Answer, error) {
	defect := request.Defect
	switch {
	case defect.Origin != repair.Reviewer || defect.StartLine == 0 || request.Previous != nil:
		return repair.Answer{}, nil
	case !slices.Contains(e.header.FileTypes, FileType(defect.Path)):
		return repair.Answer{Reason: "other-language: the local model was trained on " + strings.Join(e.header.FileTypes, ", ")}, nil
	case text.HasSuggestion(defect.Message):
		return repair.Answer{Reason: "has-suggestion"}, nil
	case len(defect.Replies) > 0:
		return repair.Answer{Reason: "discussion: the local model does not read replies"}, nil
	}
	w := e.header.window(request)
	if len(w.code) == 0 {
		return repair.Answer{}, nil
	}
	fixes, err := search{e.Width, e.header.OutputTokens, e.Threshold, w.usable(workspace.FileOf(request))}.run(ctx, e.network, w.input())
	if err != nil {
		return repair.Answer{}, err
	}
	if len(fixes) == 0 {
		return repair.Answer{Reason: fmt.Sprintf("low-confidence: the local model has no fix with a probability of %g", e.Threshold)}, nil
	}
	var answer repair.Answer
	for _, fix := range fixes {
		summary := fmt.Sprintf("Follows the comment as the local model reads it, with a probability of %.2f.", fix.probability)
		answer.Candidates = append(answer.Candidates, repair.Candidate{Edits: w.edits(fix.changes), Summary: summary})
	}
	return answer, nil
}

// usable returns a test of whether changes give a text that it has not seen, with no new syntax error.
func (w *window) usable(file *workspace.File) func([]Change) bool {
	seen := [][]byte{w.source}
	return func(changes []Change) bool {
		edits := w.edits(changes)
		fixed, err := repair.Apply(w.source, edits)
		if err != nil || slices.ContainsFunc(seen, func(other []byte) bool { return bytes.Equal(other, fixed) }) {
			return false
		}
		seen = append(seen, fixed)
		return gate.Parse(file, edits) == nil
	}
}
