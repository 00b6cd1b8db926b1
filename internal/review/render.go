package review

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// Intro is the text of a review.
const Intro = "reviewfix suggests changes. Each can be applied by itself."

// Notices that open a closed comment, and are read back.
const (
	goneNotice     = "**Fixed:** the defect is gone."
	replacedNotice = "**Replaced** by a newer suggestion."
)

// remedyLabel parts a finding's message from what is done about it.
const remedyLabel = " Fix: "

// mostNamed is how many defects of one suggestion get a line each.
const mostNamed = 5

// style is what a job's comments on one head have in common.
type style struct {
	Traits
	job, head string
	// inClone is the command that writes the fixes into a clone. commits tells that `/reviewfix apply` is on offer.
	inClone string
	commits bool
}

func (p *Pull) style(settings Settings) style {
	_, canCommit := p.Host.(Committer)
	return style{p.Host.Traits(), settings.Name, p.Head, p.InClone(), settings.OfferApply && canCommit && !p.Fork}
}

var plainAddress = regexp.MustCompile(`^https?://[\w.:/+~%-]+$`)

// InClone is the command that writes the change's fixes into a clone, as Markdown.
func (c Change) InClone() string {
	if plainAddress.MatchString(c.URL) {
		return "`reviewfix apply " + c.URL + "`"
	}
	return "`reviewfix apply`"
}

// form is how a comment carries its change.
type form struct {
	hunks []repair.Hunk
	// info opens a suggestion block. Without it the comment shows a diff.
	info string
	// oneClick tells that the host applies the hunks.
	oneClick bool
}

// body is the comment that shows an offer on a file, in a new thread or as a reply.
func (s style) body(o offer, f form, path string, inThread *Thread) string {
	parts := []string{o.headline(inThread), Fenced("diff", diffLines(path, f.hunks)), o.caveats()}
	first, last := o.main().StartLine, o.main().EndLine
	if f.info != "" {
		parts[1], first, last = Fenced(f.info, f.hunks[0].Lines), f.hunks[0].StartLine, f.hunks[0].EndLine
	}
	if !f.oneClick {
		parts = append(parts, s.howToApply(f.hunks))
	}
	keys, engines := o.keys()
	return withRecord(paragraphs(parts...), s.head, path, first, last, engines) + "\n" + fingerprint{name: s.job, keys: keys}.String()
}

func (s style) howToApply(hunks []repair.Hunk) string {
	switch {
	case TouchesProtected(hunks):
		return "Make this change by hand: reviewfix does not write to files that steer CI or reviews."
	case s.commits:
		return "To commit this, reply `/reviewfix apply`. In a clone, " + s.inClone + " writes all open fixes."
	}
	return "To apply this with the other open fixes, run " + s.inClone + " in a clone."
}

