package review

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/result"
	"reviewfix/internal/text"
)

// fingerprint is the last line of a comment of ours, and all that is remembered between runs.
type fingerprint struct {
	name string
	keys []string
	// closed tells that the suggestion was withdrawn. Its findings may then be suggested again.
	closed bool
}

const (
	closedMark   = "<!-- closed -->"
	threadPrefix = "thread:"
)

var fingerprintLine = regexp.MustCompile(`^<!-- reviewfix:1 (\S+)((?: \S+)*) -->$`)

func (f fingerprint) String() string {
	line := "<!-- reviewfix:1 " + strings.Join(append([]string{f.name}, f.keys...), " ") + " -->"
	if f.closed {
		return closedMark + "\n" + line
	}
	return line
}

// readFingerprint looks only at a comment's end, where no quoted code or message can stand.
func readFingerprint(body string) (fingerprint, bool) {
	body = strings.TrimSpace(body)
	lastLine := strings.LastIndexByte(body, '\n') + 1
	match := fingerprintLine.FindStringSubmatch(body[lastLine:])
	if match == nil {
		return fingerprint{}, false
	}
	return fingerprint{match[1], strings.Fields(match[2]), strings.HasSuffix(strings.TrimSpace(body[:lastLine]), closedMark)}, true
}

// HasFingerprint reports whether a comment ends as ours do. Anybody can write one that does.
func HasFingerprint(comment string) bool {
	_, found := readFingerprint(comment)
	return found
}

// findingKey identifies a finding, as it would be in the file at path, wherever its lines move.
func findingKey(finding result.Finding, path string) string {
	return toolPrefix(finding.Tool) + keyPart(finding.Rule) + ":" + placeHash(path, finding.Code)
}

// toolPrefix keeps the findings of a tool named "thread" from passing for answers, which the cap does not count.
func toolPrefix(tool string) string {
	if prefix := keyPart(tool) + ":"; prefix != threadPrefix {
		return prefix
	}
	return "%74hread:"
}

func isKeyOf(key, path, code string) bool { return strings.HasSuffix(key, ":"+placeHash(path, code)) }

func placeHash(path, code string) string {
	sum := sha256.Sum256([]byte(path + "\n" + code))
	return hex.EncodeToString(sum[:6])
}

func keyPart(name string) string { return url.QueryEscape(text.Shorten(name, 100)) }

// threadState names a thread as of one of its comments. With threadPrefix it is the thread's key.
func threadState(thread *Thread, comment Comment) string {
	return keyPart(thread.ID) + ":" + keyPart(comment.ID)
}

func isThreadKey(key string) bool { return strings.HasPrefix(key, threadPrefix) }

// isKeyOfThread reports whether a key names a thread, as of any of its comments.
func isKeyOfThread(key string, thread *Thread) bool {
	return strings.HasPrefix(key, threadPrefix+keyPart(thread.ID)+":")
}

func fixKey(fix result.SavedFix) string {
	if fix.Thread != "" {
		return threadPrefix + fix.Thread
	}
	return findingKey(fix.Finding, fix.Finding.Path)
}

// covers reports whether a run would have seen the finding with a key, if it were in the file at path.
func covers(covered []result.Coverage, key, path string) bool {
	return slices.ContainsFunc(covered, func(coverage result.Coverage) bool {
		return strings.HasPrefix(key, toolPrefix(coverage.Tool)) && !slices.Contains(coverage.Except, path) &&
			(coverage.Dir == "." || strings.HasPrefix(path+"/", coverage.Dir+"/"))
	})
}
