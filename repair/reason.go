package repair

import "strings"

// Reason is the code under which a defect gets no suggestion. Users filter on these, so they are few and stable.
// Those that several parts share are here. An engine may have more of its own.
type Reason string

// Why a defect is not attempted.
const (
	OutsideChange     Reason = "outside-change"
	Excluded          Reason = "excluded"
	Generated         Reason = "generated"
	Noise             Reason = "noise"
	HasSuggestion     Reason = "has-suggestion"
	NoLocation        Reason = "no-location"
	NoFile            Reason = "no-file"
	AmbiguousPath     Reason = "ambiguous-path"
	OutsideRepository Reason = "outside-repository"
	TooLarge          Reason = "too-large"
	TooDeep           Reason = "too-deep"
	Unreadable        Reason = "unreadable"
	NotUTF8           Reason = "not-utf8"
	Ignored           Reason = "ignored" // By git.
	Secret            Reason = "secret"
)

// Why an engine has no candidate.
const (
	Stale           Reason = "stale" // The code is not what was reported. No later engine is asked.
	Ambiguous       Reason = "ambiguous"
	Unparsed        Reason = "unparsed"
	FalsePositive   Reason = "false-positive"
	SideEffects     Reason = "side-effects"
	UnknownType     Reason = "unknown-type"
	Framework       Reason = "framework" // An annotation, reflection or serialization may depend on the code.
	StillUsed       Reason = "still-used"
	VisibleName     Reason = "visible-name"  // The name may be used where no compiler looks.
	UnknownScope    Reason = "unknown-scope" // Not every use of the name can be found.
	NameTaken       Reason = "name-taken"
	WouldBreak      Reason = "would-break"
	NoMechanicalFix Reason = "no-mechanical-fix"
	CallLimit       Reason = "call-limit"
	EngineFailed    Reason = "engine-failed"
	NoEngine        Reason = "no-engine"
)

// Why a candidate is withheld.
const (
	Unchanged      Reason = "unchanged"
	InvalidEdit    Reason = "invalid-edit"
	Suppression    Reason = "suppression"
	SyntaxError    Reason = "syntax-error"
	Overlap        Reason = "overlap"
	Unchecked      Reason = "unchecked" // It depends on something that could not be seen.
	CompileFailed  Reason = "compile-failed"
	ChangesMeaning Reason = "changes-meaning" // It compiles, but a name that it kept means something else.
	Conflict       Reason = "conflict"        // It is right alone, but not beside another fix.
	FormatFailed   Reason = "format-failed"   // The formatter rejects or undoes it.
	BuildFailed    Reason = "build-failed"
	AnalyzerFailed Reason = "analyzer-failed"
	FindingRemains Reason = "finding-remains"
	NewFinding     Reason = "new-finding"
	BaselineBroken Reason = "baseline-broken"
	TimeBudget     Reason = "time-budget"
	GateFailed     Reason = "gate-failed"
)

// Refusal is why a defect has no candidate, or a candidate is withheld.
type Refusal struct {
	Reason Reason
	// Detail is for people, and for the engine on a retry. It may hold untrusted text.
	Detail string
}

// Because gives a reason its detail.
func (r Reason) Because(detail string) *Refusal { return &Refusal{r, detail} }

// Error has the form of Answer.Reason.
func (r Refusal) Error() string {
	if r.Detail == "" {
		return string(r.Reason)
	}
	return string(r.Reason) + ": " + r.Detail
}

// Decline is the answer of an engine that knows a defect's kind, and has no fix for it.
func Decline(reason Reason, detail string) Answer {
	return Answer{Reason: Refusal{reason, detail}.Error()}
}

// Refusal is the answer's Reason in its parts. It is zero if the answer gives none.
func (a Answer) Refusal() Refusal {
	reason, detail, _ := strings.Cut(a.Reason, ": ")
	return Refusal{Reason(reason), detail}
}
