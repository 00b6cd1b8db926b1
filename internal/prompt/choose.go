package prompt

import (
	"bytes"
	"math"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	// The nearest maxSearched files are searched for what the defect names, and maxOthers of them are shown.
	maxSearched, maxOthers = 2000, 8
	// A name shorter than this matches too much.
	shortestName = 3
)

// chooser shares out the room for code, the most telling first.
type chooser struct {
	*Prompt
	own   *view
	views []*view
	// named holds the words of the comment and of the marked lines, and changing the members that the fix may change.
	named    []string
	changing []*outline.Item
}

func (p *Prompt) chooseViews(room int) []*view {
	c := &chooser{Prompt: p, own: newView(p.request.Defect.Path, p.request.Source)}
	c.views = []*view{c.own}
	c.findNames()
	unbounded := math.MaxInt
	c.own.showRange(p.Shown(), &unbounded)
	room -= math.MaxInt - unbounded

	for _, place := range slices.Concat(p.errorPlaces(), p.related()) {
		if v := c.view(place.Path); v != nil && place.StartLine >= 1 && len(v.lines) > 0 {
			v.showAround(min(place.StartLine, len(v.lines))-1, &room)
		}
	}
	// The other files keep a quarter, and what they leave goes back to this one.
	reserved := max(room/4, 0)
	room -= reserved
	c.showOwn(&room)
	room += reserved
	c.showOthers(&room)
	c.showOwn(&room)
	return slices.DeleteFunc(c.views, func(v *view) bool { return !slices.Contains(v.isShown, true) })
}

func (c *chooser) findNames() {
	marked := c.excerpt.Marked
	words := outline.Words(strings.Join(fixrange.Said(c.request.Defect), " "))
	words = append(words, outline.WordsOf(c.own.lines[marked.First-1:marked.Last])...)
	c.named = slices.DeleteFunc(outline.Names(words), func(word string) bool { return len(word) < shortestName })
	for item := range outline.Members(c.own.items) {
		end := item.End
		if item.Kind == outline.Class {
			end = item.Body
		}
		if item.Kind >= outline.Value && fixrange.Of(item.Start+1, end).Overlaps(c.fixRange) && len(c.changing) < maxOthers {
			c.changing = append(c.changing, item)
		}
	}
}

// showOwn adds the whole file or else its imports, the members that matter, and the outline of the rest.
func (c *chooser) showOwn(room *int) {
	v := c.own
	if v.show(0, len(v.lines), room) {
		return
	}
	used := outline.WordsOf(v.lines[c.Shown().First-1 : c.Shown().Last])
	showEach := func(names []string) {
		for item := range outline.Members(v.items) {
			if item.Kind >= outline.Value && slices.Contains(names, item.Name) {
				v.showMember(item, room)
			}
		}
	}
	showEach(c.named)
	v.showImports(room)
	for _, item := range c.changing {
		v.showUses(item.Name, room)
	}
	showEach(used)
	for item := range outline.Members(v.items) {
		if item.Kind >= outline.Value {
			v.showHeader(item, room)
		}
	}
	// A language without an outline gets a wider window.
	const step = 10
	for lines := c.Shown(); len(v.items) == 0 && v.showRange(lines, room) && lines.Size() < len(v.lines); {
		lines = fixrange.Of(lines.First-step, lines.Last+step).Within(fixrange.Of(1, len(v.lines)))
	}
}

// showOthers adds the declarations that the defect names, and the uses of what may change.
func (c *chooser) showOthers(room *int) {
	own := c.request.Defect.Path
	ownWords := slices.Compact(slices.Sorted(slices.Values(outline.WordsOf(c.own.lines))))
	isNamedHere := func(name string) bool { _, found := slices.BinarySearch(ownWords, name); return found }
	files := c.neighbours()
	for _, file := range files {
		isJava := syntax.LanguageOf(file) == syntax.Java
		isInPackage := path.Dir(file) == path.Dir(own) && !isJava
		isImported := isNamedHere(stem(file)) || !isJava && isNamedHere(path.Base(path.Dir(file)))
		if *room > 0 && (isInPackage || isImported || slices.Contains(c.named, stem(file))) {
			half := *room / 2
			left := half
			c.showDeclarations(file, &left)
			*room -= half - left
		}
	}
	declaring := slices.Clone(c.views[1:])
	for _, item := range c.changing {
		c.showUsesOf(item, own, files, room)
	}
	// A comment that names a function which the code calls may well ask to change that function.
	said := outline.Words(strings.Join(fixrange.Said(c.request.Defect), " "))
	called := outline.WordsOf(c.own.lines[c.Shown().First-1 : c.Shown().Last])
	for _, v := range declaring {
		for item := range outline.Members(v.items) {
			if item.Kind == outline.Function && slices.Contains(said, item.Name) && slices.Contains(called, item.Name) {
				c.showUsesOf(item, v.path, files, room)
			}
		}
	}
}

