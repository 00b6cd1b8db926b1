package eval

import (
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/text"
)

// WriteMisses shows each record whose first candidate is no strict match, as a diff from the known fix to that candidate.
func WriteMisses(output io.Writer, outcomes []Outcome) error {
	for _, outcome := range outcomes {
		if len(outcome.Candidates) == 0 || judge(outcome.Record).strict == 1 {
			continue
		}
		heading := fmt.Sprintf("%s: %s", strings.TrimSpace(outcome.ID+" "+outcome.Engine), text.Shorten(outcome.Comment, 300))
		diff := udiff.Unified("known fix", "answer", wholeLines(outcome.After), wholeLines(outcome.Candidates[0]))
		for _, other := range outcome.Others {
			diff += udiff.Unified("known fix of "+other.Path, "answer", wholeLines(other.After), wholeLines(other.Candidate(0)))
		}
		for _, line := range append([]string{heading}, strings.Split(diff, "\n")...) {
			if _, err := fmt.Fprintln(output, text.Printable(line)); err != nil {
				return err
			}
		}
	}
	return nil
}

func wholeLines(code string) string {
	return strings.TrimRight(strings.ReplaceAll(code, "\r\n", "\n"), "\n") + "\n"
}
