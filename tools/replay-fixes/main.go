// Command replay-fixes answers mined comments with their authors' own fixes, from a model server,
// and counts how many come out of `reviewfix fix` unaltered, skipped and altered. The flags after the file go to that command.
//
//	go run ./tools/replay-fixes [-n 300] [-seed 1] [-as blocks|diff|file] [-v] WHOLE-FILES.jsonl [--no-compile]
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/dataset"
	"reviewfix/internal/prompt"
	"reviewfix/internal/text"
)

func main() {
	count, seed := flag.Int("n", 300, "records to take"), flag.Int64("seed", 1, "the seed that chooses them")
	program := flag.String("reviewfix", "reviewfix", "the program to try")
	isVerbose := flag.Bool("v", false, "print each fix that is not unaltered")
	form := flag.String("as", "blocks", "how the answers are written: blocks, diff or file")
	flag.Parse()
	if forms[*form] == nil || flag.NArg() == 0 {
		log.Fatal("usage: replay-fixes [-as blocks|diff|file] WHOLE-FILES.jsonl [FLAGS OF FIX]")
	}
	records, err := dataset.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if slices.ContainsFunc(records, func(record dataset.Record) bool { return !record.WholeFile || !text.IsLocal(record.File()) }) {
		log.Fatal("the records must come from `reviewfix dataset mine --whole-files`")
	}
	outcomes := map[string]int{}
	for _, record := range dataset.Sample(records, *count, *seed) {
		printed, err := fix(*program, record, written(record, *form), flag.Args()[1:])
		if err != nil {
			log.Fatalf("%s: %v", record.ID, err)
		}
		outcome, detail := printed.compare(record)
		if outcomes[outcome]++; len(record.Others) > 0 {
			outcomes[outcome+", of which in several files"]++
		}
		if *isVerbose && detail != "" {
			fmt.Printf("== %s %s: %s\n%s\n", record.ID, record.Path, outcome, detail)
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		fmt.Printf("%4d %s\n", outcomes[outcome], outcome)
	}
}

type object = map[string]any

var forms = map[string]func(dataset.File) string{
	"blocks": func(file dataset.File) string {
		blocks, _ := prompt.Blocks(file.Path, []byte(file.Before), []byte(file.After))
		return blocks
	},
	"diff": func(file dataset.File) string {
		return "```diff\n" + udiff.Unified("a/"+file.Path, "b/"+file.Path, file.Before, file.After) + "```"
	},
	"file": func(file dataset.File) string { return file.Path + "\n````\n" + file.After + "````" },
}

func written(record dataset.Record, form string) string {
	var parts []string
	for _, file := range record.Files() {
		parts = append(parts, forms[form](file))
	}
	return strings.Join(parts, "\n\n")
}

// serve gives every question the same answer.
func serve(answer string) *httptest.Server {
	choice := object{"finish_reason": "stop", "message": object{"role": "assistant", "content": answer}}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(object{"choices": []any{choice}})
	}))
}

// fix runs the program in a checkout that has only the record's files.
func fix(program string, record dataset.Record, answer string, flags []string) (printed output, err error) {
	scratch, err := os.MkdirTemp("", "replay-fixes")
	if err != nil {
		return printed, err
	}
	defer os.RemoveAll(scratch)
	checkout, comments := filepath.Join(scratch, "checkout"), filepath.Join(scratch, "comments.jsonl")
	for _, file := range record.Files() {
		name := filepath.Join(checkout, file.Path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(file.Before), 0o600))
	}
	comment, _ := json.Marshal(object{
		"path": record.File(), "start_line": record.StartLine, "end_line": record.EndLine, "body": record.Comment,
	})
	if err = errors.Join(err, os.WriteFile(comments, comment, 0o600)); err != nil {
		return printed, err
	}
	server := serve(answer)
	defer server.Close()
	command := exec.Command(program, append([]string{
		"fix", "--comments", comments, "--no-plain", "--model-url", server.URL + "/v1", "--model", "replay", "--format", "json",
	}, flags...)...)
	command.Dir = checkout
	document, err := command.Output()
	if failure, failed := errors.AsType[*exec.ExitError](err); failed {
		return printed, fmt.Errorf("%w: %s", err, failure.Stderr)
	}
	return printed, errors.Join(err, json.Unmarshal(document, &printed))
}

// output is that of `--format json`.
type output struct {
	Suggestions []hunk
	Patches     []struct{ Hunks []hunk }
	Skipped     []struct{ Reason, Detail string }
}

type hunk struct {
	Path      string
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
	Lines     []string
}

// compare calls a fix unaltered only if every byte is the author's.
func (o output) compare(record dataset.Record) (outcome, detail string) {
	if len(o.Skipped) > 0 {
		return "skipped as " + o.Skipped[0].Reason, o.Skipped[0].Detail
	}
	hunks := o.Suggestions
	for _, patch := range o.Patches {
		hunks = append(hunks, patch.Hunks...)
	}
	slices.SortFunc(hunks, func(a, b hunk) int { return b.StartLine - a.StartLine })
	outcome = "unaltered"
	for _, file := range record.Files() {
		lines := strings.Split(file.Before, "\n")
		for _, each := range hunks {
			if each.Path == file.Path {
				lines = slices.Replace(lines, each.StartLine-1, each.EndLine, each.Lines...)
			}
		}
		got := strings.Join(lines, "\n")
		if text.Squeeze(got) != text.Squeeze(file.After) {
			outcome = "altered"
		} else if got != file.After && outcome != "altered" {
			outcome = "altered in white space"
		}
		detail += udiff.Unified("meant", "suggested", file.After, got)
	}
	return outcome, detail
}
