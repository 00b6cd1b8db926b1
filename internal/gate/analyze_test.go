//go:build unix

package gate

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// wrapper stands in for Maven with PMD in the module app. Each call of bad() is a finding, and so is the
// method helper once nothing calls it. The real tools run in the tests of the command.
const wrapper = `cd app; mkdir -p target; {
	echo '<pmd><file name="A.java">'
	grep -n 'bad()' A.java | sed 's|:.*|" rule="Bad" priority="3"/>|; s|^|<violation beginline="|'
	echo '</file><file name="B.java">'
	grep -q 'helper()' A.java || echo '<violation beginline="1" rule="Unused" priority="3"/>'
	echo '</file></pmd>'
} >target/pmd.xml`

// swap is the fix of a finding if old is "bad();" and more, else of a comment.
type swap struct{ path, old, new string }

func (s swap) trial(w *workspace.Workspace) *Trial {
	file, _ := w.File(s.path)
	start := strings.Index(string(file.Source), s.old)
	defect := repair.Defect{Origin: repair.Reviewer, Path: s.path, StartLine: file.Lines.At(start)}
	if strings.HasPrefix(s.old, "bad();") {
		defect.Origin, defect.Tool, defect.Rule, defect.Priority = repair.Checker, "pmd", "Bad", 3
	}
	candidate := repair.Candidate{Edits: []repair.Edit{{Start: start, End: start + len(s.old), Text: s.new}}}
	return &Trial{Fix: repair.Fix{ID: w.NewID(), Defect: defect, Candidate: candidate}, File: file}
}

func verdictsOn(trials []*Trial) string {
	var verdicts []string
	for _, trial := range trials {
		if trial.Refusal != nil {
			verdicts = append(verdicts, string(trial.Refusal.Reason))
		} else {
			verdicts = append(verdicts, fmt.Sprint(trial.Checks))
		}
	}
	return strings.Join(verdicts, " ")
}

func TestAnalyzingAgain(t *testing.T) {
	const source = "class A { void f() {\n  one();\n  bad(); // a\n  B.helper();\n  bad(); // b\n} }\n"
	mendsB, harmless := swap{"app/A.java", "bad(); // b", "good();"}, swap{"app/A.java", "one();", "two();"}
	for name, test := range map[string]struct {
		changed []string
		changes []swap
		want    string
	}{
		"another finding only moves": {nil, []swap{{"app/A.java", "bad(); // a", "good();\n  more();"}}, "[analyze]"},
		"the finding only moves": {nil, []swap{{"app/A.java", "bad(); // a", "more();\n  bad();"}, mendsB},
			"finding-remains [analyze]"},
		"a comment brings a finding":  {nil, []swap{{"app/A.java", "one();", "bad();"}, mendsB}, "new-finding [analyze]"},
		"a finding in another file":   {nil, []swap{harmless, {"app/A.java", "B.helper();", "two();"}}, "[analyze] new-finding"},
		"a module that has no report": {nil, []swap{{"lib/A.java", "one();", "two();"}}, "[]"},
		"a file that is not changed":  {[]string{"app/B.java"}, []swap{harmless}, "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			if err := os.CopyFS(root, fstest.MapFS{
				"pom.xml": {}, "mvnw": {Data: []byte(wrapper)},
				"app/A.java": {Data: []byte(source)}, "app/B.java": {Data: []byte("class B {}\n")}, "lib/A.java": {Data: []byte(source)},
			}); err != nil {
				t.Fatal(err)
			}
			gate := New(Options{Root: root, Files: test.changed, Timeout: time.Hour, Status: func(string) {}})
			defer gate.Close()
			if _, err := gate.Check(t.Context(), "pmd"); err != nil {
				t.Fatal(err)
			}
			var trials []*Trial
			w := workspace.Open(t.Context(), text.Root(gate.Root))
			for _, one := range test.changes {
				trials = append(trials, one.trial(w))
			}
			if err := gate.Prove(t.Context(), trials); err != nil {
				t.Fatal(err)
			}
			if got := verdictsOn(trials); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
