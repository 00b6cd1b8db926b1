package prompt

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// dialect is as much of a language as it takes to tell code from layout.
// An answer is a fragment, often in a language without a parser, so no syntax tree can tell.
type dialect struct {
	syntax.Dialect
	// braces is true if they make the blocks. If not, indentation is taken to matter.
	braces bool
	// freeForm is true if a space between two tokens never matters, and brackets come in pairs.
	freeForm bool
	// anyQuote is true if 'a' and "a" are the same.
	anyQuote bool
}

var wordPattern = regexp.MustCompile(`[\pL\pN_]+`)

func dialectOf(file string) dialect {
	d := dialect{Dialect: syntax.DialectOf(file)}
	d.braces = d.LineComment == "//"
	d.freeForm = d.braces || syntax.LanguageOf(file) == syntax.Python
	d.anyQuote = slices.Contains(strings.Fields(".py .pyi .js .jsx .mjs .cjs .ts .tsx"), strings.ToLower(path.Ext(file)))
	return d
}

// line is a line of code apart from its layout.
type line struct {
	text string
	// code is the tokens, each followed by a NUL. comment is the comments' text without white space.
	code, comment string
	// words are the names, keywords and numbers in the code.
	words []string
	// depth counts the braces, and nesting all the brackets, that are open around the line's first token.
	depth, nesting int
	// opens is how many more brackets the line opens than it closes.
	opens int
	// inString is true if the line starts in a string literal, where its indentation is no layout.
	inString bool
}

func (l line) blank() bool    { return l.code == "" && l.comment == "" }
func (l line) hasCode() bool  { return l.code != "" }
func (l line) isRemark() bool { return l.code == "" && l.comment != "" }
func (l line) indent() string { return text.Indent(l.text) }

// key is equal for lines that say the same.
func (l line) key() string {
	if l.isRemark() {
		return "\x01" + l.comment + "\x00"
	}
	return l.code
}

func (d dialect) lex(texts []string) []line {
	lines := make([]line, len(texts))
	for i, text := range texts {
		lines[i].text = text
	}
	source := strings.Join(texts, "\n")
	if before, _, closes := strings.Cut(source, "*/"); d.braces && closes && strings.HasPrefix(strings.TrimSpace(before+"*"), "*") && !strings.Contains(before, "/*") {
		source = "/*" + source // The lines start in the middle of a comment.
	}
	index, offset, depth, nesting := 0, 0, 0, 0
	tokens := make([][]string, len(lines))
	for _, next := range d.Lex(source) {
		index += strings.Count(source[offset:next.Start], "\n")
		token := next.Text
		if offset = next.Start; next.Kind == syntax.Comment {
			for i, part := range strings.Split(token, "\n") {
				lines[index+i].comment += text.Squeeze(part)
			}
			continue
		}
		if !d.freeForm && len(tokens[index]) > 0 && source[next.Start-1] <= ' ' {
			tokens[index] = append(tokens[index], " ")
		}
		step, braces := bracketStep(token), 0
		if token == "{" || token == "}" {
			braces = step
		}
		if len(tokens[index]) == 0 {
			lines[index].depth, lines[index].nesting = depth+min(braces, 0), nesting+min(step, 0)
		}
		depth, nesting, lines[index].opens = depth+braces, nesting+step, lines[index].opens+step
		for i, part := range strings.Split(d.normalized(token), "\n") {
			if i > 0 {
				lines[index+i].inString, part = true, strings.TrimLeft(part, " \t")
			}
			tokens[index+i] = append(tokens[index+i], part)
		}
	}
	for i := len(lines) - 1; i >= 0; i-- {
		if len(tokens[i]) == 0 { // A comment stands at the depth of what follows it.
			lines[i].depth, lines[i].nesting = depth, nesting
			continue
		}
		lines[i].code = strings.Join(tokens[i], "\x00") + "\x00"
		lines[i].words = wordPattern.FindAllString(lines[i].code, -1)
		depth, nesting = lines[i].depth, lines[i].nesting
		if tokens[i][0] == "}" {
			depth++
		}
	}
	return lines
}

func (d dialect) normalized(token string) string {
	if d.anyQuote && len(token) > 1 && token[0] == '\'' && !strings.HasPrefix(token, "'''") {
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

func balance(lines []line) (opens int) {
	for _, line := range lines {
		opens += line.opens
	}
	return opens
}

func wordsOf(lines []line) (words []string) {
	for _, line := range lines {
		words = append(words, line.words...)
	}
	return words
}

func textsOf(lines []line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.text)
	}
	return texts
}

func anyCode(lines []line) bool { return slices.ContainsFunc(lines, line.hasCode) }

func anyComment(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return l.comment != "" })
}

// shared counts the words that two lists have in common.
func shared(a, b []string) (count int) {
	left := map[string]int{}
	for _, word := range a {
		left[word]++
	}
	for _, word := range b {
		if left[word] > 0 {
			left[word]--
			count++
		}
	}
	return count
}

// resembles reports whether two lists have at least half their words in common.
func resembles(a, b []string) bool { return len(a) > 0 && 4*shared(a, b) >= len(a)+len(b) }

// withWords leaves out the lines that hold only brackets, comments or nothing.
func withWords(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return len(l.words) == 0 })
}
