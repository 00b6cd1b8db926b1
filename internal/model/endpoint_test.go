package model

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reviewfix/internal/model/modeltest"
)

func faults(handlers ...http.HandlerFunc) []http.HandlerFunc { return handlers }

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "100")
	_, _ = io.WriteString(w, `{"choices":`)
}

func busy(status int) http.HandlerFunc {
	return modeltest.Error(status, "", "busy", "Retry-After-Ms", "1")
}

var kinds = []modeltest.Kind{modeltest.OpenAI, modeltest.Reasoning, modeltest.Azure, modeltest.VLLM, modeltest.LlamaCpp, modeltest.Ollama}

func TestEachServerGivesTheLikeliestAnswerAndThenSamples(t *testing.T) {
	for _, kind := range kinds {
		t.Run(string(kind), func(t *testing.T) {
			var answers atomic.Int64
			server := &modeltest.Server{Kind: kind, Key: key,
				Answer: func(modeltest.Call) string { return returning(2 + int(answers.Add(1)-1)%3) }}
			config := start(t, server)
			// go-openai would refuse max_tokens and n for a model of this name.
			config.Model, config.Candidates, config.Retries = "o1-tuned", 3, 0
			engine := newEngine(t, config)
			expect(t, outcome(t, engine, request("more")), "return 2; return 3; return 4;")
			first := server.Calls()[0]
			if first.Temperature == nil || *first.Temperature != 0 || first.MaxTokens == 0 || first.Model != config.Model {
				t.Errorf("sent %s", first.Body)
			}

			// What the server refused is not sent again.
			before, calls := len(server.Calls()), 2
			if kind == modeltest.LlamaCpp || kind == modeltest.Ollama {
				calls = 3
			}
			expect(t, outcome(t, engine, request("more")), "return 2; return 3; return 4;")
			expectCalls(t, server, before+calls)
		})
	}
}

func TestEachServersContextLimitIsASkip(t *testing.T) {
	for _, kind := range slices.DeleteFunc(slices.Clone(kinds), func(kind modeltest.Kind) bool { return kind == modeltest.Reasoning }) {
		engine := newEngine(t, start(t, &modeltest.Server{Kind: kind, Context: 512}))
		for range maxFailures {
			expect(t, outcome(t, engine, request(strings.Repeat("more ", 500))), "too-long: ")
		}
		// This one fits once it gives up the room to think.
		expect(t, outcome(t, engine, request("more")), "return 2;")
	}
}

func TestAModelThatThinksHasRoomOnEachServer(t *testing.T) {
	for _, kind := range kinds {
		expect(t, outcome(t, newEngine(t, start(t, &modeltest.Server{Kind: kind, Thinks: 16384})), request("more")), "return 2;")
	}
}

func TestASmallerServerGivesTheRoomThatItHas(t *testing.T) {
	for _, server := range []*modeltest.Server{{Kind: modeltest.VLLM, Context: 8192, Thinks: 4000}, {Longest: 8192, Thinks: 4000}} {
		engine := newEngine(t, start(t, server))
		expect(t, outcome(t, engine, request("more")), "return 2;")
		refused := len(server.Calls()) - 1
		expect(t, outcome(t, engine, request("more yet")), "return 2;")
		expectCalls(t, server, refused+2)
	}
}

func TestCompletionStopsAtAPromptOfTheModelsOwn(t *testing.T) {
	server := &modeltest.Server{Answer: func(modeltest.Call) string { return returning(2) + strings.Repeat("\n<Buggy Code>\nint x;", 999) }}
	config := start(t, server)
	config.Completion = true
	expect(t, outcome(t, newEngine(t, config), request("more")), "return 2;")
	if call := server.Calls()[0]; call.Messages != nil || !strings.HasSuffix(call.Prompt, "<Fixed Code>\n") {
		t.Errorf("sent %s", call.Body)
	}
	config.MaxTokens = 4
	expect(t, outcome(t, newEngine(t, config), request("more")), "cut-off: ")
}

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	config := start(t, &modeltest.Server{})
	host := strings.TrimSuffix(config.URL, "/v1")
	for _, suffix := range []string{"", "/", "/v1/", "/v1/chat/completions", "/v1\n"} {
		config.URL = host + suffix
		expect(t, outcome(t, newEngine(t, config), request("more")), "return 2;")
	}
	config.URL = host + "/v2"
	expect(t, outcome(t, newEngine(t, config), request("more")), "check --model-url")
	for _, config.URL = range []string{strings.TrimPrefix(host, "http://"), "file:///model", "http://"} {
		if _, err := New(config); err == nil {
			t.Errorf("%s is accepted", config.URL)
		}
	}
}

