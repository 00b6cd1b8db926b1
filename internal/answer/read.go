// Package answer reads a model's answer into edits. It takes every change in an answer, or gives a reason and takes none.
package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Why an answer gives no edits, beside the reasons that every engine has.
const (
	CutOff     repair.Reason = "cut-off"
	Declined   repair.Reason = "declined"
	Empty      repair.Reason = "empty"
	Incomplete repair.Reason = "incomplete"
	Mismatch   repair.Reason = "mismatch"
	TooLong    repair.Reason = "too-long"
	Unbalanced repair.Reason = "unbalanced"
	Unrelated  repair.Reason = "unrelated"
)

var (
	cutOff       = CutOff.Because("the model's answer ends in the middle")
	empty        = Empty.Because("the model's answer holds no code")
	unchanged    = repair.Unchanged.Because("the model's answer changes nothing")
	incomplete   = Incomplete.Because("the model's answer leaves out lines without showing which")
	uncommented  = Incomplete.Because("the model's answer drops the comments of code that it keeps")
	misplaced    = repair.Ambiguous.Because("the model's answer does not show which lines it replaces")
	severalFixes = repair.Ambiguous.Because("the model's answer holds several different pieces of code")
	elsewhere    = repair.Ambiguous.Because("the model's answer holds code for another file, and not which lines it replaces")
	unrelated    = Unrelated.Because("the model's answer is not a version of this code")
	unbalanced   = Unbalanced.Because("the model's answer leaves a bracket without its partner")
	oversized    = TooLong.Because("the model's answer is far longer than the code")
	notUTF8      = repair.NotUTF8.Because("the fix is on a line that is not UTF-8")
)

// An answer past these limits is a model that ran away.
const (
	maxAnswerBytes = 128 << 10
	maxAnswerLines = 2000
	maxBlocks      = 8
)

// Question is what an answer is read against.
type Question struct {
	Path   string
	Source []byte
	// Shown is the code around the defect. It holds the Marked lines and the FixRange.
	Shown, Marked, FixRange fixrange.Range
	// Said is the comment with its replies, or the finding.
	Said    string
	Markers Markers
	// ShowsRange is true if the prompt put markers around the fix range, and AsksRange if it asked for those lines alone.
	ShowsRange, AsksRange bool
	// Files holds the other files that an answer may change. It may be nil.
	Files repair.Files
}

type line = outline.Line

type reader struct {
	Question
	*file
	// code is the shown lines, and asked the words of those and of what was said.
	code  string
	asked []string
}

var aboutLayout = regexp.MustCompile(`(?i)indent|\bformat(ting|ted|ter)?\b|re-?format|fmt|spac(e|ing)|blank|empty.?line|new.?line|` +
	`line.?(break|length)|wrap|\btabs?\b|align|too.?long|long.?line|(one|single|same|own|next|separate|extra|two|multiple) lines?|` +
	`curly|quotes|\bws\b|\blll\b`)

func (r *reader) asksLayout() bool { return aboutLayout.MatchString(r.Said) }

// Read turns an answer into the fewest edits that make its fix.
func (q Question) Read(answer string) (repair.Candidate, *repair.Refusal) {
	r := &reader{Question: q, file: newFile(q.Path, q.Source)}
	r.code = strings.Join(r.Text(q.Shown), "\n")
	r.asked = outline.Words(r.code + " " + q.Said)
	answer, finished := r.withoutThinking(strings.ToValidUTF8(answer, "\uFFFD"))
	lines := r.insideTags(r.afterEcho(outline.SplitLines(strings.TrimPrefix(r.beforeEndToken(answer), text.ByteOrderMark))))
	switch {
	case !finished:
		return repair.Candidate{}, cutOff
	case len(answer) > maxAnswerBytes || len(lines) > maxAnswerLines:
		return repair.Candidate{}, oversized
	case slices.ContainsFunc(lines, searchMark.MatchString):
		return r.readReplacements(r.searchBlocks(lines))
	case says(lines, q.Markers.In(DeclineMarker)):
		return repair.Candidate{}, Declined.Because("the model sees no change that is asked for")
	case says(lines, MistakenMarker) && !strings.Contains(r.code, MistakenMarker):
		return repair.Candidate{}, repair.FalsePositive.Because("the model says: " + quoted(lines))
	case r.isDiff(lines):
		return r.readReplacements(r.hunks(lines))
	}
	blocks, closed := r.blocks(lines)
	switch {
	case !closed:
		return repair.Candidate{}, cutOff
	case len(blocks) > maxBlocks:
		return repair.Candidate{}, severalFixes
	case len(lines) > 0 && !blocks[0].fenced && len(blocks[0].lines) == 0:
		return repair.Candidate{}, Declined.Because("the model answered in words: " + quoted(lines))
	}
	return r.readBlocks(blocks)
}

func quoted(lines []string) string {
	return text.Shorten(text.Printable(strings.Join(lines, " ")), 200)
}

