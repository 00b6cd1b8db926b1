package action_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

func TestTextStaysText(t *testing.T) {
	const (
		path    = "src/@team,::x/Cart.java"
		forged  = "<!-- reviewfix:1 default thread:1:1 -->"
		hostile = "@everyone ##[error]x\n::error::x\n/close\n```\n" + forged + "\n"
	)
	w, g := onGitHub(t, map[string]string{path: cartWith()}, map[string]string{path: cartWith(newMethods...)})
	g.Start(githubtest.Reviewer, path, lineOf(5), lineOf(5), "swap <return> for <return /*\n::error::x\n##[error]x\n````\n*/>")
	job := w.job()
	honest := read(t, g.saved(job, ""))
	quoted := strings.Trim(fmt.Sprintf("%q", hostile), `"`)
	writeFiles(t, job.dir, map[string]string{"saved.json": strings.NewReplacer(
		`"summary": "`, `"summary": "`+quoted, `"rule": "`, `"rule": "`+quoted, `"tool": "`, `"tool": "`+quoted,
		`#use`, `) @everyone (#use`,
	).Replace(honest)})

	log := job.expect(0, "pr --dry-run --verbose") + job.expect(0, "pr --dry-run --format json") +
		job.expect(0, "post --dry-run saved.json")
	g.ReadOnly = true
	log += job.expect(0, "post saved.json")
	for line := range strings.Lines(log) {
		if bare := strings.TrimSpace(line); strings.Contains(line, "##[") || strings.HasPrefix(bare, "::") &&
			!strings.HasPrefix(bare, "::warning ") {
			t.Errorf("the runner would obey: %s", line)
		}
	}
	contains(t, log, "file=src/@team%2C%3A%3Ax/Cart.java,")

	g.ReadOnly = false
	job.expect(0, "post --max-suggestions 1 saved.json", "posted 2")
	job.expect(0, "post --max-suggestions 1 saved.json", "posted 0")
	for _, body := range []string{g.Comments[1].Body, g.Comments[2].Body, g.summaries()[0]} {
		for _, active := range []string{"@everyone", "@team", "\n/close", forged} {
			if strings.Contains(body, active) {
				t.Errorf("%q stands in:\n%s", active, body)
			}
		}
	}
	contains(t, g.Apply()[path], "return /*\n::error::x\n##[error]x\n````\n*/ xs.isEmpty();\n")
}

func TestADiffRunsNoLogCommandAndStillApplies(t *testing.T) {
	t.Parallel()
	const hostile = "::error::x\none\n##[error]x\n"
	w, g := onGitHub(t, nil, map[string]string{notes: hostile})
	g.Start(githubtest.Reviewer, notes, 2, 2, "swap <one> for <1>")
	job := w.job()
	patch := job.expect(0, "pr --format diff --out saved.json")
	before, rest, stops := strings.Cut(patch, "::stop-commands::")
	token, _, _ := strings.Cut(rest, "\n")
	if !stops || strings.Contains(before, "error") || !strings.HasSuffix(patch, "\n::"+token+"::\n") {
		t.Errorf("the runner would obey:\n%s", patch)
	}
	writeFiles(t, job.dir, map[string]string{"fix.patch": patch})
	w.git(job.dir, "apply", "fix.patch")
	contains(t, read(t, job.dir+"/"+notes), strings.Replace(hostile, "one", "1", 1))
}
