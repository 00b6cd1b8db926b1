package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// shape is one statement, or one line, that holds any number of findings. In its part, « and » enclose the finding.
type shape struct {
	name, rule              string
	head, part, joint, tail string
	// linesOnly leaves out the columns, as SpotBugs does.
	linesOnly bool
}

var shapes = []shape{
	{name: "else-if", rule: "LiteralsFirstInComparisons", part: "if («s.equals(\"k#\")») {\n n = #;\n}", joint: " else "},
	{name: "else-if-without-braces", rule: "ControlStatementBraces", part: "if (n == #)\n «n = #;»", joint: "\nelse "},
	{name: "array", rule: "PrimitiveWrapperInstantiation", head: "Object[] all = {\n", part: "«new Integer(#)»", joint: ",\n", tail: "};"},
	{name: "array-by-lines", rule: "DM_NUMBER_CTOR", head: "Object[] all = {\n", part: "«new Integer(#)»", joint: ",\n",
		tail: "};", linesOnly: true},
	{name: "arguments", rule: "UseLocaleWithCaseConversions", head: "String.join(s,\n", part: "«s.toLowerCase()»", joint: ",\n",
		tail: ");"},
	{name: "concatenation", rule: "UselessStringValueOf", head: "s = \"\"\n+ ", part: "«String.valueOf(s.trim())»", joint: "\n+ ",
		tail: ";"},
	{name: "condition", rule: "LiteralsFirstInComparisons", head: "boolean b = ", part: "«s.equals(\"k#\")»", joint: "\n|| ", tail: ";"},
	{name: "calls", rule: "InefficientStringBuffering", head: "new StringBuilder()\n", part: ".append(«\"k#\" + n»)", joint: "\n",
		tail: ";"},
	{name: "one-line", rule: "UseIndexOfChar", part: "n += «s.indexOf(\"a\")»;", joint: " "},
	{name: "one-line-array", rule: "UselessParentheses", head: "int[] all = {", part: "«(#)»", joint: ", ", tail: "};"},
}

const fewFindings, manyFindings = 150, 1500

// TestWorkGrowsNoFasterThanTheJob counts the statements that a whole run of `fix` executes, by Go's coverage counters.
func TestWorkGrowsNoFasterThanTheJob(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "counting")
	run(t, ".", "go", "build", "-covermode=atomic", "-coverpkg=reviewfix/...", "-o", program, ".")
	projects := map[string]func(size int) map[string]string{"classes": manyClasses}
	for _, shape := range shapes {
		projects[shape.name] = shape.project
	}
	for name, project := range projects {
		t.Run(name, func(t *testing.T) {
			few, _ := work(t, program, project(fewFindings))
			many, busiest := work(t, program, project(manyFindings))
			t.Logf("%.1f times the work", float64(many)/float64(few))
			if many > 11*few {
				t.Errorf("%d steps became %d, most of them in %s", few, many, busiest)
			}
		})
	}
}

// manyClasses has findings whose fixes must know what all other files say: each class is hidden, and has a field renamed.
// Those have the same name everywhere, which a string has too.
func manyClasses(size int) map[string]string {
	const badName = "The static field name 'Count' doesn't match '[a-z][a-zA-Z0-9]*'"
	files, results := map[string]string{}, []string{}
	for i := range size {
		path := fmt.Sprintf("A%d.java", i)
		files[path] = fmt.Sprintf("class A%d {\nprivate static int Count;\nstatic int f() { return Count + A%d.f(); }\n}\n", i, i/2)
		files[fmt.Sprintf("B%d.java", i)] = fmt.Sprintf("interface B%d { String UNIT = \"Count\"; }\n", i)
		files[fmt.Sprintf("b%d.xml", i)] = "<beans/>\n"
		results = append(results, finding("UseUtilityClass", "Found", path, `"startLine":1,"startColumn":1,"endColumn":6`),
			finding("FieldNamingConventions", badName, path, `"startLine":2,"startColumn":20,"endColumn":25`))
	}
	files["pmd.sarif"] = reportOf("PMD", results)
	return files
}

