package gitlabtest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var suggestionFence = regexp.MustCompile("^(`{3,})suggestion(?::-(\\d+)\\+(\\d+))?$")

// suggestion replaces the lines first to last of a file, whose text is old.
type suggestion struct {
	first, last int
	old, new    string
}

func (s *Server) linesAt(at *position) []string {
	return slices.Collect(strings.Lines(string(s.mustGit("cat-file", "blob", at.HeadSHA+":"+at.NewPath))))
}

func (s *Server) suggestionIn(d *discussion, n *note) (suggestion, bool) {
	body := strings.Split(n.body, "\n")
	start := slices.IndexFunc(body, suggestionFence.MatchString)
	if start < 0 || d.position == nil {
		return suggestion{}, false
	}
	opening, code := suggestionFence.FindStringSubmatch(body[start]), body[start+1:]
	if end := slices.IndexFunc(code, func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), opening[1]) && strings.Trim(line, " `") == ""
	}); end >= 0 {
		code = code[:end]
	}
	above, _ := strconv.Atoi(opening[2])
	below, _ := strconv.Atoi(opening[3])
	lines := s.linesAt(d.position)
	found := suggestion{first: max(d.position.NewLine-min(above, 100), 1), last: min(d.position.NewLine+min(below, 100), len(lines))}
	found.old = strings.Join(lines[found.first-1:found.last], "")
	// A block of white space alone deletes its range. Only the last line's ending comes from the file.
	if strings.TrimSpace(strings.Join(code, "")) != "" {
		found.new = strings.Join(code, "\n") + found.old[len(strings.TrimSuffix(strings.TrimSuffix(found.old, "\n"), "\r")):]
	}
	return found, true
}

// Applied returns the files that change when the author applies, in one batch, every suggestion that GitLab offers.
func (s *Server) Applied() map[string]string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	files, taken := map[string][]string{}, map[string]bool{}
	for _, d := range s.discussions {
		for _, n := range d.notes {
			found, ok := s.suggestionIn(d, n)
			if !ok || d.resolved || d.position.HeadSHA != s.newest().Head || found.old != n.replaces || found.old == found.new {
				continue
			}
			path := d.position.NewPath
			if files[path] == nil {
				files[path] = s.linesAt(d.position)
			}
			for line := found.first; line <= found.last; line++ {
				place := path + ":" + strconv.Itoa(line)
				if taken[place] {
					s.t.Errorf("two suggestions overlap at %s", place)
				}
				taken[place], files[path][line-1] = true, ""
			}
			files[path][found.first-1] = found.new
		}
	}
	applied := map[string]string{}
	for path, lines := range files {
		applied[path] = strings.Join(lines, "")
	}
	return applied
}
