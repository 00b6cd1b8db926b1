package action

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"

	"reviewfix/internal/review"
)

// target names a change on a host, as far as the CI's variables and the flags tell.
type target struct {
	// host is a key of hosts.
	host string
	// apiURL is the root of the host's REST API, and repo the repository or project there.
	apiURL, repo string
	// number is 0 if the change has to be found by head, or if the run is not for a change.
	number int
	// head is the commit that the run was started for. If it is empty, the host's newest is looked for in the checkout.
	head string

	// byReview tells that a review or a comment started the run, which then leaves findings alone.
	byReview bool
	// privileged names the event if it gives secrets to a run that a stranger can start.
	privileged string

	// branch, "owner:name", helps to find a fork's pull request by its head.
	branch string
	// readsOnly tells that the run will not write, and so may do without credentials.
	readsOnly bool
}

// detectors read the variables of one CI each. Outside that CI they return no host.
var detectors = []func() (target, error){detectActions, detectGitLab, detectGerrit, detectJenkins}

// hosts open a change with the credentials in the environment. What the target lacks is a usage error.
var hosts = map[string]func(context.Context, target, *http.Client) (review.Host, error){
	"github": openGitHub,
	"gitlab": openGitLab,
	"gerrit": openGerrit,
}

// detect completes what the flags name with what the CI tells.
func detect(flags target) (target, error) {
	for _, detector := range detectors {
		found, err := detector()
		if err != nil {
			return target{}, err
		}
		if found.host != "" && cmp.Or(flags.host, found.host) == found.host {
			return found.overriddenBy(flags), nil
		}
		flags.privileged = cmp.Or(flags.privileged, found.privileged) // The job has the same secrets, whichever host it names.
	}
	return flags, nil
}

func (t target) overriddenBy(flags target) target {
	if cmp.Or(flags.number, t.number) != t.number || cmp.Or(flags.repo, t.repo) != t.repo {
		t.head = "" // It is another change's.
	}
	t.apiURL, t.repo = cmp.Or(flags.apiURL, t.apiURL), cmp.Or(flags.repo, t.repo)
	t.number, t.head = cmp.Or(flags.number, t.number), cmp.Or(flags.head, t.head)
	t.byReview, t.readsOnly = t.byReview || flags.byReview, flags.readsOnly
	t.privileged = cmp.Or(t.privileged, flags.privileged)
	return t
}

// numberIn returns 0 for a variable that is not set.
func numberIn(variable string) (int, error) {
	value := strings.TrimSpace(os.Getenv(variable))
	number, err := strconv.Atoi(cmp.Or(value, "0"))
	if err != nil || number < 0 {
		return 0, fmt.Errorf("%s is %q, which is not the number of a change", variable, value)
	}
	return number, nil
}
