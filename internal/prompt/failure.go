package prompt

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	maxErrors = 5
	// errorLines is how much is shown on each side of an error, or of a place that an analyzer names.
	errorLines = 3
)

// errorPlace matches "A.java:7" as javac and Go write it, and Maven's "A.java:[7,3]".
var errorPlace = regexp.MustCompile(`([^\s:'"()\[\]]+\.\w+):\[?(\d+)`)

// failure shows the fix that was refused, the errors, and the code around them.
func (p *Prompt) failure(size int) string {
	if p.request.Failure == "" && p.request.Previous == nil {
		return ""
	}
	var parts []string
	edits := p.previousEdits()
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		if before, maySend := p.source(file); maySend {
			blocks, _ := Blocks(file, before, p.afterPrevious(file))
			parts = append(parts, fenced("", text.Shorten(blocks, 2*size)))
		}
	}
	parts = append(parts, "The errors:\n"+fenced("", text.Shorten(strings.TrimSpace(p.request.Failure), maxFailure)))
	for _, place := range p.errorPlaces() {
		lines := outline.FileLines(p.afterPrevious(place.Path))
		if around := linesAround(place, len(lines)); around.Size() > 0 {
			code := fenced(languageOf(place.Path), text.Shorten(strings.Join(lines[around.First-1:around.Last], "\n"), size))
			parts = append(parts, fmt.Sprintf("With that answer, %s of %s read:\n%s", lineNumbers(around), text.Printable(place.Path),
				code))
		}
	}
	return section("Your last answer failed, and was undone", parts...)
}

func linesAround(place repair.Location, count int) fixrange.Range {
	return fixrange.Of(place.StartLine-errorLines, max(place.StartLine, place.EndLine)+errorLines).Within(fixrange.Of(1, count))
}

func (p *Prompt) previousEdits() map[string][]repair.Edit {
	if p.request.Previous == nil {
		return nil
	}
	return repair.Fix{Defect: p.request.Defect, Candidate: *p.request.Previous}.Files()
}

func (p *Prompt) afterPrevious(file string) []byte {
	before, _ := p.source(file)
	if after, err := repair.Apply(before, p.previousEdits()[file]); err == nil {
		return after
	}
	return before
}

// errorPlaces finds the files that the errors name. A build names them in its scratch copy, and a test's trace without folders.
func (p *Prompt) errorPlaces() (places []repair.Location) {
	for _, match := range errorPlace.FindAllStringSubmatch(p.request.Failure, 10*maxErrors) {
		named, best := "/"+strings.ReplaceAll(match[1], `\`, "/"), ""
		for _, file := range append(p.paths(), p.request.Defect.Path) {
			if strings.HasSuffix(named, "/"+file) && len(file) > len(best) || best == "" && strings.HasSuffix("/"+file, named) {
				best = file
			}
		}
		line, _ := strconv.Atoi(match[2])
		place := repair.Location{Path: best, StartLine: line}
		if _, maySend := p.source(best); maySend && len(places) < maxErrors && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}
