// Package model repairs defects with a language model behind an OpenAI-compatible endpoint.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"reviewfix/internal/answer"
	"reviewfix/internal/fixrange"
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
	// Budget is about how many tokens a prompt with the project in it may take. It shrinks if the server's context is smaller.
	Budget int
	// Project, if set, is read at each question, so it may be filled in after New.
	Project *prompt.Project
	// Candidates is how many answers are wanted for each defect: the likeliest, then samples.
	Candidates int
	// MinConfidence, if above 0, takes only the likeliest answer, and only if the model is so sure of it.
	MinConfidence float64
	// Rates asks for the probabilities of tokens even without MinConfidence, so that one can be chosen.
	Rates bool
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
	// fitted is the budget that the server took after it refused a larger one, or 0.
	fitted atomic.Int64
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
func (e *Engine) Ask(ctx context.Context, request repair.Request, known *fixrange.Range) (prompt.Reply, error) {
	request = e.redacted(request)
	reply, err := e.askOnce(ctx, request, known)
	// A block that misquotes the file is a slip which a model can mend.
	if refusal := reply.Refusal(); err == nil && refusal.Reason == answer.Mismatch && e.config.Style.Kind == prompt.P8 {
		request.Previous, request.Failure = nil, refusal.Detail
		again, err := e.askOnce(ctx, request, known)
		again.PromptTokens, again.AnswerTokens = again.PromptTokens+reply.PromptTokens, again.AnswerTokens+reply.AnswerTokens
		return again, err
	}
	return reply, err
}

func (e *Engine) askOnce(ctx context.Context, request repair.Request, known *fixrange.Range) (prompt.Reply, error) {
	setting := e.setting()
	question, refusal := setting.New(request, known)
	switch {
	case refusal != nil:
		return skip(refusal), nil
	case e.config.holdsSecret(question.Code()) || setting.Style.Kind == prompt.P8 && e.config.holdsSecret(string(request.Source)):
		// Hidden, the secret would come back as a change to the code.
		return skip(repair.Secret.Because("the code holds the value of a secret in the environment, and was not sent")), nil
	case e.calls.Add(1) > int64(e.config.MaxCalls) && e.config.MaxCalls >= 0:
		detail := fmt.Sprintf("the limit on calls to the model is %d; raise --model-max-calls", e.config.MaxCalls)
		return skip(repair.CallLimit.Because(detail)), nil
	}
	answers, err := e.answers(ctx, question)
	for errors.Is(err, tooLong) {
		setting.Budget = max(min(setting.Budget, int(float64(len(question.Text()))/prompt.BytesPerToken))*2/3, 1)
		smaller, _ := setting.New(request, known)
		if len(smaller.Text()) >= len(question.Text()) {
			break
		}
		question = smaller
		if answers, err = e.answers(ctx, question); err == nil {
			e.fitted.Store(int64(setting.Budget))
		}
	}
	if refusal, refused := errors.AsType[*repair.Refusal](err); refused {
		return skip(refusal), nil
	}
	if err != nil {
		return prompt.Reply{}, err
	}
	return e.ifSure(read(question, answers, request)), nil
}

func (e *Engine) setting() prompt.Setting {
	setting := prompt.Setting{Style: e.config.Style, Budget: cmp.Or(int(e.fitted.Load()), e.config.Budget, prompt.DefaultBudget)}
	if e.config.Project != nil {
		setting.Project = *e.config.Project
	}
	setting.Project.HoldsSecret = e.config.holdsSecret
	return setting
}

// Check asks the endpoint for a few tokens, to see that address, key and model are right.
func (e *Engine) Check(ctx context.Context) error {
	_, err := e.endpoint.ask(ctx, query{Prompt: "Reply with OK.", MaxTokens: 16, Count: 1})
	return err
}

func skip(refusal *repair.Refusal) prompt.Reply {
	return prompt.Reply{Answer: repair.Decline(refusal.Reason, refusal.Detail)}
}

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

