//go:build linux

package examples_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

var shellStep = regexp.MustCompile(`(?s)\bsh (?:'''(.*?)'''|'(.*?)')`)

// pipeline runs a Jenkinsfile's sh steps as a declarative pipeline does: in order, and none after one that fails.
func (p *project) pipeline(jenkinsfile string) (log string, succeeded bool) {
	for _, step := range shellStep.FindAllStringSubmatch(jenkinsfile, -1) {
		output, succeeded := p.run("sh", "-xec", step[1]+step[2])
		if log += output; !succeeded {
			return log, false
		}
	}
	return log, true
}

// Both post to GitHub's stand-in here: the variables choose the host, and the commands are the same for each.
func TestJenkinsfilesSuggestAlthoughAGateFails(t *testing.T) {
	t.Parallel()
	for file, gateName := range map[string]string{"Jenkinsfile": "an early other", "gerrit.Jenkinsfile": "PMD"} {
		t.Run(file, func(t *testing.T) {
			g := onGitHub(newShop(t, gates[gateName].files))
			g.variables = append(g.variables, "GITHUB_TOKEN="+githubtest.Token,
				fmt.Sprintf("CHANGE_URL=%s/%s/pull/%d", g.URL, githubtest.Repository, githubtest.Number))
			log, succeeded := g.pipeline(read(t, "jenkins/"+file))
			if _, afterSuggesting, _ := strings.Cut(log, "+ reviewfix pr"); succeeded ||
				!strings.Contains(afterSuggesting, gates[gateName].failure) {
				t.Errorf("the gate should still fail the build:\n%s", log)
			}
			expectShopRepaired(t, g.Apply(), g.bodies(), log)
		})
	}
}
