package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// A reviewer often gives only the new words of a comment, a string or a document. They replace the selected words,
// or else the stretch that opens and ends as they do.

const (
	// contextLines is how far a stretch may reach beyond the marked lines.
	contextLines = 2
	// maxWords bounds the work, which grows with the square of both texts.
	maxWords = 120
	// alikeStretch is the share of their words that a stretch and a phrase must have in common.
	alikeStretch = 0.6
)

// word is a word or a mark of some prose.
type word struct {
	marked.Range
	text string
	// passage is the same for words that belong to one run of lines.
	passage int
}

var wordOrMark = regexp.MustCompile(`\\.|[\pL\d_]+(?:['./-][\pL\d_]+)*|\S`)

func wordsIn(whole string, r marked.Range, passage int) (words []word) {
	for _, at := range wordOrMark.FindAllStringIndex(whole[r.Start:r.End], -1) {
		place := between(r.Start+at[0], r.Start+at[1])
		words = append(words, word{place, whole[place.Start:place.End], passage})
	}
	return words
}

var tagAlone = regexp.MustCompile(`^@(?:param|throws) \S+$`)

// wordsAround returns those of the marked lines and of the lines next to them.
func wordsAround(c *marked.Code) (words []word) {
	passage, previous := 0, marked.Prose{}
	for line := c.First - contextLines; line <= c.Last+contextLines; line++ {
		for _, prose := range c.ProseOn(line) {
			if !c.RunsOn(previous, prose) || c.Whole[prose.Start] == '@' || tagAlone.MatchString(c.Text(previous.Range)) {
				passage++
			}
			words, previous = append(words, wordsIn(c.Whole, prose.Range, passage)...), prose
		}
	}
	return words
}

func across(words []word) marked.Range { return between(words[0].Start, words[len(words)-1].End) }

// rewording is new words and the old ones among which they belong.
type rewording struct {
	*marked.Code
	phrase   string
	old, new []word
	isQuoted bool
	// endsSentence is set if the phrase had a period, which is taken off it.
	endsSentence bool
}

// stretch is the old words from one index up to another.
type stretch struct{ from, to int }

var emphasis = regexp.MustCompile(`(^|\s)[_*]+(\pL[\pL ]*)[_*]+(\s|$)`)

// joiners make one word of several, as in non-empty and a.b.
const joiners = "./-_"

// splitAtSelection sets the selected part of a joined word apart.
func splitAtSelection(c *marked.Code, words []word) []word {
	selected, found := c.Selected()
	index := slices.IndexFunc(words, func(w word) bool { return w.Holds(selected) && w.Range != selected })
	if !found || index < 0 {
		return words
	}
	whole := words[index]
	head, tail := c.Whole[whole.Start:selected.Start], c.Whole[selected.End:whole.End]
	if head != "" && !strings.Contains(joiners, head[len(head)-1:]) || tail != "" && !strings.Contains(joiners, tail[:1]) {
		return words
	}
	return slices.Replace(words, index, index+1, word{selected, c.Text(selected), whole.passage})
}

func reword(c *marked.Code, intent english.Reword) (repair.Candidate, error) {
	phrase := intent.Phrase
	if strings.Contains(phrase, "\n") || marked.Among(strings.Fields(phrase + " _")[0], "// # * /** /*") {
		phrase = ""
		for line := range strings.Lines(intent.Phrase) {
			phrase += marked.WithoutMarks(line) + " "
		}
	}
	if !c.HasExtension("md markdown rst adoc") {
		phrase = strings.ReplaceAll(emphasis.ReplaceAllString(phrase, "$1$2$3"), "`", "")
	}
	r := rewording{Code: c, old: wordsAround(c), isQuoted: intent.Quoted}
	if !strings.ContainsAny(strings.TrimSuffix(phrase, "."), joiners) {
		r.old = splitAtSelection(c, r.old)
	}
	r.phrase, r.endsSentence = strings.CutSuffix(strings.Join(strings.Fields(phrase), " "), ".")
	r.new = wordsIn(r.phrase, between(0, len(r.phrase)), 0)
	if !slices.ContainsFunc(r.new, isWord) || strings.Contains(phrase, "..") || len(r.old) > 2*maxWords || len(r.new) > maxWords/2 {
		return refuse(marked.ErrNoFit)
	}
	place, err := r.place()
	if err != nil {
		return refuse(err)
	}
	return r.replace(r.old[place.from:place.to])
}

func isWord(w word) bool { return syntax.IsWordCharacter([]rune(w.text)[0]) }

