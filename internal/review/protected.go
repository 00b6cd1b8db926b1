package review

import (
	"regexp"
	"slices"

	"reviewfix/repair"
)

// protectedPath matches the files that decide what CI runs, with which secrets, and who has to approve.
var protectedPath = regexp.MustCompile(`(?i)(^|/)(` +
	`(\.github|\.gitlab|\.mvn|gradle/wrapper)/.*|[^/]*\.gitlab-ci\.ya?ml|([^/]*\.)?Jenkinsfile([._-][^/]*)?|` +
	`mvnw(Debug)?(\.cmd)?|gradlew(\.bat)?|CODEOWNERS|\.reviewfix\.ya?ml)$`)

// TouchesProtected reports whether a change is one that only a person may make.
func TouchesProtected(hunks []repair.Hunk) bool {
	return slices.ContainsFunc(hunks, func(hunk repair.Hunk) bool { return protectedPath.MatchString(hunk.Path) })
}
