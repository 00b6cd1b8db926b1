package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// similarNames is the likeness from which one word is taken for a variant of another.
const similarNames = 0.55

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

// families hold words of which one stands where another might.
var families = []string{"true false", "True False", "int long short Integer Long", "float double Float Double", "boolean Boolean", "StringBuffer StringBuilder",
	"List ArrayList LinkedList Vector Collection", "Map HashMap LinkedHashMap TreeMap Hashtable ConcurrentHashMap", "Set HashSet LinkedHashSet TreeSet", "break continue return", "< <=", "> >=", "== === != !==", "&& || & |"}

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

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

var proseWord = lazily(`[\pL']+`)

// replaceSimilar puts a name, which may be qualified, in the place of the one marked name that is like it.
func (s *site) replaceSimilar(code string, isCode bool) (repair.Candidate, error) {
	parts := strings.Split(strings.TrimPrefix(code, "."), ".")
	name := parts[len(parts)-1]
	// "Typo: form" may quote the slip.
	if len(s.find(code)) > 0 && !among(name, interfaces) || s.mentionsTypo() && len(s.findInText(code)) > 0 || strings.HasSuffix(name, "_") || among(name, "break continue return") && len(s.codeIn(s.marked)) != 2 {
		return refuse(errOtherKind)
	}
	var found []string
	add := func(old string) {
		if !slices.Contains(found, old) {
			found = append(found, old)
		}
	}
	for _, token := range s.codeIn(s.marked) {
		owner := s.before(s.before(token.Start).Start)
		isDotted := s.before(token.Start).Text == "."
		switch {
		case s.dialect.IsProse() || token.Text == name && len(parts) == 1:
		case len(parts) == 2 && isDotted && isName(owner.Text) && s.before(owner.Start).Text != "." && (token.Text == name && isCapitalized(owner.Text) ||
			owner.Text == parts[0] && len(s.find(name)) == 0 && (s.after(token.End).Text != "(" || likeness(token.Text, name) >= similarNames)):
			add(owner.Text + "." + token.Text)
		case len(parts) > 1, isDotted && !isCode && !s.mentionsTypo() && strings.HasPrefix(token.Text, name): // "Error" is no new name for Errorf.
		case areKin(token.Text, name) && (!among(name, interfaces) || s.before(token.Start).Text != "new"),
			isName(token.Text) && (isCode || likeness(token.Text, name) >= misspelled) && len(name) > 3 && likeness(token.Text, name) >= similarNames && !among(token.Text, keywords) &&
				(isCapitalized(token.Text) == isCapitalized(name) || strings.EqualFold(token.Text, name)) && !s.isTypeOf(token, name):
			add(token.Text)
		}
	}
	// Of Map and TreeMap, a class takes the place of the class.
	for _, keeps := range []func(string) bool{
		func(old string) bool { return areKin(old, name) },
		func(old string) bool { return among(old, interfaces) == among(name, interfaces) },
	} {
		if kept := slices.DeleteFunc(slices.Clone(found), func(old string) bool { return !keeps(old) }); len(kept) > 0 {
			found = kept
		}
	}
	if len(found) == 0 && len(parts) == 1 {
		for _, word := range proseWord().FindAllString(s.text(s.marked), -1) {
			if word != name && likeness(word, name) >= misspelled-0.1 && s.mentionsTypo() && len(s.findInText(word)) > 0 {
				add(word)
			}
		}
	}
	switch len(found) {
	case 0:
		return refuse(errOtherKind)
	case 1:
		return s.substitute(found[0], strings.Join(parts, "."), false)
	}
	return refuse(errAmbiguous)
}

// misspelled is the likeness of a word and a slip of it.
const misspelled = 0.75

var typo = lazily(`(?i)\btypo|spell|\bsp\b|^\*\pL+$|^\pL+\*$`)

func (s *site) mentionsTypo() bool { return typo().MatchString(s.request.Defect.Message) }

// isTypeOf is true where a name only resembles a word because one is the other's variable, as in Buffer buffer.
func (s *site) isTypeOf(token syntax.Token, name string) bool {
	return isCapitalized(token.Text) != isCapitalized(name) && !s.declares(token)
}
