package pointer

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// toyRecord is a made-up method, with a comment that asks for a deletion, an insertion or another name.
func toyRecord(random *rand.Rand) (request repair.Request, fixed string) {
	name := func() string {
		return string([]byte{byte('a' + random.IntN(26)), byte('a' + random.IntN(26)), byte('a' + random.IntN(26))})
	}
	lines := []string{
		"class A {", "  void run() {", "    " + name() + "();", "    " + name() + "();", "    " + name() + "();", "  }", "}", "",
	}
	source, line, comment := strings.Join(lines, "\n"), 3+random.IntN(3), ""
	switch marked, other := &lines[line-1], name(); random.IntN(3) {
	case 0:
		comment, *marked = "remove this", "-"
	case 1:
		comment, *marked = "lock first", "    lock();\n"+*marked
	default:
		comment, *marked = "call "+other+" instead", "    "+other+"();"
	}
	return commentOn("A.java", source, line, comment), strings.Replace(strings.Join(lines, "\n"), "-\n", "", 1)
}

func writeToyExamples(t *testing.T, file string, count int, random *rand.Rand) []Example {
	var content bytes.Buffer
	encoder, examples := json.NewEncoder(&content), make([]Example, count)
	must(t, encoder.Encode(Header{Version, DefaultSettings(), []string{".java"}}))
	for i := range examples {
		request, fixed := toyRecord(random)
		examples[i] = DefaultSettings().Example(request, []byte(fixed))
		must(t, encoder.Encode(examples[i]))
	}
	must(t, os.WriteFile(file, content.Bytes(), 0o644))
	return examples
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func python(t *testing.T, arguments ...string) []byte {
	command := exec.CommandContext(t.Context(), "train-python", arguments...)
	var log bytes.Buffer
	command.Dir, command.Env, command.Stderr = "../../train", append(os.Environ(), "OMP_NUM_THREADS=1"), &log
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v (scripts/install-tools installs the trainer)\n%s", err, &log)
	}
	return output
}

func TestModelTrainedByPyTorch(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	train, development := filepath.Join(folder, "train.jsonl"), filepath.Join(folder, "development.jsonl")
	writeToyExamples(t, train, 400, random)
	examples := writeToyExamples(t, development, 20, random)
	python(t, "-m", "pointer", train, development, "--out", folder,
		"--size", "32", "--epochs", "8", "--batch-size", "16", "--learning-rate", "0.02", "--dropout", "0")
	engine, err := Load(folder)
	must(t, err)

	t.Run("Go finds the same beams", func(t *testing.T) {
		theirs := json.NewDecoder(bytes.NewReader(python(t, "-m", "pointer.beams", folder, development)))
		for _, example := range examples {
			compareBeams(t, engine, example, theirs)
		}
	})
	t.Run("it answers in the file's own layout", func(t *testing.T) { checkAnswers(t, engine) })
	t.Run("its candidates are distinct and parse", func(t *testing.T) { checkCandidates(t, *engine) })
	t.Run("it declines", func(t *testing.T) { checkDeclines(t, *engine) })
}

func compareBeams(t *testing.T, engine *Engine, example Example, theirs *json.Decoder) {
	var want []struct {
		Probability float64
		Changes     []Change
	}
	must(t, theirs.Decode(&want))
	anything := func([]Change) bool { return true }
	got, err := search{DefaultWidth, engine.header.OutputTokens, 0, anything}.run(t.Context(), engine.network, example)
	must(t, err)
	if len(got) != DefaultWidth || len(want) != DefaultWidth {
		t.Fatalf("Go has %d beams and PyTorch %d", len(got), len(want))
	}
	for i, beam := range got {
		if !slices.EqualFunc(beam.changes, want[i].Changes, sameChange) || math.Abs(beam.probability/want[i].Probability-1) > 1e-3 {
			t.Errorf("beam %d of %q: Go has %v %v, PyTorch %v", i, example.Words, beam.probability, beam.changes, want[i])
		}
	}
}

func sameChange(a, b Change) bool {
	return a.From == b.From && a.To == b.To && slices.Equal(a.Words, b.Words)
}

const tabbed = "class B {\r\n\tint field;\r\n\tvoid run() {\r\n\t\topen();\r\n\t\tread();\r\n\t\tshut();\r\n\t}\r\n}\r\n"

func checkAnswers(t *testing.T, engine *Engine) {
	for comment, lines := range map[string]string{
		"remove this":        "",
		"lock first":         "\t\tlock();\r\n\t\tread();\r\n",
		"call fetch instead": "\t\tfetch();\r\n", // The name is in no vocabulary, so it has to be copied.
	} {
		answer, err := engine.Propose(t.Context(), commentOn("B.java", tabbed, 5, comment))
		if err != nil || len(answer.Candidates) == 0 {
			t.Fatalf("%s: %v, %v", comment, answer, err)
		}
		got, err := repair.Apply([]byte(tabbed), answer.Candidates[0].Edits)
		if want := strings.Replace(tabbed, "\t\tread();\r\n", lines, 1); err != nil || string(got) != want || answer.Candidates[0].Safe {
			t.Errorf("%s: got %q, %v from %v", comment, got, err, answer)
		}
	}
}

func checkCandidates(t *testing.T, engine Engine) {
	engine.Threshold = 0
	for _, engine.Width = range []int{1, 5, 10} {
		answer, err := engine.Propose(t.Context(), commentOn("B.java", tabbed, 5, "call fetch instead"))
		must(t, err)
		texts := map[string]bool{}
		for _, candidate := range answer.Candidates {
			fixed, err := repair.Apply([]byte(tabbed), candidate.Edits)
			must(t, err)
			if tree, err := syntax.Parse(syntax.Java, fixed); err != nil || len(tree.Errors) > 0 || string(fixed) == tabbed {
				t.Errorf("the candidate %q does not parse or changes nothing", fixed)
			}
			texts[string(fixed)] = true
		}
		if len(texts) != engine.Width {
			t.Errorf("%d distinct candidates from %d beams", len(texts), engine.Width)
		}
	}
}

func checkDeclines(t *testing.T, engine Engine) {
	for _, test := range []struct {
		reason string
		change func(*Engine, *repair.Request)
	}{
		{"low-confidence", func(e *Engine, _ *repair.Request) { e.Threshold = 1 }},
		{"other-language", func(_ *Engine, r *repair.Request) { r.Defect.Path = "b.py" }},
		{"has-suggestion", func(_ *Engine, r *repair.Request) { r.Defect.Message += "\n```suggestion\n```" }},
		{"discussion", func(_ *Engine, r *repair.Request) { r.Defect.Replies = []string{"No, it is needed."} }},
		{"", func(_ *Engine, r *repair.Request) { r.Defect.Origin = repair.Checker }},
		{"", func(_ *Engine, r *repair.Request) { r.Previous = &repair.Candidate{} }},
		{"", func(_ *Engine, r *repair.Request) { *r = commentOn("B.java", "\n\n", 1, "remove this") }},
	} {
		engine, request := engine, commentOn("B.java", tabbed, 5, "remove this")
		test.change(&engine, &request)
		answer, err := engine.Propose(t.Context(), request)
		if reason, _, _ := strings.Cut(answer.Reason, ":"); err != nil || len(answer.Candidates) > 0 || reason != test.reason {
			t.Errorf("got %v, %v, want the reason %q", answer, err, test.reason)
		}
	}
}
