package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var closeResource = rule{
	Doc: Doc{
		PMD:      []string{"CloseResource"},
		SpotBugs: []string{"OS_OPEN_STREAM"},
		Summary:  "Closes a file, a socket or a JDBC object that a method opens, by a `try` statement around its uses.",
		Before: `
public int first(File file) throws IOException {
    InputStream in = new FileInputStream(file);
    return in.read();
}`,
		After: `
public int first(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
        return in.read();
    }
}`,
		Safety:  Unsafe,
		Changes: "The resource is closed after its last use, also when the code throws.",
		Declines: "The value is not opened here by the JDK, so that it may be another's to close. " +
			"It is returned, stored, captured or wrapped, so that it may be needed later.",
	},
	shape:         func(n *syntax.Node) bool { return n.Is("variable_declarator") && opensResource(n.Child("value")) },
	hasOtherForms: true,
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		return n.Parent, n.Parent.Parent.Children[len(n.Parent.Parent.Children)-1]
	},
	fix: func(declarator *syntax.Node, _ repair.Defect) repair.Answer {
		resource, declaration := java.Resolve(declarator), declarator.Parent
		switch {
		case !canBeResource(resource) || len(resource.Writes) > 0 || len(resource.Uses) == 0 || !java.OpensLine(declaration):
			return decline(noMechanicalFix, "the variable cannot be the resource of a try statement")
		case slices.ContainsFunc(resource.Uses, mayOutliveBlock):
			return decline(noMechanicalFix, "the resource may be needed after the block")
		case !canClose(resource):
			return decline(noMechanicalFix, "nothing handles the exception that close declares")
		}
		last := lastStatementNeeding(resource)
		end, style, indent := afterComments(last), java.StyleOf(last.Tree), java.Indent(declaration)
		if closedBy(last) == resource && last.Previous() != declaration && end == last.End {
			end = afterComments(last.Previous())
		}
		inner := java.Shifted(last.Tree, declaration.End, end, indent, indent+style.Unit)
		code := tryHead(resource, resource.Value) + style.Open(indent) + inner + "\n" + indent + "}"
		return unsafe("Close the resource by a `try` statement; it is then closed after its last use, also when the code throws.",
			repair.Edit{Start: declaration.Start, End: afterComments(last), Text: code})
	},
}

// opensResource reports whether an expression opens something of the JDK's, or wraps what it opens.
func opensResource(n *syntax.Node) bool {
	switch n = java.Unwrap(n); {
	case java.IsNew(n, "java.io.FileInputStream", "java.io.FileOutputStream", "java.io.FileReader", "java.io.FileWriter",
		"java.io.RandomAccessFile", "java.net.Socket", "java.net.ServerSocket", "java.util.zip.ZipFile", "java.util.jar.JarFile"):
		return java.TypeOf(java.Argument(n)) != "FileDescriptor"
	case n.Is("object_creation_expression"):
		return jdk.Find(java.ClassOf(n)).Is("java.lang.AutoCloseable") &&
			(opensResource(java.Argument(n)) || java.TypeOf(java.Argument(n)) == "File")
	case java.Refers(java.Receiver(n), "java.nio.file.Files"):
		return strings.HasPrefix(java.Name(n), "new") || java.IsCall(n, -1, "lines", "list", "walk", "find")
	}
	return java.IsCall(n, -1, "getResourceAsStream", "openStream", "prepareStatement", "prepareCall", "createStatement", "executeQuery") ||
		java.IsCall(n, -1, "getConnection") && java.TypeOf(java.Receiver(n)) == "DataSource"
}

// mayOutliveBlock is false for a use whose result cannot hold on to the resource.
func mayOutliveBlock(use *syntax.Node) bool {
	parent, declared := java.Wrapped(use).Parent, java.Resolve(use).Name
	if java.Function(use) != java.Function(declared) {
		return true
	}
	if parent.Is("argument_list") {
		parent = parent.Parent
	}
	if !parent.Is("method_invocation") {
		return !java.IsBinary(parent, "==", "!=") && !parent.Is("enhanced_for_statement")
	}
	isKept := parent != use.Parent && keepsArgument.MatchString(java.Name(parent))
	whole := parent.ChainHead()
	return isKept || !whole.Parent.Is("expression_statement") && !isPlainData(whole) && !isUsedUpHere(whole)
}

var keepsArgument = regexp.MustCompile(`^(set|add|put|register|submit|execute|start|init|with|offer|push|attach)`)

// isPlainData reports whether a value is known to hold on to no resource.
func isPlainData(n *syntax.Node) bool {
	kind := java.TypeOf(n)
	return kind.Unboxed().IsPrimitive() || kind == "String" || kind.IsArray() || isCollectionOrMap(n.Tree, java.ClassOf(n))
}

// canClose reports whether the code around a variable handles what its close method declares.
func canClose(resource *java.Variable) bool {
	class := jdk.Find(java.ClassOf(resource.Name))
	if class != nil && class.Package == "java.sql" {
		return handles(resource.Name, "java.sql.SQLException")
	}
	closers := class.Members("close")
	return len(closers) > 0 && !slices.ContainsFunc(closers[0].Throws,
		func(exception string) bool { return !handles(resource.Name, exception) })
}

// lastStatementNeeding returns the last statement of a variable's block that uses it, or a variable declared after it and before that.
func lastStatementNeeding(resource *java.Variable) *syntax.Node {
	end := resource.Uses[len(resource.Uses)-1].End
	last := resource.Declaration
	for ; last.End < end; last = java.NextStatement(last) {
		next := java.NextStatement(last)
		if next.Is(java.TypeKinds...) || java.DeclaresPattern(next.Child("condition")) {
			end = resource.Scope.Children[len(resource.Scope.Children)-2].End
		}
		for _, declarator := range java.Declarators(next) {
			if uses := java.Resolve(declarator).Uses; len(uses) > 0 {
				end = max(end, uses[len(uses)-1].End)
			}
		}
	}
	return last
}

// isUsedUpHere reports whether a value, such as a statement's result set, goes to a local variable that does not outlive its block.
func isUsedUpHere(value *syntax.Node) bool {
	holder := java.Resolve(value.Parent.Child("name"))
	return opensResource(value) && holder.IsLocal() && holder.Value == value && !slices.ContainsFunc(holder.Uses, mayOutliveBlock)
}
