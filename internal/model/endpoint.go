package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	openai "github.com/sashabaranov/go-openai"
	"golang.org/x/sync/semaphore"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	// thinkingTokens is the room that a model gets to think, which servers count against the answer's length.
	// A server that has less gets half as much, down to leastThinkingTokens, and then none.
	thinkingTokens, leastThinkingTokens = 16384, 1024
	sampleTemperature                   = 0.8
	// After maxFailures questions in a row have failed, with their retries, the endpoint counts as dead.
	maxFailures = 3
)

// query is what is asked, apart from any server's quirks. Its exported fields are the key in the cache.
type query struct {
	Prompt    string   `json:"prompt"`
	Stop      []string `json:"stop"`
	MaxTokens int      `json:"max_tokens"`
	Count     int      `json:"count"`
	// Rated asks for the likeliest answer's probability. If there is none, NeedsConfidence asks for samples.
	Rated           bool `json:"rated,omitempty"`
	NeedsConfidence bool `json:"needs_confidence,omitempty"`
	// leastTokens takes the place of MaxTokens if the model's context has no room for that.
	leastTokens int
}

// smaller halves the room to think. It reports false if none is left to give up.
func (q query) smaller() (query, bool) {
	room := q.MaxTokens - q.leastTokens
	if q.MaxTokens = q.leastTokens; room > leastThinkingTokens {
		q.MaxTokens += room / 2
	}
	return q, q.leastTokens > 0 && room > 0
}

// size is how much a query asks of a server: the prompt's bytes, and the answer's tokens.
type size struct{ prompt, answer int }

type answers struct {
	Choices      []choice `json:"choices"`
	PromptTokens int      `json:"prompt_tokens"`
	AnswerTokens int      `json:"answer_tokens"`
}

// heldSecret is the Finish of a choice in which a secret was hidden. As a fix, it would write the stars into the code.
const heldSecret = "secret"

type choice struct {
	Text   string `json:"text"`
	Finish string `json:"finish"`
	// Probability is that of all its tokens together, if it is known.
	Probability *float64 `json:"probability,omitempty"`
}

type endpoint struct {
	config Config
	// base has no query and no user, so it may be shown.
	base      url.URL
	transport transport
	slots     *semaphore.Weighted

	mutex    sync.Mutex
	quirks   quirks
	refused  []size
	failures int
	// cutAt is the tokens to which the server last cut a prompt.
	cutAt atomic.Int64
	dead  error
}

var operationSuffix = regexp.MustCompile(`(/(chat/)?completions)?/*$`)

func newEndpoint(config Config) (*endpoint, error) {
	address, err := url.Parse(strings.TrimSpace(config.URL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("--model-url must be an http or https address, such as http://localhost:8080/v1")
	}
	base := url.URL{Scheme: address.Scheme, Host: address.Host, Path: operationSuffix.ReplaceAllString(address.Path, "")}
	return &endpoint{config: config, base: base, transport: newTransport(config, address),
		slots: semaphore.NewWeighted(int64(max(config.Concurrency, 1)))}, nil
}

// identity tells apart the endpoints that may answer one query differently.
func (e *endpoint) identity() string {
	return fmt.Sprintf("%s %q completion=%t", &e.base, e.config.Model, e.config.Completion)
}

// ask gets the likeliest answer first, then samples until there are enough. Its error is a refusal or names the endpoint.
func (e *endpoint) ask(ctx context.Context, asked query) (answers, error) {
	if err := e.slots.Acquire(ctx, 1); err != nil {
		return answers{}, err
	}
	defer e.slots.Release(1)
	if _, dead := e.state(); dead != nil {
		return answers{}, dead
	}
	all, err := e.adapting(ctx, asked, 0, 1)
	samples := asked
	samples.Rated = false
	for err == nil && len(all.Choices) < asked.wanted(all.Choices[0]) {
		// Ollama ignores n, and sends one choice.
		var more answers
		more, err = e.adapting(ctx, samples, sampleTemperature, asked.wanted(all.Choices[0])-len(all.Choices))
		all = answers{append(all.Choices, more.Choices...), all.PromptTokens + more.PromptTokens, all.AnswerTokens + more.AnswerTokens}
	}
	if ctx.Err() != nil {
		return answers{}, ctx.Err()
	}
	return all, e.record(err)
}

func (e *endpoint) state() (quirks, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.quirks, e.dead
}

// record counts failures, and words them for the user.
func (e *endpoint) record(err error) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if _, refused := errors.AsType[*repair.Refusal](err); err == nil || refused {
		e.failures = 0
		return err
	}
	problem := problemOf(err)
	err = fmt.Errorf("the model at %s failed: %s", &e.base, text.Shorten(text.Printable(e.config.redact(problem.String())), 500))
	if e.failures++; e.failures >= maxFailures || problem.permanent() {
		e.dead = err
	}
	return err
}

