package textedit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// fullLine is the length from which a comment's line has probably run on into the next.
const fullLine = 50

var looksLikeCode = regexp.MustCompile(`(?:[;{}]|&&|\|\||\w\(.*\)[:,]?)\s*$|^\W*(?:[\w.]+ :?= |(?:continue|break|return)$)`)

// removeComment takes the marked comments, with the unmarked lines that belong to them.
func removeComment(c *marked.Code, noun english.Noun) (repair.Candidate, error) {
	touched := c.CommentsIn(c.Marked)
	if len(touched) == 0 {
		return refuse(marked.ErrNoFit)
	}
	opening := touched[0]
	first, last := c.Lines.At(opening.Start), c.Lines.At(opening.End-1)
	// A line in the middle of a long comment may stand for its sentence or tag alone.
	isInside := first < c.First && c.Last < last && last-first > c.Last-c.First+2
	if isInside || noun == "todo" && (!strings.Contains(strings.ToUpper(opening.Text), "TODO") || first < last) {
		return refuse(marked.ErrAmbiguous)
	}
	from := slices.Index(c.Comments, opening)
	to := from + len(touched)
	for noun != "todo" && runsOn(c.File, marked.TokenAt(c.Comments, from-1), c.Comments[from], noun) {
		from--
	}
	for runsOn(c.File, c.Comments[to-1], marked.TokenAt(c.Comments, to), noun) {
		to++
	}
	whole := marked.Across(c.Comments[from:to])
	if len(c.CodeIn(whole)) > 0 || strings.HasPrefix(c.Text(whole), "#!") {
		return refuse(marked.ErrAmbiguous)
	}
	return offer("Remove the comment.", c.Cut(whole))
}

func removeCommentedCode(c *marked.Code) (repair.Candidate, error) {
	comments := c.CommentsIn(c.Marked)
	isProse := func(comment syntax.Token) bool { return !looksLikeCode.MatchString(comment.Text) }
	if len(c.MarkedCode()) > 0 || slices.ContainsFunc(comments, isProse) {
		return refuse(marked.ErrNoFit)
	}
	return removeComment(c, "commented-out code")
}

// removeLeftover takes a statement only if it prints or logs.
func removeLeftover(s Site) (repair.Candidate, error) {
	if code := s.MarkedCode(); len(code) > 0 && isLogging(code[:min(len(code), 7)]) {
		return removeLines(s, english.Remove{Subject: english.Subject{Noun: "log"}, Ordered: true})
	}
	return removeCommentedCode(s.Code)
}

// runsOn reports whether two comments are lines of one.
func runsOn(f *marked.File, upper, lower syntax.Token, noun english.Noun) bool {
	mark := f.Dialect.LineComment
	if mark == "" || !strings.HasPrefix(upper.Text, mark) || !strings.HasPrefix(lower.Text, mark) ||
		f.Lines.At(lower.Start) != f.Lines.At(upper.Start)+1 || len(f.LineOf(upper))+len(f.LineOf(lower)) > 0 {
		return false
	}
	if noun.IsCommentedCode() {
		return looksLikeCode.MatchString(upper.Text) && looksLikeCode.MatchString(lower.Text)
	}
	return len(upper.Text) >= fullLine && !strings.HasSuffix(upper.Text, ".")
}

func removeRepeatedWord(c *marked.Code, named string) (repair.Candidate, error) {
	var repeats []marked.Range
	lines := c.Text(c.Marked)
	found := proseWord.FindAllStringIndex(lines, -1)
	for i := 1; i < len(found); i++ {
		word, repeat := lines[found[i-1][0]:found[i-1][1]], between(c.Marked.Start+found[i-1][1], c.Marked.Start+found[i][1])
		if strings.EqualFold(c.Text(repeat), " "+word) && c.IsText(repeat) && (named == "" || strings.EqualFold(named, word)) {
			repeats = append(repeats, repeat)
		}
	}
	if selected, _ := c.Selected(); len(repeats) == 0 && named == "" && marked.IsName(c.Text(selected)) {
		return removeSelectedWords(c) // Its twin is on another line.
	}
	repeat, err := c.OnlyRange(repeats)
	if err != nil {
		return refuse(err)
	}
	return offer("Remove the repeated word.", repeat.With(""))
}

// withoutWords takes words out of a comment or a string, and the comment too if they are all of it.
func withoutWords(f *marked.File, place marked.Range) repair.Edit {
	comment := marked.TokenAt(f.CommentsIn(place), 0)
	if comment.End == place.End && strings.TrimSpace(f.Whole[comment.Start:place.Start]) == f.Dialect.LineComment {
		return f.Cut(marked.OfToken(comment))
	}
	if said := f.Text(place); strings.HasSuffix(said, ".") && len(said) > 1 && unicode.IsLower([]rune(said)[0]) {
		place.End-- // The rest of the sentence keeps its period.
	}
	if f.Whole[max(place.Start-1, 0)] == ' ' {
		return between(place.Start-1, place.End).With("")
	}
	return f.Cut(place)
}
