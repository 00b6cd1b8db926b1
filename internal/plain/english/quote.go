package english

import (
	"regexp"
	"strings"

	"reviewfix/internal/text"
)

// Reviewers mark code with fences, backticks or quotes, or not at all. quoteCode gives all of it one pair of backticks.

const (
	literalPattern = `"(?:[^"\\\n]|\\.)*"`
	sedPattern     = `\bs/(?:[^/\\\n]|\\.)+/(?:(?:[^/\\\n]|\\.)*/g?|[\w$]+)`
)

var (
	markedCode = lazily("(?s)```+(?:[\\w+#-]*[ \t]*\n)?(.*?)(?:```+|$)|`([^`]+)`|(" + sedPattern + ")")
	bareCode   = lazily(`https?://\S+|\b(?:e\.g|i\.e|etc|vs)\.?|` + expressionPattern() + `|(?:^|\B)'[^'\n]+'(?:\B|$)|` +
		`\B%[a-z]\b|\B(?:[=!]==?|[<>]=)$`)
	// codeLines are lines that end as statements do, and open as no sentence does.
	codeLines = lazily(`(?m)(?:^|: )(?:[ \t]*(?:` +
		`(?:return|throw|assert|import|public|protected|private|static|final|var|val|let|const|` +
		`int|long|boolean|double|byte|char|float)\b.*[;{]|` +
		`(?:\} *)?(?:else )?(?:if|for|while|switch|catch|try|synchronized) ?\(.*[;{)]|(?:\} *)?(?:else|try|finally) ?\{|\}[);]*|` +
		`[A-Z][\w.]*(?:<.*>)?(?:\[\])* \w+ =.*;|[\w.\[\]]+(?:\(| ?[-+|&*]?= ?).*[;{])[ \t]*(?:\n|$))+`)
	codeShaped = lazily(`[\w)\]"][.(\[<]|::|[=+*<>!]|&&|\|\||^["'(%]|^\.[a-z]|;$|^return (?:null|true|false|this)$| instanceof `)
	// spokenWords mean the same in and out of quotes, so that a form needs to know only one spelling.
	spokenWords = lazily(`^(?:` + modifierWords + `|package[- ]private|else|throws|@[A-Z]\w*|\(\)|\{ ?\}|<>)$`)
)

// expressionPattern matches names, calls and literals, joined by operators. An arrow, a dash and a slash are not among them.
func expressionPattern() string {
	brackets := `\((?:[^()"\n]|` + literalPattern + `)*\)`
	for range 4 {
		brackets = `\((?:[^()"\n]|` + literalPattern + `|` + brackets + `)*\)`
	}
	name := `[\pL\d_$]+`
	operand := `(?:new )?!?(?:[@.]?` + name + `|` + literalPattern + `)` +
		`(?:<[\w?,.<> \[\]]*>|\[[^\]\n]*\]|` + brackets + `|(?:\.|::)` + name + `)*`
	return `(?:\breturn |\bthrow )?` + operand +
		`(?: ?(?:[=!]==?|[<>+]?=|&&|\|\||[+<>*]| instanceof ) ?(?:` + operand + `|'[^'\n]*'))*(?:;$)?`
}

// preformatted is a paragraph whose lines are indented, as Gerrit and Markdown both show code, or are comments of code.
var preformatted = lazily(`(^|\n[ \t]*\n|:[ \t]*\n)((?:(?:[ \t]+[^\s*>-]|// ).*(?:\n|$))+)`)

func quoteCode(comment string) string {
	if !strings.Contains(comment, "```") {
		comment = mapParts(comment, preformatted(), func(match []string) string {
			if strings.Contains(match[2], "`") {
				return match[0]
			}
			return match[1] + "```\n" + match[2] + "```\n"
		}, func(prose string) string { return prose })
	}
	return mapParts(comment, markedCode(), func(match []string) string {
		return span(match[1] + match[2] + match[3])
	}, func(prose string) string {
		return mapParts(prose, codeLines(), func(match []string) string {
			return " " + span(strings.TrimPrefix(match[0], ": ")) + "\n\n"
		}, quoteExpressions)
	})
}

func quoteExpressions(prose string) string {
	return bareCode().ReplaceAllStringFunc(prose, func(found string) string {
		switch {
		case strings.HasPrefix(found, "http"):
			return strings.NewReplacer("?", "", "://", "-").Replace(found)
		case found == "e.g." || found == "i.e.":
			return ""
		case strings.HasPrefix(found, "the ") && codeShaped().MatchString(found):
			return "the " + span(found[len("the "):])
		case codeShaped().MatchString(found):
			return span(found)
		}
		return found
	})
}

func span(code string) string {
	code = dedent(strings.ReplaceAll(code, "`", ""))
	inner := unquoted(code)
	switch {
	case inner == "this" || inner == "this.":
		return "`this`"
	case spokenWords().MatchString(inner):
		return inner
	case code == "":
		return ""
	}
	return "`" + code + "`"
}

// unquoted takes the quotes off a text that is one quotation.
func unquoted(code string) string {
	if len(code) >= 2 && (code[0] == '"' || code[0] == '\'') && strings.IndexByte(code[1:], code[0]) == len(code)-2 {
		return code[1 : len(code)-1]
	}
	return code
}

// mapParts rewrites the matches of a pattern with one function, and the text between them with another.
func mapParts(whole string, pattern *regexp.Regexp, matched func([]string) string, between func(string) string) string {
	var result strings.Builder
	reached := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(whole, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = whole[at[2*i]:at[2*i+1]]
			}
		}
		result.WriteString(between(whole[reached:at[0]]) + matched(groups))
		reached = at[1]
	}
	return result.String() + between(whole[reached:])
}

var spans = lazily("`[^`]+`")

// inProse rewrites what is not code.
func inProse(comment string, rewrite func(string) string) string {
	return mapParts(comment, spans(), func(match []string) string { return match[0] }, rewrite)
}

// masked is the comment with the same length, and no word or mark inside its code.
func masked(comment string) string {
	return spans().ReplaceAllStringFunc(comment, func(code string) string { return "`" + strings.Repeat("_", len(code)-2) + "`" })
}

// dedent takes the common indentation off some lines.
func dedent(code string) string {
	lines := strings.Split(strings.TrimRight(strings.TrimLeft(code, "\n"), " \t\n"), "\n")
	margin := text.Indent(lines[0])
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
