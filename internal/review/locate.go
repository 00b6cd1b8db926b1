package review

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// ErrMoved means that the code under a proposal is not what it was written for.
var ErrMoved = errors.New("its lines have changed since it was shown")

// Locate returns a proposal's hunks in the lines of a later version, whose files read gives, or ErrMoved.
// Each hunk's own lines must be unchanged, and its surroundings must show that it is the same place, and not yet repaired.
func (p *Pull) Locate(ctx context.Context, proposal Proposal, read func(path string) ([]byte, error)) ([]repair.Hunk, error) {
	hunks, err := p.locate(ctx, proposal, read, drift.isSamePlace)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMoved
	}
	return hunks, err
}

func (p *Pull) locate(
	ctx context.Context, proposal Proposal, read func(string) ([]byte, error), fits func(drift, repair.Hunk) bool,
) ([]repair.Hunk, error) {
	drifts, hunks := map[string]drift{}, slices.Clone(proposal.Hunks)
	for i, hunk := range hunks {
		if _, known := drifts[hunk.Path]; !known {
			then, err := p.Text(ctx, proposal.Commit, hunk.Path)
			if err != nil {
				return nil, err
			}
			now, err := read(hunk.Path)
			if err != nil {
				return nil, err
			}
			drifts[hunk.Path] = drift{text.NewLines(then), text.NewLines(now), git.MapLines(then, now)}
		}
		d := drifts[hunk.Path]
		old := d.then.Slice(hunk.StartLine, min(hunk.EndLine, d.then.Count()))
		isAsShown := hunk.Old == nil || slices.Equal(hunk.Old, old)
		if hunk.Old = old; !isAsShown || !fits(d, hunk) {
			return nil, ErrMoved
		}
		hunk.StartLine, hunk.EndLine, _ = d.lines.Range(hunk.StartLine, hunk.EndLine)
		hunks[i] = hunk
	}
	return hunks, nil
}

// drift relates the text that a proposal was written for to a later one.
type drift struct {
	then, now *text.Lines
	lines     git.LineMap
}

// keeps is all that a host asks before it applies a suggestion.
func (d drift) keeps(hunk repair.Hunk) bool {
	_, _, kept := d.lines.Range(hunk.StartLine, hunk.EndLine)
	return kept
}

// isSamePlace needs a neighbour to tell a line from its equals. Where the hunk's old lines could still be found after it
// has been applied, because it only adds or because they repeat beside it, both neighbours must show that it has not.
func (d drift) isSamePlace(hunk repair.Hunk) bool {
	own := slices.Concat(hunk.Old, hunk.Lines)
	start, end := hunk.StartLine, hunk.EndLine
	for start > 1 && slices.Contains(own, d.then.Text(start-1)) {
		start--
	}
	for end < d.then.Count() && slices.Contains(own, d.then.Text(end+1)) {
		end++
	}
	first, last, kept := d.lines.Range(start, end)
	above, keptAbove := d.lines.Line(start - 1)
	below, keptBelow := d.lines.Line(end + 1)
	sameAbove := keptAbove && above == first-1 || start == 1 && first == 1
	sameBelow := keptBelow && below == last+1 || end == d.then.Count() && last == d.now.Count()
	if onlyAdds(hunk) || end-start >= len(hunk.Old) {
		return kept && sameAbove && sameBelow
	}
	return kept && (sameAbove || sameBelow)
}

func onlyAdds(hunk repair.Hunk) bool {
	old := hunk.Old
	for _, line := range hunk.Lines {
		if len(old) > 0 && old[0] == line {
			old = old[1:]
		}
	}
	return len(old) == 0
}

// EditOf returns a hunk as an edit of the text whose lines it counts in.
func EditOf(lines *text.Lines, hunk repair.Hunk) repair.Edit {
	edit := repair.Edit{Start: lines.Start(hunk.StartLine), End: lines.End(hunk.EndLine)}
	if edit.Text = strings.Join(hunk.Lines, lines.Newline(hunk.StartLine)); len(hunk.Lines) == 0 {
		edit.End = lines.Start(hunk.EndLine + 1)
	}
	return edit
}
