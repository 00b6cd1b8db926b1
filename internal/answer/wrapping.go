package answer

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/outline"
)

var (
	// A server whose chat template does not fit the model passes on the token that ends the answer.
	endToken   = regexp.MustCompile(`<\|(?:im_end|endoftext|end_of_text|eot_id|end|return)\|>|<end_of_turn>|</s>\s*$`)
	openingTag = regexp.MustCompile(`(?i)^\s*<(answer|code|fix|fixed_code|output|response|result|solution)>\s*$`)
	lineNumber = regexp.MustCompile(`^ *\d+(?: ?[:|] ?|\t|$)`)
	fileLabel  = regexp.MustCompile(`(?i)^\s*(?://|#|--|/\*|<!--)\s*(?:file(?:name)?: *)?[\w./-]+(\.\w+)\s*(?:\*/|-->)?\s*$`)
	shellFence = regexp.MustCompile(`(?i)^(sh|bash|zsh|shell|console|powershell|cmd)$`)
)

func (r *reader) beforeEndToken(answer string) string {
	if end := endToken.FindStringIndex(answer); end != nil && !strings.Contains(r.code, strings.TrimSpace(answer[end[0]:end[1]])) {
		return answer[:end[0]]
	}
	return answer
}

// insideTags takes off a pair such as <answer> and </answer>, unless the code has that tag too.
func (r *reader) insideTags(lines []string) []string {
	if len(lines) < 2 {
		return lines
	}
	tag := openingTag.FindStringSubmatch(lines[0])
	if tag == nil || strings.Contains(r.code, "<"+tag[1]) || strings.TrimSpace(lines[len(lines)-1]) != "</"+tag[1]+">" {
		return lines
	}
	return outline.TrimBlank(lines[1 : len(lines)-1])
}

// isCommand reports whether a fence of this language holds something to run, and not a part of the file.
// A file without an extension, such as a Dockerfile, may well hold commands.
func (r *reader) isCommand(language string) bool {
	extension := strings.ToLower(path.Ext(r.Path))
	holdsCommands := slices.Contains([]string{"", ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd", ".mk"}, extension)
	return shellFence.MatchString(language) && !r.dialect.IsProse() && !holdsCommands
}

// withoutListing takes off what makes code a listing: line numbers, and the file's name above it.
func (r *reader) withoutListing(lines []string) []string {
	own := r.Text(r.Shown)
	unnumbered := func(line string) bool { return !lineNumber.MatchString(line) }
	if len(lines) > 1 && !slices.ContainsFunc(lines, unnumbered) && !slices.ContainsFunc(own, lineNumber.MatchString) {
		lines = slices.Clone(lines)
		for i, line := range lines {
			lines[i] = lineNumber.ReplaceAllString(line, "")
		}
	}
	if len(lines) > 1 && !slices.ContainsFunc(own, fileLabel.MatchString) {
		if label := fileLabel.FindStringSubmatch(lines[0]); label != nil && label[1] == path.Ext(r.Path) {
			lines = lines[1:]
		}
	}
	return outline.TrimBlank(lines)
}

// isEnvelope reports whether an answer is a JSON object that quotes the code. Python and YAML would take it for a value.
func isEnvelope(old, answer []line) bool {
	var members map[string]any
	return json.Unmarshal([]byte(strings.Join(outline.TextsOf(answer), "\n")), &members) == nil && len(members) > 0 &&
		!slices.ContainsFunc(old, func(l line) bool { return strings.HasPrefix(l.Code, "{") })
}
