package javac

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
)

// trial compares the project under one overlay with the project as it is.
type trial struct {
	*Compiler
	revisions map[string]*revision
	// changes are those of declarations and imports, by name. removedClasses are qualified.
	changes        map[string][]*change
	removedClasses map[string]bool
	verdict        compile.Verdict
}

// Try implements compile.Compiler.
func (c *Compiler) Try(_ context.Context, overlay workspace.Overlay) (_ compile.Verdict, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	defer func() { // As with an engine, a fault of ours must not cost the run its suggestions.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a bug in the check: %v\n%s", fault, debug.Stack())
		}
	}()
	t := &trial{Compiler: c, revisions: map[string]*revision{}, changes: map[string][]*change{}, removedClasses: map[string]bool{}}
	for path, edits := range overlay {
		if file, err := c.files.File(path); err == nil && strings.HasSuffix(path, ".java") {
			t.revisions[path] = newRevision(file, edits)
		}
	}
	if err := t.compile(); err != nil {
		return compile.Verdict{}, err
	}
	for _, r := range t.inOrder() {
		t.judge(r)
	}
	return t.verdict, c.helper.Err()
}

func (t *trial) inOrder() []*revision {
	return slices.SortedFunc(maps.Values(t.revisions), func(a, b *revision) int { return strings.Compare(a.Path, b.Path) })
}

// compile analyzes the edited methods, learns from that which declarations changed, and then analyzes what may use those.
func (t *trial) compile() error {
	edited := slices.Collect(maps.Keys(t.revisions))
	if err := t.load(edited); err != nil {
		return err
	}
	for _, r := range t.revisions {
		r.before = t.known(r.Path)
	}
	first := t.firstFocus()
	if err := t.analyzeAfter(edited, first); err != nil {
		return err
	}
	reach := newReach()
	for _, r := range t.inOrder() {
		for _, changed := range t.changesIn(r) {
			t.changes[changed.name] = append(t.changes[changed.name], changed)
			if err := t.extend(reach, changed); err != nil {
				return err
			}
		}
	}
	t.verdict.Reaches = reach.writers
	return t.compileUsers(reach)
}

func (t *trial) compileUsers(reach *reach) error {
	second := focus{ranges: map[string][]span{}}
	var again, strangers []string
	for _, path := range reach.paths() {
		file, err := t.files.File(path)
		if err != nil {
			continue
		}
		if t.revisions[path] == nil {
			t.revisions[path], strangers = newRevision(file, nil), append(strangers, path)
		}
		r := t.revisions[path]
		spans := reach.spansIn(path, r.text)
		if r.after == nil || slices.ContainsFunc(spans, func(s span) bool { return anyTouches(r.after.dropped, s) }) {
			if len(r.edits) > 0 {
				t.mattered.words[path], t.mattered.whole[path] = reach.words[path], reach.whole[path]
			}
			again, second.ranges[path] = append(again, path), append(spans, r.written()...)
		}
	}
	if err := t.glimpse(strangers, second); err != nil {
		return err
	}
	return t.analyzeAfter(again, second)
}

// glimpse gives unedited files their analysis without the overlay, with at least the methods in focus.
func (t *trial) glimpse(paths []string, f focus) error {
	var missing []string
	for _, path := range paths {
		r := t.revisions[path]
		if r.before = t.known(path); r.before == nil {
			r.before = t.glimpses[path]
		}
		if r.before == nil || slices.ContainsFunc(f.ranges[path], func(s span) bool { return anyTouches(r.before.dropped, s) }) {
			missing = append(missing, path)
		}
	}
	units, err := t.analyze(missing, f, nil)
	for path, u := range units {
		t.glimpses[path], t.revisions[path].before = u, u
	}
	return err
}

func (t *trial) analyzeAfter(paths []string, f focus) error {
	texts := map[string][]byte{}
	for path, r := range t.revisions {
		texts[path] = r.text
	}
	units, err := t.analyze(paths, f, texts)
	for path, u := range units {
		t.revisions[path].after = u
	}
	return err
}

func (t *trial) judge(r *revision) {
	if !r.before.parses || len(r.after.names) == 0 && !r.after.parses {
		t.giveUp(r)
		return
	}
	t.findNewErrors(r)
	t.findRebound(r)
	t.findChangedOverrides(r)
	t.findUnresolved(r)
	t.findDependencies(r)
}

