package refactor

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// HideConstructor makes a class that has only static members final, with a private constructor.
func HideConstructor(class *syntax.Node, by repair.Origin) (repair.Candidate, error) {
	edit, err := privateConstructor(class)
	if err = cmp.Or(needsInstances(class), err); err != nil {
		return refuse(err)
	}
	edits, change := []repair.Edit{edit}, "reflection can then no longer create it"
	if !java.HasModifier(class, "final") {
		final, err := SetModifiers(class, Modifiers{Add: []string{"final"}}, by)
		if err != nil {
			return refuse(err)
		}
		edits = append(final.Edits, edits...)
	}
	if IsExported(class) {
		change = "code outside the repository can then no longer create or extend it"
	}
	return offer("Make the utility class final, with a private constructor", change, edits...)
}

// needsInstances objects for a class that something creates or extends, or may.
func needsInstances(class *syntax.Node) error {
	name := java.Name(class)
	isInstanceMember := func(member *syntax.Node) bool {
		return member.Is("block") || member.Is("field_declaration", "method_declaration") && !java.HasModifier(member, "static")
	}
	if java.HasModifier(class, "abstract") || len(java.Supertypes(class)) > 0 ||
		slices.ContainsFunc(java.Members(class), isInstanceMember) {
		return repair.NoMechanicalFix.Because("the class is meant to have instances")
	}
	for _, declaration := range append(java.Members(class), class) {
		isNested := declaration != class && declaration.Is(java.TypeKinds...)
		if annotation := activeAnnotation(declaration, nil); annotation != "" && !isNested {
			return repair.Framework.Because(annotation + " may need an instance of the class")
		}
	}
	if isUsedAsType(class) {
		return repair.StillUsed.Because("code creates or extends the class, or passes it to something that may")
	}
	if file := workspace.Of(class.Tree); file != nil {
		for resource := range resourcesWith(file.Workspace, java.Package(class.Tree)+"."+name) {
			return repair.Framework.Because(resource.Path + " names the class")
		}
	}
	return nil
}

func isUsedAsType(class *syntax.Node) bool {
	name := java.Name(class)
	for mention := range mentionsElsewhere(class.Tree, name, java.AsTypeOrValue) {
		if mayMakeInstance(mention) {
			return true
		}
	}
	return slices.ContainsFunc(java.Mentions(class.Tree, name), mayMakeInstance)
}

func mayMakeInstance(mention *syntax.Node) bool {
	isPassedOn := mention.Parent.Is("class_literal") && !strings.Contains(java.Name(mention.Parent.Parent.Parent), "getLog") &&
		mention.Parent.Parent.Is("argument_list", "annotation_argument_list", "element_value_pair", "element_value_array_initializer")
	return isExtended(mention) || isCreated(mention) || isPassedOn
}

func isCreated(name *syntax.Node) bool {
	for name.Parent.Is("generic_type", "scoped_type_identifier") && name.Next() == nil {
		name = name.Parent
	}
	return name.Parent.Is("object_creation_expression") || name.Parent.Is("method_reference") && name.Parent.ChildOfKind("new") != nil
}

// privateConstructor hides the empty constructor that a class has, or writes one after its leading fields.
func privateConstructor(class *syntax.Node) (repair.Edit, error) {
	if constructors := java.Constructors(class); len(constructors) > 0 {
		only := constructors[0]
		if len(constructors) > 1 || len(java.Parameters(only)) > 0 || java.First(only.Child("body")) != nil {
			return repair.Edit{}, repair.NoMechanicalFix.Because("a constructor does something")
		}
		if java.HasModifier(only, "private") {
			return repair.Edit{}, repair.Stale.Because("the constructor is private")
		}
		return keywordEdits(only, Modifiers{Add: []string{"private"}})[0], nil
	}
	tree, previous := class.Tree, class.Child("body").Children[0]
	for previous.Next().Is("field_declaration", "static_initializer") {
		previous = previous.Next()
	}
	next, end := previous.Next(), tree.Lines.End(previous.EndLine())
	comments := tree.CommentsIn(previous.End, end)
	if next.Start <= end || len(comments) > 0 && comments[len(comments)-1].EndLine() > previous.EndLine() {
		return repair.Edit{}, repair.NoMechanicalFix.Because("the class has no line of its own for a constructor")
	}
	style := java.StyleOf(tree)
	indent := java.Indent(class) + style.Unit
	code := "\n" + indent + "private " + java.Name(class) + "()" + style.Open(indent) + "\n" + indent + "}"
	isBlankBelow := strings.TrimSpace(tree.Lines.Text(previous.EndLine()+1)) == ""
	if !previous.Is("{") || isBlankBelow {
		code = "\n" + code
	}
	if !isBlankBelow && !next.Is("}") {
		code += "\n"
	}
	return java.Insert(end, code), nil
}
