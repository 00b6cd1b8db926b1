package pointer

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// The words that frame the network's input. No text splits into one of them.
const (
	startComment = "<|startcomment|>"
	endComment   = "<|endcomment|>"
	startCode    = "<|startcode|>"
	endCode      = "<|endcode|>"
	startFocus   = "<|startfocus|>"
	endFocus     = "<|endfocus|>"
)

// reach is how many bytes are split on each side of a mark, so that a comment costs the same in a file of any size.
const reach = 16 << 10

// Settings say how a comment and its code become tokens. A model keeps those of its training examples.
type Settings struct {
	Tokenization  Tokenization `json:"tokenization"`
	CommentTokens int          `json:"comment_tokens"`
	CodeTokens    int          `json:"code_tokens"`
	OutputTokens  int          `json:"output_tokens"`
}

// DefaultSettings are the published method's.
func DefaultSettings() Settings { return Settings{Hard, 200, 400, 100} }

// Check refuses settings that cannot work.
func (s Settings) Check() error {
	const most = 2000
	switch {
	case s.Tokenization != Hard && s.Tokenization != Soft:
		return fmt.Errorf("the tokenization is %q, not %q or %q", s.Tokenization, Hard, Soft)
	case s.CommentTokens < 0 || s.CommentTokens > most:
		return fmt.Errorf("the number of comment tokens must be from 0 to %d", most)
	case min(s.CodeTokens, s.OutputTokens) < 4 || max(s.CodeTokens, s.OutputTokens) > most:
		return fmt.Errorf("the numbers of code tokens and output tokens must be from 4 to %d", most)
	}
	return nil
}

// window is the part of a request that the network sees.
type window struct {
	tokenization Tokenization
	layout       layout
	source       []byte
	comment      []string
	// code has offsets in source. The reviewer marked code[focusStart:focusEnd].
	code                 []token
	focusStart, focusEnd int
}

func (s Settings) window(request repair.Request) *window {
	defect, source, lines := request.Defect, request.Source, text.NewLines(request.Source)
	start, end := scope(request, lines)
	code := string(source[start:end])
	w := &window{tokenization: s.Tokenization, source: source, layout: layoutOf(code, lines.Text(defect.StartLine))}

	comment := s.Tokenization.split(strings.TrimSpace(defect.Message[:min(len(defect.Message), reach)]))
	for _, token := range comment[:min(len(comment), s.CommentTokens)] {
		if breaksLine(token.word) {
			token.word = "\n" // A comment's indentation says nothing about the file's.
		}
		w.comment = append(w.comment, token.word)
	}

	tokens := w.splitCode(code, start)
	for len(tokens) > 0 && isSpace(tokens[0].word) {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && isSpace(tokens[len(tokens)-1].word) {
		tokens = tokens[:len(tokens)-1]
	}
	first, last := marked(tokens, defect.Start, defect.End)
	from, to := 0, len(tokens)
	if len(tokens) > s.CodeTokens {
		from, to = max(0, first-s.CodeTokens/2), min(len(tokens), first+s.CodeTokens/2)
	}
	w.code, w.focusStart, w.focusEnd = tokens[from:to], first-from, min(last, to)-from
	return w
}

// scope is the function around a defect or, if there is none, the file.
func scope(request repair.Request, lines *text.Lines) (start, end int) {
	defect := request.Defect
	start, end = lines.Offset(1, 1, text.CodePoints), len(request.Source)
	if tree, err := workspace.FileOf(request).Tree(); err == nil {
		if function := tree.Function(defect.StartLine, defect.EndLine); function != nil {
			start, end = max(start, lines.Start(function.StartLine())), lines.End(function.EndLine())
		}
	}
	start = max(start, defect.Start-reach)
	return start, max(start, min(end, defect.Start+reach))
}

func (w *window) splitCode(code string, offset int) []token {
	tokens := w.tokenization.split(code)
	for i, t := range tokens {
		tokens[i] = token{w.layout.word(t.word), t.start + offset, t.end + offset}
	}
	return tokens
}

// marked finds the tokens that a range of bytes touches, without the white space at their edges.
func marked(tokens []token, start, end int) (first, last int) {
	first = sort.Search(len(tokens), func(i int) bool { return tokens[i].end > start })
	last = max(first, sort.Search(len(tokens), func(i int) bool { return tokens[i].start >= end }))
	if last-first > 1 && isSpace(tokens[first].word) {
		first++
	}
	if last-first > 1 && isSpace(tokens[last-1].word) {
		last--
	}
	return first, last
}

// words is the network's input.
func (w *window) words() []string {
	code := wordsOf(w.code)
	return slices.Concat([]string{startComment}, w.comment, []string{endComment, startCode},
		code[:w.focusStart], []string{startFocus}, code[w.focusStart:w.focusEnd], []string{endFocus}, code[w.focusEnd:], []string{endCode})
}

// positions gives the place in words of each code token, and last that of endCode.
func (w *window) positions() []int {
	positions := make([]int, len(w.code)+1)
	for i := range positions {
		positions[i] = len(w.comment) + 3 + i
		if i >= w.focusStart {
			positions[i]++
		}
		if i >= w.focusEnd {
			positions[i]++
		}
	}
	return positions
}
