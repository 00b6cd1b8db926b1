package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkLargeReport gives the peak memory of `fix` for reports of 200 MB about 2,000 files.
func BenchmarkLargeReport(b *testing.B) {
	for _, test := range []struct {
		name, rule, format, want string
		perMethod                int
	}{
		{"40000-repaired", "UseCollectionIsEmpty", "json", "xs.isEmpty()", 1},
		{"280000-skipped", "NoSuchRule", "text", "280000 no-engine", 7},
	} {
		b.Run(test.name, func(b *testing.B) {
			dir := largeProject(b, test.rule, test.perMethod)
			for b.Loop() {
				command := exec.CommandContext(b.Context(), "reviewfix", "fix", "--report=pmd.sarif", "--format="+test.format)
				command.Dir = dir
				if output, err := command.Output(); err != nil || !bytes.Contains(output, []byte(test.want)) {
					b.Fatalf("%v: %.200s", err, output)
				}
				b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10), "peak-MB")
			}
		})
	}
}

func largeProject(b *testing.B, rule string, perMethod int) string {
	const files, methods, size = 2000, 20, 200_000_000
	dir := b.TempDir()
	file, err := os.Create(filepath.Join(dir, "pmd.sarif"))
	if err != nil {
		b.Fatal(err)
	}
	report, separator := bufio.NewWriter(file), ""
	padding := strings.Repeat("x", size/(files*methods*perMethod)-300)
	fmt.Fprint(report, `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"PMD","version":"7.19.0"}},"results":[`)
	for i := range files {
		source := fmt.Sprintf("import java.util.List;\nclass A%d {\n", i)
		for method := range methods {
			source += fmt.Sprintf("    boolean m%d(List<String> xs) {\n%s        return xs.size() == 0;\n    }\n",
				method, strings.Repeat("        System.out.println(\"one more line of the method\");\n", 7))
			for back := range perMethod {
				fmt.Fprintf(report, `%s{"ruleId":%q,"message":{"text":"Substitute calls to size() == 0 with calls to isEmpty()"},`+
					`"properties":{"trace":"%s"},`+
					`"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///ci/A%d.java"},`+
					`"region":{"startLine":%d,"startColumn":16,"endColumn":25}}}]}`,
					separator, rule, padding, i, 10*method+11-back)
				separator = ","
			}
		}
		writeFiles(b, dir, map[string]string{fmt.Sprintf("A%d.java", i): source + "}\n"})
	}
	fmt.Fprint(report, "]}]}")
	if err := errors.Join(report.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return dir
}
