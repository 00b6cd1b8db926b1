package plain

import (
	"strings"

	"reviewfix/repair"
)

var repeatedWord = kind{forms(either(`(?:(?:remove|delete|drop) (?:the )?)?(?:duplicated?|doubled?|repeated) (?:word(?::? ` + named + `)?|` + named + `)`)),
	func(s *site, w words) (repair.Candidate, error) {
		var repeats []extent
		marked := s.text(s.marked)
		found := proseWord().FindAllStringIndex(marked, -1)
		for i := 1; i < len(found); i++ {
			word, repeat := marked[found[i-1][0]:found[i-1][1]], extent{s.marked.start + found[i-1][1], s.marked.start + found[i][1]}
			if strings.EqualFold(s.text(repeat), " "+word) && s.isText(repeat) && (!w.has("named") || strings.EqualFold(w.bare("named"), word)) {
				repeats = append(repeats, repeat)
			}
		}
		repeat, err := s.onlyExtent(repeats)
		if err != nil {
			return refuse(err)
		}
		return offer("Remove the repeated word.", repeat.with(""))
	}}