// adapting sends a request again for as long as the server's complaint shows how to mend it.
func (e *endpoint) adapting(ctx context.Context, asked query, temperature float64, count int) (answers, error) {
	quirks, _ := e.state()
	for {
		if smaller, canShrink := asked.smaller(); canShrink && e.hasRefused(asked) {
			asked = smaller
			continue
		}
		got, err := e.send(ctx, asked, quirks, quirks.settings(asked, temperature, count))
		if err == nil {
			e.mutex.Lock()
			e.quirks |= quirks
			e.mutex.Unlock()
			if e.wasCut(asked.Prompt, got.PromptTokens) {
				return answers{}, tooLong
			}
			return got, nil
		}
		problem := problemOf(err)
		_, canShrink := asked.smaller()
		switch quirk := problem.quirk(e.base.Path == "", count, quirks.rates(asked)); {
		case problem.tooLong() && canShrink:
			e.mutex.Lock()
			e.refused = append(e.refused, size{len(asked.Prompt), asked.MaxTokens})
			e.mutex.Unlock()
		case problem.tooLong():
			return answers{}, tooLong
		case problem.filtered():
			return answers{}, filtered
		case problem.garbled():
			return answers{}, garbled
		case quirks|quirk != quirks:
			quirks |= quirk
		default:
			return answers{}, err
		}
	}
}

// hasRefused reports whether a query that was no larger has been too large. That holds for a limit on the context, and for one on answers.
func (e *endpoint) hasRefused(asked query) bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return slices.ContainsFunc(e.refused, func(s size) bool { return s.prompt <= len(asked.Prompt) && s.answer <= asked.MaxTokens })
}

func (e *endpoint) send(ctx context.Context, asked query, quirks quirks, settings map[string]any) (got answers, err error) {
	config := openai.DefaultConfig(e.config.Key)
	if config.BaseURL = e.base.String(); quirks&needsVersion != 0 {
		config.BaseURL += "/v1"
	}
	settings["model"] = e.config.Model
	if quirks.rates(asked) && e.config.Completion {
		settings["logprobs"] = 1
	} else if quirks.rates(asked) {
		settings["logprobs"], settings["top_logprobs"] = true, 1
	}
	var reply bytes.Buffer // go-openai drops the probabilities of llama.cpp's completions.
	config.HTTPClient = doer(func(request *http.Request) (*http.Response, error) {
		response, err := e.transport.do(request, settings)
		if err == nil {
			response.Body = io.NopCloser(io.TeeReader(response.Body, &reply)) // The transport has read and closed the real one.
		}
		return response, err
	})
	if client := openai.NewClientWithConfig(config); e.config.Completion {
		got, err = complete(ctx, client, asked)
	} else {
		got, err = chat(ctx, client, asked)
	}
	if err == nil && len(got.Choices) == 0 {
		err = errors.New("its reply has no choices; check that --model-url is an OpenAI-compatible endpoint")
	}
	if err == nil && quirks.rates(asked) {
		got.Choices[0].Probability = probabilityOf(reply.Bytes(), got.Choices[0].Text)
	}
	for i, each := range got.Choices {
		if hidden := e.config.redact(each.Text); hidden != each.Text {
			got.Choices[i] = choice{Text: hidden, Finish: heldSecret}
		}
	}
	return got, err
}

func chat(ctx context.Context, client *openai.Client, asked query) (answers, error) {
	// No system message: some models refuse one.
	messages := []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: asked.Prompt}}
	response, err := client.CreateChatCompletion(ctx, openai.ChatCompletionRequest{Messages: messages})
	got := answers{PromptTokens: response.Usage.PromptTokens, AnswerTokens: response.Usage.CompletionTokens}
	for _, each := range response.Choices {
		content := each.Message.Content
		for _, part := range each.Message.MultiContent {
			content += part.Text
		}
		got.Choices = append(got.Choices, choice{Text: content, Finish: string(each.FinishReason)})
	}
	return got, err
}

func complete(ctx context.Context, client *openai.Client, asked query) (got answers, err error) {
	response, err := client.CreateCompletion(ctx, openai.CompletionRequest{Prompt: asked.Prompt, Stop: asked.Stop})
	if response.Usage != nil {
		got = answers{PromptTokens: response.Usage.PromptTokens, AnswerTokens: response.Usage.CompletionTokens}
	}
	for _, each := range response.Choices {
		got.Choices = append(got.Choices, choice{Text: each.Text, Finish: each.FinishReason})
	}
	return got, err
}
