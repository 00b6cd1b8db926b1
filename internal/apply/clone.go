package apply

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// Written is what InClone did.
type Written struct {
	Fixes int
	Files []string
	// LeftOut has a sentence for each fix that was not made.
	LeftOut []string
	// Strangers wrote comments like ours that do not count.
	Strangers []string
}

// InClone writes the fixes that a change shows into the files below root. If anchor is not empty, it is the end of
// a comment's address, and only the fix of that comment's thread is written.
func InClone(ctx context.Context, pull *review.Pull, root text.Root, settings review.Settings, anchor string) (Written, error) {
	people, err := peopleOn(ctx, pull, settings)
	if err != nil {
		return Written{}, err
	}
	if people.ResolvedUnknown != nil {
		return Written{}, fmt.Errorf("it is not known which fixes were turned down; GitHub tells that only to a token, in GITHUB_TOKEN: %w",
			people.ResolvedUnknown)
	}
	isMeant, err := people.scopeOf(anchor)
	if err != nil {
		return Written{}, err
	}
	written, fixes := Written{Strangers: people.strangers(ctx)}, newBatch(pull, root.Read)
	for _, fix := range standing(people.posted(ctx)) {
		if !isMeant(fix) {
			continue
		}
		err := fixes.add(ctx, fix)
		if why, isLeftOut := errors.AsType[Omission](err); isLeftOut {
			written.LeftOut = append(written.LeftOut, fmt.Sprintf("the fix at %s:%d is left out: %s", fix.Path, fix.Line, why))
		} else if err != nil {
			return Written{}, err
		}
	}
	files, err := fixes.files()
	if err != nil {
		return Written{}, err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := root.Write(path, files[path]); err != nil {
			return written, err
		}
		written.Files = append(written.Files, path)
	}
	written.Fixes = len(fixes.taken)
	return written, nil
}

func (p *people) scopeOf(anchor string) (func(review.Posted) bool, error) {
	isThere := func(comment review.Comment) bool {
		return strings.HasSuffix(strings.TrimSuffix(comment.URL, "/"), anchor)
	}
	switch at := slices.IndexFunc(p.Threads, func(thread review.Thread) bool { return slices.ContainsFunc(thread.Comments, isThere) }); {
	case anchor == "":
		return func(fix review.Posted) bool { return inScope(fix, nil) }, nil
	case at >= 0:
		return func(fix review.Posted) bool { return inScope(fix, &p.Threads[at]) }, nil
	case slices.ContainsFunc(p.Notes, isThere):
		return func(fix review.Posted) bool { return isThere(fix.Comment) }, nil
	}
	return nil, fmt.Errorf("no comment has the anchor %s; copy a comment's link, or leave the anchor out for all fixes", anchor)
}

func (p *people) strangers(ctx context.Context) (names []string) {
	for _, fix := range standing(p.Posted(func(account review.Account) bool { return !p.posts(ctx, account) })) {
		names = append(names, fix.Comment.Author.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
