package review

import (
	"context"
	"slices"

	"reviewfix/internal/result"
)

const (
	// groupDistance is how many lines apart two fixes of one rule may be to share a thread.
	groupDistance = 3
	// longestGroup keeps a thread's lines few enough to be read at once.
	longestGroup = 60
)

// withNeighbours joins the offers that follow one in the same file into it, as long as they are of its rule and near enough.
// It returns how many it took.
func (p *planner) withNeighbours(ctx context.Context, o offer, following []offer) (offer, int, error) {
	for taken, next := range following {
		if !areNeighbours(o, next) {
			return o, taken, nil
		}
		if fault, err := p.verify(ctx, next); fault != "" || err != nil {
			return o, taken, err
		}
		joined := o
		joined.Hunks, joined.Fixes = slices.Concat(o.Hunks, next.Hunks), slices.Concat(o.Fixes, next.Fixes)
		joined.earlier = slices.Concat(o.earlier, next.earlier)
		joined.Checks = slices.DeleteFunc(slices.Clone(o.Checks), func(check string) bool { return !slices.Contains(next.Checks, check) })
		// One click comes before fewer threads.
		if !p.isOneClick(joined) && (p.isOneClick(o) || p.isOneClick(next)) {
			return o, taken, nil
		}
		o = joined
	}
	return o, len(following), nil
}

func areNeighbours(o, next offer) bool {
	first := o.Fixes[0]
	differs := func(fix result.SavedFix) bool {
		isOfSameRule := fix.Finding.Tool == first.Finding.Tool && fix.Finding.Rule == first.Finding.Rule
		return fix.Thread != "" || !isOfSameRule || fix.Safe != first.Safe
	}
	return isCompact(slices.Concat(o.Hunks, next.Hunks)) && !slices.ContainsFunc(slices.Concat(o.Fixes, next.Fixes), differs) &&
		o.isByModel() == next.isByModel()
}

// isCompact reports whether hunks can be read as one.
func isCompact(hunks []result.SavedHunk) bool {
	for i, hunk := range hunks[1:] {
		gap := hunk.StartLine - hunks[i].EndLine
		if hunk.Path != hunks[0].Path || gap < 1 || gap > groupDistance || hunk.EndLine-hunks[0].StartLine >= longestGroup {
			return false
		}
	}
	return true
}

func (p *planner) isOneClick(o offer) bool { return p.clickable(o, nil).oneClick }
