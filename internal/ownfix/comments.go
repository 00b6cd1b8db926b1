package ownfix

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// directive matches a comment that speaks to a tool about its own line, and would mean something else on another.
var directive = regexp.MustCompile(`(?i)^\W*(nolint|noqa|nosec|nosonar|nopmd|lint:|go:|type:|` +
	`pragma|pylint|pyright|fmt:|checkstyle|\$NON-NLS)`)

// keepComments gives the edits that put the comments which a fix drops above the code that it writes.
// A fix that changes no code is about comments, and one that writes as many as it drops rewords them.
func (f *file) keepComments(pieces []piece) (rescued []repair.Edit, refusal *repair.Refusal) {
	written := map[string]int{}
	for _, one := range pieces {
		for _, token := range one.now {
			if isComment(token) {
				written[text.Squeeze(token.Text)]++
			}
		}
	}
	for _, one := range pieces {
		lost := slices.DeleteFunc(slices.Clone(one.old), func(token syntax.Token) bool {
			return !isComment(token) || written[text.Squeeze(token.Text)] > 0
		})
		isAboutComments := slices.EqualFunc(codeOf(one.old), codeOf(one.now), func(a, b syntax.Token) bool { return a.Text == b.Text })
		if len(lost) == 0 || isAboutComments || one.rewords(lost) {
			continue
		}
		if !f.mayMoveUp(one, lost) {
			return nil, repair.NoMechanicalFix.Because("the analyzer's own fix drops the comment " + text.Shorten(lost[0].Text, 80))
		}
		moved := repair.Edit{Start: one.start, End: one.start}
		for _, comment := range lost {
			moved.Text += text.Indent(one.text) + comment.Text + "\n"
		}
		rescued = append(rescued, moved)
	}
	return rescued, nil
}

// rewords reports whether the piece has new comments for those that it loses: as many, or the same words wrapped anew.
func (p piece) rewords(lost []syntax.Token) bool {
	fresh := slices.DeleteFunc(slices.Clone(p.now), func(token syntax.Token) bool {
		return !isComment(token) || slices.ContainsFunc(p.old, func(old syntax.Token) bool { return old.Text == token.Text })
	})
	return len(fresh) >= len(lost) || wording(fresh) == wording(lost)
}

func wording(comments []syntax.Token) string {
	var words []string
	for _, comment := range comments {
		words = append(words, strings.FieldsFunc(comment.Text, func(char rune) bool { return !syntax.IsWordCharacter(char) })...)
	}
	return strings.Join(words, " ")
}

// mayMoveUp holds for one remark on code that is rewritten. Several are about parts that are no longer there.
// It takes a language in which a comment may stand above any line.
func (f *file) mayMoveUp(p piece, lost []syntax.Token) bool {
	first, last := lost[0], lost[len(lost)-1]
	isOneRemark := !slices.ContainsFunc(codeOf(p.old), func(token syntax.Token) bool {
		return first.Start < token.Start && token.Start < last.Start
	})
	line := f.Lines.At(p.start)
	startsLine := f.Lines.Start(line) == p.start && line > 1 && !strings.HasSuffix(f.Lines.Text(line-1), `\`)
	return f.Language() != "" && isOneRemark && startsLine && len(codeOf(p.now)) > 0 &&
		!slices.ContainsFunc(lost, func(comment syntax.Token) bool {
			return directive.MatchString(comment.Text) || strings.Contains(comment.Text, "\n")
		})
}
