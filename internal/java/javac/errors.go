package javac

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

func (t *trial) findNewErrors(r *revision) {
	for _, d := range r.newErrors() {
		at := r.back(span{d.at, d.at + 1})
		at.end = min(at.end, int32(len(r.Source)))
		problem := compile.Problem{Place: at.in(r.Path), Message: r.describe(d), Causes: t.causes(r, r.lines(at), d.message)}
		switch {
		case !t.isInDoubt(r, d):
			if names := r.after.namesTouching(span{d.at, d.at + 1}); d.isAboutName() && len(names) > 0 {
				problem.Name = names[len(names)-1].spelling(r.text)
			}
			problem.Causes = append(problem.Causes, r.placesOf(r.editsTouching(r.member(at.start)))...)
			t.verdict.Errors = append(t.verdict.Errors, problem)
		case d.isAboutName() && r.writing(span{d.at, d.at + 1}) != nil:
			// A fix may well name a library's class or method. That is merely unresolved.
		default:
			t.verdict.Unseen = append(t.verdict.Unseen, problem)
		}
	}
}

// newErrors leaves out those that the old text has in the same place, or that have only moved within their method.
func (r *revision) newErrors() (fresh []diagnostic) {
	type place struct {
		at   int32
		code string
	}
	unmatched, missingNames := map[place]diagnostic{}, map[diagnostic]bool{}
	for _, old := range r.before.errors {
		unmatched[place{old.at, old.code}] = old
		if old.isAboutName() {
			missingNames[diagnostic{message: old.message, doubt: old.doubt}] = true
		}
	}
	for _, d := range r.after.errors {
		at := span{d.at, d.at + 1}
		old, found := unmatched[place{r.back(at).start, d.code}]
		// Without the import that explained it, a missing name is an error of the fix's.
		hasLostExcuse := d.isAboutName() && d.doubt == certain && old.doubt != certain
		switch {
		case found && r.writing(at) == nil && !hasLostExcuse:
			delete(unmatched, place{old.at, old.code})
		case !missingNames[diagnostic{message: d.message, doubt: d.doubt}]:
			fresh = append(fresh, d)
		}
	}
	return slices.DeleteFunc(fresh, func(d diagnostic) bool {
		member := r.member(r.back(span{d.at, d.at + 1}).start)
		for key, old := range unmatched {
			if old.message == d.message && !old.isAboutName() && member.touches(span{old.at, old.at}) {
				delete(unmatched, key)
				return true
			}
		}
		return false
	})
}

func (t *trial) isInDoubt(r *revision, d diagnostic) bool {
	set := t.layout().setOf(r.Path)
	at := span{d.at, d.at + 1}
	switch isWritten := r.writing(at) != nil; {
	case d.isAboutName() && !isWritten && r.wasResolved(at):
		return false // Whatever a library may have under that name, it is not what the name meant.
	case d.isAboutName() && isWritten && set.level > t.helper.jdk.Version:
		return true // It may be in the newer JDK that the project is built with.
	case d.doubt == missingLibrary:
		return set.classPathFrom == "" || !r.before.isResolved()
	}
	return d.doubt != certain
}

// wasResolved reports whether the name at an error meant something before. javac points at a simple name, or at the dot before any other.
func (r *revision) wasResolved(at span) bool {
	names := r.before.namesTouching(r.back(at))
	return len(names) > 0 && names[len(names)-1].certainSymbol() != nil
}

// describe words an error as javac does, with the line of the new text.
func (r *revision) describe(d diagnostic) string {
	before := r.text[:min(int(d.at), len(r.text))]
	line := 1 + strings.Count(string(before), "\n")
	return fmt.Sprintf("%s:%d: %s", r.Path, line, strings.Join(strings.Fields(strings.ReplaceAll(d.message, "\n", "; ")), " "))
}

// causes returns the edits that change the declaration of a word in a message, or in a span of the old text.
func (t *trial) causes(r *revision, at span, message string) (causes []workspace.Place) {
	for _, content := range [][]byte{[]byte(message), r.Source[at.start:at.end]} {
		for start, end := range java.Words(content) {
			causes = append(causes, t.writersOf(string(content[start:end]), r, at.start)...)
		}
	}
	return append(causes, t.writersOf(onDemand, r, at.start)...)
}
