// Package modeltest is a stand-in for an OpenAI-compatible endpoint. It refuses what the real servers refuse.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// Kind is the server whose habits the stand-in has.
type Kind string

// The kinds of server.
const (
	OpenAI    Kind = "openai"
	Reasoning Kind = "reasoning" // One of OpenAI's reasoning models.
	Azure     Kind = "azure"     // The older form of address, which names a deployment.
	VLLM      Kind = "vllm"
	LlamaCpp  Kind = "llama.cpp" // A release that gives one choice only.
	Ollama    Kind = "ollama"
)

// Call is a request as the server understood it.
type Call struct {
	Model               string
	Prompt              string
	Messages            []struct{ Role, Content string }
	Stop                []string
	Temperature         *float64
	N                   int
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	// Logprobs is true in a chat, and a number in a completion.
	Logprobs any
	// Body is the request as it was sent.
	Body string `json:"-"`
}

// Server is the stand-in. Its fields are set before Start. A token is four bytes here.
type Server struct {
	Kind Kind
	// Key, if set, is required.
	Key string
	// Context, if set, is how many tokens a prompt and its longest answer may have.
	Context int
	// Longest, if set, is how many tokens may be asked for in an answer.
	Longest int
	// Keeps, if set, is how many tokens of a prompt the server reads. It drops the rest without a word.
	Keeps int
	// Thinks is how many tokens the model spends before it answers.
	Thinks int
	// Probability, if set, is that of each answer. Without it the server ignores a request for probabilities.
	Probability float64
	// Answer writes one choice.
	Answer func(Call) string
	// Faults handle the first requests, one each.
	Faults []http.HandlerFunc

	mutex sync.Mutex
	calls []Call
}

// Start serves until the test ends, and returns the address for --model-url.
func (s *Server) Start(cleanup func(func())) string {
	base, query := "/v1", ""
	if s.Kind == Azure {
		base, query = "/openai/deployments/fixer", "?api-version=2024-10-21"
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+base+"/chat/completions", s.serve)
	mux.HandleFunc("POST "+base+"/completions", s.serve)
	server := httptest.NewServer(mux)
	cleanup(server.Close)
	return server.URL + base + query
}

// Calls returns the requests so far, the refused ones too.
func (s *Server) Calls() []Call {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.calls)
}

