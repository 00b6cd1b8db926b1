package layout

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var (
	// margin is what stands before the words of a comment's line.
	margin = regexp.MustCompile(`^[ \t]*(//+|\*)[ \t]+`)
	// word keeps an inline tag and a tag of HTML in one piece, and a word that starts with @ off the start of a line.
	word = regexp.MustCompile(`(?:\{@[^{}]*\}|<\w[^<>]*>|\S)+(?: +@\S*)*`)
	// newParagraph matches the words of a line that does not go on from the one before.
	newParagraph = regexp.MustCompile(`^(@|</?(p|ul|ol|li|pre|br|h\d|table|tr|td|th|dl|dt|dd|blockquote)\b|` +
		`[-*+•] |\d+[.)] |TODO|FIXME|NOTE|[-=*]{3})`)
	// notProse matches code, and text that is laid out by hand.
	notProse = regexp.MustCompile(`[;{]$|^\}|\);|^\.\w|\w\(.*[,+(]$|\S {3,}\S.*\S {3,}\S|\|.*\||[-=*]{4}`)
)

// commentLine is a line that holds a comment's words and nothing else. One that does not has no margin.
type commentLine struct {
	margin, words string
	start, end    int
}

func commentLineAt(tree *syntax.Tree, line int) commentLine {
	if line < 1 || line > tree.Lines.Count() {
		return commentLine{}
	}
	whole := tree.Lines.Text(line)
	found := commentLine{margin: margin.FindString(whole), end: tree.Lines.End(line)}
	found.words, found.start = strings.TrimSpace(whole[len(found.margin):]), tree.Lines.Start(line)+len(found.margin)
	isProse := found.words != "" && !notProse.MatchString(found.words) && !directive.MatchString(found.words)
	if found.margin == "" || !isProse || strings.Contains(found.words, "*/") || commentAt(tree, found.start) == nil {
		return commentLine{}
	}
	return found
}

// continues reports whether a line goes on with the sentence of the one before.
func (l commentLine) continues(previous commentLine) bool {
	if l.margin == "" || previous.margin == "" || newParagraph.MatchString(l.words) {
		return false
	}
	isAligned := l.margin == previous.margin || newParagraph.MatchString(previous.words) && strings.HasPrefix(l.margin, previous.margin)
	endsClause := strings.ContainsAny(previous.words[len(previous.words)-1:], ".:!?>")
	return isAligned && !endsClause
}

// reflow passes what does not fit on a line to the next ones of its paragraph. It takes in the paragraph's other
// long lines, so that all of them get the same edits.
func reflow(comment *syntax.Node, line int, o Options) ([]repair.Edit, bool) {
	tree := comment.Tree
	if comment.StartLine() == comment.EndLine() && strings.HasPrefix(comment.Text(), "/*") {
		return unfold(comment, o)
	}
	if commentLineAt(tree, line).margin == "" || isPreformatted(comment, tree.Lines.Start(line)) {
		return nil, false
	}
	for commentLineAt(tree, line).continues(commentLineAt(tree, line-1)) {
		line--
	}
	return refill(tree, line, o)
}

// refill fills the paragraph that starts on a line.
func refill(tree *syntax.Tree, line int, o Options) ([]repair.Edit, bool) {
	var edits []repair.Edit
	var carried []string
	for ; ; line++ {
		this, next := commentLineAt(tree, line), commentLineAt(tree, line+1)
		isLast := !next.continues(this)
		if len(carried) > 0 || !o.fits(this.margin+this.words) {
			var kept string
			kept, carried = o.fill(this.margin, append(carried, word.FindAllString(this.words, -1)...))
			if isLast {
				later, ok := o.fillAll(this.laterMargin(), carried)
				if kept += later; !ok {
					return nil, false
				}
			}
			if kept == "" || kept[0] == '\n' {
				return nil, false
			}
			edits = append(edits, repair.Edit{Start: this.start, End: this.end, Text: kept})
		}
		if isLast {
			return edits, len(edits) > 0
		}
	}
}

// laterMargin hangs the later lines of a Javadoc tag or of an item of a list.
func (l commentLine) laterMargin() string {
	if strings.HasPrefix(l.words, "@") {
		return l.margin + "    "
	}
	if bullet, _, _ := strings.Cut(l.words, " "); newParagraph.MatchString(l.words) && len(bullet) <= 3 && bullet[0] != '<' {
		return l.margin + strings.Repeat(" ", Width(bullet, 1)+1)
	}
	return l.margin
}

// fill returns as many words as fit after a margin, and the others.
func (o Options) fill(margin string, words []string) (line string, rest []string) {
	count := 0
	for count < len(words) && o.fits(margin+strings.Join(words[:count+1], " ")) {
		count++
	}
	return strings.Join(words[:count], " "), slices.Clone(words[count:])
}

// fillAll returns new lines that hold the words. It fails if a word is too long for any.
func (o Options) fillAll(margin string, words []string) (lines string, ok bool) {
	for len(words) > 0 {
		var line string
		if line, words = o.fill(margin, words); line == "" {
			return "", false
		}
		lines += "\n" + margin + line
	}
	return lines, true
}

// unfold gives the marks of a comment of one line lines of their own.
func unfold(comment *syntax.Node, o Options) ([]repair.Edit, bool) {
	opening := len(comment.Text()) - len(strings.TrimLeft(comment.Text()[1:], "*"))
	inside := comment.Text()[min(opening, len(comment.Text())-2) : len(comment.Text())-2]
	indent := text.Indent(comment.Tree.Lines.Text(comment.StartLine()))
	words := strings.TrimSpace(inside)
	lines, ok := o.fillAll(indent+" * ", word.FindAllString(words, -1))
	if !ok || words == "" || notProse.MatchString(words) || directive.MatchString(words) || strings.Contains(words, "<pre") {
		return nil, false
	}
	return []repair.Edit{{Start: comment.Start + opening, End: comment.End - 2, Text: lines + "\n" + indent + " "}}, true
}

// isPreformatted reports whether a place in a comment lies in an example, where line breaks are shown.
func isPreformatted(comment *syntax.Node, offset int) bool {
	line := comment.Tree.Lines.At(offset)
	before := strings.ToLower(java.Between(comment.Tree, min(comment.Start, offset), offset))
	upToEnd := before + strings.ToLower(comment.Tree.Lines.Text(line))
	return strings.Count(upToEnd, "<pre") > strings.Count(before, "</pre") || strings.Count(before, "{") > strings.Count(before, "}")
}
