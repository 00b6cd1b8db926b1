package checkers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"reviewfix/checkers"
	"reviewfix/repair"
)

const (
	cart = "core/src/main/java/shop/Cart.java"
	till = "app/src/main/java/shop/Till.java"
)

func fixture(t testing.TB, name string) string { return content(t, "testdata/reports", name) }

func TestXMLAndSARIFOfOneRunAgree(t *testing.T) {
	root := copyOf(t, "shop")
	for _, module := range []string{"core", "app"} {
		for xml, sarif := range map[string]string{"pmd.xml": "pmd.sarif.json", "spotbugsXml.xml": "spotbugsSarif.json"} {
			fromXML := readAt(t, root, module+"/target/"+xml, fixture(t, module+"/"+xml))
			fromSARIF := readAt(t, root, module+"/target/"+sarif, fixture(t, module+"/"+sarif))
			if len(fromXML.Defects) == 0 || len(fromXML.Unplaced) > 0 || fromXML.Dir != module {
				t.Errorf("%s/%s: %+v", module, xml, fromXML)
			}
			fromSARIF.File = fromXML.File
			equal(t, fromSARIF, fromXML)
		}
	}
}

func TestPMDFinding(t *testing.T) {
	root := copyOf(t, "shop")
	report, source := read(t, root, fixture(t, "app/pmd.xml")), content(t, root, till)
	equal(t, outline(report), []string{till + ":5 UseCollectionIsEmpty", till + ":9 UseIndexOfChar"})
	equal(t, source[report.Defects[0].Start:report.Defects[0].End], "cart.items().size()")
	start := strings.Index(source, `text.indexOf(",")`)
	equal(t, report.Defects[1], repair.Defect{
		Origin: repair.Checker, Message: "String.indexOf(char) is faster than String.indexOf(String).",
		Path: till, StartLine: 9, EndLine: 9, Start: start, End: start + 17, Code: `        return text.indexOf(",");`,
		Tool: "pmd", Rule: "UseIndexOfChar", Priority: 3,
		RuleURL: "https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_performance.html#useindexofchar",
	})
}

func TestSpotBugsSymbols(t *testing.T) {
	var symbols []string
	for _, defect := range read(t, copyOf(t, "shop"), fixture(t, "core/spotbugsXml.xml")).Defects {
		symbols = append(symbols, defect.Symbol)
	}
	equal(t, symbols, []string{
		"shop.Cart#Describe()", "shop.Cart#<init>()", "shop.Cart#Describe()", "shop.Cart", "shop.Cart#limit",
		"shop.Cart$Line", "shop.Cart$Line#quantity", "shop.Names#isDefault()",
	})
}

func TestSpotBugsWithoutMessages(t *testing.T) {
	report := read(t, copyOf(t, "shop"), `<BugCollection>
	  <BugInstance type="UUF_UNUSED_FIELD" rank="18">
	    <Class classname="shop.Cart"><SourceLine start="9" end="32" sourcepath="shop/Cart.java"/></Class>
  <Field classname="shop.Cart" name="unused"><SourceLine sourcepath="shop/Cart.java"/></Field></BugInstance>
<BugInstance type="RV_RETURN_VALUE_IGNORED" rank="3"><Method classname="shop.Cart" name="items"/>
  <Method classname="java.lang.String" name="trim" role="METHOD_CALLED"/>
    <SourceLine start="19" end="19" sourcepath="shop/Cart.java"/></BugInstance>
<BugInstance type="GONE" last="1"><SourceLine start="1" end="1" sourcepath="shop/Cart.java"/></BugInstance>
<Errors><Error><ErrorMessage>out of luck</ErrorMessage></Error><MissingClass>a.B</MissingClass></Errors></BugCollection>`)
	equal(t, outline(report), []string{cart + ":0 UUF_UNUSED_FIELD", cart + ":19 RV_RETURN_VALUE_IGNORED"})
	equal(t, []string{report.Defects[0].Symbol, report.Defects[1].Symbol}, []string{"shop.Cart#unused", ""})
	equal(t, []int{report.Defects[0].Priority, report.Defects[1].Priority}, []int{4, 2})
	equal(t, report.Problems, []string{"out of luck", "Classes needed for analysis were missing: a.B"})
}

func TestEachInstanceOfAMergedBugIsAFinding(t *testing.T) {
	report := read(t, copyOf(t, "shop"), `<BugCollection><BugInstance type="DM_NUMBER_CTOR" rank="18">
<SourceLine start="19" end="19" sourcepath="shop/Cart.java"/>
<SourceLine start="21" end="21" sourcepath="shop/Cart.java" role="SOURCE_LINE_ANOTHER_INSTANCE"/>
<SourceLine start="23" end="23" sourcepath="shop/Cart.java" role="SOURCE_LINE_KNOWN_NULL"/></BugInstance></BugCollection>`)
	equal(t, outline(report), []string{cart + ":19 DM_NUMBER_CTOR", cart + ":21 DM_NUMBER_CTOR"})
}

