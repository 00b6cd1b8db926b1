package javac

import (
	"regexp"

	"reviewfix/internal/java"
)

// firstFocus holds what the edits wrote, and what names the declarations and imports that they touch.
// Most of those have changed, so guessing now spares compiling the edited files twice.
func (t *trial) firstFocus() focus {
	own, shared := map[*revision]touched{}, touched{}
	for _, r := range t.revisions {
		own[r] = touchedIn(r, shared)
	}
	f := focus{ranges: map[string][]span{}}
	for _, r := range t.revisions {
		f.ranges[r.Path] = withMentions(append(r.written(), t.mattered.spansIn(r.Path, r.text)...), r.text, own[r], shared)
	}
	return f
}

// touched holds the names whose declarations or imports are edited, and tells of each whether it is a class's.
type touched map[string]bool

var importedName = regexp.MustCompile(`\bimport [\w. ]+\.(\w+);`)

// touchedIn returns the names that matter within the file, and adds to shared those that other files can see.
func touchedIn(r *revision, shared touched) touched {
	own := touched{}
	for _, d := range r.before.declarations {
		if d.symbol.key == "" || !r.isEdited(d.span) {
			continue
		}
		name := d.symbol.Name
		own[name] = own[name] || d.symbol.isClass()
		if !d.symbol.has("private") {
			shared[name] = shared[name] || d.symbol.isClass()
		}
	}
	for _, line := range r.before.imports {
		if r.isEdited(line.span) && line.name != onDemand {
			own[line.name] = false
		}
	}
	for _, e := range r.edits {
		for _, added := range importedName.FindAllSubmatch(r.text[e.new.start:e.new.end], -1) {
			own[string(added[1])] = false
		}
	}
	return own
}

// withMentions adds the words that are touched names. If one is a class's, the whole text is in focus.
func withMentions(spans []span, text []byte, own, shared touched) []span {
	for start, end := range java.Words(text) {
		isOwnClass, isOwn := own[string(text[start:end])]
		isClass, isShared := shared[string(text[start:end])]
		if isOwnClass || isClass {
			return []span{{0, int32(len(text))}}
		}
		if isOwn || isShared {
			spans = append(spans, span{int32(start), int32(end)})
		}
	}
	return spans
}
