package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"reviewfix/internal/answer"
	"reviewfix/repair"
)

// A working endpoint's answers to a question that it cannot take. Each is a reason to skip the defect.
var (
	tooLong  = answer.TooLong.Because("the prompt does not fit the model's context")
	filtered = repair.Reason("filtered").Because("the endpoint's content filter stopped the answer")
	garbled  = repair.Reason("garbled").Because("the server could not read what the model wrote")
)

// quirks are what a server has shown that it needs. They are learned from its errors, since a model's name tells nothing behind a gateway.
type quirks int

const (
	// Reasoning models want max_completion_tokens, which Ollama and older llama.cpp ignore.
	needsCompletionTokens quirks = 1 << iota
	refusesTemperature
	refusesSeveral
	refusesProbabilities
	// The address was given without /v1.
	needsVersion
)

func (q quirks) rates(asked query) bool { return asked.Rated && q&refusesProbabilities == 0 }

func (q quirks) settings(asked query, temperature float64, count int) map[string]any {
	settings := map[string]any{}
	if q&needsCompletionTokens == 0 {
		settings["max_tokens"] = asked.MaxTokens
	} else {
		settings["max_completion_tokens"] = asked.MaxTokens
	}
	if q&refusesTemperature == 0 {
		settings["temperature"] = temperature
	}
	if q&refusesSeveral == 0 && count > 1 {
		settings["n"] = count
	}
	return settings
}

// problem is a failed request, in whichever form the server reported it.
type problem struct {
	status  int // 0 if there was no reply.
	message string
	// labels are the error's type, code and parameter.
	labels string
}

func problemOf(err error) problem {
	if failed, ok := errors.AsType[*openai.RequestError](err); ok {
		// Older vLLM sends the error's fields without the wrapper.
		bare := openai.APIError{HTTPStatusCode: failed.HTTPStatusCode}
		if json.Unmarshal(failed.Body, &bare) != nil {
			return problem{status: failed.HTTPStatusCode, message: strings.TrimSpace(string(failed.Body))}
		}
		err = &bare
	}
	if failed, ok := errors.AsType[*openai.APIError](err); ok {
		labels := fmt.Sprint(failed.Type, " ", failed.Code)
		if failed.Param != nil {
			labels += " " + *failed.Param
		}
		return problem{failed.HTTPStatusCode, failed.Message, labels}
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return problem{message: "no answer in time; raise --model-timeout or lower --concurrency"}
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return problem{message: failed.Err.Error()} // The address may hold a key.
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return problem{message: "its reply is not JSON; check that --model-url is an OpenAI-compatible endpoint"}
	}
	return problem{message: err.Error()}
}

func (p problem) String() string {
	if p.status == 0 {
		return p.message
	}
	advice := ""
	switch p.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		advice = " (check REVIEWFIX_API_KEY)"
	case http.StatusNotFound:
		advice = " (check --model-url and --model)"
	}
	return strings.TrimSuffix(fmt.Sprintf("%d %s%s: %s", p.status, http.StatusText(p.status), advice, p.message), ": ")
}

// tooLongPattern matches a complaint about the context, or about the longest answer that is asked for.
var tooLongPattern = regexp.MustCompile(`(?i)context_length_exceeded|exceed_context_size|context (length|size|window)|prompt is too long|` +
	`max_model_len|maximum model length|` +
	`max_?(completion_|new_|output_?)?tokens.*(too large|greater than|less than|at most|range|maximum|exceed|<=)`)

func (p problem) says(phrase string) bool { return strings.Contains(p.message+" "+p.labels, phrase) }

func (p problem) rejected() bool {
	return p.status == http.StatusBadRequest || p.status == http.StatusUnprocessableEntity
}

func (p problem) tooLong() bool {
	return p.status == http.StatusRequestEntityTooLarge || p.rejected() && tooLongPattern.MatchString(p.message+" "+p.labels)
}

func (p problem) filtered() bool { return p.rejected() && p.says("content_filter") }

// garbled is llama.cpp's error for an answer that is not UTF-8, as one that is cut inside a character. The server is well.
func (p problem) garbled() bool {
	return p.status == http.StatusInternalServerError && p.says(unparsedAnswer)
}

// permanent reports whether every other question would fail too.
func (p problem) permanent() bool {
	return p.status == http.StatusUnauthorized || p.status == http.StatusNotFound || p.says(noQuota)
}

// quirk is what would mend a request for count choices, if anything.
func (p problem) quirk(addressHasNoPath bool, count int, isRated bool) quirks {
	switch {
	case p.status == http.StatusNotFound && addressHasNoPath:
		return needsVersion
	case p.rejected() && p.says("max_completion_tokens"):
		return needsCompletionTokens
	case p.rejected() && p.says("temperature"):
		return refusesTemperature
	case isRated && (p.rejected() || p.says("logprobs")):
		return refusesProbabilities
	case count > 1 && (p.rejected() || p.status == http.StatusInternalServerError):
		return refusesSeveral // The same request for one choice has just worked.
	}
	return 0
}
