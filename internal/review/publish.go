package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"reviewfix/internal/result"
	"reviewfix/internal/text"
)

// DefaultName is the name of a job that has no other.
const DefaultName = "default"

const (
	// mostFailures is how often a write may fail for no stated reason, and save nothing.
	mostFailures = 3
	// mostRefusals bounds the search for the anchors that a host refuses. After it, the rest goes into the summary.
	mostRefusals = 30
	// settleTime lets a write that the host answered with an error show up, if it was saved after all.
	settleTime = 500 * time.Millisecond
)

// ErrSuperseded means that there is nothing to do, because the change has a newer head or is closed.
var ErrSuperseded = errors.New("nothing is posted")

// publication is the state of publishing across plans.
type publication struct {
	pull    *Pull
	style   style
	saved   result.Saved
	choices Settings
	dropped map[string]bool
	// owner holds the number, from 1, of the suggestion that changes a line.
	owner map[place]int
	// sources and lines hold the head's files that suggestions were checked against.
	sources map[string][]byte
	lines   map[string]*text.Lines

	// refused and written hold the IDs of drafts. sent holds the bodies that may have arrived.
	refused, written, sent map[string]bool
	refusesAll             bool
	// batch is the most comments in one write while a refused one is looked for, and otherwise 0.
	batch, refusals int
}

func (p *Pull) publication(ctx context.Context, saved result.Saved, settings Settings) (*publication, error) {
	pub := &publication{
		pull: p, style: p.style(settings), choices: settings,
		owner: map[place]int{}, sources: map[string][]byte{}, lines: map[string]*text.Lines{},
		dropped: map[string]bool{}, refused: map[string]bool{}, written: map[string]bool{}, sent: map[string]bool{},
	}
	if err := p.CheckCurrent(saved.Head); err != nil {
		return nil, err
	}
	if err := p.loadFiles(ctx); err != nil {
		return nil, err
	}
	saved.Suggestions = pub.apart(slices.SortedStableFunc(slices.Values(pub.oneClickFirst(ctx, saved.Suggestions)), byValue))
	pub.saved = saved
	return pub, nil
}

// oneClickFirst gives up the imports of a patch if its author could then click, and otherwise would need a clone.
func (p *publication) oneClickFirst(ctx context.Context, suggestions []result.SavedSuggestion) (chosen []result.SavedSuggestion) {
	keepsPatches := p.style.Patches || p.style.commits || p.choices.SummaryOnly
	mayClick := func(alternative result.SavedSuggestion) bool { return p.mayClick(ctx, alternative) }
	for _, suggestion := range suggestions {
		if !keepsPatches && slices.ContainsFunc(suggestion.Alternatives, mayClick) {
			chosen = append(chosen, suggestion.Alternatives...)
		} else {
			chosen = append(chosen, suggestion)
		}
	}
	return chosen
}

// mayClick is false if the change's diff rules a block out. An answer may yet fit into its reviewer's thread.
func (p *publication) mayClick(ctx context.Context, suggestion result.SavedSuggestion) bool {
	file, _, err := p.pull.file(ctx, suggestion.Hunks[0].Path)
	_, fits := p.pull.Host.Place(file, offer{SavedSuggestion: suggestion}.hunks(), nil)
	return fits || err != nil || slices.ContainsFunc(suggestion.Fixes, func(fix result.SavedFix) bool { return fix.Thread != "" })
}

// CheckCurrent returns ErrSuperseded unless the change is open and a commit is its head.
func (c Change) CheckCurrent(head string) error {
	if c.Closed {
		return fmt.Errorf("%w: the pull request is closed", ErrSuperseded)
	}
	if head != c.Head {
		return fmt.Errorf("%w: this run is for commit %.12s, but the head is now %.12s, whose own run will post",
			ErrSuperseded, head, c.Head)
	}
	return nil
}

// Preview plans as Publish does, and writes nothing.
func (p *Pull) Preview(ctx context.Context, saved result.Saved, settings Settings) (Outcome, error) {
	pub, err := p.publication(ctx, saved, settings)
	if err != nil {
		return Outcome{}, err
	}
	plan, err := pub.readAndPlan(ctx)
	if err != nil {
		return Outcome{}, err
	}
	return plan.outcome(), nil
}

// Publish brings the host's comments in line with a run. After a failed write it reads and plans again.
func (p *Pull) Publish(ctx context.Context, saved result.Saved, settings Settings) (Outcome, error) {
	pub, err := p.publication(ctx, saved, settings)
	if err != nil {
		return Outcome{}, err
	}
	first, err := pub.readAndPlan(ctx)
	if err != nil {
		return Outcome{}, err
	}
	outcome := first.outcome()
	if first.plan.size() == 0 {
		return outcome, nil
	}
	last, err := pub.carryOut(ctx, first)
	outcome.Listed = last.outcome().Listed
	if !errors.Is(err, ErrDenied) || len(pub.written) > 0 {
		outcome.Posted, outcome.Closed = pub.audit(ctx, first.memory)
	}
	return outcome, err
}

func (p *publication) readAndPlan(ctx context.Context) (*planner, error) {
	conversation, err := p.read(ctx)
	if err != nil {
		return nil, err
	}
	// The head is asked for after the threads, whose lines would be the next commit's after a push.
	change, err := p.pull.Host.Change(ctx)
	if err != nil {
		return nil, err
	}
	if err := change.CheckCurrent(p.saved.Head); err != nil {
		return nil, err
	}
	return p.plan(ctx, conversation)
}

