package checkers_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewfix/repair"
)

func fixOf(uri, region, text string) string {
	return fmt.Sprintf(`,"fixes":[{"description":{"text":"Mend it\nmore"},"artifactChanges":[{"artifactLocation":{"uri":%q},
		"replacements":[{"deletedRegion":{%s},"insertedContent":{"text":%s}}]}]}]`, uri, region, quote(text))
}

func TestSARIFFixes(t *testing.T) {
	const source = "import os\nif d['é'] == 1:\n"
	const first, match = `"startLine":1,"startColumn":1,"endLine":2,"endColumn":1`, `"startLine":2,"startColumn":4,"endColumn":11`
	for _, test := range []struct{ name, tool, region, fix, want string }{
		{"delete a line", "ruff", `"startLine":1`, fixOf("a.py", first, ""), "if d['é'] == 1:\n"},
		{"insert", "ruff", `"startLine":1`, fixOf("a.py", `"startLine":2,"startColumn":10,"endColumn":10`, ".x"),
			"import os\nif d['é'].x == 1:\n"},
		{"Semgrep's whole line", "Semgrep OSS", match, fixOf("a.py", match, "if d.get('é') == 1:"), "import os\nif d.get('é') == 1:\n"},
		{"Semgrep on another line", "Semgrep OSS", match, fixOf("a.py", match, "if d.get('é') == 2:"), "withheld"},
		{"Semgrep's deletion", "Semgrep OSS", `"startLine":1`, fixOf("a.py", `"startLine":1,"startColumn":1,"endColumn":10`, ""),
			"if d['é'] == 1:\n"},
		{"Semgrep's deletion in a line", "Semgrep OSS", match, fixOf("a.py", match, ""), "withheld"},
		{"another file", "ruff", `"startLine":1`, fixOf("b.py", first, ""), "withheld"},
		{"past the line's end", "ruff", `"startLine":1`, fixOf("a.py", `"startLine":1,"startColumn":8,"endColumn":30`, ""), "withheld"},
		{"past the file's end", "ruff", `"startLine":1`, fixOf("a.py", `"startLine":5`, ""), "withheld"},
		{"inside a character", "other", `"startLine":1`, fixOf("a.py", `"byteOffset":17,"byteLength":1`, ""), "withheld"},
		{"no region", "other", `"startLine":1`, fixOf("a.py", "", "x"), "withheld"},
		{"a finding that does not fit", "ruff", `"startLine":1,"startColumn":8,"endColumn":30`, fixOf("a.py", first, ""), "withheld"},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := read(t, write(t, t.TempDir(), files{"a.py": source}), sarifOf(test.tool, "", resultAt("a.py", test.region, test.fix)))
			equal(t, fixed(t, source, report.Defects[0]), test.want)
			for _, fix := range report.Defects[0].Fixes {
				equal(t, fmt.Sprint(fix.Summary, fix.Safe), "Mend it.false")
			}
		})
	}
}

func TestAFixIsNotAppliedTwice(t *testing.T) {
	fix := fixOf("a.py", `"startLine":1,"startColumn":1,"endLine":2,"endColumn":1`, "")
	result := strings.Replace(resultAt("a.py", `"startLine":1,"startColumn":8,"endColumn":10`, fix),
		`"m"`, "\"`os` imported but unused\"", 1)
	for source, want := range map[string]string{
		"import os\nimport re\n": "import re\n", "import re\n": "withheld", "import ossify\n": "withheld",
	} {
		report := read(t, write(t, t.TempDir(), files{"a.py": source}), sarifOf("ruff", "", result))
		equal(t, fixed(t, source, report.Defects[0]), want)
	}
}

func TestOneStaleFindingWithholdsTheUnquotedFixesOfItsFile(t *testing.T) {
	report := read(t, write(t, t.TempDir(), files{"a.py": "x = 1\n"}), sarifOf("other", "",
		resultAt("a.py", `"startLine":1`, fixOf("a.py", `"startLine":1`, "y = 1")),
		resultAt("a.py", `"startLine":1,"snippet":{"text":"x = 1"}`, fixOf("a.py", `"startLine":1`, "y = 1")),
		resultAt("a.py", `"startLine":7`, "")))
	equal(t, []int{len(report.Defects[0].Fixes), len(report.Defects[1].Fixes)}, []int{0, 1})
	equal(t, report.Problems, []string{"withheld the analyzer's fix for a.py:1: the file has changed since the report was written"})
}

