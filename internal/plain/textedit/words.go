package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
)

// The words of the languages that reviewers write most, and how alike two words are.

const (
	// Primitives are the types that most of these languages spell the same.
	Primitives   = "boolean byte char short int long float double"
	builtinTypes = Primitives + " str string bool bytes number any unknown object rune uint int8 int16 int32 int64 " +
		"uint8 uint16 uint32 uint64 float32 float64 unsigned size_t"
	interfaces = "List Map Set Collection Iterable Queue Deque SortedMap SortedSet ConcurrentMap CharSequence"

	keywords = Primitives + " abstract assert break case catch class const continue default do else enum extends final finally for goto " +
		"if implements import instanceof interface native new package private protected public return static strictfp super switch " +
		"synchronized this throw throws transient try void volatile while true false null var yield let val def elif except lambda " +
		"nonlocal pass raise and or not in is as with async await None True False self func defer " +
		"go range chan nil function typeof undefined"
	// operatorWords may stand before a name that they do not declare.
	operatorWords = "return throw new else case instanceof in of is not and or if elif while for await yield typeof assert extends " +
		"implements throws goto break continue do range go defer raise del with from except delete echo print puts then"
	importWords = "import from use using require include"

	assignments     = "= := += -= *= /= %= &= |= ^= <<="
	binaryOperators = "= == != <= >= && || += -= := + - * / % < >"

	scripts   = "js jsx mjs cjs ts tsx"
	dataFiles = "yml yaml json toml properties cfg conf"

	// EmptinessTests are the words of the code that isEmpty replaces.
	EmptinessTests = `size length 0 equals ""`
)

// The likeness from which one word is taken for a variant of another, and for a slip of it.
const (
	similarNames = 0.55
	misspelled   = 0.75
)

var (
	proseWord  = regexp.MustCompile(`[\pL']+`)
	nameWord   = regexp.MustCompile(`\p{Lu}+\b|\p{Lu}?[\p{Ll}\d]+|\p{Lu}+`)
	predicate  = regexp.MustCompile(`^!?(?:(?:is|has)[A-Z]\w*|equals\w*|contains\w*|startsWith|endsWith)$`)
	loggerName = regexp.MustCompile(`(?i)^(?:\w*log(?:ger|ging|cat)?|(?:s?log|timber)_?\w*|` +
		`console|f?print(?:ln|f)?|puts|printStackTrace|cout|var_dump)$`)
)

// IsPredicate reports whether a function's name says that it only tests something.
func IsPredicate(name string) bool { return predicate.MatchString(name) }

func isLogging(code []syntax.Token) bool {
	return slices.ContainsFunc(code, func(token syntax.Token) bool { return loggerName.MatchString(token.Text) })
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// likeness is from 0 to 1: the share of two words' letters that they have in common, in order.
func likeness(a, b string) float64 {
	if len(a) > 100 || len(b) > 100 || a == "" || b == "" {
		return 0
	}
	a, b = strings.ToLower(a), strings.ToLower(b)
	common := make([]int, len(b)+1)
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			length := max(common[j], common[j+1])
			if a[i] == b[j] {
				length = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], length
		}
	}
	return 2 * float64(common[len(b)]) / float64(len(a)+len(b))
}

// partsOf splits a name such as maxSize or max_size into its words, in lower case.
func partsOf(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(nameWord.FindAllString(name, -1), " ")))
}

// resembles reports whether two names are alike, or have a word in common.
func resembles(a, b string) bool {
	inBoth := func(part string) bool { return slices.Contains(partsOf(b), part) }
	return likeness(a, b) >= similarNames || slices.ContainsFunc(partsOf(a), inBoth)
}

// families hold words of which one stands where another might.
var families = []string{
	"true false", "True False", "int long short Integer Long", "float double Float Double", "boolean Boolean",
	"StringBuffer StringBuilder", "List ArrayList LinkedList Vector Collection", "Set HashSet LinkedHashSet TreeSet",
	"Map HashMap LinkedHashMap TreeMap Hashtable ConcurrentHashMap", "break continue return",
	"< <=", "> >=", "== === != !==", "&& || & |",
}

func areKin(a, b string) bool {
	return isNumber(a) && isNumber(b) || strings.HasSuffix(a, "Exception") && strings.HasSuffix(b, "Exception") ||
		slices.ContainsFunc(families, func(family string) bool { return among(a, family) && among(b, family) })
}

// containerOf is the family of a list, a map or a set, or else empty.
func containerOf(name string) string {
	for _, family := range families {
		if first, _, _ := strings.Cut(family, " "); among(first, interfaces) && among(name, family) && name != "Collection" {
			return family
		}
	}
	return ""
}

// Closeness is from 0 to 1: the share of two pieces' distinct words that both have. A word that is like one counts half.
func Closeness(a, b []syntax.Token) float64 {
	first, second := WordsOf(a), WordsOf(b)
	var shared float64
	for _, word := range first {
		standsFor := func(other string) bool {
			isAlike := likeness(word, other) >= similarNames || areKin(word, other) || other == "isEmpty" && among(word, EmptinessTests)
			return isAlike && !slices.Contains(first, other)
		}
		if slices.Contains(second, word) {
			shared++
		} else if slices.ContainsFunc(second, standsFor) {
			shared += 0.5
		}
	}
	return 2 * shared / float64(max(len(first)+len(second), 1))
}

// WordsOf returns the distinct names and literals of some code.
func WordsOf(code []syntax.Token) (words []string) {
	for _, token := range code {
		if token.Kind != syntax.Symbol && !among(token.Text, "new this final") && !slices.Contains(words, token.Text) {
			words = append(words, token.Text)
		}
	}
	return words
}

// withoutArguments makes a name of the ways to write a method in prose: name() and name(...).
func withoutArguments(code string) string {
	for _, brackets := range []string{"()", "(...)", "(..)", "("} {
		code = strings.TrimSuffix(code, brackets)
	}
	return code
}

// calleeOf is the last name outside the brackets of some code.
func calleeOf(code []syntax.Token) (name string) {
	depth := 0
	for _, token := range code {
		if depth += marked.Nesting(token); depth == 0 && marked.IsName(token.Text) {
			name = token.Text
		}
	}
	return name
}
