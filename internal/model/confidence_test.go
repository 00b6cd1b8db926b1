package model

import (
	"strings"
	"sync/atomic"
	"testing"

	"reviewfix/internal/model/modeltest"
)

func inTurn(answers ...string) func(modeltest.Call) string {
	var asked atomic.Int64
	return func(modeltest.Call) string { return answers[min(int(asked.Add(1)), len(answers))-1] }
}

func TestAnAnswerCountsOnlyIfItIsProbableEnough(t *testing.T) {
	for _, kind := range []modeltest.Kind{modeltest.OpenAI, modeltest.LlamaCpp} {
		for _, completion := range []bool{false, true} {
			for least, want := range map[float64]string{0.4: "return 2;", 0.5: "unsure: the model's confidence is 0.45,"} {
				server := &modeltest.Server{Kind: kind, Probability: 0.455}
				config := start(t, server)
				config.Completion, config.MinConfidence, config.CacheDir = completion, least, t.TempDir()
				expect(t, outcome(t, newEngine(t, config), request("more")), want)
				expect(t, outcome(t, newEngine(t, config), request("more")), want)
				expectCalls(t, server, 1)
			}
		}
	}
}

func TestProbabilitiesAreAskedForOnlyIfTheyAreUsed(t *testing.T) {
	for _, rates := range []bool{false, true} {
		server := &modeltest.Server{Probability: 0.5}
		config := start(t, server)
		config.Rates = rates
		reply, err := newEngine(t, config).Ask(t.Context(), request("more"), nil)
		if err != nil || (reply.Confidence != nil) != rates || (server.Calls()[0].Logprobs != nil) != rates {
			t.Errorf("with Rates %t: got %v, %v after %s", rates, reply.Confidence, err, server.Calls()[0].Body)
		}
	}
}

func TestSamplesStandInForAProbability(t *testing.T) {
	for name, server := range map[string]*modeltest.Server{
		"ignores":      {Kind: modeltest.Ollama},
		"refuses":      {Kind: modeltest.Reasoning, Probability: 1},
		"refuses so":   {Faults: faults(modeltest.Error(400, "", "unknown field"))},
		"thinks":       {Thinks: 100, Probability: 1},
		"thinks aloud": {Probability: 1, Answer: inTurn("<think>So.</think>"+returning(2), returning(2), returning(3))},
	} {
		t.Run(name, func(t *testing.T) {
			if server.Answer == nil {
				server.Answer = inTurn(returning(2), returning(2), returning(3))
			}
			config := start(t, server)
			config.MinConfidence = 0.5
			expect(t, outcome(t, newEngine(t, config), request("more")), "confidence is 0.25,")
		})
	}
}

func TestAnAnswerCountsOnlyIfEnoughSamplesAgree(t *testing.T) {
	for want, answers := range map[string][]string{
		"return 2;":           {returning(2), "return 2;", returning(3)},
		"confidence is 0,":    {returning(2), returning(3), returning(3)},
		"confidence is 0.33,": {returning(2), returning(2), "NO_CHANGE", ""},
	} {
		config := start(t, &modeltest.Server{Answer: inTurn(answers...)})
		config.Candidates, config.MinConfidence = len(answers), 0.5
		if got := outcome(t, newEngine(t, config), request("more")); !strings.Contains(got, want) || strings.Contains(got, "return 3") {
			t.Errorf("%q gave %q, want %q", answers, got, want)
		}
	}
}

func TestASampleDoesNotBorrowTheConfidenceOfAnUnusableAnswer(t *testing.T) {
	config := start(t, &modeltest.Server{Probability: 1, Answer: inTurn(returning(1), returning(2))})
	config.Candidates, config.MinConfidence = 2, 0.5
	expect(t, outcome(t, newEngine(t, config), request("more")), "confidence is 0,")
}
