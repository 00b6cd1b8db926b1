//go:build linux

package examples_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"reviewfix/internal/host/gitlab/gitlabtest"
)

// gitLab is a project on GitLab's stand-in, whose pipelines the real gitlab-ci-local expands and runs.
type gitLab struct {
	*project
	*gitlabtest.Server
}

var projectInclude = regexp.MustCompile(`(?s)- project: .*?file: \S+`)

// withTemplate is the files of a project with a configuration. The template is among them, as no other project can be fetched.
func withTemplate(t *testing.T, configuration string) values {
	return values{
		".gitlab-ci.yml": projectInclude.ReplaceAllString(configuration, "- local: template.yml"),
		"template.yml":   read(t, "gitlab/reviewfix.gitlab-ci.yml"),
	}
}

func onGitLab(p *project) gitLab {
	return gitLab{p, gitlabtest.New(p.t, p.dir, "main", "feature", func(api http.Handler) http.Handler { return api })}
}

// The variables that tell the kinds of pipeline apart.
var (
	mergeRequestPipeline = []string{
		"CI_PIPELINE_SOURCE=merge_request_event", "CI_COMMIT_BRANCH=",
		"CI_MERGE_REQUEST_IID=" + gitlabtest.IID, "CI_MERGE_REQUEST_PROJECT_ID=" + gitlabtest.ProjectID,
	}
	branchPipeline = []string{"CI_COMMIT_BRANCH=feature",
		"CI_OPEN_MERGE_REQUESTS=" + gitlabtest.Project + "!" + gitlabtest.IID + ",a/b!9"}
	defaultBranchPipeline = []string{"CI_COMMIT_BRANCH=main"}
)

// skipSchema spares most of gitlab-ci-local's time. The action package checks the templates against GitLab's schema.
const skipSchema = "--json-schema-validation=false"

func (g gitLab) local(pipeline []string, args ...string) (log string, succeeded bool) {
	line := append([]string{"gitlab-ci-local", "--home", g.t.TempDir(), "--force-shell-executor", "--shell-isolation", skipSchema}, args...)
	for _, variable := range append([]string{"CI_DEFAULT_BRANCH=main", "GITLAB_CI=true", "GITLAB_TOKEN=" + gitlabtest.Token,
		"CI_API_V4_URL=" + g.URL + "/api/v4"}, pipeline...) {
		line = append(line, "--variable", variable)
	}
	return g.run(line...)
}

func (g gitLab) bodies() (bodies []string) {
	for _, thread := range g.Threads() {
		bodies = append(bodies, thread.Bodies...)
	}
	return bodies
}

func TestGitLabExampleSuggestsAlthoughPMDsGateFails(t *testing.T) {
	t.Parallel()
	g := onGitLab(newShop(t, withTemplate(t, read(t, "gitlab/maven.gitlab-ci.yml"))))
	log, succeeded := g.local(mergeRequestPipeline)
	if succeeded || !strings.Contains(log, gates["PMD"].failure) {
		t.Errorf("the gate should still fail the pipeline:\n%s", log)
	}
	expectShopRepaired(t, g.Applied(), g.bodies(), log)
}

// plainProject has no rules for merge requests, and defaults that fail in any job but its own.
const plainProject = `
include:
  - local: template.yml
default:
  tags: [own-runner]
  before_script: ["./needs-the-checkout-and-another-image"]
  after_script: ["echo the project cleans up"]
  services: ["postgres"]
build:
  inherit: {default: false}
  script: ["true"]
`

func TestGitLabTemplateServesAProjectWithoutMergeRequestRules(t *testing.T) {
	t.Parallel()
	files := withTemplate(t, plainProject)
	files["notes.txt"] = "one\n"
	g := onGitLab(newProject(t, files, values{"notes.txt": "thw one\n"}))
	g.Start(gitlabtest.Reviewer, "notes.txt", 1, 1, "s/thw/the/")
	if log, _ := g.local(branchPipeline); g.Applied()["notes.txt"] != "the one\n" {
		t.Errorf("a branch pipeline did not answer:\n%s", log)
	}
	log, succeeded := g.local(defaultBranchPipeline)
	if !succeeded || strings.Contains(log, "reviewfix pr") || strings.Contains(log, "needs-the-checkout") {
		t.Errorf("on the default branch:\n%s", log)
	}
	contains(t, log, "echo '[]'")
}

