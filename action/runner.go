package action

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"reviewfix/internal/proc"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// What a GitHub Actions runner shows of one step.
const (
	mostAnnotations   = 10
	longestAnnotation = 4096
	// largestStepSummary leaves room for the unfixed findings, below the 1 MiB past which the whole summary is dropped.
	largestStepSummary = 700 << 10
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// runner counts a step's annotations.
type runner struct{ annotations atomic.Int32 }

// annotate writes a warning that the runner shows on the run's page, or in the diff. The runner has a limit for each
// level, so notices follow once the warnings are used up.
func (r *runner) annotate(log io.Writer, properties, untrusted string) {
	levels := []string{"warning", "notice"}
	level := int(r.annotations.Add(1)-1) / mostAnnotations
	if level >= len(levels) {
		return
	}
	lines := strings.Split(text.Shorten(proc.Redact(untrusted), longestAnnotation), "\n")
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	fmt.Fprintf(log, "::%s %s::%s\n", levels[level], properties, messageEscapes.Replace(strings.Join(lines, "\n")))
}

// atLines returns the properties of an annotation in the diff.
func atLines(path string, first, last int, title string) string {
	property := func(untrusted string) string { return propertyEscapes.Replace(text.Printable(proc.Redact(untrusted))) }
	return fmt.Sprintf("file=%s,line=%d,endLine=%d,title=%s", property(path), first, last, property(title))
}

// show delivers suggestions that the token may not post.
func (r *runner) show(log io.Writer, notices []review.Notice, why string) error {
	for _, notice := range notices {
		r.annotate(log, atLines(notice.Path, notice.StartLine, notice.EndLine, "reviewfix: "+notice.Title), notice.Text)
	}
	var summary strings.Builder
	fmt.Fprintf(&summary, "### reviewfix\n\n%s\n\n", why)
	for i, notice := range notices {
		if summary.Len()+len(notice.Markdown) > largestStepSummary {
			fmt.Fprintf(&summary, "There is no room for %d more. The log has them all.\n\n", len(notices)-i)
			break
		}
		summary.WriteString(notice.Markdown + "\n\n")
	}
	return appendTo("GITHUB_STEP_SUMMARY", summary.String())
}

// counts are what a run tells later steps.
type counts struct {
	review.Outcome
	applied, unfixed int
}

func setOutputs(c counts) error {
	return appendTo("GITHUB_OUTPUT", fmt.Sprintf("suggestions=%d\nposted=%d\nsummarized=%d\nclosed=%d\napplied=%d\nunfixed=%d\n",
		c.Pending, c.Posted, c.Listed, c.Closed, c.applied, c.unfixed))
}

// appendTo adds to the file that a variable of the runner names, if it is set.
func appendTo(variable, content string) error {
	if os.Getenv(variable) == "" {
		return nil
	}
	file, err := os.OpenFile(os.Getenv(variable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	defer file.Close()
	_, err = file.WriteString(content)
	return err
}
