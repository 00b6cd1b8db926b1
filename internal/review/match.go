package review

import (
	"cmp"
	"context"
	"slices"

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
	// suggested holds the findings that this run has a fix for.
	suggested map[result.Finding]bool
}

type pairing struct {
	post *post
	// slot is the index of the key in the post: equal findings on two lines give one key twice.
	slot      int
	finding   result.Finding
	distance  int
	rewritten bool
}

func (p *Pull) match(ctx context.Context, posts []*post, saved result.Saved) matching {
	m := matching{p, map[result.Finding]*post{}, map[*post]bool{}, map[*post]bool{}, map[result.Finding]bool{}}
	for _, suggestion := range saved.Suggestions {
		for _, fix := range suggestion.Fixes {
			m.suggested[fix.Finding] = true
		}
	}
	byKey := p.findingsByKey(posts, saved.Live)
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
	lineages := map[string]*lineage{}
	mayDescend := func(candidate *pairing, finding result.Finding) bool {
		if _, known := lineages[finding.Path]; !known {
			lineages[finding.Path] = m.pull.lineageOf(ctx, thread, finding.Path)
		}
		if lineage := lineages[finding.Path]; lineage != nil {
			return lineage.follow(candidate)
		}
		return !m.isLegacy(ctx, finding)
	}
	for slot, key := range post.keys {
		for _, finding := range byKey[key] {
			if m.holder[finding] != nil {
				continue
			}
			candidate := pairing{post, slot, finding, distance(finding.Line, thread.StartLine, thread.EndLine), false}
			// A patch may hold findings of other files than its thread's, whose lines then tell nothing.
			isElsewhere := finding.Path != thread.Path && key == findingKey(finding, finding.Path)
			hasMoved := !isElsewhere && (thread.Outdated || finding.Path != thread.Path)
			if !hasMoved || mayDescend(&candidate, finding) {
				pairings = append(pairings, candidate)
			}
		}
	}
	return pairings
}

// isLegacy reports whether a finding was there before the change, and so never had a comment.
func (m matching) isLegacy(ctx context.Context, finding result.Finding) bool {
	file, changed, err := m.pull.file(ctx, finding.Path)
	return err == nil && changed && !m.suggested[finding] && !file.diff().Adds(finding.Line, finding.Line)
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

// isGone reports whether every finding of a comment is known to be mended:
// the run would have seen it, or its line is no longer in the file.
func (m matching) isGone(ctx context.Context, post *post, covered []result.Coverage) bool {
	return !m.alive[post] && len(covered) > 0 && !slices.ContainsFunc(post.keys, func(key string) bool {
		return !isThreadKey(key) && !covers(covered, key, post.thread.Path) &&
			(!post.thread.Outdated || m.pull.mayHold(ctx, post.thread.Path, key))
	})
}

// mayHold reports whether a line of a file could be the first of the finding with a key.
func (p *Pull) mayHold(ctx context.Context, path, key string) bool {
	content, err := p.knownOfHead(ctx, path)
	if err == nil && len(content) == 0 {
		for _, file := range p.files {
			if file.OldPath == path {
				content, err = p.knownOfHead(ctx, file.Path)
			}
		}
	}
	if err != nil {
		return true
	}
	lines := text.NewLines(content)
	return slices.ContainsFunc(lines.Slice(1, lines.Count()), func(line string) bool { return isKeyOf(key, path, result.CodeHash(line)) })
}