func TestGitLabJobAppliesWhatIsAskedFor(t *testing.T) {
	t.Parallel()
	g := onGitLab(newProject(t, withTemplate(t, plainProject), values{"notes.txt": "thw one\n"}))
	g.Start(gitlabtest.Reviewer, "notes.txt", 1, 1, "s/thw/the/")
	pipeline := append([]string{"REVIEWFIX_OFFER_APPLY=true"}, mergeRequestPipeline...)
	first, _ := g.local(pipeline, "reviewfix-answer")
	g.Reply(0, gitlabtest.Reviewer, "/reviewfix apply")
	if second, _ := g.local(pipeline, "reviewfix-apply"); g.git("show", "feature:notes.txt") != "the one" {
		t.Error(first, second)
	}
}

type gitLabJob struct {
	Stage        string
	AllowFailure bool `yaml:"allow_failure"`
	Tags         []string
	Services     []any
	Before       []string `yaml:"before_script"`
	After        []string `yaml:"after_script"`
	Cache        []struct {
		Key   string
		Paths []string
	}
}

// expanded is the jobs of a configuration, with all that they inherit.
func expanded(t *testing.T, configuration string) map[string]gitLabJob {
	g := onGitLab(newProject(t, withTemplate(t, configuration), nil))
	preview := filepath.Join(t.TempDir(), "preview.yml")
	if log, succeeded := g.run("sh", "-c", `gitlab-ci-local --home . --preview "$1" >"$0"`, preview, skipSchema); !succeeded {
		t.Fatal(log)
	}
	jobs := map[string]gitLabJob{}
	for name, node := range parseYAML[map[string]yaml.Node](t, read(t, preview)) {
		var job gitLabJob
		if name == "build" || strings.HasPrefix(name, "reviewfix") {
			must(t, node.Decode(&job))
			jobs[name] = job
		}
	}
	return jobs
}

func TestGitLabTemplateTakesOnlyTheRunnersFromAProjectsDefaults(t *testing.T) {
	t.Parallel()
	jobs := expanded(t, plainProject)
	delete(jobs, "build")
	for name, job := range jobs {
		hasInherited := len(job.Services)+len(job.After) > 0 || slices.Contains(job.Before, "./needs-the-checkout-and-another-image")
		// With a job in another stage, GitLab would start a second pipeline for each merge request.
		if hasInherited || !job.AllowFailure || !slices.Equal(job.Tags, []string{"own-runner"}) || job.Stage != ".post" {
			t.Errorf("%s is %+v", name, job)
		}
	}
	if len(jobs) < 3 {
		t.Errorf("the jobs are %v", jobs)
	}
}

func TestGitLabJobGetsTheProgramAJDKAndTheLibraries(t *testing.T) {
	t.Parallel()
	jobs := expanded(t, read(t, "gitlab/maven.gitlab-ci.yml"))
	if kept, taken := jobs["build"].Cache[0], jobs["reviewfix"].Cache[1]; kept.Key != taken.Key || !slices.Equal(kept.Paths, taken.Paths) {
		t.Errorf("the build keeps %v, and reviewfix takes %v", kept, taken)
	}

	// The job's image has Go and apt-get. A small program takes the place of the source, to spare the linker.
	source := newProject(t, nil, values{
		"go.mod":                "module reviewfix\n",
		"cmd/reviewfix/main.go": "package main\n\nfunc main() { println(\"built from the source\") }\n",
	})
	server, image := t.TempDir(), bareTools(t, "go")
	must(t, os.Symlink(source.dir, filepath.Join(server, "reviewfix.git")))
	writeFiles(t, image, values{"apt-get": "#!/bin/sh\necho \"apt-get $*\" >&2\n"})
	p := newShop(t, nil)
	p.variables = append(p.variables, "PATH="+image, "CI_PROJECT_DIR="+p.dir, "CI_PROJECT_PATH=group/shop",
		"CI_REPOSITORY_URL=file://"+server+"/group/shop.git", "REVIEWFIX_SOURCE=reviewfix", "REVIEWFIX_REF=feature")
	log, _ := p.run("bash", "-ec", strings.Join(append(jobs["reviewfix"].Before, "reviewfix"), "\n"))
	contains(t, log, "built from the source", "openjdk-25-jdk-headless")
}
