package gate

import (
	"bytes"
	"slices"
	"strings"

	"reviewfix/repair"
)

// These are written as spelled gives them, so a space stands for a word's edge.
// One regular expression for them all took a twentieth of a run.
var (
	suppressions = []string{
		"nopmd", ` " pmd `, "suppresswarnings", "suppressfbwarnings", "suppresslint", " @ suppress ", " @ generated ", "nosonar",
		"checkstyle off", "checkstyleoff", " nolint ", " noqa ", " nosec ", " nosem ", " nosemgrep ", " noinspection ",
		"lint ignore", "lint file ignore", "revive disable", "rubocop disable",
		" type ignore ", " pyright ignore ", " @ ts ignore", " @ ts nocheck", " @ ts expect error", "codeql [", "lgtm [",
		"nolintnextline", "nolintbegin", "lint disable", "shellcheck disable", "biome ignore", "phpcs ignore", "phpcs disable",
		"phpstan ignore", "pragma warning disable", "suppressmessage", " [ allow ", "mypy ignore",
	}
	// Analyzers pass over variables with these names, and values given to Go's blank identifier.
	ignoredNames = []string{" unused", " ignored", " _ = "}
)

// spelled gives code's words in lower case and the few signs that matter here, each between single spaces.
func spelled(code []byte) string {
	words := append(make([]byte, 0, len(code)+8), ' ')
	for _, char := range append(bytes.ToLower(code), ' ') {
		if char == '_' || char >= 'a' && char <= 'z' || char >= '0' && char <= '9' {
			words = append(words, char)
			continue
		}
		if words[len(words)-1] != ' ' {
			words = append(words, ' ')
		}
		if char == '@' || char == '"' || char == '[' || char == '=' {
			words = append(words, char, ' ')
		}
	}
	return string(words)
}

func silences(defect repair.Defect, before, after []byte) bool {
	oldWords, newWords := spelled(before), spelled(after)
	adds := func(mark string) bool {
		return strings.Contains(newWords, mark) && strings.Count(newWords, mark) > strings.Count(oldWords, mark)
	}
	if defect.Origin == repair.Reviewer {
		// A reviewer may ask for a suppression.
		asked := spelled([]byte(strings.Join(append([]string{defect.Message}, defect.Replies...), "\n")))
		asks := func(mark string) bool { return strings.Contains(asked, mark) }
		return slices.ContainsFunc(suppressions, adds) && !slices.ContainsFunc(suppressions, asks) && !asks("suppress")
	}
	quotedRule := []byte(defect.Rule + `"`)
	return slices.ContainsFunc(suppressions, adds) || slices.ContainsFunc(ignoredNames, adds) ||
		len(defect.Rule) > 3 && bytes.Count(after, quotedRule) > bytes.Count(before, quotedRule)
}
