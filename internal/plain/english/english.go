// Package english reads a reviewer's comment into intents. It knows no programming language, and sees no code but the comment's.
//
// A comment is cut into clauses, and each is put in its plainest words. A kind of instruction is the forms that a whole
// clause may have, and the intent that it makes of them. kinds.go names them all.
package english

import (
	"regexp"
	"slices"
)

// kind is one thing that a reviewer can ask for.
type kind struct {
	forms func() []*regexp.Regexp
	// intent is nil if the words turn out to mean nothing of this kind.
	intent func(words) Intent
}

// Read offers what each clause of a comment may mean, the likeliest first, until fits says that the code gives it sense.
// Its error tells why the rest of the comment, or a reply, does not leave the request standing.
func Read(comment string, replies []string, fits func(Intent) bool) error {
	if len(comment) > maxCommentSize {
		return nil
	}
	sentences := sentencesOf(comment)
	if tooLong(sentences) {
		return nil
	}
	r := reading{comment: comment, sentences: len(sentences), fits: fits}
	for _, sentence := range sentences {
		for first := 0; first < len(sentence); {
			first = r.read(sentence, first)
		}
	}
	if !r.understood {
		if !slices.ContainsFunc(asAWhole(comment), fits) {
			return nil
		}
		r.rest = nil
	}
	for _, part := range r.rest {
		if err := doubt(part); err != nil {
			return err
		}
	}
	if !repliesAgree(replies) {
		return errDiscussed
	}
	return nil
}

// reading is what a comment's clauses have come to so far.
type reading struct {
	comment    string
	sentences  int
	fits       func(Intent) bool
	understood bool
	// rest holds the parts that are no instruction.
	rest []string
}

// echo repeats the request before it, as in "The cast is redundant, remove it".
var echo = lazily(`(?i)^(?:(?:remove|delete|drop)(?: it| them)?|(?:it |they )?(?:can|could|should) be (?:removed|deleted|dropped))$`)

// read takes the longest instruction that starts at a part of a sentence, or else that part. It returns the next part.
func (r *reading) read(said sentence, first int) (next int) {
	for end := len(said); end > first; end-- {
		clause, ok := said.clause(first, end)
		if !ok {
			continue
		}
		clause.alone, clause.follows = r.sentences == 1 && said.isOnlyRequest(first, end), slices.ContainsFunc(r.rest, isStatement)
		if r.understood && echo().MatchString(clause.text) || r.offer(clause) {
			r.understood = true
			return end
		}
	}
	r.rest = append(r.rest, said[first])
	return first + 1
}

func isStatement(part string) bool { return plainWords(part).text != "" }

func (r *reading) offer(said clause) (taken bool) {
	for _, kind := range kinds {
		for _, form := range kind.forms() {
			if found, matches := match(form, said, r.comment); matches {
				if intent := kind.intent(found); intent != nil && r.fits(intent) {
					return true
				}
			}
		}
	}
	return false
}
