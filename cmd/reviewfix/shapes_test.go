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

// TestFindingsInOneStatementCostNoMoreEach counts the statements that a whole run of `fix` executes, by Go's coverage counters.
func TestFindingsInOneStatementCostNoMoreEach(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "counting")
	run(t, ".", "go", "build", "-covermode=atomic", "-coverpkg=reviewfix/...", "-o", program, ".")
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			few, _ := work(t, program, shape, fewFindings)
			many, busiest := work(t, program, shape, manyFindings)
			t.Logf("%.1f times the work", float64(many)/float64(few))
			if many > 11*few {
				t.Errorf("%d steps became %d, most of them in %s", few, many, busiest)
			}
		})
	}
}

// BenchmarkFindingsInOneStatement gives the processor time for ten times the findings, as a ratio. 10 is linear.
func BenchmarkFindingsInOneStatement(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			var few, many time.Duration
			for b.Loop() {
				few += shape.fix(b, "reviewfix", 400)
				many += shape.fix(b, "reviewfix", 4000)
			}
			b.ReportMetric(float64(many)/float64(few), "growth")
			b.ReportMetric(float64(many.Milliseconds())/float64(b.N), "ms/4000")
		})
	}
}

func work(t *testing.T, program string, shape shape, findings int) (steps int, busiest string) {
	counters := t.TempDir()
	shape.fix(t, program, findings, "GOCOVERDIR="+counters)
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

// fix runs a program on a project with that many findings, expects all to be fixed, and gives its processor time.
func (s shape) fix(t testing.TB, program string, findings int, env ...string) time.Duration {
	dir := t.TempDir()
	source, report := s.project(findings)
	for _, file := range [][2]string{{"A.java", source}, {"pmd.sarif", report}} {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o644); err != nil {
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

func (s shape) project(findings int) (source, report string) {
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
		finding, after, _ := strings.Cut(rest, "»")
		write(before)
		column := code.Len() - lineStart + 1
		region := fmt.Sprintf(`"startLine":%d,"endLine":%[1]d,"startColumn":%d,"endColumn":%d`, line, column, column+len(finding))
		if s.linesOnly {
			tool, region = "SpotBugs", fmt.Sprintf(`"startLine":%d`, line)
		}
		write(finding + after)
		results = append(results, fmt.Sprintf(`{"ruleId":%q,"message":{"text":"Found"},
			"locations":[{"physicalLocation":{"artifactLocation":{"uri":"A.java"},"region":{%s}}}]}`, s.rule, region))
	}
	write(s.tail + "\n}\n}\n")
	const frame = `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q,"version":"7.19.0"}},"results":[%s]}]}`
	return code.String(), fmt.Sprintf(frame, tool, strings.Join(results, ","))
}
