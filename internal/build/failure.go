package build

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

var (
	// stackFrame matches the lines of a Java stack trace that stand between an exception and its cause.
	stackFrame = regexp.MustCompile(`^\s+(at \S+\(.*\)|\.\.\. \d+ (more|common frames omitted))`)
	// firstSign matches a line that opens an error.
	firstSign = regexp.MustCompile(`(?i)what went wrong|\berror\b|exception\b|^panic:`)
)

// Failure is an error that quotes a program's output, fit for a log. The cause may stand at either end:
// a compiler's first error leads to the others, and Java's exceptions name the deepest cause last.
func Failure(what, output string) error {
	const head, tail = 12, 18
	lines := strings.FieldsFunc(proc.Redact(output), func(char rune) bool { return char == '\n' || char == '\r' })
	lines = slices.DeleteFunc(lines, stackFrame.MatchString)
	if len(lines) > head+tail {
		last := len(lines) - head - tail
		if first := slices.IndexFunc(lines[:last], firstSign.MatchString); first >= 0 {
			lines = slices.Concat(lines[first:first+head], []string{"..."}, lines[len(lines)-tail:])
		} else {
			lines = lines[last:]
		}
	}
	for _, line := range lines {
		what += "\n" + text.Printable(withoutMiddle(line))
	}
	return errors.New(what)
}

// withoutMiddle shortens a long line. Maven chains an error and its causes on one.
func withoutMiddle(line string) string {
	const kept = 400
	chars := []rune(line)
	if len(chars) <= 2*kept {
		return line
	}
	return string(chars[:kept]) + " ... " + string(chars[len(chars)-kept:])
}
