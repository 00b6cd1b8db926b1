package dataset

import (
	"io"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/prompt"
)

// FixRange says where a prompt's fix range comes from.
type FixRange string

// The sources of a fix range. Only a predicted one can be had in use. A widened one is the predicted one, grown to hold the fix.
const (
	Predicted FixRange = "predicted"
	Known     FixRange = "known"
	Widened   FixRange = "widened"
)

// Range is the fix range to give to prompt.New. It is nil for the predicted one.
func (p Problem) Range(source FixRange) *fixrange.Range {
	if source != Known && source != Widened {
		return nil
	}
	lines := fixrange.Known(p.Request.Source, p.Fixed)
	if source == Widened {
		lines = lines.Union(fixrange.Predict(p.Request.Defect, p.Request.Source))
	}
	return &lines
}

// Export says how records become training examples.
type Export struct {
	Style    prompt.Style
	FixRange FixRange
	// Completion writes a prompt and its completion instead of a chat's messages.
	Completion bool
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type example struct {
	Messages   []message `json:"messages,omitempty"`
	Prompt     string    `json:"prompt,omitempty"`
	Completion string    `json:"completion,omitempty"`
}

// Write writes an example for each record, as JSON Lines. It counts, by reason, the records that give none.
func (e Export) Write(output io.Writer, records []Record) (leftOut map[string]int, err error) {
	encoder, leftOut := newEncoder(output), map[string]int{}
	for _, record := range records {
		example, reason := e.example(record.Problem())
		if reason != "" {
			leftOut[reason]++
		} else if err := encoder.Encode(example); err != nil {
			return nil, err
		}
	}
	return leftOut, nil
}

func (e Export) example(problem Problem) (result example, reason string) {
	question, refusal := prompt.New(e.Style, problem.Request, problem.Range(e.FixRange))
	if question == nil {
		return example{}, refusal.Detail
	}
	answer, holdsFix := question.Target(problem.Fixed)
	for _, other := range problem.Others {
		if other.Before != other.After {
			blocks, isShown := question.TargetIn(other.Path, []byte(other.After))
			answer, holdsFix = answer+"\n\n"+blocks, holdsFix && isShown
		}
	}
	switch {
	case !holdsFix:
		return example{}, "the fix changes lines that the answer cannot hold"
	case e.Completion:
		return example{Prompt: question.Text(), Completion: answer}, ""
	}
	return example{Messages: []message{{"user", question.Text()}, {"assistant", answer}}}, ""
}
