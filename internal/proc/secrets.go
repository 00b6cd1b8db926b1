package proc

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
)

// shortestSecret keeps a value such as "true" from being taken for a secret wherever it occurs.
const shortestSecret = 8

var (
	secretName = regexp.MustCompile(`(?i)TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|API_?KEY|` +
		`(^|_)(KEYS?|PAT|PASS|PSW|AUTH|JWT|WEBHOOK)(_|$)|._PWD$`)
	// CI systems put a commit's message in such a variable. What it says of a password is no password.
	proseName = regexp.MustCompile(`^(CI|GERRIT|CHANGE)_(.*_)?(MESSAGE|TITLE|DESCRIPTION|SUBJECT)$`)
	// commonWords are the passwords of test databases and of Java's trust store. Code is full of them.
	commonWords = []string{"password", "postgres", "changeit", "changeme"}
)

// variable is one of the environment, parted into what a child may have and what it may not.
type variable struct {
	name, value string
	// isSecret means that no part of it is harmless.
	isSecret bool
	harmless string
	secrets  []string
}

func newVariable(name, value string) variable {
	v := variable{name: name, value: value, harmless: value}
	if proseName.MatchString(name) {
		return v
	}
	v.harmless, v.secrets, v.isSecret = cutCredentials(value)
	if secretName.MatchString(name) {
		v.isSecret, v.secrets = true, append(v.secrets, value)
	}
	return v
}

// environment is what is known of the secrets among some variables.
type environment struct {
	read      []string
	variables []variable
	// hidden holds each spelling of each secret, the longest first.
	hidden []string
}

// lastEnvironment saves searching the variables again for each text that is redacted.
var lastEnvironment atomic.Pointer[environment]

func readEnvironment() *environment {
	e := &environment{read: os.Environ()}
	if last := lastEnvironment.Load(); last != nil && slices.Equal(last.read, e.read) {
		return last
	}
	var secrets []string
	for _, entry := range e.read {
		name, value, _ := strings.Cut(entry, "=")
		v := newVariable(name, value)
		e.variables, secrets = append(e.variables, v), append(secrets, v.secrets...)
	}
	e.hidden = spellings(secrets, shortestSecret)
	for i := range e.variables {
		e.variables[i].cutCopiesOf(e.hidden)
	}
	lastEnvironment.Store(e)
	return e
}

// cutCopiesOf takes out what other variables show to be secret, as in ARGS="-Dx=$NPM_TOKEN -q".
func (v *variable) cutCopiesOf(secrets []string) {
	holdsSecret := func(text string) bool {
		isInText := func(secret string) bool { return strings.Contains(text, secret) }
		return holdsOwnSecret(v.name, text) || slices.ContainsFunc(secrets, isInText) && !namesFile(text)
	}
	if v.isSecret || !holdsSecret(v.harmless) {
		return
	}
	isOptions := strings.HasPrefix(strings.TrimSpace(v.harmless), "-")
	v.harmless = strings.Join(slices.DeleteFunc(strings.Fields(v.harmless), holdsSecret), " ")
	v.isSecret = !isOptions || holdsSecret(v.harmless)
}

// namesFile keeps SECRET_NAME=my-service from costing the build a HOME or a PATH with /srv/my-service.
func namesFile(paths string) bool {
	return slices.ContainsFunc(filepath.SplitList(paths), func(path string) bool {
		_, err := os.Stat(path)
		return filepath.IsAbs(path) && err == nil
	})
}

// spellings lists the forms in which programs print secrets: whole, a line at a time, and as part of an address or not.
func spellings(secrets []string, shortest int) []string {
	const shortestLine = 20 // A key in JSON has lines such as `"auths": {`.
	var forms []string
	for _, secret := range secrets {
		secret = strings.TrimSpace(secret)
		if len(secret) < shortest || slices.Contains(commonWords, secret) {
			continue
		}
		unescaped, _ := url.PathUnescape(secret)
		forms = append(forms, secret, unescaped, url.QueryEscape(secret))
		for line := range strings.Lines(secret) {
			if line = strings.TrimSpace(line); len(line) >= shortestLine {
				forms = append(forms, line)
			}
		}
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return len(form) < shortest })
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(forms)
}

// Redact hides the values of the environment's secrets in a text that is bound for a prompt, a log or a comment.
func Redact(text string) string { return hide(text, readEnvironment().hidden) }

// RedactPassed is Redact for what a child printed. It also hides the variables that the child was given by name, however they look.
func RedactPassed(text string, pass []string) string {
	const shortestPassed = 4
	e := readEnvironment()
	secrets := slices.Clone(e.hidden)
	for _, v := range e.variables {
		if slices.Contains(pass, v.name) {
			secrets = append(append(secrets, v.value), v.secrets...)
		}
	}
	return hide(text, spellings(secrets, shortestPassed))
}

// HoldsSecret reports whether Redact would change a text.
func HoldsSecret(text string) bool { return Redact(text) != text }

// cutMark ends a text that was shortened, perhaps in the middle of a secret.
const cutMark = "…"

func hide(text string, secrets []string) string {
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	pieces := strings.Split(text, cutMark)
	for i, piece := range pieces[:len(pieces)-1] {
		pieces[i] = hideCutSecret(piece, secrets)
	}
	return strings.Join(pieces, cutMark)
}

func hideCutSecret(text string, secrets []string) string {
	for _, secret := range secrets {
		for length := min(len(secret), len(text)); length >= shortestSecret; length-- {
			if rest, isCut := strings.CutSuffix(text, secret[:length]); isCut {
				return rest + "***"
			}
		}
	}
	return text
}
