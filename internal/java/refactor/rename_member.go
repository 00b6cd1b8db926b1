package refactor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/imports"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// member is a field, or a method with all that must keep the same name as it.
type member struct {
	name     string
	isMethod bool
	// declared holds the names in the declarations, and places those and every use.
	declared []*syntax.Node
	places   []workspace.Place
	project  *workspace.Workspace
}

func placeOf(n *syntax.Node) workspace.Place {
	return workspace.Place{Path: workspace.Of(n.Tree).Path, Start: n.Start, End: n.End}
}

// declarationOf is the declaration whose name an identifier is.
func declarationOf(name *syntax.Node) *syntax.Node {
	if name.Parent.Is("variable_declarator") {
		return name.Parent.Parent
	}
	return name.Parent
}

func renameMember(name *syntax.Node, to string, by repair.Origin) (repair.Candidate, error) {
	found, err := memberInProject(name)
	if err != nil {
		inFile, fileErr := memberInFile(name)
		if fileErr != nil && java.CompilerOf(name.Tree) != nil {
			return refuse(err)
		}
		found, err = inFile, fileErr
	}
	if err == nil {
		err = found.objection(to, by)
	}
	if err != nil {
		return refuse(err)
	}
	candidate, _ := offer(renameAction(found.name, to), found.change())
	slices.SortFunc(found.places, func(a, b workspace.Place) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Start-b.Start) })
	for _, place := range slices.Compact(found.places) {
		edits, err := found.editsAt(place, to)
		if err != nil {
			return refuse(err)
		}
		if place.Path == placeOf(name).Path || len(edits) == 0 {
			candidate.Edits = append(candidate.Edits, edits...)
			continue
		}
		if candidate.Elsewhere == nil {
			candidate.Elsewhere = map[string][]repair.Edit{}
		}
		candidate.Elsewhere[place.Path] = append(candidate.Elsewhere[place.Path], edits...)
	}
	return candidate, nil
}

func (m member) objection(to string, by repair.Origin) error {
	if err := m.usedAsText(); err != nil {
		return err
	}
	if slices.ContainsFunc(m.declared, func(name *syntax.Node) bool { return java.Owner(name) == nil }) {
		return errUnknownScope // It stands in a source file without a class.
	}
	return m.clash(to, by)
}

// editsAt renames one place. An import may serve a namesake of the member too, and then stays for as long as that is used.
func (m member) editsAt(place workspace.Place, to string) ([]repair.Edit, error) {
	use := m.nodeAt(place)
	declaration := use.Enclosing("import_declaration")
	if declaration == nil {
		if use != nil && !slices.Contains(m.declared, use) && m.isHiddenByLocal(use, to) {
			to = m.qualifierAt(use) + to
		}
		return []repair.Edit{{Start: place.Start, End: place.End, Text: to}}, nil
	}
	class := strings.TrimSuffix(java.ImportOf(declaration).Path, "."+m.name)
	var servesMember, servesNamesake bool
	for _, mention := range java.Mentions(declaration.Tree, m.name) {
		if !java.MayBeImported(mention) {
			continue
		}
		if slices.Contains(m.places, placeOf(mention)) {
			servesMember = true
		} else if meant := java.FactOf(mention).Symbol; meant.Has("static") {
			servesNamesake = servesNamesake || java.Subclass(mention.Tree, class, meant.Owner) == java.Yes
		}
	}
	if servesNamesake && !servesMember {
		return nil, nil
	}
	if edits, possible := imports.Renamed(declaration, to, servesNamesake); possible {
		return edits, nil
	}
	return nil, repair.UnknownScope.Because("an import of " + m.name + " also serves another member with that name")
}

func (m member) change() string {
	first := declarationOf(m.declared[0])
	switch {
	case slices.ContainsFunc(m.declared, func(name *syntax.Node) bool { return IsExported(declarationOf(name)) }):
		return "code outside the repository may use it, and would have to follow"
	case !m.isMethod && java.HasModifier(first, "private") && java.HasModifier(first, "static"):
		return ""
	}
	return "reflection no longer finds it by the old name"
}

// IsExported reports whether code in another package, and so in another repository, can use a member.
func IsExported(declaration *syntax.Node) bool {
	for ; declaration != nil; declaration = java.Owner(declaration) {
		isImplied := java.IsInterface(java.Owner(declaration)) && !java.HasModifier(declaration, "private")
		if !isImplied && !java.HasModifier(declaration, "public", "protected") {
			return false
		}
	}
	return true
}

