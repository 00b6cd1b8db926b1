package rules

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var avoidStarImport = rule{
	Doc: Doc{
		Checkstyle: []string{"AvoidStarImport"},
		Summary:    "Imports by name what the file takes from a `.*` import.",
		Before: `
import java.util.*;

class Example {
    Map<String, List<String>> index;
}`,
		After: `
import java.util.List;
import java.util.Map;

class Example {
    Map<String, List<String>> index;
}`,
		Safety:   Safe,
		Declines: "The import is not of the JDK, and the compiler is missing or cannot resolve a name that may come from it.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("import_declaration") && java.ImportOf(n).Wildcard },
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		star := starImport{Import: java.ImportOf(declaration), file: workspace.Of(declaration.Tree),
			compiler: java.CompilerOf(declaration.Tree)}
		names, unknown := star.namesUsed()
		switch {
		case unknown != "":
			return decline(unknownType, unknown+" may come from this import")
		case len(names) == 0:
			return safe("Remove the import, from which the file takes nothing.", java.Delete(declaration))
		}
		keyword := "import "
		if star.Static {
			keyword += "static "
		}
		for i, name := range names {
			names[i] = keyword + star.Path + "." + name + ";"
		}
		return safe("Import the names that the file uses.", java.Replace(declaration, strings.Join(names, java.Separator(declaration))))
	},
}

type starImport struct {
	java.Import
	file     *workspace.File
	compiler java.Compiler
}

var (
	referenceInJavadoc = regexp.MustCompile(`\{@(?:link|linkplain|value)\s[^}]*|@(?:see|throws|exception)\s+[\w$.#]+(?:\([^)]*)?`)
	classInReference   = regexp.MustCompile(`[\s(,]([A-Z]\w*)`)
)

// namesUsed returns, in order, the names that the import gives their meaning to, or else a name of which that is not known.
func (s starImport) namesUsed() (names []string, unknown string) {
	tree, used := s.Node.Tree, map[string]bool{}
	for n := range tree.Root.All() {
		isName := n.Is("identifier", "type_identifier") && n.Enclosing("import_declaration", "package_declaration") == nil
		if !isName || used[n.Text()] || !java.MayBeImported(n) || s.isImportedByName(n.Text()) || !s.mayProvide(n) {
			continue
		}
		switch s.provides(n) {
		case java.Yes:
			used[n.Text()] = true
		case java.Maybe:
			return nil, n.Text()
		}
	}
	for _, comment := range tree.Comments {
		for _, reference := range referenceInJavadoc.FindAllString(comment.Text(), -1) {
			for _, match := range classInReference.FindAllStringSubmatch(reference, -1) {
				if name := match[1]; !s.Static && len(java.Mentions(tree, name)) == 0 && !s.isImportedByName(name) && s.hasClass(name) {
					used[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(used)), ""
}

// isImportedByName is true for a static name only if it is imported from the same class: overloads may come from several.
func (s starImport) isImportedByName(name string) bool {
	return slices.ContainsFunc(java.Imports(s.Node.Tree, name), func(i java.Import) bool { return !s.Static || i.Path == s.Path+"."+name })
}

// mayProvide is false for what is not a class, where only classes are imported, and for the first part of a package's name.
func (s starImport) mayProvide(n *syntax.Node) bool {
	isCall, isLower := java.IsCall(n.Parent, -1, n.Text()) && n.Field == "name", unicode.IsLower(rune(n.Text()[0]))
	if s.Static {
		return n.Text() != "var" && (!isLower || !n.Next().Is(".") || s.compiler != nil && java.FactOf(n).Symbol != nil)
	}
	return !isCall && !isLower
}

func (s starImport) provides(n *syntax.Node) java.Verdict {
	name, symbol := n.Text(), java.FactOf(n).Symbol
	isKnown := jdk.IsPackage(s.Path) && !s.Static
	switch {
	case symbol == nil && isKnown:
		return verdict(s.hasClass(name) && java.TypeNamed(n.Tree, name) == nil)
	case symbol == nil && s.Static && s.class() != nil && s.class().Complete:
		// An argument of unknown type leaves a call unresolved. One import too many changes nothing.
		return verdict(s.hasStaticMember(name) && !java.MayBeOverloadedHere(n.Parent))
	case symbol == nil:
		return java.Maybe
	case !s.Static:
		declared, _, _ := strings.Cut(symbol.Type, "<")
		return verdict(declared == s.Path+"."+name && symbol.Kind != "FIELD" && s.Path != java.Package(n.Tree))
	case s.class() == nil:
		return verdict(symbol.Owner == s.Path)
	}
	isItsMember := symbol.Owner == s.Path || slices.Contains(s.class().Supertypes, symbol.Owner)
	return verdict(isItsMember && slices.Contains(symbol.Modifiers, "static") && symbol.Declared.Path != s.file.Path)
}

func verdict(holds bool) java.Verdict {
	if holds {
		return java.Yes
	}
	return java.No
}

func (s starImport) class() *java.Class {
	if s.compiler == nil {
		return nil
	}
	return s.compiler.Class(s.file.Path, s.Path)
}

func (s starImport) hasStaticMember(name string) bool {
	return slices.ContainsFunc(s.class().Members, func(member *java.Symbol) bool {
		return member.Name == name && slices.Contains(member.Modifiers, "static")
	})
}

// hasClass reports whether the import has a class that none of the file's own package hides.
func (s starImport) hasClass(name string) bool {
	if _, err := s.file.Workspace.File(path.Join(path.Dir(s.file.Path), name+".java")); err == nil {
		return false
	}
	return jdk.Find(s.Path+"."+name) != nil || s.compiler != nil && s.compiler.Class(s.file.Path, s.Path+"."+name) != nil
}
