//go:build linux

package examples_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

func TestMavenWorkflowsSuggestAlthoughAGateFails(t *testing.T) {
	t.Parallel()
	for name, gate := range gates {
		t.Run("README/"+name, func(t *testing.T) {
			g := onGitHub(newShop(t, gate.files))
			log := g.expect(true, block(t, "../README.md", "yaml"), g.pullRequest("pull_request"))
			expectShopRepaired(t, g.Apply(), g.bodies(), log)
		})
	}
	g := onGitHub(newShop(t, nil))
	log := g.expect(false, read(t, "workflows/maven.yml"), g.pullRequest("pull_request"), gates["PMD"].failure)
	expectShopRepaired(t, g.Apply(), g.bodies(), log)
}

func TestGradleWorkflowGetsTheReportsOfPMDAndSpotBugs(t *testing.T) {
	t.Parallel()
	const boxes = "app/src/main/java/shop/Boxes.java"
	p := newShop(t, filesIn(t, "testdata/gradle"))
	p.git("rm", "--quiet", "pom.xml", "*/pom.xml")
	p.commit(values{boxes: "package shop;\n\nclass Boxes {\n    Integer box(int n) {\n        return new Integer(n);\n    }\n}\n"})
	g := onGitHub(p)
	// The other workflows cover that input, which here would start Gradle twice more.
	workflow := strings.Replace(read(t, "workflows/gradle.yml"), "build: ./gradlew", "# ", 1)
	log := g.expect(false, workflow, g.pullRequest("pull_request"), "PMD rule violation")
	expectShopRepaired(t, g.Apply(), g.bodies(), log)
	contains(t, g.Apply()[boxes]+log, "Integer.valueOf(n)")
}

func TestGoWorkflowSuggestsAlthoughTheLinterFails(t *testing.T) {
	t.Parallel()
	g := onGitHub(newProject(t, values{"go.mod": "module shop\n\ngo 1.22\n"},
		values{"shop.go": "package shop\n\nfunc Open(ready bool) int {\n\tif ready == true {\n\t\treturn 1\n\t}\n\treturn 0\n}\n"}))
	log := g.expect(false, read(t, "workflows/go.yml"), g.pullRequest("pull_request"), "S1002")
	if !strings.Contains(g.Apply()["shop.go"], "if ready {") {
		t.Error(log)
	}
}

// onEachServer runs a test with the workflows for github.com, and with those for Enterprise Server.
func onEachServer(t *testing.T, test func(t *testing.T, g *gitHub, folder string)) {
	for _, folder := range []string{"workflows/", "workflows/enterprise-server/"} {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			g := onGitHub(newShop(t, nil))
			g.isEnterprise = strings.Contains(folder, "enterprise")
			test(t, g, folder)
		})
	}
}

func TestForkWorkflowsPostWhatAReadOnlyJobSaved(t *testing.T) {
	t.Parallel()
	onEachServer(t, func(t *testing.T, g *gitHub, folder string) {
		g.ReadOnly = true
		log := g.expect(true, read(t, folder+"fork-build.yml"), g.pullRequest("pull_request"))
		g.ReadOnly = false
		payload := fmt.Sprintf(`{"workflow_run": {"id": 5, "event": "pull_request", "conclusion": "success", "head_sha": %q}}`, g.Head())
		log += g.expect(true, read(t, folder+"fork-post.yml"), event{"workflow_run", payload})
		expectShopRepaired(t, g.Apply(), g.bodies(), log)
	})
}

func TestMonorepoWorkflowPostsForEveryModule(t *testing.T) {
	t.Parallel()
	onEachServer(t, func(t *testing.T, g *gitHub, folder string) {
		// act gives every job of a matrix the index 0.
		workflow := strings.NewReplacer("[cart, shipping]", "[core, app]", "strategy.job-index",
			"matrix.module").Replace(read(t, folder+"monorepo.yml"))
		log := g.expect(true, workflow, g.pullRequest("pull_request"))
		expectShopRepaired(t, g.Apply(), g.bodies(), log)
	})
}

func TestAReviewsRunAnswersAndBuildsNothing(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	g.Start(githubtest.Reviewer, "notes.txt", 1, 1, "s/thw/the/")
	workflow := strings.Replace(read(t, "workflows/maven.yml"), "build: mvn", "# ", 1)
	lacks(t, g.expect(true, workflow, g.pullRequest("pull_request_review")), "mvn --batch-mode")
	contains(t, g.Apply()["notes.txt"], "the one")
}

