package review

import (
	"context"
	"slices"
	"strings"
)

// summarize plans the summary: this run's entries, and the earlier ones that this run cannot judge.
func (p *planner) summarize(ctx context.Context) {
	var old Comment
	if p.summary != nil {
		old = *p.summary
	}
	earlier := readSummary(old.Body)
	kept := slices.DeleteFunc(slices.Clone(earlier.entries), func(e entry) bool { return !p.stillHolds(ctx, e) })
	knowsNoFinding := len(p.saved.Covered)+len(p.saved.Live) == 0
	if knowsNoFinding && len(kept) == len(earlier.entries) && len(p.listed.entries)+len(p.listed.declined) == 0 {
		return
	}
	if knowsNoFinding {
		p.listed.more += earlier.more
	}

	// Answers to reviewers go first, where they are never cut off: the summary is the only memory of them.
	p.listed.entries = append(p.listed.entries, kept...)
	slices.SortStableFunc(p.listed.entries, func(a, b entry) int { return strings.Compare(answeredThread(b), answeredThread(a)) })
	p.listed.declined = append(p.listed.declined,
		slices.DeleteFunc(earlier.declined, func(key string) bool { return !p.isAnswerCurrent(key) })...)
	slices.Sort(p.listed.declined)
	p.listed = p.listed.fit(p.style)

	next := Summary{Body: p.listed.body(p.style), News: !slices.Equal(earlier.keys(), p.listed.keys())}
	switch {
	// A host may put words of its own before a note.
	case strings.Contains(strings.ReplaceAll(old.Body, "\r\n", "\n"), next.Body):
	case p.style.Editable && p.summary != nil:
		next.ID, p.plan.Summary = old.ID, &next
	case next.News:
		p.plan.Summary = &next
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
	_, changed := p.pull.files[e.path]
	if !changed && p.pull.partial {
		return true
	}
	if slices.ContainsFunc(e.keys, func(key string) bool {
		return covers(p.saved.Covered, key, e.path) || slices.ContainsFunc(p.shown, func(o offer) bool { return o.hasKey(key) })
	}) {
		return false
	}
	return len(p.saved.Covered) == 0 ||
		changed && slices.ContainsFunc(e.keys, func(key string) bool { return p.pull.mayHold(ctx, e.path, key) })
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
