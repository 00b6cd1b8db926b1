package patch_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewfix/internal/patch"
)

// diffOf writes a diff with one hunk a file. Lines are parted by "|", and a line without a sign is context.
func diffOf(files ...string) (diff string) {
	for _, file := range files {
		name, body, _ := strings.Cut(file, ": ")
		lines, added, removed := strings.Split(body, "|"), 0, 0
		for i, line := range lines {
			switch {
			case strings.HasPrefix(line, "+"):
				added++
			case strings.HasPrefix(line, "-"):
				removed++
			default:
				lines[i] = " " + line
			}
		}
		diff += fmt.Sprintf("--- %s\n+++ %[1]s\n@@ -1,%d +1,%d @@\n%s\n",
			name, len(lines)-added, len(lines)-removed, strings.Join(lines, "\n"))
	}
	return diff
}

func TestSplit(t *testing.T) {
	for _, test := range []struct {
		name  string
		files []string
		// want lists each change by the lines of its runs, with its imports.
		want string
	}{
		{"apart", []string{"A.java: +@Override|void a() {}|-b.size() == 0|+b.isEmpty()|x|-c.size() == 0|+c.isEmpty()"}, "1; 2; 4"},
		{"layout", []string{"A.java: -int a=1;|+int a = 1;|x|-f( a );|+f(a);"}, "1; 3"},
		{"a modifier", []string{"A.java: -int a;|+final int a;|x|-f(a);|+g(a);"}, "1; 3"},
		{"two uses of an import", []string{"A.java: +import static c.C.UTF_8;|+|x|-f()|+f(UTF_8)|x|-g()|+g(UTF_8)"},
			"2 static c.C.UTF_8; 4 static c.C.UTF_8"},
		{"an import that goes", []string{"A.java: -import a.Old;|x|-Old.f()|+f()|x|-Old.g()|+g()"}, "3; 5"},
		{"an import alone", []string{"A.java: -import a.Old;|x|-f()|+g()"}, "1; 3"},
		{"a swapped import", []string{"A.java: -import a.T;|import b.B;|+import c.T;|x|-T.f()|+T.g()|x|-h()|+i()"}, "1 3 4; 6"},
		{"sorted imports", []string{"A.java: -import b.B;|import a.A;|+import b.B;|x|-B.f()|+B.g()"}, "1 3; 4"},
		{"in Go", []string{"a.go: -import \"fmt\"|+import (|+\t\"fmt\"|+\ty \"x.org/yaml\"|+)|x|-f()|+y.F()"}, "3 y x.org/yaml"},
		{"in Python", []string{"a.py: +from math import inf|x|-    f(1e999)|+    f(inf)|x|-    g()|+    h()"}, "1 2; 4"},
		{"a new constant", []string{"A.java: +static final int MAX = 1;|x|-f(1);|+f(MAX);|x|-g();|+h();"}, "1 2; 4"},
		{"a field that goes", []string{"A.java: -private int n;|x|-g();|+h();|x|-this.n = 1;"}, "1 5; 3"},
		{"a rename", []string{"A.java: -void old() {|+void fresh() {|x", "B.java: x|-a.old();|+a.fresh();|x|-g();|+h();"}, "1 2; 4"},
		{"a renamed constant", []string{"A.java: -int max;|+int MAX;|x", "B.java: x|-f(A.max);|+f(A.MAX);"}, "1 2"},
		{"a parameter", []string{"a.py: -def f(a, b):|+def f(a):|x", "b.py: x|-    f(1, 2)|+    f(1)"}, "1 2"},
		{"namesakes", []string{"A.java: -int unused = 1;|x", "B.java: x|-int unused = 2;"}, "1; 2"},
		{"brackets", []string{"A.java: +try {|x|+} finally { g(); }|x|-h();|+i();"}, "1 2; 3"},
		{"a block moves right", []string{"a.py: -a()|+if x:|+  a()||-b()|+  b()"}, "1 3"},
		{"a move", []string{"A.java: x|-prepare(1);", "B.java: +prepare(1);|x"}, "2 1"},
	} {
		files, err := patch.Parse([]byte(diffOf(test.files...)))
		var changes []string
		for _, change := range patch.Split(files) {
			var parts []string
			for _, run := range change.Runs {
				parts = append(parts, fmt.Sprint(run.Line))
			}
			changes = append(changes, strings.Join(append(parts, change.Imports...), " "))
		}
		if got := strings.Join(changes, "; "); err != nil || got != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}
