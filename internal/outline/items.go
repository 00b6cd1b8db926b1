package outline

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Kind is what an Item is.
type Kind int

// The kinds of item. A Value is a field, a constant, a variable or a type without methods in it.
const (
	Statement Kind = iota
	Package
	Import
	Value
	Function
	Class
)

// Item is a declaration, or a statement that stands among declarations.
type Item struct {
	Kind Kind
	// Name is a statement's or an import's first line. Owner is the receiver's type, for a method in Go.
	Name, Owner string
	// These are indexes of lines: of the comment above it, its annotations, its header, its body, and the line after it.
	Start, Annotated, Head, Body, End int

	// Children are the items in the body of a class or a function.
	Children []*Item
	Parent   *Item
	lines    []Line
}

// Lines returns the item without the comment above it.
func (i *Item) Lines() []Line { return i.lines[i.Annotated:i.End] }

// Words returns those of its code.
func (i *Item) Words() []string { return WordsOf(i.Lines()) }

// Header returns the lines from its name to its body.
func (i *Item) Header() []Line { return i.lines[i.Head:i.Body] }

// Members yields the items, and the members of those that are classes.
func Members(items []*Item) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		for queue := slices.Clone(items); len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			if queue[0].Kind == Class {
				queue = append(queue, queue[0].Children...)
			}
		}
	}
}

// maxLevels bounds the cost of deeply nested code. Items further in are part of their parent.
const maxLevels = 6

// Items returns the outermost items of the lines. A language that is not free-form has none.
func (d Dialect) Items(lines []Line) []*Item {
	if !d.FreeForm {
		return nil
	}
	return d.items(lines, 0, len(lines), nil, maxLevels)
}

func (d Dialect) items(lines []Line, from, to int, parent *Item, levels int) (items []*Item) {
	for at := from; at < to; at++ {
		if !lines[at].HasCode() {
			continue
		}
		item := &Item{Start: at, Annotated: at, Parent: parent, lines: lines}
		for item.Start > from && lines[item.Start-1].IsRemark() {
			item.Start--
		}
		head, skipped := afterAnnotations(lines[at:to])
		item.Head = at + head
		item.End = d.end(lines[:to], item.Head)
		item.Body = d.body(lines[:item.End], item.Head)
		d.name(item, skipped)
		if bodyEnd := d.BodyEnd(item); item.Kind >= Function && levels > 0 && item.Body < bodyEnd {
			item.Children = d.items(lines, item.Body, bodyEnd, item, levels-1)
		}
		items, from, at = append(items, item), item.End, item.End-1
	}
	return items
}

// BodyEnd is the index of the line that closes an item, or of the line after it.
func (d Dialect) BodyEnd(item *Item) int {
	if d.Braces && item.Body < item.End {
		return item.End - 1
	}
	return item.End
}

// afterAnnotations finds the first token that is no part of an annotation or a decorator.
func afterAnnotations(lines []Line) (line, token int) {
	nesting, previous := 0, ""
	for i, each := range lines {
		for j, token := range each.Tokens() {
			isName := previous == "." || previous == "@" && token != "interface"
			if nesting == 0 && token != "@" && !isName && (previous == "" || token != "." && token != "(") {
				return i, j
			}
			nesting, previous = nesting+bracketStep(token), token
		}
	}
	return 0, 0
}

var continuations = strings.Fields("{ } ) ] . else elif except catch finally")

// end finds the line after an item: brackets or indentation hold it together.
func (d Dialect) end(lines []Line, head int) int {
	last, margin := head, len(lines[head].Indent())
	for i := head + 1; i < len(lines); i++ {
		line := lines[i]
		isClosed := d.Braces && (strings.HasSuffix(lines[last].Code, ";\x00") || strings.HasSuffix(lines[last].Code, "}\x00"))
		isInside := len(line.Indent()) > margin && !isClosed
		switch first, _, _ := strings.Cut(line.Code, "\x00"); {
		case line.IsRemark() && isInside && !d.Braces:
			last = i
		case !line.HasCode():
		case line.InString || line.Nesting > lines[head].Nesting || isInside || slices.Contains(continuations, first):
			last = i
		default:
			return last + 1
		}
	}
	return last + 1
}

