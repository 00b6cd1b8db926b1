package prompt

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// dialect is as much of a language as it takes to tell code from layout and comments.
// An answer is a fragment, often in a language without a parser, so no syntax tree can tell.
type dialect struct {
	token *regexp.Regexp
	// comment opens a comment that runs to the line's end.
	comment string
	// braces is true if they make the blocks. If not, indentation is taken to matter.
	braces bool
	// anyQuote is true if 'a' and "a" are the same.
	anyQuote bool
}

const (
	wordOrSign = `[\pL\pN_$]+|\S`
	quoted     = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`
	longQuoted = `(?s:""".*?""")|`
)

var (
	slashTokens = regexp.MustCompile(`//.*|(?s:/\*.*?(?:\*/|\z))|` + longQuoted + "`[^`]*`|" + quoted + wordOrSign)
	hashTokens  = regexp.MustCompile(`\B#.*|` + longQuoted + `(?s:'''.*?''')|` + quoted + wordOrSign)
	// Where the rules are not known, a space between two signs may matter.
	plainTokens = regexp.MustCompile(`\S+`)
	wordPattern = regexp.MustCompile(`[\pL\pN_]+`)
)

func dialectOf(file string) dialect {
	switch strings.ToLower(path.Ext(file)) {
	case ".java", ".go", ".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".kt", ".kts", ".rs", ".swift", ".groovy", ".gradle", ".php", ".proto", ".json":
		return dialect{token: slashTokens, comment: "//", braces: true}
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".dart":
		return dialect{token: slashTokens, comment: "//", braces: true, anyQuote: true}
	case ".py", ".pyi":
		return dialect{token: hashTokens, comment: "#", anyQuote: true}
	case ".rb", ".toml", ".tf":
		return dialect{token: hashTokens, comment: "#"}
	case ".sh", ".bash", ".yml", ".yaml", ".properties":
		return dialect{token: plainTokens, comment: "#"}
	}
	return dialect{token: plainTokens}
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
	for _, span := range d.token.FindAllStringIndex(source, -1) {
		index += strings.Count(source[offset:span[0]], "\n")
		offset = span[0]
		token := source[span[0]:span[1]]
		if d.isComment(token, len(tokens[index]) == 0) || d.token == plainTokens && lines[index].comment != "" {
			for i, part := range strings.Split(token, "\n") {
				lines[index+i].comment += text.Squeeze(part)
			}
			continue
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

func (d dialect) isComment(token string, opensLine bool) bool {
	if d.comment == "" || d.token == plainTokens && !opensLine {
		return false
	}
	return strings.HasPrefix(token, d.comment) || d.braces && strings.HasPrefix(token, "/*")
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
