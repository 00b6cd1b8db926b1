// Package prompt words a defect for a language model, and reads the model's answer back into edits.
// Posting, export and scoring all go through it, so training and use cannot drift apart.
package prompt

import (
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Longer texts are cut, in characters.
const (
	maxComment = 4000
	maxFailure = 2000
	maxReplies = 10 // The latest ones.
)

// Prompt is the question about one defect.
type Prompt struct {
	*excerpt
	style    Style
	request  repair.Request
	fixRange Range
	markers  markers
}

// Reply is what came of asking a model.
type Reply struct {
	repair.Answer
	// Texts are the answers as the model wrote them.
	Texts                      []string
	PromptTokens, AnswerTokens int
}

// New prepares the prompt for a request. It predicts the fix range, unless one is given.
// If there can be no prompt, it gives the reason, in the form of repair.Answer.Reason.
func New(style Style, request repair.Request, fixRange *Range) (prompt *Prompt, reason string) {
	marked, found := markedLines(request.Defect, request.Source)
	if !found {
		return nil, "no-line: the defect is on no line of the file"
	}
	p := &Prompt{excerpt: newExcerpt(request.Defect, request.Source, marked), style: style, request: request}
	if fixRange != nil {
		p.fixRange = fixRange.within(Range{1, p.lines.Count()})
	}
	if fixRange == nil || p.fixRange.Size() < 1 {
		p.fixRange = p.predict(request.Defect)
	}
	if !p.shown.holds(p.fixRange) {
		p.shown, p.function = p.shown.Union(p.fixRange), nil
	}
	if p.lines.End(p.shown.Last)-p.lines.Start(p.shown.First) > maxExcerptBytes {
		return nil, "too-long: the code around the defect is larger than 32 KB"
	}
	p.markers = markersFor(strings.Join(append(commentsOf(request.Defect), p.Code(), request.Failure), "\n"))
	return p, ""
}

// Shown is the lines of the file that the prompt shows.
func (p *Prompt) Shown() Range { return p.shown }

// Code is the part of the file that the prompt shows.
func (p *Prompt) Code() string { return strings.Join(p.text(p.shown), "\n") }

// Text is the user's message in a chat, or the prompt of a plain completion.
func (p *Prompt) Text() string {
	lines := []string{p.markers.in(p.style.instruction()), p.markers.in(buggyMarker)}
	for i, line := range p.text(p.shown) {
		number := p.shown.First + i
		if p.style.showsRange() && number == p.fixRange.First {
			lines = append(lines, p.markers.in(startMarker))
		}
		if number == p.marked.First {
			lines = append(lines, p.hints()...)
		}
		lines = append(lines, line)
		if p.style.showsRange() && number == p.fixRange.Last {
			lines = append(lines, p.markers.in(endMarker))
		}
	}
	lines = append(lines, p.failure()...)
	return strings.Join(append(lines, p.markers.in(fixedMarker), ""), "\n")
}

// Stop is the text at which a plain completion has run on into a prompt of its own making.
func (p *Prompt) Stop() string { return "\n" + p.markers.in(buggyMarker) }

// Target is the answer that a model should learn, given the file after the fix.
// It reports false if the fix changes lines that the answer cannot hold.
func (p *Prompt) Target(after []byte) (string, bool) {
	answered := p.shown
	if p.style.Form == RangeOnly {
		answered = p.fixRange
	}
	lines, contained := answered.replacement(p.source, after)
	if contained && len(lines) == 0 {
		return p.markers.in(deleteMarker), p.style.Form == RangeOnly
	}
	return strings.Join(lines, "\n"), contained
}

// hints are the lines that stand above the defect.
func (p *Prompt) hints() (lines []string) {
	if p.style.Kind == P4 {
		return []string{p.markers.in(locationMarker)}
	}
	if p.style.showsComment() {
		for _, comment := range commentsOf(p.request.Defect) {
			lines = append(lines, p.markers.in(commentMarker)+" "+comment)
		}
	}
	return lines
}

// commentsOf returns a defect's message and its replies, each on one line.
func commentsOf(defect repair.Defect) []string {
	comments := []string{defect.Message}
	if defect.Rule != "" && !strings.Contains(defect.Message, defect.Rule) {
		comments[0] = defect.Rule + ": " + defect.Message
	}
	for _, reply := range defect.Replies[max(len(defect.Replies)-maxReplies, 0):] {
		comments = append(comments, "Reply: "+reply)
	}
	for i, comment := range comments {
		comments[i] = text.Shorten(strings.Join(strings.Fields(comment), " "), maxComment)
	}
	return comments
}

// failure shows the fix that was refused, and why.
func (p *Prompt) failure() []string {
	if p.request.Previous == nil {
		return nil
	}
	lines := []string{p.markers.in(failedMarker)}
	var shown []repair.Edit
	for _, edit := range p.request.Previous.Edits {
		if edit.Start >= p.lines.Start(p.shown.First) && edit.End <= p.lines.Start(p.shown.Last+1) {
			shown = append(shown, edit)
		}
	}
	if after, err := repair.Apply(p.source, shown); err == nil {
		tried, contained := p.Target(after)
		if !contained {
			whole, _ := p.shown.replacement(p.source, after)
			tried = strings.Join(whole, "\n")
		}
		lines = append(lines, tried)
	}
	return append(lines, errorMarker, text.Shorten(strings.TrimSpace(p.request.Failure), maxFailure))
}
