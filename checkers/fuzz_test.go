package checkers

import (
	"bytes"
	"os"
	"testing"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

func FuzzSARIF(f *testing.F) {
	f.Add([]byte(`{"runs":[{"tool":{"driver":{"name":"Semgrep"}},"originalUriBaseIds":{"A":{"uri":"gomod","uriBaseId":"A"}},
		"results":[{"ruleIndex":-1,
			"message":{"text":"{0}","arguments":["a"]},
				"locations":[{"physicalLocation":{"artifactLocation":{"uri":"gomod/orders.go"},"region":{"charOffset":3,"charLength":2}}}],
					"fixes":[{"artifactChanges":[{"artifactLocation":{"uri":"gomod/orders.go"},
						"replacements":[{"deletedRegion":{"startLine":15,"startColumn":2,"endLine":15,"endColumn":4},
"insertedContent":{"text":"\tx.Remove(name)"}}]}]}]}]}]}`))
	fuzzReports(f, "app/pmd.sarif.json", "app/spotbugsSarif.json", "golangci-lint.sarif")
}

func FuzzXML(f *testing.F) { fuzzReports(f, "app/pmd.xml", "app/spotbugsXml.xml") }

func FuzzDiff(f *testing.F) {
	f.Add([]byte("--- a/gomod/go.mod\n+++ b/gomod/go.mod\n@@ -0,0 +1 @@\n+// a\n@@ -2 +2,0 @@\n-\n"))
	fuzzReports(f)
}

func FuzzGolangciJSON(f *testing.F) {
	f.Add([]byte(`{"Issues":[{"FromLinter":"l","Pos":{"Filename":"orders.go","Line":15,"Column":2},"LineRange":{"From":15,"To":15},
		"Replacement":{"NewLines":["io.X()"]}}]}`))
	fuzzReports(f, "golangci-lint.json")
}

// fuzzReports checks that whatever a report says, each defect and fix lies in a file of the checkout.
func fuzzReports(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		report, err := os.ReadFile("testdata/reports/" + seed)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(bytes.ReplaceAll(report, []byte("/work/shop/shop/"), []byte("/work/shop/")))
	}
	checkout, err := newCheckout("testdata")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, report []byte) {
		content, err := decode(bytes.NewReader(report), "report")
		if err != nil {
			return
		}
		for _, defect := range content.placeIn(checkout, originAt(".")).Defects {
			source, err := checkout.Root.Read(defect.Path)
			lines := max(text.NewLines(source).Count(), 1)
			if err != nil || defect.Start < 0 || defect.Start > defect.End || defect.End > len(source) ||
				defect.StartLine < 0 || defect.StartLine > defect.EndLine || defect.EndLine > lines {
				t.Fatalf("%+v: %v", defect, err)
			}
			for _, fix := range defect.Fixes {
				if _, err := repair.Apply(source, fix.Edits); err != nil {
					t.Fatalf("%+v: %v", fix, err)
				}
			}
		}
	})
}
