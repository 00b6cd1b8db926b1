// Command replay-fixes gives the reader of answers the small changes of a repository's history as if a model had written them,
// in each form that models use, and counts how many come out unaltered, skipped and altered.
//
//	go run ./tools/replay-fixes [-n 300] [-v] REPOSITORY...
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/git"
	"reviewfix/internal/outline"
	"reviewfix/internal/prompt"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// A change of a file counts as a fix if it has no more added and removed lines, and the file no more bytes.
const maxLines, maxBytes = 30, 30 << 10

type change struct {
	commit, path  string
	before, after []byte
}

func main() {
	count := flag.Int("n", 300, "changes to take from each repository, the newest first")
	isVerbose := flag.Bool("v", false, "print each change that is not unaltered")
	flag.Parse()
	outcomes := map[string]int{}
	for _, repository := range flag.Args() {
		for _, c := range changes(git.Repo(repository), *count) {
			for form, result := range c.replay() {
				outcome, detail, _ := strings.Cut(result, "\n")
				if outcomes[form+": "+outcome]++; *isVerbose && detail != "" {
					fmt.Printf("== %.8s %s, %s: %s\n", c.commit, c.path, form, result)
				}
			}
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		fmt.Println(outcome, outcomes[outcome])
	}
}

func changes(repo git.Repo, count int) (all []change) {
	ctx := context.Background()
	history, err := repo.Output(ctx, "log", "--no-merges", "--diff-filter=M", "--numstat", "--format=%H",
		fmt.Sprint("--max-count=", 10*count))
	if err != nil {
		log.Fatal(err)
	}
	commit := ""
	for line := range strings.Lines(string(history)) {
		var added, removed int
		var file string
		if !strings.Contains(line, "\t") {
			commit = cmp.Or(strings.TrimSpace(line), commit)
		} else if _, err := fmt.Sscan(line, &added, &removed, &file); err == nil && added+removed <= maxLines && len(all) < count {
			// One file a commit keeps a change of licence from filling the sample.
			if syntax.LanguageOf(file) == "" || len(all) > 0 && all[len(all)-1].commit == commit {
				continue
			}
			before, _ := repo.Show(ctx, commit+"^", file)
			after, _ := repo.Show(ctx, commit, file)
			if len(before) > 0 && len(before) <= maxBytes && text.Squeeze(string(before)) != text.Squeeze(string(after)) {
				all = append(all, change{commit, file, before, after})
			}
		}
	}
	return all
}

// replay marks the last changed line, with a comment that tells nothing, and returns what came of each form.
func (c change) replay() map[string]string {
	marked := fixrange.Known(c.before, c.after).Last
	defect := repair.Defect{Origin: repair.Reviewer, Path: c.path, StartLine: marked, EndLine: marked, Message: "Please change this."}
	question, refusal := prompt.New(prompt.Default, repair.Request{Defect: defect, Source: c.before}, nil)
	if refusal != nil {
		return nil
	}
	fence := "```" + path.Ext(c.path)[1:] + "\n"
	blocks, _ := question.Target(c.after)
	answers := map[string]string{
		"blocks": blocks,
		"diff":   udiff.Unified(c.path, c.path, string(c.before), string(c.after)),
		"file":   fence + string(c.after) + "\n```",
	}
	if members, holdsAll := c.changedMembers(); holdsAll {
		answers["members"] = fence + members + "\n```"
	}
	for form, answer := range answers {
		answers[form] = c.outcome(question, answer)
	}
	return answers
}

// outcome ignores white space.
func (c change) outcome(question *prompt.Prompt, answer string) string {
	fix, refusal := question.Read(answer)
	if refusal != nil {
		return "skipped\n" + refusal.Error()
	}
	got, _ := repair.Apply(c.before, fix.Edits)
	if text.Squeeze(string(got)) != text.Squeeze(string(c.after)) {
		return "altered\n" + udiff.Unified("meant", "read", string(c.after), string(got))
	}
	return "unaltered"
}

// changedMembers is the functions and fields that differ. It reports false unless the change is only inside those.
func (c change) changedMembers() (string, bool) {
	split := func(source []byte) (members []string, rest string) {
		dialect := outline.DialectOf(c.path)
		texts := outline.FileLines(source)
		for item := range outline.Members(dialect.Items(dialect.Lines(slices.Clone(texts)))) {
			if item.Kind == outline.Function || item.Kind == outline.Value {
				members = append(members, strings.Join(texts[item.Start:item.End], "\n"))
				clear(texts[item.Start:item.End])
				texts[item.Start] = item.Name
			}
		}
		return members, text.Squeeze(strings.Join(texts, ""))
	}
	old, oldRest := split(c.before)
	changed, rest := split(c.after)
	changed = slices.DeleteFunc(changed, func(member string) bool { return slices.Contains(old, member) })
	return strings.Join(changed, "\n\n"), rest == oldRest
}
