package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
)

// Try implements compile.Compiler.
func (p *Program) Try(ctx context.Context, overlay workspace.Overlay) (verdict compile.Verdict, err error) {
	err = p.locked(func() error {
		t := p.newTrial(overlay)
		t.run(ctx, t.noteWritten)
		verdict = t.verdict()
		return ctx.Err()
	})
	return verdict, err
}

// trial compares the program under an overlay with the program as it is.
type trial struct {
	*Program
	changes map[string]*change
	// judged holds the changed files that have been seen in some target.
	judged map[string]bool
	found  compile.Verdict
}

func (p *Program) newTrial(overlay workspace.Overlay) *trial {
	t := &trial{Program: p, changes: map[string]*change{}, judged: map[string]bool{}}
	for name, edits := range overlay {
		if path.Ext(name) == ".go" && len(edits) > 0 {
			t.changes[name] = p.newChange(name, edits)
		}
	}
	return t
}

// run checks each changed package, and each that imports changed declarations, for all the targets that have files there.
// It shows visit each changed unit.
func (t *trial) run(ctx context.Context, visit func(*unit)) {
	var dirs, apiDirs []string
	var apiFiles []*source
	edited := map[string]*source{}
	for _, name := range slices.Sorted(maps.Keys(t.changes)) {
		if c := t.changes[name]; isOwn(name) && t.parses(c) {
			edited[name], dirs = c.files[after], append(dirs, path.Dir(name))
			if c.changesAPI() {
				apiDirs, apiFiles = append(apiDirs, path.Dir(name)), append(apiFiles, c.files[before])
			}
		}
	}
	views := map[*view]*view{}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(append(dirs, t.withImporters(apiDirs...)...)))) {
		for _, target := range targetsFor(append(t.sourcesIn(dir), apiFiles...)) {
			if ctx.Err() != nil {
				return
			}
			base := t.view(t.moduleOf(dir), target)
			if views[base] == nil {
				views[base] = base.with(edited)
			}
			t.compareFolder(base.units(dir), views[base].units(dir), visit)
			delete(views[base].checked, dir)
		}
	}
}

func (t *trial) parses(c *change) bool {
	if failures, is := errors.AsType[scanner.ErrorList](c.files[after].err); is && c.files[before].err == nil {
		place, _ := c.place(after, span{failures[0].Pos.Offset, failures[0].Pos.Offset + 1})
		t.found.Errors = append(t.found.Errors, compile.Problem{Place: place, Message: failures[0].Msg})
	}
	return c.files[before].err == nil && c.files[after].err == nil
}

func (t *trial) compareFolder(old, now []*unit, visit func(*unit)) {
	for _, changed := range now {
		at := slices.IndexFunc(old, func(one *unit) bool { return one.name == changed.name })
		if at < 0 {
			if c := t.changes[changed.files[0].path]; c != nil {
				t.found.Errors = append(t.found.Errors, compile.Problem{Place: c.placeOfEdit(0), Message: "the file leaves its package"})
			}
			continue
		}
		units := [2]*unit{old[at], changed}
		t.compareErrors(units)
		t.compareNames(units)
		t.noteUnresolved(units)
		visit(changed)
	}
}

func (t *trial) verdict() compile.Verdict {
	for _, name := range slices.Sorted(maps.Keys(t.changes)) {
		for i := range t.changes[name].edits[before] {
			if !t.judged[name] {
				unbuilt := compile.Problem{Place: t.changes[name].placeOfEdit(i), Message: "the file is in no package that can be checked"}
				t.found.Unresolved = append(t.found.Unresolved, unbuilt)
			}
		}
	}
	found := t.found
	found.Errors, found.Rebound, found.Unresolved = distinct(found.Errors), distinct(found.Rebound), distinct(found.Unresolved)
	found.Depends = t.dependencies()
	return found
}

// distinct drops what several targets said alike.
func distinct(problems []compile.Problem) []compile.Problem {
	compare := func(a, b compile.Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Start-b.Start, strings.Compare(a.Message, b.Message))
	}
	slices.SortFunc(problems, compare)
	return slices.CompactFunc(problems, func(a, b compile.Problem) bool { return compare(a, b) == 0 })
}

// place gives where a piece of code lies in the unchanged files.
func (t *trial) place(s side, start token.Pos, length int) (place workspace.Place, isEdited bool) {
	place = t.placeOf(start, length)
	if c := t.changes[place.Path]; c != nil {
		return c.place(s, span{place.Start, place.End})
	}
	return place, false
}

func (p *Program) placeOf(start token.Pos, length int) workspace.Place {
	file := p.positions.File(start)
	if file == nil {
		return workspace.Place{}
	}
	return workspace.Place{Path: file.Name(), Start: file.Offset(start), End: file.Offset(start) + length}
}

// lineOf opens a remark as the compiler does. A user reads it, and a model is shown the code there.
func (p *Program) lineOf(position token.Pos) string {
	at := p.positions.PositionFor(position, false)
	return fmt.Sprintf("%s:%d: ", at.Filename, at.Line)
}

var (
	lineAndColumn = regexp.MustCompile(`:\d+:\d+`)
	// mayBeElsewhere matches the errors that another file of the package could mend.
	mayBeElsewhere = regexp.MustCompile(`^undefined: [\pL\pN_]+$|has no field or method`)
)

// compareErrors knows an old error by its place or, in what an edit wrote, by its words too.
func (t *trial) compareErrors(units [2]*unit) {
	type key struct {
		workspace.Place
		message string
	}
	counts := map[key]int{}
	for s, one := range units {
		for _, failure := range one.errors {
			if strings.HasPrefix(failure.Msg, "\t") { // It only points at the other end of the last error.
				continue
			}
			place, isEdited := t.place(side(s), failure.Pos, 1)
			known := key{Place: place}
			if isImport := strings.HasPrefix(failure.Msg, "could not import"); isImport {
				known = key{workspace.Place{Path: place.Path}, failure.Msg}
			} else if isEdited {
				known.message = lineAndColumn.ReplaceAllString(failure.Msg, "")
			}
			switch {
			case side(s) == before:
				counts[known]++
			case counts[known] > 0:
				counts[known]--
			case isEdited && t.isExcerpt() && mayBeElsewhere.MatchString(failure.Msg):
			case !strings.Contains(failure.Msg, missing):
				t.found.Errors = append(t.found.Errors, compile.Problem{Place: place, Message: t.lineOf(failure.Pos) + failure.Msg})
			}
		}
	}
}
