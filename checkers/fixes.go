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
	"reviewfix/internal/golang/imports"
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
	errNoFile    = errors.New("it changes a file that is not in the checkout")
	errUnnamed   = errors.New("it changes another file, which golangci-lint's report does not name")
	errEndings   = errors.New("it changes only the line endings")
)

// offer is an analyzer's fix on its way to a defect.
type offer struct {
	repair.Fix
	defect int // The index in the report's Defects.
	// written holds the replacements by path, until it is known which text they count in.
	written map[string][]sarif.Replacement
	// isQuoted says that the report quotes the code, so that it is known to be unchanged.
	isQuoted bool
	quote    string
	// refusal says why the fix is withheld.
	refusal error
}

// offers collects the fixes of one report, because whether one can be trusted depends on the rest of its files.
type offers struct {
	all []*offer
	// changed holds the files on which some finding does not fit, and converted those that the analyzer saw with other line endings.
	changed, converted map[string]bool
}

func newOffers() *offers { return &offers{changed: map[string]bool{}, converted: map[string]bool{}} }

func (o *offers) add(index int, defect repair.Defect, finding sarif.Finding, paths *matcher) {
	source := paths.source(defect.Path)
	isMoved := !source.hasOffset(finding)
	if isMoved && source.withOtherEndings().hasOffset(finding) {
		isMoved, o.converted[defect.Path] = false, true
	}
	fits := !isMoved && source.fits(defect, finding)
	o.changed[defect.Path] = o.changed[defect.Path] || !fits
	add := func(description string, written map[string][]sarif.Replacement, refusal error) {
		if !fits {
			refusal = errChanged
		}
		o.all = append(o.all, &offer{
			Fix: repair.Fix{Defect: defect, Candidate: repair.Candidate{Summary: summary(description)}}, defect: index,
			written: written, quote: finding.Snippet, isQuoted: finding.Snippet != "" && !isPlaceholder(finding.Snippet), refusal: refusal,
		})
	}
	for _, fix := range finding.Fixes {
		add(fix.Description, map[string][]sarif.Replacement{defect.Path: fix.Replacements}, nil)
	}
	for _, fix := range finding.WideFixes {
		var refusal error
		written := map[string][]sarif.Replacement{}
		for _, change := range fix.Changes {
			if files := paths.match(finding.Tool, change.Paths).files; len(files) == 1 && paths.source(files[0]).err == nil {
				written[files[0]] = append(written[files[0]], change.Replacements...)
			} else {
				refusal = errNoFile
			}
		}
		add(fix.Description, written, refusal)
	}
}

// addConfirmed takes a fix whose edits are known to fit.
func (o *offers) addConfirmed(index int, fix repair.Fix) {
	o.all = append(o.all, &offer{Fix: fix, defect: index})
}

// convert turns an offer's replacements into edits.
func (o *offers) convert(c *checkout, one *offer) {
	if one.written == nil {
		return
	}
	files := map[string][]repair.Edit{}
	for _, file := range slices.Sorted(maps.Keys(one.written)) {
		analyzed := c.source(file)
		if o.converted[file] {
			analyzed = analyzed.withOtherEndings()
		}
		edits, err := analyzed.edits(one.Defect, one.written[file])
		if o.converted[file] {
			analyzed.translate(edits, c.source(file))
		}
		if path.Ext(file) == ".ipynb" {
			one.refusal = errNotebook
		} else {
			o.changed[file] = o.changed[file] || errors.Is(err, errChanged)
		}
		files[file], one.refusal = edits, cmp.Or(one.refusal, err)
	}
	one.Fix = one.WithFiles(files)
}

// complete withholds the fixes in files that have changed, and gives those in Go files their imports.
func (o *offers) complete(c *checkout) {
	var kept []*offer
	var fixes []repair.Fix
	for _, one := range o.all {
		for file := range one.written {
			if o.changed[file] && (!one.isQuoted || file != one.Defect.Path) {
				one.refusal = cmp.Or(one.refusal, errChanged)
			}
		}
		if one.refusal != nil {
			continue
		}
		fix, err := imports.Complete(c, one.Fix)
		if refusal, is := errors.AsType[*repair.Refusal](err); is {
			one.refusal = errors.New(refusal.Detail)
			continue
		}
		kept, fixes = append(kept, one), append(fixes, fix)
	}
	for i, fix := range imports.Exclude(c, fixes) {
		kept[i].Fix = fix
	}
}

// settle gives the report's defects the fixes that can be trusted, and notes why the others cannot.
func (o *offers) settle(c *checkout, report *Report) {
	for _, one := range o.all {
		o.convert(c, one)
	}
	o.complete(c)
	withheld, confirmed := map[string][]repair.Defect{}, map[int]bool{}
	for _, one := range o.all {
		if defect := &report.Defects[one.defect]; one.refusal == nil {
			isConfirmed := one.isConfirmed(c.source(defect.Path))
			confirmed[one.defect] = isConfirmed && (len(defect.Fixes) == 0 || confirmed[one.defect])
			defect.Fixes = append(defect.Fixes, one.Candidate)
		} else {
			withheld[one.refusal.Error()] = append(withheld[one.refusal.Error()], *defect)
		}
	}
	if maps.DeleteFunc(confirmed, func(_ int, is bool) bool { return !is }); len(confirmed) > 0 {
		report.Confirmed = confirmed
	}
	for _, cause := range slices.Sorted(maps.Keys(withheld)) {
		first, place := withheld[cause][0], ""
		if more := len(withheld[cause]) - 1; more > 0 {
			place = fmt.Sprintf(" and %d more", more)
		}
		problem := fmt.Sprintf("withheld the analyzer's fix for %s:%d%s: %s", first.Path, first.StartLine, place, cause)
		report.Problems = append(report.Problems, problem)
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

func (s *source) edits(defect repair.Defect, replacements []sarif.Replacement) ([]repair.Edit, error) {
	var edits []repair.Edit
	for _, replacement := range replacements {
		at, fits := s.span(replacement.Region)
		edit := repair.Edit{Start: at.start, End: at.end, Text: strings.ReplaceAll(replacement.Text, "\r\n", "\n")}
		mended := []repair.Edit{s.besideLineEndings(edit)}
		switch {
		case !fits:
			return nil, errChanged
		case defect.Tool == analyzer.Semgrep:
			var isWhole bool
			if mended[0], isWhole = s.withinLines(edit); !isWhole {
				return nil, errNotWhole
			}
		case defect.Tool == analyzer.Golangci && len(replacements) > 1 && at.start == at.end && (at.start == 0 || at.start == len(s.bytes)):
			return nil, errUnnamed // It moves such an edit to an end of the finding's file.
		case defect.Tool == analyzer.Golangci && s.lines.Newline(1) == "\r\n":
			if mended = s.mendGoEdit(defect.Rule, edit); len(mended) == 0 {
				return nil, errEndings
			}
		}
		if slices.ContainsFunc(mended, func(e repair.Edit) bool { return s.splitsCharacter(e.Start) || s.splitsCharacter(e.End) }) {
			return nil, errChanged
		}
		edits = append(edits, mended...)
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
