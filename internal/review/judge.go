package review

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// unposted returns the suggestions that would repeat no earlier comment, and counts the others as pending.
func (p *planner) unposted(ctx context.Context) (unposted []offer) {
	var offers []offer
	for _, suggestion := range p.saved.Suggestions {
		offers = append(offers, p.judge(ctx, suggestion)...)
	}
	// A comment may hold several suggestions. If it is replaced for one, the others need a new comment too.
	for _, o := range offers {
		for _, post := range o.earlier {
			p.replaced[post] = p.replaced[post] || o.isNew && len(o.threads) == 0
		}
	}
	for _, o := range offers {
		if o.isNew || len(o.threads) > 0 || slices.ContainsFunc(o.earlier, func(post *post) bool { return p.replaced[post] }) {
			unposted = append(unposted, o)
		} else {
			p.pending++
		}
	}
	return unposted
}

// judge relates a suggestion to the conversation. It returns nothing for one that a person has turned down.
func (p *planner) judge(ctx context.Context, suggestion result.SavedSuggestion) (offers []offer) {
	o, isDismissed := offer{SavedSuggestion: suggestion, threads: map[string]*Thread{}}, false
	for _, fix := range o.Fixes {
		holder := p.matching.holder[fix.Finding]
		switch request, waiting := p.requests[fix.Thread]; {
		case waiting:
			o.threads[fix.Thread] = request.thread
		case fix.Thread != "":
			isDismissed = true // It was answered or resolved while this run worked.
		case holder == nil:
			o.isNew = true
		case !holder.isOpenThread():
			isDismissed = true
		case !slices.Contains(o.earlier, holder):
			o.earlier = append(o.earlier, holder)
			// The finding lives, but its suggestion can no longer be applied. It is renewed unless it may be resolved.
			o.isNew = o.isNew || p.ResolvedUnknown == nil && (p.matching.rewritten[holder] || p.isOutworn(ctx, holder, o))
		}
	}
	if len(o.threads) > 0 || !isDismissed {
		return []offer{o}
	}
	// A fix that was turned down must not take along those that only share its imports.
	for _, alternative := range suggestion.Alternatives {
		offers = append(offers, p.judge(ctx, alternative)...)
	}
	return offers
}

// isOutworn reports whether a push has made the change that a comment shows inapplicable or incomplete, although the host
// may still place its thread: a patch reaches beyond its thread's lines, and GitLab follows only one line of a block.
func (p *planner) isOutworn(ctx context.Context, post *post, o offer) bool {
	proposal, shows := readProposal(post.comment.Body, post.thread)
	if !shows || !proposal.Intact || proposal.Commit == p.pull.Head {
		return false
	}
	fits := drift.isSamePlace
	if proposal.IsBlock() || p.style.Patches {
		fits = drift.keeps
	}
	_, err := p.pull.locate(ctx, proposal, func(path string) ([]byte, error) {
		content, err := p.pull.Text(ctx, p.pull.Head, path)
		if errors.Is(err, fs.ErrNotExist) && !proposal.IsBlock() && !p.style.Patches {
			return nil, ErrMoved
		}
		return content, err
	}, fits)
	// A rename may have one more use by now. A model's answer differs for no reason.
	isShown := func(hunk repair.Hunk) bool {
		return slices.ContainsFunc(proposal.Hunks, func(shown repair.Hunk) bool {
			return slices.Equal(shown.Old, hunk.Old) && slices.Equal(shown.Lines, hunk.Lines)
		})
	}
	hasGrown := len(o.Hunks) > len(proposal.Hunks) || slices.ContainsFunc(o.hunks(), func(hunk repair.Hunk) bool { return !isShown(hunk) })
	return errors.Is(err, ErrMoved) || !proposal.IsBlock() && !o.isByModel() && hasGrown
}
