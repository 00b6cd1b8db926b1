package apply

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// mostLeftOut is how many of the fixes that are left out an answer names.
const mostLeftOut = 20

// nothingCommitted opens each answer that names no commit.
const nothingCommitted = "Nothing was committed"

// order is a command that waits, and what becomes of it.
type order struct {
	review.Command
	// refusal says why nothing is committed for it. doneIn is an earlier commit that carried it out.
	refusal, doneIn string
	taken           int
	leftOut         []string
}

// work is all that waits at one head.
type work struct {
	*people
	pull   *review.Pull
	orders []*order
	fixes  *batch
}

func prepare(ctx context.Context, pull *review.Pull, settings review.Settings) (*work, error) {
	people, err := peopleOn(ctx, pull, settings)
	if err != nil {
		return nil, err
	}
	w := &work{people: people, pull: pull}
	w.fixes = newBatch(pull, func(path string) ([]byte, error) {
		content, err := pull.Text(ctx, pull.Head, path)
		if pull.Host.Traits().LosesModes && bytes.HasPrefix(content, []byte("#!")) {
			return nil, executable
		}
		return content, err
	})
	if err := w.takeOrders(ctx); err != nil || !slices.ContainsFunc(w.orders, (*order).isOpen) {
		return w, err
	}
	if people.ResolvedUnknown != nil {
		return nil, fmt.Errorf("it is not known which fixes were turned down: %w", people.ResolvedUnknown)
	}
	posted := people.posted(ctx)
	// A run may have ended between its commit and its answer. That takes a commit since the fixes were shown.
	if slices.ContainsFunc(posted, func(fix review.Posted) bool { return fix.Commit != pull.Head }) {
		if err := w.findEarlierCommits(ctx); err != nil {
			return nil, err
		}
	}
	for _, order := range w.orders {
		if order.isOpen() {
			err = errors.Join(err, w.gather(ctx, order, posted))
		}
	}
	return w, err
}

func (o *order) isOpen() bool { return o.refusal == "" && o.doneIn == "" }

// takeOrders finds the commands that have no answer. A stranger's gets none, unless the change is theirs.
func (w *work) takeOrders(ctx context.Context) error {
	for _, command := range w.Commands() {
		if len(w.answersTo(ctx, command)) > 0 {
			continue
		}
		mayPush, err := w.mayPush(ctx, command.Author)
		o := &order{Command: command}
		switch {
		case errors.Is(err, review.ErrNoRoles):
			o.refusal = "this job's token cannot read who has write access"
		case err != nil:
			return fmt.Errorf("the access of %s is not known: %w", command.Author.Name, err)
		case !mayPush && command.Author.Name != w.pull.Author:
			continue
		case w.pull.Fork:
			o.refusal = "the branch is in a fork, which this job may not push to"
		case !mayPush:
			o.refusal = "the command needs write access"
		}
		w.orders = append(w.orders, o)
	}
	return nil
}

// answersTo takes any bot's word, and any writer's: the job that answered may have another token, and an answer only holds back.
func (p *people) answersTo(ctx context.Context, command review.Command) []review.Comment {
	return slices.DeleteFunc(slices.Clone(command.Answers), func(answer review.Comment) bool {
		if answer.Author.Bot || p.posts(ctx, answer.Author) {
			return false
		}
		mayPush, err := p.mayPush(ctx, answer.Author)
		return !mayPush && err == nil
	})
}

func (o *order) trailer() string { return "Reviewfix-Command: " + o.Key() }

func (w *work) findEarlierCommits(ctx context.Context) error {
	commits, err := w.committer.NewestCommits(ctx, w.pull.Change)
	for _, order := range w.orders {
		for _, commit := range commits {
			if slices.Contains(strings.Split(commit.Message, "\n"), order.trailer()) {
				order.doneIn = commit.ID
			}
		}
	}
	return err
}

// gather adds the fixes that a command covers to the batch.
func (w *work) gather(ctx context.Context, o *order, posted []review.Posted) error {
	for _, fix := range standing(posted) {
		if !inScope(fix, o.Thread) {
			continue
		}
		var err error = tooLate
		if o.Follows(fix.Comment) {
			err = w.fixes.add(ctx, fix)
		}
		switch why, isLeftOut := errors.AsType[Omission](err); {
		case isLeftOut:
			o.leftOut = append(o.leftOut, "- "+fix.Place()+": "+string(why)+".")
		case err != nil:
			return err
		default:
			o.taken++
		}
	}
	return nil
}

// message holds nothing that a report, a comment or a model wrote, which could close an issue or skip CI.
func (w *work) message() string {
	var askers, trailers []string
	for _, order := range w.orders {
		if order.taken > 0 {
			askers, trailers = append(askers, order.Author.Name), append(trailers, order.trailer())
		}
	}
	slices.Sort(askers)
	return fmt.Sprintf("Apply %s suggested by reviewfix\n\nAsked for by %s.\n\n%s",
		text.Count(len(w.fixes.taken), "fix"), strings.Join(slices.Compact(askers), ", "), strings.Join(trailers, "\n"))
}

// words is the answer to an order, once the batch has become a commit or been refused.
func (w *work) words(o *order, commit, whyNoCI string) string {
	var parts []string
	switch {
	case o.refusal != "":
		parts = []string{nothingCommitted + ": " + o.refusal + ". To apply the fixes, run " + w.pull.InClone() + " in a clone."}
	case o.taken > 0:
		parts = []string{fmt.Sprintf("Committed %s as %s.", text.Count(o.taken, "fix"), commit)}
	case o.doneIn != "":
		parts = []string{"This was committed as " + o.doneIn + "."}
	case len(o.leftOut) == 0:
		parts = []string{nothingCommitted + ": reviewfix shows no open fix here."}
	default:
		parts = []string{nothingCommitted + "."}
	}
	if len(o.leftOut) > 0 {
		parts = append(parts, "Left out:", strings.Join(o.leftOut[:min(len(o.leftOut), mostLeftOut)], "\n"))
	}
	if len(o.leftOut) > mostLeftOut {
		parts = append(parts, fmt.Sprintf("And %d more.", len(o.leftOut)-mostLeftOut))
	}
	if whyNoCI != "" && o.refusal == "" && (o.taken > 0 || o.doneIn != "") {
		parts = append(parts, whyNoCI)
	}
	return strings.Join(parts, "\n\n")
}
