package rules

import (
	"fmt"
	"strings"
	"testing"
)

// TestManual keeps docs/rules.md in step with the data beside each rule. It starts no JVM.
//
//	go test ./internal/rules -run TestManual -update
func TestManual(t *testing.T) {
	var page strings.Builder
	page.Write(read(t, "testdata/manual_head.md"))
	page.WriteString("\n## The rules\n\n| Rule | Safe | Fix |\n|---|---|---|\n")
	for _, doc := range All() {
		fmt.Fprintf(&page, "| [%s](#%s) | %s | %s |\n", doc.Name, strings.ToLower(doc.Name), doc.Safety.Answer(),
			strings.ReplaceAll(doc.Summary, "|", `\|`))
	}
	for _, doc := range All() {
		fmt.Fprintf(&page, "\n### %s\n\n%s\n\n```java\n// Before\n%s\n\n// After\n%s\n```\n\n", doc.Name, doc.Summary, doc.Before,
			doc.After)
		for _, fact := range doc.Facts() {
			fmt.Fprintf(&page, "- **%s:** %s\n", fact.Label, fact.Text)
		}
	}
	compareWithFile(t, "../../docs/rules.md", page.String())
}