func TestApplyWorkflowCommitsWithoutACheckout(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	g.use(true, step{with: values{"report": "report.sarif", "offer-apply": "true"}})
	g.Note(githubtest.Reviewer, "/reviewfix apply")
	g.MayCommit = true
	comment := func(body string) event {
		return event{"issue_comment",
			fmt.Sprintf(`{"issue": {"number": %d, "pull_request": {}}, "comment": {"body": %q}}`, githubtest.Number, body)}
	}
	lacks(t, g.expect(true, read(t, "workflows/apply.yml"), comment("Thanks.")), "Run reviewfix")
	log := g.expect(true, read(t, "workflows/apply.yml"), comment("/reviewfix apply"), "applied=2")
	lacks(t, log, "actions/checkout")
	contains(t, g.git("show", "feature:notes.txt"), "the one", "the other")
}

func TestBacklogWorkflowProposesEachRuleApart(t *testing.T) {
	t.Parallel()
	log := onGitHub(newShop(t, nil)).expect(true, read(t, "workflows/backlog.yml"), event{"schedule", "{}"},
		"proposed on reviewfix/UseCollectionIsEmpty: "+cart, "proposed on reviewfix/UseCollectionIsEmpty: "+till)
	if count := strings.Count(log, "| proposed on"); count != 2 {
		t.Errorf("%d files are proposed:\n%s", count, log)
	}
}

func TestStatsWorkflowOpensAnIssueWithTheSummary(t *testing.T) {
	t.Parallel()
	newNotes(t, nil).expect(true, read(t, "workflows/stats.yml"), event{"schedule", "{}"}, "issue: reviewfix: the month to", "merged")
}

func TestNoJobThatBuildsMayPush(t *testing.T) {
	for _, file := range workflowFiles(t) {
		workflow := parseYAML[workflowFile](t, read(t, file))
		for name, job := range workflow.Jobs {
			mayPush := cmp.Or(job.Permissions["contents"], workflow.Permissions["contents"]) == "write"
			for _, step := range job.Steps {
				if builds := step.With["build"]+step.With["check"] != "" || strings.Contains(step.Run, "mvn"); builds && mayPush {
					t.Errorf("%s: the job %s does both", file, name)
				}
			}
		}
	}
}

type workflowFile struct {
	On          map[string]any
	Permissions values
	Jobs        map[string]struct {
		Permissions values
		Steps       []struct {
			Uses, Run string
			With      values
		}
	}
}

func workflowFiles(t *testing.T) []string {
	files, _ := filepath.Glob("workflows/*.yml")
	more, _ := filepath.Glob("workflows/*/*.yml")
	if len(files) == 0 || len(more) == 0 {
		t.Fatal("found no workflow")
	}
	return append(files, more...)
}

func TestEachWorkflowForPullRequestsOnlyCachesOnAPush(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	for _, file := range workflowFiles(t) {
		if _, isForPulls := parseYAML[workflowFile](t, read(t, file)).On["pull_request"]; isForPulls {
			if log := g.expect(true, read(t, file), pushToMain, "/cache"); strings.Count(log, "Job succeeded") != 1 || len(g.Calls) > 0 {
				t.Errorf("%s does more:\n%s", file, log)
			}
		}
	}
}

// actionlint cannot look up an action that has no public address.
func TestTheWorkflowsUseOnlyTheActionsInputs(t *testing.T) {
	inputs := parseYAML[metadata](t, read(t, "../action.yml")).Inputs
	for _, file := range workflowFiles(t) {
		workflow := parseYAML[workflowFile](t, read(t, file))
		for _, job := range workflow.Jobs {
			for _, step := range job.Steps {
				for name := range step.With {
					if _, known := inputs[name]; !known && step.Uses == "YOUR-ORG/reviewfix@REF" {
						t.Errorf("%s: the Action has no input %s", file, name)
					}
				}
			}
		}
		contains(t, read(t, file), "uses: YOUR-ORG/reviewfix@REF", "concurrency:")
		contains(t, read(t, "../docs/github.md"), "(../examples/"+file+")")
	}
}