// memberInProject asks the compiler.
func memberInProject(name *syntax.Node) (member, error) {
	compiler, symbol := java.CompilerOf(name.Tree), java.FactOf(name).Symbol
	if symbol == nil {
		return member{}, errUnknownScope
	}
	found := member{name: name.Text(), isMethod: symbol.Kind == "METHOD", project: workspace.Of(name.Tree).Workspace}
	family, complete := []*java.Symbol{symbol}, true
	switch standsAlone := slices.Contains(symbol.Modifiers, "private") || slices.Contains(symbol.Modifiers, "static"); {
	case !found.isMethod && symbol.Kind != "FIELD" && symbol.Kind != "ENUM_CONSTANT":
		return member{}, repair.NoMechanicalFix.Because("only variables, fields and methods are renamed")
	case found.isMethod && !standsAlone:
		family, complete = compiler.Family(symbol)
	}
	for _, relative := range family {
		declared := found.nodeAt(relative.Declared)
		if declared == nil {
			return member{}, repair.WouldBreak.Because(relative.Owner + " declares " + found.name + " outside the project's sources")
		}
		uses, allFound := compiler.Uses(relative)
		found.declared, found.places = append(found.declared, declared), append(append(found.places, relative.Declared), uses...)
		complete = complete && allFound
	}
	if !complete {
		return member{}, repair.UnknownScope.Because("the compiler could not resolve all code that may use or override " + found.name +
			"; a class path may help")
	}
	return found, found.objectionToPlaces()
}

// objectionToPlaces looks at what the compiler found: each place must spell the name.
func (m member) objectionToPlaces() error {
	for _, place := range m.places {
		file, err := m.project.File(place.Path)
		if err != nil || place.End > len(file.Source) || string(file.Source[place.Start:place.End]) != m.name {
			return errUnknownScope
		}
	}
	return nil
}

// nodeAt is the identifier that fills a place. It is nil in a comment, and outside the project.
func (m member) nodeAt(place workspace.Place) *syntax.Node {
	if tree := java.TreeOf(m.project, place.Path); tree != nil {
		if node := tree.Root.Covering(place.Start, place.End); node.Is("identifier") && node.Text() == m.name {
			return node
		}
	}
	return nil
}

// memberInFile does without a compiler, and so knows only private members that have no overload.
func memberInFile(name *syntax.Node) (member, error) {
	tree, field := name.Tree, java.Resolve(name)
	found := member{name: name.Text(), isMethod: field == nil, project: workspace.Of(tree).Workspace}
	switch methods := java.Methods(tree, found.name); {
	case field != nil:
		found.declared = []*syntax.Node{field.Name}
	case len(methods) == 1 && namesMethod(name):
		found.declared = []*syntax.Node{methods[0].Child("name")}
	case len(methods) > 1:
		return member{}, errUnknownScope
	}
	if len(found.declared) == 0 || !java.HasModifier(declarationOf(found.declared[0]), "private") {
		return member{}, repair.VisibleName.Because("other files may use the name, and only a compiler finds them")
	}
	if len(tree.Errors) > 0 {
		return member{}, errUnknownScope
	}
	declaration := declarationOf(found.declared[0])
	for _, mention := range java.Mentions(tree, found.name) {
		switch found.isMeantBy(mention) {
		case java.Yes:
			found.places = append(found.places, placeOf(mention))
		case java.Maybe:
			return member{}, errUnknownScope
		}
	}
	link := `(?:[ \t]|\b` + regexp.QuoteMeta(java.Name(java.Owner(declaration))) + `)#`
	for _, comment := range tree.Comments {
		for _, edit := range inComment(comment, link, found.name, "") {
			found.places = append(found.places, workspace.Place{Path: placeOf(name).Path, Start: edit.Start, End: edit.End})
		}
	}
	return found, nil
}

// isMeantBy judges by the file alone.
func (m member) isMeantBy(mention *syntax.Node) java.Verdict {
	parent, declared := mention.Parent, m.declared[0]
	if namesMethod(mention) != m.isMethod {
		return java.No
	}
	if m.isMethod {
		qualifier := cmp.Or(java.Receiver(parent), java.First(parent))
		isOwn := qualifier.Is("this") || parent.Is("method_reference") && qualifier.Text() == java.Name(java.Owner(declared))
		if mention == declared || isOwn || parent.Is("method_invocation") && java.Callee(parent) == declared.Parent {
			return java.Yes
		}
		return java.Maybe
	}
	meant := java.Resolve(mention)
	if mention.Field == "field" {
		meant = java.Field(parent)
	}
	switch {
	case meant == nil:
		return java.Maybe
	case meant.Name == declared:
		return java.Yes
	}
	return java.No
}
