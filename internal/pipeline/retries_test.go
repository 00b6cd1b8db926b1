package pipeline_test

import (
	"context"
	"strings"
	"testing"

	"reviewfix/repair"
)

// learner gives a new broken fix each time, until it has been refused so often.
type learner struct {
	needs int
	asked *int
}

func (learner) Name() string { return "learner" }

func (l learner) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	edit := repair.Edit{Start: request.Defect.Start, End: request.Defect.End, Text: "right();"}
	if *l.asked++; *l.asked <= l.needs {
		edit.Text = strings.Repeat("(", *l.asked)
	}
	return repair.Answer{Candidates: []repair.Candidate{{Edits: []repair.Edit{edit}}}}, nil
}

func TestAModelGetsThreeMoreTries(t *testing.T) {
	for needs, want := range map[int]string{3: "right();", 4: "a: syntax-error"} {
		c, asked := newCheckout(t, calls), 0
		c.SlowEngines = []repair.Engine{learner{needs, &asked}}
		if _, err := c.expect(t, c.calls("a"), want); err != nil || asked != 4 {
			t.Errorf("asked %d times, with %v", asked, err)
		}
	}
}