func (c Config) holdsSecret(text string) bool { return c.redact(text) != text }

// redacted hides secrets before the prompt shortens the texts, which could cut one in two.
func (e *Engine) redacted(request repair.Request) repair.Request {
	request.Failure, request.Defect.Message = e.config.redact(request.Failure), e.config.redact(request.Defect.Message)
	request.Defect.Explanation, request.Defect.Replies = e.config.redact(request.Defect.Explanation), slices.Clone(request.Defect.Replies)
	for i, reply := range request.Defect.Replies {
		request.Defect.Replies[i] = e.config.redact(reply)
	}
	return request
}

func (e *Engine) answers(ctx context.Context, question *prompt.Prompt) (answers, error) {
	// Code takes about three bytes a token, so this leaves room for a fix that adds half as much again.
	needed := 256 + len(question.Code())/2
	if question.Style.Kind == prompt.P8 { // A block repeats what it replaces, and others may follow.
		needed += 512
	}
	asked := query{Prompt: e.config.redact(question.Text()), Count: max(e.config.Candidates, 1)}
	asked.MaxTokens, asked.leastTokens = cmp.Or(e.config.MaxTokens, needed+thinkingTokens), cmp.Or(e.config.MaxTokens, needed)
	asked.NeedsConfidence, asked.Rated = e.config.MinConfidence > 0, e.config.MinConfidence > 0 || e.config.Rates
	if e.config.Completion {
		asked.Stop = []string{question.Stop()}
	}
	return e.cache.get(e.endpoint.identity(), asked, func() (answers, error) { return e.endpoint.ask(ctx, asked) })
}

// read makes a candidate of each different answer. If there is none, the first answer gives the reason.
func read(question *prompt.Prompt, answers answers, request repair.Request) prompt.Reply {
	reply := prompt.Reply{PromptTokens: answers.PromptTokens, AnswerTokens: answers.AnswerTokens}
	var first *repair.Refusal
	agreeing := 0
	for i, choice := range answers.Choices {
		reply.Texts = append(reply.Texts, choice.Text)
		fix, refusal := choice.read(question)
		if i == 0 {
			first = refusal
		} else if first == nil && refusal == nil && isSame(reply.Candidates[0], fix) {
			agreeing++
		}
		if refusal == nil && !slices.ContainsFunc(reply.Candidates, func(known repair.Candidate) bool { return isSame(known, fix) }) {
			fix.Summary = summary(request.Defect)
			reply.Candidates = append(reply.Candidates, fix)
		}
	}
	reply.Confidence = answers.confidence(agreeing)
	if first != nil && len(reply.Candidates) > 0 { // The first candidate is a sample, of which that says nothing.
		reply.Confidence = new(0.0)
	}
	// When the likeliest answer is that nothing is to change, a sample that finds something to change is noise.
	if first != nil && (len(reply.Candidates) == 0 || first.Reason == answer.Declined || first.Reason == repair.FalsePositive) {
		reply.Answer = repair.Decline(first.Reason, first.Detail)
	}
	return reply
}

func isSame(a, b repair.Candidate) bool {
	return slices.Equal(a.Edits, b.Edits) && maps.EqualFunc(a.Elsewhere, b.Elsewhere, slices.Equal)
}

func (c choice) read(question *prompt.Prompt) (repair.Candidate, *repair.Refusal) {
	switch c.Finish {
	case "length":
		return repair.Candidate{}, answer.CutOff.Because("the model's answer ends in the middle; raise --model-max-tokens")
	case heldSecret:
		return repair.Candidate{}, repair.Secret.Because("the model's answer holds the value of a secret in the environment")
	case "content_filter":
		return repair.Candidate{}, filtered
	}
	return question.Read(c.Text)
}

func summary(defect repair.Defect) string {
	if defect.Origin == repair.Reviewer || defect.Message == "" {
		return "Makes the change that the comment asks for."
	}
	return text.Shorten(strings.Join(strings.Fields(defect.Message), " "), 200)
}
