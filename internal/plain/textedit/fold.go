package textedit

import (
	"regexp"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	usualWidth = 80
	// slack is how far a line may grow beyond its neighbours before it is broken.
	slack = 10
)

var margin = regexp.MustCompile(`^\s*(?:(?://+|#|\*)\s+)?`)

// folded breaks the line that an edit makes, if it is one of a comment or a paragraph and has grown too long.
func folded(f *marked.File, edit repair.Edit) repair.Edit {
	first, last := f.Lines.At(edit.Start), f.Lines.At(edit.End-1)
	opening, width := margin.FindString(f.Lines.Text(first)), usualWidth
	for line := max(first-1, 1); line <= min(last+1, f.Lines.Count()); line++ {
		if len(f.ProseOn(line)) == 1 && f.ProseOn(line)[0].End == f.Lines.End(line) {
			width = max(width, len(f.Lines.Text(line)))
		}
	}
	whole := between(f.Lines.Start(first)+len(opening), f.Lines.End(last))
	prose := f.ProseOn(first)
	isAllProse := len(prose) == 1 && prose[0].Start == whole.Start && f.IsText(whole)
	keepsOneLine := f.Dialect.IsProse() && first == last || prose[0].Token.Kind == syntax.Quoted && f.Language() != syntax.Python
	if !isAllProse || keepsOneLine {
		return edit
	}
	line := f.Whole[whole.Start:edit.Start] + edit.Text + f.Whole[edit.End:whole.End]
	if len(opening)+len(line) <= width+slack {
		return edit
	}
	var lines []string
	for _, piece := range strings.Fields(line) {
		if end := len(lines) - 1; end >= 0 && len(opening)+len(lines[end])+len(piece) < width {
			lines[end] += " " + piece
		} else {
			lines = append(lines, piece)
		}
	}
	return whole.With(strings.Join(lines, "\n"+opening))
}
