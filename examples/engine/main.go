// This program is reviewfix with one more engine, which repairs Checkstyle's UpperEll: 1l becomes 1L.
// Build it with: go mod tidy && go build
package main

import (
	"context"
	"os"
	"regexp"
	"strings"

	"reviewfix/action"
	"reviewfix/repair"
)

var lowerCaseLong = regexp.MustCompile(`^[0-9][0-9a-fA-FxX_]*l\b`)

type upperEll struct{}

func (upperEll) Name() string { return "upper-ell" }

func (upperEll) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	if !strings.Contains(request.Defect.Rule, "UpperEll") {
		return repair.Answer{}, nil
	}
	literal := lowerCaseLong.Find(request.Source[request.Defect.Start:])
	if literal == nil {
		return repair.Answer{Reason: "stale: no such literal is there"}, nil
	}
	end := request.Defect.Start + len(literal)
	return repair.Answer{Candidates: []repair.Candidate{{
		Edits:   []repair.Edit{{Start: end - 1, End: end, Text: "L"}},
		Summary: "Write the suffix in upper case, so that it is not read as a 1.",
		Safe:    true,
	}}}, nil
}

func main() { os.Exit(action.Main(context.Background(), os.Args[1:], upperEll{})) }
