// Package review publishes suggestions on a pull request, and chooses the threads to answer.
// It plans, caps and renders for every host; a Host adds only its own API and anchors.
package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"reviewfix/repair"
)

// Host is one pull request, merge request or change on a code host. Its methods may be called concurrently.
// They page through every list, and never repeat a write: after a failure the caller reads and plans again.
type Host interface {
	Traits() Traits

	// Change describes the pull request as it is now.
	Change(ctx context.Context) (Change, error)
	// Files lists what the change touches. If the host cuts the list short, it returns what it has and ErrTruncated.
	Files(ctx context.Context, change Change) ([]File, error)
	// Content returns a file's bytes at a commit, or an error that wraps fs.ErrNotExist.
	Content(ctx context.Context, commit, path string) ([]byte, error)
	// Conversation reads everything that was said on the change.
	Conversation(ctx context.Context, change Change) (Conversation, error)
	// CanWrite reports whether an account has write access. It is asked once for each account, and may return ErrNoRoles.
	CanWrite(ctx context.Context, account Account) (bool, error)

	// Place reports whether an author could apply the hunks with one click, from a comment on file: from a new
	// thread if thread is nil, and otherwise from a reply in it. The hunks are offered first as they are, and then
	// as one that takes in lines around them. The info string opens the suggestion block.
	// If it is empty, the comment shows a diff, and the host sends Draft.Hunks as data.
	Place(file File, hunks []repair.Hunk, thread *Thread) (info string, ok bool)
	// Write carries out a plan, field by field in their order, and stops at the first failure.
	// That is a *RefusedError, an error that wraps ErrDenied, or any other if the outcome is not known.
	Write(ctx context.Context, change Change, plan Plan) error
}

// Committer is a Host that can add a commit to the change's branch.
type Committer interface {
	// MayPush is CanWrite without its guesses: where access cannot be read, it returns ErrNoRoles.
	MayPush(ctx context.Context, account Account) (bool, error)
	// NewestCommits returns the last commits of the branch, as far as the host tells.
	NewestCommits(ctx context.Context, change Change) ([]Commit, error)
	// Commit replaces existing files in one commit on top of change.Head, and returns its id. It never forces.
	// It fails with ErrHeadMoved, ErrDenied or a *RefusedError, or with any other error if the outcome is not known.
	Commit(ctx context.Context, change Change, message string, files map[string][]byte) (string, error)
	// WhyNoCI is a sentence that says why the token's commits start no CI, and which token's would. It is empty if they do.
	WhyNoCI(ctx context.Context) string
}

// Commit is one of a branch's commits.
type Commit struct{ ID, Message string }

// IsBlank reports whether the lines of a suggestion block would be only white space. Hosts then delete the block's range.
func IsBlank(lines []string) bool {
	return len(lines) > 0 && strings.TrimSpace(strings.Join(lines, "")) == ""
}

// Traits are the ways in which hosts differ, apart from their anchors.
type Traits struct {
	// Name is for messages: "GitHub".
	Name string
	// MaxBody is the size of the largest comment, in bytes.
	MaxBody int
	// Editable tells that a comment can be rewritten or deleted, as a rule.
	Editable bool
	// HTML tells that comments are Markdown with HTML, so that details can be folded away.
	HTML bool
	// AnyLine tells that a thread can open on any line of a changed file, and not only where the diff shows it.
	AnyLine bool
	// Patches tells that one click applies hunks in several places.
	Patches bool
	// LosesModes tells that a commit may take a file's executable bit.
	LosesModes bool
}

// Errors that a Host wraps.
var (
	// ErrDenied means that the token may not do this. The wrapping error says which permission it needs.
	ErrDenied = errors.New("permission denied")
	// ErrThrottled means that the host turns writes away for their rate, and that waiting has not helped.
	ErrThrottled = errors.New("the host takes no more comments for now")
	// ErrHeadMoved means that the branch has a newer commit than the one that was read.
	ErrHeadMoved = errors.New("the branch has moved")
	// ErrTruncated means that the host lists only a part of the change.
	ErrTruncated = errors.New("the host lists only a part of the change")
	// ErrNoRoles means that the server has no way to tell anybody's access.
	ErrNoRoles = errors.New("the server tells nobody's access")
)

// RefusedError says that the host rejected a write for what it holds, such as an anchor.
type RefusedError struct {
	// Drafts went out in the rejected call, and one at least is at fault. If there are several,
	// the caller finds which by writing fewer at a time.
	Drafts []Draft
	// All tells that each of them would be rejected alone. Mended tells that the cause is removed, and none is at fault.
	All, Mended bool
	Err         error
}

