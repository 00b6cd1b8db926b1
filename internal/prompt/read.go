package prompt

import (
	"bytes"
	"slices"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Why an answer gives no edits, in the form of repair.Answer.Reason.
const (
	CutOff     = "cut-off: the model's answer ends in the middle"
	empty      = "empty: the model's answer holds no code"
	unchanged  = "unchanged: the model's answer changes nothing"
	declined   = "declined: the model sees no change that is asked for"
	incomplete = "incomplete: the model's answer leaves out lines without showing which"
	misplaced  = "ambiguous: the model's answer does not show which lines it replaces"
	unrelated  = "unrelated: the model's answer is not a version of this code"
	unbalanced = "unbalanced: the model's answer leaves a bracket without its partner"
	ambiguous  = "ambiguous: the model's answer holds several different pieces of code"
	oversized  = "too-long: the model's answer is far longer than the code"
	notUTF8    = "not-utf8: the fix is on a line that is not UTF-8"
)

// An answer past these limits is a model that ran away.
const (
	maxAnswerBytes = 4 * maxExcerptBytes
	maxAnswerLines = 2000
	maxBlocks      = 8
)

// Read turns a model's answer into the fewest edits that make its fix, or gives the reason that there are none.
func (p *Prompt) Read(answer string) (edits []repair.Edit, reason string) {
	answer, finished := p.withoutThinking(strings.ToValidUTF8(answer, "\uFFFD"))
	lines := p.insideTags(p.afterEcho(splitLines(strings.TrimPrefix(p.beforeEndToken(answer), text.ByteOrderMark))))
	switch {
	case !finished:
		return nil, CutOff
	case len(answer) > maxAnswerBytes || len(lines) > maxAnswerLines:
		return nil, oversized
	case p.declines(lines):
		return nil, declined
	}
	blocks, closed := p.blocks(lines)
	switch {
	case !closed:
		return nil, CutOff
	case len(blocks) > maxBlocks:
		return nil, ambiguous
	case len(lines) > 0 && !blocks[0].fenced && len(blocks[0].lines) == 0:
		return nil, "declined: the model answered in words: " + text.Shorten(text.Printable(strings.Join(lines, " ")), 200)
	}
	return p.readBlocks(blocks)
}

// reading is what one block of an answer does.
type reading struct {
	edits  []repair.Edit
	reason string
	// whole is true if the block stands for all of the function or window.
	whole bool
}

// readBlocks takes the last block that is a whole changed function or else the only block that changes anything.
// Pieces of one fix in several blocks are refused, since one of them alone would be wrong.
func (p *Prompt) readBlocks(blocks []block) ([]repair.Edit, string) {
	if joined, found := p.joined(blocks); found {
		blocks = []block{joined}
	}
	var changes []reading
	reason := empty
	for _, block := range slices.Backward(blocks) {
		switch read := p.readBlock(block); {
		case read.reason != "":
			reason = read.reason
		case read.whole:
			return read.edits, ""
		default:
			changes = append(changes, read)
		}
	}
	switch len(changes) {
	case 0:
		return nil, reason
	case 1:
		return changes[0].edits, ""
	}
	return nil, ambiguous
}

// joined makes one block of a function and the helpers or imports that came in blocks of their own.
func (p *Prompt) joined(blocks []block) (all block, found bool) {
	if len(blocks) == 1 {
		return block{}, false
	}
	versions := 0
	for _, block := range blocks {
		lines, _ := p.markers.remove(block.lines)
		if _, declares := p.unwrap(lines); declares {
			versions++
		}
		all.lines = append(all.lines, lines...)
	}
	_, found = p.unwrap(all.lines)
	return block{all.lines, true}, found && versions == 1
}

func (p *Prompt) readBlock(b block) reading {
	lines, hadRange := p.markers.remove(b.lines)
	if lines = p.withoutListing(trimBlank(lines)); len(lines) == 0 && (!hadRange || !p.style.showsRange()) {
		return reading{reason: empty}
	}
	function, isDeclared := p.unwrap(lines)
	if isDeclared {
		lines = function.lines
	}
	shown, answer := p.dialect.lex(p.text(p.shown)), p.dialect.lex(lines)
	span := function.replaces
	if !isDeclared {
		span = p.place(shown, answer, hadRange || p.style.Form == RangeOnly)
	}
	old := p.dialect.lex(p.text(span))
	if !isDeclared && doubles(shown, old, answer) {
		return reading{reason: misplaced}
	}
	if reason := p.implausible(old, answer, b.fenced || hadRange); reason != "" {
		return reading{reason: reason}
	}
	if isDeclared && p.stopsEarly(span, old, answer) {
		return reading{reason: incomplete}
	}
	p.dialect.reindent(shown, old, answer, isDeclared)
	edits, reason := p.edits(span, old, answer)
	return reading{p.withImports(edits, function.imports), reason, isDeclared || span == p.shown}
}

// implausible refuses what no later check would. Code with a parser has its syntax checked there, and gets a second try.
func (p *Prompt) implausible(old, answer []line, isCode bool) string {
	if p.tree == nil && p.dialect.freeForm && balance(old) != balance(answer) && !slices.ContainsFunc(answer, isElision) {
		return unbalanced
	}
	if isEnvelope(old, answer) || remarksOn(old, answer) {
		return unrelated
	}
	before, after := wordsOf(old), wordsOf(answer)
	if !p.dialect.braces && len(before) > 0 && len(after) > 0 && shared(before, after) == 0 && (!isCode || len(old) > 1) ||
		p.tree == nil && !isCode && 4*shared(before, after) < min(len(before), len(after)) {
		return unrelated
	}
	// One line may be all new, as "return null" is. Several that share no name with the question answer another one.
	if len(withWords(answer)) > 1 && shared(names(after), p.askedWords()) == 0 {
		return unrelated
	}
	return ""
}

func (p *Prompt) askedWords() []string {
	return wordPattern.FindAllString(p.Code()+" "+strings.Join(commentsOf(p.request.Defect), " "), -1)
}

// remarksOn reports whether an answer would put nothing but a comment, such as "// no change needed", in the place of code.
// Code that is commented out, and a comment that the old lines had, are no remark.
func remarksOn(old, answer []line) bool {
	if anyCode(answer) || !anyComment(answer) || !anyCode(old) {
		return false
	}
	said := text.Squeeze(strings.Join(textsOf(answer), ""))
	return !slices.ContainsFunc(old, func(l line) bool {
		return (len(l.words) > 0 || l.isRemark()) && strings.Contains(said, text.Squeeze(l.text))
	})
}

// stopsEarly reports whether a function without a closing brace lacks its end, which the fix range does not reach.
// It parses, but the model has most likely only stopped after the lines that it changed.
func (p *Prompt) stopsEarly(span Range, old, answer []line) bool {
	if p.dialect.braces || p.fixRange.Last >= span.Last {
		return false
	}
	pairings := align(old, answer)
	last := pairings[len(pairings)-1]
	beyond := withWords(last.old[min(max(p.fixRange.Last+1-span.First-last.at, 0), len(last.old)):])
	if last.same || len(beyond) == 0 || slices.ContainsFunc(last.answer, isElision) {
		return false
	}
	end := beyond[len(beyond)-1]
	return (len(beyond) > 1 || end.words[0] == "return") && !slices.ContainsFunc(withWords(last.answer), func(l line) bool {
		return l.words[0] == end.words[0] || resembles(l.words, end.words)
	})
}

// edits compares the lines of a span with their answer.
func (p *Prompt) edits(span Range, old, answer []line) (edits []repair.Edit, reason string) {
	about := strings.Join(commentsOf(p.request.Defect), "\n")
	merger := merger{
		dialect: p.dialect, fixRange: p.fixRange, marked: p.marked,
		layout: aboutLayout.MatchString(about), comments: aboutComments.MatchString(about), annotations: aboutAnnotations.MatchString(about),
	}
	for _, pair := range align(old, answer) {
		where := Range{span.First + pair.at, span.First + pair.at + len(pair.old) - 1}
		lines, complete := merger.merge(pair, where)
		if !complete {
			return nil, incomplete
		}
		if edit, changes := p.edit(where, lines); changes {
			edits = append(edits, edit)
		}
	}
	for _, edit := range edits {
		if strings.Contains(edit.Text, "\uFFFD") && !bytes.Contains(p.source, []byte("\uFFFD")) {
			return nil, notUTF8
		}
	}
	if len(edits) == 0 {
		return nil, unchanged
	}
	return edits, ""
}

// edit replaces whole lines, less those at either end that stay as they are.
func (p *Prompt) edit(where Range, lines []string) (edit repair.Edit, changes bool) {
	old := p.text(where)
	for len(old) > 0 && len(lines) > 0 && old[0] == lines[0] {
		old, lines, where.First = old[1:], lines[1:], where.First+1
	}
	for len(old) > 0 && len(lines) > 0 && old[len(old)-1] == lines[len(lines)-1] {
		old, lines, where.Last = old[:len(old)-1], lines[:len(lines)-1], where.Last-1
	}
	edit = repair.Edit{Start: p.startOf(where.First), End: p.startOf(where.Last + 1), Text: strings.Join(lines, "\n")}
	switch atOpenEnd := edit.End == len(p.source) && !bytes.HasSuffix(p.source, []byte("\n")); {
	case len(lines) > 0 && !atOpenEnd:
		edit.Text += "\n"
	case len(lines) > 0 && len(old) == 0:
		edit.Text = "\n" + edit.Text
	}
	return edit, len(old) > 0 || len(lines) > 0
}

// startOf is the offset of a line's text, which a byte order mark is not part of.
func (e *excerpt) startOf(number int) int {
	if number == 1 && bytes.HasPrefix(e.source, []byte(text.ByteOrderMark)) {
		return len(text.ByteOrderMark)
	}
	return e.lines.Start(number)
}
