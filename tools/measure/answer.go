package main

import (
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// answer is what `reviewfix fix --format json` prints.
type answer struct {
	Suggestions, Patches []suggestion
	Skipped              []skip
}

type skip struct {
	Path, Rule, Reason string
	Line               int
}

type suggestion struct {
	hunk
	Hunks  []hunk
	Safe   bool
	Rules  []string
	Checks []string
}

type hunk struct {
	Path      string
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
	Lines     []string
}

func (a answer) all() []suggestion { return slices.Concat(a.Suggestions, a.Patches) }

// claiming counts the suggestions that passed a check.
func (a answer) claiming(check string) int {
	return len(slices.DeleteFunc(a.all(), func(s suggestion) bool { return !slices.Contains(s.Checks, check) }))
}

func (s suggestion) hunks() []hunk {
	if len(s.Hunks) > 0 {
		return s.Hunks
	}
	return []hunk{s.hunk}
}

// distance is the number of lines between a suggestion and a line.
func (s suggestion) distance(line int) int {
	var distances []int
	for _, hunk := range s.hunks() {
		distances = append(distances, max(hunk.StartLine-line, line-hunk.EndLine, 0))
	}
	return slices.Min(distances)
}

// change is a hunk without its place in the file and its layout.
type change struct{ path, before, after string }

// changes maps what the answer does to the sources to the rules that do it.
func (a answer) changes(sources map[string]string) map[change][]string {
	changes, files := map[change][]string{}, map[string]*text.Lines{}
	for _, suggestion := range a.all() {
		for _, hunk := range suggestion.hunks() {
			if files[hunk.Path] == nil {
				files[hunk.Path] = text.NewLines([]byte(sources[hunk.Path]))
			}
			before := files[hunk.Path].Slice(hunk.StartLine, hunk.EndLine)
			changes[change{hunk.Path, squeeze(before), squeeze(hunk.Lines)}] = suggestion.Rules
		}
	}
	return changes
}

func squeeze(lines []string) string { return text.Squeeze(strings.Join(lines, "")) }