func TestSummaryOfSpotBugsMavenPlugin(t *testing.T) {
	report := read(t, copyOf(t, "shop"), `<BugCollection version='4.9.8'><file classname='shop.Cart$Line'>
<BugInstance type='URF_UNREAD_FIELD' priority='Normal' message='Unread field' lineNumber='36'/></file></BugCollection>`)
	equal(t, outline(report), []string{cart + ":36 URF_UNREAD_FIELD"})
}

func TestGolangciJSONAndSARIFAgree(t *testing.T) {
	root := copyOf(t, "gomod")
	fromJSON := read(t, root, fixture(t, "golangci-lint.json")+"4 issues:\n* errcheck: 1\n")
	equal(t, outline(fromJSON), []string{"orders.go:15 errcheck", "orders.go:12 S1002", "orders.go:13 S1028", "orders.go:21 S1003"})
	for i := range fromJSON.Defects {
		fromJSON.Defects[i].Fixes, fromJSON.Confirmed = nil, nil
	}
	equal(t, read(t, root, fixture(t, "golangci-lint.sarif")), fromJSON)
}

func TestReportsAsPeopleSaveThem(t *testing.T) {
	utf16Encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for project, names := range map[string][]string{
		"shop": {"app/pmd.xml", "app/pmd.sarif.json", "core/spotbugsXml.xml"}, "gomod": {"golangci-lint.json"},
	} {
		root := copyOf(t, project)
		for _, name := range names {
			clean := fixture(t, name)
			fromPowerShell, err := utf16Encoder.String(strings.ReplaceAll(clean, "\n", "\r\n"))
			check(t, err)
			for _, saved := range []string{"\uFEFF" + clean, "\n\n" + clean + "\n\n", fromPowerShell} {
				equal(t, read(t, root, saved), read(t, root, clean))
			}
		}
	}
}

func TestXMLInAnotherEncoding(t *testing.T) {
	report := read(t, write(t, t.TempDir(), files{"é.java": "x"}),
		"<?xml version='1.0' encoding='ISO-8859-1'?><pmd><file name='\xe9.java'><violation beginline='1' rule='R'/></file></pmd>")
	equal(t, outline(report), []string{"é.java:1 R"})
}

func TestColumnUnits(t *testing.T) {
	const source = "\uFEFFfirst\r\n\té😀 = word;\r\nlast"
	root := write(t, t.TempDir(), files{"a.txt": source})
	for _, test := range []struct{ tool, version, region, want string }{
		{"PMD", "7.19.0", `"startLine":2,"startColumn":8,"endLine":2,"endColumn":12`, "2-2 word"},
		{"PMD", "6.40.0", `"startLine":2,"startColumn":8,"endLine":2,"endColumn":11`, "2-2 word"},
		{"ESLint", "", `"startLine":1,"startColumn":1,"endColumn":3`, "1-1 fi"},
		{"CodeQL command-line toolchain", "", `"startLine":2,"startColumn":8,"endColumn":12`, "2-2 word"},
		{"ruff", "", `"startLine":2,"startColumn":7,"endColumn":11`, "2-2 word"},
		{"Semgrep OSS", "", `"startLine":2,"startColumn":11,"endColumn":15`, "2-2 word"},
		{"golangci-lint", "", `"startLine":2,"startColumn":11`, "2-2 before word;"},
		{"Checkstyle", "", `"startLine":2,"startColumn":14`, "2-2 before word;"},
		{"other", "", `"startLine":2,"startColumn":8,"endLine":3,"endColumn":1`, "2-2 word;\r\n"},
		{"other", "", `"startLine":2,"endLine":3`, "2-3 \té😀 = word;\r\nlast"},
		{"other", "", `"startLine":3,"endLine":9`, "3-3 last"},
		{"other", "", `"charOffset":14,"charLength":4`, "2-2 word"},
		{"other", "", `"byteOffset":20,"byteLength":4`, "2-2 word"},
	} {
		defect := read(t, root, sarifOf(test.tool, test.version, resultAt("a.txt", test.region, ""))).Defects[0]
		code := source[defect.Start:defect.End]
		if code == "" {
			code = "before " + source[defect.Start:defect.Start+5]
		}
		equal(t, fmt.Sprintf("%d-%d %s", defect.StartLine, defect.EndLine, code), test.want)
	}
}

func TestAnyColumnOfALongLine(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		part := rapid.StringOfN(rapid.RuneFrom([]rune("a\té€😀")), 1, 9, -1)
		before := strings.Repeat(part.Draw(r, "before"), rapid.IntRange(0, 300).Draw(r, "times"))
		marked := part.Draw(r, "marked")
		source := "é\n" + before + marked + ";\n"
		start, length := len(utf16.Encode([]rune(before))), len(utf16.Encode([]rune(marked)))
		report := read(t, write(t, root, files{"a.js": source}), sarifOf("ESLint", "",
			resultAt("a.js", fmt.Sprintf(`"startLine":2,"startColumn":%d,"endColumn":%d`, start+1, start+1+length), ""),
			resultAt("a.js", fmt.Sprintf(`"charOffset":%d,"charLength":%d`, start+2, length), "")))
		for _, defect := range report.Defects[:2] {
			if defect.Start != len("é\n"+before) || source[defect.Start:defect.End] != marked {
				r.Fatalf("got %d to %d", defect.Start, defect.End)
			}
		}
	})
}

