package textedit

import (
	"reviewfix/internal/golang"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// goGrammar leaves Go's names and imports to its type checker.
type goGrammar struct{ Tokens }

// Declares goes by the tree where it can, as Go writes a type after its name, and has few of the other languages' keywords.
func (g goGrammar) Declares(token syntax.Token) bool {
	node := g.Covering(marked.OfToken(token))
	if !node.Is("Ident") || !node.Parent.Is("Field", "ValueSpec", "AssignStmt", "RangeStmt") {
		return g.Tokens.Declares(token)
	}
	first, last := node, node
	for first.Previous().Is("Ident") && g.Before(first.Start).Text == "," {
		first = first.Previous()
	}
	for last.Next() != nil && g.After(last.End).Text == "," {
		last = last.Next()
	}
	if node.Parent.Is("AssignStmt", "RangeStmt") {
		return g.After(last.End).Text == ":="
	}
	return first.Previous() == nil && (last.Next() != nil || node.Parent.Is("ValueSpec"))
}

func (g goGrammar) Rename(old syntax.Token, name string) (repair.Candidate, error) {
	return golang.Rename(g.File.File, old.Start, name)
}

func (g goGrammar) Remove(target marked.Range, units []*syntax.Node, intent english.Remove) (repair.Candidate, error) {
	if len(units) != 1 || !units[0].Is("FuncDecl", "Field") {
		return g.Tokens.Remove(target, units, intent)
	}
	// A declaration takes its documentation with it, and the blank line that set a longer one apart.
	first, last := units[0].StartLine(), units[0].EndLine()
	for first > 1 && leadsIn(g.File, first-1) {
		first--
		target.Start = g.Lines.Start(first) + len(g.IndentAt(g.Lines.Start(first)))
	}
	edit := CutWithComments(g.Code, target)
	if first < last && edit.End == g.Lines.Start(last+1) && g.IsBlank(first-1) && g.IsBlank(last+1) {
		edit.End = g.Lines.Start(last + 2)
	}
	return Site{g.Code, g}.replaced("Remove the declaration.", edit)
}
