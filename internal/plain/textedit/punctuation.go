package textedit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The small corrections of a comment, a string or a document.

// meantProse is the marked prose that the selection touches. Without one, a comment goes before the strings of its line.
func meantProse(c *marked.Code) []marked.Prose {
	all := c.MarkedProse()
	if selected, found := c.Selected(); found {
		return slices.DeleteFunc(all, func(p marked.Prose) bool { return p.End < selected.Start || selected.End < p.Start })
	}
	isString := func(p marked.Prose) bool { return p.Token.Kind == syntax.Quoted }
	if comments := slices.DeleteFunc(slices.Clone(all), isString); len(comments) > 0 {
		return comments
	}
	return all
}

// sentenceEnds are the pieces of prose after which no sentence goes on.
func sentenceEnds(c *marked.Code) []marked.Prose {
	return slices.DeleteFunc(meantProse(c), func(p marked.Prose) bool {
		below := c.ProseOn(c.Lines.At(p.Start) + 1)
		goesOn := len(below) > 0 && c.RunsOn(p, below[0]) && !opensSentence.MatchString(c.Text(below[0].Range))
		isPiece := p.Token.Kind == syntax.Quoted && (!strings.Contains(c.Text(p.Range), " ") || joinsAnother(c.File, p.Token))
		return goesOn || isPiece
	})
}

var opensSentence = regexp.MustCompile(`^(?:[\p{Lu}@<*-]|\w+(?: \(.*\))?: )`)

func joinsAnother(f *marked.File, literal syntax.Token) bool {
	next := f.After(literal.End)
	return next.Text == "+" || next.Kind == syntax.Quoted
}

func onlyProse(c *marked.Code, found []marked.Prose) (marked.Prose, error) {
	return marked.Only(c, found, func(p marked.Prose) marked.Range { return p.Range })
}

var endsOpen = regexp.MustCompile("[\\pL\\d)\\]}`'\"|]$")

func addPeriod(c *marked.Code) (repair.Candidate, error) {
	end, err := onlyProse(c, slices.DeleteFunc(sentenceEnds(c), func(p marked.Prose) bool {
		last := c.Text(p.Range)[strings.LastIndexByte(c.Text(p.Range), ' ')+1:]
		return !endsOpen.MatchString(last) || last == "|" || strings.Contains(last, "://") || strings.HasSuffix(last, `\n`)
	}))
	if err != nil {
		return refuse(err)
	}
	return offer("End the sentence with a period.", between(end.End, end.End).With("."))
}

func removePeriod(c *marked.Code) (repair.Candidate, error) {
	end, err := onlyProse(c, slices.DeleteFunc(meantProse(c), func(p marked.Prose) bool {
		return !strings.HasSuffix(c.Text(p.Range), ".") || strings.HasSuffix(c.Text(p.Range), "..")
	}))
	if err != nil {
		return refuse(err)
	}
	return offer("Remove the period.", between(end.End-1, end.End).With(""))
}

func capitalize(c *marked.Code) (repair.Candidate, error) {
	start, isSelected := c.Selected()
	if !isSelected || !c.IsText(start) || !marked.IsName(c.Text(start)) {
		prose := meantProse(c)
		if len(prose) == 0 || len(c.MarkedCode()) > 0 && !c.IsText(marked.Across(c.MarkedCode())) && len(prose) > 1 {
			return refuse(marked.ErrNoFit)
		}
		start = prose[0].Range
	}
	first, _, _ := strings.Cut(c.Text(start), " ")
	letter, size := utf8.DecodeRuneInString(first)
	if !unicode.IsLower(letter) || first != strings.ToLower(first) || !c.Dialect.IsProse() && c.Mentions(first) && !isSelected {
		return refuse(marked.ErrNoFit)
	}
	return offer("Start with a capital letter.", between(start.Start, start.Start+size).With(string(unicode.ToUpper(letter))))
}

var lastItem = regexp.MustCompile(`, (?:[^\s,]+ ){0,2}[^\s,]+( )(?:and|or)\b`)

func addSerialComma(c *marked.Code) (repair.Candidate, error) {
	var places []marked.Range
	for _, prose := range meantProse(c) {
		for _, at := range lastItem.FindAllStringSubmatchIndex(c.Text(prose.Range), -1) {
			places = append(places, between(prose.Start+at[2], prose.Start+at[3]))
		}
	}
	place, err := c.OnlyRange(places)
	if err != nil {
		return refuse(err)
	}
	return offer("Add the serial comma.", place.With(", "))
}

// closeParenthesis serves one that opens in the last sentence of a line.
func closeParenthesis(c *marked.Code) (repair.Candidate, error) {
	prose, err := onlyProse(c, slices.DeleteFunc(sentenceEnds(c), func(p marked.Prose) bool {
		said := c.Text(p.Range)
		_, inside, _ := strings.Cut(said, "(")
		return strings.Count(said, "(") != strings.Count(said, ")")+1 || innerSentenceEnd.MatchString(inside)
	}))
	if err != nil {
		return refuse(err)
	}
	end := prose.Start + len(strings.TrimRight(c.Text(prose.Range), ".:"))
	return offer("Close the parenthesis.", between(end, end).With(")"))
}

var years = regexp.MustCompile(`\b(?:19|20)\d\d\b`)

// setYear changes the last year of a copyright notice.
func setYear(c *marked.Code, year string) (repair.Candidate, error) {
	line := c.Text(c.Marked)
	found := years.FindAllStringIndex(line, -1)
	if c.First != c.Last || len(found) == 0 || !strings.Contains(strings.ToLower(line), "copyright") || strings.Contains(line, year) {
		return refuse(marked.ErrNoFit)
	}
	start := c.Marked.Start + found[len(found)-1][0]
	return offer("Change the year to "+year+".", between(start, start+len(year)).With(year))
}

func removeSelectedWords(c *marked.Code) (repair.Candidate, error) {
	selected, _ := c.Selected()
	if !c.SelectsProse() || !c.IsText(selected) || c.CutsWord(selected) {
		return refuse(marked.ErrNoFit)
	}
	return offer("Remove the selected words.", withoutWords(c.File, selected))
}
