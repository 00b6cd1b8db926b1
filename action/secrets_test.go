package action_test

import (
	"strings"
	"testing"
)

func TestASavedFileHoldsNoSecretOfTheJob(t *testing.T) {
	const secret = "return xs.isEmpty();"
	w, g := newGitHubCart(t)
	if saved := read(t, g.saved(w.job(), "")); !strings.Contains(saved, secret) {
		t.Fatalf("nothing to hide in\n%s", saved)
	}
	job := w.job()
	job.environment = append(job.environment, "DEPLOY_TOKEN="+secret)
	if saved := read(t, g.saved(job, "")); strings.Contains(saved, secret) {
		t.Errorf("the secret is in\n%s", saved)
	}
}
