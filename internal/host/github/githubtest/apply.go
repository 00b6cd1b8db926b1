package githubtest

import (
	"slices"
	"strings"
)

// Apply commits the suggestion blocks of the current, unresolved threads in one batch, and returns the files that
// change. A block replaces the lines of its thread, whatever it was meant for.
func (s *Server) Apply() map[string]string {
	type edit struct {
		first, last int
		lines       []string
	}
	edits := map[string][]edit{}
	for _, c := range s.Comments {
		first, last, current := s.Lines(c)
		switch lines, found := suggestionIn(c.Body); {
		case !found || !current || c.Root.Resolved:
		case c.Root.Left || c.Root.OldStart > 0 || s.repo.removesWithin(c.Root.Path, first, last):
			s.t.Errorf("%s:%d-%d: GitHub applies no suggestion on a range with a removed line", c.Root.Path, first, last)
		case len(lines) == 1 && strings.TrimSpace(lines[0]) == "": // It cannot leave a blank line.
			edits[c.Root.Path] = append(edits[c.Root.Path], edit{first, last, nil})
		default:
			edits[c.Root.Path] = append(edits[c.Root.Path], edit{first, last, lines})
		}
	}
	files := map[string]string{}
	for path, inFile := range edits {
		content, _ := s.repo.git("cat-file", "blob", s.repo.head+":"+path)
		newline := "\n"
		if strings.Contains(content, "\r\n") {
			newline = "\r\n"
		}
		lines := strings.Split(content, newline)
		slices.SortFunc(inFile, func(a, b edit) int { return b.first - a.first })
		for i, e := range inFile {
			if i > 0 && e.last >= inFile[i-1].first || slices.Equal(lines[e.first-1:e.last], e.lines) {
				s.t.Errorf("%s:%d: GitHub applies no suggestion that shares a line with another, or changes nothing", path, e.first)
				continue
			}
			lines = slices.Replace(lines, e.first-1, e.last, e.lines...)
		}
		files[path] = strings.Join(lines, newline)
	}
	return files
}

func suggestionIn(body string) ([]string, bool) {
	fence, isSuggestion, lines := "", false, []string{}
	for line := range strings.SplitSeq(body, "\n") {
		bare := strings.TrimSpace(line)
		info := strings.TrimLeft(bare, "`")
		switch ticks := bare[:len(bare)-len(info)]; {
		case fence == "" && len(ticks) >= 3:
			fence, isSuggestion = ticks, info == "suggestion"
		case fence != "" && info == "" && len(ticks) >= len(fence):
			if fence = ""; isSuggestion {
				return lines, true
			}
		case isSuggestion:
			lines = append(lines, line)
		}
	}
	return nil, false
}
