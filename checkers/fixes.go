package checkers

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/text"
	"reviewfix/repair"
	"reviewfix/sarif"
)

// Why an analyzer's fix is withheld.
var (
	errChanged   = errors.New("the file has changed since the report was written")
	errMalformed = errors.New("the edits overlap or lie outside the file")
	errNotebook  = errors.New("places in a notebook count from its cell")
	errNotWhole  = errors.New("the text from Semgrep does not fit the lines that it replaces")
)

// offer is an analyzer's fix on its way to a defect.
type offer struct {
	defect int // The index in the report's Defects.
	repair.Candidate
	// isQuoted says that the report quotes the code, so that it is known to be unchanged.
	isQuoted bool
	// refusal says why the fix is withheld.
	refusal error
}

// offers collects the fixes of one report, because whether one can be trusted depends on the rest of its file.
type offers struct {
	byFile map[string][]*offer
	// changed holds the files on which some finding does not fit.
	changed map[string]bool
}

func (o offers) add(index int, defect repair.Defect, finding sarif.Finding, source *source) {
	fits := source.fits(defect, finding)
	o.changed[defect.Path] = o.changed[defect.Path] || !fits
	for _, fix := range finding.Fixes {
		one := &offer{defect: index, isQuoted: finding.Snippet != "" && !isPlaceholder(finding.Snippet)}
		one.Summary = summary(fix.Description)
		one.Edits, one.refusal = source.edits(finding.Tool, fix)
		if !fits {
			one.refusal = errChanged
		}
		if path.Ext(defect.Path) == ".ipynb" {
			one.refusal = errNotebook
		}
		o.changed[defect.Path] = o.changed[defect.Path] || errors.Is(one.refusal, errChanged)
		o.byFile[defect.Path] = append(o.byFile[defect.Path], one)
	}
}

// settle gives the report's defects the fixes that can be trusted, and notes why the others cannot.
func (o offers) settle(c *checkout, report *Report) {
	withheld := map[string][]repair.Defect{}
	for _, file := range slices.Sorted(maps.Keys(o.byFile)) {
		all := o.byFile[file]
		for _, one := range all {
			if o.changed[file] && !one.isQuoted {
				one.refusal = cmp.Or(one.refusal, errChanged)
			}
		}
		if path.Ext(file) == ".go" {
			completeGoFixes(c.source(file), all)
		}
		for _, one := range all {
			if defect := &report.Defects[one.defect]; one.refusal == nil {
				defect.Fixes = append(defect.Fixes, one.Candidate)
			} else {
				withheld[one.refusal.Error()] = append(withheld[one.refusal.Error()], *defect)
			}
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(withheld)) {
		first, place := withheld[cause][0], ""
		if more := len(withheld[cause]) - 1; more > 0 {
			place = fmt.Sprintf(" and %d more", more)
		}
		report.Problems = append(report.Problems, fmt.Sprintf("withheld the analyzer's fix for %s:%d%s: %s", first.Path, first.StartLine, place, cause))
	}
}

// summary makes one sentence of a fix's description.
func summary(description string) string {
	const maxLength = 200
	line, _, _ := strings.Cut(strings.TrimSpace(description), "\n")
	return strings.TrimSuffix(text.Shorten(cmp.Or(strings.TrimSpace(line), "Apply the analyzer's own fix"), maxLength), ".") + "."
}

// ruffSubject matches the name that a message of Ruff opens with, as in "`os.path` imported but unused".
var ruffSubject = regexp.MustCompile("^(?:Local variable )?`(?:[\\w.]*\\.)?(\\w+)` (?:imported but|is assigned to)")

// fits looks for signs that a finding was made on another text. Most reports do not quote the code.
func (s *source) fits(defect repair.Defect, finding sarif.Finding) bool {
	region := finding.Region
	if defect.StartLine == 0 {
		return true
	}
	// golangci-lint gives the offset beside the line, and its fixes count from the start of the file.
	if finding.Tool == analyzer.Golangci && !region.ByOffset && region.Offset > 0 && region.Offset != defect.Start {
		return false
	}
	at, fits := s.span(region)
	if finding.Tool != analyzer.Ruff || !fits {
		return fits
	}
	subject := ruffSubject.FindStringSubmatch(finding.Message)
	return subject == nil || strings.Contains(defect.Code, subject[1]+" as ") ||
		!s.splitsWord(at.end) && slices.Contains(word.FindAllString(s.text[at.start:at.end], -1), subject[1])
}

var word = regexp.MustCompile(`\w+`)

func (s *source) splitsWord(offset int) bool {
	return offset > 0 && offset < len(s.text) && len(word.FindString(s.text[offset-1:offset+1])) == 2
}

func (s *source) edits(tool string, fix sarif.Fix) ([]repair.Edit, error) {
	var edits []repair.Edit
	for _, replacement := range fix.Replacements {
		at, fits := s.span(replacement.Region)
		edit := repair.Edit{Start: at.start, End: at.end, Text: strings.ReplaceAll(replacement.Text, "\r\n", "\n")}
		if tool == analyzer.Semgrep && fits {
			var isWhole bool
			if edit, isWhole = s.withinLines(edit); !isWhole {
				return nil, errNotWhole
			}
		}
		if !fits || s.splitsCharacter(at.start) || s.splitsCharacter(at.end) {
			return nil, errChanged
		}
		edits = append(edits, edit)
	}
	slices.SortStableFunc(edits, func(a, b repair.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for i := 1; i < len(edits); i++ {
		if edits[i].Start < edits[i-1].End {
			return nil, errMalformed
		}
	}
	if len(edits) == 0 {
		return nil, errMalformed
	}
	return edits, nil
}

// withinLines mends an edit of Semgrep, whose text is the whole of the new lines although its region is only the match.
func (s *source) withinLines(edit repair.Edit) (mended repair.Edit, isWhole bool) {
	before := s.text[s.lines.Start(s.lines.At(edit.Start)):edit.Start]
	after := s.text[edit.End:max(edit.End, s.lines.End(s.lines.At(edit.End)))]
	if strings.TrimSpace(edit.Text) == "" { // A deletion would leave the indentation behind.
		last := s.lines.At(max(edit.Start, edit.End-1))
		return repair.Edit{Start: edit.Start - len(before), End: s.lines.Start(last + 1)}, strings.TrimSpace(before+after) == ""
	}
	rest, hasBefore := strings.CutPrefix(edit.Text, before)
	rest, hasAfter := strings.CutSuffix(strings.TrimSuffix(rest, "\r"), after)
	return repair.Edit{Start: edit.Start, End: edit.End, Text: rest}, hasBefore && hasAfter
}
