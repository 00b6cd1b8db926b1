// Package prompt words a defect for a language model.
// Posting, export and scoring all go through it, so training and use cannot drift apart.
package prompt

import (
	"slices"
	"strings"

	"reviewfix/internal/answer"
	"reviewfix/internal/fixrange"
	"reviewfix/internal/git"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

const (
	maxExcerptBytes = 32 << 10
	maxFailure      = 2000 // In characters.
)

// Setting is what the prompts of a run have in common.
type Setting struct {
	Style Style
	// Budget is about how many tokens P8 may take. With 0 it is DefaultBudget.
	Budget  int
	Project Project
}

// Project is what a reviewer knows beyond the files. Each part may be missing.
type Project struct {
	// Change is what the pull request did, and Threads are its open comments.
	Change  git.Change
	Threads []repair.Defect
	// Guidance is how the team wants its code written.
	Guidance []Guide
	// IsExcluded tells the files that are neither shown nor changed, and HoldsSecret the texts that are not shown.
	IsExcluded, HoldsSecret func(string) bool
}

// Guide is a file such as AGENTS.md.
type Guide struct{ Path, Text string }

// Prompt is the question about one defect.
type Prompt struct {
	Setting
	excerpt  *fixrange.Excerpt
	request  repair.Request
	fixRange fixrange.Range
	markers  answer.Markers
	text     string
	// views are the files that P8 shows, the defect's first.
	views []*view
}

// Reply is what came of asking a model.
type Reply struct {
	repair.Answer
	// Texts are the answers as the model wrote them.
	Texts                      []string
	PromptTokens, AnswerTokens int
	// Confidence is how sure the model is of its first candidate, from 0 to 1, or nil if that is not known.
	Confidence *float64
}

// New words a request with nothing known of its project.
func New(style Style, request repair.Request, fixRange *fixrange.Range) (*Prompt, *repair.Refusal) {
	return Setting{Style: style}.New(request, fixRange)
}

// New words a request. It predicts the fix range, unless one is given.
func (s Setting) New(request repair.Request, fixRange *fixrange.Range) (*Prompt, *repair.Refusal) {
	excerpt, found := fixrange.NewExcerpt(request.Defect, workspace.FileOf(request))
	if !found {
		return nil, repair.Reason("no-line").Because("the defect is on no line of the file")
	}
	p := &Prompt{Setting: s, excerpt: excerpt, request: request}
	if fixRange != nil {
		p.fixRange = fixRange.Within(fixrange.Of(1, len(excerpt.Texts)))
	}
	if fixRange == nil || p.fixRange.Size() < 1 {
		p.fixRange = excerpt.Predict(request.Defect)
	}
	excerpt.Shown = excerpt.Shown.Union(p.fixRange)
	if len(p.Code()) > maxExcerptBytes {
		return nil, answer.TooLong.Because("the code around the defect is larger than 32 KB")
	}
	if s.Style.Kind == P8 {
		p.markers, p.text = answer.MarkersFor(p.Code()), p.withProject()
	} else {
		p.markers = answer.MarkersFor(strings.Join(append(fixrange.Said(request.Defect), p.Code(), request.Failure), "\n"))
		p.text = p.withMarkers()
	}
	return p, nil
}

// Shown is the lines around the defect, which every prompt shows.
func (p *Prompt) Shown() fixrange.Range { return p.excerpt.Shown }

// Code is the text of those lines.
func (p *Prompt) Code() string { return strings.Join(p.excerpt.Text(p.Shown()), "\n") }

// Text is the user's message in a chat, or the prompt of a plain completion.
func (p *Prompt) Text() string { return p.text }

// Stop is the text at which a plain completion has run on into a prompt of its own making.
func (p *Prompt) Stop() string { return "\n" + p.markers.In(answer.BuggyMarker) }

// Target is the answer that a model should learn, given the file after the fix.
// It reports false if the fix changes lines that the answer cannot hold.
func (p *Prompt) Target(after []byte) (string, bool) {
	if p.Style.Kind != P8 {
		return p.markedTarget(after)
	}
	return p.TargetIn(p.request.Defect.Path, after)
}

// TargetIn is the blocks that give any file another text. It reports false unless the prompt shows all of their lines.
func (p *Prompt) TargetIn(file string, after []byte) (string, bool) {
	before, _ := p.source(file)
	blocks, spans := Blocks(file, before, after)
	return blocks, len(spans) > 0 && slices.ContainsFunc(p.views, func(v *view) bool { return v.path == file && v.shows(spans) })
}

// Read turns a model's answer into a fix without a summary.
func (p *Prompt) Read(text string) (repair.Candidate, *repair.Refusal) {
	return answer.Question{
		Path: p.request.Defect.Path, Source: p.request.Source, Files: changeable{p.request.Files, p.changeablePaths()},
		Shown: p.Shown(), Marked: p.excerpt.Marked, FixRange: p.fixRange, Said: strings.Join(fixrange.Said(p.request.Defect), "\n"),
		Markers: p.markers, ShowsRange: p.Style.showsRange(), AsksRange: p.Style.Form == RangeOnly,
	}.Read(text)
}
