package dataset

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/history"
	"reviewfix/repair"
)

// mostOthers bounds the files in which the rest of a fix is looked for. Each costs up to four requests.
const mostOthers = 50

// place is what a comment marks.
type place struct {
	fileVersion
	lines     fixrange.Range
	selection *repair.Columns
}

// pair gives a record its code: the function around a place, before and after the fix.
func (m *miner) pair(ctx context.Context, record Record, at place) (Record, error) {
	file, err := m.revision(ctx, at.version, at.path)
	if err != nil {
		return Record{}, err
	}
	nearest, err := file.nearest(at.lines)
	if err != nil {
		return Record{}, err
	}
	var failure error
	g := &gathering{file: file, marked: at.lines, shown: file.excerpt(at.lines, nearest), comment: record.Comment}
	g.others = func() []*revision {
		files, err := m.others(ctx, at.fileVersion)
		failure = errors.Join(failure, err)
		return files
	}
	fix, err := g.gather(nearest)
	if failure != nil {
		return Record{}, failure
	} else if err != nil {
		return Record{}, err
	}
	inside := slices.DeleteFunc(slices.Clone(fix[file]), func(d history.Difference) bool { return !liesIn(d, g.shown) })
	if len(inside) < len(fix[file]) && !file.parsesWith(inside) {
		return Record{}, skip("partial-fix")
	}
	needsNewFile := slices.ContainsFunc(m.added[at.version], func(added string) bool {
		return g.brings(strings.TrimSuffix(path.Base(added), path.Ext(added)))
	})
	above := g.shown.First - 1
	record.Language, record.Path = LanguageOf(at.path), at.path
	record.Before, record.After = applied(file.lines, nil, g.shown), applied(file.lines, inside, g.shown)
	record.StartLine, record.EndLine = at.lines.First-above, at.lines.Last-above
	record.Partial = needsNewFile || len(fix) > 1 || len(inside) < len(fix[file])
	if at.selection != nil {
		record.StartColumn, record.EndColumn = file.column(at.lines.First, at.selection.Start), file.column(at.lines.Last, at.selection.End)
	}
	if m.whole != nil {
		m.whole.ByID[record.ID] = wholeFix{above, m.fileFixes(file, fix), needsNewFile}
	}
	return record, nil
}

func (m *miner) fileFixes(own *revision, fix map[*revision][]history.Difference) []fileFix {
	files := []fileFix{m.whole.fileFix(own, fix[own])}
	for _, file := range slices.SortedFunc(maps.Keys(fix), func(a, b *revision) int { return strings.Compare(a.path, b.path) }) {
		if file != own {
			files = append(files, m.whole.fileFix(file, fix[file]))
		}
	}
	return files
}

// others returns the change's files as of a version, those nearest to one of them first. Only whole fixes need them.
func (m *miner) others(ctx context.Context, near fileVersion) (files []*revision, err error) {
	if m.whole == nil {
		return nil, nil
	}
	paths, err := m.pathsOf(ctx, near.version)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(paths, func(a, b string) int { return commonPrefix(b, near.path) - commonPrefix(a, near.path) })
	for _, name := range paths[:min(len(paths), mostOthers)] {
		file, err := m.revision(ctx, near.version, name)
		if _, isSkipped := errors.AsType[skip](err); err != nil && !isSkipped {
			return nil, err
		} else if err == nil && file.lines.Count() > 0 {
			files = append(files, file)
		}
	}
	return files, nil
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// pathsOf lists the files that a version or the final one changes.
func (m *miner) pathsOf(ctx context.Context, version string) (all []string, err error) {
	for _, each := range []string{version, m.change.Final()} {
		if _, isKnown := m.paths[each]; !isKnown {
			if m.paths[each], err = m.change.Paths(ctx, each); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		all = append(all, m.paths[each]...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(name string) bool { return LanguageOf(name) == "" }), nil
}
