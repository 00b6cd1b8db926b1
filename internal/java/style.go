package java

import (
	"cmp"
	"strings"

	"reviewfix/internal/editorconfig"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// Style is the layout that most of a file has. Where the file shows none, it is what .editorconfig asks for.
type Style struct {
	// Unit is one level of indentation.
	Unit string
	// BraceOnOwnLine is for the brace that opens a statement's block, and ElseOnOwnLine for else, catch and finally.
	BraceOnOwnLine, ElseOnOwnLine bool
	// LineLength is the width past which a fix breaks a line that it makes.
	LineLength int
	// tightBrace is for if(x){.
	tightBrace bool
}

const usualLineLength = 110

// StyleOf returns a file's style.
func StyleOf(tree *syntax.Tree) Style { return syntax.Derived(tree.Root, measureStyle) }

func measureStyle(root *syntax.Node) Style {
	config := editorconfig.Of(workspace.Of(root.Tree))
	votes := styleVotes{unit: cmp.Or(config.Indent(), "    "), units: map[string]int{}}
	for n := range root.All() {
		switch {
		case n.Is("else", "catch_clause", "finally_clause") && strings.HasSuffix(n.Previous().Kind, "block"):
			votes.clauses += vote(OpensLine(n))
		case n.Is("block", "class_body", "constructor_body", "interface_body") && !IsBody(n.Parent):
			votes.countBrace(n)
			votes.countIndent(n)
		}
	}
	style := Style{Unit: votes.unit, LineLength: cmp.Or(config.LineLength(), usualLineLength), tightBrace: votes.tightBraces > 0}
	style.BraceOnOwnLine = votes.statementBraces > 0 || votes.statementBraces == 0 && (votes.otherBraces > 0 || config.BraceOnOwnLine())
	style.ElseOnOwnLine = votes.clauses > 0 || votes.clauses == 0 && (style.BraceOnOwnLine || config.ElseOnOwnLine())
	return style
}

// styleVotes counts the places that show a habit, less those that show the opposite.
type styleVotes struct {
	// statementBraces, otherBraces and clauses are for standing on a line of their own.
	statementBraces, otherBraces, clauses, tightBraces int
	// unit leads among units.
	unit  string
	units map[string]int
}

func vote(isFor bool) int {
	if isFor {
		return 1
	}
	return -1
}

func (v *styleVotes) countBrace(block *syntax.Node) {
	if !IsStatement(block.Parent) {
		v.otherBraces += vote(OpensLine(block))
		return
	}
	v.statementBraces += vote(OpensLine(block))
	v.tightBraces += vote(block.Previous().End == block.Start)
}

func (v *styleVotes) countIndent(block *syntax.Node) {
	first := First(block)
	if first == nil || !OpensLine(first) {
		return
	}
	unit, isDeeper := strings.CutPrefix(Indent(first), Indent(block.Children[len(block.Children)-1]))
	if !isDeeper || unit == "" {
		return
	}
	if v.units[unit]++; v.units[unit] > v.units[v.unit] {
		v.unit = unit
	}
}

// Open is what follows the head of a statement to open its block.
func (s Style) Open(indent string) string {
	if s.BraceOnOwnLine {
		return "\n" + indent + "{"
	}
	if s.tightBrace {
		return "{"
	}
	return " {"
}

// Clause is what stands between a closing brace and else, catch or finally.
func (s Style) Clause(indent string) string {
	if s.ElseOnOwnLine {
		return "\n" + indent
	}
	return " "
}

// Indent is the indentation of the line on which a node starts.
func Indent(n *syntax.Node) string {
	start := n.Tree.Lines.Start(n.StartLine())
	return Between(n.Tree, start, skipBlanks(n.Tree, start, 1))
}

// OpensLine reports whether only blanks stand before a node on its line.
func OpensLine(n *syntax.Node) bool {
	return skipBlanks(n.Tree, n.Start, -1) == n.Tree.Lines.Start(n.StartLine())
}

// Separator is what to put between a node and a statement or member that is added next to it.
func Separator(n *syntax.Node) string {
	if OpensLine(n) {
		return "\n" + Indent(n)
	}
	return " "
}

// Moved is the text of a node for a line with another indentation.
func Moved(n *syntax.Node, indent string) string {
	return Shifted(n.Tree, n.Start, n.End, Indent(n), indent)
}

// Shifted is a range of the source in which each later line that is indented by from is indented by to instead.
// The lines of a text block stay as they are.
func Shifted(tree *syntax.Tree, start, end int, from, to string) string {
	var shifted strings.Builder
	offset := start
	for line := range strings.Lines(Between(tree, start, end)) {
		rest, indented := strings.CutPrefix(line, from)
		blank := text.Squeeze(line) == "" && strings.HasSuffix(line, "\n")
		if offset > start && indented && !blank && !InTextBlock(tree, offset) {
			shifted.WriteString(to + rest)
		} else {
			shifted.WriteString(line)
		}
		offset += len(line)
	}
	return strings.TrimSuffix(shifted.String(), "\r")
}

type level int

// Level is the Java release that a file is compiled for. Where no build tells, it is the oldest, 8 or later,
// whose syntax the file could be.
func Level(tree *syntax.Tree) int {
	if compiler := CompilerOf(tree); compiler != nil {
		if release := compiler.Level(workspace.Of(tree).Path); release > 0 {
			return release
		}
	}
	return int(syntax.Derived(tree.Root, func(root *syntax.Node) level {
		release := 8
		for n := range root.All() {
			release = max(release, releaseOf(n))
		}
		return level(release)
	}))
}

func releaseOf(n *syntax.Node) int {
	switch {
	case n.Is("record_pattern", "type_pattern", "guard"):
		return 21
	case n.Is("sealed", "non-sealed", "permits"):
		return 17
	case n.Is("record_declaration"), n.Is("instanceof_expression") && n.Child("name") != nil:
		return 16
	case n.Is("multiline_string_fragment"):
		return 15
	case n.Is("switch_rule", "yield_statement"):
		return 14
	case n.Is("type_identifier") && n.Text() == "var":
		return 10
	}
	return 8
}
