package textedit

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// restyle renames the one marked declaration whose name lacks a style.
func restyle(s Site, intent english.Restyle) (repair.Candidate, error) {
	isAboutExport := intent.Style == english.Exported || intent.Style == english.Unexported
	if isAboutExport && s.Language() != syntax.Go {
		return refuse(marked.ErrNoFit)
	}
	names := slices.DeleteFunc(slices.Clone(s.MarkedCode()), func(token syntax.Token) bool {
		isMeant := (intent.Named == "" || intent.Named.Bare() == token.Text) && fitsNoun(s.File, token, intent.Noun)
		opener, _ := s.Opener(token.Start)
		isParameter := opener.Text == "(" && s.Lines.At(opener.Start) == s.Lines.At(token.Start)
		return !s.Declares(token) || !isMeant || isAboutExport && isParameter || inStyle(token.Text, intent.Style) == token.Text
	})
	name, err := marked.Only(s.Code, names, marked.OfToken)
	if err != nil {
		return refuse(err)
	}
	return s.Rename(name, inStyle(name.Text, intent.Style))
}

func inStyle(name string, style english.Style) string {
	words := wordsOfName(name)
	switch {
	case len(words) == 0 || name[0] == '_':
		return name
	case style == english.UpperSnakeCase:
		return strings.ToUpper(strings.Join(words, "_"))
	case style == english.SnakeCase:
		return strings.ToLower(strings.Join(words, "_"))
	case style == english.Exported && among(words[0], "id url uri http json xml api sql"):
		return strings.ToUpper(words[0]) + name[len(words[0]):]
	case style == english.Exported:
		return withCapital(name)
	case style == english.Unexported:
		return strings.ToLower(words[0]) + name[len(words[0]):]
	case !strings.Contains(name, "_") && !marked.IsCapitalized(name):
		return name
	}
	camel := strings.ToLower(words[0])
	for _, word := range words[1:] {
		camel += withCapital(strings.ToLower(word))
	}
	return camel
}

// wordsOfName keeps their letters as they are: HTTPServer_id is HTTP, Server and id.
func wordsOfName(name string) (words []string) {
	for part := range strings.FieldsFuncSeq(name, func(char rune) bool { return char == '_' }) {
		letters, start := []rune(part), 0
		for i := 1; i < len(letters); i++ {
			followsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && string(letters[i+1:]) != "s"
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || followsAcronym) {
				words, start = append(words, string(letters[start:i])), i
			}
		}
		words = append(words, string(letters[start:]))
	}
	return words
}

func withCapital(word string) string {
	letters := []rune(word)
	return string(unicode.ToUpper(letters[0])) + string(letters[1:])
}
