package answer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// The lines around a search and replace block.
const (
	SearchMarker  = "<<<<<<< SEARCH"
	DividerMarker = "======="
	ReplaceMarker = ">>>>>>> REPLACE"
)

var (
	searchMark  = regexp.MustCompile(`^\s*<{5,9} ?SEARCH>?\s*$`)
	dividerMark = regexp.MustCompile(`^\s*={5,9}\s*$`)
	replaceMark = regexp.MustCompile(`^\s*>{5,9} ?REPLACE\s*$`)
	// pathLabel matches a line that is a path, however it is decorated.
	pathLabel = regexp.MustCompile("(?i)^[\\s#*>`/-]*(?:(?:file(?:name)?|path|in):?[\\s*`]+)?" +
		"([^\\s*`\"]*[./\\\\][^\\s*`\":]*\\w)[\\s*`:/]*$")
	fileName = regexp.MustCompile(`[\pL\pN_./\\-]*\w`)
	hunkMark = regexp.MustCompile(`^@@( |$)`)
)

// replacement is a search and replace block, or a hunk of a diff.
type replacement struct {
	path string
	// readings are the ways to part it, the likeliest first. There are several if the file has lines like the divider.
	readings []reading
}

type reading struct{ search, replace []string }

// searchBlocks finds the blocks of an answer. Each is in the file that was last named, or else in the defect's.
func (r *reader) searchBlocks(lines []string) (all []replacement, refusal *repair.Refusal) {
	var inside, stray []string
	current, isFenced := r.Path, false
	for at := 0; at < len(lines); at++ {
		switch line := lines[at]; {
		case fence.MatchString(line):
			isFenced = !isFenced
			if named, found := r.fileNamedIn(strings.TrimLeft(line, "`~ ")); found {
				current = named
			}
		case searchMark.MatchString(line):
			length := slices.IndexFunc(lines[at:], replaceMark.MatchString)
			if length < 0 {
				return nil, cutOff
			}
			body := lines[at+1 : at+length]
			if slices.ContainsFunc(body, searchMark.MatchString) {
				return nil, incomplete
			}
			all, inside, at = append(all, replacement{current, readingsOf(body)}), append(inside, body...), at+length
		case dividerMark.MatchString(line) && isFenced || replaceMark.MatchString(line):
			return nil, incomplete
		default:
			if named, found := r.headingIn(line, lines[at+1:]); found {
				current = named
			} else if isFenced {
				stray = append(stray, line)
			}
		}
	}
	known := text.Squeeze(strings.Join(append(inside, r.texts...), ""))
	if slices.ContainsFunc(stray, func(line string) bool { return !strings.Contains(known, text.Squeeze(line)) }) {
		return nil, repair.Ambiguous.Because("the model's answer holds code outside its search and replace blocks")
	}
	return all, nil
}

// headingIn returns the file that a line names for the blocks after it.
func (r *reader) headingIn(line string, rest []string) (path string, found bool) {
	named, isKnown := r.fileNamedIn(line)
	switch label := pathLabel.FindStringSubmatch(line); {
	case isKnown && (label != nil || isLastBeforeBlock(rest)):
		return named, true
	case label != nil && isLastBeforeBlock(rest):
		return label[1], true
	}
	return "", false
}

func isLastBeforeBlock(rest []string) bool {
	next := slices.IndexFunc(rest, func(line string) bool { return !outline.IsBlank(line) && !fence.MatchString(line) })
	return next >= 0 && searchMark.MatchString(rest[next])
}

func readingsOf(body []string) (readings []reading) {
	for at, line := range slices.Backward(body) {
		if dividerMark.MatchString(line) {
			readings = append(readings, reading{body[:at], body[at+1:]})
		}
	}
	return readings
}

// fileNamedIn finds the file that a line names, if it names just one. A part of its path will do.
func (r *reader) fileNamedIn(line string) (string, bool) {
	var named []string
	for _, word := range fileName.FindAllString(line, 20) {
		word = path.Clean(strings.ReplaceAll(word, `\`, "/"))
		if !strings.ContainsAny(word, "./") && strings.TrimSpace(line) != word {
			continue
		}
		if found := r.filesEndingIn(word); len(found) == 1 && !slices.Contains(named, found[0]) {
			named = append(named, found[0])
		}
	}
	return cmp.Or(named...), len(named) == 1
}

func (r *reader) filesEndingIn(name string) (found []string) {
	paths := []string{r.Path}
	if r.Files != nil {
		paths = append(paths, r.Files.Paths()...)
	}
	for _, name := range []string{name, strings.TrimPrefix(strings.TrimPrefix(name, "a/"), "b/")} {
		if slices.Contains(paths, name) {
			return []string{name}
		}
	}
	for _, each := range paths {
		if strings.HasSuffix(each, "/"+name) {
			if found = append(found, each); each == r.Path {
				break
			}
		}
	}
	return found
}

// isDiff knows a diff by its header, or by a line that it removes from the code and one that it adds.
func (r *reader) isDiff(lines []string) bool {
	isOwn := func(line string) bool {
		line = text.Squeeze(line)
		return line != "" && slices.ContainsFunc(r.texts, func(own string) bool { return text.Squeeze(own) == line })
	}
	isHeader := func(line string) bool {
		return (hunkMark.MatchString(line) || strings.HasPrefix(line, "```diff") || strings.HasPrefix(line, "```patch")) && !isOwn(line)
	}
	return slices.ContainsFunc(lines, isHeader) ||
		slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "+") }) &&
			slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "-") && isOwn(line[1:]) && !isOwn(line) })
}

// hunks reads a diff by its lines. Models get its numbers wrong.
func (r *reader) hunks(lines []string) (all []replacement, refusal *repair.Refusal) {
	current, hunk := r.Path, reading{}
	closeHunk := func() {
		if !slices.Equal(hunk.search, hunk.replace) {
			all = append(all, replacement{current, []reading{hunk}})
		}
		hunk = reading{}
	}
	hasFences, isFenced := slices.ContainsFunc(lines, isDiffsFence), false
	for i, line := range lines {
		isOldName := strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ ")
		switch {
		case isDiffsFence(line):
			closeHunk()
			isFenced = !isFenced
		case hasFences && !isFenced || strings.HasPrefix(line, "+++ "):
			closeHunk()
			if named, found := r.fileNamedIn(line); found {
				current = named
			} else if isFenced || !hasFences {
				current = strings.TrimSpace(line[len("+++ "):])
			}
		case isOldName || hunkMark.MatchString(line) || strings.HasPrefix(line, "diff --git") || strings.HasPrefix(line, `\ `):
			closeHunk()
		case strings.HasPrefix(line, "-"):
			hunk.search = append(hunk.search, line[1:])
		case strings.HasPrefix(line, "+"):
			hunk.replace = append(hunk.replace, line[1:])
		default:
			line = strings.TrimPrefix(line, " ")
			hunk.search, hunk.replace = append(hunk.search, line), append(hunk.replace, line)
		}
	}
	if closeHunk(); isFenced {
		return nil, cutOff
	}
	return all, nil
}

func isDiffsFence(line string) bool { return strings.HasPrefix(line, "```") }
