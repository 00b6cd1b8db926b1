package dataset_test

import (
	"reflect"
	"strings"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const stored = `{"version":1,"id":"a","language":"java","origin":"checker","comment":"x < y","before":"a\nb\n",` +
	`"start_line":1,"end_line":2,"after":"","start_column":1,"end_column":2,"tool":"pmd","rule":"R","path":"A.java",` +
	`"project":"p","time":"2024-01-02T03:04:05Z","candidates":[]}` + "\n"

func TestFormatIsStable(t *testing.T) {
	records, err := dataset.Read(strings.NewReader(stored), "set")
	var written strings.Builder
	if err != nil || dataset.Write(&written, records...) != nil || written.String() != stored {
		t.Fatalf("got %s, %v", written.String(), err)
	}
}

func TestReadsFilesAsTheyAreSaved(t *testing.T) {
	want, _ := dataset.Read(strings.NewReader(stored+stored), "set")
	line := strings.NewReplacer(`"java"`, `"Java"`, `"checker"`, `"CHECKER"`, `{`, `{"unknown":1,`).Replace(strings.TrimSpace(stored))
	got, err := dataset.Read(strings.NewReader("\uFEFF"+line+"\r\n \r\n\uFEFF"+line), "set")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestErrorsNameFileLineAndCause(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{`"version":1`, `"version":2`, "of version 2"},
		{`"end_line":2`, `"end_line":3`, "from 1 to 2"},
		{`"end_line":2`, `"end_line":"2"`, `: "end_line" holds a JSON string`},
		{`"after":"",`, ``, `"after" is missing`},
		{`"before":"a\nb\n",`, ``, `"before" is missing`},
		{`"checker"`, `"bot"`, `"origin" is "bot"`},
		{`[]}`, `[],"others":[{"path":"../B.java"}]}`, `has the path "../B.java"`},
		{`[]}`, `[],"others":[{"path":"B.java","candidates":["b"]}]}`, `as many "candidates"`},
		{`[]}`, `[`, "one JSON object a line"},
		{stored, `[1]`, "is a JSON array"},
	} {
		_, err := dataset.Read(strings.NewReader(stored+"\n"+strings.Replace(stored, test.old, test.new, 1)), "set.jsonl")
		if err == nil || !strings.HasPrefix(err.Error(), "set.jsonl:3: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v", test.new, err)
		}
	}
}

func TestProblemPosesAnyCodeAndMapsAnswersBack(t *testing.T) {
	for _, test := range []struct {
		language, before string
		parses           bool
	}{
		{"java", "  void f() {\n    old();\n  }\n", true},
		{"java", "A() {\n  old();\n}", true},
		{"java", "class A {\n  int a = old();\n}\n", true},
		{"java", "} else {\n  old();\n", false},
		{"python", "    def f(self):\n        old()\n", true},
		{"go", "func f() {\r\n\told()\r\n}\r\n", true},
		{"kotlin", "fun f() {\n  old()\n}\n", false},
	} {
		record := dataset.Record{Language: test.language, Before: test.before, StartLine: 2, EndLine: 2}
		problem := record.Problem()
		defect, source := problem.Request.Defect, problem.Request.Source
		tree, err := syntax.Parse(syntax.LanguageOf(defect.Path), source)
		if parses := err == nil && len(tree.Errors) == 0; parses != test.parses {
			t.Errorf("%q: parses = %v", source, parses)
		}
		start := defect.Start + strings.Index(string(source[defect.Start:defect.End]), "old")
		answer, err := problem.Answer(repair.Candidate{Edits: []repair.Edit{{Start: start, End: start + 3, Text: "fresh"}}})
		if want := strings.Replace(test.before, "old", "fresh", 1); err != nil || answer != want {
			t.Errorf("got %q, %v; want %q", answer, err, want)
		}
	}
}

func TestLanguageSpellings(t *testing.T) {
	for want, given := range map[string]string{"java": " Java ", "python": "py", "csharp": ".cs", "rust": "rust", "go": "Go"} {
		line := `{"language": "` + given + `", "origin": "reviewer ", "before": "a", "start_line": 1, "after": "b"}`
		records, err := dataset.Read(strings.NewReader(line), "a.jsonl")
		if err != nil || records[0].Language != want {
			t.Errorf("%q gave %+v, %v", given, records, err)
		}
	}
}

func TestAnIDMayBeANumber(t *testing.T) {
	const line = `{"id": 90071992547409931, "language": "go", "origin": "reviewer", "before": "a", "start_line": 1, "after": "b"}`
	if records, err := dataset.Read(strings.NewReader(line), "a.jsonl"); err != nil || records[0].ID != "90071992547409931" {
		t.Errorf("got %+v, %v", records, err)
	}
}
