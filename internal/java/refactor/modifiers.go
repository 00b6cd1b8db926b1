package refactor

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Modifiers is a change of a declaration's keywords. A visibility that is added takes the place of the old one.
type Modifiers struct{ Add, Drop []string }

// Visibilities are the keywords of which a declaration has at most one, the widest first. Drop them all for package access.
var Visibilities = []string{"public", "protected", "private"}

var customaryOrder = slices.Concat(Visibilities, strings.Fields("abstract static final transient volatile synchronized"))

// step is what one keyword asks for, beyond being written or dropped.
type step struct {
	edits []repair.Edit
	// change says how behaviour may change. It is empty if it cannot.
	change string
}

// SetModifiers changes the keywords of a type, a member, a parameter, a local declaration or the variable of a for-each loop.
func SetModifiers(declaration *syntax.Node, wanted Modifiers, by repair.Origin) (repair.Candidate, error) {
	has := func(keyword string) bool { return java.HasModifier(declaration, keyword) }
	var left Modifiers
	for _, keyword := range customaryOrder {
		if slices.Contains(wanted.Add, keyword) && !has(keyword) {
			left.Add = append(left.Add, keyword)
		} else if slices.Contains(wanted.Drop, keyword) && has(keyword) {
			left.Drop = append(left.Drop, keyword)
		}
	}
	if len(left.Add)+len(left.Drop) == 0 {
		return refuse(repair.Unchanged.Because("the declaration is already so"))
	}
	if err := objectionToModifiers(declaration, left); err != nil {
		return refuse(err)
	}
	edits, change := keywordEdits(declaration, left), ""
	for _, keyword := range slices.Concat(left.Add, left.Drop) {
		needed, err := stepFor(declaration, keyword, left, by)
		if err != nil {
			return refuse(err)
		}
		edits, change = append(edits, needed.edits...), cmp.Or(change, needed.change)
	}
	if len(java.Declarators(declaration)) > 1 {
		edits = append(edits, java.Hold(declaration.Child("type"))) // Each variable may have a finding, and one fix serves them all.
	}
	return offer(left.action(declaration), change, edits...)
}

func (m Modifiers) adds(keywords ...string) bool {
	return slices.ContainsFunc(m.Add, func(keyword string) bool { return slices.Contains(keywords, keyword) })
}

func (m Modifiers) action(declaration *syntax.Node) string {
	subject := quoted(cmp.Or(java.Name(declaration), java.Name(declaration.ChildOfKind("variable_declarator"))))
	if len(m.Add) == 0 {
		return "Remove " + quoted(strings.Join(m.Drop, " ")) + " from " + subject
	}
	return "Make " + subject + " " + quoted(strings.Join(m.Add, " "))
}

// narrows reports whether fewer places could use the declaration.
func (m Modifiers) narrows(declaration *syntax.Node) bool {
	dropsAccess := slices.Contains(m.Drop, "public") || slices.Contains(m.Drop, "protected")
	return m.adds("private") || m.adds("protected") && java.HasModifier(declaration, "public") ||
		dropsAccess && !java.IsInterface(java.Owner(declaration))
}

func keywordEdits(declaration *syntax.Node, change Modifiers) (edits []repair.Edit) {
	for _, keyword := range change.Drop {
		cut := java.Delete(java.Modifier(declaration, keyword))
		if source := declaration.Tree.Source; cut.Start > 0 && source[cut.Start-1] == '(' && source[cut.End] == ' ' {
			cut.End++
		}
		edits = append(edits, cut)
	}
	for _, keyword := range change.Add {
		switch old := java.Modifier(declaration, Visibilities...); {
		case old != nil && slices.Contains(Visibilities, keyword):
			edits = append(edits, java.Replace(old, keyword))
		case declaration.Is("enhanced_for_statement") && declaration.ChildOfKind("modifiers") == nil:
			edits = append(edits, java.Insert(declaration.Child("type").Start, keyword+" "))
		default:
			edits = append(edits, java.AddModifier(declaration, keyword))
		}
	}
	return edits
}

func objectionToModifiers(declaration *syntax.Node, change Modifiers) error {
	has := func(keyword string) bool {
		return java.HasModifier(declaration, keyword) && !slices.Contains(change.Drop, keyword)
	}
	owner, isMember := java.Owner(declaration), java.IsTypeBody(declaration.Parent)
	losesAccess := change.narrows(declaration) && !change.adds("protected")
	hidden, unproxied := annotationAmong(declaration, discovered), annotationAmong(declaration, proxied)
	switch {
	case slices.Contains(java.Annotations(declaration), "Override") && (change.adds("static") || losesAccess):
		return repair.WouldBreak.Because("the method overrides another")
	case has("abstract") && change.adds("private", "static", "final", "synchronized") && !declaration.Is(java.TypeKinds...),
		has("volatile") && change.adds("final"), has("final") && change.adds("volatile", "abstract"):
		return repair.WouldBreak.Because("the modifiers exclude each other")
	case isMember && java.IsInterface(owner) && declaration.Child("body") == nil && len(change.Add) > 0 && !change.adds("public"):
		return repair.WouldBreak.Because("the member belongs to an interface")
	case declaration.Is(java.TypeKinds...) && owner == nil && change.adds("private", "protected", "static"):
		return repair.WouldBreak.Because("the class is not nested")
	case unproxied != "" && (change.adds("final", "static") || losesAccess), hidden != "" && change.adds("private"):
		return repair.Framework.Because(cmp.Or(unproxied, hidden) + " would no longer take effect")
	}
	return nil
}

