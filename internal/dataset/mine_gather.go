package dataset

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/history"
	"reviewfix/internal/outline"
)

const (
	// A shorter name, or a shorter line, is found in another place by chance.
	shortestSharedName, shortestMovedLine = 4, 20
	// mostInserted is the lines that a new name may bring along in another file. More are a new test or a new feature.
	mostInserted = 3
)

// asksForMore matches a comment that may be meant for other places too.
var asksForMore = regexp.MustCompile(`(?i)\b(below|above|elsewhere|everywhere|throughout|others?|all|etc|too|as well|same|similar(ly)?)\b`)

// gathering finds, among all that an author changed after a review, what belongs to the fix for one comment.
type gathering struct {
	file          *revision
	marked, shown fixrange.Range
	comment       string
	// others returns the change's other files.
	others func() []*revision

	taken []*hunk
	// variables holds how often the shown function has each name, before and after.
	variablesBefore, variablesAfter map[string]int
}

// gather returns the differences of each file that the fix changes.
func (g *gathering) gather(nearest history.Difference) (map[*revision][]history.Difference, error) {
	hunks := g.file.study().hunks
	g.countVariables()
	g.take(hunks, func(h *hunk) bool {
		return h.Line == nearest.Line || len(h.Old) > 0 && focus(h.Difference).Overlaps(g.marked)
	})
	fix, err := g.follow(0)
	// One fix can be two differences, as when a block is wrapped.
	if err == nil && !g.file.parsesWith(fix[g.file]) {
		followed := len(g.taken)
		g.take(hunks, func(h *hunk) bool { return liesIn(h.Difference, g.shown) })
		if fix, err = g.follow(followed); err == nil && !g.file.parsesWith(fix[g.file]) {
			err = skip("partial-fix")
		}
	}
	for file, differences := range fix {
		if err == nil && file != g.file && !file.parsesWith(differences) {
			err = skip("partial-fix")
		}
	}
	return fix, err
}

func (g *gathering) countVariables() {
	study := g.file.study()
	g.variablesBefore = balance(nil, namesIn(study.before.lines[g.shown.First-1:g.shown.Last]))
	g.variablesAfter = maps.Clone(g.variablesBefore)
	for _, h := range study.hunks {
		for name, more := range h.names {
			if liesIn(h.Difference, g.shown) {
				g.variablesAfter[name] += more
			}
		}
	}
}

func (g *gathering) take(hunks []*hunk, belongs func(*hunk) bool) {
	for _, h := range hunks {
		if !slices.Contains(g.taken, h) && belongs(h) {
			g.taken = append(g.taken, h)
		}
	}
}

// follow takes all that is tied to the taken hunks from an index on, and then all that is tied to that.
func (g *gathering) follow(from int) (map[*revision][]history.Difference, error) {
	for i := from; i < len(g.taken); i++ {
		a := g.taken[i]
		g.take(a.file.study().hunks, func(b *hunk) bool { return !b.isImport && g.areTied(a, b) })
		if names := a.sharedNames(); len(names) > 0 {
			for _, other := range g.others() {
				if other != a.file && other.changesAny(names) {
					g.take(other.study().hunks, func(b *hunk) bool { return !b.isImport && areTiedAcrossFiles(a, b, names) })
				}
			}
		}
		lines := 0
		for _, h := range g.taken {
			lines += size(h.Difference)
		}
		if lines > largestWholeFix {
			return nil, skip("rewrite")
		}
	}
	return g.withImports(), nil
}

// areTied reports whether a fix that holds one hunk of a file holds another too.
func (g *gathering) areTied(a, b *hunk) bool {
	isAnothers := b.file == g.file && b.file.isAnothers(b.Difference, g.marked)
	for name := range a.names {
		isGone, isFresh := a.isGone(name) && b.isGone(name), a.isFresh(name) && b.isFresh(name)
		if a.file == g.file && g.isInFunction(a) && g.isInFunction(b) && a.hasVariable(name) {
			isGone = isGone || a.words[name] < 0 && b.words[name] < 0 && g.variablesAfter[name] == 0
			isFresh = isFresh || a.words[name] > 0 && b.words[name] > 0 && g.variablesBefore[name] == 0
		}
		if isGone || isFresh && (!isAnothers || slices.Contains(b.declares, name)) {
			return true
		}
	}
	isRepeated := len(a.words) > 0 && maps.Equal(a.words, b.words) && asksForMore.MatchString(g.comment)
	return sharesDeclaration(a, b) || isMove(a, b) || !isAnothers && (isRepeated || a.file.adjoins(a.Difference, b.Difference))
}

