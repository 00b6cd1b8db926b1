package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"reviewfix/internal/model"
	"reviewfix/internal/proc"
	"reviewfix/internal/prompt"
	"reviewfix/repair"
)

const maxCandidates = 32

// modelFlags set up the model behind an endpoint.
type modelFlags struct {
	config              model.Config
	api, prompt, answer string
	maxCalls            *pflag.Flag
	project             prompt.Project
}

func (f *modelFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.config.URL, "model-url", "", "send code to this OpenAI-compatible `URL`, with the key in REVIEWFIX_API_KEY")
	flags.StringVar(&f.config.Model, "model", "", "the `NAME` of the model at --model-url")
	flags.StringVar(&f.api, "model-api", "chat", "how to ask the model: chat or completion")
	flags.StringVar(&f.prompt, "prompt", "", "the prompt, p1 to p8 (default: p8, but p7 for a completion or with --answer)")
	flags.IntVar(&f.config.Budget, "prompt-tokens", prompt.DefaultBudget,
		"about how long p8 may be; less is sent if the server's context is smaller")
	flags.StringVar(&f.answer, "answer", "", "what p1 to p7 ask the model for: function (the default) or range")
	flags.IntVar(&f.config.Candidates, "candidates", 1, "answers to ask the model for; the first that passes the checks is taken")
	flags.Float64Var(&f.config.MinConfidence, "min-confidence", 0,
		"take the model's answer only if it is so sure of it, from 0 to 1; eval suggests a value")
	flags.IntVar(&f.config.MaxTokens, "model-max-tokens", 0, "the longest answer (default: by the size of the code)")
	flags.IntVar(&f.config.MaxCalls, "model-max-calls", 100, "questions to the model in one run; -1 for no limit")
	f.maxCalls = flags.Lookup("model-max-calls")
	flags.IntVar(&f.config.Retries, "model-retries", 2, "further tries of a model call that fails")
	flags.DurationVar(&f.config.Timeout, "model-timeout", 2*time.Minute, "time for one try of a model call")
	flags.StringVar(&f.config.CacheDir, "cache", "", "keep the model's answers in `DIR`, and reuse them")
}

// engines is empty without --model-url.
func (f *modelFlags) engines(concurrency int, file Config) ([]repair.Engine, error) {
	if file.MaxModelCalls != nil && f.maxCalls != nil && !f.maxCalls.Changed {
		f.config.MaxCalls = int(*file.MaxModelCalls)
	}
	engine, err := f.engine(concurrency)
	if engine == nil || err != nil {
		return nil, err
	}
	return []repair.Engine{engine}, nil
}

func (f *modelFlags) engine(concurrency int) (engine *model.Engine, err error) {
	if f.config.URL == "" && f.config.Model == "" {
		return nil, nil
	}
	config, api := f.config, strings.ToLower(f.api)
	if config.Style, err = f.style(); err != nil {
		return nil, err
	}
	switch {
	case api != "chat" && api != "completion":
		return nil, fmt.Errorf("--model-api must be chat or completion, not %q", f.api)
	case config.Candidates < 1 || config.Candidates > maxCandidates:
		return nil, fmt.Errorf("--candidates must be from 1 to %d", maxCandidates)
	case math.IsNaN(config.MinConfidence) || config.MinConfidence < 0 || config.MinConfidence > 1:
		return nil, errors.New("--min-confidence must be from 0 to 1, such as 0.75")
	case config.Budget < 1:
		return nil, errors.New("--prompt-tokens must be above 0")
	case concurrency < 1:
		return nil, errors.New("--concurrency must be at least 1")
	case min(config.MaxTokens, config.Retries) < 0 || config.Timeout <= 0:
		return nil, errors.New("--model-max-tokens and --model-retries cannot be negative, and --model-timeout must be above 0")
	case config.URL == "":
		return nil, errors.New("--model needs --model-url: code leaves this machine only for an address that you name")
	}
	config.Completion, config.Concurrency, config.Project = api == "completion", concurrency, &f.project
	config.Key, config.Redact = strings.TrimSpace(os.Getenv("REVIEWFIX_API_KEY")), proc.Redact
	return model.New(config)
}

func (f *modelFlags) style() (prompt.Style, error) {
	usual := prompt.Default
	if strings.EqualFold(f.api, "completion") || f.answer != "" {
		usual = prompt.Compact
	}
	return prompt.ParseStyle(cmp.Or(f.prompt, string(usual.Kind)), cmp.Or(f.answer, string(usual.Form)))
}

func (f *modelFlags) checkup() Checkup {
	return Checkup{"model", f.config.URL == "" && f.config.Model == "", func(ctx context.Context) (string, error) {
		engine, err := f.engine(1)
		if err != nil {
			return "", err
		}
		if engine == nil {
			return "", errors.New("most comments, and findings without a built-in rule, need one: set --model-url and --model")
		}
		return "the endpoint answers", engine.Check(ctx)
	}}
}
