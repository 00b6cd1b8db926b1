package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var unnecessaryFullyQualifiedName = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryFullyQualifiedName"},
		Summary: "Drops the qualifier from a name that is in scope.",
		Before: `
java.lang.String greeting() {
    return "hello";
}`,
		After: `
String greeting() {
    return "hello";
}`,
		Safety:  Sometimes,
		Changes: "Without a class path, PMD misses a field that is inherited from another file and hides the one that was meant.",
		Declines: "The simple name may mean something else, such as an inherited method, or would be a forward reference. " +
			"Nothing else uses the import, so that another fix may remove it.",
	},
	shape:   func(n *syntax.Node) bool { qualifier, _ := qualifiedName(n); return qualifier != nil },
	certain: func(n *syntax.Node, defect repair.Defect) bool { return reportedName(n, defect) == n },
	fix: func(n *syntax.Node, defect repair.Defect) repair.Answer {
		if n = reportedName(n, defect); n == nil {
			return decline(stale, "the qualifier is not here")
		}
		qualifier, name := qualifiedName(n)
		full := text.Squeeze(qualifier.Text()) + "." + name.Text()
		imported := importOf(n.Tree, full)
		switch {
		case name.Previous().Is("type_arguments"), name.Text() == "yield":
			return decline(falsePositive, "the call needs a qualifier")
		case n.Parent.Is("switch_label") && !java.IsConstant(n) && !isSwitchOnValue(n.Enclosing("switch_expression")):
			return decline(unknownType, "an enum constant needs its qualifier in a switch over an interface")
		case !meansTheSame(n, imported != nil, foundInScope.MatchString(defect.Message)):
			return decline(falsePositive, "the simple name may mean something else here")
		case lombokMayHide(n, name.Text()):
			return decline(framework, "Lombok may write a member of that name")
		case imported != nil && !importIsUsed(*imported, name.Text()):
			return decline(noMechanicalFix, "nothing else uses the import, which may be removed instead")
		}
		change := ""
		switch {
		case !mayBeHidden(n, imported != nil):
		case n.Is("method_invocation"):
			return decline(unknownType, "a method that is inherited from another file may hide this one")
		case n.Is("field_access") && !java.IsTypeName(n):
			change = "that assumes that no supertype has a field of that name"
		}
		return offer("Use the simple name, which is in scope", change, repair.Edit{Start: n.Start, End: name.End, Text: name.Text()})
	},
}

func isSwitchOnValue(n *syntax.Node) bool {
	selector := java.TypeOf(n.Child("condition"))
	return selector.IsIntegral() || selector == "String"
}

// qualifiedName splits a.b.c or a.b.c() before c. The results are nil for any other node.
func qualifiedName(n *syntax.Node) (qualifier, name *syntax.Node) {
	switch {
	case n.Is("method_invocation"):
		qualifier, name = java.Receiver(n), n.Child("name")
	case n.Is("field_access", "scoped_type_identifier", "scoped_identifier") &&
		n.Enclosing("import_declaration", "package_declaration") == nil:
		qualifier, name = n.Children[0], n.Children[len(n.Children)-1]
	}
	if !name.Is("identifier", "type_identifier") || !isDottedName(qualifier) ||
		n.ChildOfKind("super", "annotation", "marker_annotation") != nil {
		return nil, nil
	}
	return qualifier, name
}

func isDottedName(n *syntax.Node) bool {
	if n.Is("identifier", "type_identifier") {
		return java.Resolve(n) == nil
	}
	qualifier, _ := qualifiedName(n)
	return qualifier != nil && !n.Is("method_invocation")
}

var (
	needlessQualifier = regexp.MustCompile(`qualifier '([^']+)': '(?:[^']+::)?([^']+)'`)
	foundInScope      = regexp.MustCompile(`is already in scope($| because it is inherited)`)
	pmd6FullName      = regexp.MustCompile(`qualified name '([^']+)' due to existing .*import '([^']+)'`)
)

// reportedName returns the part of a chain of names that the message is about, or nil. Without one it is the class's name.
func reportedName(n *syntax.Node, defect repair.Defect) *syntax.Node {
	for qualifier, _ := qualifiedName(n); !qualifier.Is("identifier", "type_identifier"); qualifier, _ = qualifiedName(n) {
		n = qualifier
	}
	pmd7, pmd6 := needlessQualifier.FindStringSubmatch(defect.Message), pmd6FullName.FindStringSubmatch(defect.Message)
	for ; ; n = n.Parent {
		qualifier, name := qualifiedName(n)
		if qualifier == nil {
			return nil
		}
		switch prefix := text.Squeeze(qualifier.Text()); {
		case pmd7 != nil:
			if prefix == pmd7[1] && name.Text() == pmd7[2] {
				return n
			}
		case pmd6 != nil:
			if strings.HasPrefix(pmd6[1], prefix+"."+name.Text()) && (pmd6[2] == prefix+".*" || pmd6[2] == prefix+"."+name.Text()) {
				return n
			}
		case name.Text() != strings.ToLower(name.Text()):
			return n
		}
	}
}

// importOf returns the import that brings a qualified name into scope, or nil. A static one may name a class that is imported too.
func importOf(tree *syntax.Tree, full string) *java.Import {
	name := java.SimpleName(full)
	for _, imported := range slices.Concat(java.Imports(tree, name), java.Imports(tree, "*")) {
		path := imported.Path
		if imported.Wildcard {
			path += "." + name
		}
		if path == full || strings.HasSuffix(path, "."+full) && isClassName(full) {
			return &imported
		}
	}
	return nil
}

// isClassName tells, by custom, whether a qualified name starts with a class and not with a package.
func isClassName(name string) bool { return name[:1] != strings.ToLower(name[:1]) }

func lombokMayHide(n *syntax.Node, name string) bool {
	for owner := java.Owner(n); owner != nil; owner = java.Owner(owner) {
		if java.LombokMayWrite(owner, name) {
			return true
		}
	}
	return false
}

func importIsUsed(imported java.Import, name string) bool {
	tree, names := imported.Node.Tree, []string{name}
	if imported.Wildcard {
		if java.NeedsWildcard(imported) == java.Yes {
			return true
		}
		for _, member := range java.Members(java.TypeNamed(tree, java.SimpleName(imported.Path))) {
			for _, field := range java.Declarators(member) {
				names = append(names, java.Name(field))
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		isBare := func(mention *syntax.Node) bool {
			return !mention.Previous().Is(".", "::") && java.Resolve(mention) == nil
		}
		return (!imported.Wildcard || len(java.Imports(tree, name)) == 0) && slices.ContainsFunc(java.Mentions(tree, name), isBare)
	})
}
