package patch

import (
	"regexp"
	"slices"
	"strings"
)

// A diff shows only pieces of files, in any language, so what is known of its code is known by patterns.
var (
	// token matches a string, a comment, a word or one sign.
	token = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|/\*.*?\*/|^\s*(?:/\*|\*[ /]|# ).*|[\pL_$][\pL\pN_$]*|\S`)
	word  = regexp.MustCompile(`^[\pL_$]`)

	modifiers = strings.Fields("abstract final private protected public static synchronized transient volatile")
	// notTypes are the words that stand before a name without declaring it.
	notTypes = strings.Fields(`and assert await case defer del elif else extends for from go if implements import in instanceof is
		new not or package raise range return throw throws while with yield`)
)

func tokensOf(lines []string) (tokens []string) {
	for _, line := range lines {
		tokens = append(tokens, token.FindAllString(line, -1)...)
	}
	return tokens
}

// countWords counts the names and keywords of some code.
func countWords(lines []string) map[string]int {
	counts := map[string]int{}
	for _, one := range tokensOf(lines) {
		if word.MatchString(one) {
			counts[one]++
		}
	}
	return counts
}

// depth is how many more brackets some code opens than it closes.
func depth(lines []string) (open int) {
	for _, one := range tokensOf(lines) {
		switch one {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		}
	}
	return open
}

// declaration is what the uses of a name rely on.
type declaration struct {
	// shape is the type and, for a function, the parameters.
	shape      string
	isFunction bool
}

// declarationsIn finds the names that follow a type or a keyword such as "def", and those before ":=".
func declarationsIn(lines []string) map[string]declaration {
	found := map[string]declaration{}
	for _, line := range lines {
		tokens := slices.DeleteFunc(tokensOf([]string{line}), func(one string) bool { return slices.Contains(modifiers, one) })
		at := func(i int) string {
			return strings.Join(tokens[min(max(i, 0), len(tokens)):min(max(i+1, 0), len(tokens))], "")
		}
		for i, name := range tokens {
			previous, next := at(i-1), at(i+1)
			followsType := word.MatchString(previous) && !slices.Contains(notTypes, previous) && at(i-2) != "@" ||
				previous == "]" || previous == ">" && at(i-2) != "-" || previous == ")" && at(0) == "func"
			isAssigned := next == ":" && at(i+2) == "=" || i == 0 && next == "=" && strings.HasPrefix(line, name)
			switch {
			case !word.MatchString(name) || slices.Contains(notTypes, name):
			case followsType && next == "(":
				found[name] = declaration{previous + parameters(tokens[i+1:]), true}
			case followsType && next != "." || isAssigned:
				found[name] = declaration{shape: previous}
			}
		}
	}
	return found
}

func parameters(tokens []string) string {
	if end := slices.Index(tokens, ")"); end >= 0 {
		tokens = tokens[:end]
	}
	return strings.Join(tokens, " ")
}
