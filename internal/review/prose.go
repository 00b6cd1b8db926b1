package review

import (
	"cmp"
	"net/url"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

const longestSentence = 400

var (
	// A zero-width space ends a mention, a reference, an address or an HTML comment. A backslash would not.
	disarm = strings.NewReplacer("@", "@\u200b", "<!--", "<!\u200b--", "-->", "--\u200b>", "://", ":\u200b//", "www.", "www\u200b.")
	escape = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "|", `\|`, "$", `\$`, "_", `\_`,
		"#", "#\u200b", "<", "&lt;", ">", "&gt;", "&", "&amp;")
)

// Prose makes untrusted text part of a line of Markdown that shows it and does nothing else. Code spans stay.
// It must not start the line, where GitLab would take a slash for a command.
func Prose(untrusted string) string {
	parts := strings.Split(oneLine(untrusted), "`")
	var line strings.Builder
	for i, part := range parts {
		switch {
		case i%2 == 0:
			line.WriteString(escape.Replace(part))
		// Backticks side by side would be one longer delimiter, and leave the spans open.
		case i == len(parts)-1 || part == "" || i > 1 && parts[i-1] == "":
			line.WriteString(escape.Replace("`" + part + strings.Repeat("`", min(len(parts)-1-i, 1))))
		default:
			line.WriteString("`" + part + "`")
		}
	}
	return line.String()
}

// Cell keeps a line of Markdown within one cell of a table, which a bar would end even in a code span.
func Cell(line string) string { return strings.NewReplacer(`\|`, "¦", "|", "¦").Replace(line) }

// codeSpan shows a name, such as a rule's or a file's, as code.
func codeSpan(untrusted string) string {
	return "`" + cmp.Or(strings.ReplaceAll(oneLine(untrusted), "`", "'"), "?") + "`"
}

func oneLine(untrusted string) string {
	return disarm.Replace(text.Shorten(strings.Join(strings.Fields(text.Printable(proc.Redact(untrusted))), " "), longestSentence))
}

var addressEscapes = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20", `\`, "%5C", `"`, "%22", "`",
	"%60", "@", "%40")

// link returns the label alone if the address is not a web page's.
func link(label, address string) string {
	page, err := url.Parse(address)
	if err != nil || page.Scheme != "https" && page.Scheme != "http" || page.Host == "" || page.User != nil ||
		len(address) > longestSentence || proc.Redact(address) != address {
		return label
	}
	return "[" + label + "](" + addressEscapes.Replace(text.Printable(page.String())) + ")"
}

// Fenced returns a code block that no line of the code can close.
func Fenced(info string, lines []string) string {
	code := strings.Join(append(append([]string{info}, lines...), ""), "\n")
	fence := "```"
	for run := range strings.FieldsFuncSeq(code, func(char rune) bool { return char != '`' }) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence + code + fence
}
