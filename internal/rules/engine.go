package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Engine proposes the built-in rules' fixes.
type Engine struct{}

// Name implements repair.Engine.
func (Engine) Name() string { return "rule" }

// Propose implements repair.Engine. The answer is empty if no rule has the finding's name.
func (Engine) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	return Run(nameOf(request), request), nil
}

// Run applies the rule with a name to the place of any defect, such as the lines that a reviewer marked.
// The answer is empty if there is no such rule, or the file is not Java.
func Run(name string, request repair.Request) repair.Answer {
	request.Defect.Rule = name
	rule := ruleFor(request.Defect)
	if rule == nil {
		return repair.Answer{}
	}
	if rule.fixLine != nil {
		return rule.answerLine(workspace.FileOf(request), request.Defect)
	}
	return rule.answer(workspace.FileOf(request), request.Defect)
}

// FixRange gives the lines that the repair of a finding has to change, even where the rule declines.
// It fails if no rule knows the finding, or its code is not there.
func FixRange(source []byte, defect repair.Defect) (first, last int, found bool) {
	rule := ruleFor(defect)
	if rule == nil {
		return 0, 0, false
	}
	tree, err := workspace.Alone(defect.Path, source).Tree()
	if err != nil {
		return 0, 0, false
	}
	for _, node := range rule.locate(tree, defect) {
		from, to := java.Statement(node), java.Statement(node)
		if rule.span != nil {
			from, to = rule.span(node)
		}
		end := to.EndLine()
		if rule.span == nil && node != to {
			end = max(node.EndLine(), headEndLine(to))
		}
		first, last = min(cmp.Or(first, from.StartLine()), from.StartLine()), max(last, end)
	}
	return first, last, first > 0
}

// All documents the rules, in the order of their names.
func All() []Doc {
	var docs []Doc
	for _, rule := range list {
		docs = append(docs, rule.doc())
	}
	slices.SortFunc(docs, func(a, b Doc) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return docs
}

func (r *rule) doc() Doc {
	doc := r.Doc
	doc.Name, doc.Before, doc.After = doc.Names()[0], strings.Trim(doc.Before, "\n"), strings.Trim(doc.After, "\n")
	return doc
}

func (r *rule) answer(file *workspace.File, defect repair.Defect) repair.Answer {
	tree, err := file.Tree()
	if err != nil {
		return decline(unparsed, err.Error())
	}
	if defect.StartLine <= 0 || defect.StartLine > tree.Lines.Count() || defect.Origin == repair.Reviewer || hasColumns(tree, defect) {
		return r.answerIn(tree, defect)
	}
	// Findings without columns are alike if they share a line, and each of them fits all of its nodes.
	answers := syntax.Derived(tree.Root, func(*syntax.Node) *lineAnswers { return new(lineAnswers) })
	key := lineFinding{defect.Tool, defect.Rule, defect.Message, defect.Symbol, defect.StartLine, defect.EndLine}
	answer, _ := answers.LoadOrStore(key, sync.OnceValue(func() repair.Answer { return r.answerIn(tree, defect) }))
	known := answer.(func() repair.Answer)()
	known.Candidates = slices.Clone(known.Candidates)
	return known
}

type lineAnswers struct{ sync.Map }

type lineFinding struct {
	tool, rule, message, symbol string
	first, last                 int
}

func (r *rule) answerIn(tree *syntax.Tree, defect repair.Defect) repair.Answer {
	nodes := r.locate(tree, defect)
	if r.fits != nil && defect.Origin != repair.Reviewer {
		nodes = slices.DeleteFunc(nodes, func(node *syntax.Node) bool { return !r.fits(node, defect) })
	}
	if len(nodes) == 0 && r.hasOtherForms && holdsCode(tree, defect.StartLine) {
		return decline(noMechanicalFix, "the code here has no form that the rule can repair")
	}
	if len(nodes) > 1 {
		nodes = slices.DeleteFunc(nodes, func(node *syntax.Node) bool { return r.certain == nil || !r.certain(node, defect) })
		if len(nodes) == 0 {
			return decline(ambiguous, "the finding has no column, and fits several places")
		}
	}
	return r.fixAll(nodes, defect)
}

// fixAll makes one fix of those for the nodes. Where two overlap, the later is left out.
func (r *rule) fixAll(nodes []*syntax.Node, defect repair.Defect) repair.Answer {
	answer, taken := decline(stale, "the code here is not what the finding describes"), editedBytes{}
	for _, node := range nodes {
		switch next := r.fixNode(node, defect); {
		case len(answer.Candidates) == 0:
			if answer = next; len(nodes) > 1 && len(next.Candidates) > 0 {
				taken.take(next.Candidates[0].Edits)
			}
		case len(next.Candidates) > 0 && taken.take(next.Candidates[0].Edits):
			answer.Candidates = []repair.Candidate{joined(answer.Candidates[0], next.Candidates[0])}
		}
	}
	return answer
}

func (r *rule) fixNode(node *syntax.Node, defect repair.Defect) repair.Answer {
	if java.Unparsed(node) {
		return decline(unparsed, "the Java grammar does not know the code here")
	}
	answer := r.fix(node, defect)
	for i, candidate := range answer.Candidates {
		if java.RewritesUnparsed(node.Tree, candidate.Edits) {
			return decline(unparsed, "the Java grammar does not know all the code that the fix changes")
		}
		if java.NamesHiddenPackage(node.Tree, candidate.Edits) {
			return decline(noMechanicalFix, "a variable named java hides the package that the fix needs")
		}
		candidate.Imports = union(candidate.Imports, java.ClassesWritten(node.Tree, candidate.Edits))
		candidate.Edits = java.KeepComments(node.Tree, candidate.Edits)
		candidate.Rebinds = union(candidate.Rebinds, r.rebinds)
		answer.Candidates[i] = candidate
	}
	return answer
}

// editedBytes holds the bytes that edits replace, and the edits that only insert.
type editedBytes map[repair.Edit]bool

// take adds edits, unless one of them overlaps or repeats an earlier one.
func (taken editedBytes) take(edits []repair.Edit) bool {
	var marks []repair.Edit
	for _, edit := range edits {
		marks = append(marks, edit)
		for offset := edit.Start; offset < edit.End; offset++ {
			marks = append(marks, repair.Edit{Start: offset, End: offset + 1})
		}
	}
	isInside := func(edit repair.Edit) bool {
		return taken[repair.Edit{Start: edit.Start - 1, End: edit.Start}] && taken[repair.Edit{Start: edit.Start, End: edit.Start + 1}]
	}
	if slices.ContainsFunc(marks, func(mark repair.Edit) bool { return taken[mark] }) || slices.ContainsFunc(edits, isInside) {
		return false
	}
	for _, mark := range marks {
		taken[mark] = true
	}
	return true
}

func joined(both, other repair.Candidate) repair.Candidate {
	both.Edits = append(both.Edits, other.Edits...)
	both.Imports, both.Rebinds = union(both.Imports, other.Imports), union(both.Rebinds, other.Rebinds)
	both.Unseen = cmp.Or(both.Unseen, other.Unseen)
	for path, edits := range other.Elsewhere {
		if both.Elsewhere == nil {
			both.Elsewhere = map[string][]repair.Edit{}
		}
		both.Elsewhere[path] = append(both.Elsewhere[path], edits...)
	}
	if both.Safe && !other.Safe {
		both.Safe, both.Summary = false, other.Summary
	}
	return both
}

func union(names, others []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, others))))
}
