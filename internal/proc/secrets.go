package proc

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// ownSecrets are the variables that hold reviewfix's own credentials.
var ownSecrets = []string{"GITHUB_TOKEN", "GITLAB_TOKEN", "GERRIT_PASSWORD", "REVIEWFIX_API_KEY"}

var (
	secretName = regexp.MustCompile(`(?i)TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|API_?KEY|(^|_)(KEYS?|PAT|PASS|PSW|AUTH|JWT|WEBHOOK)(_|$)|._PWD$`)
	// Not secrets, but a build that has them can change later steps of the job, or read reviewfix's settings.
	privilegedName = regexp.MustCompile(`^(REVIEWFIX_|ACTIONS_|GIT_CONFIG_|GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$|PWD$)`)
	// Git sets these for a hook. They would lead git from any folder to the user's repository.
	repositoryName = regexp.MustCompile(`^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|CONFIG)$`)
)

// shortestSecret keeps a value such as "true" from being taken for a secret wherever it occurs.
const shortestSecret = 8

// IsOwnSecret reports whether a variable holds one of reviewfix's credentials, under whatever name.
func IsOwnSecret(name string) bool {
	value := os.Getenv(name)
	return slices.ContainsFunc(ownSecrets, func(own string) bool {
		secret := os.Getenv(own)
		return strings.EqualFold(name, own) || len(secret) >= shortestSecret && strings.Contains(value, secret)
	})
}

// Environment is the environment for a child in dir: ours, without tokens and keys.
// The variables named in pass stay, unless they are reviewfix's own secrets.
func Environment(dir string, pass ...string) []string {
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		withheld := secretName.MatchString(name) || privilegedName.MatchString(name) || passwordIn(value) != ""
		return IsOwnSecret(name) || repositoryName.MatchString(name) || withheld && !slices.Contains(pass, name)
	})
	return append(environment, "PWD="+dir)
}

// Redact hides the values of the environment's secrets in a text that is bound for a prompt, a log or a comment.
func Redact(text string) string {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if password := passwordIn(value); password != "" {
			value = password
		} else if !secretName.MatchString(name) {
			continue
		}
		if len(value) >= shortestSecret {
			text = strings.ReplaceAll(text, value, "***")
		}
	}
	return text
}

// passwordIn returns the password of an address such as GitLab's CI_REPOSITORY_URL.
func passwordIn(value string) string {
	address, err := url.Parse(value)
	if err != nil {
		return ""
	}
	password, _ := address.User.Password()
	return password
}
