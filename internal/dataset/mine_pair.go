package dataset

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/history"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// Sizes in lines.
const (
	// reach is how far from a comment its fix may start.
	reach = 5
	// largestFix keeps out rewrites, which a comment does not explain.
	largestFix = 50
	// Without a function of at most largestFunction lines around a fix, a record shows margin lines on each side.
	largestFunction = 300
	margin          = 10
)

// namePattern matches a word, with the dot before it or the bracket after it that would make it no variable.
var namePattern = regexp.MustCompile(`\.?[\pL_$][\pL\pN_$]*\(?`)

// revision is a file as a reviewer saw it, and how it differs from what was merged.
type revision struct {
	path        string
	lines       *text.Lines
	tree        *syntax.Tree // Nil for a language without a parser.
	differences []history.Difference
}

func newRevision(path string, before []byte, differences []history.Difference) *revision {
	tree, _ := syntax.Parse(syntax.LanguageOf(path), before)
	return &revision{path, text.NewLines(before), tree, differences}
}

// pair makes the record for a comment on the lines first to last, apart from what it takes from the comment.
func (r *revision) pair(first, last int) (Record, error) {
	if first > last || last > r.lines.Count() {
		return Record{}, skip("no-such-line")
	}
	nearest, err := r.nearest(first, last)
	if err != nil {
		return Record{}, err
	}
	from, to := r.excerpt(first, last, nearest)
	own := slices.DeleteFunc(slices.Clone(r.differences), func(d history.Difference) bool { return d.Upstream || d.Line < from || d.End() > to+1 })
	fix := r.withRenames(nearest, own, from, to)
	// One fix can be two differences, as when a block is wrapped.
	if !r.parsesWith(fix) {
		if fix = own; !r.parsesWith(fix) {
			return Record{}, skip("partial-fix")
		}
	}
	return Record{
		Language: LanguageOf(r.path), Path: r.path, Before: r.applied(nil, from, to), After: r.applied(fix, from, to),
		StartLine: first - from + 1, EndLine: last - from + 1,
	}, nil
}

// focus is the lines that a difference replaces or, for an insertion, the line before it.
func focus(d history.Difference) (first, last int) {
	if len(d.Old) == 0 {
		return max(d.Line-1, 1), max(d.Line-1, 1)
	}
	return d.Line, d.End() - 1
}

// nearest returns the author's difference that is closest to the lines first to last.
func (r *revision) nearest(first, last int) (history.Difference, error) {
	gap := func(start, end int) int { return max(first-end, start-last, 0) }
	near := slices.DeleteFunc(slices.Clone(r.differences), func(d history.Difference) bool { return gap(focus(d)) > reach })
	if len(near) == 0 {
		return history.Difference{}, skip("no-change")
	}
	// What upstream did to the marked lines may have met the request, so nothing else is taken for its fix.
	if slices.ContainsFunc(near, func(d history.Difference) bool { return d.Upstream && len(d.Old) > 0 && gap(focus(d)) == 0 }) {
		return history.Difference{}, skip("rebase")
	}
	if near = slices.DeleteFunc(near, func(d history.Difference) bool { return d.Upstream }); len(near) == 0 {
		return history.Difference{}, skip("rebase")
	}
	nearest := slices.MinFunc(near, func(a, b history.Difference) int { return gap(focus(a)) - gap(focus(b)) })
	if start, _ := focus(nearest); gap(start, start) > reach || max(len(nearest.Old), len(nearest.New)) > largestFix {
		return history.Difference{}, skip("rewrite")
	}
	return nearest, nil
}

// excerpt returns the lines that a record shows: the function around the comment and its fix, if there is one.
func (r *revision) excerpt(first, last int, fix history.Difference) (from, to int) {
	from, to = min(first, fix.Line), max(last, fix.End()-1)
	if r.tree != nil {
		if function := r.tree.Function(from, to); function != nil {
			if start, end := r.lines.At(function.Start), r.lines.At(function.End-1); end-start < largestFunction {
				return min(start, from), max(end, to)
			}
		}
	}
	return max(from-margin, 1), min(to+margin, r.lines.Count())
}

// withRenames returns nearest with those of own that use a variable which it does away with.
// Without them, a renamed variable would keep its old name in the rest of the function.
func (r *revision) withRenames(nearest history.Difference, own []history.Difference, from, to int) []history.Difference {
	names := func(lines ...string) []string { return namePattern.FindAllString(strings.Join(lines, "\n"), -1) }
	kept := names(r.applied(own, from, to))
	gone := slices.DeleteFunc(names(nearest.Old...), func(word string) bool { return strings.ContainsAny(word, ".(") || slices.Contains(kept, word) })
	return slices.DeleteFunc(slices.Clone(own), func(d history.Difference) bool {
		return d.Line != nearest.Line && !slices.ContainsFunc(names(d.Old...), func(word string) bool { return slices.Contains(gone, word) })
	})
}

// applied returns the lines from to to, with differences made that lie among them.
func (r *revision) applied(differences []history.Difference, from, to int) string {
	var lines []string
	for _, difference := range differences {
		lines = append(append(lines, r.lines.Slice(from, difference.Line-1)...), difference.New...)
		from = difference.End()
	}
	return strings.Join(append(append(lines, r.lines.Slice(from, to)...), ""), "\n")
}

func (r *revision) parsesWith(differences []history.Difference) bool {
	if r.tree == nil {
		return true
	}
	tree, err := syntax.Parse(syntax.LanguageOf(r.path), []byte(r.applied(differences, 1, r.lines.Count())))
	return err == nil && len(tree.Errors) <= len(r.tree.Errors)
}