func TestFaults(t *testing.T) {
	choice := func(fields string) http.HandlerFunc { return modeltest.Reply(200, `{"choices":[{`+fields+`}]}`) }
	inside := func(failure string) http.HandlerFunc {
		return modeltest.Reply(200, `{"error":`+failure+`}`, "Retry-After-Ms", "1")
	}
	for name, test := range map[string]struct {
		faults []http.HandlerFunc
		want   string
		calls  int
	}{
		"rate limit, then loading": {faults(busy(429), busy(503)), "return 2;", 3},
		"timeout and conflict":     {faults(busy(408), busy(409)), "return 2;", 3},
		"retries run out":          {faults(busy(500), busy(502), busy(503)), "503 Service Unavailable: busy", 3},
		"connection lost":          {faults(hangUp), "return 2;", 2},
		"reply breaks off":         {faults(breakOff), "return 2;", 2},
		"told not to retry":        {faults(modeltest.Error(500, "", "broken", "X-Should-Retry", "false")), "broken", 1},
		"no quota":                 {faults(modeltest.Error(429, "insufficient_quota", "pay up")), "pay up", 1},
		"bad request":              {faults(modeltest.Error(400, "", "no such field")), "no such field", 1},
		"terminal codes":           {faults(modeltest.Reply(403, "a\x1b[2J\n::error::b")), "403 Forbidden", 1},
		"redirect":                 {faults(modeltest.Reply(307, "", "Location", "/v1/chat/completions")), "it redirects to /v1", 1},
		"a web page":               {faults(modeltest.Reply(200, "<html>")), "its reply is not JSON", 1},
		"no choices":               {faults(modeltest.Reply(200, "{}")), "its reply has no choices", 1},
		"a limit inside a 200":     {faults(inside(`{"code":429,"message":"slow down"}`), inside(`"overloaded"`)), "return 2;", 3},
		"a refusal inside a 200":   {faults(inside(`{"code":404,"message":"no provider"}`)), "Bad Request: no provider", 1},
		"too long inside a 200":    {faults(inside(`{"message":"maximum context length is 9000 tokens"}`)), "return 2;", 2},
		"an error in a choice":     {faults(choice(`"message":{"content":"return"},"error":{"code":400,"message":"broke"}`)), "broke", 1},
		"no error inside a 200":    {faults(choice(`"message":{"content":"return 5;"},"error":null`)), "return 5;", 1},
		"filtered prompt":          {faults(modeltest.Error(400, "content_filter", "no")), "filtered: ", 1},
		"filtered answer":          {faults(choice(`"finish_reason":"content_filter"`)), "filtered: ", 1},
		"answer is not UTF-8":      {faults(modeltest.Error(500, "", "Failed to parse input at pos 22: x")), "garbled: ", 1},
		"null content":             {faults(choice(`"message":{"content":null},"finish_reason":"stop"`)), "empty: ", 1},
		"all spent on thinking":    {faults(choice(`"message":{"content":""},"finish_reason":"length"`)), "cut-off: ", 1},
		"content in parts":         {faults(choice(`"message":{"content":[{"type":"text","text":"return 5;"}]}`)), "return 5;", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := &modeltest.Server{Faults: test.faults}
			got := outcome(t, newEngine(t, start(t, server)), request("more"))
			expect(t, got, test.want)
			expectCalls(t, server, test.calls)
			if strings.ContainsAny(got, "\x1b\n") {
				t.Errorf("%q holds a control character", got)
			}
		})
	}
}

func TestACallTimesOutAndIsTriedAgain(t *testing.T) {
	server := &modeltest.Server{Faults: faults(hang, hang)}
	config := start(t, server)
	config.Timeout, config.Retries = 500*time.Millisecond, 1
	expect(t, outcome(t, newEngine(t, config), request("more")), "no answer in time; raise --model-timeout")
	expectCalls(t, server, 2)
}

func TestAnInterruptEndsACall(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	config := start(t, &modeltest.Server{Faults: faults(func(w http.ResponseWriter, r *http.Request) { interrupt(); hang(w, r) })})
	if _, err := newEngine(t, config).Propose(ctx, request("more")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestADeadEndpointIsLeftAlone(t *testing.T) {
	for status, calls := range map[int]int{500: maxFailures, 401: 1} {
		server := &modeltest.Server{Faults: slices.Repeat(faults(busy(status)), 10)}
		config := start(t, server)
		config.Retries = 0
		engine := newEngine(t, config)
		for range 10 {
			expect(t, outcome(t, engine, request("more")), "error: the model at "+config.URL+" failed")
		}
		expectCalls(t, server, calls)
	}
}

func TestWaitsAsTheServerAsks(t *testing.T) {
	for want, header := range map[time.Duration]http.Header{
		20 * time.Millisecond: {"Retry-After-Ms": {"20"}, "Retry-After": {"1"}},
		7 * time.Second:       {"Retry-After": {"7"}},
		6 * time.Second:       {"X-Ratelimit-Reset-Requests": {"1s"}, "X-Ratelimit-Reset-Tokens": {"6s"}},
		longestWait:           {"Retry-After": {"86400"}},
		0:                     {"Retry-After": {"Wed, 21 Oct 2015 07:28:00 GMT"}},
	} {
		if got := wait(0, 0, 0, &http.Response{StatusCode: http.StatusTooManyRequests, Header: header}); got != want {
			t.Errorf("%v: waits %v, want %v", header, got, want)
		}
	}
	if got := wait(0, 0, 2, nil); got < 3*firstWait || got > 4*firstWait {
		t.Errorf("the third wait is %v", got)
	}
}
