package review

import (
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// apart keeps, of the suggestions of several jobs that share a line, the first.
func (p *publication) apart(suggestions []result.SavedSuggestion) []result.SavedSuggestion {
	type place struct {
		path string
		line int
	}
	owner := map[place]int{}
	var kept []result.SavedSuggestion
	for _, suggestion := range suggestions {
		var places []place
		for _, hunk := range suggestion.Hunks {
			for line := hunk.StartLine; line <= hunk.EndLine; line++ {
				places = append(places, place{hunk.Path, line})
			}
		}
		shared := slices.IndexFunc(places, func(at place) bool { return owner[at] > 0 })
		if shared < 0 {
			kept = append(kept, suggestion)
			for _, at := range places {
				owner[at] = len(kept)
			}
		} else if rival := &kept[owner[places[shared]]-1]; slices.EqualFunc(rival.Hunks, suggestion.Hunks, isSameHunk) {
			rival.Fixes = slices.Concat(rival.Fixes, suggestion.Fixes)
		} else {
			p.drop(offer{SavedSuggestion: suggestion}, "another job's suggestion changes the same lines")
		}
	}
	return kept
}

func isSameHunk(a, b result.SavedHunk) bool {
	return a.StartLine == b.StartLine && a.EndLine == b.EndLine && slices.Equal(a.Lines, b.Lines)
}

func touches(suggestion result.SavedSuggestion, path string, first, last int) bool {
	return slices.ContainsFunc(suggestion.Hunks, func(hunk result.SavedHunk) bool {
		return hunk.Path == path && hunk.StartLine <= last && first <= hunk.EndLine
	})
}

func isText(lines []string) bool {
	joined := strings.Join(lines, "")
	return utf8.ValidString(joined) && !strings.ContainsAny(joined, "\r\x00")
}

// widened adds a thread's lines to a hunk, unchanged. It reports false if they belong to another suggestion.
func (p *planner) widened(o offer, thread *Thread, lines *text.Lines) (repair.Hunk, bool) {
	hunk := o.hunks()[0]
	first, last := min(hunk.StartLine, thread.StartLine), max(hunk.EndLine, thread.EndLine)
	taken := len(o.Hunks) > 1 || last > lines.Count() || !isText(lines.Slice(first, last))
	for _, other := range p.saved.Suggestions {
		taken = taken || &other.Hunks[0] != &o.Hunks[0] && touches(other, hunk.Path, first, last)
	}
	overlaps := func(path string, start, end int) bool { return path == hunk.Path && start <= last && first <= end }
	for _, post := range p.posts {
		at := post.thread
		// A suggestion on the hunk's own lines is a rival anyway.
		taken = taken || post.isOpenThread() && !p.closing[post] && isLive(at) && at != thread &&
			overlaps(at.Path, at.StartLine, at.EndLine) && (at.EndLine < hunk.StartLine || hunk.EndLine < at.StartLine)
	}
	for _, reply := range p.plan.Replies {
		taken = taken || overlaps(reply.File.Path, reply.Hunks[0].StartLine, reply.Hunks[0].EndLine)
	}
	return repair.Hunk{
		Path: hunk.Path, StartLine: first, EndLine: last, Old: lines.Slice(first, last),
		Lines: slices.Concat(lines.Slice(first, hunk.StartLine-1), hunk.Lines, lines.Slice(hunk.EndLine+1, last)),
	}, !taken
}
