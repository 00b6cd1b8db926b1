package gerrit

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"reviewfix/internal/review"
	"reviewfix/repair"
)

type fixSuggestion struct {
	Description  string        `json:"description"`
	Replacements []replacement `json:"replacements"`
}

type replacement struct {
	Path  string    `json:"path"`
	Range textRange `json:"range"`
	// Text must be sent even if it is empty.
	Text string `json:"replacement"`
}

// Place implements review.Host. A fix may lie in several places and files, as long as its comment is on a file of the change.
func (h *Host) Place(file review.File, hunks []repair.Hunk, thread *review.Thread) (string, bool) {
	if file.Path == "" || thread != nil && (thread.Outdated || thread.OldSide) {
		return "", false
	}
	if !h.textOnly.Load() {
		return "", true
	}
	if len(hunks) != 1 || !fitsBlock(file, hunks[0].Lines) {
		return "", false
	}
	if thread == nil {
		return "suggestion", true
	}
	// The page may take a block's lines from the reply or from the thread's first comment, so they must be the same.
	start := originOf(*thread)
	isUnmoved := start.Commit == thread.Commit && start.Line == thread.EndLine
	return "suggestion", isUnmoved && thread.StartLine == hunks[0].StartLine && thread.EndLine == hunks[0].EndLine
}

// fitsBlock reports whether Gerrit's page would apply a suggestion block rightly. It knows no longer fence, and
// puts the block's text, with bare line feeds, between the first line's start and the last line's ending.
func fitsBlock(file review.File, lines []string) bool {
	hasFence := slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "```") })
	return !hasFence && !review.IsBlank(lines) && (len(lines) == 1 || len(lines) > 1 && !file.CRLF)
}

// fixOf turns hunks into one fix, which Gerrit applies whole.
func fixOf(sources map[string][]byte, hunks []repair.Hunk) (fixSuggestion, error) {
	fix := fixSuggestion{Description: "Fix suggested by reviewfix"}
	for _, hunk := range hunks {
		change, err := replacementOf(sources[hunk.Path], hunk)
		if err != nil {
			return fixSuggestion{}, err
		}
		fix.Replacements = append(fix.Replacements, change)
	}
	return fix, nil
}

// replacementOf replaces whole lines, with the file's own line endings.
func replacementOf(source []byte, hunk repair.Hunk) (replacement, error) {
	lines := slices.Collect(bytes.Lines(source))
	switch {
	case !utf8.Valid(source):
		return replacement{}, errors.New("the file is not UTF-8, and Gerrit would convert all of it when it applies a fix")
	case hunk.EndLine > len(lines):
		return replacement{}, errors.New("the fix lies past the end of the file")
	case slices.ContainsFunc(lines[:hunk.EndLine], hasOtherBreak):
		return replacement{}, errors.New("the file has a line break other than LF or CRLF, which Gerrit's versions count differently")
	}
	change := replacement{hunk.Path, textRange{StartLine: hunk.StartLine, EndLine: hunk.EndLine + 1}, ""}
	newline := newlineAt(lines, hunk.StartLine)
	for _, line := range hunk.Lines {
		change.Text += line + newline
	}
	// After a last line without an ending there is no next line to end the range on.
	if last := lines[hunk.EndLine-1]; !bytes.HasSuffix(last, []byte("\n")) {
		change.Range.EndLine, change.Range.EndCharacter = hunk.EndLine, width(string(last))
		change.Text = strings.TrimSuffix(change.Text, newline)
	}
	return change, nil
}

func hasOtherBreak(line []byte) bool {
	return bytes.ContainsAny(bytes.TrimSuffix(line, []byte("\r\n")), "\r\v\f\u0085\u2028\u2029")
}

func newlineAt(lines [][]byte, line int) string {
	if line > 1 && !bytes.HasSuffix(lines[line-1], []byte("\n")) {
		line--
	}
	if bytes.HasSuffix(lines[line-1], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func width(line string) int { return len(utf16.Encode([]rune(line))) }