func TestFindingsWithoutAPlace(t *testing.T) {
	root := write(t, t.TempDir(), files{"a.py": "x = 1\n", "large.py": ""})
	check(t, os.Truncate(filepath.Join(root, "large.py"), 9<<20))
	report := read(t, root, sarifOf("other", "",
		resultAt("a.py", "", ""),
		`{"ruleId":"R","message":{"text":"about the project"}}`,
		resultAt("a.py", `"startLine":2`, ""),
		resultAt("a.py", `"charOffset":99`, ""),
		resultAt("a.py", `"startLine":1,"snippet":{"text":"x = 2"}`, ""),
		resultAt("large.py", `"startLine":1`, ""),
		resultAt("gone.py", `"startLine":1`, "")))
	equal(t, outline(report), []string{"a.py:0 R", "no-location", "stale", "stale", "stale", "too-large", "no-file"})
}

func TestAnalyzersOwnErrors(t *testing.T) {
	root := write(t, t.TempDir(), files{"A.java": "x"})
	for _, report := range []string{
		`<pmd><error filename="/ci/A.java" msg="no&#10;luck">trace</error></pmd>`,
		`{"runs":[{"tool":{"driver":{"name":"PMD"}},"invocations":[{"executionSuccessful":false,"toolExecutionNotifications":[
		  {"message":{"text":"no luck"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///ci/A.java"}}}]}]}]}]}`,
		sarifOf("Checkstyle", "", `{"message":{"text":"no\nluck"},
			"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:A.java"}}}]}`),
	} {
		got := read(t, root, report)
		equal(t, [][]string{outline(got), got.Failed, got.Problems}, [][]string{nil, {"A.java"}, {"A.java: no luck"}})
	}
}

func TestRefusedReports(t *testing.T) {
	root := t.TempDir()
	refused := map[string]string{
		"":                                      "empty",
		"\uFEFF \r\n":                           "empty",
		"BUILD SUCCESS":                         "not a report",
		"[]":                                    "not a report",
		"<html></html>":                         "not a report",
		`{"name":"x"}`:                          "not a report",
		`{"version":"1.0.0","runs":[]}`:         `its version is "1.0.0"`,
		`{"runs":7}`:                            "an array is expected",
		`{"runs":[]}{"runs":[]}`:                "a second document",
		"{\"runs\":[{\"x\":\"cut here{\n}":      "cut off",
		"<pmd/>\n<?xml version=\"1.0\"?><pmd/>": "a second document",
		`<pmd><file></pmd>`:                     "line 1",
		strings.Repeat("<pmd>", 20_000):         "nested",
		strings.Repeat(`{"runs":[`, 20_000):     "nested",
		sarifOf("x", "", resultAt("a", `"startLine":"one"`, "")): "startLine",
	}
	for _, name := range []string{"app/pmd.xml", "app/pmd.sarif.json", "app/spotbugsXml.xml", "golangci-lint.json"} {
		whole := strings.TrimSpace(fixture(t, name))
		refused[whole[:len(whole)/2]], refused[whole[:len(whole)-1]] = "cut off", "cut off"
	}
	for report, cause := range refused {
		_, err := checkers.Read(root, filepath.Join(write(t, root, files{"bad.out": report}), "bad.out"))
		if err == nil || !strings.Contains(err.Error(), "bad.out") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %v, want %s", report, err, cause)
		}
	}
	check(t, os.Truncate(filepath.Join(root, "bad.out"), 2<<30))
	for name, cause := range map[string]string{"bad.out": "larger than 1024 MB", "missing": "no such file", ".": "is a directory"} {
		if _, err := checkers.Read(root, filepath.Join(root, name)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s", name, err, cause)
		}
	}
}

func TestFind(t *testing.T) {
	want := []string{
		"a/b/build/reports/pmd/main.xml", "a/b/build/reports/spotbugs/test.sarif", "build/tool/target/pmd.xml",
		"src/c/target/pmd.xml", "target/pmd.sarif.json", "target/spotbugsXml.xml",
	}
	root := t.TempDir()
	for _, name := range slices.Concat(want, []string{
		"a/b/build/reports/pmd/main.html", "a/src/main/resources/target/pmd.xml", "node_modules/x/target/pmd.xml",
		"a/pom.xml", "a/target/it/target/pmd.xml", ".git/target/pmd.xml", "pmd.xml",
	}) {
		write(t, root, files{name: ""})
	}
	check(t, os.Symlink(filepath.Join(root, "src/c"), filepath.Join(root, "link")))
	got, err := checkers.Find(root)
	check(t, err)
	for i := range want {
		want[i] = filepath.Join(root, want[i])
	}
	equal(t, got, want)
}