func (e *RefusedError) Error() string { return e.Err.Error() }
func (e *RefusedError) Unwrap() error { return e.Err }

// Change is the state of a pull request.
type Change struct {
	// Head is the newest commit. Base is the target branch's, from which the configuration is read.
	Head, Base string
	// MergeBase is the old side of the diff. It is empty if the host does not tell.
	MergeBase string
	// Author is the name of the account that opened the change.
	Author string
	// URL is its page.
	URL string
	// Branch holds the head. Fork tells that it is not known to be in the change's own repository.
	Branch string
	Fork   bool
	// Closed is also true once it is merged or abandoned.
	Closed bool
}

// Conversation is what was said on a change.
type Conversation struct {
	// Self is the name of the account that the token writes as.
	Self string
	// IsSelfGuessed tells that Self is only who has written as reviewfix does, which anybody can.
	IsSelfGuessed bool
	Threads       []Thread
	// Notes are the comments on the change as a whole, oldest first. The summary is one of them.
	Notes []Comment
	// ResolvedUnknown says why the threads lack their Resolved flag, if they do. None is then answered.
	ResolvedUnknown error
}

// Comments returns the notes, and the comments of every thread.
func (c Conversation) Comments() []Comment {
	comments := slices.Clone(c.Notes)
	for _, thread := range c.Threads {
		comments = append(comments, thread.Comments...)
	}
	return comments
}

// Thread is a discussion of a place in a file.
type Thread struct {
	// ID stays the same for the thread's life.
	ID string
	// Handle is for the host's own use, as when resolving takes another identifier.
	Handle string

	Path string
	// Commit is the one that the lines count in: the head, unless the thread is outdated.
	Commit string
	// StartLine and EndLine are inclusive. They are 0 for a whole file.
	StartLine, EndLine int
	// Selection is nil for a thread on whole lines.
	Selection *repair.Columns
	// OldSide tells that the thread is on removed lines.
	OldSide bool
	// OldStartLine is set for a range that starts on the old side and ends on the new. A Host then gives EndLine as StartLine.
	OldStartLine int
	// Outdated tells that the host no longer places the thread on the head.
	Outdated bool
	Resolved bool

	// Comments has one at least. The oldest is first.
	Comments []Comment
}

// Comment is one message.
type Comment struct {
	ID     string
	Author Account
	Body   string
	// URL is its page, if it has one.
	URL              string
	Created, Updated time.Time
	// VotedDown tells that it has a thumbs down, on a host that lists those with the comment.
	VotedDown bool
}

// Account is who wrote a comment. It is empty for a deleted account.
type Account struct {
	// Name is what a person logs in with. ID and Role are for the host's own use in CanWrite.
	Name, ID, Role string
	Bot            bool
	// CI tells that the host vouches for the account as the repository's own automation.
	CI bool
}

// Plan is a set of writes. Its bodies are finished, and are sent as they are.
type Plan struct {
	// Comments open threads, the most valuable first. Where a host has reviews, they make one.
	Comments []Draft
	// Intro is the text of that review.
	Intro   string
	Replies []Draft
	// Closings end threads of ours.
	Closings []Closing
	// Summary is nil if the summary stays as it is.
	Summary *Summary
	// Duplicates are comments of ours to delete, because another says the same. Only if Editable.
	Duplicates []Duplicate
}

// Draft is a comment to be written.
type Draft struct {
	// ID tells it from the plan's other drafts.
	ID   string
	Body string
	// Thread is nil unless it is a reply.
	Thread *Thread
	// File, StartLine and EndLine are where a new thread stands, in the head's lines.
	File               File
	StartLine, EndLine int
	// Hunks are as Place accepted them. A comment that has no button has none.
	Hunks []repair.Hunk
	// Sources holds the head's text of the hunks' files. It is set only if Place gave no info string.
	Sources map[string][]byte
}

// Closing marks a suggestion as no longer needed, and resolves its thread if the token allows.
// A token that may not resolve is no failure.
type Closing struct {
	Thread Thread
	// Comment is ours, in Thread, and Body replaces its text. Where it cannot be rewritten, Reply is added instead.
	Comment     Comment
	Body, Reply string
}

// Summary is the one comment on the change as a whole.
type Summary struct {
	// ID is that of the note to rewrite. It is empty for the first, and always if not Editable.
	ID   string
	Body string
	// News tells that the list of suggestions has changed. Only that merits a new note, if the old cannot be rewritten.
	News bool
}

// Duplicate is a comment to delete. One that is gone already, or may not be deleted, is no failure.
type Duplicate struct {
	// Thread is nil for a note.
	Thread  *Thread
	Comment Comment
}
