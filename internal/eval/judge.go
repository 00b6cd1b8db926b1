package eval

import (
	"slices"
	"strings"

	"reviewfix/internal/dataset"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// verdict is how a record's candidates compare with the author's fix.
type verdict struct {
	// exact and strict are the place of the first match of that kind, from 1, or 0.
	exact, strict int
	// isWithin tells that the first candidate makes only changes that the author made too.
	isWithin bool
}

func judge(record dataset.Record) (found verdict) {
	if len(record.Candidates) == 0 {
		return found
	}
	fixes := []knownFix{newKnownFix(record, record.Files()[0])}
	for _, other := range record.Others {
		fixes = append(fixes, newKnownFix(dataset.Record{Language: dataset.LanguageOf(other.Path), Path: other.Path}, other))
	}
	for i := len(record.Candidates) - 1; i >= 0; i-- {
		if slices.ContainsFunc(fixes, func(fix knownFix) bool { return !fix.reader.SameCode(fix.Candidate(i), fix.After) }) {
			continue
		}
		found.exact = i + 1
		if !slices.ContainsFunc(fixes, func(fix knownFix) bool { return !slices.Equal(fix.units(fix.Candidate(i)), fix.after) }) {
			found.strict = i + 1
		}
	}
	found.isWithin = found.strict == 1 || liesWithin(fixes)
	return found
}

// knownFix is what the author did to one file.
type knownFix struct {
	dataset.File
	// reader has the file's language.
	reader dataset.Record
	// isLayout tells that the author changed neither code nor words. Then the layout has to match too.
	isLayout      bool
	before, after []string
}

func newKnownFix(reader dataset.Record, file dataset.File) knownFix {
	fix := knownFix{File: file, reader: reader}
	fix.before, fix.after = fix.units(file.Before), fix.units(file.After)
	if slices.Equal(fix.before, fix.after) && !slices.Equal(linesOf(file.Before), linesOf(file.After)) {
		fix.isLayout, fix.before, fix.after = true, linesOf(file.Before), linesOf(file.After)
	}
	return fix
}

func linesOf(source string) []string {
	source = strings.ReplaceAll(strings.TrimPrefix(source, text.ByteOrderMark), "\r\n", "\n")
	return strings.Split(strings.TrimSuffix(source, "\n"), "\n")
}

// units are the tokens of a text with the words of its comments among them, or its lines if the fix is one of layout.
// How a comment is wrapped does not count.
func (f knownFix) units(source string) (units []string) {
	if f.isLayout {
		return linesOf(source)
	}
	dialect := syntax.DialectOf(f.reader.File())
	for _, token := range dialect.Lex(strings.Join(linesOf(source), "\n")) {
		switch last := len(units) - 1; {
		case token.Kind == syntax.Comment:
			units = append(units, wordsOfComment(dialect, token.Text)...)
		case token.Kind == syntax.Quoted: // A text block moves with its code. The exact match sees to the white space that counts.
			units = append(units, strings.Fields(token.Text)...)
		// A comma before a closing bracket comes with a line break.
		case last >= 0 && units[last] == "," && slices.Contains([]string{")", "]", "}"}, token.Text):
			units[last] = token.Text
		default:
			units = append(units, token.Text)
		}
	}
	return units
}

func wordsOfComment(dialect syntax.Dialect, comment string) (words []string) {
	if inside, isBlock := strings.CutPrefix(comment, dialect.BlockComment[0]); isBlock && inside != comment {
		comment = strings.TrimSuffix(inside, dialect.BlockComment[1])
	} else {
		comment = strings.TrimPrefix(comment, dialect.LineComment)
	}
	for line := range strings.Lines(comment) {
		for _, token := range (syntax.Dialect{}).Lex(strings.TrimLeft(line, " \t*")) {
			words = append(words, "\x00"+token.Text) // Code that is commented out is no longer the same.
		}
	}
	return words
}

// liesWithin reports whether the first candidate changes something, and is on a shortest way from each file to the author's fix.
func liesWithin(fixes []knownFix) (changes bool) {
	for _, fix := range fixes {
		if fix.Candidate(0) == fix.Before {
			continue
		}
		answer := fix.units(fix.Candidate(0))
		whole := distance(fix.before, fix.after, len(fix.before)+len(fix.after))
		done := distance(fix.before, answer, whole)
		if done > whole || done+distance(answer, fix.after, whole-done) > whole {
			return false
		}
		changes = changes || done > 0
	}
	return changes
}

// distance is the fewest insertions and deletions that turn a into b, by Myers's search, or limit+1 if that takes more.
func distance(a, b []string, limit int) int {
	// reached holds how far into a each diagonal has come. The middle one is that of no net change.
	reached, middle := make([]int, 2*limit+3), limit+1
	for steps := range limit + 1 {
		for diagonal := -steps; diagonal <= steps; diagonal += 2 {
			at := middle + diagonal
			i := reached[at-1] + 1
			if diagonal == -steps || diagonal < steps && reached[at-1] < reached[at+1] {
				i = reached[at+1]
			}
			for i < len(a) && i-diagonal < len(b) && a[i] == b[i-diagonal] {
				i++
			}
			if reached[at] = i; i >= len(a) && i-diagonal >= len(b) {
				return steps
			}
		}
	}
	return limit + 1
}
