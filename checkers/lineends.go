package checkers

import (
	"bytes"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/analyzer"
	"reviewfix/repair"
	"reviewfix/sarif"
)

// Go's tools drop carriage returns as they read, and their fixes are wrong in several ways where a file has them.

// withOtherEndings is the file as git checks it out on the other kind of system.
func (s *source) withOtherEndings() *source {
	if s.converted == nil {
		content := bytes.ReplaceAll(s.bytes, []byte("\r\n"), []byte("\n"))
		if len(content) == len(s.bytes) {
			content = bytes.ReplaceAll(s.bytes, []byte("\n"), []byte("\r\n"))
		}
		s.converted = newSource(content, nil)
	}
	return s.converted
}

// hasOffset reports whether the offset that golangci-lint gives beside a line and a column is theirs.
func (s *source) hasOffset(finding sarif.Finding) bool {
	region := finding.Region
	if finding.Tool != analyzer.Golangci || region.ByOffset || region.Offset == 0 {
		return true
	}
	offset, _ := s.offset(region.StartLine, region.StartColumn, region.Unit)
	return offset == region.Offset
}

// translate moves edits to a text that has the same lines with other endings.
func (s *source) translate(edits []repair.Edit, to *source) {
	move := func(offset int) int {
		if offset == len(s.bytes) {
			return len(to.bytes)
		}
		line := s.lines.At(offset)
		return to.lines.Start(line) + offset - s.lines.Start(line)
	}
	for i := range edits {
		edits[i].Start, edits[i].End = move(edits[i].Start), move(edits[i].End)
	}
}

// besideLineEndings moves the ends of an edit out of a CRLF. A tool that splits at line feeds takes the CR for part of its line.
func (s *source) besideLineEndings(edit repair.Edit) repair.Edit {
	isInside := func(offset int) bool { return offset > 0 && strings.HasPrefix(s.text[offset-1:], "\r\n") }
	if isInside(edit.End) {
		edit.End, edit.Text = edit.End-1, strings.TrimSuffix(edit.Text, "\r")
	}
	if isInside(edit.Start) {
		edit.Start--
	}
	return edit
}

// trueEnd mends the end of an edit that replaces a block comment or a raw string, which was measured without its CRs.
func (s *source) trueEnd(edit repair.Edit) int {
	if s.trueEnds == nil {
		s.trueEnds = map[int]span{}
		var lexer scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(s.bytes))
		lexer.Init(file, s.bytes, nil, scanner.ScanComments)
		for position, kind, literal := lexer.Scan(); kind != token.EOF; position, kind, literal = lexer.Scan() {
			if start, breaks := file.Offset(position), strings.Count(literal, "\n"); breaks > 0 && kind != token.SEMICOLON {
				last := literal[strings.LastIndexByte(literal, '\n')+1:]
				s.trueEnds[start+len(literal)] = span{start, s.lines.Start(s.lines.At(start)+breaks) + len(last)}
			}
		}
	}
	if whole, isShort := s.trueEnds[edit.End]; isShort && edit.Start <= whole.start && !strings.HasSuffix(edit.Text, "\r") {
		return whole.end
	}
	return edit.End
}

// mendGoEdit gives, for an edit of a linter in a file with CRLF, those that it would make in one without.
func (s *source) mendGoEdit(linter string, edit repair.Edit) []repair.Edit {
	if edit.Start > 0 || edit.End < s.lines.End(s.lines.Count()) {
		edit.End = s.trueEnd(edit)
		return []repair.Edit{s.besideLineEndings(edit)}
	}
	// To a formatter every line differs, so it replaces the file. gci also takes each CR for a line of its own.
	plain := s.withOtherEndings()
	formatted := strings.TrimRight(edit.Text, "\r\n") + "\n"
	if linter == "gci" {
		from, to := importsIn(plain.text), importsIn(formatted)
		sorted := spacedComment.ReplaceAllStringFunc(formatted[to.start:to.end], strings.NewReplacer("\n\n", "\n").Replace)
		formatted = plain.text[:from.start] + sorted + plain.text[from.end:]
	}
	var edits []repair.Edit
	for _, one := range udiff.Lines(plain.text, formatted) {
		edits = append(edits, repair.Edit{Start: one.Start, End: one.End, Text: one.New})
	}
	plain.translate(edits, s)
	return edits
}

var spacedComment = regexp.MustCompile(`(?m)^\s*(//.*|/\*(?s:.*?)\*/)\n\n`)

// importsIn spans the declarations of a Go file's imports.
func importsIn(code string) span {
	tree, _ := parser.ParseFile(token.NewFileSet(), "", code, parser.ImportsOnly)
	if len(tree.Decls) == 0 {
		return span{}
	}
	offset := func(position token.Pos) int { return min(int(position-tree.FileStart), len(code)) }
	first, last := tree.Decls[0], tree.Decls[len(tree.Decls)-1]
	return span{offset(first.Pos()), offset(last.End())}
}
