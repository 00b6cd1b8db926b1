package layout

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"sync"

	"reviewfix/internal/editorconfig"
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// margin is how long a file's lines may be.
type margin struct {
	settings editorconfig.Properties
	tab      int
	// limit is at least least, which spares most files being measured.
	limit func() int
	least int
}

const narrowest = 80

// marginOf follows .editorconfig, or else the file.
func marginOf(file *workspace.File) margin {
	settings := editorconfig.Of(file)
	length := settings.LineLength()
	if settings["max_line_length"] == "off" {
		length = math.MaxInt
	}
	m := margin{settings: settings, tab: cmp.Or(widthIn(settings, "tab_width", "indent_size"), 4), least: cmp.Or(length, narrowest)}
	m.limit = sync.OnceValue(func() int {
		if length > 0 {
			return length
		}
		return m.limitShownBy(file)
	})
	return m
}

// widthIn is the first of some properties that is a sensible indentation, or 0.
func widthIn(settings editorconfig.Properties, names ...string) int {
	const widest = 16
	for _, name := range names {
		if width, _ := strconv.Atoi(settings[name]); width > 0 && width <= widest {
			return width
		}
	}
	return 0
}

// limitShownBy takes a file to keep to a narrow margin only if it runs up to it often. Short lines alone show nothing.
func (m margin) limitShownBy(file *workspace.File) int {
	const usual, near, often = 120, 8, 5
	longest, nearTo := 0, map[int]int{}
	for number := 1; number <= file.Lines.Count(); number++ {
		line := file.Lines.Text(number)
		code := strings.TrimSpace(line)
		if strings.HasPrefix(code, "import ") || strings.Contains(code, "://") { // Style guides let these run on.
			continue
		}
		width := m.width(line)
		longest = max(longest, width)
		for _, limit := range []int{narrowest, 100} {
			// Comments are often narrower than code, and a licence is as wide as it came.
			if width > limit-near && !strings.HasPrefix(code, "*") && !strings.HasPrefix(code, "/") {
				nearTo[limit]++
			}
		}
	}
	for _, limit := range []int{narrowest, 100} {
		if longest <= limit && nearTo[limit] >= often {
			return limit
		}
	}
	return max(usual, longest)
}

func (m margin) width(line string) (width int) {
	for _, char := range line {
		if width++; char == '\t' {
			width += (m.tab - width%m.tab) % m.tab
		}
	}
	return width
}

func (m margin) fits(line string) bool {
	width := m.width(line)
	return width <= m.least || width <= m.limit()
}

// habits is how a file breaks its lines.
type habits struct {
	// continuation is how much further in a statement goes on.
	continuation     string
	operatorEndsLine bool
}

func habitsOf(tree *syntax.Tree, m margin) habits {
	unit := java.StyleOf(tree).Unit
	h, continuations, operators := habits{continuation: unit + unit}, map[string]int{}, 0
	for n := range tree.Root.All() {
		if operator := n.Child("operator"); n.Is("binary_expression") && java.OpensLine(operator) {
			operators--
		} else if n.Is("binary_expression") && java.OpensLine(n.Child("right")) {
			operators++
		}
		if deeper := continuationOf(n); deeper != "" {
			if continuations[deeper]++; continuations[deeper] > continuations[h.continuation] {
				h.continuation = deeper
			}
		}
	}
	h.operatorEndsLine = operators > 0
	if size := widthIn(m.settings, "ij_continuation_indent_size", "continuation_indent_size"); size > 0 && unit == "\t" {
		h.continuation = strings.Repeat("\t", max(size/m.tab, 1))
	} else if size > 0 {
		h.continuation = strings.Repeat(" ", size)
	}
	return h
}

// continuationOf is how much deeper a statement's second line lies, unless that is in a block or lined up with a bracket.
func continuationOf(n *syntax.Node) string {
	const deepest = 8
	if !n.Is("local_variable_declaration", "expression_statement", "return_statement", "throw_statement") || n.StartLine() == n.EndLine() {
		return ""
	}
	first, second := n.Tree.Lines.Text(n.StartLine()), n.Tree.Lines.Text(n.StartLine()+1)
	deeper, isDeeper := strings.CutPrefix(text.Indent(second), text.Indent(first))
	if !isDeeper || len(deeper) > deepest || strings.HasSuffix(first, "{") || strings.HasSuffix(first, `"""`) {
		return ""
	}
	return deeper
}
