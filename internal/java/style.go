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
	config, units := editorconfig.Of(workspace.Of(root.Tree)), map[string]int{}
	style := Style{Unit: cmp.Or(config.Indent(), "    "), LineLength: cmp.Or(config.LineLength(), usualLineLength)}
	var statementBraces, otherBraces, clauses, tight, spaced int
	vote := func(n *syntax.Node) int {
		if OpensLine(n) {
			return 1
		}
		return -1
	}
	for n := range root.All() {
		if n.Is("else", "catch_clause", "finally_clause") && strings.HasSuffix(n.Previous().Kind, "block") {
			clauses += vote(n)
		}
		if !n.Is("block", "class_body", "constructor_body", "interface_body") || IsBody(n.Parent) {
			continue
		}
		if IsStatement(n.Parent) {
			statementBraces += vote(n)
			if n.Previous().End == n.Start {
				tight++
			} else {
				spaced++
			}
		} else {
			otherBraces += vote(n)
		}
		if first := First(n); first != nil && OpensLine(first) {
			if unit, deeper := strings.CutPrefix(Indent(first), Indent(n.Children[len(n.Children)-1])); deeper && unit != "" {
				if units[unit]++; units[unit] > units[style.Unit] {
					style.Unit = unit
				}
			}
		}
	}
	style.BraceOnOwnLine = statementBraces > 0 || statementBraces == 0 && (otherBraces > 0 || config.BraceOnOwnLine())
	style.tightBrace = tight > spaced
	style.ElseOnOwnLine = clauses > 0 || clauses == 0 && (style.BraceOnOwnLine || config.ElseOnOwnLine())
	return style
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
