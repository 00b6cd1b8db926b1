package proc

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// ownSecrets are the variables that hold reviewfix's own credentials.
var ownSecrets = []string{"GITHUB_TOKEN", "GITLAB_TOKEN", "GERRIT_PASSWORD", "REVIEWFIX_API_KEY"}

var (
	// Not secrets, but a build that has them can change later steps of the job, or read reviewfix's settings.
	privilegedName = regexp.MustCompile(`^(REVIEWFIX_|ACTIONS_|GIT_CONFIG_|GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$|PWD$)`)
	// Git sets these for a hook. They would lead git from any folder to the user's repository.
	repositoryName = regexp.MustCompile(`^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|CONFIG)$`)
)

// IsOwnSecret reports whether a variable holds one of reviewfix's credentials, under whatever name.
func IsOwnSecret(name string) bool { return holdsOwnSecret(name, os.Getenv(name)) }

func holdsOwnSecret(name, value string) bool {
	return slices.ContainsFunc(ownSecrets, func(own string) bool {
		secret := strings.TrimSpace(os.Getenv(own))
		return strings.EqualFold(name, own) || len(secret) >= shortestSecret && strings.Contains(value, secret)
	})
}

// Environment is the environment for a child in dir: ours, without tokens and keys. A variable that holds more
// than a secret keeps the rest. Those named in pass stay whole, unless they hold reviewfix's own secrets.
func Environment(dir string, pass ...string) []string {
	var environment []string
	for _, v := range readEnvironment().variables {
		switch {
		case repositoryName.MatchString(v.name):
		case slices.Contains(pass, v.name) && !holdsOwnSecret(v.name, v.value):
			environment = append(environment, v.name+"="+v.value)
		case !v.isSecret && !privilegedName.MatchString(v.name):
			environment = append(environment, v.name+"="+v.harmless)
		}
	}
	return append(environment, "PWD="+dir)
}

// Trimmed names the variables of which Environment gives a child only a part.
func Trimmed(pass ...string) []string {
	var names []string
	for _, v := range readEnvironment().variables {
		if !v.isSecret && v.harmless != v.value && !privilegedName.MatchString(v.name) && !slices.Contains(pass, v.name) {
			names = append(names, v.name)
		}
	}
	return names
}
