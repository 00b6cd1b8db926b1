package java

import (
	"slices"

	"reviewfix/internal/syntax"
)

// Variable is a field, parameter or local variable that the file declares.
type Variable struct {
	// Name is the identifier that declares it.
	Name *syntax.Node
	// Declaration holds its modifiers: a field or local declaration, a parameter, a resource, a for loop, a pattern
	// or an enum constant. For a lambda's parameter without a type, it is the name.
	Declaration *syntax.Node
	// Type and Value are nil if none is written.
	Type, Value *syntax.Node
	// Scope is the node outside which its simple name does not mean it.
	Scope *syntax.Node
	// Uses are the identifiers that mean it, in order: simple names, and for a field also this.name.
	// To find other.name too, see Mentions.
	Uses []*syntax.Node
	// Writes are the Uses that assign, increment or decrement it.
	Writes []*syntax.Node
}

// IsField reports whether the variable belongs to a type.
func (v *Variable) IsField() bool { return v != nil && IsTypeBody(v.Scope) }

// IsLocal reports whether the variable is a local variable or a parameter.
func (v *Variable) IsLocal() bool { return v != nil && !IsTypeBody(v.Scope) }

// IsFinal reports whether the variable is final, in so many words or not.
func (v *Variable) IsFinal() bool {
	return v != nil && (HasModifier(v.Declaration, "final") || v.Declaration.Is("constant_declaration", "enum_constant", "resource"))
}

// IsStatic reports whether the variable is a static field, in so many words or not.
func (v *Variable) IsStatic() bool {
	return v != nil && (HasModifier(v.Declaration, "static") || v.Declaration.Is("constant_declaration", "enum_constant"))
}

// Resolve returns the variable that an identifier declares or means, or that this.name means. It is nil if the file does
// not declare it. A field that an inner class inherits from another file can hide the answer: see MayBeInherited.
func Resolve(n *syntax.Node) *Variable {
	if n = Unwrap(n); n.Is("field_access") {
		n = n.Child("field")
	} else if n.Is("variable_declarator") {
		n = n.Child("name")
	}
	if n == nil || n.Is("type_identifier") { // Many files are asked only about types, and need no scopes.
		return nil
	}
	return scopesOf(n.Tree).meaning[n]
}

// MayBeInherited reports whether a name stands in an inner class that has supertypes, while Resolve finds it outside that class.
func MayBeInherited(use *syntax.Node) bool {
	variable := Resolve(use)
	for owner := Owner(use); variable != nil && owner != nil && !Contains(owner, variable.Name); owner = Owner(owner) {
		if len(Supertypes(owner)) > 0 {
			return true
		}
	}
	return false
}

// FieldNamed returns a field that a type, as Owner returns it, declares itself.
func FieldNamed(owner *syntax.Node, name string) *Variable {
	if owner == nil {
		return nil
	}
	return scopesOf(owner.Tree).fields[member{owner, name}]
}

// HasVariable reports whether any variable of the file has a name.
func HasVariable(tree *syntax.Tree, name string) bool { return scopesOf(tree).declared[name] }

// IsWritten reports whether an expression is assigned, incremented or decremented.
func IsWritten(n *syntax.Node) bool {
	if n.Field == "field" {
		n = n.Parent
	}
	n = Wrapped(n)
	return n.Parent.Is("update_expression") || n.Parent.Is("assignment_expression") && n.Field == "left"
}

type member struct {
	owner *syntax.Node
	name  string
}

// scopes is the meaning of every name in a file, and the state of the one walk that finds it.
type scopes struct {
	meaning  map[*syntax.Node]*Variable
	fields   map[member]*Variable
	declared map[string]bool

	visible map[string][]*Variable
	entered []string
}

func scopesOf(tree *syntax.Tree) *scopes {
	return syntax.Derived(tree.Root, func(root *syntax.Node) *scopes {
		s := &scopes{meaning: map[*syntax.Node]*Variable{}, fields: map[member]*Variable{}, declared: map[string]bool{},
			visible: map[string][]*Variable{}}
		s.walk(root, root)
		return s
	})
}

func (s *scopes) walk(n, scope *syntax.Node) {
	if n.Is("identifier") {
		s.visitName(n, scope)
	}
	if len(n.Children) == 0 {
		return
	}
	mark, opens := len(s.entered), opensScope(n)
	if opens {
		scope = n
	}
	if IsTypeBody(n) && !n.Is("enum_body_declarations") {
		s.enterFields(n.Parent, nil)
	}
	for _, child := range n.Children {
		s.walk(child, scope)
		if n.Is("enhanced_for_statement") && child.Field == "value" {
			s.enter(s.declare(n.Child("name"), n, n))
		}
		if n.Is("try_with_resources_statement") && child.Field == "body" {
			s.leave(mark)
		}
	}
	if opens {
		s.leave(mark)
	}
}

