package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	answer := decline(stale, "the code here is not what the finding describes")
	for _, node := range nodes {
		answer = combine(answer, r.fixNode(node, defect))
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
		answer.Candidates[i].Edits = java.KeepComments(node.Tree, candidate.Edits)
	}
	return answer
}

// combine makes one fix of those for two nodes. Where they overlap, the first stands alone.
func combine(first, second repair.Answer) repair.Answer {
	if len(first.Candidates) == 0 {
		return second
	}
	if len(second.Candidates) == 0 {
		return first
	}
	both, other := first.Candidates[0], second.Candidates[0]
	for _, edit := range other.Edits {
		if slices.ContainsFunc(both.Edits, func(made repair.Edit) bool { return edit.Start < made.End && made.Start < edit.End || edit == made }) {
			return first
		}
	}
	both.Edits = slices.Concat(both.Edits, other.Edits)
	if both.Safe && !other.Safe {
		both.Safe, both.Summary = false, other.Summary
	}
	return repair.Answer{Candidates: []repair.Candidate{both}}
}
