package prompt

import (
	"strings"

	"reviewfix/internal/answer"
	"reviewfix/internal/fixrange"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// withMarkers words P1 to P7, which show the code around the defect with their hints inside it.
func (p *Prompt) withMarkers() string {
	lines := []string{p.markers.In(p.Style.instruction()), p.markers.In(answer.BuggyMarker)}
	for i, line := range p.excerpt.Text(p.Shown()) {
		number := p.Shown().First + i
		if p.Style.showsRange() && number == p.fixRange.First {
			lines = append(lines, p.markers.In(answer.StartMarker))
		}
		if number == p.excerpt.Marked.First {
			lines = append(lines, p.hints()...)
		}
		lines = append(lines, line)
		if p.Style.showsRange() && number == p.fixRange.Last {
			lines = append(lines, p.markers.In(answer.EndMarker))
		}
	}
	lines = append(lines, p.markedFailure()...)
	return strings.Join(append(lines, p.markers.In(answer.FixedMarker), ""), "\n")
}

func (p *Prompt) markedTarget(after []byte) (string, bool) {
	answered := p.Shown()
	if p.Style.Form == RangeOnly {
		answered = p.fixRange
	}
	lines, contained := answered.Replacement(p.request.Source, after)
	if contained && len(lines) == 0 {
		return p.markers.In(answer.DeleteMarker), p.Style.Form == RangeOnly
	}
	return strings.Join(lines, "\n"), contained
}

// hints are the lines that stand above the defect.
func (p *Prompt) hints() (lines []string) {
	if p.Style.Kind == P4 {
		return []string{p.markers.In(answer.LocationMarker)}
	}
	if p.Style.showsComment() {
		for _, comment := range fixrange.Said(p.request.Defect) {
			lines = append(lines, p.markers.In(answer.CommentMarker)+" "+comment)
		}
	}
	return lines
}

// markedFailure shows the fix that was refused, and why.
func (p *Prompt) markedFailure() []string {
	if p.request.Previous == nil {
		return nil
	}
	lines, offsets := []string{p.markers.In(answer.FailedMarker)}, text.NewLines(p.request.Source)
	var shown []repair.Edit
	for _, edit := range p.request.Previous.Edits {
		if edit.Start >= offsets.Start(p.Shown().First) && edit.End <= offsets.Start(p.Shown().Last+1) {
			shown = append(shown, edit)
		}
	}
	if after, err := repair.Apply(p.request.Source, shown); err == nil {
		tried, contained := p.markedTarget(after)
		if !contained {
			whole, _ := p.Shown().Replacement(p.request.Source, after)
			tried = strings.Join(whole, "\n")
		}
		lines = append(lines, tried)
	}
	return append(lines, answer.ErrorMarker, text.Shorten(strings.TrimSpace(p.request.Failure), maxFailure))
}
