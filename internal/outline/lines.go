// Package outline reads the lines and declarations of code without a grammar. A model's answer is a fragment,
// often broken or in a language without a parser, so no syntax tree can.
package outline

import (
	"path"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// Dialect is as much of a language as it takes to tell code from layout.
type Dialect struct {
	syntax.Dialect
	// Braces is true if they make the blocks. If not, indentation is taken to matter.
	Braces bool
	// FreeForm is true if a space between two tokens never matters, and brackets come in pairs.
	FreeForm bool
	// AnyQuote is true if 'a' and "a" are the same.
	AnyQuote bool
}

// DialectOf tells a file's dialect by its name.
func DialectOf(file string) Dialect {
	d := Dialect{Dialect: syntax.DialectOf(file)}
	d.Braces = d.LineComment == "//"
	d.FreeForm = d.Braces || syntax.LanguageOf(file) == syntax.Python
	d.AnyQuote = slices.Contains(strings.Fields(".py .pyi .js .jsx .mjs .cjs .ts .tsx"), strings.ToLower(path.Ext(file)))
	return d
}

// Line is a line of code apart from its layout.
type Line struct {
	Text string
	// Code is the tokens, each followed by a NUL. Comment is the comments' words, each followed by a space.
	Code, Comment string
	// Words are the names, keywords and numbers in the code.
	Words []string
	// Depth counts the braces, and Nesting all the brackets, that are open around the line's first token.
	Depth, Nesting int
	// Opens is how many more brackets the line opens than it closes.
	Opens int
	// InString is true if the line starts in a string literal, where its indentation is no layout.
	InString bool
}

// Blank reports whether the line holds neither code nor a comment.
func (l Line) Blank() bool { return l.Code == "" && l.Comment == "" }

// HasCode reports whether the line holds more than comments.
func (l Line) HasCode() bool { return l.Code != "" }

// IsRemark reports whether the line holds comments alone.
func (l Line) IsRemark() bool { return l.Code == "" && l.Comment != "" }

// Indent is the white space that the line starts with.
func (l Line) Indent() string { return text.Indent(l.Text) }

// Tokens are those of the code.
func (l Line) Tokens() []string {
	return strings.FieldsFunc(l.Code, func(char rune) bool { return char == 0 })
}

// Key is equal for lines that say the same.
func (l Line) Key() string {
	if l.IsRemark() {
		return "\x01" + l.Comment + "\x00"
	}
	return l.Code
}

// Lines reads lines that follow each other.
func (d Dialect) Lines(texts []string) []Line {
	lines := make([]Line, len(texts))
	for i, text := range texts {
		lines[i].Text = text
	}
	source := strings.Join(texts, "\n")
	if d.Braces && startsInComment(source) {
		source = "/*" + source
	}
	r := lineReader{Dialect: d, lines: lines, tokens: make([][]string, len(lines))}
	index, offset := 0, 0
	for _, next := range d.Lex(source) {
		index += strings.Count(source[offset:next.Start], "\n")
		if offset = next.Start; next.Kind == syntax.Comment {
			r.addComment(index, next.Text)
			continue
		}
		if !d.FreeForm && len(r.tokens[index]) > 0 && source[next.Start-1] <= ' ' {
			r.tokens[index] = append(r.tokens[index], " ")
		}
		r.countBrackets(index, next.Text)
		r.addCode(index, next.Text)
	}
	r.finish()
	return lines
}

// lineReader deals tokens out to their lines.
type lineReader struct {
	Dialect
	lines  []Line
	tokens [][]string
	// depth counts the open braces, and nesting all open brackets.
	depth, nesting int
}

func (r *lineReader) addComment(index int, comment string) {
	for i, part := range strings.Split(comment, "\n") {
		for word := range strings.FieldsSeq(part) {
			r.lines[index+i].Comment += word + " "
		}
	}
}

func (r *lineReader) countBrackets(index int, token string) {
	line, step, braces := &r.lines[index], bracketStep(token), 0
	if token == "{" || token == "}" {
		braces = step
	}
	if len(r.tokens[index]) == 0 {
		line.Depth, line.Nesting = r.depth+min(braces, 0), r.nesting+min(step, 0)
	}
	r.depth, r.nesting, line.Opens = r.depth+braces, r.nesting+step, line.Opens+step
}

func (r *lineReader) addCode(index int, token string) {
	for i, part := range strings.Split(r.normalized(token), "\n") {
		if i > 0 {
			r.lines[index+i].InString = true
		}
		if i > 0 && token[0] != '`' { // Text blocks and docstrings move with their code.
			part = strings.TrimLeft(part, " \t")
		}
		r.tokens[index+i] = append(r.tokens[index+i], part)
	}
}

func (r *lineReader) finish() {
	depth, nesting := r.depth, r.nesting
	for i, tokens := range slices.Backward(r.tokens) {
		line := &r.lines[i]
		if len(tokens) == 0 { // A comment stands at the depth of what follows it.
			line.Depth, line.Nesting = depth, nesting
			continue
		}
		line.Code = strings.Join(tokens, "\x00") + "\x00"
		line.Words = Words(line.Code)
		depth, nesting = line.Depth, line.Nesting
		if tokens[0] == "}" {
			depth++
		}
	}
}

func startsInComment(source string) bool {
	before, _, closes := strings.Cut(source, "*/")
	return closes && strings.HasPrefix(strings.TrimSpace(before+"*"), "*") && !strings.Contains(before, "/*")
}

func (d Dialect) normalized(token string) string {
	if d.AnyQuote && len(token) > 1 && token[0] == '\'' && !strings.HasPrefix(token, "'''") {
		return `"` + token[1:len(token)-1] + `"`
	}
	return token
}

func bracketStep(token string) int {
	switch token {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// Balance is how many more brackets the lines open than they close.
func Balance(lines []Line) (opens int) {
	for _, line := range lines {
		opens += line.Opens
	}
	return opens
}

// TextsOf returns the lines as they are written.
func TextsOf(lines []Line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}

// AnyCode reports whether a line holds code.
func AnyCode(lines []Line) bool { return slices.ContainsFunc(lines, Line.HasCode) }

// AnyComment reports whether a line holds a comment.
func AnyComment(lines []Line) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return l.Comment != "" })
}

// SplitLines takes either line ending.
func SplitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

// FileLines returns a file as a model gets it: without a byte order mark, and with U+FFFD for each byte that is not UTF-8.
func FileLines(source []byte) []string {
	lines := text.NewLines(source)
	texts := lines.Slice(1, lines.Count())
	for i, line := range texts {
		if texts[i] = string([]rune(line)); i == 0 {
			texts[i] = strings.TrimPrefix(texts[i], text.ByteOrderMark)
		}
	}
	return texts
}

// IsBlank reports whether a line is only white space.
func IsBlank(line string) bool { return strings.TrimSpace(line) == "" }

// TrimBlank drops the blank lines at either end.
func TrimBlank(lines []string) []string {
	for len(lines) > 0 && IsBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && IsBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}
