package javaedit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Which class a reviewer means by a simple name. The pipeline writes the imports.

// inCheckout is false for a text that came alone. Its imports and neighbours are unknown, so names stay as a reviewer writes them.
func inCheckout(c *marked.Code) bool { return c.Workspace.Root != "" }

// withKnownNames qualifies the classes in a reviewer's code that the file cannot see, and lists them to be imported.
func withKnownNames(c *marked.Code, candidate repair.Candidate) (repair.Candidate, error) {
	if !inCheckout(c) {
		return candidate, nil
	}
	for i, edit := range candidate.Edits {
		for _, name := range slices.Backward(textedit.NewNames(c.File, edit)) {
			class, err := classToImport(c, name)
			if err != nil {
				return refuse(err)
			}
			if class != "" {
				edit.Text = edit.Text[:name.Start] + class + edit.Text[name.End:]
				candidate.Imports = append(candidate.Imports, class)
			}
		}
		candidate.Edits[i] = edit
	}
	return candidate, nil
}

// classToImport is empty for a name that needs no import, or is left to the compiler.
func classToImport(c *marked.Code, name textedit.NewName) (class string, err error) {
	tree := c.Root.Tree
	isInSight := len(java.Imports(tree, name.Text)) > 0 || slices.ContainsFunc(java.Mentions(tree, name.Text), func(n *syntax.Node) bool {
		local := java.Resolve(n)
		return !n.Previous().Is(".") && (!local.IsLocal() || between(local.Name.Start, local.Scope.End).Overlaps(c.Marked))
	})
	if isInSight || jdk.Find("java.lang."+name.Text) != nil || !marked.IsCapitalized(name.Text) && name.Next == "." {
		return "", nil
	}
	if marked.IsCapitalized(name.Text) {
		if class, found := classNamed(c, name.Text); found {
			return class, nil
		}
	}
	mayBeInherited := false
	for owner := java.Owner(c.Covering(c.Marked)); owner != nil; owner = java.Owner(owner) {
		mayBeInherited = mayBeInherited || len(java.Supertypes(owner)) > 0
	}
	isLibrary := func(all java.Import) bool { return all.Static || !jdk.IsPackage(all.Path) }
	isCompiled := java.CompilerOf(tree) != nil
	if isCompiled && name.Next == "(" || mayBeInherited && (isCompiled || name.Next == "(") ||
		slices.ContainsFunc(java.Imports(tree, "*"), isLibrary) {
		return "", nil
	}
	return "", textedit.UnknownName.Because("the file neither declares nor imports " + name.Text)
}

// classNamed looks in the file's package, in the project, in the imports of its other files and in the JDK.
// The class is empty if the file sees it already.
func classNamed(c *marked.Code, simple string) (class string, found bool) {
	tree, pkg := c.Root.Tree, java.Package(c.Root.Tree)
	importOfIt := regexp.MustCompile(`(?m)^import\s+([\w.]+\.` + regexp.QuoteMeta(simple) + `)\s*;`)
	var classes []string
	for _, other := range c.Workspace.Paths() {
		if path.Ext(other) != ".java" {
			continue
		}
		file, err := c.Workspace.File(other)
		if err != nil {
			continue
		}
		if match := importOfIt.FindSubmatch(file.Source); match != nil {
			classes = append(classes, string(match[1]))
		}
		if path.Base(other) != simple+".java" {
			continue
		}
		if declaring, err := file.Tree(); err == nil && java.Package(declaring) == pkg {
			return "", true
		} else if err == nil {
			classes = append(classes, java.Package(declaring)+"."+simple)
		}
	}
	if usual := jdk.Usual(simple); usual != nil {
		classes = append(classes, usual.Name)
	}
	isOnDemand := func(class string) bool {
		return slices.ContainsFunc(java.Imports(tree, "*"), func(all java.Import) bool { return all.Path+"."+simple == class })
	}
	if slices.Sort(classes); slices.ContainsFunc(classes, isOnDemand) {
		return "", true
	}
	if classes = slices.Compact(classes); len(classes) != 1 {
		return "", false
	}
	return classes[0], true
}

var qualifiedClass = regexp.MustCompile(`^[a-z]\w*(?:\.[a-z]\w*)+\.([A-Z]\w*[a-z]\w*|UUID|UR[IL])`)

