package action_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

const firstRelease = "testdata/first-release"

func stored(t *testing.T, name string) string { return read(t, filepath.Join(firstRelease, name)) }

// amongStored is a job in a copy of what the first release stored.
func amongStored(t *testing.T) run {
	t.Parallel()
	job := run{world: &world{t: t, asked: filepath.Join(t.TempDir(), "asked")}, dir: t.TempDir()}
	if err := os.CopyFS(job.dir, os.DirFS(firstRelease)); err != nil {
		t.Fatal(err)
	}
	return job
}

func TestTheFirstReleasesSavedFileIsPosted(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	job := g.afterFork(githubtest.Author)
	// The commit's hash depends on the time.
	saved := regexp.MustCompile(`[0-9a-f]{40}`).ReplaceAllString(stored(t, "saved.json"), g.Head())
	writeFiles(t, job.dir, map[string]string{"saved.json": saved})
	job.expect(0, "post saved.json", "posted 2 comments")
	w.expectApplied(cart, cartWith("a", "b", "c"))
}

func TestTheFirstReleasesCommentsAreNotRepeatedAndGetClosed(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	var posted []struct {
		Line int
		Body string
	}
	if err := json.Unmarshal([]byte(stored(t, "posted.json")), &posted); err != nil {
		t.Fatal(err)
	}
	for _, comment := range posted {
		g.Start(g.Account, cart, comment.Line, comment.Line, comment.Body)
	}
	contains(t, w.pr(), "posted 0 comments and closed 0")
	w.push(map[string]string{cart: cartWith("a", "b", "C")})
	contains(t, w.pr(), "posted 0 comments and closed 1")
}

func TestTheFirstReleasesRecordsGiveTheSameTokensAndPrompts(t *testing.T) {
	job := amongStored(t)
	written := func(command string) string {
		job.expect(0, "dataset "+command+" --out written")
		return read(t, filepath.Join(job.dir, "written"))
	}
	if got, want := written("tokens reviews.jsonl"), stored(t, "reviews.tokens"); got != want {
		t.Errorf("the tokens are\n%s\nwant\n%s", got, want)
	}
	var prompts strings.Builder
	for _, style := range []string{"p1", "p2", "p3", "p4", "p5", "p6", "p7", "p7 --answer range"} {
		prompts.WriteString(written("export reviews.jsonl findings.jsonl --fix-range known --prompt " + style))
	}
	if got, want := prompts.String(), stored(t, "prompts.jsonl"); got != want {
		t.Errorf("the prompts are\n%s\nwant\n%s", got, want)
	}
}

func TestTheFirstReleasesModelAnswersWhereItsConfigurationAllows(t *testing.T) {
	job := amongStored(t)
	const fix = "fix --comments comments.jsonl --local-model model --local-model-threshold 0.5"
	job.expect(0, fix, "0 suggestions", "1 excluded")
	writeFiles(t, job.dir, map[string]string{
		"core/Door.java": stored(t, "Door.java"),
		"comments.jsonl": strings.Replace(stored(t, "comments.jsonl"), "Door.java", "core/Door.java", 1),
	})
	job.expect(0, fix, "1 suggestion", "lock();")
}
