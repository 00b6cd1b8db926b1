package review

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
)

// lineage relates a file of the head to the text that an outdated thread was written on.
type lineage struct {
	thread *Thread
	then   *text.Lines
	toHead git.LineMap
	// origin holds the earlier number of each line of the head that has one.
	origin map[int]int
	reach  map[string]int
}

// lineageOf returns nil if either text is not to be had, as after a forced push. Keys alone then pair.
func (p *Pull) lineageOf(ctx context.Context, thread *Thread, path string) *lineage {
	then, err := p.Text(ctx, thread.Commit, thread.Path)
	if err != nil || thread.StartLine == 0 {
		return nil
	}
	now, err := p.Text(ctx, p.Head, path)
	if err != nil {
		return nil
	}
	l := &lineage{thread, text.NewLines(then), git.MapLines(then, now), map[int]int{}, map[string]int{}}
	for index, line := range l.toHead {
		if line > 0 {
			l.origin[line] = index + 1
		}
	}
	return l
}

// follow measures a pairing in the head's lines. It reports false if the finding is another one with the same key:
// when one of thirty equal findings is mended, its comment must not pass to the next.
func (l *lineage) follow(candidate *pairing) bool {
	first, last := l.thread.StartLine, min(l.thread.EndLine, l.then.Count())
	if candidate.finding.Path != l.thread.Path && 2*len(l.origin) < l.then.Count() {
		return false // Too unlike for a rename.
	}
	if origin, existed := l.origin[candidate.finding.Line]; existed && distance(origin, first, last) > l.nearest(candidate.finding.Code) {
		return false
	}
	if l.nearest(candidate.finding.Code) == 0 && l.wasMendedElsewhere(first, last, candidate.finding.Line) {
		return false
	}
	_, _, kept := l.toHead.Range(first, last)
	candidate.distance, candidate.rewritten = distance(candidate.finding.Line, l.lineInHead(first), l.lineInHead(last)), !kept
	return true
}

// wasMendedElsewhere reports whether the lines first to last were rewritten where they stood, and a line of the head
// is not there. An equal finding on that line is a new one. Had the lines moved, they would have left nothing behind.
func (l *lineage) wasMendedElsewhere(first, last, line int) bool {
	above, keptAbove := l.toHead.Line(first - 1)
	below, keptBelow := l.toHead.Line(last + 1)
	return keptAbove && keptBelow && below > above+1 && distance(line, above, below) > 0
}

// lineInHead places a changed line as far below the last kept one as it was, so that the
// threads in a block that was indented anew stay apart.
func (l *lineage) lineInHead(line int) int {
	kept := l.toHead.AtOrBefore(line)
	return kept + line - l.origin[kept]
}

// nearest returns how far from the thread the nearest line with some code stood. That line was its finding's.
func (l *lineage) nearest(code string) int {
	if _, known := l.reach[code]; !known {
		l.reach[code] = l.then.Count()
		for line := 1; line <= l.then.Count(); line++ {
			away := distance(line, l.thread.StartLine, l.thread.EndLine)
			if away < l.reach[code] && result.CodeHash(l.then.Text(line)) == code {
				l.reach[code] = away
			}
		}
	}
	return l.reach[code]
}

// mostRenames is how many added files are read to find the one that a file became.
const mostRenames = 20

// Renamed returns the head's text of a file that has another name there, given its earlier text. It is empty if the file is gone.
func (p *Pull) Renamed(ctx context.Context, path string, then []byte) ([]byte, error) {
	files, err := p.Host.Files(ctx, p.Change)
	if err != nil && !errors.Is(err, ErrTruncated) {
		return nil, err
	}
	if at := slices.IndexFunc(files, func(file File) bool { return file.OldPath == path && !file.Deleted }); at >= 0 {
		return p.Text(ctx, p.Head, files[at].Path)
	}
	// A file that the change added and then renamed shows as added, under its last name only.
	files = slices.DeleteFunc(files, func(file File) bool { return !file.Added || filepath.Ext(file.Path) != filepath.Ext(path) })
	var best []byte
	mostKept := text.NewLines(then).Count() / 2
	for _, file := range files[:min(len(files), mostRenames)] {
		now, err := p.Text(ctx, p.Head, file.Path)
		if err != nil {
			return nil, err
		}
		if kept := len(slices.DeleteFunc(git.MapLines(then, now), func(line int) bool { return line == 0 })); kept > mostKept {
			best, mostKept = now, kept
		}
	}
	return best, nil
}