func TestGolangciFixes(t *testing.T) {
	root := copyOf(t, "gomod")
	source := content(t, root, "orders.go")
	report := read(t, root, fixture(t, "golangci-lint.json"))
	equal(t, fixed(t, source, report.Defects[1]), strings.Replace(source, "force == true", "force", 1))
	equal(t, fixed(t, source, report.Defects[2]), strings.NewReplacer(
		"\t\"errors\"\n", "", `errors.New(fmt.Sprintf("cannot cancel %s", name))`, `fmt.Errorf("cannot cancel %s", name)`).Replace(source))

	// The lines are where they were, but the offsets are not.
	write(t, root, files{"orders.go": strings.Replace(source, "removes", "deletes all of", 1)})
	for _, defect := range read(t, root, fixture(t, "golangci-lint.json")).Defects[:4] {
		equal(t, len(defect.Fixes), 0)
	}
}

func TestGolangciFixesOfVersion1(t *testing.T) {
	const source = "package p\n\n// old end\n"
	for replacement, want := range map[string]string{
		`{"Inline":{"StartCol":3,"Length":3,"NewString":"the"}}`: "package p\n\n// the end\n",
		`{"NewLines":["// a","// b"]}`:                           "package p\n\n// a\n// b\n",
		`{"NeedOnlyDelete":true}`:                                "package p\n",
	} {
		report := read(t, write(t, t.TempDir(), files{"p.go": source}),
			`{"Issues":[{"FromLinter":"misspell","Pos":{"Filename":"p.go","Line":3,"Column":4},"Replacement":`+replacement+`}]}`)
		equal(t, fixed(t, source, report.Defects[0]), want)
	}
}

func TestGoFixesCompile(t *testing.T) {
	file := func(imports, body string) string {
		return "package p\n\n" + imports + "func f(s string) {\n" + body + "\n}\n"
	}
	group := func(paths ...string) string { return "import (\n" + strings.Join(paths, "\n") + "\n)\n\n" }
	const errors, fmts, yaml = "\t\"errors\"", "\t\"fmt\"", "\t\"gopkg.in/yaml.v3\""
	for _, test := range []struct {
		name, imports, body string
		// Each fix replaces one text with another. Beside it stand the imports that it should leave.
		fixes [][3]string
	}{
		{"still used", group(errors), "errors.A(); errors.B()", [][3]string{{"errors.A()", "s = s", group(errors)}}},
		{"only import", "import \"errors\"\n\n", "errors.A()", [][3]string{{"errors.A()", "s = s", ""}}},
		{"last of its group", group(errors, "", yaml), "errors.A(); yaml.B()", [][3]string{{"errors.A()", "s = s", group(yaml)}}},
		{"named by its path", group(errors, "", yaml), "errors.A(); yaml.B()", [][3]string{{"yaml.B()", "s = s", group(errors)}}},
		{"of an unknown name", group("\t\"example.com/kit\""), "tools.A()", [][3]string{{"tools.A()", "s = s", "withheld"}}},
		{"sharing a line", "import (\"errors\"; \"fmt\")\n", "errors.A(); fmt.B()", [][3]string{{"errors.A()", "s = s", "withheld"}}},
		{"swapped", group(fmts), "fmt.A()", [][3]string{{"fmt.A()", "errors.New(s)", group(errors)}}},
		{"added", group(errors, "", yaml), "errors.A(); yaml.B(); x()", [][3]string{{"x()", "fmt.A()", group(errors, fmts, "", yaml)}}},
		{"first import", "", "x()", [][3]string{{"x()", "fmt.A()", "import \"fmt\"\n\n"}}},
		{"unknown package", "", "x()", [][3]string{{"x()", "lo.A()", "withheld"}}},
		{"another file's variable", "", "x(log)", [][3]string{{"x(log)", "log.A()", ""}}},
		{"unused variable", "", "n := 1; x(n)", [][3]string{{"x(n)", "x(1)", "withheld"}}},
		{"syntax", "", "x()", [][3]string{{"x()", "x(", "withheld"}}},
		{"both uses", group(errors), "errors.A()\nerrors.B()",
			[][3]string{{"errors.A()", "x()", group(errors)}, {"errors.B()", "y()", "overlap"}}},
		{"needed by another fix", group(errors, fmts), "errors.A()\nx(fmt.B)",
			[][3]string{{"errors.A()", "y()", group(fmts)}, {"x(", "errors.C(", "overlap"}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			source := file(test.imports, test.body)
			var issues []string
			for _, fix := range test.fixes {
				at := strings.LastIndex(source, fix[0])
				issues = append(issues, fmt.Sprintf(`{"FromLinter":"l","Pos":{"Filename":"p.go","Line":1},
					"SuggestedFixes":[{"TextEdits":[{"Pos":%d,"End":%d,"NewText":%s}]}]}`,
					at, at+len(fix[0]), quote([]byte(fix[1]))))
			}
			report := read(t, write(t, t.TempDir(), files{"go.mod": "", "p.go": source}), `{"Issues":[`+strings.Join(issues, ",")+`]}`)
			for i, fix := range test.fixes {
				want := fix[2]
				if want == "overlap" {
					both := []repair.Fix{{Candidate: report.Defects[0].Fixes[0]}, {Candidate: report.Defects[i].Fixes[0]}}
					_, leftOut := repair.Suggest([]byte(source), both)
					equal(t, leftOut, []int{1})
					continue
				}
				if want != "withheld" {
					want = file(want, strings.Replace(test.body, fix[0], fix[1], 1))
				}
				equal(t, fixed(t, source, report.Defects[i]), want)
			}
		})
	}
}

