package review

import (
	"path"
	"regexp"
	"slices"

	"reviewfix/repair"
)

// protectedPath matches the files that decide what CI runs, with which secrets, and who has to approve.
var protectedPath = regexp.MustCompile(`(?is)(^|/)(` +
	`(\.github|\.gitlab|\.mvn|gradle/wrapper)/.*|[^/]*\.gitlab-ci\.ya?ml|([^/]*\.)?Jenkinsfile([._-][^/]*)?|` +
	`mvnw(Debug)?(\.cmd)?|gradlew(\.bat)?|CODEOWNERS|\.reviewfix\.ya?ml)$`)

// ignoredByWindows is the end of a name that makes no difference there.
var ignoredByWindows = regexp.MustCompile(`[. ]+(/|$)`)

// TouchesProtected reports whether a change is one that only a person may make.
func TouchesProtected(hunks []repair.Hunk) bool {
	return slices.ContainsFunc(hunks, func(hunk repair.Hunk) bool {
		return protectedPath.MatchString(ignoredByWindows.ReplaceAllString(path.Clean(hunk.Path), "$1"))
	})
}