func importName(c *marked.Code, intent english.Import) (repair.Candidate, error) {
	if intent.Static {
		return importMember(c, intent.Named)
	}
	var places []marked.Range
	for _, token := range c.MarkedCode() {
		node := c.Covering(marked.OfToken(token))
		if c.Before(token.Start).Text == "." || java.Resolve(node) != nil ||
			node.Enclosing("import_declaration", "package_declaration") != nil {
			continue
		}
		found := qualifiedClass.FindStringSubmatch(c.Text(between(token.Start, max(token.Start, c.Marked.End))))
		if found == nil || intent.Named != "" && java.SimpleName(intent.Named) != found[1] {
			continue
		}
		if places = append(places, between(token.Start, token.Start+len(found[0]))); c.Text(places[0]) != found[0] {
			return refuse(marked.ErrAmbiguous)
		}
	}
	if len(places) == 0 {
		return refuse(marked.ErrNoFit)
	}
	return imported(c, places, c.Text(places[0]), "")
}

// imported writes a class or a member by its simple name in some places. The prefix of a member's import is "static ".
func imported(c *marked.Code, places []marked.Range, qualified, prefix string) (repair.Candidate, error) {
	tree, simple := c.Root.Tree, java.SimpleName(qualified)
	candidate, written := repair.Candidate{Summary: "Import " + simple + "."}, simple
	if inCheckout(c) {
		candidate.Imports, written = []string{prefix + qualified}, qualified
	}
	isOther := func(existing java.Import) bool { return existing.Path != qualified }
	isOwn := java.TypeNamed(tree, simple) != nil || prefix != "" && (len(java.Methods(tree, simple)) > 0 || java.HasVariable(tree, simple))
	if isOwn || inCheckout(c) && slices.ContainsFunc(java.Imports(tree, simple), isOther) {
		return refuse(repair.WouldBreak.Because("the file has another " + simple))
	}
	for _, place := range places {
		candidate.Edits = append(candidate.Edits, place.With(written))
	}
	return candidate, nil
}

// lastName is the name of the method or field that an expression ends in.
func lastName(n *syntax.Node) string { return java.Name(n) + n.Child("field").Text() }

func importMember(c *marked.Code, named string) (repair.Candidate, error) {
	named, _, _ = strings.Cut(named, "(")
	members := c.Touched(func(n *syntax.Node) bool {
		class := java.Receiver(n)
		isMember := class != nil && c.Marked.Holds(marked.Of(class)) && java.IsTypeName(class) && !java.IsTypeName(n)
		return isMember && !among(lastName(n), "this class out err") &&
			(named == "" || java.SimpleName(named) == lastName(n) || named == class.Text())
	})
	if named == "" && len(members) > 1 {
		// A factory such as List.of reads badly without its class, so it is not what is meant.
		members = slices.DeleteFunc(members, func(n *syntax.Node) bool {
			return among(lastName(n), "of valueOf copyOf builder create from getInstance")
		})
	}
	if len(members) == 0 {
		return refuse(marked.ErrNoFit)
	}
	name, class := lastName(members[0]), java.Receiver(members[0]).Text()
	var places []marked.Range
	for _, member := range members {
		if lastName(member) != name || java.Receiver(member).Text() != class {
			return refuse(marked.ErrAmbiguous)
		}
		places = append(places, between(member.Start, c.After(java.Receiver(member).Next().End).End))
	}
	if members[0].Child("type_arguments") != nil {
		return refuse(repair.WouldBreak.Because("a call with type arguments needs its class"))
	}
	qualified := qualifiedName(c, class)
	if qualified == "" && inCheckout(c) {
		return refuse(textedit.UnknownName.Because("the file does not tell which package holds " + class))
	}
	return imported(c, places, qualified+"."+name, "static ")
}

// qualifiedName is the full name of a class as the marked code writes it. It is empty if that cannot be told.
func qualifiedName(c *marked.Code, class string) string {
	outer, _, _ := strings.Cut(class, ".")
	tree, imports := c.Root.Tree, java.Imports(c.Root.Tree, outer)
	switch {
	case !marked.IsCapitalized(outer):
		return class
	case len(imports) > 0:
		return imports[0].Path + class[len(outer):]
	case java.Package(tree) != "" && slices.Contains(c.Workspace.Paths(), path.Join(path.Dir(c.Path), outer+".java")):
		return java.Package(tree) + "." + class
	}
	for _, all := range append(slices.Clone(java.Imports(tree, "*")), java.Import{Path: "java.lang"}) {
		if jdk.Find(all.Path+"."+outer) != nil {
			return all.Path + "." + class
		}
	}
	return ""
}
