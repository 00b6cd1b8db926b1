package rules

import (
	"regexp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var implicitFunctionalInterface = rule{
	Doc: Doc{
		PMD:     []string{"ImplicitFunctionalInterface"},
		Summary: "Marks an interface of one method with `@FunctionalInterface`.",
		Before: `
interface Job {
    void run();
}`,
		After: `
@FunctionalInterface
interface Job {
    void run();
}`,
		Safety: Safe,
		Declines: "No lambda can stand for the interface, as for a sealed one. Its method is a property, as of data. " +
			"It is named for a role of a class, as `Closeable` and `UserRepository` are, has an annotation of a framework, " +
			"or is a part of another interface in its file.",
	},
	shape: ofKind("interface_declaration"),
	span:  func(n *syntax.Node) (first, last *syntax.Node) { return n.Children[0], n.Child("name") },
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		abstract := slices.DeleteFunc(java.Members(declaration), func(n *syntax.Node) bool {
			return !n.Is("method_declaration") || n.Child("body") != nil
		})
		isActive := func(annotation string) bool { return !java.IsInertAnnotation(annotation) }
		switch annotations := java.Annotations(declaration); {
		case slices.Contains(annotations, "FunctionalInterface"):
			return decline(stale, "the interface has the annotation")
		case slices.ContainsFunc(annotations, isActive):
			return decline(framework, "a framework may implement the interface, and no lambda")
		case len(abstract) != 1, abstract[0].Child("type_parameters") != nil, java.HasModifier(declaration, "sealed"),
			isProperty(abstract[0]), namesRole(java.Name(declaration)), isExtendedByNeighbour(declaration):
			return decline(noMechanicalFix, "the interface is not plainly meant for lambdas")
		}
		annotation := "@" + java.ClassName(declaration.Tree, "java.lang.FunctionalInterface") + java.Separator(declaration)
		return safe("Mark the interface with `@FunctionalInterface`.", java.Insert(declaration.Start, annotation))
	},
}

// isExtendedByNeighbour is true of the stages of a builder, which have one method by chance.
func isExtendedByNeighbour(declaration *syntax.Node) bool {
	return slices.ContainsFunc(java.Mentions(declaration.Tree, java.Name(declaration)), func(mention *syntax.Node) bool {
		return mention.Enclosing("extends_interfaces") != nil && mention.Enclosing("type_arguments") == nil
	})
}

var role, task = regexp.MustCompile(`(able|Aware|Repository|Dao|DAO|Service)$`), regexp.MustCompile(`(Runn|Call|Execut)able$`)

func namesRole(name string) bool { return role.MatchString(name) && !task.MatchString(name) }

var makesValue = regexp.MustCompile(`^(get$|(create|new|make|build|call|supply|provide|load|next|run|execute)($|\p{Lu}))`)

// isProperty reports whether a method only tells something of its object, as type() and getName() do.
func isProperty(method *syntax.Node) bool {
	return len(java.Parameters(method)) == 0 && !method.Child("type").Is("void_type") && !makesValue.MatchString(java.Name(method))
}