// Reply is a handler that sends a body, after headers given as names and values.
func Reply(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		for header := range slices.Chunk(headers, 2) {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Error is a handler that sends an error in OpenAI's form.
func Error(status int, code, message string, headers ...string) http.HandlerFunc {
	body := fmt.Sprintf(`{"error":{"message":%q,"type":"invalid_request_error","param":null,"code":%q}}`, message, code)
	return Reply(status, body, headers...)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	call := Call{N: 1, Body: string(body)}
	err := json.Unmarshal(body, &call)
	for _, message := range call.Messages {
		call.Prompt += message.Content
	}
	s.mutex.Lock()
	index := len(s.calls)
	s.calls = append(s.calls, call)
	s.mutex.Unlock()

	switch refusal := s.refusal(call, r); {
	case index < len(s.Faults):
		s.Faults[index](w, r)
	case err != nil:
		Error(http.StatusBadRequest, "", err.Error())(w, r)
	case refusal != nil:
		refusal(w, r)
	default:
		Reply(http.StatusOK, s.completion(call))(w, r)
	}
}

const bad = http.StatusBadRequest

func (s *Server) refusal(call Call, r *http.Request) http.HandlerFunc {
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if s.Kind == Azure {
		key = r.Header.Get("Api-Key")
	}
	switch {
	case s.Key != "" && key != s.Key:
		return Error(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+key)
	case s.Kind == Azure && !r.URL.Query().Has("api-version"):
		return Error(http.StatusNotFound, "404", "Resource not found")
	case s.Kind == Reasoning && strings.Contains(call.Body, `"max_tokens"`):
		return Error(bad, "unsupported_parameter",
			"Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
	case s.Kind == Reasoning && call.Temperature != nil && *call.Temperature != 1:
		return Error(bad, "unsupported_value",
			"Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.")
	case s.Kind == Reasoning && call.Logprobs != nil:
		return Error(http.StatusForbidden, "", "You are not allowed to request logprobs from this model")
	case call.Logprobs != nil && (call.Logprobs == true) != (call.Messages != nil):
		return Error(bad, "invalid_type", "Invalid type for 'logprobs'")
	}
	return s.beyondLimits(call)
}

func (s *Server) beyondLimits(call Call) http.HandlerFunc {
	switch greedy := call.Temperature != nil && *call.Temperature == 0; {
	case s.Kind == VLLM && call.N > 1 && greedy:
		return vllmError("n must be 1 when using greedy sampling")
	case s.Kind == VLLM && s.Context > 0 && call.MaxTokens > s.Context:
		message := fmt.Sprintf("max_tokens=%d cannot be greater than max_model_len=max_total_tokens=%d.", call.MaxTokens, s.Context)
		return Reply(bad, fmt.Sprintf(`{"error":{"message":%q,"type":"BadRequestError","param":"max_tokens","code":400}}`, message))
	case s.Longest > 0 && call.MaxTokens > s.Longest:
		return Error(bad, "", fmt.Sprintf("Invalid max_tokens value, the valid range of max_tokens is [1, %d]", s.Longest))
	case s.Kind == LlamaCpp && call.N > 1:
		return Reply(http.StatusInternalServerError,
			`{"error":{"code":500,"message":"Only one completion choice is allowed","type":"server_error"}}`)
	case s.Context > 0 && len(call.Prompt)/4+call.MaxTokens > s.Context:
		return s.tooLong()
	}
	return nil
}

// tooLong is how each kind of server says that a prompt does not fit.
func (s *Server) tooLong() http.HandlerFunc {
	message := fmt.Sprintf("This model's maximum context length is %d tokens.", s.Context)
	switch s.Kind {
	case VLLM:
		return vllmError(message)
	case LlamaCpp:
		return Reply(bad,
			`{"error":{"code":400,"message":"request too large","type":"exceed_context_size_error","n_prompt_tokens":9,"n_ctx":8}}`)
	case Ollama:
		return Error(bad, "", "the prompt is longer than the context length currently available to the model")
	}
	return Error(bad, "context_length_exceeded", message)
}

func vllmError(message string) http.HandlerFunc {
	return Reply(bad, fmt.Sprintf(`{"object":"error","message":%q,"type":"BadRequestError","param":null,"code":400}`, message))
}

func (s *Server) completion(call Call) string {
	limit := call.MaxTokens
	switch {
	case s.Kind == Ollama:
		call.N = 1
	case call.MaxCompletionTokens > 0:
		limit = call.MaxCompletionTokens
	case limit == 0 && call.Messages == nil:
		limit = 16
	}
	choices, tokens := []any{}, 0
	for range call.N {
		text, finish := s.Answer(call), "stop"
		for _, stop := range call.Stop {
			text, _, _ = strings.Cut(text, stop)
		}
		if limit > 0 && len(text) > 4*(limit-s.Thinks) {
			text, finish = text[:4*max(limit-s.Thinks, 0)], "length"
		}
		choice := map[string]any{"finish_reason": finish, "text": text}
		if call.Messages != nil {
			choice = map[string]any{"finish_reason": finish, "message": map[string]any{"role": "assistant", "content": text}}
		}
		if call.Logprobs != nil && s.Probability > 0 {
			choice["logprobs"] = s.logprobs(call, text)
		}
		choices, tokens = append(choices, choice), tokens+len(text)/4
	}
	usage := map[string]int{"prompt_tokens": min(len(call.Prompt)/4, cmp.Or(s.Keeps, math.MaxInt)), "completion_tokens": tokens}
	reply, _ := json.Marshal(map[string]any{"choices": choices, "usage": usage})
	return string(reply)
}

// logprobs spreads the probability over two tokens, after those of any thinking.
func (s *Server) logprobs(call Call, text string) map[string]any {
	tokens, half := []string{strings.Repeat("hmm ", s.Thinks) + text[:len(text)/2], text[len(text)/2:]}, math.Log(s.Probability)/2
	if call.Messages == nil && s.Kind != LlamaCpp {
		return map[string]any{"tokens": tokens, "token_logprobs": []float64{half, half}}
	}
	return map[string]any{"content": []map[string]any{{"token": tokens[0], "logprob": half}, {"token": tokens[1], "logprob": half}}}
}