// headline says for each defect why it is one, and what is done about it.
func (o offer) headline(inThread *Thread) string {
	var lines []string
	count := map[string]int{}
	for _, fix := range o.Fixes {
		line := o.subject(fix, inThread) + ": " + reasonAndRemedy(fix)
		if count[line]++; count[line] == 1 && len(lines) <= mostNamed {
			lines = append(lines, line)
		}
	}
	for i, line := range lines {
		if count[line] > 1 && len(o.Hunks) > 1 {
			lines[i] += fmt.Sprintf(" (%d places)", count[line])
		}
	}
	if len(lines) > mostNamed {
		lines[mostNamed] = "And more in the same change."
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return "- " + strings.Join(lines, "\n- ")
}

func (o offer) subject(fix result.SavedFix, inThread *Thread) string {
	switch thread := o.threads[fix.Thread]; {
	case thread != nil && thread == inThread:
		return "For this comment"
	case thread != nil:
		return "For " + link(fmt.Sprintf("the review comment on line %d", thread.EndLine), thread.Comments[0].URL)
	case fix.Thread != "":
		return "For a review comment"
	}
	return RuleWords(fix.Finding.Tool, fix.Finding.Rule, fix.RuleURL)
}

// RuleWords names a rule in Markdown, by its short name and with a link if it has a page.
func RuleWords(tool, rule, address string) string {
	words := link(codeSpan(ShortRule(rule)), address)
	if tool != "" {
		words += " (" + Prose(tool) + ")"
	}
	return words
}

// qualifiedRule matches the names that Checkstyle, Semgrep and detekt give their rules, and takes the last part.
var qualifiedRule = regexp.MustCompile(`^(?:[A-Za-z][\w-]*\.){2,}([A-Za-z][\w-]{2,}?)(?:Check)?$`)

// ShortRule is a rule's name without its package.
func ShortRule(rule string) string { return qualifiedRule.ReplaceAllString(rule, "$1") }

func reasonAndRemedy(fix result.SavedFix) string {
	why, remedy := sentence(fix.Message), sentence(fix.Summary)
	if why == "" || remedy == "" || strings.EqualFold(why, remedy) {
		return cmp.Or(why, remedy, "Apply this change.")
	}
	return why + remedyLabel + remedy
}

func sentence(untrusted string) string {
	line := Prose(untrusted)
	if line != "" && strings.TrimRight(line, ".!?…") == line {
		line += "."
	}
	return line
}

// PlaceWords names a line of a file in Markdown.
func PlaceWords(path string, line int) string {
	return fmt.Sprintf("%s, line %d", codeSpan(path), line)
}

var checkNames = []struct{ check, name string }{
	{"parse", "parse (no new syntax error)"},
	{"compile", "compile (no new error, and each name keeps its meaning)"},
	{"build", "build (together with this run's other suggestions)"},
	{"analyze", "analyze (the checker finds nothing new)"},
}

// caveats tell where the change comes from, whether it changes behaviour, and which checks it passed.
func (o offer) caveats() string {
	has := func(test func(result.SavedFix) bool) bool { return slices.ContainsFunc(o.Fixes, test) }
	var notes, passed []string
	switch {
	case o.isByModel():
		notes = append(notes, "**Written by a model, and may change behaviour.** Read it before you apply it.")
	case has(func(fix result.SavedFix) bool { return !fix.Safe && fix.Engine == "analyzer" }):
		notes = append(notes, "The analyzer's own fix, which **may change behaviour**.")
	case has(func(fix result.SavedFix) bool { return !fix.Safe }):
		notes = append(notes, "This **may change behaviour**.")
	}
	for _, known := range checkNames {
		if slices.Contains(o.Checks, known.check) {
			passed = append(passed, known.name)
		}
	}
	if len(passed) == 0 {
		return strings.Join(append(notes, "Not checked."), " ")
	}
	return strings.Join(append(notes, "Checks passed: "+strings.Join(passed, ", ")+"."), " ")
}

// closing withdraws a suggestion. Its new text shows only the headline, and keeps the rest out of sight if there is room.
func (s style) closing(post *post, notice string) Closing {
	mark := fingerprint{post.name, post.keys, true}.String()
	shown := paragraphs(notice, wordsOf(post.comment.Body))
	body := paragraphs(shown, erased(asPosted(post.comment.Body))+"\n"+mark)
	if len(body) > s.MaxBody {
		body = paragraphs(shown, mark)
	}
	return Closing{*post.thread, post.comment, body, paragraphs(notice, mark)}
}

// wordsOf returns the headline of a comment of ours, and all of any other.
func wordsOf(body string) string {
	body = strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	if HasFingerprint(body) {
		body, _, _ = strings.Cut(body, "\n\n")
	}
	return body
}

var declineWords = map[repair.Reason]string{
	repair.NoEngine:   "nothing built in can do this, and this job has no model",
	repair.NoLocation: "this thread is on removed or outdated lines, or on a whole file",
	headDiffers:       headDiffersDetail,
}

// declineBody answers a command that led to no suggestion.
func (s style) declineBody(declined result.Declined) string {
	why := cmp.Or(declineWords[declined.Reason], "the attempt ended as "+codeSpan(string(declined.Reason)))
	next := "To try again, write `/reviewfix` and an instruction"
	if declined.Reason == repair.NoLocation {
		next += " in a new thread, on the lines to change"
	}
	return paragraphs("reviewfix has no change to suggest: "+why+". "+next+".",
		fingerprint{name: s.job, keys: []string{threadPrefix + declined.Thread}}.String())
}

func paragraphs(parts ...string) string { return strings.Join(parts, "\n\n") }
