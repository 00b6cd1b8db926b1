package syntax

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TokenKind is what a token is, as far as that can be told in any language.
type TokenKind int

// The kinds of token. A Word is a name, a keyword or a number.
const (
	Word TokenKind = iota
	Symbol
	Quoted
	Comment
)

// Token is a piece of a text that holds no white space, except inside quotes or a comment.
type Token struct {
	Kind       TokenKind
	Start, End int
	Text       string
}

// Dialect is how a family of languages writes comments and strings. The zero value is prose, which has neither.
type Dialect struct {
	// LineComment runs to the line's end. BlockComment is the marks that open and close a comment.
	LineComment  string
	BlockComment [2]string
	// A longQuote may span lines. A shortQuote that is not closed on its line is a symbol.
	longQuotes  []string
	shortQuotes string
	// spacedComments is set where the mark of a line comment may also stand inside a word, as in $#.
	spacedComments bool
}

var slashStar = [2]string{"/*", "*/"}

var dialects = map[string]Dialect{
	"java c h cc cpp cxx hpp m cs kt kts scala swift groovy gradle dart php proto scss json": {
		"//", slashStar, []string{`"""`}, `"'`, false,
	},

	"go js jsx mjs cjs ts tsx": {"//", slashStar, []string{"`"}, `"'`, false},
	"rs":                       {"//", slashStar, []string{`"`}, "", false},
	"css":                      {"", slashStar, nil, `"'`, false},
	"py pyi bzl toml":          {"#", [2]string{}, []string{`"""`, "'''"}, `"'`, false},
	"sql":                      {"--", slashStar, nil, `"'`, false},
	"lua hs":                   {"--", [2]string{}, nil, `"`, false},
	"xml html xhtml xsd svg":   {"", [2]string{"<!--", "-->"}, nil, `"`, false},

	"rb sh bash zsh pl r ex exs ps1 yml yaml tf properties cfg conf cmake mk makefile dockerfile": {"#", [2]string{}, nil, `"'`, true},
}

// DialectOf tells a file's dialect by its name.
func DialectOf(file string) Dialect {
	name := strings.ToLower(path.Base(file))
	name = name[strings.LastIndexByte(name, '.')+1:]
	for extensions, dialect := range dialects {
		if slices.Contains(strings.Fields(extensions), name) {
			return dialect
		}
	}
	return Dialect{}
}

// IsProse reports whether the dialect is that of plain text, or of a language that is not known.
func (d Dialect) IsProse() bool { return d.LineComment == "" && d.BlockComment[0] == "" }

// operators are longest first. Shifts to the right are left out, as they also close nested type arguments.
var operators = strings.Fields("=== !== ... <<= == != <= >= && || ++ -- += -= *= /= %= &= |= ^= -> => :: := <<")

// Lex splits any text into tokens. It needs no grammar, so it serves broken files and languages without a parser.
func (d Dialect) Lex(source string) []Token {
	var tokens []Token
	unclosedUntil := map[byte]int{} // Spares each further quote of such a line the search for its end.
	for start := 0; start < len(source); {
		char, size := utf8.DecodeRuneInString(source[start:])
		if !unicode.IsSpace(char) && char != '\uFEFF' {
			var kind TokenKind
			kind, size = d.next(source, start, unclosedUntil)
			tokens = append(tokens, Token{kind, start, start + size, source[start : start+size]})
		}
		start += size
	}
	return tokens
}

func (d Dialect) next(source string, start int, unclosedUntil map[byte]int) (kind TokenKind, size int) {
	rest := source[start:]
	opens := func(mark string) bool { return mark != "" && strings.HasPrefix(rest, mark) }
	if opens(d.LineComment) && (!d.spacedComments || start == 0 || source[start-1] <= ' ') {
		line, _, _ := strings.Cut(rest, "\n")
		return Comment, len(strings.TrimRight(line, " \t\r"))
	}
	if opens(d.BlockComment[0]) {
		_, after, _ := strings.Cut(rest[len(d.BlockComment[0]):], d.BlockComment[1])
		return Comment, len(rest) - len(after)
	}
	if index := slices.IndexFunc(d.longQuotes, opens); index >= 0 {
		size, _ = quoted(rest, d.longQuotes[index], true)
		return Quoted, size
	}
	if strings.IndexByte(d.shortQuotes, rest[0]) >= 0 && start >= unclosedUntil[rest[0]] {
		size, closed := quoted(rest, rest[:1], false)
		if closed {
			return Quoted, size
		}
		unclosedUntil[rest[0]] = start + size
	}
	if size = len(rest) - len(strings.TrimLeftFunc(rest, IsWordCharacter)); size > 0 {
		return Word, size
	}
	if index := slices.IndexFunc(operators, opens); index >= 0 {
		return Symbol, len(operators[index])
	}
	_, size = utf8.DecodeRuneInString(rest)
	return Symbol, size
}

// quoted measures the string that opens text. If it is not closed, size is how far it reaches.
func quoted(text, quote string, spansLines bool) (size int, closed bool) {
	for i := len(quote); i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], quote):
			return i + len(quote), true
		case text[i] == '\n' && !spansLines:
			return i, false
		case text[i] == '\\' && quote != "`":
			i++
		}
	}
	return len(text), false
}

// IsWordCharacter reports whether a character can be part of a name.
func IsWordCharacter(char rune) bool {
	return char == '_' || char == '$' || unicode.IsLetter(char) || unicode.IsDigit(char) || unicode.IsMark(char)
}
