package stats

import (
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"reviewfix/internal/review"
)

func suggestions(rule, engine string, month time.Month, objection string, outcomes ...Outcome) (all []Suggestion) {
	for _, outcome := range outcomes {
		subjects := slices.Repeat([]review.Subject{{Rule: rule, Engine: engine}}, 2)
		merged := time.Date(2026, month, 9, 0, 0, 0, 0, time.UTC)
		all = append(all, Suggestion{subjects, outcome, merged, "https://host.example/1", objection})
	}
	return all
}

func TestTheReport(t *testing.T) {
	report := Summarize("acme/shop", "2026-01-01", 7, slices.Concat(
		suggestions("UseDiamond", "rule", 1, "", Applied, Applied, Applied, Fixed, Dismissed, Dismissed, Dismissed, Ignored),
		suggestions("odd: *", "rule", 2, "We log\nthis on purpose.\n```", Dismissed, Dismissed, Dismissed, Applied),
		suggestions("", "model", 2, "No.", Dismissed, Dismissed, Dismissed),
	))
	var terminal, markdown strings.Builder
	if err := report.WriteText(&terminal); err != nil || report.WriteMarkdown(&markdown) != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"acme/shop: 15 suggestions in 7 merged changes since 2026-01-01\n",
		"UseDiamond  ████████▓▓░░░░░░░░··        8        3      1          3        1  38% (14-69)     38% (14-69)\n",
		"\n2026-02  ", "\ncomment  ", `# Dismissed 3 of 4 times. "We log this on purpose. ` + "```\" https://host.example/1\n",
	} {
		if !strings.Contains(terminal.String(), want) {
			t.Errorf("%q is missing from\n%s", want, &terminal)
		}
	}
	if want := "| `model` | `░░░░░░░░░░░░░░░░░░░░` | 3 | 0, 0% (0-56) |"; !strings.Contains(markdown.String(), want) ||
		!strings.Contains(markdown.String(), "````yaml\nrules:") {
		t.Error(&markdown)
	}
	var config struct{ Rules struct{ Exclude []string } }
	_, lines, _ := strings.Cut(terminal.String(), ".reviewfix.yml:\n")
	if err := yaml.Unmarshal([]byte(lines), &config); err != nil || !slices.Equal(config.Rules.Exclude, []string{`odd: \*`}) {
		t.Errorf("%q, %v", config, err)
	}
}
