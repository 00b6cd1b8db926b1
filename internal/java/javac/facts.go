package javac

import (
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// Fact implements java.Compiler.
func (c *Compiler) Fact(place workspace.Place) (fact java.Fact) {
	u, at := c.unitOf(place.Path), spanOf(place)
	if !u.parses {
		return fact
	}
	if n := u.nameAt(at); n != nil {
		fact = java.Fact{Type: *n.typ, Constant: n.is(isConstant), Symbol: n.certainSymbol()}
		if n.is(declares) {
			fact.Overrides = u.overriddenBy(n.symbol)
		}
		return fact
	}
	index, found := slices.BinarySearchFunc(u.expressions, at, func(e expression, at span) int { return e.compare(at) })
	if !found {
		return fact
	}
	e := u.expressions[index]
	fact = java.Fact{Type: *e.typ, Constant: e.constant}
	isGuess := func(n name) bool { return n.is(isGuessed) && n.call == at }
	if e.symbol != nil && (len(u.errors) == 0 || !slices.ContainsFunc(u.namesTouching(at), isGuess)) {
		fact.Symbol = &e.symbol.Symbol
	}
	return fact
}

func (n *name) certainSymbol() *java.Symbol {
	if n.symbol == nil || n.is(isGuessed) {
		return nil
	}
	return &n.symbol.Symbol
}

func (u *unit) overriddenBy(method *symbol) (overridden []*java.Symbol) {
	for _, pair := range u.overrides {
		if pair.method == method {
			overridden = append(overridden, &pair.overridden.Symbol)
		}
	}
	return overridden
}

// Uses implements java.Compiler.
func (c *Compiler) Uses(of *java.Symbol) (uses []workspace.Place, complete bool) {
	paths, complete := c.loadUsers(of, workspace.Term{Word: of.Name}) // Javadoc counts too.
	for _, path := range paths {
		u, source := c.unitOf(path), c.source(path)
		complete = complete && u.parses
		for i := range u.names {
			switch n := &u.names[i]; {
			case n.certainSymbol() == nil:
				complete = complete && !n.mayMean(of, source)
			case n.symbol.ID == of.ID && !n.is(declares):
				uses = append(uses, n.in(path))
			}
		}
	}
	return slices.Compact(uses), complete
}

// mayMean reports whether a name without a certain meaning could be a use of a symbol.
func (n *name) mayMean(of *java.Symbol, source []byte) bool {
	spelling := n.spelling(source)
	if of.Kind == "CONSTRUCTOR" && n.symbol == nil {
		return spelling == "super" || spelling == "this" || spelling == "new" && hasWord(source[n.start:max(n.end, n.call.end)], of.Name)
	}
	if n.is(calls) && of.Kind != "METHOD" && of.Kind != "CONSTRUCTOR" {
		return false
	}
	// Code that javac gave up on has one record in all.
	return spelling == of.Name || strings.ContainsAny(spelling, " {") && hasWord([]byte(spelling), of.Name)
}

// Readers implements java.Compiler.
func (c *Compiler) Readers(of *java.Symbol, word string) []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.usersOf(of, of.Declared.Path, inCode(word))
}

func inCode(word string) workspace.Term { return workspace.Term{Word: word, Marks: java.AsCode} }

// loadUsers analyzes the files that can see a symbol and have a word, and returns their paths.
func (c *Compiler) loadUsers(of *java.Symbol, word workspace.Term) (paths []string, complete bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	paths = c.usersOf(of, of.Declared.Path, word)
	slices.Sort(paths)
	mayHaveOthers := c.layout().options.IsExcerpt && !isLocal(of) && !slices.Contains(of.Modifiers, "private")
	return paths, c.load(paths) == nil && !mayHaveOthers
}

