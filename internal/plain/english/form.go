package english

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The pieces of which the kinds build their forms. A form matches a whole clause, so "don't remove this" matches none.
const (
	determiner = `(?:(?:all )?(?:this|that|these|those|the)|an?|your|all|both|any) `
	adjectives = `(?:(?:unused|unnecessary|unneeded|redundant|useless|superfluous|needless|extra(?:neous)?|explicit|` +
		`left-?over|stray|old|obsolete|outdated|` +
		`duplicated?|dead|whole|entire|local|helper|loop|temp(?:orary)?|intermediate) )*`
	the   = `(?:` + determiner + `)?` + adjectives
	nouns = `(?P<noun>(?:(?:debug(?:ging)?|log(?:ging)?|print(?:ln)?|console) )+` +
		`(?:line|statement|stmt|call|code|output|message|log|logging|print|println)|` +
		`log|logging|print|println|sysout|printout|commented(?:[- ]out)? (?:code|line|block)|comment|javadoc|` +
		`todo|line|statement|call|code|block|` +
		`(?:static )?import(?: statement| line)?|include|annotation|decorator|variable|var|local|field|` +
		`member|constant|attribute|method|function|func|constructor|ctor|` +
		`class|receiver|parameter|param|argument|arg|assertion|assert|assignment|initiali[sz]ation|declaration)(?P<plural>s)?`
	// it is what a request is about: a pronoun, a noun, a piece of the marked code, or a noun with such a piece.
	it = `(?:it|this|that|this one|(?P<plural>them|they|these|those)|` + the + nouns + `(?: (?:to |of )?` + named + `)??|` +
		the + named + `(?: ` + nouns + `)?)`

	named   = "(?P<named>`[^`]+`|[\\pL\\d_$@]+)"
	oldCode = "(?P<old>`[^`]+`|[\\pL\\d_$@-]+)"
	newCode = "(?P<new>`[^`]+`|[\\pL\\d_$@-]+)"
	should  = `(?:should|must|needs? to|has to|have to|ought to|(?P<can>can|could|may))`
)

const (
	needless = `(?:(?:is|are|seems?|looks?|appears?)(?: to be)?(?: now)? )?` +
		`(?:unused|(?:not|never|no longer) (?:being )?(?:used|read)(?: anywhere)?|` +
		`unn?ecc?ess?ary|unneeded|redund[ae]nt|useless|superfluous|needless|pointless|obsolete|` +
		`extraneous|(?:not|no longer) (?:needed|necessary|required))`
	removable = should + ` (?:be (?P<order>removed|deleted|dropped|omitted)|(?P<order>go)(?: away)?)`
)

// unwanted lists the ways to say that something should go.
func unwanted(thing string) []string {
	return []string{
		`(?P<order>remove|delete|drop|omit|eliminate|get rid of|take out|leave out|kill|lose|strip|trim|rm) ` + thing,
		thing + `(?: here)? (?:` + removable + `|` + needless + `)`,
		thing + `(?: here)? (?:isn'?t|aren'?t|shouldn'?t be) (?:needed|necessary|required|used(?: anywhere)?)`,
		`no need (?:for |to (?:use|have|call|add|specify|declare) )?` + thing,
		`(?:(?:this is )?an? )?(?:unused|unn?ecc?ess?ary|unneeded|redund[ae]nt|useless|superfluous|needless|extra(?:neous)?|` +
			`left-?over|stray|spurious|unwanted) ` + thing,
		`no ` + thing + ` (?:(?:is|are) )?(?:needed|necessary|required)`,
	}
}

// banned lists the ways to say that a construct should go which would be unclear if said of a line.
func banned(thing string) []string {
	return append(unwanted(thing), `(?:no|avoid(?: using)?|without|(?:we )?(?:don'?t|do not) (?:use|put|add))(?:,)? `+thing)
}

// wanted lists the ways to say that something should be added.
func wanted(thing string) []string {
	return []string{
		`(?:always )?(?:add|insert|put|use|have|needs?|(?:(?:it|this) (?:is|needs) |you(?:'re| are) )?missing|` +
			`(?:you )?forgot(?: to add)?) ` + thing,
		thing + ` (?:(?:is|are) )?(?:missing|required|needed)`,
	}
}

// becomes lists the ways to say what the marked code should be.
func becomes(state string) []string {
	return []string{
		`(?:` + it + `(?: here)? )?` + should + ` be(?: made| declared| marked| changed to| reduced to)?(?: as)?:? ` + state,
		`(?:make|mark|declare|keep)(?: ` + it + `)??(?: as)? ` + state,
		`(?:change|switch|set)(?: ` + it + `)?? (?:to|as):? ` + state,
	}
}

// forms compiles patterns on first use. They match a whole clause, in any letter case.
func forms(lists ...[]string) func() []*regexp.Regexp {
	return sync.OnceValue(func() []*regexp.Regexp {
		var compiled []*regexp.Regexp
		for _, pattern := range slices.Concat(lists...) {
			compiled = append(compiled, regexp.MustCompile(`(?is)^(?:`+pattern+`)$`))
		}
		return compiled
	})
}

func either(patterns ...string) []string { return patterns }

// lazily spares the runs that have no comments the time to compile a pattern.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// words is a clause that matched a form, with what the form's named groups matched.
type words struct {
	clause
	// comment is the whole of what the clause is a part of.
	comment string
	groups  map[string]string
}

func match(form *regexp.Regexp, said clause, comment string) (words, bool) {
	found := form.FindStringSubmatch(said.text)
	if found == nil {
		return words{}, false
	}
	groups := map[string]string{}
	for i, name := range form.SubexpNames() {
		if found[i] != "" {
			groups[name] = found[i]
		}
	}
	return words{said, comment, groups}, true
}

func (w words) has(group string) bool { return w.groups[group] != "" }

// word is a group that holds English.
func (w words) word(group string) string { return strings.ToLower(w.groups[group]) }

func (w words) code(group string) Code { return Code(w.groups[group]) }

func (w words) subject() Subject {
	return Subject{Noun(w.word("noun")), w.code("named"), w.has("plural")}
}

// says reports whether the clause holds a phrase, in any letter case, outside its code.
func (w words) says(phrase string) bool {
	return strings.Contains(strings.ToLower(masked(w.text)), phrase)
}

var (
	value = lazily(`^(?:null|nil|None|undefined|true|True|false|False|-?\d[\w.]*|""|''|\[\]|` +
		`(?:\w+\.)?[A-Z][A-Z_\d]+|[\w.]*(?:Exception|Error|EOF))$`)
	possibility = lazily("(?i)\\b(?:can|could|may) (?:(?:be|return|throw) )?(?:an? )?\\S+$")
)

// IsValue reports whether code is a literal, a constant or an error: what a reviewer may say that something is at run time.
func IsValue(code string) bool { return value().MatchString(code) }

// warns reports whether a clause tells what may happen at run time, as "this can return null" does, and so asks for no code.
func (w words) warns(code string) bool {
	code = strings.TrimSuffix(strings.TrimPrefix(code, "return "), ";")
	return w.has("can") && !w.simplifies && possibility().MatchString(masked(w.text)) && (w.word("can") == "may" || IsValue(code))
}

// among reports whether a word is in a list that is set apart by spaces.
func among(word, list string) bool { return word != "" && slices.Contains(strings.Fields(list), word) }

func hasWord(phrase, word string) bool {
	return slices.Contains(strings.FieldsFunc(phrase, func(char rune) bool { return !unicode.IsLetter(char) && char != '_' }), word)
}
