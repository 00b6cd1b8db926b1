package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/checkstyle"
	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var importOrder = rule{
	Doc: Doc{
		Checkstyle: []string{"ImportOrder", "CustomImportOrder"},
		Summary:    "Sorts and groups the imports as the project's configuration asks.",
		Before: `
import java.util.Map;
import java.util.List;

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
		Declines: "The configuration is not in the checkout, or a comment stands among the imports.",
	},
	shape: ofKind("import_declaration"),
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		tree := declaration.Tree
		module := layout.ConfigOf(tree).Module(checkstyle.ShortName(defect.Rule))
		if module == nil {
			return decline(noMechanicalFix, "the order is in a Checkstyle configuration that was not found")
		}
		order, err := module.ImportOrder(java.Package(tree))
		if err != nil {
			return decline(noMechanicalFix, "a pattern of the configuration is one that only Java reads")
		}
		all := slices.DeleteFunc(tree.Root.NamedChildren(), func(n *syntax.Node) bool { return !n.Is("import_declaration") })
		start, end := all[0].Start, all[len(all)-1].End
		if len(tree.CommentsIn(start, tree.Lines.End(tree.Lines.At(end)))) > 0 {
			return decline(noMechanicalFix, "a comment stands among the imports")
		}
		arranged := arrangeImports(all, order)
		if arranged == strings.ReplaceAll(java.Between(tree, start, end), "\r\n", "\n") {
			return decline(noMechanicalFix, "the imports are in the order of the configuration that was found")
		}
		return safe("Arrange the imports in the project's order.", repair.Edit{Start: start, End: end, Text: arranged})
	},
}

func arrangeImports(all []*syntax.Node, order checkstyle.Order) string {
	of := func(n *syntax.Node) checkstyle.Import {
		imported := java.ImportOf(n)
		if imported.Wildcard {
			imported.Path += ".*"
		}
		return checkstyle.Import{Name: imported.Path, Static: imported.Static}
	}
	var lines []string
	sorted := slices.SortedStableFunc(slices.Values(all), func(a, b *syntax.Node) int { return order.Compare(of(a), of(b)) })
	for i, declaration := range sorted {
		if i > 0 && order.Apart(of(sorted[i-1]), of(declaration)) {
			lines = append(lines, "")
		}
		lines = append(lines, declaration.Text())
	}
	return strings.Join(lines, "\n")
}
