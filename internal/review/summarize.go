package review

import (
	"context"
	"slices"
	"strings"
)

// answerDeclined tells a person who gave a command that it led to nothing. Nobody else is told.
func (p *planner) answerDeclined() {
	for _, declined := range p.saved.Declined {
		request, waiting := p.requests[declined.Thread]
		if !waiting || p.answering[declined.Thread] {
			continue
		}
		p.answering[declined.Thread] = true
		reply := Draft{ID: draftID("", 0, request.thread), Thread: request.thread, Body: declineBody(declined, p.choices.Name)}
		if isTold := request.asked && p.add(reply); !isTold && declined.Lasting {
			p.listed.declined = append(p.listed.declined, threadPrefix+declined.Thread)
		}
	}
}

// summarize plans the summary: this run's entries, and the earlier ones that this run cannot judge.
func (p *planner) summarize(ctx context.Context) {
	if p.summary == nil {
		if p.listed = p.listed.fit(p.choices.Name, p.traits); len(p.listed.entries)+p.listed.more > 0 {
			p.plan.Summary = &Summary{Body: p.listed.body(p.choices.Name, p.traits)}
		}
		return
	}
	earlier := readSummary(p.summary.Body)
	kept := slices.DeleteFunc(slices.Clone(earlier), func(e entry) bool { return !p.stillHolds(ctx, e) })
	isUnchanged := len(p.saved.Covered) == 0 && len(kept) == len(earlier) && len(p.listed.entries)+len(p.listed.declined) == 0

	// Answers to reviewers go first, where they are never cut off: the summary is the only memory of them.
	p.listed.entries = append(p.listed.entries, kept...)
	slices.SortStableFunc(p.listed.entries, func(a, b entry) int { return strings.Compare(answeredThread(b), answeredThread(a)) })
	mark, _ := readFingerprint(p.summary.Body)
	for _, key := range mark.keys {
		if p.isAnswerCurrent(key) && !slices.ContainsFunc(earlier, func(e entry) bool { return slices.Contains(e.keys, key) }) {
			p.listed.declined = append(p.listed.declined, key)
		}
	}
	slices.Sort(p.listed.declined)
	p.listed = p.listed.fit(p.choices.Name, p.traits)

	body := p.listed.body(p.choices.Name, p.traits)
	// A host may put words of its own before a note.
	if isUnchanged || strings.Contains(strings.ReplaceAll(p.summary.Body, "\r\n", "\n"), body) {
		return
	}
	if p.traits.Editable {
		p.plan.Summary = &Summary{ID: p.summary.ID, Body: body}
	} else if !slices.EqualFunc(earlier, p.listed.entries, func(a, b entry) bool { return slices.Equal(a.keys, b.keys) }) {
		p.plan.Summary = &Summary{Body: body} // A new note is a new notification, which moved lines do not merit.
	}
}

func answeredThread(e entry) string {
	if index := slices.IndexFunc(e.keys, isThreadKey); index >= 0 {
		return e.keys[index]
	}
	return ""
}

// stillHolds reports whether an entry of the earlier summary stays, because this run has nothing in its place.
func (p *planner) stillHolds(ctx context.Context, e entry) bool {
	if key := answeredThread(e); key != "" {
		return p.isAnswerCurrent(key)
	}
	if slices.ContainsFunc(e.keys, func(key string) bool {
		return covers(p.saved.Covered, key, e.path) || slices.ContainsFunc(p.shown, func(o offer) bool { return slices.Contains(o.keys(), key) })
	}) {
		return false
	}
	_, changed := p.pull.files[e.path]
	return len(p.saved.Covered) == 0 || changed && slices.ContainsFunc(e.keys, func(key string) bool { return p.pull.mayHold(ctx, e.path, key) })
}

// isAnswerCurrent reports whether a key is of a thread that is still open, and that waits for no newer answer.
func (p *planner) isAnswerCurrent(key string) bool {
	thread := p.threadOf(key)
	for _, request := range p.requests {
		if request.thread == thread {
			return false
		}
	}
	return thread != nil && isLive(thread)
}
