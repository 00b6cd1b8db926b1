// Package syntax parses Java, Python and Go into trees of plain Go values. It holds all of the project's cgo.
package syntax

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"reviewfix/internal/text"
)

// Language is a language's name, as data sets spell it.
type Language string

// The languages that have a parser.
const (
	Java   Language = "java"
	Python Language = "python"
	Go     Language = "go"
)

// FragmentClass names the class that is put around a bare member to make it parse. Its file's imports and other members are unknown.
const FragmentClass = "Enclosing"

// MaxDepth is the deepest tree that is accepted. Each operand of a chain such as a + b + c is a level.
const MaxDepth = 5000

// Why a text has no tree. A syntax error is neither: see Tree.Errors.
var (
	ErrNoParser = errors.New("the language has no parser")
	ErrTooDeep  = fmt.Errorf("the code is nested more than %d levels deep", MaxDepth)
)

// LanguageOf tells a file's language by its name. It is empty for a language without a parser.
func LanguageOf(file string) Language {
	switch strings.ToLower(path.Ext(file)) {
	case ".java":
		return Java
	case ".py", ".pyi":
		return Python
	case ".go":
		return Go
	}
	return ""
}

// Tree is a parsed text. It never changes, so goroutines may share it.
type Tree struct {
	Language Language
	Source   []byte
	Lines    *text.Lines
	Root     *Node
	// Comments are in order, and are not among any node's children.
	Comments []*Node
	// Errors are the places that the grammar could not parse, in order.
	Errors []*Node
	// Owner is the workspace's file that the tree is of, if any. Ask workspace.Of for it.
	Owner any

	// nodes holds them all in document order, if tree-sitter made them.
	nodes   []Node
	derived sync.Map
}

// Parse parses source, which must not change afterwards.
func Parse(language Language, source []byte) (*Tree, error) {
	tree := &Tree{Language: language, Source: source, Lines: text.NewLines(source)}
	err := ErrNoParser
	switch language {
	case Java:
		err = javaGrammar.parse(tree)
	case Python:
		err = pythonGrammar.parse(tree)
	case Go:
		err = parseGo(tree)
	}
	if err != nil {
		return nil, err
	}
	return tree, nil
}

// CommentsIn returns the comments that start in a range of bytes.
func (t *Tree) CommentsIn(start, end int) []*Node {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(t.Comments, offset, func(comment *Node, offset int) int { return comment.Start - offset })
		return i
	}
	return t.Comments[index(start):index(max(start, end))]
}

// covering climbs from both ends of a range, since the way down from the root is as long as a chain is.
func (t *Tree) covering(start, end int) *Node {
	first, last := t.at(start), t.at(max(start, end-1))
	for first.End < end && first.Parent != nil {
		if last.Start <= start || last.Parent == nil {
			return last
		}
		first, last = first.Parent, last.Parent
	}
	return first
}

// at returns the smallest node that holds a byte, comments apart, or else the root.
func (t *Tree) at(offset int) *Node {
	node := &t.nodes[max(sort.Search(len(t.nodes), func(i int) bool { return t.nodes[i].Start > offset })-1, 0)]
	for node.Parent != nil && (node.End <= offset || strings.HasSuffix(node.Kind, "comment")) {
		node = node.Parent
	}
	return node
}
