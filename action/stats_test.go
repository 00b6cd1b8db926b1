package action_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/host/github/githubtest"
	"reviewfix/internal/host/gitlab/gitlabtest"
)

// squash merges the change as one new commit, and returns the arguments that name its project.
func (w *world) squash() string {
	if host, isGerrit := w.host.(gerrit); isGerrit {
		host.Submit()
		return host.Name + " --host gerrit --api-url " + host.URL
	}
	w.git(w.dir, "branch", "--force", "main", w.git(w.dir, "commit-tree", "-p", "main", "-m", "Squashed", "feature^{tree}"))
	if host, isGitLab := w.host.(*gitLab); isGitLab {
		host.State = "merged"
		return gitlabtest.Project + " --host gitlab --api-url " + host.URL
	}
	w.host.(gitHub).Merged = true
	return githubtest.Repository + " --api-url " + w.host.(gitHub).URL + "/api/v3"
}

type tally struct{ Offered, Applied, Fixed, Dismissed, Ignored int }

type statsReport struct {
	Total                  tally
	Rules, Engines, Months map[string]tally
}

// outside has the host's credentials, and no checkout.
func (w *world) outside() run { return run{w, w.t.TempDir(), w.cloneOfBranch().environment} }

func (w *world) stats(arguments string) (report statsReport) {
	w.t.Helper()
	output := w.outside().expect(0, "stats --format json "+arguments)
	_, object, _ := strings.Cut(output, "{")
	if err := json.Unmarshal([]byte("{"+object), &report); err != nil {
		w.t.Fatal(err, output)
	}
	return report
}

// fourOutcomes posts four equal suggestions. A is applied, B fixed another way, C dismissed and D ignored, and the methods move.
func fourOutcomes(t *testing.T, open func(*world) server) *world {
	w := newWorld(t, open, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith("A", "s", "B", "t", "C", "u", "D")})
	w.pr()
	w.host.resolve(2)
	const header = " b(List<String> xs) {\n        return "
	final := strings.Replace(cartWith("new", "s", "b", "t", "u", "D", "C", "a"),
		header+"xs.isEmpty()", header+"!xs.iterator().hasNext()", 1)
	w.push(map[string]string{cart: final})
	return w
}

func TestStatsCountsFourOutcomes(t *testing.T) {
	onEveryHost(t, func(t *testing.T, open func(*world) server) {
		for _, runsAgain := range []bool{false, true} {
			w := fourOutcomes(t, open)
			if runsAgain {
				w.pr()
			}
			project := w.squash()
			report, want := w.stats(project+" --since 2020-01-01"), tally{4, 1, 1, 1, 1}
			isCounted := report.Total == want && report.Rules["UseCollectionIsEmpty"] == want && report.Engines["rule"] == want
			if !isCounted || len(report.Months) != 1 {
				t.Errorf("with another run %v: %+v\n%+v", runsAgain, report, w.host.threads())
			}
			if later := w.stats(project + " --since 2037-01-01"); later.Total.Offered > 0 {
				t.Errorf("%+v", later)
			}
		}
	})
}

func TestStatsCountsVotesAndNamesWhatToQuiet(t *testing.T) {
	for name, open := range map[string]func(*world) server{"GitHub": openGitHub, "GitLab": openGitLab} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, open, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith(defective(4)...)})
			w.pr()
			host := w.host.(committing)
			host.comment(writer, 0, "We find size() clearer.")
			host.resolve(0)
			host.comment(writer, 1, "👎")
			w.push(map[string]string{cart: "", "app/Cart.java": w.files[cart]})
			if g, isGitHub := w.host.(gitHub); isGitHub {
				g.roots()[2].VotedDown = true
				g.LimitRate(githubtest.ContentRoute)
			} else {
				w.host.(*gitLab).VoteDown(2)
			}
			w.outside().expect(0, "stats --since 2020-01-01 "+w.squash(), "4 suggestions in 1 merged change", "so far",
				"  exclude:\n    # Dismissed 3 of 4 times. \"We find size() clearer.\" "+host.page()+"#", "\n    - UseCollectionIsEmpty\n")
		})
	}
}

func TestStatsReadsTheCommentsOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	w := fourOutcomes(t, openGitHub)
	g := w.host.(gitHub)
	for _, comment := range g.Comments {
		comment.Body = regexp.MustCompile(`<!-- proposed .*\n`).ReplaceAllString(comment.Body, "")
	}
	g.Comments[1].Body = "**Fixed:** the defect is gone.\n\nWords.\n\n<!-- closed -->\n" +
		"<!-- reviewfix:1 default pmd:UseCollectionIsEmpty:1 -->"
	if report := w.stats(w.squash() + " --since 2020-01-01"); report.Engines["unknown"] != (tally{4, 1, 1, 1, 1}) {
		t.Errorf("%+v", report)
	}
}

func TestStatsSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	w := fourOutcomes(t, openGitHub)
	project, job := w.squash(), w.outside()
	job.expect(2, "stats", "name the repository")
	job.expect(2, "stats --since January "+project, "give a day")
	job.expect(2, "stats --format csv "+project, "use text, markdown or json")
	job.with("GITHUB_TOKEN=").expect(2, "stats "+project, "set GITHUB_TOKEN")
	w.host.(gitHub).Break(githubtest.GraphQLRoute, http.StatusNotFound)
	job.expect(3, "stats --since 2020-01-01 "+project, "change 7")
}

func TestMiningLearnsFromSuggestions(t *testing.T) {
	for name, open := range map[string]func(*world) server{"GitHub": openGitHub, "Gerrit": openGerrit} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, open, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith("A", "s", "B", "t", "C")})
			w.pr()
			const header = " b(List<String> xs) {\n        return "
			corrected := strings.Replace(cartWith("a", "s", "b", "x", "C"), header+"xs.isEmpty()", header+"isNone(xs)", 1)
			w.push(map[string]string{cart: corrected})
			w.pr()
			job := w.outside()
			job.expect(0, "dataset mine --out mined "+w.squash(), "2 records", "1 not-taken")
			var afters []string
			for line := range strings.Lines(read(t, filepath.Join(job.dir, "mined/train.jsonl"))) {
				var record dataset.Record
				if err := json.Unmarshal([]byte(line), &record); err != nil {
					t.Fatal(err)
				}
				if got := fmt.Sprint(record.Origin, " ", record.Tool, " ", record.Rule, " ", record.Comment); got !=
					"checker pmd UseCollectionIsEmpty Substitute calls to size() == 0." {
					t.Error(got)
				}
				afters = append(afters, strings.TrimSpace(strings.Split(record.After, "\n")[1]))
			}
			if slices.Sort(afters); !slices.Equal(afters, []string{"return isNone(xs);", "return xs.isEmpty();"}) {
				t.Error(afters)
			}
		})
	}
}