func (r rewording) place() (stretch, error) {
	selected, hasSelection := r.Selected()
	if !hasSelection {
		return r.likeliest(func(s stretch) bool { return r.Marked.Overlaps(across(r.old[s.from:s.to])) })
	}
	isSelected := func(w word) bool { return w.Overlaps(selected) }
	chosen := stretch{from: slices.IndexFunc(r.old, isSelected)}
	if chosen.from < 0 || !r.SelectsProse() {
		return stretch{}, marked.ErrNoFit
	}
	for chosen.to = chosen.from + 1; chosen.to < len(r.old) && isSelected(r.old[chosen.to]); {
		chosen.to++
	}
	if r.old[chosen.to-1].text == "." && chosen.to-chosen.from > 1 {
		chosen.to--
	}
	// A selection that is much longer than the phrase only shows where to look.
	isLoose := chosen.to-chosen.from > max(3, 2*len(r.new))
	found, err := r.likeliest(func(s stretch) bool {
		return s.from <= chosen.from && chosen.to <= s.to || isLoose && chosen.from <= s.from && s.to <= chosen.to
	})
	if err == nil || isLoose || r.old[chosen.from].passage != r.old[chosen.to-1].passage {
		return found, err
	}
	if chosen = r.widened(chosen); !r.isMeantFor(r.old[chosen.from:chosen.to]) || r.echoesNeighbours(chosen) {
		return stretch{}, marked.ErrNoFit
	}
	return chosen, nil
}

// widened takes in the neighbours of a selection that the phrase repeats.
func (r rewording) widened(s stretch) stretch {
	left, right := 0, 0
	repeats := func(old, fresh []word) bool {
		return sameWords(old, fresh) && old[0].passage == r.old[s.from].passage && old[len(old)-1].passage == old[0].passage
	}
	for count := 1; count < len(r.new); count++ {
		if count <= s.from && repeats(r.old[s.from-count:s.from], r.new[:count]) {
			left = count
		}
		if s.to+count <= len(r.old) && repeats(r.old[s.to:s.to+count], r.new[len(r.new)-count:]) {
			right = count
		}
	}
	return stretch{s.from - left, s.to + right}
}

func sameWords(a, b []word) bool {
	return slices.EqualFunc(a, b, func(a, b word) bool { return strings.EqualFold(a.text, b.text) })
}

// isMeantFor tells new words for a selection from a remark about it.
func (r rewording) isMeantFor(old []word) bool {
	if !isWord(old[0]) && old[0].text != r.new[0].text || isVersion(r.phrase) != isVersion(r.Text(across(old))) {
		return false
	}
	isAlike := 4*sharedWords(old, r.new) >= float64(len(old)+len(r.new))
	if r.isQuoted {
		return isAlike || len(r.new) <= len(old)+2
	}
	isShort := len(r.new) <= 2 && len(old) <= 3 && !slices.ContainsFunc(r.new, func(w word) bool { return !isWord(w) })
	mayBePart := len(r.new) < len(old) && sharedWords(old, r.new) >= 1 && !corresponds(old[0].text, r.new[0].text)
	return !r.isRemarkOn(old) && (isShort || isAlike) && !mayBePart
}

// echoesNeighbours reports whether the phrase has a word that stands next to a stretch, and so is meant for more than that.
func (r rewording) echoesNeighbours(s stretch) bool {
	has := func(words []word, w word) bool {
		return slices.ContainsFunc(words, func(o word) bool { return strings.EqualFold(o.text, w.text) })
	}
	beside := slices.Concat(r.old[max(s.from-2, 0):s.from], r.old[s.to:min(s.to+2, len(r.old))])
	return slices.ContainsFunc(beside, func(w word) bool {
		return isWord(w) && !english.IsFunctionWord(w.text) && has(r.new, w) && !has(r.old[s.from:s.to], w)
	})
}

func (r rewording) isRemarkOn(old []word) bool {
	return !r.isQuoted && slices.ContainsFunc(r.new, func(w word) bool {
		return english.IsRemark(w.text) && !slices.ContainsFunc(old, func(other word) bool { return strings.EqualFold(w.text, other.text) })
	})
}

// likeliest returns the allowed stretch that is most like the phrase.
func (r rewording) likeliest(isAllowed func(stretch) bool) (best stretch, err error) {
	bestScore := 0.0
	for from := range r.old {
		for to := from + 1; to <= min(len(r.old), from+2*len(r.new)+1) && r.old[to-1].passage == r.old[from].passage; to++ {
			here := stretch{from, to}
			if !isAllowed(here) {
				continue
			}
			switch score := r.score(here); {
			case score > bestScore:
				best, bestScore, err = here, score, nil
			case score == bestScore && score > 0 && from >= best.to:
				err = marked.ErrAmbiguous
			}
		}
	}
	if bestScore < alikeStretch {
		return best, marked.ErrNoFit
	}
	return best, err
}

// score is 0 for a stretch whose ends do not show that the phrase starts and stops there.
func (r rewording) score(s stretch) float64 {
	old := r.old[s.from:s.to]
	if len(old) <= 3 && len(old) != len(r.new) && joined(old) == joined(r.new) {
		return 1
	}
	opens := corresponds(old[0].text, r.new[0].text)
	ends := corresponds(old[len(old)-1].text, r.new[len(r.new)-1].text)
	if r.endsSentence && len(r.new) > 3 {
		opens = opens || marked.IsCapitalized(r.phrase) && r.breaksBefore(s.from)
		ends = r.breaksBefore(s.to+1) && s.to < len(r.old) && r.old[s.to].text == "." || r.breaksBefore(s.to) && old[len(old)-1].text != "."
	}
	share := 2 * sharedWords(old, r.new) / float64(len(old)+len(r.new))
	switch {
	case !opens || !ends, r.isRemarkOn(old) && (len(r.new) < 6 || share < misspelled), len(r.new) <= 3 && len(old) > len(r.new):
		return 0
	case len(r.new) == 1 && len(old) == 1:
		return slipScore(old[0].text, r.phrase)
	}
	return share
}