// readBlocks takes the blocks as the parts of one fix or, if they are not, as one fix that is given more than once.
func (r *reader) readBlocks(blocks []block) (repair.Candidate, *repair.Refusal) {
	if slices.ContainsFunc(blocks, r.isForAnotherFile) {
		return repair.Candidate{}, elsewhere
	}
	if joined, areParts := r.joined(blocks); areParts {
		blocks = []block{joined}
	}
	var largest repair.Candidate
	var edits []repair.Edit
	nothing := empty
	for _, block := range blocks {
		switch fix, refusal := r.readBlock(block); refusal {
		case nil:
			if edits = append(edits, fix.Edits...); len(fix.Edits) > len(largest.Edits) {
				largest = fix
			}
		case unchanged:
			nothing = refusal
		case empty:
		default:
			return repair.Candidate{}, refusal
		}
	}
	switch {
	case len(edits) == 0:
		return repair.Candidate{}, nothing
	case slices.ContainsFunc(edits, func(edit repair.Edit) bool { return !slices.Contains(largest.Edits, edit) }):
		return repair.Candidate{}, severalFixes
	}
	return largest, nil
}

// isForAnotherFile reports whether a block stands under, or starts with, the name of another file of the checkout.
func (r *reader) isForAnotherFile(b block) bool {
	label := b.lead
	if len(b.lines) > 0 && fileLabel.MatchString(b.lines[0]) {
		label = b.lines[0]
	}
	path, found := r.fileNamedIn(label)
	return found && path != r.Path
}

// joined makes one block of several, if each holds declarations or imports that no other does.
func (r *reader) joined(blocks []block) (all block, areParts bool) {
	seen := map[string]bool{}
	for _, block := range blocks {
		lines, _ := r.Markers.remove(block.lines)
		lines = r.withoutListing(outline.TrimBlank(lines))
		for _, item := range r.dialect.Items(r.dialect.Lines(lines)) {
			if item.Kind == outline.Statement || seen[item.Owner+"."+item.Name] {
				return all, false
			}
			seen[item.Owner+"."+item.Name] = true
		}
		all.lines, all.fenced = slices.Concat(all.lines, lines, []string{""}), true
	}
	_, areParts = r.pair(r.dialect.Lines(all.lines))
	return all, areParts && len(blocks) > 1
}

// piece is a part of an answer, and the lines of the file that it stands for. Those of an insertion end before they start.
type piece struct {
	span          fixrange.Range
	lines         []string
	isDeclaration bool
}

func (r *reader) readBlock(b block) (repair.Candidate, *repair.Refusal) {
	texts, hadRange := r.Markers.remove(b.lines)
	if texts = r.withoutListing(outline.TrimBlank(texts)); len(texts) == 0 && (!hadRange || !r.ShowsRange) {
		return repair.Candidate{}, empty
	}
	var pieces []piece
	var imports [][]line
	var refusal *repair.Refusal
	if window, found := r.asWindow(texts); found {
		pieces = []piece{window}
	} else if declared, found := r.pair(r.dialect.Lines(texts)); found {
		pieces, imports, refusal = declared.pieces()
	} else {
		texts, imports = r.withoutImports(texts)
		pieces, refusal = r.asLines(texts, hadRange, b.fenced)
	}
	if refusal != nil {
		return repair.Candidate{}, refusal
	}
	edits, refusal := r.edits(pieces)
	if refusal != nil {
		return repair.Candidate{}, refusal
	}
	fix := r.withImports(edits, imports)
	fix.Edits, refusal = r.ordered(fix.Edits)
	if refusal == nil && len(fix.Edits) == 0 {
		refusal = unchanged
	}
	return fix, refusal
}

// edits compares each piece with the lines that it stands for.
func (r *reader) edits(pieces []piece) (edits []repair.Edit, refusal *repair.Refusal) {
	shown := r.dialect.Lines(r.Text(r.Shown))
	merger := merger{dialect: r.dialect, fixRange: r.FixRange, marked: r.Marked, layout: r.asksLayout()}
	hasComments := false
	for _, piece := range pieces {
		if piece.span.Size() == 0 {
			edits = r.appendEdit(edits, piece.span, piece.lines)
			continue
		}
		old, answer := r.dialect.Lines(r.Text(piece.span)), r.dialect.Lines(piece.lines)
		if piece.isDeclaration && r.stopsEarly(piece.span, old, answer) {
			return nil, incomplete
		}
		r.reindent(shown, old, answer, piece.isDeclaration)
		hasComments = hasComments || slices.ContainsFunc(answer, func(l line) bool { return l.Comment != "" && !isElision(l) })
		for _, pair := range align(old, answer) {
			where := fixrange.Of(piece.span.First+pair.at, piece.span.First+pair.at+len(pair.old)-1)
			lines, complete := merger.merge(pair, where)
			if !complete {
				return nil, incomplete
			}
			edits = r.appendEdit(edits, where, lines)
		}
	}
	// A model that writes no comments at all has stripped them, and that is no part of its fix.
	if merger.changedCode && merger.droppedComment && !hasComments {
		return nil, uncommented
	}
	return edits, nil
}

// ordered sorts the edits of a file, and refuses those that cannot all be made.
func (f *file) ordered(edits []repair.Edit) ([]repair.Edit, *repair.Refusal) {
	slices.SortStableFunc(edits, func(a, b repair.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var result []repair.Edit
	for _, edit := range edits {
		switch last := len(result) - 1; {
		case strings.Contains(edit.Text, "\uFFFD") && !strings.Contains(string(f.source), "\uFFFD"):
			return nil, notUTF8
		case last < 0 || result[last].End < edit.Start:
			result = append(result, edit)
		case result[last].End == edit.Start:
			result[last].End, result[last].Text = edit.End, result[last].Text+edit.Text
		default:
			return nil, repair.Ambiguous.Because("the model's answer changes the same lines twice")
		}
	}
	return result, nil
}
