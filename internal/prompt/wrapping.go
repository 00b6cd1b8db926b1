package prompt

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

var (
	// A server whose chat template does not fit the model passes on the token that ends the answer.
	endToken   = regexp.MustCompile(`<\|(?:im_end|endoftext|end_of_text|eot_id|end|return)\|>|<end_of_turn>|</s>\s*$`)
	openingTag = regexp.MustCompile(`(?i)^\s*<(answer|code|fix|fixed_code|output|response|result|solution)>\s*$`)
	lineNumber = regexp.MustCompile(`^ *\d+(?: ?[:|] ?|\t|$)`)
	fileLabel  = regexp.MustCompile(`(?i)^\s*(?://|#|--|/\*|<!--)\s*(?:file(?:name)?: *)?[\w./-]+(\.\w+)\s*(?:\*/|-->)?\s*$`)
	shellFence = regexp.MustCompile(`(?i)^(sh|bash|zsh|shell|console|powershell|cmd)$`)
)

func (p *Prompt) beforeEndToken(answer string) string {
	if end := endToken.FindStringIndex(answer); end != nil && !strings.Contains(p.Code(), strings.TrimSpace(answer[end[0]:end[1]])) {
		return answer[:end[0]]
	}
	return answer
}

// insideTags takes off a pair such as <answer> and </answer>, unless the code has that tag too.
func (p *Prompt) insideTags(lines []string) []string {
	if len(lines) < 2 {
		return lines
	}
	tag := openingTag.FindStringSubmatch(lines[0])
	if tag == nil || strings.Contains(p.Code(), "<"+tag[1]) || strings.TrimSpace(lines[len(lines)-1]) != "</"+tag[1]+">" {
		return lines
	}
	return trimBlank(lines[1 : len(lines)-1])
}

// isCommand reports whether a fence of this language holds something to run, and not a part of the file.
// A file without an extension, such as a Dockerfile, may well hold commands.
func (p *Prompt) isCommand(language string) bool {
	extension := strings.ToLower(path.Ext(p.request.Defect.Path))
	return shellFence.MatchString(language) && !p.dialect.IsProse() && !slices.Contains([]string{"", ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd", ".mk"}, extension)
}

// withoutListing takes off what makes code a listing: the signs of a diff, line numbers, and the file's name above it.
func (p *Prompt) withoutListing(lines []string) []string {
	own := p.text(p.shown)
	if p.isDiff(lines) {
		return trimBlank(newSideOf(lines))
	}
	unnumbered := func(line string) bool { return !lineNumber.MatchString(line) }
	if len(lines) > 1 && !slices.ContainsFunc(lines, unnumbered) && !slices.ContainsFunc(own, lineNumber.MatchString) {
		lines = slices.Clone(lines)
		for i, line := range lines {
			lines[i] = lineNumber.ReplaceAllString(line, "")
		}
	}
	if len(lines) > 1 && !slices.ContainsFunc(own, fileLabel.MatchString) {
		if label := fileLabel.FindStringSubmatch(lines[0]); label != nil && label[1] == path.Ext(p.request.Defect.Path) {
			lines = lines[1:]
		}
	}
	return trimBlank(lines)
}

// isDiff knows a diff by a line that it removes from the code, and one that it adds.
func (p *Prompt) isDiff(lines []string) bool {
	isShown := func(line string) bool {
		line = text.Squeeze(line)
		return line != "" && slices.ContainsFunc(p.text(p.shown), func(own string) bool { return text.Squeeze(own) == line })
	}
	return slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "+") || strings.HasPrefix(line, "@@ ") }) &&
		slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "-") && isShown(line[1:]) && !isShown(line) })
}

// isEnvelope reports whether an answer is a JSON object that quotes the code. Python and YAML would take it for a value.
func isEnvelope(old, answer []line) bool {
	var members map[string]any
	return json.Unmarshal([]byte(strings.Join(textsOf(answer), "\n")), &members) == nil && len(members) > 0 &&
		!slices.ContainsFunc(old, func(l line) bool { return strings.HasPrefix(l.code, "{") })
}