// isInFunction counts the comment above the shown function, which names its parameters.
func (g *gathering) isInFunction(h *hunk) bool {
	lines, before := g.shown, g.file.study().before.lines
	for lines.First > 1 && before[lines.First-2].IsRemark() {
		lines.First--
	}
	return liesIn(h.Difference, lines)
}

// hasVariable reports whether a name stands in the hunk as neither a type, a call nor a member of something.
func (h *hunk) hasVariable(name string) bool {
	return strings.ToLower(name[:1]) == name[:1] && slices.ContainsFunc(slices.Concat(h.old, h.new), func(line outline.Line) bool {
		tokens := slices.Concat([]string{""}, line.Tokens(), []string{""})
		at := slices.Index(tokens, name)
		return at > 0 && tokens[at-1] != "." && tokens[at+1] != "("
	})
}

// adjoins reports whether only one line without words parts two differences. A diff matches such lines by chance.
func (r *revision) adjoins(a, b history.Difference) bool {
	between := min(a.End(), b.End())
	return max(a.Line, b.Line) == between+1 && len(outline.Words(r.lines.Text(between))) == 0
}

// sharesDeclaration reports whether one hunk changes a function's parameters, and the other what a call gives it.
func sharesDeclaration(a, b *hunk) bool {
	return slices.ContainsFunc(a.reshapes, func(name string) bool {
		return slices.Contains(b.reshapes, name) && (slices.Contains(a.declares, name) || slices.Contains(b.declares, name))
	})
}

// isMove reports whether most of the telling lines that one hunk removes are those that the other adds, or the reverse.
func isMove(a, b *hunk) bool {
	telling := func(lines, others []string) (kept []string) {
		for _, line := range lines {
			isKept := func(other string) bool { return strings.TrimSpace(other) == strings.TrimSpace(line) }
			if len(strings.TrimSpace(line)) >= shortestMovedLine && !slices.ContainsFunc(others, isKept) {
				kept = append(kept, strings.TrimSpace(line))
			}
		}
		return kept
	}
	return outline.Resembles(telling(a.Old, a.New), telling(b.New, b.Old)) ||
		outline.Resembles(telling(a.New, a.Old), telling(b.Old, b.New))
}

// sharedNames lists the names by which a hunk may be tied to another file.
func (h *hunk) sharedNames() []string {
	names := slices.Concat(h.declares, h.reshapes)
	for name := range h.names {
		if h.isGone(name) || h.isFresh(name) {
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) < shortestSharedName })
}

// changesAny is a quick test, which spares most files their study.
func (r *revision) changesAny(names []string) bool {
	return slices.ContainsFunc(r.differences, func(d history.Difference) bool {
		changed := strings.Join(slices.Concat(d.Old, d.New), "\n")
		return !d.Upstream && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(changed, name) })
	})
}

// areTiedAcrossFiles reports whether one hunk adds, removes or reshapes a declaration, and the other follows it.
func areTiedAcrossFiles(a, b *hunk, names []string) bool {
	follows := func(user, declaration *hunk, name string) bool {
		return slices.Contains(declaration.declares, name) && (user.isGone(name) && declaration.words[name] < 0 ||
			user.isFresh(name) && declaration.words[name] > 0 && (user == a || len(user.Old) > 0 || len(user.New) <= mostInserted))
	}
	return sharesDeclaration(a, b) || slices.ContainsFunc(names, func(name string) bool {
		isMoved := slices.Contains(a.declares, name) && slices.Contains(b.declares, name) && a.words[name]*b.words[name] < 0
		return isMoved || follows(a, b, name) || follows(b, a, name)
	})
}

func (g *gathering) withImports() map[*revision][]history.Difference {
	names := map[*revision]map[string]int{}
	for _, h := range g.taken {
		if names[h.file] == nil {
			names[h.file] = map[string]int{}
		}
		for name, more := range h.names {
			if !h.isImport {
				names[h.file][name] += more
			}
		}
	}
	fix := map[*revision][]history.Difference{}
	for file := range names {
		for _, h := range file.study().hunks {
			part, belongs := h.Difference, slices.Contains(g.taken, h)
			if !belongs && h.isImport {
				part, belongs = h.importsFor(names[file])
			}
			if belongs {
				fix[file] = append(fix[file], part)
			}
		}
	}
	return fix
}

// brings reports whether the fix starts to use a name.
func (g *gathering) brings(name string) bool {
	return slices.ContainsFunc(g.taken, func(h *hunk) bool { return h.names[name] > 0 && h.isFresh(name) })
}