// breaksBefore reports whether a sentence starts at a word.
func (r rewording) breaksBefore(index int) bool {
	return index == 0 || index >= len(r.old) || r.old[index-1].passage != r.old[index].passage || r.old[index-1].text == "."
}

func joined(words []word) (letters string) {
	for _, w := range words {
		letters += strings.ReplaceAll(strings.ToLower(w.text), "-", "")
	}
	return letters
}

var version = regexp.MustCompile(`^v?\d+(?:\.\d+)*$`)

func isVersion(text string) bool { return version.MatchString(text) }

// slipScore rates one word as the correction of another.
func slipScore(old, text string) float64 {
	switch {
	case old == text:
		return 1
	case isVersion(old) && isVersion(text) && strings.Contains(old, ".") && strings.Contains(text, "."):
		return alikeStretch
	case isVersion(old) || isVersion(text) || len(text) < 3 && !strings.EqualFold(old, text):
		return 0
	}
	return likeness(old, text) - 0.01
}

var inflections = []string{"a an the", "is are was were be been", "has have", "it its it's", "this these", "that those"}

// corresponds reports whether a word is another, or a form or a slip of it.
func corresponds(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return a == b || len(a)+len(b) > 6 && likeness(a, b) >= misspelled || isVersion(a) && isVersion(b) ||
		slices.ContainsFunc(inflections, func(forms string) bool { return among(a, forms) && among(b, forms) })
}

// sharedWords counts the words that two texts have in the same order. One that only corresponds counts a little less.
func sharedWords(a, b []word) float64 {
	shared := make([]float64, len(b)+1)
	for i := range a {
		diagonal := 0.0
		for j := range b {
			count := max(shared[j], shared[j+1])
			if strings.EqualFold(a[i].text, b[j].text) {
				count = max(count, diagonal+1)
			} else if corresponds(a[i].text, b[j].text) {
				count = max(count, diagonal+0.8)
			}
			diagonal, shared[j+1] = shared[j+1], count
		}
	}
	return shared[len(b)]
}

// replace writes the phrase for some words. It spares those at both ends that stay, and with them their line breaks.
func (r rewording) replace(old []word) (repair.Candidate, error) {
	phrase, fresh := r.inCaseOf(old), r.new
	stays := func(a, b word) bool { return len(old) > 1 && len(fresh) > 1 && a.text == phrase[b.Start:b.End] }
	isBroken := func() bool { return strings.Contains(r.Text(across(old)), "\n") }
	for isBroken() && stays(old[0], fresh[0]) {
		old, fresh = old[1:], fresh[1:]
	}
	for isBroken() && stays(old[len(old)-1], fresh[len(fresh)-1]) {
		old, fresh = old[:len(old)-1], fresh[:len(fresh)-1]
	}
	place, code := across(old), phrase[across(fresh).Start:across(fresh).End]
	literal := marked.TokenAt(r.CodeIn(place), 0)
	switch {
	case r.Text(place) == code:
		return refuse(marked.ErrNoFit) // The comment quotes the text.
	case !r.Dialect.IsProse() && literal.Kind == syntax.Quoted && breaksString(literal, r.Text(place), code),
		strings.Contains(code, "*/"):
		return refuse(ErrHalfAChange)
	}
	return offer("Use the words that the comment gives.", folded(r.File, place.With(code)))
}

var placeholder = regexp.MustCompile(`%[-+#\d.]*[a-zA-Z]|\{[^}]*\}|\\.`)

// breaksString reports whether new words would end a string, or change what is filled into it.
func breaksString(literal syntax.Token, old, code string) bool {
	return strings.Count(code, literal.Text[:1]) > strings.Count(old, literal.Text[:1]) && !strings.HasPrefix(literal.Text, `"""`) ||
		!slices.Equal(placeholder.FindAllString(old, -1), placeholder.FindAllString(code, -1))
}

// inCaseOf is the phrase with a first letter like that of the old words, unless to change that is all that it does.
func (r rewording) inCaseOf(old []word) string {
	isPlain := func(text string) bool {
		return text[0] < 0x80 && text[1:] == strings.ToLower(text[1:]) && marked.IsName(text)
	}
	switch {
	case sameWords(old, r.new) || !isPlain(old[0].text) || !isPlain(r.new[0].text) || r.endsSentence && len(r.new) > 3:
		return r.phrase
	case marked.IsCapitalized(old[0].text) && r.breaksBefore(slices.Index(r.old, old[0])):
		return strings.ToUpper(r.phrase[:1]) + r.phrase[1:]
	case !marked.IsCapitalized(old[0].text) && !r.isQuoted && corresponds(old[0].text, r.new[0].text):
		return strings.ToLower(r.phrase[:1]) + r.phrase[1:]
	}
	return r.phrase
}
