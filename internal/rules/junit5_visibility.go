package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var junit5TestShouldBePackagePrivate = rule{
	Doc: Doc{
		PMD:     []string{"JUnit5TestShouldBePackagePrivate"},
		Summary: "Drops `public` or `protected` from a JUnit 5 test or its class.",
		Before: `
import org.junit.jupiter.api.Test;

class Example {
    @Test
    public void startsEmpty() {
        new StringBuilder().length();
    }
}`,
		After: `
import org.junit.jupiter.api.Test;

class Example {
    @Test
    void startsEmpty() {
        new StringBuilder().length();
    }
}`,
		Safety:  Sometimes,
		Changes: "Code in another repository can no longer extend an abstract test, or use a class that has no test of its own.",
		Declines: "Another package uses or extends the class, it is public and abstract, the method overrides another, " +
			"or the file also has tests for a runner that needs them public.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("method_declaration", "class_declaration") && java.HasModifier(n, "public", "protected")
	},
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		if hasOlderTests(declaration.Tree) {
			return decline(framework, "JUnit 4, TestNG and JMH need public classes and methods")
		}
		if class := declaration.Enclosing("class_declaration"); java.HasModifier(class, "abstract") && refactor.IsExported(declaration) {
			return decline(noMechanicalFix, "a public abstract test is there to be extended from other packages")
		}
		return refactored(refactor.SetModifiers(declaration, refactor.Modifiers{Drop: refactor.Visibilities}, defect.Origin))
	},
	span: func(declaration *syntax.Node) (first, last *syntax.Node) {
		return declaration.Children[0], declaration.Child("name")
	},
}

func hasOlderTests(tree *syntax.Tree) bool {
	isOlder := func(imported java.Import) bool { return !strings.HasPrefix(imported.Path, "org.junit.jupiter.") }
	return slices.ContainsFunc(java.Imports(tree, "Test"), isOlder) ||
		len(java.Mentions(tree, "RunWith"))+len(java.Mentions(tree, "Benchmark")) > 0
}
