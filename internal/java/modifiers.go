package java

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Modifier returns a declaration's modifier with one of the keywords, or nil.
func Modifier(declaration *syntax.Node, keywords ...string) *syntax.Node {
	return declaration.ChildOfKind("modifiers").ChildOfKind(keywords...)
}

// HasModifier reports whether a declaration is written with one of the keywords.
func HasModifier(declaration *syntax.Node, keywords ...string) bool {
	return Modifier(declaration, keywords...) != nil
}

var modifierOrder = []string{"public", "protected", "private", "abstract", "default", "static", "sealed", "non-sealed",
	"final", "transient", "volatile", "synchronized", "native", "strictfp"}

// AddModifier inserts a keyword into a declaration, in the customary order.
func AddModifier(declaration *syntax.Node, keyword string) repair.Edit {
	modifiers := declaration.ChildOfKind("modifiers")
	if modifiers == nil {
		return Insert(declaration.Start, keyword+" ")
	}
	if later := modifiers.ChildOfKind(modifierOrder[slices.Index(modifierOrder, keyword)+1:]...); later != nil {
		return Insert(later.Start, keyword+" ")
	}
	return Insert(modifiers.Next().Start, keyword+" ")
}

// Annotations returns the simple names of a declaration's annotations.
func Annotations(declaration *syntax.Node) []string {
	var names []string
	for _, annotation := range declaration.ChildOfKind("modifiers").NamedChildren() {
		names = append(names, SimpleName(Name(annotation)))
	}
	return names
}

// inertAnnotations generate no code, and make no framework look at a member.
// NonNull is not among them, since Lombok's adds a field to the required constructor.
var inertAnnotations = strings.Fields(`Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface SuppressFBWarnings
	Nullable Nonnull CheckForNull CheckReturnValue CanIgnoreReturnValue ParametersAreNonnullByDefault NullMarked
	VisibleForTesting Beta GwtCompatible GwtIncompatible ThreadSafe NotThreadSafe Immutable GuardedBy
	Log Slf4j XSlf4j Log4j Log4j2 CommonsLog JBossLog Flogger
	Internal InternalApi Experimental ExperimentalApi Incubating API`)

// IsInertAnnotation takes a simple name.
func IsInertAnnotation(name string) bool { return slices.Contains(inertAnnotations, name) }

// ActiveAnnotation names an annotation, on a member or on its type, that is not known to be inert. It is empty if there is none.
// With one, Lombok, JPA, Spring or Jackson may depend on the member's presence and modifiers.
// An outer class's counts too if Lombok writes into the nested one for it.
func ActiveAnnotation(member *syntax.Node) string {
	if member.Is("variable_declarator") {
		member = member.Parent
	}
	for _, name := range slices.Concat(Annotations(member), Annotations(Owner(member))) {
		if !slices.Contains(inertAnnotations, name) {
			return "@" + name
		}
	}
	if name := cmp.Or(outerLombok(member), outerLombok(Owner(member))); name != "" {
		return "@" + name
	}
	return ""
}

// Supertypes returns the types that a type, as Owner returns it, names as its own supertypes.
func Supertypes(owner *syntax.Node) []*syntax.Node {
	if owner.Is("object_creation_expression") {
		return []*syntax.Node{owner.Child("type")}
	}
	return slices.Concat(owner.Child("superclass").NamedChildren(),
		First(owner.ChildOfKind("super_interfaces", "extends_interfaces")).NamedChildren())
}

// IsSerializable reports whether a class is known to be serializable. One with an unknown superclass may be too.
func IsSerializable(owner *syntax.Node) bool {
	verdict := Implements(owner, "java.io.Serializable")
	looksIt := func(supertype *syntax.Node) bool {
		return strings.HasSuffix(supertype.Text(), "Exception") || supertype.Text() == "Serializable"
	}
	return verdict == Yes || FieldNamed(owner, "serialVersionUID") != nil ||
		verdict == Maybe && slices.ContainsFunc(Supertypes(owner), looksIt)
}
