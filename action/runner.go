package action

import (
	"fmt"
	"io"
	"os"
	"strings"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// What a GitHub Actions runner shows of one step.
const (
	mostAnnotations   = 10
	longestAnnotation = 4096
	// largestStepSummary leaves room below the 1 MiB past which the whole summary is dropped.
	largestStepSummary = 900 << 10
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// annotate writes a warning that the runner shows on the run's page, or in the diff.
func annotate(log io.Writer, properties, untrusted string) {
	lines := strings.Split(text.Shorten(untrusted, longestAnnotation), "\n")
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	fmt.Fprintf(log, "::warning %s::%s\n", properties, messageEscapes.Replace(strings.Join(lines, "\n")))
}

// showInRunner delivers suggestions that the token may not post.
func showInRunner(log io.Writer, notices []review.Notice, why string) error {
	property := func(untrusted string) string { return propertyEscapes.Replace(text.Printable(untrusted)) }
	// One annotation is left for the reason.
	for _, notice := range notices[:min(len(notices), mostAnnotations-1)] {
		annotate(log, fmt.Sprintf("file=%s,line=%d,endLine=%d,title=%s",
			property(notice.Path), notice.StartLine, notice.EndLine, property("reviewfix: "+notice.Title)), notice.Text)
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

// setOutputs gives later steps the counts of a run.
func setOutputs(outcome review.Outcome) error {
	return appendTo("GITHUB_OUTPUT", fmt.Sprintf("suggestions=%d\nposted=%d\nsummarized=%d\nclosed=%d\n",
		outcome.Pending, outcome.Posted, outcome.Listed, outcome.Closed))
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
