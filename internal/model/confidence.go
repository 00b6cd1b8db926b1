package model

import (
	"encoding/json"
	"fmt"
	"math"

	"reviewfix/internal/answer"
	"reviewfix/internal/prompt"
	"reviewfix/repair"
)

const (
	unsure repair.Reason = "unsure"
	// agreementSamples stand in for the probability of an answer that has none.
	agreementSamples = 4
	// endBytes is room for the tokens that end an answer, which are no part of its text.
	endBytes = 32
)

// probabilityOf reads from a server's reply how probable its first choice, with this text, was.
// It is nil if the server does not tell, or if thinking is among the tokens: any one train of thought is improbable.
func probabilityOf(reply []byte, text string) *float64 {
	var parsed struct {
		Choices []struct {
			Logprobs struct {
				// A chat has Content, and a completion the other two. llama.cpp gives Content for both.
				Content []struct {
					Token   string
					Logprob float64
				}
				Tokens        []string
				TokenLogprobs []float64 `json:"token_logprobs"`
			}
		}
	}
	if json.Unmarshal(reply, &parsed) != nil || len(parsed.Choices) == 0 {
		return nil
	}
	given := parsed.Choices[0].Logprobs
	for _, each := range given.Content {
		given.Tokens, given.TokenLogprobs = append(given.Tokens, each.Token), append(given.TokenLogprobs, each.Logprob)
	}
	sum, size := 0.0, 0
	for i := range min(len(given.Tokens), len(given.TokenLogprobs)) {
		sum, size = sum+given.TokenLogprobs[i], size+len(given.Tokens[i])
	}
	if size == 0 || size > 2*len(text)+endBytes || answer.HoldsThinking(text) {
		return nil
	}
	return new(min(math.Exp(sum), 1))
}

// wanted is how many choices a query needs, once the likeliest is there.
func (q query) wanted(likeliest choice) int {
	if q.NeedsConfidence && q.Count == 1 && likeliest.Probability == nil {
		return 1 + agreementSamples
	}
	return q.Count
}

// confidence is the likeliest answer's probability, or else the share of the samples that agree with it, or nil.
func (a answers) confidence(agreeing int) *float64 {
	if probability := a.Choices[0].Probability; probability != nil || len(a.Choices) == 1 {
		return probability
	}
	return new(float64(agreeing) / float64(len(a.Choices)-1))
}

func (e *Engine) ifSure(reply prompt.Reply) prompt.Reply {
	switch least := e.config.MinConfidence; {
	case least == 0 || len(reply.Candidates) == 0 || reply.Confidence == nil:
	case *reply.Confidence < least:
		detail := fmt.Sprintf("the model's confidence is %g, and --min-confidence is %g", math.Floor(*reply.Confidence*100)/100, least)
		reply.Answer = repair.Decline(unsure, detail)
	default:
		reply.Candidates = reply.Candidates[:1]
	}
	return reply
}