// opensScope is true for a statement too, which ends its pattern variables, unless it is a guard such as
// if (!(x instanceof T t)) return. Switch groups open none: a variable lives on into the later cases.
func opensScope(n *syntax.Node) bool {
	switch {
	case n.Is("if_statement", "while_statement"):
		return !bindsWhenFalse(n.Child("condition"))
	case n.Is("local_variable_declaration", "labeled_statement", "switch_block_statement_group", "enum_body_declarations"):
		return false
	}
	return IsBody(n) || IsStatement(n) || n.Is(FunctionKinds...) || n.Is("catch_clause", "switch_rule", "field_declaration")
}

func bindsWhenFalse(condition *syntax.Node) bool {
	condition = Unwrap(condition)
	if IsBinary(condition, "||") {
		return bindsWhenFalse(condition.Child("left")) || bindsWhenFalse(condition.Child("right"))
	}
	return IsNot(condition) && DeclaresPattern(condition)
}

// DeclaresPattern reports whether an expression declares a pattern variable.
func DeclaresPattern(n *syntax.Node) bool {
	if n.Is("instanceof_expression") && (n.Child("name") != nil || n.ChildOfKind("record_pattern") != nil) {
		return true
	}
	return n != nil && !IsBody(n) && slices.ContainsFunc(n.Children, DeclaresPattern)
}

func (s *scopes) visitName(n, scope *syntax.Node) {
	parent := n.Parent
	switch {
	case s.meaning[n] != nil, parent.Is("enhanced_for_statement") && n.Field == "name":
	case n.Field == "name" && parent.Is("variable_declarator"):
		s.enter(s.declare(n, parent.Parent, scope))
	case n.Field == "name" && parent.Is("formal_parameter", "catch_formal_parameter", "resource", "instanceof_expression"),
		parent.Is("type_pattern", "record_pattern_component"):
		if !parent.Parent.Parent.Is("record_declaration") {
			s.enter(s.declare(n, parent, scope))
		}
	case parent.Is("inferred_parameters"), parent.Is("lambda_expression") && n.Field == "parameters":
		s.enter(s.declare(n, n, scope))
	case n.Field == "field":
		if Receiver(parent).Is("this") {
			s.use(n, s.fields[member{Owner(n), n.Text()}])
		}
	case n.Field == "name", n.Field == "key", n.Previous().Is("::"),
		parent.Is("labeled_statement", "break_statement", "continue_statement", "scoped_identifier", "record_pattern"):
	default:
		if visible := s.visible[n.Text()]; len(visible) > 0 {
			s.use(n, visible[len(visible)-1])
		}
	}
}

func (s *scopes) use(n *syntax.Node, variable *Variable) {
	if variable == nil {
		return
	}
	s.meaning[n], variable.Uses = variable, append(variable.Uses, n)
	if IsWritten(n) {
		variable.Writes = append(variable.Writes, n)
	}
}

// enterFields makes a type's fields visible, after those that it inherits from other types of the file.
func (s *scopes) enterFields(owner *syntax.Node, heirs []*syntax.Node) {
	for _, supertype := range Supertypes(owner) {
		if declared := TypeNamed(owner.Tree, SimpleName(supertype.Text())); declared != nil && declared != owner && len(heirs) < 8 &&
			!slices.Contains(heirs, declared) {
			s.enterFields(declared, append(heirs, owner))
		}
	}
	body := owner.ChildOfKind("class_body", "interface_body", "enum_body", "annotation_type_body")
	for _, declaration := range slices.Concat(owner.Child("parameters").NamedChildren(), Members(owner)) {
		holders := Declarators(declaration)
		if declaration.Is("enum_constant", "formal_parameter") {
			holders = []*syntax.Node{declaration}
		}
		for _, holder := range holders {
			field := s.declare(holder.Child("name"), declaration, body)
			s.fields[member{owner, Name(holder)}] = field
			if len(heirs) == 0 || !HasModifier(declaration, "private") {
				s.enter(field)
			}
		}
	}
}

func (s *scopes) declare(name, declaration, scope *syntax.Node) *Variable {
	if name == nil || s.meaning[name] != nil {
		return s.meaning[name]
	}
	variable := &Variable{Name: name, Declaration: declaration, Type: declaration.Child("type"), Scope: scope}
	switch declaration.Kind {
	case "instanceof_expression":
		variable.Type = declaration.Child("right")
	case "type_pattern", "record_pattern_component":
		variable.Type = name.Previous()
	case "catch_formal_parameter":
		variable.Type = declaration.ChildOfKind("catch_type")
	case "field_declaration", "constant_declaration", "local_variable_declaration", "resource":
		variable.Value = name.Parent.Child("value")
	}
	s.meaning[name], s.declared[name.Text()] = variable, true
	return variable
}

func (s *scopes) enter(variable *Variable) {
	if variable != nil {
		name := variable.Name.Text()
		s.visible[name], s.entered = append(s.visible[name], variable), append(s.entered, name)
	}
}

func (s *scopes) leave(mark int) {
	for _, name := range s.entered[mark:] {
		s.visible[name] = s.visible[name][:len(s.visible[name])-1]
	}
	s.entered = s.entered[:mark]
}
