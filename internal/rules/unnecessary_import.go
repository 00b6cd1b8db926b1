package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryImport = rule{
	Doc: Doc{
		PMD:        []string{"UnnecessaryImport"},
		PMD6:       []string{"UnusedImports", "DuplicateImports", "DontImportJavaLang", "ImportFromSamePackage"},
		Checkstyle: []string{"UnusedImports", "RedundantImport"},
		Summary:    "Removes an import that is unused, repeated or implicit.",
		Before: `
import java.util.List;
import java.util.Map;

class Example {
    List<String> names;
}`,
		After: `
import java.util.List;

class Example {
    List<String> names;
}`,
		Safety: Sometimes,
		Changes: "Without the compiler, a static `.*` import of the JDK may be needed for a name of unknown origin. " +
			"An import from `java.lang` may choose between two classes of one name.",
		Declines: "The code or a Javadoc reference uses the name. A name of unknown origin may come from " +
			"a static or a library's `.*` import: without a class path, PMD calls those unused.",
	},
	shape: ofKind("import_declaration"),
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		const action = "Remove the unnecessary import"
		tree, imported := declaration.Tree, java.ImportOf(declaration)
		name, from := "*", imported.Path
		if !imported.Wildcard {
			name = java.SimpleName(imported.Path)
			from = strings.TrimSuffix(imported.Path, "."+name)
		}
		siblings := java.Imports(tree, name)
		first := siblings[slices.IndexFunc(siblings,
			func(i java.Import) bool { return i.Path == imported.Path && i.Static == imported.Static })]
		change := ""
		switch {
		case first.Node != declaration, !imported.Static && (from == java.Package(tree) || from == "java.lang" && imported.Wildcard):
		case imported.Wildcard && java.NeedsWildcard(imported) == java.Yes:
			return decline(falsePositive, "the file uses a name from this import")
		case imported.Wildcard && java.NeedsWildcard(imported) == java.No:
		case imported.Wildcard:
			unexplained := java.UnexplainedIn(tree)
			needer := unexplained.Type
			if imported.Static {
				needer = cmp.Or(unexplained.Member, needer)
			}
			// PMD also misses a static member of the JDK where it cannot infer the types of a call.
			if needer != "" && (!java.IsInJDK(from) || imported.Static && unexplained.Member != "") {
				return decline(unknownType, needer+" may come from this import, which PMD calls unused whenever it cannot resolve the name")
			} else if needer != "" {
				change = "the file will not compile if the finding is out of date and the import is needed"
			}
		case !usesImported(tree, name):
		case from == "java.lang":
			change = "a class of the same name in this package or a `.*` import would then take its place"
		default:
			return decline(falsePositive, "the file uses the name "+name)
		}
		return offer(action, change, java.Delete(declaration))
	},
}

// importableNames are the names in a file that an import could be what gives meaning to.
type importableNames map[string]bool

var (
	javadocReference = regexp.MustCompile(`\{@(?:link|linkplain|value)\s[^}]*|@(?:see|throws|exception)\s+[\w$.#]+(?:\([^)]*)?`)
	leadingName      = regexp.MustCompile(`[\s(,]([\pL_$][\pL\d_$]*)`)
)

func usesImported(tree *syntax.Tree, name string) bool {
	inJavadoc := syntax.Derived(tree.Root, func(*syntax.Node) importableNames {
		names := importableNames{}
		for _, comment := range tree.Comments {
			for _, reference := range javadocReference.FindAllString(comment.Text(), -1) {
				for _, match := range leadingName.FindAllStringSubmatch(reference, -1) {
					names[match[1]] = names[match[1]] || strings.HasPrefix(comment.Text(), "/**")
				}
			}
		}
		return names
	})
	return inJavadoc[name] || slices.ContainsFunc(java.Mentions(tree, name), java.MayBeImported)
}
