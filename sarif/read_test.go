package sarif_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reviewfix/sarif"
)

// read reads a report of the given runs.
func read(t *testing.T, runs string) sarif.Log {
	t.Helper()
	log, err := sarif.Read(strings.NewReader(`{"version":"2.1.0","runs":[` + runs + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func each(log sarif.Log, show func(sarif.Finding) string) string {
	var shown []string
	for _, finding := range log.Findings {
		shown = append(shown, show(finding))
	}
	return strings.Join(shown, "|")
}

func TestOnlyOpenResultsAreFindings(t *testing.T) {
	log := read(t, `{"results":[null, {"ruleId":"plain"},
		{"ruleId":"pass","kind":"pass"}, {"ruleId":"not applicable","kind":"notApplicable"}, {"ruleId":"fail","kind":"fail"},
		{"ruleId":"absent","baselineState":"absent"}, {"ruleId":"unchanged","baselineState":"unchanged"},
		{"ruleId":"no status","suppressions":[{"kind":"inSource"}]}, {"ruleId":"accepted","suppressions":[{"status":"accepted"}]},
		{"ruleId":"rejected","suppressions":[{"status":"rejected"}]},
		{"ruleId":"empty","suppressions":[]}, {"ruleId":"null","suppressions":null}]}`)
	equal(t, each(log, func(f sarif.Finding) string { return f.Rule }), "plain|fail|unchanged|rejected|empty|null")
}

func TestRulesAndPriorities(t *testing.T) {
	log := read(t, `{"results":[
		{"ruleIndex":0}, {"ruleId":"B","ruleIndex":-1}, {"ruleId":"B","ruleIndex":0,"level":"error"},
		{"rule":{"index":0,"toolComponent":{"index":0}}}, {"ruleId":"D","ruleIndex":9}],
	"tool":{"driver":{"name":"Semgrep OSS","rules":[{"id":"A","helpUri":"a","properties":{"priority":1}},
			{"id":"B","properties":{"priority":"high"},"defaultConfiguration":{"level":"note"}}]},
		"extensions":[{"releaseDateUtc":"2023-01-31","rules":[{"id":"C","helpUri":"c"}]}]},
	"taxonomies":[{"releaseDateUtc":"2023-01-31"}],"invocations":[{"startTimeUtc":"2023-01-31T10:00"}]}`)
	equal(t, each(log, func(f sarif.Finding) string { return fmt.Sprint(f.Rule, f.RuleURL, f.Priority) }), "Aa1|B4|B2|Cc3|D3")
}

func TestSeveralRuns(t *testing.T) {
	log := read(t, `{"tool":{"driver":{"name":"LGTM.com"}},"results":[{"ruleId":"A"}]}, null,
		{"tool":{"driver":{"name":"ESLint"}},"results":null},
		{"tool":{"driver":{"name":"CodeQL command-line toolchain"}},"results":[{"ruleId":"B"}]}`)
	equal(t, log.Tools, []string{"codeql", "eslint"})
	equal(t, each(log, func(f sarif.Finding) string { return f.Tool + " " + f.Rule }), "codeql A|codeql B")
}

func TestMessages(t *testing.T) {
	for _, test := range []struct{ tool, message, want string }{
		{"other", `"text":"use {{}} for {1} and {0}{7}","arguments":["{1}","b"]`, "use {} for b and {1}{7}"},
		{"other", `"text":"if (x) {{ y }}"`, "if (x) {{ y }}"},
		{"other", `"id":"default","arguments":["x"]`, "Dead store to x."},
		{"other", `"id":"default","text":"Dead store","arguments":["x"]`, "Dead store"},
		{"SpotBugs", `"id":"default","text":"Dead store","arguments":["x"]`, "Dead store to x"},
		{"CodeQL", `"text":"as called [here](1), not a[i](x)"`, "as called here, not a[i](x)"},
	} {
		log := read(t, fmt.Sprintf(`{"tool":{"driver":{"name":%q,
			"rules":[{"id":"R","messageStrings":{"default":{"text":"Dead store to {0}."}}}]}},
			"results":[{"ruleId":"R","message":{%s}}]}`, test.tool, test.message))
		equal(t, log.Findings[0].Message, test.want)
	}
}

func TestAddresses(t *testing.T) {
	var locations []string
	for _, address := range []string{
		`"uri":"A.java","uriBaseId":"SRC"`, `"uri":"A.java","uriBaseId":"%SRCROOT%","index":0`, `"index":0`, `"index":-1`,
		`"uri":"A.java","uriBaseId":"HIDDEN"`, `"uri":"/A.java","uriBaseId":"SRC"`, `"uri":"A.java","uriBaseId":"CIRCLE"`,
	} {
		locations = append(locations, `{"id":-1,"physicalLocation":{"artifactLocation":{`+address+`}}}`)
	}
	log := read(t, `{"results":[{"ruleId":"R","locations":[`+strings.Join(locations, ",")+`]}],
		"artifacts":[{"location":{"uri":"B.java"},"parentIndex":-1}],
		"originalUriBaseIds":{"SRC":{"uri":"src/","uriBaseId":"TOP"},"TOP":{"uri":"file:///ci"},
			"HIDDEN":{},"CIRCLE":{"uriBaseId":"CIRCLE"}}}`)
	paths := each(log, func(f sarif.Finding) string { return strings.Join(f.Paths, " ") })
	equal(t, paths, "/ci/src/A.java A.java|A.java|B.java||A.java|/A.java|A.java")
}

func TestProblems(t *testing.T) {
	const failed = `"invocations":[{"executionSuccessful":false,` +
		`"toolExecutionNotifications":[{"level":"none","message":{"text":"read a file"}}]}]`
	equal(t, len(read(t, `{"tool":{"driver":{"name":"PMD"}},`+failed+`}`).Problems), 1)
	equal(t, len(read(t, `{"tool":{"driver":{"name":"SpotBugs"}},"results":[{"ruleId":"R"}],`+failed+`}`).Problems), 0)
}
