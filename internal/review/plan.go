package review

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// planner decides every write from one reading of the conversation.
type planner struct {
	*publication
	*memory
	matching matching
	requests map[string]request
	// answering holds those of the requests that this plan deals with.
	answering map[string]bool

	plan    Plan
	listed  summary
	closing map[*post]bool
	// open counts the threads for findings that will be open.
	open int
	// pending counts the suggestions that nobody has turned down, and shown holds those that this plan delivers.
	pending int
	shown   []offer
}

func (p *publication) plan(ctx context.Context, conversation Conversation) (*planner, error) {
	m := recall(conversation, p.choices, p.traits)
	plan := &planner{publication: p, memory: m, open: m.openElsewhere}
	plan.requests, plan.answering, plan.closing = map[string]request{}, map[string]bool{}, map[*post]bool{}
	plan.plan = Plan{Intro: Intro, Duplicates: m.duplicates}
	// A saved file is a stranger's: it may answer only the threads that are waiting.
	for _, request := range p.pull.requests(ctx, m) {
		plan.requests[request.defect.Thread] = request
	}
	plan.matching = p.pull.match(ctx, m.posts, p.saved)
	plan.closeFinished(ctx)
	for _, suggestion := range p.saved.Suggestions {
		if err := plan.consider(ctx, suggestion); err != nil {
			return nil, err
		}
	}
	plan.answerDeclined()
	plan.summarize(ctx)
	return plan, nil
}

// closeFinished ends our threads that have done their job, and counts the others.
func (p *planner) closeFinished(ctx context.Context) {
	for _, post := range p.posts {
		switch {
		case !post.isOpenThread():
		case post.countsAgainstCap():
			if p.open++; p.matching.isGone(ctx, post, p.saved.Covered) {
				p.close(post, "**Fixed:** the defect is gone.")
			}
		// A thread that we opened for a reviewer's lives as long as its code, and as the reviewer's does.
		case post.thread.Outdated && !p.matching.alive[post]:
			p.close(post, "**No longer needed:** the code has changed.")
		case !p.matching.alive[post] && !slices.ContainsFunc(post.keys, p.isOfUnresolvedThread):
			p.close(post, "**No longer needed:** the review comment is resolved.")
		}
	}
}

// isOfUnresolvedThread is also true for a finding that this run cannot judge.
func (p *planner) isOfUnresolvedThread(key string) bool {
	thread := p.threadOf(key)
	return !isThreadKey(key) && len(p.saved.Covered) == 0 || thread != nil && !thread.Resolved
}

func (p *planner) threadOf(key string) *Thread {
	for i := range p.Threads {
		if isKeyOfThread(key, &p.Threads[i]) {
			return &p.Threads[i]
		}
	}
	return nil
}

func (p *planner) close(post *post, notice string) {
	if post.countsAgainstCap() {
		p.open--
	}
	p.closing[post] = true
	p.plan.Closings = append(p.plan.Closings, closingOf(post, notice))
}

// consider delivers a suggestion, unless that would repeat an earlier comment.
func (p *planner) consider(ctx context.Context, suggestion result.SavedSuggestion) error {
	o := offer{suggestion, map[string]*Thread{}}
	var earlier []*post
	isNew, isDismissed := false, false
	for _, fix := range o.Fixes {
		holder := p.matching.holder[fix.Finding]
		switch request, waiting := p.requests[fix.Thread]; {
		// Answers pass the cap, so a saved file gets one for each thread, in that thread's file.
		case waiting && !p.answering[fix.Thread] && request.thread.Path == o.path():
			o.threads[fix.Thread] = request.thread
		case fix.Thread != "":
			isDismissed = true // It was answered or resolved while this run worked.
		case holder == nil:
			isNew = true
		case !holder.isOpenThread():
			isDismissed = true
		case !slices.Contains(earlier, holder):
			earlier = append(earlier, holder)
			// The finding lives, but its suggestion can no longer be applied. It is renewed unless it may be resolved.
			isNew = isNew || p.matching.rewritten[holder] && p.ResolvedUnknown == nil
		}
	}
	if len(o.threads) == 0 && isDismissed {
		return nil
	}
	if len(o.threads) == 0 && !isNew {
		p.pending++
		return nil
	}
	if len(o.threads) == 0 && len(earlier) == 0 && !p.mayOpenThread() && len(p.listed.entries) >= mostEntries {
		p.pending, p.listed.more = p.pending+1, p.listed.more+1 // Without fetching its file.
		return nil
	}
	file, source, err := p.verify(ctx, o)
	if len(source) == 0 {
		return err
	}
	if len(o.threads) > 0 {
		earlier = p.earlierAnswers(o)
	}
	for _, post := range earlier {
		if !p.closing[post] {
			p.close(post, "**Replaced** by a newer suggestion.")
		}
	}
	for state := range o.threads {
		p.answering[state] = true
	}
	p.pending, p.shown = p.pending+1, append(p.shown, o)
	p.deliver(o, file, source)
	return nil
}

