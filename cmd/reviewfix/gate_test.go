package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// scriptedModel is an endpoint that knows a function by a word in the prompt, and gives its answers in turn.
// It repeats the last one.
type scriptedModel struct {
	sync.Mutex
	answers map[string][]string
	prompts map[string][]string
}

func (m *scriptedModel) flags(t *testing.T) []string {
	m.prompts = map[string][]string{}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	// This prompt shows one function alone.
	return []string{"--model-url", server.URL, "--model", "scripted", "--prompt", "p7"}
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Lock()
	defer m.Unlock()
	prompt, _ := io.ReadAll(r.Body)
	for word, answers := range m.answers {
		if strings.Contains(string(prompt), word) {
			answer, _ := json.Marshal("```\n" + answers[min(len(m.prompts[word]), len(answers)-1)] + "\n```")
			m.prompts[word] = append(m.prompts[word], string(prompt))
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %s}}]}`, answer)
			return
		}
	}
	http.Error(w, "no answer is scripted", http.StatusBadRequest)
}

// wantRetries checks that the model was asked about a function again with the error, until it was right or repeated itself.
func (m *scriptedModel) wantRetries(t *testing.T, word, failure string) {
	t.Helper()
	prompts := m.prompts[word]
	wasRetried := len(prompts) >= 2 && len(prompts) <= len(m.answers[word])+1
	if !wasRetried || strings.Contains(prompts[0], failure) || !strings.Contains(prompts[1], failure) {
		t.Errorf("%s: want a retry with %q, got %q", word, failure, prompts)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// verdictsIn lists the suggestions of `reviewfix fix` as "LINES CHECKS", and then its skips as "REASON: DETAIL".
func verdictsIn(t *testing.T, dir string, args ...string) []string {
	t.Helper()
	var result struct {
		Suggestions []struct{ Lines, Checks []string }
		Skipped     []struct{ Reason, Detail string }
	}
	if err := json.Unmarshal([]byte(run(t, dir, append([]string{"reviewfix", "fix", "--format=json"}, args...)...)), &result); err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for _, suggestion := range result.Suggestions {
		verdicts = append(verdicts, fmt.Sprint(strings.Fields(strings.Join(suggestion.Lines, " ")), suggestion.Checks))
	}
	for _, skip := range result.Skipped {
		verdicts = append(verdicts, skip.Reason+": "+skip.Detail)
	}
	return verdicts
}

func wantVerdicts(t *testing.T, got []string, openings ...string) {
	t.Helper()
	if !slices.EqualFunc(got, openings, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(openings, "\n"))
	}
}

func TestAnAnswerThatDoesNotCompileGoesBackAndIsWithheld(t *testing.T) {
	hurryJava(t)
	method := func(name, value string) string {
		return fmt.Sprintf("    int %s(List<String> xs) {\n        return %s;\n    }", name, value)
	}
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"Cart.java": "import java.util.List;\nclass Cart {\n    boolean empty(List<String> xs) { return xs.size() == 0; }\n" +
			method("hopeless", "1") + "\n" + method("teachable", "2") + "\n" + method("quick", "3") + "\n}\n",
		"pmd.xml": `<pmd version="7.19.0"><file name="Cart.java">
			<violation rule="UseCollectionIsEmpty" beginline="3" begincolumn="45" endline="3" endcolumn="54"/>
			<violation rule="MagicNumber" beginline="5">Count the items</violation>
			<violation rule="MagicNumber" beginline="8">Count the items</violation>
			<violation rule="MagicNumber" beginline="11">Count the items</violation></file></pmd>`,
	})
	model := scriptedModel{answers: map[string][]string{
		"hopeless":  {method("hopeless", "xs.length()"), method("hopeless", "xs.count()")},
		"teachable": {method("teachable", "xs"), method("teachable", "xs.size() * 2")},
		"quick":     {method("quick", "xs.size()")},
	}}
	wantVerdicts(t, verdictsIn(t, dir, append(model.flags(t), "--report=pmd.xml", "--no-compile", "--build=javac Cart.java")...),
		"[boolean empty(List<String> xs) { return xs.isEmpty(); }] [parse build]",
		"[return xs.size() * 2;] [parse build]",
		"[return xs.size();] [parse build]",
		"build-failed: Cart.java:5: error: cannot find symbol\n        return xs.count();")
	model.wantRetries(t, "hopeless", "cannot find symbol")
	model.wantRetries(t, "teachable", "incompatible types")
	if _, err := os.Stat(filepath.Join(dir, "Cart.class")); err == nil {
		t.Error("the build ran in the user's tree")
	}
}

func TestCheckKeepsOnlyFixesThatEndTheirFindingAndBringNoneAsImportant(t *testing.T) {
	function := func(name string, body ...string) string {
		return fmt.Sprintf("func %s(on bool) {\n\t%s\n}", name, strings.Join(body, "\n\t"))
	}
	source := "package m\n\nvar save func(bool) error\n\nvar must func(error)\n"
	for _, name := range []string{"Minor", "Second", "Remains", "Major", "Broken"} {
		source += "\n" + function(name, "save(on)") + "\n"
	}
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"go.mod": "module m\n\ngo 1.22\n", "m.go": source,
		".golangci.yml": "version: '2'\nlinters: {disable: [unused]}\n" +
			"severity: {default: error, rules: [{linters: [staticcheck], severity: note}]}\n",
	})
	model := scriptedModel{answers: map[string][]string{
		"Minor(":   {function("Minor", "must(save(on == true))")},
		"Second(":  {function("Second", "save(!on)"), function("Second", "must(save(on))")},
		"Remains(": {function("Remains", "save(!on)")},
		"Major(":   {function("Major", "must(save(on))", "on = false")},
		"Broken(":  {function("Broken", "handle(save(on))")},
	}}
	wantVerdicts(t, verdictsIn(t, dir, append(model.flags(t), "--check=golangci-lint")...),
		"[must(save(on == true))] [parse compile analyze]",
		"[must(save(on))] [parse compile analyze]",
		"finding-remains: golangci-lint still reports errcheck",
		"new-finding: golangci-lint then reports ineffassign",
		"compile-failed: m.go:24: undefined: handle")
	model.wantRetries(t, "Second(", "still reports errcheck")
	model.wantRetries(t, "Major(", "ineffectual assignment")
	model.wantRetries(t, "Broken(", "undefined: handle")
}
