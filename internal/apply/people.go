package apply

import (
	"context"

	"reviewfix/internal/review"
)

// people knows what the accounts in a conversation may do. It asks the host once for each.
type people struct {
	review.Conversation
	settings  review.Settings
	committer review.Committer // Nil on a host that has none.
	access    map[string]access
}

type access struct {
	mayPush bool
	err     error
}

func peopleOn(ctx context.Context, pull *review.Pull, settings review.Settings) (*people, error) {
	conversation, err := pull.Conversation(ctx)
	committer, _ := pull.Host.(review.Committer)
	return &people{conversation, settings, committer, map[string]access{}}, err
}

func (p *people) mayPush(ctx context.Context, account review.Account) (bool, error) {
	if _, asked := p.access[account.Name]; !asked && p.committer != nil {
		mayPush, err := p.committer.MayPush(ctx, account)
		p.access[account.Name] = access{mayPush && err == nil, err}
	}
	return p.access[account.Name].mayPush, p.access[account.Name].err
}

func (p *people) isKnownToPush(ctx context.Context, account review.Account) bool {
	mayPush, _ := p.mayPush(ctx, account)
	return mayPush
}

// posts reports whether an account's comments count as reviewfix's. The token at hand is often another than the one that posted.
func (p *people) posts(ctx context.Context, account review.Account) bool {
	if p.IsSelfGuessed && account.Name == p.Self {
		isNamedByUser := p.settings.IsOurs(account.Name, review.Conversation{})
		return isNamedByUser || p.isKnownToPush(ctx, account)
	}
	return p.settings.IsOurs(account.Name, p.Conversation) || account.CI || account.Bot && p.isKnownToPush(ctx, account)
}

func (p *people) posted(ctx context.Context) []review.Posted {
	return p.Posted(func(account review.Account) bool { return p.posts(ctx, account) })
}
