package fixrange

import (
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

const (
	windowLines      = 20  // Shown on each side of a defect that is in no function.
	maxFunctionLines = 200 // A longer function gets a window too.
	maxOuterLines    = 40  // A function that is nested in one this short is shown with it.
	maxDocLines      = 30
)

// Excerpt is the code around a defect.
type Excerpt struct {
	// Shown is the function that holds the defect, or a window of lines. Marked is the defect's own lines.
	Shown, Marked Range
	// Texts is the whole file, as outline.FileLines gives it.
	Texts []string

	source   []byte
	lines    *text.Lines
	tree     *syntax.Tree // Nil if the language has no parser.
	function *syntax.Node // Nil for a window.
}

// NewExcerpt reports false if the defect is on no line of the file.
func NewExcerpt(defect repair.Defect, file *workspace.File) (*Excerpt, bool) {
	marked, found := markedLines(defect, file.Lines.Count())
	if !found {
		return nil, false
	}
	e := &Excerpt{Marked: marked, Texts: outline.FileLines(file.Source), source: file.Source, lines: file.Lines}
	if tree, err := file.Tree(); err == nil {
		e.tree, e.function = tree, functionAround(tree, marked)
	}
	e.Shown = Range{marked.First - windowLines, marked.Last + windowLines}.Within(Range{1, e.lines.Count()})
	if e.function != nil {
		whole := Range{documentedStart(e.function), e.function.EndLine()}.Union(marked)
		if whole.Size() <= maxFunctionLines {
			e.Shown = whole
		} else {
			e.Shown, e.function = e.Shown.Within(whole), nil
		}
	}
	return e, true
}

// markedLines are a defect's lines. A finding that spans a whole class is marked by its first line.
func markedLines(defect repair.Defect, count int) (Range, bool) {
	marked := Range{defect.StartLine, min(max(defect.StartLine, defect.EndLine), count)}
	if defect.Origin == repair.Checker && marked.Size() > maxFunctionLines {
		marked.Last = marked.First
	}
	return marked, marked.First >= 1 && marked.First <= count
}

func functionAround(tree *syntax.Tree, marked Range) *syntax.Node {
	function := tree.Function(marked.First, marked.Last)
	if function == nil {
		return documentedFunction(tree, marked)
	}
	for outer := function.Parent; outer != nil; outer = outer.Parent {
		if isFunction(outer) && linesOf(outer).Size() <= maxOuterLines {
			function = outer
		}
	}
	return function
}

// documentedFunction finds the function whose doc comment holds the first marked line.
func documentedFunction(tree *syntax.Tree, marked Range) *syntax.Node {
	for line := marked.Last; line <= min(marked.Last+maxDocLines, tree.Lines.Count()); line++ {
		if function := tree.Function(line, line); function != nil {
			if documentedStart(function) > marked.First {
				break
			}
			return function
		}
	}
	return nil
}

func isFunction(node *syntax.Node) bool {
	return node.Is("method_declaration", "constructor_declaration", "compact_constructor_declaration", "function_definition", "FuncDecl") ||
		node.Is("decorated_definition") && node.Child("definition").Is("function_definition")
}

// documentedStart is the first line of a declaration with the comments that stand right above it.
func documentedStart(node *syntax.Node) int {
	lines, first := node.Tree.Lines, node.StartLine()
	comments := node.Tree.CommentsIn(lines.Start(first-maxDocLines), lines.Start(first))
	for i := len(comments) - 1; i >= 0 && comments[i].EndLine() == first-1; i-- {
		comment := comments[i]
		if strings.TrimSpace(string(node.Tree.Source[lines.Start(comment.StartLine()):comment.Start])) != "" {
			break
		}
		first = comment.StartLine()
	}
	return first
}

func linesOf(node *syntax.Node) Range { return Range{node.StartLine(), node.EndLine()} }

// Text returns lines of the file.
func (e *Excerpt) Text(lines Range) []string { return slices.Clip(e.Texts[lines.First-1 : lines.Last]) }
