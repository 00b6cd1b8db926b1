package ownfix

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// file knows where a lexer may start: not inside one of the tokens that span lines.
type file struct {
	*workspace.File
	dialect syntax.Dialect
	long    [][2]int
}

func newFile(source *workspace.File) *file {
	f := &file{File: source, dialect: syntax.DialectOf(source.Path)}
	for _, token := range f.dialect.Lex(string(source.Source)) {
		if strings.Contains(token.Text, "\n") {
			f.long = append(f.long, [2]int{token.Start, token.End})
		}
	}
	return f
}

// around gives the long token that holds an offset, or else that offset twice.
func (f *file) around(offset int) [2]int {
	if at := sort.Search(len(f.long), func(i int) bool { return f.long[i][1] > offset }); at < len(f.long) && f.long[at][0] < offset {
		return f.long[at]
	}
	return [2]int{offset, offset}
}

// piece is whole lines that some edits change, and their tokens before and after.
type piece struct {
	start, end int
	edits      []repair.Edit
	text       string
	old, now   []syntax.Token
}

// piecesOf returns none for prose, and for edits that are not valid.
func (f *file) piecesOf(edits []repair.Edit) (pieces []piece) {
	reached := 0
	byPlace := func(a, b repair.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), byPlace) {
		if edit.Start < reached || edit.End < edit.Start || edit.End > len(f.Source) || f.dialect.IsProse() {
			return nil
		}
		reached = edit.End
		start := f.around(f.Lines.Start(f.Lines.At(edit.Start)))[0]
		end := f.around(f.Lines.Start(f.Lines.At(max(edit.Start, edit.End-1)) + 1))[1]
		if len(pieces) == 0 || pieces[len(pieces)-1].end <= start {
			pieces = append(pieces, piece{start: start})
		}
		last := &pieces[len(pieces)-1]
		last.end, last.edits = max(last.end, end), append(last.edits, edit)
	}
	for i := range pieces {
		one, edited := &pieces[i], strings.Builder{}
		copied := one.start
		for _, edit := range one.edits {
			edited.WriteString(string(f.Source[copied:edit.Start]) + edit.Text)
			copied = edit.End
		}
		one.text = string(f.Source[one.start:one.end])
		one.old, one.now = f.dialect.Lex(one.text), f.dialect.Lex(edited.String()+string(f.Source[copied:one.end]))
	}
	return pieces
}

func isComment(token syntax.Token) bool { return token.Kind == syntax.Comment }

func codeOf(tokens []syntax.Token) []syntax.Token {
	return slices.DeleteFunc(slices.Clone(tokens), isComment)
}
