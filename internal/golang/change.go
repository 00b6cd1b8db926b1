package golang

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// side is one of the two states of the code.
type side int

const (
	before side = iota
	after
)

type span struct{ start, end int }

// change is a file on both sides of some edits.
type change struct {
	files [2]*source
	lines [2]*text.Lines
	// edits holds the spans of the same edits on each side.
	edits [2][]span
}

func (p *Program) newChange(name string, edits []repair.Edit) *change {
	old, edited := p.parsed(p.source(name)), &source{path: name}
	c, copied := &change{files: [2]*source{old, edited}}, 0
	for _, edit := range edits {
		edited.text = append(edited.text, old.text[copied:edit.Start]...)
		c.edits[before] = append(c.edits[before], span{edit.Start, edit.End})
		c.edits[after] = append(c.edits[after], span{len(edited.text), len(edited.text) + len(edit.Text)})
		edited.text, copied = append(edited.text, edit.Text...), edit.End
	}
	edited.text = append(edited.text, old.text[copied:]...)
	p.parsed(edited)
	c.lines = [2]*text.Lines{text.NewLines(old.text), text.NewLines(edited.text)}
	return c
}

// editAt gives the index of the first edit that ends after a span's start, and whether it reaches into the span.
func (c *change) editAt(s side, at span) (index int, overlaps bool) {
	edits := c.edits[s]
	index = sort.Search(len(edits), func(i int) bool { return edits[i].end > at.start })
	return index, index < len(edits) && edits[index].start < at.end
}

// place gives a span's place in the unchanged file. What an edit touches has that edit's place.
func (c *change) place(s side, at span) (place workspace.Place, isEdited bool) {
	index, overlaps := c.editAt(s, at)
	if overlaps {
		return c.placeOfEdit(index), true
	}
	shift := 0
	if index > 0 {
		shift = c.edits[before][index-1].end - c.edits[s][index-1].end
	}
	return workspace.Place{Path: c.files[before].path, Start: at.start + shift, End: at.end + shift}, false
}

func (c *change) placeOfEdit(index int) workspace.Place {
	return workspace.Place{Path: c.files[before].path, Start: c.edits[before][index].start, End: c.edits[before][index].end}
}

// onEditedLine reports whether an offset shares its line with an edit.
func (c *change) onEditedLine(s side, offset int) bool {
	line := c.lines[s].At(offset)
	_, overlaps := c.editAt(s, span{c.lines[s].Start(line), c.lines[s].End(line)})
	return overlaps
}

// changesAPI reports whether other packages could tell the two sides apart.
func (c *change) changesAPI() bool {
	return !slices.Equal(declarationsOf(c.files[before]), declarationsOf(c.files[after]))
}

// declarationsOf lists a file's build constraint and its tokens, but for function bodies. Imports stand where they are used.
func declarationsOf(file *source) []string {
	head, _, _ := strings.Cut(string(file.text), "\npackage ")
	_, constraint, _ := strings.Cut(head, "//go:build ")
	constraint, _, _ = strings.Cut(constraint, "\n")
	tokens, imported := []string{constraint, file.tree.Name.Name}, map[string]string{}
	for _, spec := range file.tree.Imports {
		imported[nameOf(spec)] = spec.Path.Value
	}
	for _, declaration := range file.tree.Decls {
		end := declaration.End()
		if function, is := declaration.(*ast.FuncDecl); is {
			end = function.Type.End()
		} else if general, is := declaration.(*ast.GenDecl); !is || general.Tok == token.IMPORT {
			continue
		}
		var lexer scanner.Scanner
		code := file.text[file.offset(declaration.Pos()):min(file.offset(end), len(file.text))]
		lexer.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
		for _, kind, literal := lexer.Scan(); kind != token.EOF; _, kind, literal = lexer.Scan() {
			tokens = append(tokens, kind.String()+literal+imported[literal])
		}
	}
	return tokens
}

func comparePlaces(a, b workspace.Place) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Start-b.Start, a.End-b.End)
}