func (c *chooser) showUsesOf(item *outline.Item, home string, files []string, room *int) {
	if slices.Contains(outline.WordsOf(item.Header()), "private") || len(item.Name) < shortestName || item.Name == "main" {
		return
	}
	for _, file := range files {
		if *room > 0 && c.mayUse(file, item, home) {
			c.with(file, room, func(v *view) { v.showUses(item.Name, room) })
		}
	}
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (c *chooser) showDeclarations(file string, room *int) {
	if !c.hasAny(file, c.named...) {
		return
	}
	c.with(file, room, func(v *view) {
		for item := range outline.Members(v.items) {
			isNamed := item.Kind >= outline.Value && slices.Contains(c.named, item.Name)
			isConstructor := item.Parent != nil && item.Name == item.Parent.Name
			isOffered := item.Parent != nil && slices.Contains(c.named, item.Parent.Name) && item.Kind >= outline.Value &&
				!slices.Contains(outline.WordsOf(item.Header()), "private")
			if isNamed && !isConstructor {
				v.showMember(item, room)
			} else if isOffered {
				v.showHeader(item, room)
			}
		}
	})
}

// mayUse reports whether a file has an item's name, and can see the item: it lies beside it, or names its file or folder.
func (c *chooser) mayUse(file string, item *outline.Item, home string) bool {
	if syntax.LanguageOf(home) == syntax.Java {
		return c.hasAny(file, item.Name) && c.hasAny(file, stem(home))
	}
	return c.hasAny(file, item.Name) && (path.Dir(file) == path.Dir(home) || c.hasAny(file, stem(home), path.Base(path.Dir(home))))
}

func (c *chooser) hasAny(file string, words ...string) bool {
	source, _ := c.request.Files.Read(file)
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(source, []byte(word)) })
}

// with lets show add to a file's view. A small file is shown whole, if at all.
func (c *chooser) with(file string, room *int, show func(*view)) {
	v := c.view(file)
	if v == nil {
		return
	}
	if show(v); !slices.Contains(v.isShown, true) {
		c.views = slices.DeleteFunc(c.views, func(other *view) bool { return other == v })
		return
	}
	const small = 1000
	if source, _ := c.source(file); len(source) <= small {
		v.show(0, len(v.lines), room)
	}
}

// view returns nil for a file that may not be shown, or that would be one too many.
func (c *chooser) view(file string) *view {
	if at := slices.IndexFunc(c.views, func(v *view) bool { return v.path == file }); at >= 0 {
		return c.views[at]
	}
	if len(c.views) > maxOthers {
		return nil
	}
	source, maySend := c.source(file)
	if !maySend {
		return nil
	}
	c.views = append(c.views, newView(file, source))
	return c.views[len(c.views)-1]
}

// neighbours lists the other files of the language, the nearest first.
func (c *chooser) neighbours() []string {
	own := c.request.Defect.Path
	if len(c.own.items) == 0 {
		return nil
	}
	files := slices.DeleteFunc(c.paths(), func(file string) bool { return file == own || path.Ext(file) != path.Ext(own) })
	nearness := func(file string) (common int) {
		if slices.Contains(c.named, stem(file)) {
			return math.MaxInt32
		}
		for common < min(len(file), len(own)) && file[common] == own[common] {
			common++
		}
		return common
	}
	slices.SortStableFunc(files, func(a, b string) int { return nearness(b) - nearness(a) })
	return files[:min(len(files), maxSearched)]
}

// paths lists the checkout, without the excluded files.
func (p *Prompt) paths() []string {
	if p.request.Files == nil {
		return nil
	}
	paths := slices.Clone(p.request.Files.Paths())
	if p.Project.IsExcluded != nil {
		paths = slices.DeleteFunc(paths, p.Project.IsExcluded)
	}
	return paths
}

// source is the one way to a file's text for a prompt. It reports false for a file that is ignored or excluded, or holds a secret.
func (p *Prompt) source(file string) ([]byte, bool) {
	if file == p.request.Defect.Path {
		return p.request.Source, true
	}
	isListed := p.request.Files != nil && slices.Contains(p.request.Files.Paths(), file)
	if !isListed || p.Project.IsExcluded != nil && p.Project.IsExcluded(file) {
		return nil, false
	}
	source, err := p.request.Files.Read(file)
	return source, err == nil && (p.Project.HoldsSecret == nil || !p.Project.HoldsSecret(string(source)))
}

// changeable is the files that an answer may change.
type changeable struct {
	repair.Files
	paths []string
}

func (c changeable) Paths() []string { return c.paths }

// changeablePaths are those that were shown, and the others of the language. So no comment can have a workflow or a build changed unseen.
func (p *Prompt) changeablePaths() []string {
	own := path.Ext(p.request.Defect.Path)
	isCode := outline.DialectOf(own).FreeForm && own != ".json" && own != ".gradle" && own != ".kts"
	return slices.DeleteFunc(p.paths(), func(file string) bool {
		return (!isCode || path.Ext(file) != own) && !slices.ContainsFunc(p.views, func(v *view) bool { return v.path == file })
	})
}
