package prompt

import (
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	windowLines      = 20  // Shown on each side of a defect that is in no function.
	maxFunctionLines = 200 // A longer function gets a window too.
	maxOuterLines    = 40  // A function that is nested in one this short is shown with it.
	maxDocLines      = 30
	maxExcerptBytes  = 32 << 10
)

// excerpt is the part of a file that the model sees.
type excerpt struct {
	source   []byte
	lines    *text.Lines
	dialect  dialect
	tree     *syntax.Tree // Nil if the language has no parser.
	function *syntax.Node // Nil for a window.
	shown    Range
	marked   Range
}

// newExcerpt shows the function that holds a defect, or a window of lines. The defect's lines must be in the file.
func newExcerpt(defect repair.Defect, source []byte, marked Range) *excerpt {
	e := &excerpt{source: source, dialect: dialectOf(defect.Path), marked: marked}
	if tree, err := syntax.Parse(syntax.LanguageOf(defect.Path), source); err == nil {
		e.tree, e.lines, e.function = tree, tree.Lines, functionAround(tree, marked)
	} else {
		e.lines = text.NewLines(source)
	}
	e.shown = Range{marked.First - windowLines, marked.Last + windowLines}.within(Range{1, e.lines.Count()})
	if e.function != nil {
		whole := Range{documentedStart(e.function), e.function.EndLine()}.Union(marked)
		if whole.Size() <= maxFunctionLines {
			e.shown = whole
		} else {
			e.shown, e.function = e.shown.within(whole), nil
		}
	}
	return e
}

// markedLines are a defect's lines. A finding that spans a whole class is marked by its first line.
func markedLines(defect repair.Defect, source []byte) (Range, bool) {
	count := text.NewLines(source).Count()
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

// text returns lines as a model gets them: without a byte order mark, and with U+FFFD for each byte that is not UTF-8.
func (e *excerpt) text(lines Range) []string {
	result := e.lines.Slice(lines.First, lines.Last)
	for i, line := range result {
		if result[i] = string([]rune(line)); lines.First+i == 1 {
			result[i] = strings.TrimPrefix(result[i], text.ByteOrderMark)
		}
	}
	return result
}
