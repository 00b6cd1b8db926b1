package history

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/text"
)

// ErrNoBase means that the host cannot tell where a version starts from the target branch.
var ErrNoBase = errors.New("the version's base is not known")

// Difference is a run of lines that differs between two versions of a file.
type Difference struct {
	// Line is the first of Old or, for an insertion, the one that New comes before.
	Line int      `json:"line"`
	Old  []string `json:"old,omitempty"`
	New  []string `json:"new,omitempty"`
	// Upstream tells that a rebase or a merge of the target branch had a part in it.
	Upstream bool `json:"-"`
}

// End is the line after Old.
func (d Difference) End() int { return d.Line + len(d.Old) }

// Differences compares two versions of a file, whatever their line endings.
func Differences(before, after []byte) []Difference {
	from, to := text.NewLines(before), text.NewLines(after)
	var all []Difference
	lastFrom, lastTo := 0, 0
	for index, match := range append(git.MapLines(before, after), to.Count()+1) {
		if match == 0 {
			continue
		}
		if index > lastFrom || match > lastTo+1 {
			all = append(all, Difference{Line: lastFrom + 1, Old: from.Slice(lastFrom+1, index), New: to.Slice(lastTo+1, match-1)})
		}
		lastFrom, lastTo = index+1, match
	}
	return all
}

// MarkUpstream marks the differences from before that the move from oldBase to newBase explains:
// those that the target branch made, and those at the same place, which may settle a conflict.
func MarkUpstream(differences []Difference, before, oldBase, newBase []byte) {
	upstream := Differences(oldBase, newBase)
	if len(upstream) == 0 {
		return
	}
	// Two diffs can slide one insertion to different places, which rotates its lines.
	made := map[string]bool{}
	for _, difference := range upstream {
		made[difference.unordered()] = true
	}
	toBase := append(git.MapLines(before, oldBase), text.NewLines(oldBase).Count()+1)
	for i, difference := range differences {
		above, rest := toBase.AtOrBefore(difference.Line-1), toBase[difference.End()-1:]
		below := rest[slices.IndexFunc(rest, func(line int) bool { return line > 0 })]
		differences[i].Upstream = made[difference.unordered()] || slices.ContainsFunc(upstream, func(other Difference) bool {
			if len(other.Old) == 0 {
				return above < other.Line && other.Line <= below
			}
			return above+1 < other.End() && other.Line < below
		})
	}
}

// MarkMaybeUpstream is MarkUpstream for when the old base is not known.
// It leaves unmarked only what wrote a line that the new base lacks.
func MarkMaybeUpstream(differences []Difference, after, newBase []byte) {
	toBase, shift := git.MapLines(after, newBase), 0
	for i, difference := range differences {
		first := difference.Line + shift - 1
		differences[i].Upstream = !slices.Contains(toBase[first:first+len(difference.New)], 0)
		shift += len(difference.New) - len(difference.Old)
	}
}

func (d Difference) unordered() string {
	sorted := func(lines []string) string { return strings.Join(slices.Sorted(slices.Values(lines)), "\n") }
	return sorted(d.Old) + "\x00" + sorted(d.New)
}