func TestGoFixesKeepAFormattedFileFormatted(t *testing.T) {
	for before, want := range map[string]string{"var x = f(a, -1)": "var x = f(a)", "var x =  f(a, -1)": "var x =  f(a, )"} {
		source := "package p\n\n" + before + "\n"
		at := strings.Index(source, "-1")
		report := read(t, write(t, t.TempDir(), files{"p.go": source}), fmt.Sprintf(
			`{"Issues":[{"FromLinter":"l","Pos":{"Filename":"p.go","Line":3},"SuggestedFixes":[{"TextEdits":[{"Pos":%d,"End":%d}]}]}]}`,
			at, at+2))
		equal(t, fixed(t, source, report.Defects[0]), "package p\n\n"+want+"\n")
	}
}

func TestASARIFFixInSeveralFiles(t *testing.T) {
	change := func(uri string, end int) string {
		return fmt.Sprintf(`{"artifactLocation":{"uri":%q},"replacements":[{"deletedRegion":{"startLine":1,"startColumn":1,"endColumn":%d},
			"insertedContent":{"text":"new"}}]}`, uri, end)
	}
	root := write(t, t.TempDir(), files{"a.py": "old = 1\n", "b.py": "old()\n"})
	for other, want := range map[string]int{change("b.py", 4): 1, change("b.py", 40): 0, change("c.py", 4): 0, change("../b.py", 4): 0} {
		fixes := `,"fixes":[{"artifactChanges":[` + change("a.py", 4) + "," + other + `]}]`
		got := read(t, root, sarifOf("other", "", resultAt("a.py", `"startLine":1`, fixes))).Defects[0].Fixes
		if equal(t, len(got), want); want == 1 {
			edits := []repair.Edit{{Start: 0, End: 3, Text: "new"}}
			equal(t, repair.Fix{Defect: repair.Defect{Path: "a.py"}, Candidate: got[0]}.Files(),
				map[string][]repair.Edit{"a.py": edits, "b.py": edits})
		}
	}
}

func TestExplanationAndRelatedLocations(t *testing.T) {
	root := write(t, t.TempDir(), files{"p/A.java": "a\nb\nc\n"})
	place := func(uri string) string {
		return fmt.Sprintf(`{"message":{"text":"null here"},
			"physicalLocation":{"artifactLocation":{"uri":%q},"region":{"startLine":1}}}`, uri)
	}
	withRule := strings.NewReplacer(`"version":""`, `"rules":[{"id":"R","fullDescription":{"text":"It is <null>."}}]`).Replace
	for _, report := range []string{
		withRule(sarifOf("x", "", resultAt("p/A.java", `"startLine":3`,
			`,"relatedLocations":[`+place("p/A.java")+","+place("../B.java")+"]"))),
		withRule(sarifOf("x", "", resultAt("p/A.java", `"startLine":3`,
			`,"codeFlows":[{"threadFlows":[{"locations":[{"location":`+place("p/A.java")+"}]}]}]"))),
		`<BugCollection><BugInstance type="R"><SourceLine primary="true" sourcepath="p/A.java" start="3"/>
			<SourceLine role="SOURCE_LINE_KNOWN_NULL" sourcepath="p/A.java" start="1"><Message>null here</Message></SourceLine>
				</BugInstance>
			<BugPattern type="R"><Details><![CDATA[ <p>It is
			<code>&lt;null&gt;</code>.</p>]]></Details></BugPattern></BugCollection>`,
	} {
		defect := read(t, root, report).Defects[0]
		equal(t, defect.Explanation, "It is <null>.")
		equal(t, defect.Related, []repair.Location{{Path: "p/A.java", StartLine: 1, EndLine: 1, Message: "null here"}})
	}
}
