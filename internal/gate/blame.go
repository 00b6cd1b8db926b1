package gate

import (
	"regexp"
	"strconv"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

var (
	// A place as javac and Go write it, "A.java:12:", or Maven, "A.java:[12,5]", or tsc, "a.ts(12,5)".
	errorPlace = regexp.MustCompile(`([^\s:()"']+\.\w+)(?::\[?|\()(\d+)[:,\]]`)
	warning    = regexp.MustCompile(`(?i)\bwarn(ing)?\b[:\]]`)
)

// blameLines suspects the trials that wrote a line on which a compiler reports an error.
func blameLines(reason repair.Reason, output string, files map[string]*editedFile) *failure {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	excerpt := func(first, count int) string {
		return text.Shorten(strings.Join(lines[max(first, 0):min(first+count, len(lines))], "\n"), 2000)
	}
	failed := &failure{Refusal: *reason.Because(excerpt(len(lines)-15, 15)), suspects: map[*Trial]suspicion{}}
	placed := false
	for i, line := range lines {
		match := errorPlace.FindStringSubmatch(line)
		if match == nil || warning.MatchString(line) {
			continue
		}
		if !placed {
			failed.Detail, placed = excerpt(i, 15), true
		}
		number, _ := strconv.Atoi(match[2])
		file, exact := fileNamed(match[1], files)
		_, writers := file.placeAfter(number)
		for _, trial := range writers {
			if !failed.suspects[trial].sure {
				failed.suspects[trial] = suspicion{repair.Refusal{Reason: reason, Detail: excerpt(i, 4)}, exact && len(writers) == 1}
			}
		}
	}
	return failed
}

// fileNamed finds the edited file that a compiler means. Compilers that run in a module print only the path's end.
func fileNamed(name string, files map[string]*editedFile) (file *editedFile, exact bool) {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	if file = files[name]; file != nil {
		return file, true
	}
	for path, candidate := range files {
		if strings.HasSuffix(path, "/"+name) {
			if file != nil {
				return nil, false
			}
			file = candidate
		}
	}
	return file, false
}
