package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// Intro is the text of a review.
const Intro = "reviewfix suggests changes. Each can be applied by itself."

// mostNamed is how many defects of one suggestion get a line each.
const mostNamed = 5

// offer is a suggestion on its way into a comment.
type offer struct {
	result.SavedSuggestion
	// threads are those that it answers, by their state.
	threads map[string]*Thread
}

func (o offer) path() string { return o.Hunks[0].Path }

func (o offer) hunks() (hunks []repair.Hunk) {
	for _, hunk := range o.Hunks {
		hunks = append(hunks, repair.Hunk(hunk))
	}
	return hunks
}

// keys leaves out the threads that the offer does not answer: a saved file may name any, in any words.
func (o offer) keys() (keys []string) {
	seen := map[result.SavedFix]bool{}
	for _, fix := range o.Fixes {
		if defect := (result.SavedFix{Finding: fix.Finding, Thread: fix.Thread}); !seen[defect] && (fix.Thread == "" || o.threads[fix.Thread] != nil) {
			seen[defect], keys = true, append(keys, fixKey(fix))
		}
	}
	return keys
}

// body is the comment that offers the hunks, in a new thread or as a reply. Without an info string it shows a diff.
func (o offer) body(hunks []repair.Hunk, info string, inThread *Thread, name string) string {
	change := diff(hunks)
	if info != "" {
		change = fenced(info, hunks[0].Lines)
	}
	return paragraphs(o.headline(inThread), change, o.caveats(), fingerprint{name: name, keys: o.keys()}.String())
}

// headline says in a sentence for each defect what is fixed.
func (o offer) headline(inThread *Thread) string {
	var lines []string
	for _, fix := range o.Fixes {
		subject := link(codeSpan(fix.Finding.Rule), fix.RuleURL)
		if fix.Finding.Tool != "" {
			subject += " (" + prose(fix.Finding.Tool) + ")"
		}
		if thread := o.threads[fix.Thread]; thread != nil && thread == inThread {
			subject = "For this comment"
		} else if thread != nil {
			subject = "For " + link(fmt.Sprintf("the review comment on line %d", thread.EndLine), thread.Comments[0].URL)
		} else if fix.Thread != "" {
			subject = "For a review comment"
		}
		line := subject + ": " + sentence(cmp.Or(fix.Summary, fix.Message, "Apply this change"))
		if !slices.Contains(lines, line) && len(lines) <= mostNamed {
			lines = append(lines, line)
		}
	}
	if len(lines) > mostNamed {
		lines[mostNamed] = "And more on the same lines."
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return "- " + strings.Join(lines, "\n- ")
}

func sentence(untrusted string) string {
	line := prose(untrusted)
	if strings.TrimRight(line, ".!?…") == line {
		line += "."
	}
	return line
}

func isModel(engine string) bool { return engine == "model" || engine == "local-model" }

var checkNames = []struct{ check, name string }{
	{"parse", "parse (no new syntax error)"},
	{"build", "build (together with this run's other suggestions)"},
	{"analyze", "analyze (the checker finds nothing new)"},
}

// caveats tell where the change comes from, whether it changes behaviour, and which checks it passed.
func (o offer) caveats() string {
	has := func(test func(result.SavedFix) bool) bool { return slices.ContainsFunc(o.Fixes, test) }
	var notes, passed []string
	switch {
	case has(func(fix result.SavedFix) bool { return isModel(fix.Engine) }):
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

func diff(hunks []repair.Hunk) string { return fenced("diff", diffLines(hunks)) }

// diffLines is a unified diff without context. No line of it can be taken for a command or for one of our marks.
func diffLines(hunks []repair.Hunk) (lines []string) {
	shift := 0
	for _, hunk := range hunks {
		start := hunk.StartLine + shift
		if len(hunk.Lines) == 0 {
			start--
		}
		lines = append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.StartLine, len(hunk.Old), start, len(hunk.Lines)))
		for _, line := range hunk.Old {
			lines = append(lines, "-"+line)
		}
		for _, line := range hunk.Lines {
			lines = append(lines, "+"+line)
		}
		shift += len(hunk.Lines) - len(hunk.Old)
	}
	return lines
}

// closingOf withdraws a suggestion. Its new text keeps the headline and drops the block, so that nobody applies it.
func closingOf(post *post, notice string) Closing {
	mark := fingerprint{post.name, post.keys, true}.String()
	return Closing{*post.thread, post.comment, paragraphs(notice, wordsOf(post.comment.Body), mark), paragraphs(notice, mark)}
}

// wordsOf returns the headline of a comment of ours, and all of any other.
func wordsOf(body string) string {
	body = strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	if HasFingerprint(body) {
		body, _, _ = strings.Cut(body, "\n\n")
	}
	return body
}

var declineWords = map[string]string{
	"no-engine": "nothing built in can do this, and this job has no model",
	headDiffers: headDiffersDetail,
}

// declineBody answers a command that led to no suggestion.
func declineBody(declined result.Declined, name string) string {
	why := cmp.Or(declineWords[declined.Reason], "the attempt ended as "+codeSpan(declined.Reason))
	return paragraphs("reviewfix has no change to suggest: "+why+". To try again, write `/reviewfix` and an instruction.",
		fingerprint{name: name, keys: []string{threadPrefix + declined.Thread}}.String())
}

func paragraphs(parts ...string) string { return strings.Join(parts, "\n\n") }
