package prompt

import (
	"fmt"
	"strings"
)

// Kind names one of the eight prompts.
type Kind string

// The prompts, by the hints that they give. P1 and P2 are meant for a model that was not tuned.
const (
	P1 Kind = "p1" // None; asks for code only.
	P2 Kind = "p2" // The comment; asks for code only.
	P3 Kind = "p3" // None.
	P4 Kind = "p4" // The location.
	P5 Kind = "p5" // The fix range.
	P6 Kind = "p6" // The comment.
	P7 Kind = "p7" // The comment and the fix range.
	P8 Kind = "p8" // Those, and the file and the project around them. It asks for search and replace blocks.
)

// Form is what the model is asked to answer with. Either is accepted, whichever was asked for.
type Form string

// The forms of an answer.
const (
	WholeFunction Form = "function"
	RangeOnly     Form = "range"
)

// Style chooses a prompt.
type Style struct {
	Kind Kind
	Form Form
}

var (
	// Default suits a capable chat model that was not tuned.
	Default = Style{P8, WholeFunction}
	// Compact is for plain completions and for tuning, where each token of the prompt costs.
	Compact = Style{P7, WholeFunction}
)

// ParseStyle reads the values of --prompt and --answer.
func ParseStyle(kind, form string) (Style, error) {
	style := Style{Kind(strings.ToLower(kind)), Form(strings.ToLower(form))}
	switch {
	case tasks[style.Kind] == "" && style.Kind != P8:
		return Style{}, fmt.Errorf("--prompt must be one of p1 to p8, not %q", kind)
	case style.Form != WholeFunction && style.Form != RangeOnly:
		return Style{}, fmt.Errorf("--answer must be function or range, not %q", form)
	case style.Form == RangeOnly && !style.showsRange():
		return Style{}, fmt.Errorf("--answer range needs a prompt that shows the range: use p5 or p7, not %s", style.Kind)
	}
	return style, nil
}

// showsRange reports whether the prompt marks a fix range.
func (s Style) showsRange() bool { return s.Kind == P5 || s.Kind == P7 }

func (s Style) showsComment() bool { return s.Kind == P2 || s.Kind == P6 || s.Kind == P7 }

// Tuned models depend on this wording, so it is a stored format.
var tasks = map[Kind]string{
	P1: "Fix the defect in the code. Reply with only the whole fixed code, and no explanation",
	P2: "Fix the code as //<Comment> asks. Reply with only the whole fixed code, and no explanation",
	P3: "Fix the defect in the code.",
	P4: "Fix the defect below [BUG_LOCATION].",
	P5: "Fix the defect between [FIX_START] and [FIX_END].",
	P6: "Fix the code as //<Comment> asks.",
	P7: "Fix the code between [FIX_START] and [FIX_END] as //<Comment> asks.",
}

func (s Style) instruction() string {
	instruction := tasks[s.Kind]
	switch {
	case s.Form == RangeOnly:
		instruction += " Reply with only those lines, or [DELETE]"
	case s.Kind != P1 && s.Kind != P2:
		instruction += " Reply with the whole fixed code"
	}
	if s.showsComment() {
		instruction += ", or NO_CHANGE if it asks for none"
	}
	return instruction + "."
}
