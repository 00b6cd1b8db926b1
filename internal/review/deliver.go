package review

import (
	"bytes"
	"maps"
	"slices"

	"reviewfix/internal/proc"
	"reviewfix/repair"
)

// mostWidening is how many lines a block takes in, to hold something besides white space.
const mostWidening = 3

// deliver prefers one click to a diff, and a reply to a new thread. What has no place goes into the summary.
func (p *planner) deliver(o offer) {
	switch forReviewer := len(o.threads) > 0; {
	case forReviewer && !p.choices.SummaryOnly && p.answer(o):
	case !forReviewer && p.mayOpenThread() && (p.draftClickable(o, nil) || p.draftDiff(o, nil)):
		p.open++
	case len(p.listed.entries) < mostEntries:
		p.listed.entries = append(p.listed.entries, p.style.entry(o))
	default:
		p.listed.more++
	}
}

func (p *planner) mayOpenThread() bool { return !p.choices.SummaryOnly && p.open < p.choices.Cap }

func (p *planner) answer(o offer) bool {
	var threads []*Thread
	for _, state := range slices.Sorted(maps.Keys(o.threads)) {
		threads = append(threads, o.threads[state])
	}
	return slices.ContainsFunc(threads, func(thread *Thread) bool { return p.draftClickable(o, thread) }) || p.draftClickable(o, nil) ||
		slices.ContainsFunc(threads, func(thread *Thread) bool { return p.draftDiff(o, thread) })
}

// clickable returns the narrowest form in which the host would apply an offer from a reply, or from a new thread if thread is nil.
// If there is none, the form is not oneClick.
func (p *planner) clickable(o offer, thread *Thread) form {
	path := homeOf(o, thread)
	try := func(hunks ...repair.Hunk) form {
		info, ok := p.pull.Host.Place(p.fileAt(path), hunks, thread)
		return form{hunks, info, ok && (info == "" || hunks[0].Path == path)}
	}
	if f := try(o.hunks()...); f.oneClick || !isCompact(o.Hunks) {
		return f
	}
	first, last := o.Hunks[0].StartLine, o.Hunks[len(o.Hunks)-1].EndLine
	ranges := [][2]int{{first, last}}
	if thread != nil {
		ranges = append(ranges, [2]int{min(first, thread.StartLine), max(last, thread.EndLine)})
	}
	for more := 1; more <= mostWidening; more++ {
		ranges = append(ranges, [2]int{first, last + more}, [2]int{first - more, last})
	}
	for _, lines := range ranges {
		if hunk, ok := p.spanning(o, lines[0], lines[1], thread); ok && try(hunk).oneClick {
			return try(hunk)
		}
	}
	return form{}
}

// homeOf returns the file on which a comment with a button stands.
func homeOf(o offer, thread *Thread) string {
	if thread != nil {
		return thread.Path
	}
	return o.main().Path
}

// fileAt has no Path for a file that the change does not touch.
func (p *planner) fileAt(path string) File {
	file := p.pull.files[path]
	file.CRLF = bytes.Contains(p.sources[path], []byte("\r\n"))
	return file
}

func (p *planner) draftClickable(o offer, thread *Thread) bool {
	f, path := p.clickable(o, thread), homeOf(o, thread)
	if !f.oneClick {
		return false
	}
	draft := Draft{Thread: thread, File: p.fileAt(path), Hunks: f.hunks, StartLine: o.main().StartLine, EndLine: o.main().EndLine}
	if f.info != "" || isCompact(o.Hunks) {
		draft.StartLine, draft.EndLine = f.hunks[0].StartLine, f.hunks[len(f.hunks)-1].EndLine
	}
	if f.info == "" {
		draft.Sources = p.sources
	}
	if !p.draft(o, f, path, draft) {
		return false
	}
	for _, at := range placesOf(f.hunks) {
		p.claimed[at] = true
	}
	return true
}

// draftDiff shows an offer as a reply or, if thread is nil, at the first of its defects and hunks where a thread can open.
func (p *planner) draftDiff(o offer, thread *Thread) bool {
	f := form{hunks: o.hunks()}
	if thread != nil {
		return p.draft(o, f, thread.Path, Draft{Thread: thread})
	}
	for _, at := range slices.Concat(o.defects(), placesOf(f.hunks)) {
		file := p.fileAt(at.path)
		isInFile := file.Path != "" && at.line >= 1 && at.line <= p.linesOf(at.path).Count()
		if isInFile && (p.style.AnyLine || file.InOneHunk(at.line, at.line)) {
			return p.draft(o, f, at.path, Draft{File: file, StartLine: at.line, EndLine: at.line})
		}
	}
	return false
}

// draft gives a comment its text and adds it to the plan, if the host would take it.
func (p *planner) draft(o offer, f form, path string, draft Draft) bool {
	if draft.ID = o.id(); draft.Thread != nil {
		draft.ID = replyID(draft.Thread)
	}
	draft.Body = p.style.body(o, f, path, draft.Thread)
	return len(draft.Body) <= p.style.MaxBody && proc.Redact(draft.Body) == draft.Body && p.add(draft)
}

func (p *planner) add(draft Draft) bool {
	switch {
	case p.refusesAll || p.refused[draft.ID]:
		return false
	case p.written[draft.ID]: // The host does not list it yet.
	case draft.Thread == nil:
		p.plan.Comments = append(p.plan.Comments, draft)
	default:
		p.plan.Replies = append(p.plan.Replies, draft)
	}
	return true
}

func replyID(thread *Thread) string { return "thread " + thread.ID }