// usersOf returns the files that have a word, and can see a symbol that is declared in a file. That file is among them.
func (c *Compiler) usersOf(of *java.Symbol, home string, word workspace.Term) []string {
	has := func(modifier string) bool { return slices.Contains(of.Modifiers, modifier) }
	if home == "" {
		return filesWith(c.files, word)
	}
	if has("private") || isLocal(of) {
		return []string{home}
	}
	l := c.layout()
	root, ownPackage, isOpen := l.setOf(home).root, l.packageOf(path.Dir(home)), has("public") || has("protected")
	canSee := func(folder string) bool {
		name := l.packageOf(folder)
		isVisible := name == ownPackage || isOpen && c.dependents().mayUse(name, ownPackage)
		return isVisible && l.distance(l.setAt(rootOf(folder, name)), root) != outOfSight
	}
	folder, sees := "", false
	users := slices.DeleteFunc(filesWith(c.files, word), func(file string) bool {
		if next := path.Dir(file); next != folder { // The paths are in order, so a folder is asked about seldom.
			folder, sees = next, canSee(next)
		}
		return !sees || file == home
	})
	return append(users, home)
}

// isLocal reports whether a symbol is declared inside a method, and so goes by its place.
func isLocal(s *java.Symbol) bool {
	return s.Declared.Path != "" && strings.HasPrefix(s.ID, s.Declared.Path+"@")
}

// Family implements java.Compiler.
func (c *Compiler) Family(method *java.Symbol) (methods []*java.Symbol, complete bool) {
	methods, complete = []*java.Symbol{method}, true
	found, units := map[string]bool{method.ID: true}, map[string]*unit{}
	for next := 0; next < len(methods); next++ {
		member := methods[next]
		complete = c.loadRelatives(member, next == 0, units) && complete
		for _, path := range slices.Sorted(maps.Keys(units)) {
			for _, relative := range units[path].relativesOf(member) {
				if !found[relative.ID] {
					found[relative.ID], methods = true, append(methods, relative)
				}
			}
		}
		if at := member.Declared; at.Path != "" && (&symbol{Symbol: *member}).isVirtual() {
			complete = complete && !c.isInIncompleteClass(at)
		}
	}
	return methods, complete
}

// loadRelatives adds the files that may override a method, and those with a subclass that may inherit it to implement an interface.
func (c *Compiler) loadRelatives(method *java.Symbol, isFirst bool, units map[string]*unit) (complete bool) {
	if method.Declared.Path == "" && !isFirst {
		return true
	}
	paths, complete := c.loadUsers(method, inCode(method.Name))
	if method.Declared.Path != "" {
		subclasses, _ := c.loadUsers(method, inCode(simpleName(method.Owner)))
		paths = append(paths, subclasses...)
	}
	for _, path := range paths {
		units[path] = c.unitOf(path)
		complete = complete && units[path].parses
	}
	return complete
}

func (u *unit) relativesOf(method *java.Symbol) (relatives []*java.Symbol) {
	for _, pair := range u.overrides {
		switch method.ID {
		case pair.method.ID:
			relatives = append(relatives, &pair.overridden.Symbol)
		case pair.overridden.ID:
			relatives = append(relatives, &pair.method.Symbol)
		}
	}
	return relatives
}

// isInIncompleteClass reports whether the innermost class around a member has a supertype that cannot be seen.
func (c *Compiler) isInIncompleteClass(member workspace.Place) bool {
	u := c.unitOf(member.Path)
	n := u.nameAt(spanOf(member))
	return n == nil || u.mayInherit(n.symbol)
}

// mayInherit reports whether a member's own class is incomplete.
func (u *unit) mayInherit(member *symbol) bool {
	return slices.ContainsFunc(u.incomplete, func(class incompleteClass) bool {
		return class.name == member.Owner && class.touches(spanOf(member.Declared))
	})
}

func simpleName(qualified string) string { return qualified[strings.LastIndex(qualified, ".")+1:] }

// Class implements java.Compiler.
func (c *Compiler) Class(from, name string) *java.Class {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	set := c.layout().setOf(from)
	class, found := set.classes[name]
	if !found {
		c.layout().prepare(set)
		if answer, err := c.helper.ask(set.question(questionLookUp).text(name), c.server(set, nil)); err == nil {
			class = answer.class()
		}
		set.classes[name] = class
	}
	return class
}

// Level implements java.Compiler.
func (c *Compiler) Level(path string) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.layout().setOf(path).level
}
