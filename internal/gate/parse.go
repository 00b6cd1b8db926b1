package gate

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// wrappers holds, for each Java node that is a plain list, the code around items of that list in a file of their own.
// The closing text has no line break, so an edit that comments out the rest of its line fails to parse.
var wrappers = map[string][2]string{
	"program":          {"", " class A {}"},
	"class_body":       {"class A { ", " }"},
	"interface_body":   {"interface A { ", " }"},
	"block":            {"class A {{ ", " }}"},
	"constructor_body": {"class A {{ ", " }}"},
}

// Parse refuses edits that add a syntax error to a file. It passes a language that has no parser.
func Parse(file *workspace.File, edits []repair.Edit) *repair.Refusal {
	if file.Language() == "" {
		return nil
	}
	tree, err := file.Tree()
	if err != nil {
		return repair.TooDeep.Because(err.Error())
	}
	if problem := addedSyntaxError(tree, edits); problem != "" {
		return repair.SyntaxError.Because(problem)
	}
	return nil
}

func addedSyntaxError(tree *syntax.Tree, edits []repair.Edit) string {
	if tree.Language == syntax.Java && (onlyRenames(tree, edits) || parsesInPlace(tree, edits) || parsesAlone(tree, edits)) {
		return ""
	}
	source, err := repair.Apply(tree.Source, edits)
	if err != nil {
		return err.Error()
	}
	edited, err := syntax.Parse(tree.Language, source)
	if err != nil {
		return err.Error()
	}
	known := map[string]int{}
	for _, problem := range tree.Errors {
		known[errorText(problem)]++
	}
	for _, problem := range edited.Errors {
		if known[errorText(problem)]--; known[errorText(problem)] < 0 {
			line := strings.TrimSpace(edited.Lines.Text(problem.StartLine()))
			return fmt.Sprintf("syntax error at line %d: %s", problem.StartLine(), text.Shorten(line, 200))
		}
	}
	if len(tree.Errors) > 0 && unclosed(source) != unclosed(tree.Source) && len(edited.Errors) >= len(tree.Errors) {
		return "the fix leaves a bracket without its partner"
	}
	if tree.Language == syntax.Python {
		return addedIndentationError(tree, edited)
	}
	return ""
}

// errorText identifies a syntax error apart from its place.
func errorText(problem *syntax.Node) string {
	if problem.StartLine() == problem.EndLine() {
		return problem.Kind + problem.Text()
	}
	return problem.Kind
}

// unclosed counts open brackets. A large region that does not parse can swallow a new error, but not change this.
func unclosed(source []byte) (count int) {
	for _, char := range source {
		switch char {
		case '{', '(':
			count++
		case '}', ')':
			count--
		}
	}
	return count
}

// onlyRenames reports whether each edit puts a name in the place of another, or of a word in a comment.
// The places of a field lie all over its file, which would otherwise be parsed again for each field.
func onlyRenames(tree *syntax.Tree, edits []repair.Edit) bool {
	return !slices.ContainsFunc(edits, func(edit repair.Edit) bool {
		node, comments := tree.Root.Covering(edit.Start, edit.End), tree.CommentsIn(0, edit.Start)
		isName := node.Is("identifier") && node.Start == edit.Start && node.End == edit.End
		inComment := len(comments) > 0 && edit.End <= comments[len(comments)-1].End
		isWord := inComment && syntax.IsPlainJavaName(string(tree.Source[edit.Start:edit.End]))
		return !isName && !isWord || !syntax.IsPlainJavaName(edit.Text)
	})
}

// parsesAlone parses only the statements or members that the edits touch, which settles nearly every case.
func parsesAlone(tree *syntax.Tree, edits []repair.Edit) bool {
	from, to := extent(edits)
	list := tree.Root.Covering(from, to)
	for list.Parent != nil && (wrappers[list.Kind][1] == "" || from <= list.Start || to >= list.End) {
		list = list.Parent
	}
	wrapper, isList := wrappers[list.Kind]
	if !isList || reachesConstructorCall(list, from) {
		return false
	}
	start, end, isCode := itemsAround(list, from, to)
	if !isCode {
		return false
	}
	// Without the body, a fix to a declaration's head costs the same however long the declaration is.
	code, body := tree.Source[start:end], lastBody(list, to, end)
	if body != nil {
		code = slices.Concat(tree.Source[start:body.Start], []byte(emptyBody))
	}
	items, err := repair.Apply([]byte(wrapper[0]+string(code)+wrapper[1]), shifted(edits, len(wrapper[0])-start))
	if err != nil {
		return false
	}
	fragment, err := syntax.Parse(syntax.Java, items)
	if err != nil || len(fragment.Errors) > 0 {
		return false
	}
	if at := len(items) - len(wrapper[1]); body != nil && !fragment.Root.Covering(at-len(emptyBody), at).Is(body.Kind) {
		return false
	}
	// The closing text must still be code, and close the list that the opening text began.
	closing := len(fragment.Source) - len(wrapper[1]) + len(" ")
	if list.Parent == nil {
		return fragment.Root.Covering(closing, len(fragment.Source)).Start == closing
	}
	brace := fragment.Root.Covering(closing, closing+1)
	return brace.Is("}") && brace.Parent.Start == strings.LastIndex(wrapper[0], "{")
}

// reachesConstructorCall is true up to the end of a constructor's call of this or super, before which nothing may come.
func reachesConstructorCall(list *syntax.Node, offset int) bool {
	items := list.Overlapping(list.Start+1, list.End)
	return len(items) > 0 && items[0].Is("explicit_constructor_invocation") && offset <= items[0].End
}

// itemsAround widens a range to whole items of a list. It reports false if that ends inside a comment.
func itemsAround(list *syntax.Node, from, to int) (start, end int, isCode bool) {
	start, end = from, to
	// The neighbours that the edits only adjoin are included, as their tokens may fuse with the new text.
	for _, item := range list.Overlapping(from-1, to+1) {
		if item.Named || item.Is(";") {
			start, end = min(start, item.Start), max(end, item.End)
		}
	}
	// An edit inside a comment is not code.
	if comments := list.Tree.CommentsIn(0, start); len(comments) > 0 && comments[len(comments)-1].End >= start {
		start = comments[len(comments)-1].Start
	}
	comments := list.Tree.CommentsIn(start, end)
	return start, end, len(comments) == 0 || comments[len(comments)-1].End <= end
}

const emptyBody = "{\n}"

// lastBody returns the node in braces that ends at end, if it starts at or after start.
func lastBody(list *syntax.Node, start, end int) *syntax.Node {
	brace := list.Covering(max(start, end-1), end)
	if brace.Is("}") && brace.End == end && brace.Parent.Start >= start && brace.Parent.Children[0].Is("{") {
		return brace.Parent
	}
	return nil
}
