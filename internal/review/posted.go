package review

import (
	"net/url"
	"slices"
	"strings"

	"reviewfix/repair"
)

// Posted is a change that a comment with our fingerprint shows: in a thread, or as an entry of a summary.
// Anybody can write such a comment, so its author matters.
type Posted struct {
	Proposal
	Comment Comment
	// Thread is nil for an entry of a summary.
	Thread *Thread
	// Closed tells that we have withdrawn it. Gone tells that this was because the analyzer found the defect no more,
	// and Replaced that a newer comment stands for it, in its own thread or in another.
	Closed, Gone, Replaced bool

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
	for i, comment := range thread.Comments {
		mark, found := readFingerprint(comment.Body)
		if !found || mark.name == answerName || !counts(comment.Author) {
			continue
		}
		// The first release erased the change from a comment that it closed.
		if proposal, shows := readProposal(comment.Body, thread); shows || mark.closed && i == 0 {
			all = append(all, Posted{Proposal: proposal, Comment: comment, Thread: thread, name: mark.name, keys: mark.keys})
		}
		if mark.closed && len(all) > 0 { // On a host that cannot edit, a reply closes.
			last := &all[len(all)-1]
			last.Closed = true
			last.Gone, last.Replaced = strings.HasPrefix(comment.Body, goneNotice), strings.HasPrefix(comment.Body, replacedNotice)
		}
	}
	for i := range len(all) - 1 {
		all[i].Replaced = true
	}
	return all
}

// AtDefect returns the hunks that mend the defect itself, and those right beside them.
func (p Posted) AtDefect() []repair.Hunk {
	first := slices.IndexFunc(p.Hunks, func(hunk repair.Hunk) bool { return hunk.Path == p.Path && hunk.StartLine == p.Line })
	if first < 0 {
		return p.Hunks[:min(len(p.Hunks), 1)]
	}
	end := first + 1
	for end < len(p.Hunks) && p.Hunks[end].Path == p.Path && p.Hunks[end].StartLine-p.Hunks[end-1].EndLine <= groupDistance {
		end++
	}
	return p.Hunks[first:end]
}

var unescape = strings.NewReplacer("\u200b", "", "&lt;", "<", "&gt;", ">", "&amp;", "&",
	`\\`, `\`, "\\`", "`", `\*`, "*", `\[`, "[", `\]`, "]", `\~`, "~", `\|`, "|", `\$`, "$", `\_`, "_")

// Why returns what the comment says of its first defect: the analyzer's message or, in the first release, what the fix does.
func (p Posted) Why() string {
	line, _, _ := strings.Cut(asPosted(p.Comment.Body), "\n")
	_, words, _ := strings.Cut(line, "): ")
	words, _, _ = strings.Cut(words, remedyLabel)
	return unescape.Replace(words)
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
}

// Subjects returns the defects that the change was for.
func (p Posted) Subjects() (subjects []Subject) {
	for i, key := range p.keys {
		var subject Subject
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