// earlierAnswers returns the open threads of ours that answer the same reviewer as an offer, on its lines.
func (p *planner) earlierAnswers(o offer) []*post {
	isAnsweredAgain := func(key string) bool { return slices.Contains(slices.Collect(maps.Values(o.threads)), p.threadOf(key)) }
	return slices.DeleteFunc(slices.Clone(p.posts), func(post *post) bool {
		at := post.thread
		return !post.isOpenThread() || !touches(o.SavedSuggestion, at.Path, at.StartLine, at.EndLine) || !slices.ContainsFunc(post.keys, isAnsweredAgain)
	})
}

// verify returns the head's text of a suggestion's file, or nil if the suggestion is not for that text.
func (p *planner) verify(ctx context.Context, o offer) (File, []byte, error) {
	file, changed, err := p.pull.file(ctx, o.path())
	if err != nil {
		return File{}, nil, err
	}
	if !changed && len(o.threads) == 0 {
		p.drop(o, "the pull request does not change that file")
		return File{}, nil, nil
	}
	source, err := p.pull.knownOfHead(ctx, o.path())
	if err != nil {
		return File{}, nil, err
	}
	lines := text.NewLines(source)
	for _, hunk := range o.Hunks {
		if code := strings.Join(slices.Concat(hunk.Old, hunk.Lines), "\n"); proc.Redact(code) != code {
			p.drop(o, "its lines hold a secret of this job")
			return File{}, nil, nil
		}
		if !slices.Equal(lines.Slice(hunk.StartLine, hunk.EndLine), hunk.Old) {
			p.drop(o, "the head's text there is not what was repaired")
			return File{}, nil, nil
		}
	}
	file.CRLF = bytes.Contains(source, []byte("\r\n"))
	return file, source, nil
}

func (p *planner) mayOpenThread() bool { return !p.choices.SummaryOnly && p.open < p.choices.Cap }

// deliver tries a reply, then a new thread, then the summary.
func (p *planner) deliver(o offer, file File, source []byte) {
	for _, state := range slices.Sorted(maps.Keys(o.threads)) {
		thread := o.threads[state]
		if p.choices.SummaryOnly {
			break
		}
		if p.draft(o, file, source, o.hunks(), thread) {
			return
		}
		if hunk, ok := p.widened(o, thread, text.NewLines(source)); ok && p.draft(o, file, source, []repair.Hunk{hunk}, thread) {
			return
		}
	}
	switch forReviewer := len(o.threads) > 0; {
	case forReviewer && !p.choices.SummaryOnly && p.draft(o, file, source, o.hunks(), nil):
	case !forReviewer && p.mayOpenThread() && p.draft(o, file, source, o.hunks(), nil):
		p.open++
	case len(p.listed.entries) < mostEntries:
		p.listed.entries = append(p.listed.entries, entryFor(o, p.traits))
	default:
		p.listed.more++
	}
}

// draft adds a comment to the plan, if the host would take it.
func (p *planner) draft(o offer, file File, source []byte, hunks []repair.Hunk, thread *Thread) bool {
	info, ok := p.pull.host.Place(file, hunks, thread)
	if !ok {
		return false
	}
	draft := Draft{ID: draftID(o.path(), o.Hunks[0].StartLine, thread), Thread: thread, File: file, Hunks: hunks}
	if draft.Body = o.body(hunks, info, thread, p.choices.Name); len(draft.Body) > p.traits.MaxBody || proc.Redact(draft.Body) != draft.Body {
		return false
	}
	if info == "" {
		draft.Source = source
	}
	return p.add(draft)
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
