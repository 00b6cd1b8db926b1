package patch

import (
	"iter"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// Change is runs that need each other, in the order of the diff.
type Change struct {
	Runs []*Run
	// Imports is as in repair.Candidate.
	Imports []string
}

// Split parts a diff into changes. It may rewrite the files' runs.
func Split(files []*File) []Change {
	g := grouping{leaders: map[*Run]*Run{}, words: map[*Run]runWords{}}
	var runs []*Run
	for _, file := range files {
		file.detachImports()
		runs = append(runs, file.Runs...)
	}
	for _, run := range runs {
		g.words[run] = wordsOf(run)
	}
	g.index(runs)
	for _, file := range files {
		g.joinNeighbours(file.Runs)
		g.joinImports(file)
	}
	g.joinDeclarations(runs)
	g.joinMoves(runs)

	var changes []Change
	indexes := map[*Run]int{}
	for _, run := range runs {
		leader := g.leader(run)
		if _, isKnown := indexes[leader]; !isKnown {
			indexes[leader], changes = len(changes), append(changes, Change{})
		}
		change := &changes[indexes[leader]]
		change.Runs, change.Imports = append(change.Runs, run), append(change.Imports, run.imports...)
	}
	return changes
}

// runWords is how a run changes the use of names.
type runWords struct {
	// isLayout is set if it changes only white space.
	isLayout bool
	// growth holds each word of its lines, with how much more often it stands there.
	growth map[string]int
}

func wordsOf(run *Run) runWords {
	growth := countWords(run.New)
	for name, count := range countWords(run.Old) {
		growth[name] -= count
	}
	return runWords{squeezed(run.Old) == squeezed(run.New), growth}
}

func squeezed(lines []string) string { return text.Squeeze(strings.Join(lines, "")) }

// scopedName is a name in one file or, with none, in any.
type scopedName struct {
	file *File
	name string
}

// grouping is a union-find over runs.
type grouping struct {
	leaders map[*Run]*Run
	words   map[*Run]runWords
	// mentions lists the runs that hold a name, and change more than the layout.
	mentions map[scopedName][]*Run
}

func (g *grouping) leader(run *Run) *Run {
	if next := g.leaders[run]; next != nil {
		g.leaders[run] = g.leader(next)
		return g.leaders[run]
	}
	return run
}

func (g *grouping) join(run *Run, others ...*Run) {
	for _, other := range others {
		if a, b := g.leader(run), g.leader(other); a != b {
			g.leaders[b] = a
		}
	}
}

func (g *grouping) index(runs []*Run) {
	g.mentions = map[scopedName][]*Run{}
	for _, run := range runs {
		for name := range g.words[run].growth {
			if !g.words[run].isLayout {
				g.mentions[scopedName{run.File, name}] = append(g.mentions[scopedName{run.File, name}], run)
				g.mentions[scopedName{nil, name}] = append(g.mentions[scopedName{nil, name}], run)
			}
		}
	}
}

// joinMentions joins each name's runs once, so that the work does not grow with the square of their number.
func (g *grouping) joinMentions(run *Run, name scopedName) {
	if mentions := g.mentions[name]; len(mentions) > 0 {
		g.join(run, mentions...)
		g.mentions[name] = mentions[:1]
	}
}

// joinNeighbours mends what a diff cut apart at a line that happens to stay: brackets, a wrapped statement, an indented block.
func (g *grouping) joinNeighbours(runs []*Run) {
	open := 0
	for i, run := range runs {
		if i > 0 && (open != 0 || g.continues(runs[i-1], run)) {
			g.join(runs[i-1], run)
		}
		open += depth(run.New) - depth(run.Old)
	}
}

func (g *grouping) continues(first, second *Run) bool {
	if first.Hunk != second.Hunk {
		return false
	}
	between := first.Hunk.Old[first.Line+len(first.Old)-first.Hunk.Line : second.Line-first.Hunk.Line]
	if squeezed(between) == "" && isShifted(first, len(first.Old)-1, len(first.New)-1) && isShifted(second, 0, 0) {
		return true
	}
	if g.words[first].isLayout || g.words[second].isLayout {
		return false
	}
	for name, growth := range g.words[first].growth {
		if growth*g.words[second].growth[name] < 0 {
			return true
		}
	}
	return squeezed(slices.Concat(first.Old, between, second.Old)) == squeezed(slices.Concat(first.New, between, second.New))
}

func isShifted(run *Run, oldLine, newLine int) bool {
	return len(run.Old) > 0 && len(run.New) > 0 && text.Indent(run.Old[oldLine]) != text.Indent(run.New[newLine])
}

// joinImports keeps a file's edits of imports together, and with the runs that use what comes or goes.
func (g *grouping) joinImports(file *File) {
	head := slices.DeleteFunc(slices.Clone(file.Runs), func(run *Run) bool { return !run.IsImports() })
	if len(head) == 0 {
		return
	}
	g.join(head[0], head...)
	added, removed := netImports(head)
	growth := wordsOf(&Run{Old: removed, New: added}).growth
	for _, line := range slices.Concat(added, removed) {
		if name, _ := file.imported(line); name != "" {
			g.joinMentions(head[0], scopedName{file, name})
			continue
		}
		if strings.Contains(line, "*") || strings.HasPrefix(line, "#include") { // It may bring any name.
			g.join(head[0], slices.DeleteFunc(slices.Clone(file.Runs), func(run *Run) bool { return g.words[run].isLayout })...)
		}
		for name := range countWords([]string{line}) {
			if growth[name] != 0 {
				g.joinMentions(head[0], scopedName{file, name})
			}
		}
	}
}

// joinDeclarations keeps a declaration that comes, goes or changes its shape with the runs that mention its name.
// In other files that holds for a function, and for a name that they use and do not declare.
func (g *grouping) joinDeclarations(runs []*Run) {
	declaredIn := map[scopedName]bool{}
	changed := map[string][]*Run{}
	for _, run := range runs {
		if g.words[run].isLayout || run.IsImports() {
			continue
		}
		for name, one := range changedDeclarations(run) {
			declaredIn[scopedName{run.File, name}] = true
			g.joinMentions(run, scopedName{run.File, name})
			if one.isFunction && !strings.Contains(squeezed(run.Old)+squeezed(run.New), "private") {
				g.joinMentions(run, scopedName{nil, name})
			} else if g.words[run].growth[name] != 0 {
				changed[name] = append(changed[name], run)
			}
		}
	}
	for name, declarers := range changed {
		for _, other := range g.mentions[scopedName{nil, name}] {
			if !declaredIn[scopedName{other.File, name}] && g.words[other].growth[name] != 0 {
				g.join(other, declarers...)
				declarers = declarers[:1]
			}
		}
	}
}

// changedDeclarations yields, by name, the declarations of a run's old text and then of its new that the other lacks.
func changedDeclarations(run *Run) iter.Seq2[string, declaration] {
	return func(yield func(string, declaration) bool) {
		sides := [2]map[string]declaration{declarationsIn(run.Old), declarationsIn(run.New)}
		for side, declarations := range sides {
			for name, one := range declarations {
				if other, isKept := sides[1-side][name]; (!isKept || other != one) && !yield(name, one) {
					return
				}
			}
		}
	}
}

// joinMoves keeps a run that only deletes with one that adds the same line.
func (g *grouping) joinMoves(runs []*Run) {
	const shortestTelling = 8
	deleted := map[string][]*Run{}
	for _, run := range runs {
		for _, line := range run.Old {
			if code := text.Squeeze(line); len(code) >= shortestTelling && squeezed(run.New) == "" && !run.IsImports() && code[0] != '@' {
				deleted[code] = append(deleted[code], run)
			}
		}
	}
	for _, run := range runs {
		for _, line := range run.New {
			if sources := deleted[text.Squeeze(line)]; len(sources) > 0 && !g.words[run].isLayout {
				g.join(run, sources...)
				deleted[text.Squeeze(line)] = sources[:1]
			}
		}
	}
}