// read also recognizes what was just sent, should the token write under a name that it does not tell.
func (p *publication) read(ctx context.Context) (Conversation, error) {
	conversation, err := p.pull.Host.Conversation(ctx, p.pull.Change)
	for _, comment := range conversation.Comments() {
		known := memory{Conversation: conversation, settings: p.choices}
		if author := comment.Author; p.sent[comment.Body] && author.Bot && !known.isOurAccount(author.Name) {
			p.pull.warn("comments of this job stand under %q; give --bot-account %[1]q, or later runs will repeat them", author.Name)
			p.choices.Accounts = append(slices.Clip(p.choices.Accounts), author.Name)
		}
	}
	return conversation, err
}

// carryOut writes a plan and those that follow its failures. It returns the last.
func (p *publication) carryOut(ctx context.Context, plan *planner) (*planner, error) {
	for failures := 0; plan.plan.size() > 0; {
		err := p.write(ctx, plan.plan)
		if err == nil || errors.Is(err, ErrDenied) || errors.Is(err, ErrThrottled) || ctx.Err() != nil {
			return plan, err
		}
		refusal, isRefusal := errors.AsType[*RefusedError](err)
		if isRefusal = isRefusal && p.refusals <= mostRefusals; isRefusal {
			p.noteRefusal(refusal)
		} else {
			time.Sleep(settleTime)
		}
		next, readErr := p.readAndPlan(ctx)
		if errors.Is(readErr, ErrSuperseded) {
			return plan, readErr
		}
		if readErr != nil {
			return plan, errors.Join(err, readErr)
		}
		if !isRefusal && next.plan.size() >= plan.plan.size() {
			if failures++; failures == mostFailures {
				return p.giveUp(ctx, next, err)
			}
		}
		plan = next
	}
	return plan, nil
}

// giveUp puts what is left into the summary, which may still get through.
func (p *publication) giveUp(ctx context.Context, plan *planner, cause error) (*planner, error) {
	p.refusesAll = true
	if last, err := p.plan(ctx, plan.Conversation); err == nil && p.write(ctx, Plan{Summary: last.plan.Summary}) == nil {
		plan = last
	}
	return plan, fmt.Errorf("%w; once %s works, run this again: it repeats nothing", cause, p.style.Name)
}

func (p *publication) write(ctx context.Context, plan Plan) error {
	for {
		part := plan
		if p.batch > 0 && len(plan.Comments) > p.batch {
			part = Plan{Intro: plan.Intro, Comments: plan.Comments[:p.batch]}
		}
		drafts := slices.Concat(part.Comments, part.Replies)
		for _, draft := range drafts {
			p.sent[draft.Body] = true
		}
		if part.Summary != nil {
			p.sent[part.Summary.Body] = true
		}
		if err := p.pull.Host.Write(ctx, p.pull.Change, part); err != nil {
			return err
		}
		for _, draft := range drafts {
			p.written[draft.ID] = true
		}
		if plan.Comments = plan.Comments[len(part.Comments):]; len(plan.Comments) == 0 {
			return nil
		}
	}
}

// noteRefusal halves the next write, until the draft at fault stands alone.
func (p *publication) noteRefusal(refusal *RefusedError) {
	p.refusals++
	switch drafts := refusal.Drafts; {
	case refusal.Mended:
		p.pull.warn("%v", refusal)
	case refusal.All || p.refusals >= mostRefusals || len(drafts) == 0:
		p.refusesAll = true
		p.pull.warn("%s takes no comments on lines, so they go into the summary: %v", p.style.Name, refusal)
	case len(drafts) == 1:
		p.refused[drafts[0].ID], p.batch = true, 0
		p.pull.warn("%s refused the comment for %s: %v", p.style.Name, drafts[0].ID, refusal)
	case p.batch == 1 || !slices.ContainsFunc(drafts, func(draft Draft) bool { return draft.Thread == nil }):
		// Replies went out with it in one call, and halving does not part those.
		p.refused[drafts[len(drafts)-1].ID] = true
	default:
		p.batch = len(drafts) / 2
	}
}

// audit counts what has changed on the host, and deletes what a run at the same time wrote twice.
func (p *publication) audit(ctx context.Context, before *memory) (posted, closed int) {
	conversation, err := p.read(ctx)
	if err != nil {
		return len(p.written), 0
	}
	after := recall(conversation, p.choices, p.style.Traits)
	if len(after.duplicates) > 0 {
		if err := p.pull.Host.Write(ctx, p.pull.Change, Plan{Duplicates: after.duplicates}); err != nil {
			p.pull.warn("cannot delete a comment that two runs wrote: %v", err)
		}
	}
	wasClosed := map[string]bool{}
	for _, post := range before.posts {
		wasClosed[post.comment.ID] = post.closed
	}
	for _, post := range after.posts {
		if earlier, existed := wasClosed[post.comment.ID]; !existed {
			posted++
		} else if post.closed && !earlier {
			closed++
		}
	}
	return posted, closed
}

func (p *publication) drop(o offer, why string) {
	if id := o.id(); !p.dropped[id] {
		p.dropped[id] = true
		p.pull.warn("the suggestion for %s is not posted: %s", id, why)
	}
}

// size counts the writes.
func (p Plan) size() int {
	size := len(p.Comments) + len(p.Replies) + len(p.Closings) + len(p.Duplicates)
	if p.Summary != nil {
		size++
	}
	return size
}
