package review

import (
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// apart keeps, of the suggestions of several jobs that share a line, the first.
func (p *publication) apart(suggestions []result.SavedSuggestion) (kept []result.SavedSuggestion) {
	for _, suggestion := range suggestions {
		o := offer{SavedSuggestion: suggestion}
		places := placesOf(o.hunks())
		shared := slices.IndexFunc(places, func(at place) bool { return p.owner[at] > 0 })
		if shared < 0 {
			kept = append(kept, suggestion)
			for _, at := range places {
				p.owner[at] = len(kept)
			}
		} else if rival := &kept[p.owner[places[shared]]-1]; slices.EqualFunc(rival.Hunks, suggestion.Hunks, isSameHunk) {
			rival.Fixes = slices.Concat(rival.Fixes, suggestion.Fixes)
		} else {
			p.drop(o, "another job's suggestion changes the same lines")
		}
	}
	return kept
}

func placesOf(hunks []repair.Hunk) (places []place) {
	for _, hunk := range hunks {
		for line := hunk.StartLine; line <= hunk.EndLine; line++ {
			places = append(places, place{hunk.Path, line})
		}
	}
	return places
}

func isSameHunk(a, b result.SavedHunk) bool {
	return a.Path == b.Path && a.StartLine == b.StartLine && a.EndLine == b.EndLine && slices.Equal(a.Lines, b.Lines)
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

// spanning makes one hunk of the lines first to last, which hold all of an offer's. It is for a reply in thread, or for a new one.
// It reports false if a line that it takes in belongs to another suggestion.
func (p *planner) spanning(o offer, first, last int, thread *Thread) (repair.Hunk, bool) {
	path := o.Hunks[0].Path
	lines := p.linesOf(path)
	if first < 1 || last > lines.Count() || !isText(lines.Slice(first, last)) {
		return repair.Hunk{}, false
	}
	for line := first; line <= last; line++ {
		if !touches(o.SavedSuggestion, path, line, line) && !p.isFree(place{path, line}, o, thread) {
			return repair.Hunk{}, false
		}
	}
	whole, next := repair.Hunk{Path: path, StartLine: first, EndLine: last, Old: lines.Slice(first, last)}, first
	for _, hunk := range o.Hunks {
		whole.Lines, next = slices.Concat(whole.Lines, lines.Slice(next, hunk.StartLine-1), hunk.Lines), hunk.EndLine+1
	}
	whole.Lines = append(whole.Lines, lines.Slice(next, last)...)
	return whole, true
}

// isFree reports whether no other suggestion, of this run or an earlier one, has a line.
func (p *planner) isFree(at place, o offer, thread *Thread) bool {
	return p.owner[at] == 0 && !p.claimed[at] && !slices.ContainsFunc(p.posts, func(post *post) bool {
		other := post.thread
		stays := post.isOpenThread() && !p.closing[post] && !p.replaced[post] && isLive(other) && other != thread
		// A suggestion on the offer's own lines is a rival anyway.
		return stays && other.Path == at.path && distance(at.line, other.StartLine, other.EndLine) == 0 &&
			!touches(o.SavedSuggestion, other.Path, other.StartLine, other.EndLine)
	})
}