// giveUp leaves a file that javac cannot read without a verdict, and so the edits that it may depend on.
func (t *trial) giveUp(r *revision) {
	problem := compile.Problem{Place: span{0, int32(len(r.Source))}.in(r.Path), Message: "javac cannot analyze " + r.Path}
	if errors := slices.Concat(r.before.errors, r.after.errors); len(errors) > 0 {
		problem.Message += ": " + errors[0].message
	}
	for _, word := range slices.Sorted(maps.Keys(t.changes)) {
		if hasWord(r.Source, word) {
			problem.Causes = append(problem.Causes, t.writersOf(word, r, -1)...)
		}
	}
	t.verdict.Unresolved, t.verdict.Partial = append(t.verdict.Unresolved, problem), append(t.verdict.Partial, r.Path)
}

// findUnresolved reports the first such name around each edit, and each that is spelled like a changed declaration.
func (t *trial) findUnresolved(r *revision) {
	report := func(at workspace.Place, spelling string, causes []workspace.Place) {
		problem := compile.Problem{Place: at, Name: spelling, Message: "javac cannot see all of " + spelling, Causes: causes}
		t.verdict.Unresolved = append(t.verdict.Unresolved, problem)
	}
	if r.before.isResolved() && r.after.isResolved() {
		return
	}
	if len(r.edits) > 0 {
		t.verdict.Partial = append(t.verdict.Partial, r.Path)
	}
	isUnresolved := func(n name) bool { return n.is(unresolved) }
	for _, e := range r.edits {
		before, written := r.namesAround(e)
		if index := slices.IndexFunc(before, isUnresolved); index >= 0 {
			report(e.old.in(r.Path), before[index].spelling(r.Source), nil)
		} else if index := slices.IndexFunc(written, isUnresolved); index >= 0 {
			report(e.old.in(r.Path), written[index].spelling(r.text), nil)
		}
	}
	for i := range r.after.names {
		if n := &r.after.names[i]; n.certainSymbol() == nil {
			at, spelling := r.back(n.span), n.spelling(r.text)
			if causes := t.writersOf(spelling, r, at.start); len(causes) > 0 {
				report(causes[0], spelling, causes)
			}
		}
	}
}

// findDependencies pairs each edit with those that change the declaration of a name on its lines.
func (t *trial) findDependencies(r *revision) {
	for _, e := range r.edits {
		reader, writers := e.old.in(r.Path), []workspace.Place(nil)
		before, written := r.namesAround(e)
		for i := range before {
			if before[i].overlaps(e.old) || !r.respells(&before[i]) {
				writers = append(writers, t.writersBehind(&before[i], false, r, e.old.start)...)
			}
		}
		for i := range written {
			writers = append(writers, t.writersBehind(&written[i], true, r, e.old.start)...)
			for _, home := range t.homesOfNewcomer(&written[i], r) {
				t.verdict.Reaches[home] = append(t.verdict.Reaches[home], reader)
			}
		}
		isListed := map[workspace.Place]bool{reader: true}
		for _, writer := range writers {
			if !isListed[writer] {
				isListed[writer], t.verdict.Depends = true, append(t.verdict.Depends, compile.Dependency{Reader: reader, Writer: writer})
			}
		}
	}
}

// homesOfNewcomer returns the other files that declare, or under the overlay cease to declare, a name which an edit brings to its file.
// Their changes do not reach that file by themselves, as its old text lacks the word.
func (t *trial) homesOfNewcomer(n *name, r *revision) (homes []string) {
	spelling := n.spelling(r.text)
	if n.symbol != nil && n.symbol.Declared.Path != "" {
		homes = append(homes, n.symbol.Declared.Path)
	}
	for _, changed := range t.changes[spelling] {
		if changed.isSeenAt(r, -1) {
			homes = append(homes, changed.in.Path)
		}
	}
	if homes = slices.DeleteFunc(homes, func(home string) bool { return home == r.Path }); len(homes) == 0 || hasWord(r.Source, spelling) {
		return nil
	}
	return homes
}

// writersBehind returns the edits that a name may depend on: those of its own declaration, and those of a namesake that could hide it.
func (t *trial) writersBehind(n *name, isWritten bool, r *revision, offset int32) (writers []workspace.Place) {
	if n.is(declares) {
		return nil
	}
	source := r.Source
	if isWritten {
		source = r.text
	}
	for _, changed := range t.changes[n.spelling(source)] {
		// A member that is added has shown in this round that it hides nothing. One that is removed has not, for a new name.
		mayHide := isWritten && changed.isRemoved && !changed.isAltered
		if (mayHide || !changed.isOfAnotherMember(n)) && changed.isSeenAt(r, offset) {
			writers = append(writers, changed.writers...)
		}
	}
	if n.symbol == nil || n.symbol.isClass() || n.symbol.has("static") {
		writers = append(writers, t.writersOf(onDemand, r, offset)...)
	}
	return writers
}
