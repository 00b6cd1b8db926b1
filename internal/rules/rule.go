// Package rules repairs the findings of Java analyzers without a model.
//
// A rule is one file: its documentation, the shape of code that it is about, and its fix.
// The files family_*.go name them all, and package java answers the questions that they share.
package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Doc is a rule's page in the manual.
type Doc struct {
	// Name is the first of the rule's names, and is filled in by All.
	Name string `json:"name"`
	// PMD holds PMD 7's names, and PMD6 the older names that differ from them.
	PMD        []string `json:"pmd,omitempty"`
	PMD6       []string `json:"pmd6,omitempty"`
	SpotBugs   []string `json:"spotbugs,omitempty"`
	Checkstyle []string `json:"checkstyle,omitempty"`

	// Summary is one sentence that says what the fix does.
	Summary string `json:"summary"`
	// Before and After are members of a class, or a whole file if they start with "import " or "package ".
	// Tests show Before to the real analyzer, and expect the fix to give After.
	Before string `json:"before"`
	After  string `json:"after"`
	Safety Safety `json:"safety"`
	// Changes says when and how the fix changes behaviour. It is empty for a safe rule.
	Changes string `json:"changes,omitempty"`
	// Declines says when the rule offers no fix.
	Declines string `json:"declines,omitempty"`
}

// Safety tells whether a rule's fixes keep the program's behaviour.
type Safety string

// The degrees of safety.
const (
	Safe      Safety = "safe"
	Sometimes Safety = "sometimes"
	Unsafe    Safety = "unsafe"
)

// Answer is the reply to "are the fixes safe?".
func (s Safety) Answer() string {
	return map[Safety]string{Safe: "yes", Sometimes: "sometimes", Unsafe: "no"}[s]
}

// Fact is a line of a rule's page.
type Fact struct{ Label, Text string }

// Facts lists what a rule's page says below the example.
func (d Doc) Facts() []Fact {
	return slices.DeleteFunc([]Fact{
		{"Safe", strings.TrimSpace(d.Safety.Answer() + ". " + d.Changes)},
		{"Declines when", d.Declines},
		{"PMD 7", strings.Join(d.PMD, ", ")},
		{"PMD 6 also", strings.Join(d.PMD6, ", ")},
		{"SpotBugs", strings.Join(d.SpotBugs, ", ")},
		{"Checkstyle", strings.Join(d.Checkstyle, ", ")},
	}, func(fact Fact) bool { return fact.Text == "" })
}

// Names lists the rule's names under every tool.
func (d Doc) Names() []string { return slices.Concat(d.PMD, d.SpotBugs, d.PMD6, d.Checkstyle) }

// rule is a kind of defect and its repair.
type rule struct {
	Doc
	// shape reports whether a node is the construct that the rule is about. The engine picks the one that a finding
	// means, and calls the finding stale if there is none. Keep it broad and cheap: reasons to decline belong in fix.
	shape func(*syntax.Node) bool
	// fixLine takes the place of fix for a defect of a line's layout, which may lie in a comment and so in no node.
	fixLine func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer
	// hasOtherForms is set if the defect can also be written in ways that the shape leaves out, as one found in class files can.
	// A finding that fits no node is then not stale, and a model may try it.
	hasOtherForms bool
	// fits, if set, reports whether a finding's message can be about a node of the shape. The others are passed over.
	fits func(*syntax.Node, repair.Defect) bool
	// certain, if set, reports whether the file or the message proves that a node of the shape is the defect.
	// It is asked when a finding without a column fits several nodes: those that are certain are all fixed.
	certain func(*syntax.Node, repair.Defect) bool
	// fix answers with safe, unsafe or decline. The engine moves any comment that the edits would drop.
	// An author may accept any subset of the fixes, so the edits must be right beside every fix that they do not overlap.
	fix func(*syntax.Node, repair.Defect) repair.Answer
	// rebinds holds the names that the fix keeps and gives another overload or declaration. The compile check refuses any other.
	rebinds []string
	// span, if set, gives the first and last node that a model needs to rewrite. By default that is the statement.
	span func(*syntax.Node) (first, last *syntax.Node)
}

// The reasons for which rules decline.
const (
	stale           = repair.Stale           // The code is not what the finding describes.
	ambiguous       = repair.Ambiguous       // The finding fits several places.
	unparsed        = repair.Unparsed        // The grammar does not know the code at the finding.
	falsePositive   = repair.FalsePositive   // The code shows that the analyzer is wrong.
	sideEffects     = repair.SideEffects     // The fix would drop, repeat or reorder an effect.
	unknownType     = repair.UnknownType     // The fix depends on a declaration that cannot be seen.
	framework       = repair.Framework       // An annotation or serialization may depend on the code.
	noMechanicalFix = repair.NoMechanicalFix // The repair needs judgement.
)

// safe offers edits that keep the behaviour for every input. The summary is one sentence.
func safe(summary string, edits ...repair.Edit) repair.Answer {
	return repair.Answer{Candidates: []repair.Candidate{{Edits: edits, Summary: summary, Safe: true}}}
}

// unsafe offers edits that may change behaviour. The summary is one sentence, which also says how.
func unsafe(summary string, edits ...repair.Edit) repair.Answer {
	return repair.Answer{Candidates: []repair.Candidate{{Edits: edits, Summary: summary}}}
}

// offer is safe if change is empty, and otherwise unsafe. It makes one sentence of two clauses without full stops.
func offer(action, change string, edits ...repair.Edit) repair.Answer {
	if change == "" {
		return safe(action+".", edits...)
	}
	return unsafe(action+"; "+change+".", edits...)
}

func decline(code repair.Reason, detail string) repair.Answer { return repair.Decline(code, detail) }

// relyingOn says what a fix assumes, and only a compiler with the whole class path could confirm. Empty is nothing.
func relyingOn(unseen string, answer repair.Answer) repair.Answer {
	for i := range answer.Candidates {
		answer.Candidates[i].Unseen = unseen
	}
	return answer
}

// rebinding is a rule's rebinds for names that differ from fix to fix.
func rebinding(answer repair.Answer, names ...string) repair.Answer {
	for i := range answer.Candidates {
		answer.Candidates[i].Rebinds = append(answer.Candidates[i].Rebinds, names...)
	}
	return answer
}

// ofKind is the shape of a rule that is about every node of some kinds.
func ofKind(kinds ...string) func(*syntax.Node) bool {
	return func(node *syntax.Node) bool { return node.Is(kinds...) }
}

// always is certain for a rule whose shape alone proves the defect.
func always(*syntax.Node, repair.Defect) bool { return true }