// BenchmarkFindingsInOneStatement gives the processor time for ten times the findings, as a ratio. 10 is linear.
func BenchmarkFindingsInOneStatement(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			var few, many time.Duration
			for b.Loop() {
				few += fixAll(b, "reviewfix", shape.project(400))
				many += fixAll(b, "reviewfix", shape.project(4000))
			}
			b.ReportMetric(float64(many)/float64(few), "growth")
			b.ReportMetric(float64(many.Milliseconds())/float64(b.N), "ms/4000")
		})
	}
}

func work(t *testing.T, program string, project map[string]string) (steps int, busiest string) {
	counters := t.TempDir()
	fixAll(t, program, project, "GOCOVERDIR="+counters)
	profile := filepath.Join(counters, "profile")
	run(t, ".", "go", "tool", "covdata", "textfmt", "-i", counters, "-o", profile)
	lines, err := os.ReadFile(profile)
	must(t, err)
	most := 0
	for line := range strings.Lines(string(lines)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			statements, _ := strconv.Atoi(fields[1])
			times, _ := strconv.Atoi(fields[2])
			if steps += statements * times; times > most {
				most, busiest = times, fields[0]
			}
		}
	}
	return steps, busiest
}

// fixAll runs a program on a project, expects all findings to be fixed, and gives its processor time.
func fixAll(t testing.TB, program string, project map[string]string, env ...string) time.Duration {
	dir := t.TempDir()
	for path, content := range project {
		if err := os.WriteFile(filepath.Join(dir, path), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), program, "fix", "--report=pmd.sarif", "--format=json")
	command.Dir, command.Env = dir, append(append(os.Environ(), "REVIEWFIX_NO_COMPILE=true"), env...)
	output, err := command.Output()
	var result struct{ Suggestions, Patches, Skipped []json.RawMessage }
	if err = cmp.Or(err, json.Unmarshal(output, &result)); err != nil || len(result.Suggestions)+len(result.Patches) == 0 {
		t.Fatalf("nothing was fixed: %v: %.500s", err, output)
	}
	if len(result.Skipped) > 0 {
		t.Fatalf("%d findings were skipped: %s", len(result.Skipped), result.Skipped[0])
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func (s shape) project(findings int) map[string]string {
	var code strings.Builder
	line, lineStart := 1, 0
	write := func(text string) {
		if last := strings.LastIndexByte(text, '\n'); last >= 0 {
			line, lineStart = line+strings.Count(text, "\n"), code.Len()+last+1
		}
		code.WriteString(text)
	}
	write("class A {\nvoid f(String s, int n) {\n" + s.head)
	tool, results := "PMD", []string{}
	for i := range findings {
		if i > 0 {
			write(s.joint)
		}
		before, rest, _ := strings.Cut(strings.ReplaceAll(s.part, "#", strconv.Itoa(i)), "«")
		found, after, _ := strings.Cut(rest, "»")
		write(before)
		column := code.Len() - lineStart + 1
		region := fmt.Sprintf(`"startLine":%d,"endLine":%[1]d,"startColumn":%d,"endColumn":%d`, line, column, column+len(found))
		if s.linesOnly {
			tool, region = "SpotBugs", fmt.Sprintf(`"startLine":%d`, line)
		}
		write(found + after)
		results = append(results, finding(s.rule, "Found", "A.java", region))
	}
	write(s.tail + "\n}\n}\n")
	return map[string]string{"A.java": code.String(), "pmd.sarif": reportOf(tool, results)}
}

func finding(rule, message, path, region string) string {
	return fmt.Sprintf(`{"ruleId":%q,"message":{"text":%q},
		"locations":[{"physicalLocation":{"artifactLocation":{"uri":%q},"region":{%s}}}]}`, rule, message, path, region)
}

func reportOf(tool string, results []string) string {
	const frame = `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q,"version":"7.19.0"}},"results":[%s]}]}`
	return fmt.Sprintf(frame, tool, strings.Join(results, ","))
}
