package checkers_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/checkers"
)

// BenchmarkRead reads reports from another machine with 20 findings a file. The time for each finding should not grow.
func BenchmarkRead(b *testing.B) {
	for _, count := range []int{4_000, 40_000} {
		root, results := b.TempDir(), make([]string, count)
		for i := range results {
			name := fmt.Sprintf("m%d/src/main/java/A%d.java", i/2000, i/20)
			if i%20 == 0 {
				write(b, root, files{name: strings.Repeat("        return items.size() == 0;\n", 200)})
			}
			results[i] = resultAt("file:///ci/job/"+name, fmt.Sprintf(`"startLine":%d,"startColumn":16,"endColumn":28`, i%20*10+1), "")
		}
		report := filepath.Join(write(b, root, files{"report": sarifOf("PMD", "7.19.0", results...)}), "report")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				reports, err := checkers.Read(root, report)
				check(b, err)
				equal(b, len(reports[0].Defects), count)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/finding")
		})
	}
}
