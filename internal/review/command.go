package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/text"
)

// answerName stands for a job's name in the fingerprint of our answer to `/reviewfix apply`. No job can have it.
const answerName = "/apply"

var (
	applyLine = regexp.MustCompile(`(?im)^[ \t]*(/reviewfix)[ \t]+apply[ \t\r]*$`)
	// longQuote matches the quotes that a Markdown parser does not see as one: GitLab's, and those in HTML.
	longQuote = regexp.MustCompile(`(?ims)^[ \t]*>>>[ \t\r]*$.*?(^[ \t]*>>>[ \t\r]*$|\z)|<blockquote\b.*</blockquote>`)
)

// asksToApply reports whether `/reviewfix apply` is alone on a line of a comment's own words: not quoted, and not in code or HTML.
func asksToApply(body string) bool {
	starts := map[int]bool{}
	for _, match := range applyLine.FindAllStringSubmatchIndex(body, -1) {
		starts[match[2]] = true
	}
	if len(starts) == 0 {
		return false
	}
	for _, quote := range longQuote.FindAllStringIndex(body, -1) {
		for at := quote[0]; at < quote[1]; at++ {
			delete(starts, at)
		}
	}
	for block := goldmark.DefaultParser().Parse(markdown.NewReader([]byte(body))).FirstChild(); block != nil; block = block.NextSibling() {
		for inline := block.FirstChild(); inline != nil && block.Kind() == ast.KindParagraph; inline = inline.NextSibling() {
			if words, isPlain := inline.(*ast.Text); isPlain && starts[words.Segment.Start] {
				return true
			}
		}
	}
	return false
}

// Command is a person's `/reviewfix apply`.
type Command struct {
	Comment
	// Thread is nil for a comment on the change as a whole.
	Thread *Thread
	// Answers are the comments that claim to answer it, oldest first. Anybody can write one.
	Answers []Comment
}

// Commands returns every `/reviewfix apply`, whoever wrote it.
func (c Conversation) Commands() []Command {
	commands := commandsAmong(c.Notes, nil)
	for i := range c.Threads {
		commands = append(commands, commandsAmong(c.Threads[i].Comments, &c.Threads[i])...)
	}
	return commands
}

func commandsAmong(comments []Comment, thread *Thread) (commands []Command) {
	answers := map[string][]Comment{}
	for _, comment := range comments {
		mark, marked := readFingerprint(comment.Body)
		if mark.name == answerName {
			key := strings.Join(mark.keys, " ")
			answers[key] = append(answers[key], comment)
		}
		if !marked && !comment.Author.Bot && comment.Author.Name != "" && asksToApply(comment.Body) {
			commands = append(commands, Command{Comment: comment, Thread: thread})
		}
	}
	for i, command := range commands {
		commands[i].Answers = answers[command.Key()]
	}
	return commands
}

// answersCommand holds for any account, as the job that applies may have another token than the one that posts.
func answersCommand(comment Comment) bool {
	mark, _ := readFingerprint(comment.Body)
	return mark.name == answerName
}

// Key tells the command from all others. GitHub counts the comments in threads apart from the rest.
func (c Command) Key() string {
	if c.Thread != nil {
		return "reply:" + keyPart(c.ID)
	}
	return "note:" + keyPart(c.ID)
}

// Follows reports whether a comment was written, and last edited, before the command. It is false if the host gives no times.
func (c Command) Follows(comment Comment) bool {
	if c.Thread != nil { // Times are kept to the second, but a thread has an order.
		isIt := func(id string) func(Comment) bool { return func(other Comment) bool { return other.ID == id } }
		if slices.IndexFunc(c.Thread.Comments, isIt(comment.ID)) > slices.IndexFunc(c.Thread.Comments, isIt(c.ID)) {
			return false
		}
	}
	return !comment.Created.IsZero() && !comment.Created.After(c.Created) && !comment.Updated.After(c.Created)
}

// Answer returns the write that answers the command with some Markdown, and marks it as done.
func (c Command) Answer(words string) Plan {
	body := paragraphs(words, fingerprint{name: answerName, keys: []string{c.Key()}}.String())
	if c.Thread != nil {
		return Plan{Replies: []Draft{{ID: replyID(c.Thread), Thread: c.Thread, Body: body}}}
	}
	return Plan{Summary: &Summary{Body: body, News: true}} // It is written as a first summary is.
}
