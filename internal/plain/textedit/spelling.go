package textedit

import (
	"slices"
	"strings"

	"github.com/golangci/misspell"

	"reviewfix/internal/plain/marked"
	"reviewfix/repair"
)

var errUnknownSlip = repair.Ambiguous.Because("the comment does not give the right spelling, and no marked word is a known slip")

// fixSpelling corrects the one marked word, or part of a name, that is misspelled.
func fixSpelling(s Site) (repair.Candidate, error) {
	selected, isSelected := s.Selected()
	var slips []repair.Edit
	for _, at := range nameWord.FindAllStringIndex(s.Text(s.Marked), -1) {
		place := between(s.Marked.Start+at[0], s.Marked.Start+at[1])
		if !place.Overlaps(selected) {
			continue
		}
		right := knownSpelling(strings.ToLower(s.Text(place)))
		if right == "" && isSelected && place == selected {
			right = spellingInFile(s.File, strings.ToLower(s.Text(place)))
		}
		if right != "" {
			slips = append(slips, place.With(inCaseOf(s.Text(place), right)))
		}
	}
	switch twice := strings.Fields(s.Text(selected)); {
	case isSelected && len(twice) == 2 && twice[0] == twice[1]:
		return removeRepeatedWord(s.Code, twice[0])
	case len(slips) == 0:
		return refuse(errUnknownSlip)
	case !slices.ContainsFunc(slips, func(slip repair.Edit) bool { return !s.IsText(marked.OfEdit(slip)) }):
		return offer("Correct the spelling.", slips...)
	case len(slips) > 1:
		return refuse(marked.ErrAmbiguous)
	}
	return respell(s, slips[0])
}

// respell changes a part of a name, and so renames it if the marked code declares it.
func respell(s Site, part repair.Edit) (repair.Candidate, error) {
	name := s.After(part.Start)
	return substitute(s, name.Text, s.Whole[name.Start:part.Start]+part.Text+s.Whole[part.End:name.End], false)
}

func inCaseOf(model, word string) string {
	switch {
	case model == strings.ToUpper(model):
		return strings.ToUpper(word)
	case marked.IsCapitalized(model):
		return strings.ToUpper(word[:1]) + word[1:]
	}
	return word
}

// knownSpelling looks a word up among the common slips of English, which stand in pairs with their corrections.
func knownSpelling(word string) string {
	for pair := range slices.Chunk(misspell.DictMain, 2) {
		if pair[0] == word {
			return pair[1]
		}
	}
	return ""
}

// spellingInFile is the one word of a file that is nearly a given word, and not just another form of it.
func spellingInFile(f *marked.File, word string) (right string) {
	for _, other := range nameWord.FindAllString(f.Whole, -1) {
		other = strings.ToLower(other)
		isForm := strings.HasPrefix(other, word) || strings.HasPrefix(word, other)
		if len(word) < 5 || other[0] != word[0] || isForm || other == right || likeness(word, other) < 0.85 {
			continue
		}
		if right != "" {
			return ""
		}
		right = other
	}
	return right
}
