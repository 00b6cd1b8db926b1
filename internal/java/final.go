package java

import (
	"slices"

	"reviewfix/internal/syntax"
)

// constructor is what matters about one for the fields that it assigns.
type constructor struct {
	body        *syntax.Node
	delegates   bool
	firstReturn int
}

func constructorsOf(owner *syntax.Node) []constructor {
	var constructors []constructor
	for _, member := range Members(owner) {
		if !member.Is("constructor_declaration") {
			continue
		}
		body := member.Child("body")
		found := constructor{body, body.ChildOfKind("explicit_constructor_invocation").Child("constructor").Is("this"), body.End}
		for n := range body.All() {
			if n.Is("return_statement") && Function(n) == member {
				found.firstReturn = min(found.firstReturn, n.Start)
			}
		}
		constructors = append(constructors, found)
	}
	return constructors
}

// IsWrittenThroughOthers reports whether the file assigns other.name or Type.name, which may be a field that has that name.
func IsWrittenThroughOthers(field *Variable) bool {
	return slices.ContainsFunc(Mentions(field.Name.Tree, field.Name.Text()), func(mention *syntax.Node) bool {
		if mention.Field != "field" || Resolve(mention) != nil || !IsWritten(mention) {
			return false
		}
		if meant := Field(mention.Parent); meant != nil {
			return meant == field
		}
		// A class of another file cannot have a private field of this one.
		on := string(TypeOf(Receiver(mention.Parent)))
		return on == "" || len(namesOf(mention.Tree).types[on]) > 0 || !HasModifier(field.Declaration, "private")
	})
}

// ConstructorsAssignOnce reports whether an instance field could be final, and without a value of its own:
// every constructor assigns it exactly once, nothing reads it earlier, and nothing else assigns it.
func ConstructorsAssignOnce(field *Variable) bool {
	owner, written := Owner(field.Name), 0
	constructors := syntax.Derived(owner, constructorsOf)
	for _, constructor := range constructors {
		writes := Within(field.Writes, constructor.body.Start, constructor.body.End)
		if constructor.delegates {
			continue
		}
		if len(writes) == 0 || constructor.firstReturn < constructor.body.Overlapping(writes[0].Start, writes[0].End)[0].End ||
			!assignsOnce(constructor.body, field) {
			return false
		}
		written += len(writes)
	}
	return len(constructors) > 0 && written == len(field.Writes) && !slices.ContainsFunc(field.Uses, func(use *syntax.Node) bool {
		for !IsTypeBody(use.Parent) {
			use = use.Parent
		}
		return use.Is("field_declaration", "block") // Initializers run before the constructor's body.
	})
}

// assignsOnce reports whether each way through a statement assigns a variable once, before any read, or throws.
func assignsOnce(n *syntax.Node, variable *Variable) bool {
	if n == nil {
		return false
	}
	uses, writes := Within(variable.Uses, n.Start, n.End), Within(variable.Writes, n.Start, n.End)
	if len(writes) == 0 {
		return len(uses) == 0 && lastStatement(n).Is("throw_statement")
	}
	switch n.Kind {
	case "expression_statement":
		return len(uses) == 1 && Operator(First(n)) == "=" && Resolve(First(n).Child("left")) == variable
	case "block", "constructor_body":
		statement := n.Overlapping(uses[0].Start, uses[0].End)[0]
		return Contains(statement, writes[len(writes)-1]) && assignsOnce(statement, variable)
	case "if_statement":
		return uses[0].Start >= n.Child("condition").End && assignsOnce(n.Child("consequence"), variable) &&
			assignsOnce(n.Child("alternative"), variable)
	case "try_statement", "try_with_resources_statement":
		body := n.Child("body")
		return Contains(body, uses[0]) && Contains(body, uses[len(uses)-1]) && assignsOnce(body, variable) &&
			!slices.ContainsFunc(n.Children, func(clause *syntax.Node) bool {
				return clause.Is("catch_clause") && !assignsOnce(clause.Child("body"), variable)
			})
	}
	return false
}

func lastStatement(n *syntax.Node) *syntax.Node {
	if n.Is("block") {
		return n.Children[len(n.Children)-2]
	}
	return n
}
