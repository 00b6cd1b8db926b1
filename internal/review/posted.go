package review

import (
	"net/url"
	"slices"
	"strings"
)

// Posted is a change that a comment with our fingerprint shows: in a thread, or as an entry of a summary.
// Anybody can write such a comment, so its author matters.
type Posted struct {
	Proposal
	Comment Comment
	// Thread is nil for an entry of a summary.
	Thread *Thread
	// Closed tells that we have withdrawn it.
	Closed bool

	name  string
	keys  []string
	entry entry
}

// Posted returns the changes that the comments of some accounts show, those of each thread oldest first.
func (c Conversation) Posted(counts func(Account) bool) (all []Posted) {
	for i := range c.Threads {
		all = append(all, postedIn(&c.Threads[i], counts)...)
	}
	seen := map[string]bool{} // Only a job's newest summary stands.
	for _, note := range slices.Backward(c.Notes) {
		mark, found := readFingerprint(note.Body)
		if !found || seen[mark.name] || mark.name == answerName || !counts(note.Author) {
			continue
		}
		seen[mark.name] = true
		for _, entry := range readSummary(note.Body).entries {
			if proposal, shows := readProposal(entry.text, nil); shows {
				all = append(all, Posted{Proposal: proposal, Comment: note, name: mark.name, keys: entry.keys, entry: entry})
			}
		}
	}
	return all
}

func postedIn(thread *Thread, counts func(Account) bool) (all []Posted) {
	for _, comment := range thread.Comments {
		mark, found := readFingerprint(comment.Body)
		if !found || mark.name == answerName || !counts(comment.Author) {
			continue
		}
		if proposal, shows := readProposal(comment.Body, thread); shows {
			all = append(all, Posted{proposal, comment, thread, mark.closed, mark.name, mark.keys, entry{}})
		} else if mark.closed && len(all) > 0 { // On a host that cannot edit, a reply closes.
			all[len(all)-1].Closed = true
		}
	}
	return all
}

// Is reports whether two values stand for the same change.
func (p Posted) Is(other Posted) bool {
	return p.Thread == other.Thread && p.Comment.ID == other.Comment.ID && p.entry.text == other.entry.text
}

// BelongsTo reports whether the change stands in a thread, or answers it from elsewhere.
func (p Posted) BelongsTo(thread *Thread) bool {
	return p.Thread == thread || slices.ContainsFunc(p.keys, func(key string) bool { return isKeyOfThread(key, thread) })
}

// Place names where the change is, in Markdown.
func (p Posted) Place() string { return link(PlaceWords(p.Path, p.Line), p.Comment.URL) }

// Subject is a defect that a posted change was for. Its Rule is empty for a reviewer's comment.
type Subject struct {
	Tool, Rule string
	// Engine is empty in the comments of older releases.
	Engine string

	key string
}

// Subjects returns the defects that the change was for.
func (p Posted) Subjects() (subjects []Subject) {
	for i, key := range p.keys {
		subject := Subject{key: key}
		if parts := strings.Split(key, ":"); !isThreadKey(key) && len(parts) == 3 {
			subject.Tool, _ = url.QueryUnescape(parts[0])
			subject.Rule, _ = url.QueryUnescape(parts[1])
		}
		if i < len(p.Engines) {
			subject.Engine = p.Engines[i]
		}
		subjects = append(subjects, subject)
	}
	return subjects
}

// Withdraw returns the writes that close the threads of some changes with a notice, and take the others out of their summaries.
func (p *Pull) Withdraw(done []Posted, notice string, settings Settings) []Plan {
	var threads Plan
	var notes []Posted // One for each summary.
	summaries := map[string]summary{}
	for _, posted := range done {
		if posted.Thread != nil {
			ours := &post{fingerprint{name: posted.name, keys: posted.keys}, posted.Thread, posted.Comment}
			threads.Closings = append(threads.Closings, p.style(settings).closing(ours, notice))
			continue
		}
		if _, known := summaries[posted.name]; !known {
			notes, summaries[posted.name] = append(notes, posted), readSummary(posted.Comment.Body)
		}
		summaries[posted.name] = summaries[posted.name].without(posted.entry)
	}
	plans := []Plan{threads}
	for _, note := range notes {
		settings.Name = note.name
		plans = append(plans, Plan{Summary: &Summary{ID: note.Comment.ID, Body: summaries[note.name].body(p.style(settings))}})
	}
	return plans
}
