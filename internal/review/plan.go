package review

import (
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

	plan   Plan
	listed summary
	// closing holds the comments that this plan withdraws, and replaced those that it is about to.
	closing, replaced map[*post]bool
	// claimed holds the lines that the plan's suggestions cover, with those that they took in.
	claimed map[place]bool
	// open counts the threads for findings that will be open.
	open int
	// pending counts the suggestions that nobody has turned down, and shown holds those that this plan delivers.
	pending int
	shown   []offer
}

func (p *publication) plan(ctx context.Context, conversation Conversation) (*planner, error) {
	m := recall(conversation, p.choices, p.style.Traits)
	plan := &planner{
		publication: p, memory: m, open: m.openElsewhere, requests: map[string]request{}, answering: map[string]bool{},
		closing: map[*post]bool{}, replaced: map[*post]bool{}, claimed: map[place]bool{},
	}
	plan.plan = Plan{Intro: Intro, Duplicates: m.duplicates}
	// A saved file is a stranger's: it may answer only the threads that are waiting.
	for _, request := range p.pull.requests(ctx, m) {
		plan.requests[request.defect.Thread] = request
	}
	plan.matching = p.pull.match(ctx, m.posts, p.saved)
	plan.closeFinished(ctx)
	for offers := plan.unposted(ctx); len(offers) > 0; {
		done, err := plan.consider(ctx, offers)
		if err != nil {
			return nil, err
		}
		offers = offers[done:]
	}
	plan.answerDeclined(ctx)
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
				p.close(post, goneNotice)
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
	p.plan.Closings = append(p.plan.Closings, p.style.closing(post, notice))
}

// consider delivers the first of some offers, with those that join it. It returns how many it has dealt with.
func (p *planner) consider(ctx context.Context, offers []offer) (int, error) {
	o := offers[0]
	// Answers pass the cap, so a saved file gets one for each thread.
	wasAnswer := len(o.threads) > 0
	if maps.DeleteFunc(o.threads, func(state string, _ *Thread) bool { return p.answering[state] }); wasAnswer && len(o.threads) == 0 {
		return 1, nil
	}
	if !wasAnswer && len(o.earlier) == 0 && !p.mayOpenThread() && len(p.listed.entries) >= mostEntries {
		p.pending, p.listed.more = p.pending+1, p.listed.more+1 // Without fetching its file.
		return 1, nil
	}
	if fault, err := p.verify(ctx, o); err != nil {
		return 0, err
	} else if fault != "" {
		p.drop(o, fault)
		return 1, nil
	}
	o, joined, err := p.withNeighbours(ctx, o, offers[1:])
	if err != nil {
		return 0, err
	}
	if wasAnswer {
		o.earlier = p.earlierAnswers(o)
	}
	for _, post := range o.earlier {
		if !p.closing[post] {
			p.close(post, replacedNotice)
		}
	}
	for state := range o.threads {
		p.answering[state] = true
	}
	p.pending, p.shown = p.pending+1+joined, append(p.shown, o)
	p.deliver(o)
	return 1 + joined, nil
}

// earlierAnswers returns the open threads of ours that answer the same reviewer as an offer, on its lines.
func (p *planner) earlierAnswers(o offer) []*post {
	isAnsweredAgain := func(key string) bool { return slices.Contains(slices.Collect(maps.Values(o.threads)), p.threadOf(key)) }
	return slices.DeleteFunc(slices.Clone(p.posts), func(post *post) bool {
		at := post.thread
		isRival := post.isOpenThread() && touches(o.SavedSuggestion, at.Path, at.StartLine, at.EndLine)
		return !isRival || !slices.ContainsFunc(post.keys, isAnsweredAgain)
	})
}

// verify reads a suggestion's files, and tells why it must not be posted, if so.
func (p *planner) verify(ctx context.Context, o offer) (fault string, err error) {
	isChanged := func(hunk result.SavedHunk) bool { return p.pull.files[hunk.Path].Path != "" }
	if len(o.threads) == 0 && !slices.ContainsFunc(o.Hunks, isChanged) {
		return "the pull request does not change that file", nil
	}
	for _, hunk := range o.Hunks {
		if err := p.load(ctx, hunk.Path); err != nil {
			return "", err
		}
		if code := strings.Join(slices.Concat(hunk.Old, hunk.Lines), "\n"); proc.Redact(code) != code {
			return "its lines hold a secret of this job", nil
		}
		lines := p.linesOf(hunk.Path)
		if hunk.EndLine > lines.Count() || !slices.Equal(lines.Slice(hunk.StartLine, hunk.EndLine), hunk.Old) {
			return "the head's text there is not what was repaired", nil
		}
	}
	return "", nil
}

// load reads a file of the head, and its diff.
func (p *planner) load(ctx context.Context, path string) error {
	if _, _, err := p.pull.file(ctx, path); err != nil || p.sources[path] != nil {
		return err
	}
	source, err := p.pull.knownOfHead(ctx, path)
	p.sources[path] = source
	return err
}

// linesOf is empty for a file that was not loaded.
func (p *planner) linesOf(path string) *text.Lines {
	if p.sources[path] == nil {
		return text.NewLines(nil)
	}
	if p.lines[path] == nil {
		p.lines[path] = text.NewLines(p.sources[path])
	}
	return p.lines[path]
}

// answerDeclined tells a person who gave a command that it led to nothing. Nobody else is told.
func (p *planner) answerDeclined(ctx context.Context) {
	for _, declined := range p.saved.Declined {
		request, waiting := p.requests[declined.Thread]
		if !waiting || p.answering[declined.Thread] {
			continue
		}
		p.answering[declined.Thread] = true
		if isTold := request.asked && p.decline(request, declined); !isTold && declined.Lasting {
			p.listed.declined = append(p.listed.declined, threadPrefix+declined.Thread)
		}
	}
	for _, request := range p.pull.commandsWithoutLines(ctx, p.memory) {
		p.decline(request, result.Declined{Thread: request.defect.Thread, Reason: repair.NoLocation})
	}
}

func (p *planner) decline(request request, declined result.Declined) bool {
	return p.add(Draft{ID: replyID(request.thread), Thread: request.thread, Body: p.style.declineBody(declined)})
}
