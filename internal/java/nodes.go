// Package java answers the questions that fixes of Java code share. It asks the Compiler where there is one,
// and otherwise goes by the syntax tree of one file and the table of the JDK.
// What needs the whole file is indexed once for each tree, so a question costs the same in a file of any size.
package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
)

// The kinds of node that declare a type, and those whose body is run by a call.
var (
	TypeKinds = []string{"class_declaration", "interface_declaration", "enum_declaration", "record_declaration",
		"annotation_type_declaration"}
	FunctionKinds = []string{"method_declaration", "constructor_declaration", "compact_constructor_declaration", "lambda_expression"}
)

// IsTypeBody reports whether a node holds the members of a type.
func IsTypeBody(n *syntax.Node) bool {
	return n.Is("class_body", "interface_body", "enum_body", "enum_body_declarations", "annotation_type_body")
}

// IsStatementList reports whether a node holds any number of statements, so that one can be added or removed.
func IsStatementList(n *syntax.Node) bool {
	return n.Is("block", "constructor_body", "switch_block_statement_group")
}

// IsBody reports whether a node is a list of statements, cases, members or types.
func IsBody(n *syntax.Node) bool {
	return IsTypeBody(n) || IsStatementList(n) || n.Is("switch_block", "program")
}

// IsStatement reports whether a node is a statement. The grammar gives a switch statement the kind switch_expression,
// and an empty statement the kind ";".
func IsStatement(n *syntax.Node) bool {
	switch {
	case n == nil:
		return false
	case n.Is("switch_expression", ";"):
		return IsStatementList(n.Parent) || n.Parent.Is("labeled_statement") ||
			n.Field == "body" && !n.Parent.Is("lambda_expression") ||
			!n.Parent.Is("ternary_expression") && (n.Field == "consequence" || n.Field == "alternative") ||
			n.Is("switch_expression") && n.Parent.Is("expression_statement") && !n.Parent.Parent.Is("switch_rule")
	}
	return strings.HasSuffix(n.Kind, "_statement") || n.Is("block", "local_variable_declaration", "explicit_constructor_invocation")
}

// Climb is Parent for a search that only the head of a chain can end. From any other link it leads to that head.
func Climb(n *syntax.Node) *syntax.Node {
	if head := n.ChainHead(); head != n {
		return head
	}
	return n.Parent
}

// Statement returns the statement, member or import that is or holds a node.
func Statement(n *syntax.Node) *syntax.Node {
	for n.Parent != nil && !IsBody(n.Parent) && (!IsStatement(n) || n.Field == "init") {
		n = Climb(n)
	}
	return n
}

// Statements returns the statements of a block or a group of cases, or the statement itself if it is no list.
// It takes as long as the block is: prefer OnlyStatement and NextStatement.
func Statements(n *syntax.Node) []*syntax.Node {
	if !IsStatementList(n) {
		return []*syntax.Node{n}
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *syntax.Node) bool { return !inList(child) })
}

func inList(n *syntax.Node) bool { return n != nil && !n.Is("{", "}", ":", "switch_label") }

// OnlyStatement returns the single statement of a block, or a statement that is no block. Otherwise it is nil.
func OnlyStatement(n *syntax.Node) *syntax.Node {
	switch {
	case !n.Is("block"):
		return n
	case len(n.Children) == 3:
		return n.Children[1]
	}
	return nil
}

// NextStatement returns the statement after one in the same list, or nil.
func NextStatement(n *syntax.Node) *syntax.Node {
	if IsStatementList(n.Parent) && inList(n.Next()) {
		return n.Next()
	}
	return nil
}

// First returns the first named child, such as the value of a return statement, or nil.
func First(n *syntax.Node) *syntax.Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Named {
				return child
			}
		}
	}
	return nil
}

// Contains reports whether inner is or lies in outer.
func Contains(outer, inner *syntax.Node) bool {
	return outer != nil && inner != nil && outer.Start <= inner.Start && inner.End <= outer.End
}

// Function returns the method, constructor, lambda or initializer block whose code a node is. For a field's value it is nil.
func Function(n *syntax.Node) *syntax.Node {
	for n = n.ChainHead(); n.Parent != nil; n = n.Parent.ChainHead() {
		switch {
		case n.Parent.Is(FunctionKinds...):
			return n.Parent
		case IsTypeBody(n.Parent) && n.Is("block", "static_initializer"):
			return n
		case IsTypeBody(n.Parent):
			return nil
		}
	}
	return nil
}

// Owner returns the type around a node: its declaration, or for an anonymous class its creation or enum constant.
func Owner(n *syntax.Node) *syntax.Node {
	for n = n.Parent; n != nil; n = n.Up() {
		if IsTypeBody(n) && !n.Is("enum_body_declarations") {
			return n.Parent
		}
	}
	return nil
}

// Members returns the members of a type that Owner returns, an enum's constants too.
func Members(owner *syntax.Node) []*syntax.Node {
	body := owner.ChildOfKind("class_body", "interface_body", "enum_body", "annotation_type_body")
	members := body.NamedChildren()
	if last := len(members) - 1; last >= 0 && members[last].Is("enum_body_declarations") {
		return append(members[:last], members[last].NamedChildren()...)
	}
	return members
}

// Name is the name of a declaration, or of the method in a call.
func Name(n *syntax.Node) string { return n.Child("name").Text() }

// Declarators returns the variables that a local or field declaration declares.
func Declarators(declaration *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(declaration.NamedChildren(), func(n *syntax.Node) bool { return !n.Is("variable_declarator") })
}

// Unparsed reports whether the grammar failed in a node or in the head of its statement. Of a type, only the head counts.
func Unparsed(n *syntax.Node) bool {
	if len(n.Tree.Errors) == 0 {
		return false
	}
	statement := Statement(n)
	if n.HasError() && !n.Is(TypeKinds...) || statement.Enclosing("ERROR") != nil || n.Enclosing("ERROR") != nil ||
		statement.Previous().Is("ERROR") || statement.Next().Is("ERROR") {
		return true
	}
	return slices.ContainsFunc(statement.Children,
		func(part *syntax.Node) bool { return !IsBody(part) && !IsStatement(part) && part.HasError() })
}
