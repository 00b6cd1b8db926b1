package review

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
)

// matching pairs the findings of a run with the comments that earlier runs wrote for them.
type matching struct {
	pull *Pull
	// holder is the comment that a finding already has.
	holder map[result.Finding]*post
	// alive holds the comments that have a finding still, and rewritten those of them whose lines have changed.
	alive, rewritten map[*post]bool
}

type pairing struct {
	post *post
	// slot is the index of the key in the post: equal findings on two lines give one key twice.
	slot      int
	finding   result.Finding
	distance  int
	rewritten bool
}

func (p *Pull) match(ctx context.Context, posts []*post, live []result.Finding) matching {
	m := matching{p, map[result.Finding]*post{}, map[*post]bool{}, map[*post]bool{}}
	byKey := p.findingsByKey(posts, live)
	// A comment that still sits on the head knows its line, so it chooses first. Of two there, the newer does.
	for _, outdated := range []bool{false, true} {
		var pairings []pairing
		for _, post := range slices.Backward(posts) {
			if !post.closed && post.thread.Outdated == outdated {
				pairings = append(pairings, m.pairingsOf(ctx, post, byKey)...)
			}
		}
		m.takeNearest(pairings)
	}
	return m
}

// findingsByKey also lists a finding under the keys that it had before its file was renamed.
func (p *Pull) findingsByKey(posts []*post, live []result.Finding) map[string][]result.Finding {
	// A file that the change added and then renamed shows as added, under its last name only.
	var vanished []string
	for _, post := range posts {
		if _, changed := p.files[post.thread.Path]; !changed && !slices.Contains(vanished, post.thread.Path) {
			vanished = append(vanished, post.thread.Path)
		}
	}
	byKey := map[string][]result.Finding{}
	for _, finding := range live {
		paths := []string{finding.Path}
		if file, changed := p.files[finding.Path]; changed && (file.Added || file.OldPath != file.Path) {
			paths = append(append(paths, file.OldPath), vanished...)
		}
		slices.Sort(paths)
		for _, path := range slices.Compact(paths) {
			key := findingKey(finding, path)
			byKey[key] = append(byKey[key], finding)
		}
	}
	return byKey
}

func (m matching) pairingsOf(ctx context.Context, post *post, byKey map[string][]result.Finding) (pairings []pairing) {
	thread := post.thread
	histories := map[string]*history{}
	for slot, key := range post.keys {
		for _, finding := range byKey[key] {
			if m.holder[finding] != nil {
				continue
			}
			candidate := pairing{post, slot, finding, distance(finding.Line, thread.StartLine, thread.EndLine), false}
			if thread.Outdated || finding.Path != thread.Path {
				if _, known := histories[finding.Path]; !known {
					histories[finding.Path] = m.pull.historyOf(ctx, thread, finding.Path)
				}
				if history := histories[finding.Path]; history != nil && !history.follow(&candidate) {
					continue
				}
			}
			pairings = append(pairings, candidate)
		}
	}
	return pairings
}

func (m matching) takeNearest(pairings []pairing) {
	type key struct {
		post *post
		slot int
	}
	taken := map[key]bool{}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(a.distance, b.distance) })
	for _, pairing := range pairings {
		if key := (key{pairing.post, pairing.slot}); !taken[key] && m.holder[pairing.finding] == nil {
			taken[key], m.holder[pairing.finding] = true, pairing.post
			m.alive[pairing.post], m.rewritten[pairing.post] = true, pairing.rewritten
		}
	}
}

func distance(line, first, last int) int { return max(first-line, line-last, 0) }

// history relates a file of the head to the text that an outdated thread was written on.
type history struct {
	thread *Thread
	then   *text.Lines
	toHead git.LineMap
	// origin holds the earlier number of each line of the head that has one.
	origin map[int]int
	reach  map[string]int
}

// historyOf returns nil if either text is not to be had, as after a forced push. Keys alone then pair.
func (p *Pull) historyOf(ctx context.Context, thread *Thread, path string) *history {
	then, err := p.Text(ctx, thread.Commit, thread.Path)
	if err != nil || thread.StartLine == 0 {
		return nil
	}
	now, err := p.Text(ctx, p.Head, path)
	if err != nil {
		return nil
	}
	h := &history{thread, text.NewLines(then), git.MapLines(then, now), map[int]int{}, map[string]int{}}
	for index, line := range h.toHead {
		if line > 0 {
			h.origin[line] = index + 1
		}
	}
	return h
}

// follow measures a pairing in the head's lines. It reports false if the finding is another one with the same key:
// when one of thirty equal findings is mended, its comment must not pass to the next.
func (h *history) follow(candidate *pairing) bool {
	first, last := h.thread.StartLine, min(h.thread.EndLine, h.then.Count())
	if candidate.finding.Path != h.thread.Path && 2*len(h.origin) < h.then.Count() {
		return false // Too unlike for a rename.
	}
	if origin, existed := h.origin[candidate.finding.Line]; existed && distance(origin, first, last) > h.nearest(candidate.finding.Code) {
		return false
	}
	_, _, kept := h.toHead.Range(first, last)
	candidate.distance, candidate.rewritten = distance(candidate.finding.Line, h.lineInHead(first), h.lineInHead(last)), !kept
	return true
}

// lineInHead places a changed line as far below the last kept one as it was, so that the
// threads in a block that was indented anew stay apart.
func (h *history) lineInHead(line int) int {
	kept := h.toHead.AtOrBefore(line)
	return kept + line - h.origin[kept]
}

// nearest returns how far from the thread the nearest line with some code stood. That line was its finding's.
func (h *history) nearest(code string) int {
	if _, known := h.reach[code]; !known {
		h.reach[code] = h.then.Count()
		for line := 1; line <= h.then.Count(); line++ {
			if away := distance(line, h.thread.StartLine, h.thread.EndLine); away < h.reach[code] && result.CodeHash(h.then.Text(line)) == code {
				h.reach[code] = away
			}
		}
	}
	return h.reach[code]
}

// isGone reports whether every finding of a comment is known to be mended:
// the run would have seen it, or its line is no longer in the file.
func (m matching) isGone(ctx context.Context, post *post, covered []result.Coverage) bool {
	return !m.alive[post] && len(covered) > 0 && !slices.ContainsFunc(post.keys, func(key string) bool {
		return !isThreadKey(key) && !covers(covered, key, post.thread.Path) && (!post.thread.Outdated || m.pull.mayHold(ctx, post.thread.Path, key))
	})
}

// mayHold reports whether a line of a file could be the first of the finding with a key.
func (p *Pull) mayHold(ctx context.Context, path, key string) bool {
	content, err := p.Text(ctx, p.Head, path)
	if errors.Is(err, fs.ErrNotExist) {
		for _, file := range p.files {
			if file.OldPath == path {
				content, err = p.Text(ctx, p.Head, file.Path)
			}
		}
	}
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	lines := text.NewLines(content)
	return slices.ContainsFunc(lines.Slice(1, lines.Count()), func(line string) bool { return isKeyOf(key, path, result.CodeHash(line)) })
}
