// Package marked is the file that a comment is on and the lines that it marks, as tokens. It works for any language.
package marked

import (
	"path"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// File is a file with its tokens.
type File struct {
	*workspace.File
	Dialect          syntax.Dialect
	Whole            string
	Tokens, Comments []syntax.Token
	// Root is nil without a parser.
	Root *syntax.Node
}

// Lex reads a file.
func Lex(file *workspace.File) *File {
	f := &File{File: file, Dialect: syntax.DialectOf(file.Path), Whole: string(file.Source)}
	for _, token := range f.Dialect.Lex(f.Whole) {
		if token.Kind == syntax.Comment {
			f.Comments = append(f.Comments, token)
		} else {
			f.Tokens = append(f.Tokens, token)
		}
	}
	if tree, err := file.Tree(); err == nil {
		f.Root = tree.Root
	}
	return f
}

// HasExtension takes a list that is set apart by spaces.
func (f *File) HasExtension(extensions string) bool {
	return Among(strings.ToLower(strings.TrimPrefix(path.Ext(f.Path), ".")), extensions)
}

// IsWellFormed reports whether the file has a tree without errors.
func (f *File) IsWellFormed() bool { return f.Root != nil && len(f.Root.Tree.Errors) == 0 }

// Text is the source in a range.
func (f *File) Text(r Range) string { return f.Whole[r.Start:r.End] }

// Line is the range of a line, without its ending.
func (f *File) Line(number int) Range { return Range{f.Lines.Start(number), f.Lines.End(number)} }

// IsBlank is false for a line that does not exist.
func (f *File) IsBlank(line int) bool {
	return line >= 1 && line <= f.Lines.Count() && strings.TrimSpace(f.Lines.Text(line)) == ""
}

// IndentAt is the indentation of the line at an offset.
func (f *File) IndentAt(offset int) string { return text.Indent(f.Lines.Text(f.Lines.At(offset))) }

// tokensIn cuts tokens to those that overlap a range. from is the index of the first.
func tokensIn(tokens []syntax.Token, r Range) (inside []syntax.Token, from int) {
	from = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > r.Start })
	count := sort.Search(len(tokens)-from, func(i int) bool { return tokens[from+i].Start >= r.End })
	return tokens[from : from+count], from
}

// CodeIn returns the tokens, other than comments, that overlap a range.
func (f *File) CodeIn(r Range) []syntax.Token {
	inside, _ := tokensIn(f.Tokens, r)
	return inside
}

// CommentsIn returns the comments that overlap a range.
func (f *File) CommentsIn(r Range) []syntax.Token {
	inside, _ := tokensIn(f.Comments, r)
	return inside
}

// LineOf returns the code on a token's line.
func (f *File) LineOf(token syntax.Token) []syntax.Token {
	return f.CodeIn(f.Line(f.Lines.At(token.Start)))
}

// Before is the token of code that ends last before an offset. It may be empty.
func (f *File) Before(offset int) syntax.Token {
	_, from := tokensIn(f.Tokens, Range{offset, offset})
	return TokenAt(f.Tokens, from-1)
}

// After is the first token of code that ends after an offset. It may be empty.
func (f *File) After(offset int) syntax.Token {
	_, from := tokensIn(f.Tokens, Range{offset, offset})
	return TokenAt(f.Tokens, from)
}

// Mentions reports whether the file's code has a word.
func (f *File) Mentions(word string) bool {
	return slices.ContainsFunc(f.Tokens, func(token syntax.Token) bool { return token.Text == word })
}

// IsText reports whether a range lies in prose, in a comment or inside a string.
func (f *File) IsText(r Range) bool {
	comment, code := TokenAt(f.CommentsIn(r), 0), TokenAt(f.CodeIn(r), 0)
	return f.Dialect.IsProse() || OfToken(comment).Holds(r) || code.Kind == syntax.Quoted && code.Start < r.Start && r.End < code.End
}

// CutsWord reports whether a range starts or ends inside a word.
func (f *File) CutsWord(r Range) bool {
	joins := func(offset int) bool {
		left, right := f.Whole[:offset], f.Whole[offset:]
		return strings.TrimRightFunc(left, syntax.IsWordCharacter) != left && strings.TrimLeftFunc(right, syntax.IsWordCharacter) != right
	}
	return joins(r.Start) || joins(r.End)
}

// Covering is the smallest node that holds a range, or nil without a tree.
func (f *File) Covering(r Range) *syntax.Node {
	if f.Root == nil {
		return nil
	}
	return f.Root.Covering(r.Start, r.End)
}

// Opener is the innermost bracket that is open at an offset.
func (f *File) Opener(offset int) (bracket syntax.Token, found bool) {
	depth := 0
	for _, token := range slices.Backward(f.CodeIn(Range{0, offset})) {
		if depth -= Nesting(token); depth < 0 {
			return token, true
		}
	}
	return syntax.Token{}, false
}

// Closer is the bracket that closes one.
func (f *File) Closer(opener syntax.Token) (bracket syntax.Token, found bool) {
	depth := 0
	for _, token := range f.CodeIn(Range{opener.Start, len(f.Whole)}) {
		if depth += Nesting(token); depth == 0 && Nesting(token) < 0 {
			return token, true
		}
	}
	return syntax.Token{}, false
}

// WholeLines is the edit that deletes lines. It spares the file's byte order mark.
func (f *File) WholeLines(first, last int) repair.Edit {
	start := f.Lines.Start(first)
	if start == 0 && strings.HasPrefix(f.Whole, text.ByteOrderMark) {
		start = len(text.ByteOrderMark)
	}
	return repair.Edit{Start: start, End: f.Lines.Start(last + 1)}
}

// Cut deletes a range: with its lines if it has them to itself, and otherwise with the blanks on one side.
func (f *File) Cut(r Range) repair.Edit {
	first, last := f.Lines.At(r.Start), f.Lines.At(r.End-1)
	left := strings.TrimRight(f.Whole[f.Lines.Start(first):r.Start], " \t")
	right := strings.TrimLeft(f.Whole[r.End:max(r.End, f.Lines.End(last))], " \t")
	opens := left == "" || left == text.ByteOrderMark
	switch {
	case opens && right == "":
		return f.WholeLines(first, last)
	case right == "" || !opens && strings.ContainsAny(right[:1], ",.;)"):
		return repair.Edit{Start: f.Lines.Start(first) + len(left), End: r.End}
	}
	return repair.Edit{Start: r.Start, End: f.Lines.End(last) - len(right)}
}

// Indented gives the later lines of some code the indentation of the line at an offset.
func (f *File) Indented(code string, offset int) string {
	indent := f.IndentAt(offset)
	return strings.ReplaceAll(strings.ReplaceAll(code, "\n", "\n"+indent), "\n"+indent+"\n", "\n\n")
}