// body finds the line after an item's header.
func (d Dialect) body(lines []Line, head int) int {
	opens := 0
	for i := head; i < len(lines); i++ {
		opens += lines[i].Opens
		if d.Braces && opens == 1 && strings.HasSuffix(lines[i].Code, "{\x00") || !d.Braces && opens == 0 {
			return i + 1
		}
	}
	return len(lines)
}

var (
	importLine = regexp.MustCompile(`^\s*(import\s|import\(|from [\w.]+ import\b|#include\b|` +
		`using [\w.]+;|use [\w:\\]+|(const|let|var) .*= *require\()`)

	controlWords  = strings.Fields("if for while switch try do return throw raise with assert yield await new case default go defer")
	classWords    = strings.Fields("class interface enum record object trait struct")
	functionWords = strings.Fields("func def function fun fn")
	valueWords    = strings.Fields("type var const let val")
	headerEnds    = strings.Fields("( = := { ; :")
)

// name tells an item's kind and name from the tokens that it starts with.
func (d Dialect) name(item *Item, skipped int) {
	var tokens []string
	for _, line := range item.Header() {
		tokens = append(tokens, line.Tokens()...)
	}
	item.Name, tokens = item.lines[item.Head].Code, tokens[min(skipped, len(tokens)):]
	if closing := slices.Index(tokens, ")"); closing > 2 && tokens[0] == "func" && tokens[1] == "(" {
		receiver, _, _ := strings.Cut(strings.Join(tokens[2:closing], " "), "[")
		item.Owner, tokens = lastOf(Words(receiver)), append([]string{"func"}, tokens[closing+1:]...)
	}
	end := slices.IndexFunc(append(tokens, ";"), func(token string) bool { return slices.Contains(headerEnds, token) })
	words := slices.DeleteFunc(slices.Clone(tokens[:end]), func(token string) bool { return !IsWord(token) })
	isCall := end < len(tokens) && tokens[end] == "("
	isQualified := end > 1 && tokens[end-2] == "."
	switch {
	case importLine.MatchString(item.lines[item.Head].Text):
		item.Kind = Import
	case len(words) == 0 || slices.Contains(controlWords, words[0]) && (words[0] != "default" || len(words) == 1):
	case words[0] == "package":
		item.Kind, item.Name = Package, ""
	case wordAfter(words[:min(len(words), 2)], valueWords) != "" && words[0] != "export":
		item.Kind, item.Name = Value, words[1]
	case wordAfter(words, classWords) != "":
		item.Kind, item.Name = Class, wordAfter(words, classWords)
	case wordAfter(words, functionWords) != "":
		item.Kind, item.Name = Function, wordAfter(words, functionWords)
	case len(words) == 1 && slices.Contains(valueWords, words[0]): // A group in Go.
		item.Kind, item.Name = Value, words[0]
	case isQualified:
	case !isCall:
		item.Kind, item.Name = Value, lastOf(words)
	case d.Braces && (len(words) > 1 || hasBlock(tokens)):
		item.Kind, item.Name = Function, lastOf(words)
	}
}

func wordAfter(words, keywords []string) string {
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(keywords, word) })
	if at < 0 || at == len(words)-1 {
		return ""
	}
	return words[at+1]
}

func lastOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// hasBlock tells a constructor or a method from a call, whose braces stand among its arguments.
func hasBlock(tokens []string) bool {
	nesting := 0
	return slices.ContainsFunc(tokens, func(token string) bool {
		nesting += bracketStep(token)
		return token == "{" && nesting == 1
	})
}
