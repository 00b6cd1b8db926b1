package dataset

import (
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/history"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// Sizes in lines.
const (
	// reach is how far from a comment its fix may start.
	reach = 5
	// These keep out rewrites, which a comment does not explain: in one place, and in all places together.
	largestFix, largestWholeFix = 50, 100
	// Without a function of at most largestFunction lines around a fix, a record shows margin lines on each side.
	largestFunction = 300
	margin          = 10
)

// revision is a file as a reviewer saw it, and how it differs from what was merged.
type revision struct {
	path        string
	source      []byte
	lines       *text.Lines
	differences []history.Difference
	// marks are the lines of all the threads on it.
	marks []fixrange.Range

	// These cost more than all the rest, and most files never need them.
	parsed  *syntax.Tree
	studied *study
}

// tree is nil for a language without a parser.
func (r *revision) tree() *syntax.Tree {
	if r.parsed == nil {
		r.parsed, _ = syntax.Parse(syntax.LanguageOf(r.path), r.source)
	}
	return r.parsed
}

// focus is the lines that a difference replaces or, for an insertion, the line before it.
func focus(d history.Difference) fixrange.Range {
	if len(d.Old) == 0 {
		return fixrange.Of(max(d.Line-1, 1), max(d.Line-1, 1))
	}
	return fixrange.Of(d.Line, d.End()-1)
}

func gap(a, b fixrange.Range) int { return max(a.First-b.Last, b.First-a.Last, 0) }

// isAnothers reports whether a difference changes the lines of another thread, and none of the marked ones.
func (r *revision) isAnothers(d history.Difference, marked fixrange.Range) bool {
	touches := func(lines fixrange.Range) bool { return focus(d).Overlaps(lines) || d.Line == lines.First }
	return !touches(marked) && slices.ContainsFunc(r.marks, touches)
}

// nearest returns the author's difference that is closest to the marked lines.
func (r *revision) nearest(marked fixrange.Range) (history.Difference, error) {
	if marked.First < 1 || marked.Size() < 1 || marked.Last > r.lines.Count() {
		return history.Difference{}, skip("no-such-line")
	}
	distance := func(d history.Difference) int { return gap(focus(d), marked) }
	near := slices.DeleteFunc(slices.Clone(r.differences), func(d history.Difference) bool { return distance(d) > reach })
	if len(near) == 0 {
		return history.Difference{}, skip("no-change")
	}
	// What upstream did to the marked lines may have met the request, so nothing else is taken for its fix.
	if slices.ContainsFunc(near, func(d history.Difference) bool { return d.Upstream && len(d.Old) > 0 && distance(d) == 0 }) {
		return history.Difference{}, skip("rebase")
	}
	if near = slices.DeleteFunc(near, func(d history.Difference) bool { return d.Upstream }); len(near) == 0 {
		return history.Difference{}, skip("rebase")
	}
	if near = slices.DeleteFunc(near, func(d history.Difference) bool { return r.isAnothers(d, marked) }); len(near) == 0 {
		return history.Difference{}, skip("other-thread")
	}
	nearest := slices.MinFunc(near, func(a, b history.Difference) int { return distance(a) - distance(b) })
	if start := focus(nearest).First; gap(fixrange.Of(start, start), marked) > reach || size(nearest) > largestFix {
		return history.Difference{}, skip("rewrite")
	}
	return nearest, nil
}

func size(differences ...history.Difference) (lines int) {
	for _, d := range differences {
		lines += max(len(d.Old), len(d.New))
	}
	return lines
}

// excerpt returns the lines that a record shows: the function around the comment and its fix, if there is one.
func (r *revision) excerpt(marked fixrange.Range, fix history.Difference) fixrange.Range {
	lines := marked.Union(fixrange.Of(fix.Line, fix.End()-1))
	if tree := r.tree(); tree != nil {
		if function := tree.Function(lines.First, lines.Last); function != nil {
			if whole := fixrange.Of(r.lines.At(function.Start), r.lines.At(function.End-1)); whole.Size() <= largestFunction {
				return lines.Union(whole)
			}
		}
	}
	return fixrange.Of(lines.First-margin, lines.Last+margin).Within(allOf(r.lines))
}

func allOf(lines *text.Lines) fixrange.Range { return fixrange.Of(1, lines.Count()) }

func liesIn(d history.Difference, lines fixrange.Range) bool {
	return d.Line >= lines.First && d.End() <= lines.Last+1
}

// applied returns some lines, with differences made that lie among them.
func applied(lines *text.Lines, differences []history.Difference, shown fixrange.Range) string {
	var result []string
	for _, difference := range differences {
		result = append(append(result, lines.Slice(shown.First, difference.Line-1)...), difference.New...)
		shown.First = difference.End()
	}
	return strings.Join(append(append(result, lines.Slice(shown.First, shown.Last)...), ""), "\n")
}

func (r *revision) parsesWith(differences []history.Difference) bool {
	if r.tree() == nil {
		return true
	}
	tree, err := syntax.Parse(r.tree().Language, []byte(applied(r.lines, differences, allOf(r.lines))))
	return err == nil && len(tree.Errors) <= len(r.tree().Errors)
}

// column turns a host's column into a record's.
func (r *revision) column(line, hosts int) int {
	return 1 + utf8.RuneCount(r.source[r.lines.Start(line):r.lines.Offset(line, hosts, text.UTF16)])
}
