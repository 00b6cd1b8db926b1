package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reviewfix/repair"
)

// diffLines is a unified diff without context. No line of it can be taken for a command or for one of our marks.
// It names its files, unless the only one is that at home, which the comment stands on.
func diffLines(home string, hunks []repair.Hunk) (lines []string) {
	path, shift := "", 0
	if !slices.ContainsFunc(hunks, func(hunk repair.Hunk) bool { return hunk.Path != home }) {
		path = home
	}
	for _, hunk := range hunks {
		if hunk.Path != path {
			path, shift = hunk.Path, 0
			lines = append(lines, "--- "+diffName("a/"+path), "+++ "+diffName("b/"+path))
		}
		start := hunk.StartLine + shift
		if len(hunk.Lines) == 0 {
			start--
		}
		lines = append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.StartLine, len(hunk.Old), start, len(hunk.Lines)))
		for _, line := range hunk.Old {
			lines = append(lines, "-"+line)
		}
		for _, line := range hunk.Lines {
			lines = append(lines, "+"+line)
		}
		shift += len(hunk.Lines) - len(hunk.Old)
	}
	return lines
}

func diffName(path string) string {
	if quoted := strconv.Quote(path); quoted != `"`+path+`"` {
		return quoted
	}
	return path
}

// readDiff undoes diffLines. It returns nothing for any other text.
func readDiff(path string, lines []string) (hunks []repair.Hunk) {
	for len(lines) > 0 {
		if len(lines) > 2 && strings.HasPrefix(lines[0], "--- ") {
			name := strings.TrimPrefix(lines[1], "+++ ")
			if unquoted, err := strconv.Unquote(name); err == nil {
				name = unquoted
			}
			path, lines = strings.TrimPrefix(name, "b/"), lines[2:]
		}
		var first, removed, added int
		_, err := fmt.Sscanf(lines[0], "@@ -%d,%d +%d,%d @@", &first, &removed, new(int), &added)
		if lines = lines[1:]; err != nil || first < 1 || removed < 1 || removed > len(lines) || added < 0 || added > len(lines)-removed {
			return nil
		}
		old, isOld := withoutPrefix("-", lines[:removed])
		replacement, isNew := withoutPrefix("+", lines[removed:removed+added])
		if !isOld || !isNew {
			return nil
		}
		hunks = append(hunks, repair.Hunk{Path: path, StartLine: first, EndLine: first + removed - 1, Old: old, Lines: replacement})
		lines = lines[removed+added:]
	}
	return hunks
}

func withoutPrefix(prefix string, lines []string) ([]string, bool) {
	bare := make([]string, len(lines))
	for i, line := range lines {
		var found bool
		if bare[i], found = strings.CutPrefix(line, prefix); !found {
			return nil, false
		}
	}
	return bare, true
}
