package cli

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/repair"
)

// contextLines is how much a host or a diff shows around a change.
const contextLines = 3

var (
	secretScanner = regexp.MustCompile(`secret|leaks|trufflehog|ggshield|gitguardian|nosey.?parker|` +
		`kingfisher|talisman|credscan|whispers|^2ms$`)
	// secretRule matches the checks by which other analyzers find a secret: those of gosec, Ruff, Bandit, Sonar and SpotBugs by their ids.
	secretRule = regexp.MustCompile(`^(G101|[SB]10[5-7]|(\w+:)?S(2068|6418|6437)|DMI_CONSTANT_DB_PASSWORD)$|` +
		`(?i:secret|hard.?code.*(passw|credential|key|token)|(api|private|access).?(key|token)|detected-.*(key|token|passw))`)
	// keyFile matches files that hold secrets by convention, whether or not git is there to ignore them.
	keyFile = regexp.MustCompile(`(?i)(^|/)(\.env(\.[^/]*)?|[^/]*\.(env|pem|key)|\.netrc|\.npmrc|\.pypirc|id_(rsa|ecdsa|ed25519))$`)
)

// secretChecks remembers the answer for each tool and rule, as the expressions are slow and a report has few rules.
var secretChecks sync.Map

func isAboutSecret(defect repair.Defect) bool {
	check := [2]string{defect.Tool, defect.Rule}
	findsSecrets, isKnown := secretChecks.Load(check)
	if !isKnown {
		findsSecrets = secretScanner.MatchString(defect.Tool) || secretRule.MatchString(defect.Rule)
		secretChecks.Store(check, findsSecrets)
	}
	isTrivysSecret := defect.Tool == "trivy" && strings.Contains(defect.Message, "Secret ")
	return defect.Origin == repair.Checker && (findsSecrets.(bool) || isTrivysSecret)
}

// privacy knows what of a checkout must reach no model and no comment: ignored files, and what a scanner takes for a secret.
type privacy struct {
	isIgnored func(path string) (bool, error)
	// secrets holds the scanners' findings by path.
	secrets map[string][]repair.Defect
}

func newPrivacy(ctx context.Context, root string, findings []repair.Defect, unplaced []result.Skip) *privacy {
	ignored := git.NewIgnored(root)
	p := &privacy{func(path string) (bool, error) { return ignored.Holds(ctx, path) }, map[string][]repair.Defect{}}
	for _, finding := range findings {
		if isAboutSecret(finding) {
			p.secrets[finding.Path] = append(p.secrets[finding.Path], finding)
		}
	}
	for _, skip := range unplaced {
		if isAboutSecret(skip.Defect) {
			p.secrets[skip.Defect.Path] = append(p.secrets[skip.Defect.Path], skip.Defect)
		}
	}
	return p
}

// exclude adds its reasons to the pipeline's others.
func (p *privacy) exclude(others func(repair.Defect) repair.Reason) func(repair.Defect) repair.Reason {
	return func(defect repair.Defect) repair.Reason {
		// A reply's suggestion spans all of its thread's lines.
		isOnSecret := defect.Origin == repair.Reviewer && p.hasSecret(defect.Path, defect.StartLine, defect.EndLine)
		if isAboutSecret(defect) || isOnSecret {
			return repair.Secret
		}
		if isIgnored, _ := p.isIgnored(defect.Path); isIgnored {
			return repair.Ignored
		}
		return others(defect)
	}
}

// hasSecret takes a finding without a line to be on all of them.
func (p *privacy) hasSecret(path string, first, last int) bool {
	return slices.ContainsFunc(p.secrets[path], func(finding repair.Defect) bool {
		return finding.StartLine == 0 || finding.StartLine <= last && first <= max(finding.StartLine, finding.EndLine)
	})
}

// refusal says why a model may not see a file. A prompt may hold all of it.
func (p *privacy) refusal(path string) *repair.Refusal {
	switch isIgnored, err := p.isIgnored(path); {
	case err != nil:
		return repair.Ignored.Because(fmt.Sprintf("git could not tell whether it ignores the file, so no model was asked: %v", err))
	case isIgnored:
		return repair.Ignored.Because("git ignores the file")
	case len(p.secrets[path]) > 0:
		return repair.Secret.Because("a scanner found a secret in the file, so no model was asked")
	case keyFile.MatchString(path):
		return repair.Secret.Because("files of this kind hold secrets, so no model was asked")
	}
	return nil
}

// guard keeps private files from models.
func (p *privacy) guard(models []repair.Engine, files repair.Files) []repair.Engine {
	public := publicFiles{files, p, sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Clone(files.Paths()), func(path string) bool { return p.refusal(path) != nil })
	})}
	return guarded(models, func(request *repair.Request) *repair.Refusal {
		isPrivate := func(place repair.Location) bool { return p.refusal(place.Path) != nil }
		request.Files, request.Defect.Related = public, slices.DeleteFunc(slices.Clone(request.Defect.Related), isPrivate)
		request.Failure = p.hideLines(request.Failure)
		return p.refusal(request.Defect.Path)
	})
}

// hideLines takes the lines with a scanner's finding out of a build's output. Compilers quote the code.
func (p *privacy) hideLines(output string) string {
	const shortest = 8
	if output == "" {
		return ""
	}
	for _, findings := range p.secrets {
		for _, finding := range findings {
			if code := strings.TrimSpace(finding.Code); len(code) >= shortest {
				output = strings.ReplaceAll(output, code, "***")
			}
		}
	}
	return output
}

// publicFiles is the checkout as a model may see it.
type publicFiles struct {
	all     repair.Files
	privacy *privacy
	paths   func() []string
}

func (f publicFiles) Paths() []string { return f.paths() }

func (f publicFiles) Read(path string) ([]byte, error) {
	if f.privacy.refusal(path) != nil {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	return f.all.Read(path)
}

// conceal drops the suggestions that would show a scanner's secret, and the scanner's words, which may quote it.
func (p *privacy) conceal(outcome result.Result) result.Result {
	outcome = outcome.Without(func(suggestion repair.Suggestion) bool {
		return slices.ContainsFunc(allHunks(suggestion), func(hunk repair.Hunk) bool {
			return p.hasSecret(hunk.Path, hunk.StartLine-contextLines, hunk.EndLine+contextLines)
		})
	}, repair.Secret, "a scanner found a secret in or beside the lines")
	for i, skip := range outcome.Skipped {
		if skip.Reason == repair.BuildFailed || skip.Reason == repair.AnalyzerFailed || skip.Reason == repair.FormatFailed {
			outcome.Skipped[i].Detail = p.hideLines(skip.Detail)
		}
		if isIgnored, _ := p.isIgnored(skip.Defect.Path); isIgnored || isAboutSecret(skip.Defect) {
			outcome.Skipped[i].Defect.Message = "The message is withheld, as it may quote a secret."
		}
	}
	return outcome
}

func allHunks(suggestion repair.Suggestion) []repair.Hunk {
	hunks := slices.Clip(suggestion.Hunks)
	for _, alternative := range suggestion.Alternatives {
		hunks = append(hunks, alternative.Hunks...)
	}
	return hunks
}
