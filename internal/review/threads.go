package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// command is "/reviewfix" at the start of a line. What follows it is the instruction.
var command = regexp.MustCompile(`(?im)^[ \t]*/reviewfix(?:[\s:,]+|$)`)

// request is a thread that waits for an answer.
type request struct {
	thread *Thread
	// defect is in the head's lines.
	defect repair.Defect
	// asked tells that a command is waiting, whose author expects an answer even if there is no fix.
	asked bool
}

// Requests returns the threads to answer, in the head's lines. With an error it still returns those that it is sure of.
func (p *Pull) Requests(ctx context.Context, settings Settings) ([]repair.Defect, error) {
	if settings.NoAnswers {
		return nil, nil
	}
	conversation, err := p.Conversation(ctx)
	if err != nil {
		return nil, err
	}
	if conversation.ResolvedUnknown != nil {
		p.warn("no thread is answered, because it is not known which are resolved: %v", conversation.ResolvedUnknown)
	}
	var defects []repair.Defect
	for _, request := range p.requests(ctx, recall(conversation, settings, p.Host.Traits())) {
		defects = append(defects, request.defect)
	}
	return defects, p.accessErr
}

func (p *Pull) requests(ctx context.Context, m *memory) (requests []request) {
	for i := range m.Threads {
		thread := &m.Threads[i]
		if !isLive(thread) || m.ResolvedUnknown != nil || m.settings.NoAnswers {
			continue
		}
		if thread.OldStartLine > 0 {
			thread.StartLine = p.startOnNewSide(ctx, thread)
		}
		if request, wanted := p.requestIn(thread, p.peopleIn(ctx, thread, m), m); wanted {
			requests = append(requests, request)
		}
	}
	return requests
}

// startOnNewSide returns the first line of the head in a range that starts on the old side of the diff.
func (p *Pull) startOnNewSide(ctx context.Context, thread *Thread) int {
	if p.loadFiles(ctx) != nil {
		return thread.EndLine
	}
	file, changed, _ := p.file(ctx, thread.Path)
	first := thread.EndLine
	for ; changed && first > 1; first-- {
		if old, added := file.OldLine(first - 1); old < thread.OldStartLine || old == thread.OldStartLine && added {
			break
		}
	}
	return first
}

// commandsWithoutLines returns the commands that wait in threads which have no lines in the head.
func (p *Pull) commandsWithoutLines(ctx context.Context, m *memory) (requests []request) {
	hasCommand := func(comment Comment) bool { return command.MatchString(comment.Body) }
	for i := range m.Threads {
		thread := &m.Threads[i]
		isOpen := !thread.Resolved && m.ResolvedUnknown == nil
		if !isOpen || isLive(thread) || m.settings.NoAnswers || !slices.ContainsFunc(thread.Comments, hasCommand) {
			continue
		}
		if request, _ := p.requestIn(thread, p.peopleIn(ctx, thread, m), m); request.asked {
			requests = append(requests, request)
		}
	}
	return requests
}

func isLive(thread *Thread) bool {
	return !thread.Resolved && !thread.Outdated && !thread.OldSide && thread.StartLine > 0
}

// remark is a comment that counts: one by a person with write access, or by the change's author.
type remark struct {
	Comment
	byWriter, answered bool
}

func (p *Pull) peopleIn(ctx context.Context, thread *Thread, m *memory) (said []remark) {
	answered := m.answeredIn(thread)
	for i, comment := range thread.Comments {
		author := comment.Author
		if author.Bot || author.Name == "" || m.isOurAccount(author.Name) && HasFingerprint(comment.Body) {
			continue
		}
		// What stands beside `/reviewfix apply` accepts a fix, and asks for none.
		if applyLine.MatchString(comment.Body) || answersCommand(comment) {
			continue
		}
		if byWriter := p.isWriter(ctx, author); byWriter || author.Name == p.Author {
			comment.Body = strings.TrimSpace(strings.ReplaceAll(comment.Body, "\r\n", "\n"))
			said = append(said, remark{comment, byWriter, i < answered})
		}
	}
	return said
}

func (p *Pull) isWriter(ctx context.Context, account Account) bool {
	if _, asked := p.writers[account.Name]; !asked {
		writer, err := p.Host.CanWrite(ctx, account)
		if errors.Is(err, ErrNoRoles) {
			p.warn("%s counts as having write access, because %v; to answer nobody, use --threads none", account.Name, err)
			writer, err = true, nil
		}
		if p.writers[account.Name] = writer && err == nil; err != nil {
			p.accessErr = fmt.Errorf("the comments of %s wait for the next run, because their access is not known: %w", account.Name, err)
		}
	}
	return p.writers[account.Name]
}

// requestIn decides whether a thread asks for something that has had no answer, and for what.
func (p *Pull) requestIn(thread *Thread, said []remark, m *memory) (request, bool) {
	news := 0 // The first remark since our last answer.
	lastCommand := -1
	for i, remark := range said {
		if remark.answered {
			news = i + 1
		}
		if remark.byWriter && command.MatchString(remark.Body) {
			lastCommand = i
		}
	}
	asked := lastCommand >= news
	if !asked && (m.settings.OnlyWhenAsked || !p.needsNoCommand(thread, said, news)) {
		return request{}, false
	}
	defect := repair.Defect{
		Origin: repair.Reviewer, Path: thread.Path, StartLine: thread.StartLine, EndLine: thread.EndLine,
		Thread: threadState(thread, said[len(said)-1].Comment), Selection: thread.Selection,
	}
	defect.Message, defect.Replies = wording(thread, said, lastCommand)
	return request{thread, defect, asked}, true
}

// needsNoCommand reports whether a reviewer started the thread with a request, and there is news in it.
func (p *Pull) needsNoCommand(thread *Thread, said []remark, news int) bool {
	if len(said) == 0 || said[0].ID != thread.Comments[0].ID || said[0].Author.Name == p.Author || IsNoise(said[0].Body) {
		return false
	}
	return !slices.ContainsFunc(said, func(r remark) bool { return text.HasSuggestion(r.Body) }) &&
		slices.ContainsFunc(said[news:], func(r remark) bool { return !IsNoise(r.Body) })
}

// wording returns what is asked for, and its context. A command's instruction goes before the thread's first comment.
func wording(thread *Thread, said []remark, lastCommand int) (message string, replies []string) {
	bodies := make([]string, len(said))
	for i, remark := range said {
		bodies[i] = strings.TrimSpace(command.ReplaceAllString(remark.Body, ""))
	}
	main := max(lastCommand, 0)
	if first := thread.Comments[0]; said[0].ID != first.ID {
		// A writer's command adopts the thread of a stranger, a bot or ourselves.
		bodies, main = slices.Insert(bodies, 0, wordsOf(first.Body)), main+1
	}
	if bodies[main] == "" {
		main = 0
	}
	for i, body := range bodies {
		switch {
		case body == "" || i == main:
		case i < main:
			replies = append(replies, "Said earlier: "+body)
		default:
			replies = append(replies, body)
		}
	}
	return cmp.Or(bodies[main], "Fix the defect in these lines."), replies
}
