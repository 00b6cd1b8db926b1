package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"regexp"
	"slices"
	"strings"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

// The binding sends every allocation through a Go callback, which costs a third of the parse time.
func init() { C.use_c_allocator() }

type grammar struct {
	language      unsafe.Pointer
	kinds, fields []string
	named         []bool
}

var javaGrammar, pythonGrammar = newGrammar(java.Language()), newGrammar(python.Language())

func newGrammar(pointer unsafe.Pointer) *grammar {
	language, result := sitter.NewLanguage(pointer), &grammar{language: pointer}
	for id := range uint16(language.NodeKindCount()) {
		result.kinds = append(result.kinds, language.NodeKindForId(id))
		result.named = append(result.named, language.NodeKindIsNamed(id))
	}
	for id := range uint16(language.FieldCount() + 1) {
		result.fields = append(result.fields, language.FieldNameForId(id))
	}
	return result
}

var asciiName = regexp.MustCompile(`^[a-zA-Z_]\w*$`)

// IsPlainJavaName is false for a word that is a keyword anywhere, such as record.
func IsPlainJavaName(word string) bool {
	// The grammar has a kind for each keyword, and all but these go by their own spelling.
	isKeyword := slices.Contains(javaGrammar.kinds, word) || slices.Contains([]string{"null", "boolean", "void", "_"}, word)
	return !isKeyword && asciiName.MatchString(word)
}

// parse copies tree-sitter's tree into Go in one cgo call, so that walking it costs none and nothing needs closing.
func (g *grammar) parse(tree *Tree) error {
	source := (*C.char)(unsafe.Pointer(unsafe.SliceData(tree.Source)))
	flat := C.flatten(g.language, source, C.uint32_t(len(tree.Source)), MaxDepth)
	defer C.free(unsafe.Pointer(flat.nodes))
	if flat.too_deep {
		return ErrTooDeep
	}

	nodes, links := make([]Node, flat.count), make([]*Node, flat.count)
	var ancestors []*Node
	for i, raw := range unsafe.Slice(flat.nodes, flat.count) {
		node := &nodes[i]
		*node = Node{Kind: "ERROR", Named: true, Field: g.fields[raw.field], Start: int(raw.start), End: int(raw.end), Tree: tree}
		if int(raw.kind) < len(g.kinds) {
			node.Kind, node.Named = g.kinds[raw.kind], g.named[raw.kind]
		}
		node.fieldless = true
		node.Children, links = links[:0:raw.children], links[raw.children:]
		ancestors = append(ancestors[:raw.depth], node)
		if raw.depth == 0 {
			continue
		}
		node.Parent = ancestors[raw.depth-1]
		if strings.HasSuffix(node.Kind, "comment") {
			tree.Comments = append(tree.Comments, node)
		} else {
			node.Parent.adopt(node)
		}
		if node.Kind == "ERROR" || bool(raw.missing) {
			tree.Errors = append(tree.Errors, node)
		}
	}
	tree.Root, tree.nodes = &nodes[0], nodes
	if bool(flat.has_error) && len(tree.Errors) == 0 {
		// A missing token that the grammar hides has no node of its own.
		tree.Errors = []*Node{tree.Root}
	}
	return nil
}
