// Package model repairs defects with a language model behind an OpenAI-compatible endpoint.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"reviewfix/internal/prompt"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Config says which model to ask, and how much of it to ask.
type Config struct {
	URL, Model, Key string
	// Completion sends plain completions instead of chats.
	Completion bool
	Style      prompt.Style
	// Candidates is how many answers are wanted for each defect: the likeliest, then samples.
	Candidates int
	// MaxTokens bounds an answer. With 0 it follows the size of the code.
	MaxTokens int

	Concurrency, Retries int
	Timeout              time.Duration
	// MaxCalls bounds the questions of a run, those that the cache answers included. If negative there is no bound.
	MaxCalls int
	// CacheDir keeps answers between runs, unless it is empty.
	CacheDir string
	// Redact hides secrets other than Key in a text. It may be nil.
	Redact func(string) string
}

// Engine is the engine named "model".
type Engine struct {
	config   Config
	endpoint *endpoint
	cache    cache
	calls    atomic.Int64
}

// New checks the configuration. It does not contact the endpoint.
func New(config Config) (*Engine, error) {
	endpoint, err := newEndpoint(config)
	if err != nil {
		return nil, err
	}
	cache, err := openCache(config.CacheDir)
	return &Engine{config: config, endpoint: endpoint, cache: cache}, err
}

// Name implements repair.Engine.
func (*Engine) Name() string { return "model" }

// Propose implements repair.Engine.
func (e *Engine) Propose(ctx context.Context, request repair.Request) (repair.Answer, error) {
	reply, err := e.Ask(ctx, request, nil)
	return reply.Answer, err
}

// Ask is Propose for scoring: it takes a known fix range, or nil, and also returns the raw answers and their cost.
func (e *Engine) Ask(ctx context.Context, request repair.Request, known *prompt.Range) (prompt.Reply, error) {
	question, reason := prompt.New(e.config.Style, e.redacted(request), known)
	switch {
	case question == nil:
		return skip(reason), nil
	case e.config.redact(question.Code()) != question.Code():
		// Hidden, the secret would come back as a change to the code.
		return skip("secret: the code holds the value of a secret in the environment, and was not sent"), nil
	case e.calls.Add(1) > int64(e.config.MaxCalls) && e.config.MaxCalls >= 0:
		return skip(fmt.Sprintf("call-limit: the limit on calls to the model is %d; raise --model-max-calls", e.config.MaxCalls)), nil
	}
	answers, err := e.answers(ctx, question)
	if refusal, refused := errors.AsType[refusal](err); refused {
		return skip(string(refusal)), nil
	}
	if err != nil {
		return prompt.Reply{}, err
	}
	return read(question, answers, request), nil
}

// Check asks the endpoint for a few tokens, to see that address, key and model are right.
func (e *Engine) Check(ctx context.Context) error {
	_, err := e.endpoint.ask(ctx, query{Prompt: "Reply with OK.", MaxTokens: 16, Count: 1})
	return err
}

func skip(reason string) prompt.Reply { return prompt.Reply{Answer: repair.Answer{Reason: reason}} }

// shortestKey keeps a placeholder such as "ollama" or "none" from being taken for a secret.
const shortestKey = 8

func (c Config) redact(text string) string {
	if len(c.Key) >= shortestKey {
		text = strings.ReplaceAll(text, c.Key, "***")
	}
	if c.Redact != nil {
		text = c.Redact(text)
	}
	return text
}

// redacted hides secrets before the prompt shortens the texts, which could cut one in two.
func (e *Engine) redacted(request repair.Request) repair.Request {
	request.Failure, request.Defect.Message = e.config.redact(request.Failure), e.config.redact(request.Defect.Message)
	request.Defect.Replies = slices.Clone(request.Defect.Replies)
	for i, reply := range request.Defect.Replies {
		request.Defect.Replies[i] = e.config.redact(reply)
	}
	return request
}

func (e *Engine) answers(ctx context.Context, question *prompt.Prompt) (answers, error) {
	// Code takes about three bytes a token, so this leaves room for a fix that adds half as much again.
	needed := 256 + len(question.Code())/2
	asked := query{Prompt: question.Text(), Count: max(e.config.Candidates, 1), MaxTokens: cmp.Or(e.config.MaxTokens, needed+thinkingTokens)}
	asked.leastTokens = cmp.Or(e.config.MaxTokens, needed)
	if e.config.Completion {
		asked.Stop = []string{question.Stop()}
	}
	return e.cache.get(e.endpoint.identity(), asked, func() (answers, error) { return e.endpoint.ask(ctx, asked) })
}

// read makes a candidate of each different answer. If there is none, the first answer gives the reason.
func read(question *prompt.Prompt, answers answers, request repair.Request) prompt.Reply {
	reply := prompt.Reply{PromptTokens: answers.PromptTokens, AnswerTokens: answers.AnswerTokens}
	for i, choice := range answers.Choices {
		reply.Texts = append(reply.Texts, choice.Text)
		edits, reason := choice.read(question)
		if i == 0 {
			reply.Reason = reason
		}
		known := func(candidate repair.Candidate) bool { return slices.Equal(candidate.Edits, edits) }
		if reason == "" && !slices.ContainsFunc(reply.Candidates, known) {
			reply.Candidates = append(reply.Candidates, repair.Candidate{Edits: edits, Summary: summary(request.Defect)})
		}
	}
	// When the likeliest answer is that nothing is asked for, a sample that finds something to change is noise.
	if strings.HasPrefix(reply.Reason, "declined") {
		reply.Candidates = nil
	}
	if len(reply.Candidates) > 0 {
		reply.Reason = ""
	}
	return reply
}

func (c choice) read(question *prompt.Prompt) ([]repair.Edit, string) {
	switch c.Finish {
	case "length":
		return nil, prompt.CutOff + "; raise --model-max-tokens"
	case heldSecret:
		return nil, "secret: the model's answer holds the value of a secret in the environment"
	case "content_filter":
		return nil, string(filtered)
	}
	return question.Read(c.Text)
}

func summary(defect repair.Defect) string {
	if defect.Origin == repair.Reviewer || defect.Message == "" {
		return "Makes the change that the comment asks for."
	}
	return text.Shorten(strings.Join(strings.Fields(defect.Message), " "), 200)
}
