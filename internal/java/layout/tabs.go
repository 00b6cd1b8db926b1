package layout

import (
	"cmp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Untab replaces the tabs on some lines: by spaces, and in a string by \t. It takes in the whole of a text block.
func Untab(tree *syntax.Tree, first, last int) (edits []repair.Edit) {
	width := TabStop(tree)
	if literal := textBlockOn(tree, first); literal != nil {
		first = literal.StartLine() + 1
	}
	if literal := textBlockOn(tree, last); literal != nil {
		last = literal.EndLine()
	}
	for line := first; line <= last; line++ {
		whole, start, from := tree.Lines.Text(line), tree.Lines.Start(line), 0
		if literal := textBlockOn(tree, line); literal != nil {
			// Each line loses as many characters as the shortest margin has, whichever they are.
			margin := marginOf(literal)
			from = min(len(margin), len(whole))
			if spaces := strings.Repeat(" ", Width(margin, width)); from > 0 && whole[:from] != spaces {
				edits = append(edits, repair.Edit{Start: start, End: start + from, Text: spaces})
			}
		}
		for i := from; i < len(whole); i++ {
			if whole[i] == '\t' {
				edits = append(edits, repair.Edit{Start: start + i, End: start + i + 1, Text: tabAt(tree, line, i, width)})
			}
		}
	}
	return edits
}

func tabAt(tree *syntax.Tree, line, column, width int) string {
	whole, offset := tree.Lines.Text(line), tree.Lines.Start(line)+column
	literal := tree.Root.Covering(offset, offset+1).Enclosing("string_literal", "character_literal")
	// A text block drops the white space that ends a line, and has none before its first line.
	if literal != nil && strings.TrimSpace(whole[column:]) != "" {
		return `\t`
	}
	return strings.Repeat(" ", width-Width(whole[:column], width)%width)
}

// spaced replaces the tabs that start the new lines of an edit.
func spaced(edit repair.Edit, width int) repair.Edit {
	lines := strings.Split(edit.Text, "\n")
	for i := 1; i < len(lines); i++ {
		indent := text.Indent(lines[i])
		lines[i] = strings.Repeat(" ", Width(indent, width)) + lines[i][len(indent):]
	}
	edit.Text = strings.Join(lines, "\n")
	return edit
}

// textBlockOn returns the text block in which a line starts, or nil.
func textBlockOn(tree *syntax.Tree, line int) *syntax.Node {
	if start := tree.Lines.Start(line); java.InTextBlock(tree, start) {
		return tree.Root.Covering(start, start).Enclosing("string_literal")
	}
	return nil
}

type blockMargin string

func marginOf(literal *syntax.Node) string {
	return string(syntax.Derived(literal, func(*syntax.Node) blockMargin {
		lines := literal.Tree.Lines
		margin := text.Indent(lines.Text(literal.EndLine()))
		for _, line := range lines.Slice(literal.StartLine()+1, literal.EndLine()) {
			if indent := text.Indent(line); indent != line && len(indent) < len(margin) {
				margin = indent
			}
		}
		return blockMargin(margin)
	}))
}

type tabStop int

// TabStop is the width at which most statements are one and the same step to the right of their block.
// Where all widths do as well, as with tabs alone, it is the step that the project asks for.
func TabStop(tree *syntax.Tree) int {
	return int(syntax.Derived(tree.Root, func(root *syntax.Node) tabStop {
		config := ConfigOf(tree)
		best, bestVotes := 0, -1
		for _, width := range []int{cmp.Or(config.Module("Indentation").Number("basicOffset", 0), config.TabWidth(""), 4), 4, 8, 2} {
			steps, votes := map[int]int{}, 0
			for n := range root.All() {
				if n.Named && IsBlock(n.Parent) && java.OpensLine(n) {
					step := Width(java.Indent(n), width) - Width(IndentOf(n.Parent), width)
					if steps[step]++; step > 0 {
						votes = max(votes, steps[step])
					}
				}
			}
			if votes > bestVotes {
				best, bestVotes = width, votes
			}
		}
		return tabStop(best)
	}))
}
