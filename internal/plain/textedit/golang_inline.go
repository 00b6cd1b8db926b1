package textedit

import (
	"slices"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// inline serves a variable whose one use is in the statement after it.
func (g goGrammar) inline(intent english.Inline) (repair.Candidate, error) {
	variable, err := g.markedVariable(intent.Named)
	if err != nil || !variable.statement.Is("AssignStmt") {
		return refuse(marked.ErrNoFit)
	}
	name, statement := variable.name.Text(), variable.statement
	uses := slices.DeleteFunc(g.mentionsIn(statement.Parent, name), func(n *syntax.Node) bool { return n.Start < statement.End })
	switch {
	case len(uses) == 0:
		return refuse(marked.ErrNoFit)
	case len(uses) > 1:
		return refuse(repair.StillUsed.Because("the variable has another use"))
	case intent.Returned && !uses[0].Parent.Is("ReturnStmt"), len(g.CommentsIn(g.Line(statement.EndLine()))) > 0:
		return refuse(marked.ErrAmbiguous)
	case g.needsAVariable(uses[0], variable.value):
		return refuse(repair.WouldBreak.Because("the value of " + name + " would not mean the same there"))
	case !g.runsFirst(uses[0], statement.Next(), variable.value):
		return refuse(repair.SideEffects.Because("the value of " + name + " would be computed at another time"))
	}
	return offer("Inline "+name+".", g.Cut(marked.Of(statement)), marked.Of(uses[0]).With(asOperand(variable.value, uses[0])))
}

// needsAVariable reports whether a use may change the variable, which is a copy, or computes with the type that it gave a constant.
func (g goGrammar) needsAVariable(use, value *syntax.Node) bool {
	isBase := use.Previous() == nil && use.Parent.Is("SelectorExpr", "IndexExpr", "SliceExpr", "KeyValueExpr")
	isWritten := g.Before(use.Start).Text == "&" || among(g.After(use.End).Text, assignments+" ++ --") ||
		use.Parent.Is("AssignStmt") && marked.Has(g.CodeIn(between(use.End, use.Parent.End)), "= :=")
	mayBeFraction := use.Parent.Is("BinaryExpr") && len(nodesIn(use.Parent, isFraction))+len(nodesIn(value, isFraction)) > 0
	return isWritten || mayBeFraction || isBase && !value.Is("CallExpr")
}

// runsFirst reports whether a statement computes a use once, and does nothing before that which the value could notice or disturb.
func (g goGrammar) runsFirst(use, statement, value *syntax.Node) bool {
	head := statement
	if statement.Is("IfStmt") {
		head = statement.Children[0]
	} else if !statement.Is("ReturnStmt", "ExprStmt", "AssignStmt", "DeferStmt", "GoStmt") {
		return false
	}
	if use.Start < head.Start || use.End > head.End {
		return false
	}
	acts := len(nodesIn(value, g.acts)) > 0
	for n := use; n != head; n = n.Parent {
		if n.Parent.Is("FuncLit") || acts && n.Previous() != nil && among(g.Before(n.Start).Text, "&& ||") {
			return false
		}
		for _, other := range n.Parent.Children {
			if other != n && !g.commutes(other, acts) {
				return false
			}
		}
	}
	return true
}

func (g goGrammar) acts(n *syntax.Node) bool {
	return n.Is("CallExpr") && !among(n.Children[0].Text(), "len cap") || n.Is("UnaryExpr") && g.After(n.Start).Text == "<-"
}

// commutes holds for later operands too, as Go does not say whether it reads a variable before or after a call beside it.
func (g goGrammar) commutes(other *syntax.Node, valueActs bool) bool {
	if len(nodesIn(other, g.acts)) > 0 {
		return false
	}
	isCallee := other.Previous() == nil && other.Parent.Is("CallExpr") && len(g.CodeIn(marked.Of(other))) <= 3
	isTarget := other.Is("Ident") && other.Parent.Is("AssignStmt") && among(g.After(other.End).Text, "= :=")
	isSelected := g.Before(other.Start).Text == "."
	return !valueActs || isCallee || isTarget || isSelected || other.Is("BasicLit") || among(other.Text(), "nil true false")
}
