package model

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/model/modeltest"
	"reviewfix/internal/prompt"
	"reviewfix/repair"
)

const (
	source = "class A {\n    int limit() {\n        return 1;\n    }\n}\n"
	key    = "sk-0123456789abcdef"
)

func returning(number int) string { return fmt.Sprintf("int limit() {\n    return %d;\n}", number) }

func request(message string) repair.Request {
	return repair.Request{Source: []byte(source),
		Defect: repair.Defect{Origin: repair.Reviewer, Path: "A.java", StartLine: 3, EndLine: 3, Message: message}}
}

// start gives the configuration for a server. Unless told otherwise, the server makes limit return 2.
func start(t *testing.T, server *modeltest.Server) Config {
	if server.Answer == nil {
		server.Answer = func(modeltest.Call) string { return returning(2) }
	}
	return Config{URL: server.Start(t.Cleanup), Model: "fixer", Key: server.Key, Style: prompt.Compact, Retries: 2, MaxCalls: -1,
		Timeout: time.Minute}
}

func newEngine(t *testing.T, config Config) *Engine {
	t.Helper()
	engine, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

// outcome is the candidates' new lines, the reason that there are none, or the error.
func outcome(t *testing.T, engine *Engine, request repair.Request) string {
	answer, err := engine.Propose(t.Context(), request)
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, candidate := range answer.Candidates {
		if candidate.Safe {
			t.Error("a model's fix is called safe")
		}
		lines = append(lines, strings.TrimSpace(candidate.Edits[0].Text))
	}
	return cmp.Or(answer.Reason, strings.Join(lines, " "))
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func expectCalls(t *testing.T, server *modeltest.Server, want int) {
	t.Helper()
	if got := len(server.Calls()); got != want {
		t.Errorf("%d calls, want %d", got, want)
	}
}

func TestCandidatesAreTheDifferentUsableAnswers(t *testing.T) {
	for want, answers := range map[string][]string{
		"return 2; return 3;": {returning(2), "```java\n" + returning(2) + "\n```", returning(3)},
		"return 3;":           {returning(1), "", returning(3)},
		"unchanged: ":         {returning(1), "", "NO_CHANGE"},
		"declined: ":          {"NO_CHANGE", returning(2), returning(3)},
	} {
		var asked atomic.Int64
		config := start(t, &modeltest.Server{Answer: func(modeltest.Call) string { return answers[asked.Add(1)-1] }})
		config.Candidates = len(answers)
		if got := outcome(t, newEngine(t, config), request("more")); !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %q, want %q", answers, got, want)
		}
	}
}

func TestAskTakesAKnownRangeAndTellsTheCost(t *testing.T) {
	server := &modeltest.Server{}
	reply, err := newEngine(t, start(t, server)).Ask(t.Context(), request("more"), &fixrange.Range{First: 2, Last: 4})
	sent := server.Calls()[0].Prompt
	expect(t, sent, "[FIX_START]\n    int limit() {\n//<Comment> more\n        return 1;\n    }\n[FIX_END]")
	if err != nil || reply.Texts[0] != returning(2) || reply.PromptTokens != len(sent)/4 || reply.AnswerTokens != len(returning(2))/4 {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestCallsAreCapped(t *testing.T) {
	for _, limit := range []int{0, 2} {
		server := &modeltest.Server{}
		config := start(t, server)
		config.MaxCalls = limit
		engine := newEngine(t, config)
		for range limit {
			expect(t, outcome(t, engine, request("more")), "return 2;")
		}
		expect(t, outcome(t, engine, request("more")), "call-limit: ")
		expectCalls(t, server, limit)
	}
}

func TestCallsRunConcurrentlyUpToTheLimit(t *testing.T) {
	const limit = 3
	var running atomic.Int64
	full := make(chan struct{})
	release := sync.OnceFunc(func() { time.AfterFunc(50*time.Millisecond, func() { close(full) }) })
	config := start(t, &modeltest.Server{Answer: func(modeltest.Call) string {
		defer running.Add(-1)
		if now := running.Add(1); now > limit {
			t.Errorf("%d calls at once", now)
		} else if now == limit {
			release()
		}
		select {
		case <-full:
		case <-time.After(20 * time.Second):
			t.Error("the calls never overlapped")
		}
		return returning(2)
	}})
	config.Concurrency = limit
	engine := newEngine(t, config)
	var group sync.WaitGroup
	for range 4 * limit {
		group.Go(func() { expect(t, outcome(t, engine, request("more")), "return 2;") })
	}
	group.Wait()
}

func TestCacheSparesOnlyTheSameQuestionToTheSameModel(t *testing.T) {
	server := &modeltest.Server{Key: key}
	config := start(t, server)
	config.CacheDir = filepath.Join(t.TempDir(), "new", "cache")
	run := func(config Config, request repair.Request, calls int) {
		t.Helper()
		before := len(server.Calls())
		expect(t, outcome(t, newEngine(t, config), request), "return 2;")
		expectCalls(t, server, before+calls)
	}
	run(config, request("more"), 1)
	run(config, request("more"), 0)

	moved := request("more")
	moved.Source, moved.Defect.StartLine, moved.Defect.EndLine = []byte("package a;\n\n"+source), 5, 5
	run(config, moved, 0)
	run(config, request("still more"), 1)

	otherModel, otherAPI, otherServer := config, config, start(t, &modeltest.Server{})
	otherModel.Model, otherAPI.Completion = "larger", true
	run(otherModel, request("more"), 1)
	run(otherAPI, request("more"), 1)
	otherServer.CacheDir = config.CacheDir
	run(otherServer, request("more"), 0)

	files, _ := filepath.Glob(filepath.Join(config.CacheDir, "*"))
	if len(files) != 5 {
		t.Fatalf("%d entries, want 5", len(files))
	}
	for content, calls := range map[string]int{
		`{"version":1,"choices":[{"text":"return 2;","finish":"stop"}],"prompt_tokens":1,"answer_tokens":1}`: 0,
		`{"version":2,"choices":[{"text":"return 9;"}]}`:                                                     1,
		`{"version":1,"choi`: 1,
	} {
		for _, file := range files {
			if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		run(config, request("more"), calls)
	}
}

func TestCacheKeepsNoFailure(t *testing.T) {
	server := &modeltest.Server{Faults: faults(modeltest.Error(400, "", "not now"))}
	config := start(t, server)
	config.CacheDir = t.TempDir()
	expect(t, outcome(t, newEngine(t, config), request("more")), "not now")
	expect(t, outcome(t, newEngine(t, config), request("more")), "return 2;")
}

func TestNoSecretReachesAPrompt(t *testing.T) {
	const token = "ghp_abcdefghijkl"
	server := &modeltest.Server{Key: key}
	config := start(t, server)
	config.Redact = strings.NewReplacer(token, "***").Replace
	engine := newEngine(t, config)

	retry := request("use " + key)
	// The last reply is cut in the middle of the token.
	retry.Defect.Replies = []string{"or " + token, strings.Repeat("x", 3982) + token}
	retry.Previous, retry.Failure = &repair.Candidate{}, "the build printed "+token
	expect(t, outcome(t, engine, retry), "return 2;")
	if sent := server.Calls()[0].Body; strings.Contains(sent, key[:6]) || strings.Contains(sent, token[:6]) ||
		!strings.Contains(sent, "printed ***") {
		t.Errorf("sent %s", sent)
	}

	inCode := request("more")
	inCode.Source = []byte(strings.Replace(source, "1", `"`+token+`".length()`, 1))
	expect(t, outcome(t, engine, inCode), "secret: ")
	expectCalls(t, server, 1)
}

func TestAnAnswerThatHoldsASecretIsNoFix(t *testing.T) {
	config := start(t, &modeltest.Server{})
	config.Redact = strings.NewReplacer("2;", "***;").Replace
	expect(t, outcome(t, newEngine(t, config), request("more")), "secret: the model's answer")
}

func TestNoSecretReachesAnError(t *testing.T) {
	config := start(t, &modeltest.Server{Key: "another-key"})
	config.Key = key
	expect(t, outcome(t, newEngine(t, config), request("more")),
		"401 Unauthorized (check REVIEWFIX_API_KEY): Incorrect API key provided: ***")

	config = start(t, &modeltest.Server{Faults: faults(hangUp)})
	config.URL, config.Retries = strings.Replace(config.URL, "//", "//me:hunter2@", 1)+"?key=hunter2", 0
	if got := outcome(t, newEngine(t, config), request("more")); !strings.HasPrefix(got, "error: ") || strings.Contains(got, "hunter2") {
		t.Errorf("got %q", got)
	}
}

// inLargeFile is a request whose file has about 10,000 tokens.
func inLargeFile() repair.Request {
	large := request("more")
	large.Source = []byte(source + strings.Repeat("class Other {\n    int other() {\n        return some(thing, or, other);\n    }\n}\n",
		480))
	return large
}

func TestThePromptShrinksToTheServersContext(t *testing.T) {
	for name, server := range map[string]*modeltest.Server{
		"refused":             {Kind: modeltest.VLLM, Context: 4096},
		"cut to a third":      {Kind: modeltest.Ollama, Keeps: 3000},
		"cut by only a tenth": {Kind: modeltest.Ollama, Keeps: 8192},
	} {
		server.Answer = func(call modeltest.Call) string {
			if len(call.Prompt)/4 > server.Keeps && server.Keeps > 0 {
				return returning(666)
			}
			return returning(2)
		}
		config := start(t, server)
		config.Style = prompt.Default
		engine := newEngine(t, config)
		expect(t, name+outcome(t, engine, inLargeFile()), "return 2;")
		before := len(server.Calls())
		expect(t, name+outcome(t, engine, inLargeFile()), "return 2;")
		expectCalls(t, server, before+1)
	}
}

func TestABlockThatMisquotesTheFileGetsOneMoreTry(t *testing.T) {
	server := &modeltest.Server{Answer: func(call modeltest.Call) string {
		if strings.Contains(call.Prompt, "does not have these lines") {
			return "<<<<<<< SEARCH\n        return 1;\n=======\n        return 2;\n>>>>>>> REPLACE"
		}
		return "<<<<<<< SEARCH\n        return 0;\n=======\n        return 2;\n>>>>>>> REPLACE"
	}}
	config := start(t, server)
	config.Style = prompt.Default
	expect(t, outcome(t, newEngine(t, config), request("more")), "return 2;")
	expectCalls(t, server, 2)
}
