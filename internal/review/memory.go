package review

import (
	"fmt"
	"slices"
	"strings"
)

// Settings are a user's choices about what is answered and posted.
type Settings struct {
	// Name keeps the jobs on one pull request out of each other's comments.
	Name string
	// Cap is the most threads for findings that are open at a time. Those of the jobs in SharedWith count too.
	Cap        int
	SharedWith []string
	// SummaryOnly puts everything into the summary.
	SummaryOnly bool
	// OnlyWhenAsked answers only the threads that hold a command, and NoAnswers none.
	OnlyWhenAsked, NoAnswers bool
	// OfferApply tells that a job is set up to carry out `/reviewfix apply`.
	OfferApply bool
	// Accounts wrote our comments in the past.
	Accounts []string
}

// memory is what our earlier comments say, as of one reading of the conversation.
type memory struct {
	Conversation
	settings Settings

	// posts are this job's comments in threads, without those that repeat another.
	posts      []*post
	duplicates []Duplicate
	// summary is the job's newest, or nil if it has none.
	summary *Comment
	// answered holds the thread keys of every job: a reviewer needs one answer.
	answered map[string]bool
	// openElsewhere counts the open threads for findings of the jobs that share the cap.
	openElsewhere int
}

// post is a comment of ours in a thread.
type post struct {
	fingerprint
	thread  *Thread
	comment Comment
}

// isOpenThread reports whether the post started its thread, and nobody has ended that.
func (p *post) isOpenThread() bool {
	return p.comment.ID == p.thread.Comments[0].ID && !p.closed && !p.thread.Resolved
}

func (p *post) countsAgainstCap() bool {
	return p.isOpenThread() && !slices.ContainsFunc(p.keys, isThreadKey)
}

func recall(conversation Conversation, settings Settings, traits Traits) *memory {
	m := &memory{Conversation: conversation, settings: settings, answered: map[string]bool{}}
	seen := map[string]bool{}
	for i := range m.Threads {
		for _, post := range m.postsIn(&m.Threads[i]) {
			switch {
			case post.name != settings.Name:
				if slices.Contains(settings.SharedWith, post.name) && post.countsAgainstCap() {
					m.openElsewhere++
				}
			case post.repeats(seen):
				m.duplicates = append(m.duplicates, Duplicate{post.thread, post.comment})
			default:
				m.posts = append(m.posts, post)
			}
		}
	}
	for _, note := range slices.Backward(m.Notes) {
		switch mark, ours := m.read(note); {
		case !ours || mark.name != settings.Name:
		case m.summary == nil:
			m.summary = &note
		case note.Author.Name == m.summary.Author.Name:
			m.duplicates = append(m.duplicates, Duplicate{Comment: note})
		}
	}
	if !traits.Editable {
		m.duplicates = nil
	}
	return m
}

func (m *memory) postsIn(thread *Thread) (posts []*post) {
	for _, comment := range thread.Comments {
		switch mark, ours := m.read(comment); {
		case ours && mark.closed && len(posts) > 0: // On a host that cannot edit, a reply closes.
			posts[0].closed = true
		case ours:
			posts = append(posts, &post{mark, thread, comment})
		}
	}
	return posts
}

// repeats reports whether an earlier post says the same in the same place, and nobody has reacted to this one.
func (p *post) repeats(seen map[string]bool) bool {
	if p.closed || p.thread.Outdated {
		return false
	}
	identity := fmt.Sprint(p.thread.Path, p.thread.StartLine, p.thread.EndLine, p.keys)
	repeats := seen[identity] && !p.thread.Resolved && p.comment.ID == p.thread.Comments[len(p.thread.Comments)-1].ID
	seen[identity] = true
	return repeats
}

// read returns the fingerprint of a comment that we wrote, and notes the threads that it answers.
func (m *memory) read(comment Comment) (fingerprint, bool) {
	if !m.isOurAccount(comment.Author.Name) {
		return fingerprint{}, false
	}
	mark, found := readFingerprint(comment.Body)
	for _, key := range mark.keys {
		m.answered[key] = isThreadKey(key)
	}
	return mark, found
}

// answeredIn counts the comments of a thread, from its first, that an answer has dealt with.
func (m *memory) answeredIn(thread *Thread) (count int) {
	keys := make([]string, len(thread.Comments))
	for i, comment := range thread.Comments {
		keys[i] = threadPrefix + threadState(thread, comment)
	}
	// If the comment that a reply answered was deleted, the reply's own place stands for it.
	isOfDeleted := func(key string) bool { return isKeyOfThread(key, thread) && !slices.Contains(keys, key) }
	for i, comment := range thread.Comments {
		if mark, _ := m.read(comment); m.answered[keys[i]] || slices.ContainsFunc(mark.keys, isOfDeleted) {
			count = i + 1
		}
	}
	return count
}

func (m *memory) isOurAccount(name string) bool {
	return m.settings.IsOurs(name, m.Conversation)
}

// IsOurs reports whether an account is the token's, or one that wrote our comments in the past.
func (s Settings) IsOurs(name string, conversation Conversation) bool {
	same := func(account string) bool { return strings.EqualFold(account, name) }
	return name != "" && (same(conversation.Self) || slices.ContainsFunc(s.Accounts, same))
}