func stepFor(declaration *syntax.Node, keyword string, change Modifiers, by repair.Origin) (step, error) {
	isAdded, isField := change.adds(keyword), declaration.Is("field_declaration")
	switch {
	case isAdded && keyword == "final" && isField:
		return finalField(declaration, by)
	case isAdded && keyword == "final" && declaration.Is("class_declaration"):
		return finalClass(declaration, by)
	case isAdded && keyword == "final" && !java.IsTypeBody(declaration.Parent):
		return finalLocal(declaration, by)
	case isAdded && keyword == "static" && isField:
		return staticField(declaration, by)
	case isAdded && keyword == "static" && declaration.Is("method_declaration") && usesInstance(declaration):
		return step{}, repair.WouldBreak.Because(java.Name(declaration) + " uses the instance")
	case slices.Contains(Visibilities, keyword) && change.narrows(declaration):
		return lessVisible(declaration, by)
	}
	return step{change: "code that relies on the old modifiers may notice"}, nil
}

// lessVisible takes the word of a reviewer, and of the compiler. For a finding it looks at the other packages itself.
func lessVisible(declaration *syntax.Node, by repair.Origin) (step, error) {
	class := declaration.Enclosing(java.TypeKinds...)
	if by == repair.Reviewer || class == nil {
		return step{change: "reflection, and code outside the repository, may no longer reach it"}, nil
	}
	for _, user := range syntax.Derived(class, usersInOtherPackages) {
		if declaration == class || user.extends || user.mentions(java.Name(declaration)) {
			return step{}, repair.StillUsed.Because(user.Path + " uses the class from another package")
		}
	}
	if isTest(declaration) && !java.HasModifier(class, "abstract") {
		return step{}, nil
	}
	return step{change: "code outside the repository can then no longer use it"}, nil
}

func staticField(declaration *syntax.Node, by repair.Origin) (step, error) {
	result := step{change: "libraries that read objects by reflection then no longer see it"}
	for _, field := range variablesOf(declaration) {
		name := field.Name.Text()
		switch annotation := java.ActiveAnnotation(declaration); {
		case by == repair.Reviewer && (usesInstance(declaration) || field.IsFinal() && field.Value == nil):
			return step{}, repair.WouldBreak.Because("the value of " + name + " belongs to an instance")
		case by == repair.Reviewer:
			result.change = "all instances then share it"
		case annotation != "":
			return step{}, repair.Framework.Because(annotation + " may treat static fields differently")
		case java.IsSerializable(java.Owner(declaration)):
			return step{}, repair.Framework.Because("the field is part of the class's serialized form")
		case !canBeStatic(field):
			return step{}, repair.NoMechanicalFix.Because(
				"the value of " + name + " is not known to be the same when the class is initialized")
		case java.IsReflectedOn(field):
			return step{}, repair.Framework.Because("the file reads fields by reflection")
		}
	}
	return result, nil
}

func usesInstance(member *syntax.Node) bool {
	return holds(member, func(n *syntax.Node) bool {
		if java.Owner(n) != java.Owner(member) {
			return false
		}
		if n.Is("method_invocation") && java.Receiver(n) == nil {
			callee := java.Callee(n)
			return java.IsCall(n, 0, "getClass", "toString", "hashCode") ||
				callee != nil && callee != member && !java.HasModifier(callee, "static")
		}
		variable := java.Resolve(n)
		return n.Is("this", "super") || variable.IsField() && !variable.IsStatic() && variable.Declaration != member
	})
}

func canBeStatic(field *java.Variable) bool {
	readsLateOrOwn := func(n *syntax.Node) bool {
		used := java.Resolve(n)
		return used != nil && (!used.IsStatic() || !used.IsFinal() || used.Scope == field.Scope && used.Name.Start > field.Name.Start)
	}
	if field.Value == nil || holds(field.Value, readsLateOrOwn) {
		return false
	}
	if java.IsConstant(field.Value) && hasConstantType(field) {
		return true
	}
	// Any other value is set by the class's initializer: inner classes have none before Java 16, and it must not come too late.
	owner := java.Owner(field.Name)
	hasInitializer := owner.Is("class_declaration") && (java.Owner(owner) == nil || java.HasModifier(owner, "static"))
	return java.MayBeConstant(field.Value) && hasInitializer && int(syntax.Derived(owner, firstStaticCode)) > field.Name.Start
}

type staticCodeOffset int

// firstStaticCode is where a class's initializer first runs code, which could create an instance.
func firstStaticCode(owner *syntax.Node) staticCodeOffset {
	for _, member := range java.Members(owner) {
		isStaticField := member.Is("field_declaration") && java.HasModifier(member, "static")
		if member.Is("static_initializer") || isStaticField && java.HasSideEffects(member) {
			return staticCodeOffset(member.Start)
		}
	}
	return staticCodeOffset(owner.End)
}
