package review

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewfix/repair"
)

// Proposal is the change that a comment of ours shows. It is read back from what people see of the comment;
// a hidden record adds only what they need not see.
type Proposal struct {
	// Commit is the one that the lines count in.
	Commit string
	// Path and Line tell where the defect is.
	Path string
	Line int
	// Hunks lack their old lines if the comment is a suggestion block.
	Hunks []repair.Hunk
	// Engines has one name for each key of the comment's fingerprint. It is empty in the comments of older releases.
	Engines []string
	// Intact tells that the comment is as it was posted.
	Intact bool
}

// IsBlock reports whether the proposal is a host's suggested change, and not a diff.
func (p Proposal) IsBlock() bool { return p.Hunks[0].Old == nil }

var (
	recordLine = regexp.MustCompile(`(?m)^<!-- proposed ([0-9a-f]{12}) (([0-9a-f]+) (\S+) (\d{1,9}) (\d{1,9}) (\S+)) -->$`)
	// erasedLine holds the earlier text of a closed comment, out of sight so that nobody applies it.
	erasedLine = regexp.MustCompile(`(?m)^<!-- was ([A-Za-z0-9+/=]+) -->$`)
)

// withRecord ends a text that shows a change with its record. A block replaces the lines first to last of the file at path.
func withRecord(shown, commit, path string, first, last int, engines []string) string {
	names := make([]string, len(engines))
	for i, engine := range engines {
		names[i] = keyPart(engine)
	}
	facts := fmt.Sprintf("%s %s %d %d [%s]", commit, url.QueryEscape(path), first, last, strings.Join(names, ","))
	return paragraphs(shown, "<!-- proposed "+digest(shown, facts)+" "+facts+" -->")
}

func digest(shown, facts string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(shown) + "\n" + facts))
	return hex.EncodeToString(sum[:6])
}

func erased(body string) string {
	return "<!-- was " + base64.StdEncoding.EncodeToString([]byte(body)) + " -->"
}

// asPosted returns the text that a comment had before we closed it.
func asPosted(body string) string {
	body = strings.ReplaceAll(body, "\r\n", "\n")
	if mark, _ := readFingerprint(body); mark.closed {
		if match := erasedLine.FindStringSubmatch(body); match != nil {
			earlier, _ := base64.StdEncoding.DecodeString(match[1])
			return string(earlier)
		}
	}
	return body
}

// readProposal reads a comment in a thread, or an entry of the summary if thread is nil. It reports false if that shows no change.
func readProposal(body string, thread *Thread) (Proposal, bool) {
	body = asPosted(body)
	var proposal Proposal
	last := 0
	if thread != nil { // That is all there is to go by without a record.
		proposal, last = Proposal{Commit: thread.Commit, Path: thread.Path, Line: thread.StartLine}, thread.EndLine
	}
	info, code, rest, found := firstFence(body)
	if !found {
		return Proposal{}, false
	}
	if at := recordLine.FindStringIndex(rest); at != nil {
		record := recordLine.FindStringSubmatch(rest)
		before, after := body[:len(body)-len(rest)+at[0]], strings.TrimSpace(rest[at[1]:])
		proposal = Proposal{Commit: record[3], Engines: strings.Split(strings.Trim(record[7], "[]"), ",")}
		proposal.Path, _ = url.QueryUnescape(record[4])
		proposal.Line, _ = strconv.Atoi(record[5])
		last, _ = strconv.Atoi(record[6])
		for i, engine := range proposal.Engines {
			proposal.Engines[i], _ = url.QueryUnescape(engine)
		}
		isEnd := after == "" || fingerprintLine.MatchString(after) || strings.HasPrefix(after, closedMark)
		proposal.Intact = isEnd && record[1] == digest(before, record[2])
	}
	if info == "diff" {
		proposal.Hunks = readDiff(proposal.Path, code)
	} else if proposal.Line > 0 && proposal.Line <= last {
		proposal.Hunks = []repair.Hunk{{Path: proposal.Path, StartLine: proposal.Line, EndLine: last, Lines: code}}
	}
	return proposal, len(proposal.Hunks) > 0
}

// firstFence undoes Fenced, and also returns what follows the block.
func firstFence(body string) (info string, code []string, rest string, found bool) {
	lines := strings.Split(body, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "```") })
	if start < 0 {
		return "", nil, "", false
	}
	info = strings.TrimLeft(lines[start], "`")
	lines, fence := lines[start+1:], strings.TrimSuffix(lines[start], info)
	end := slices.Index(lines, fence)
	if end < 0 {
		return "", nil, "", false
	}
	return info, lines[:end], strings.Join(lines[end+1:], "\n"), true
}
