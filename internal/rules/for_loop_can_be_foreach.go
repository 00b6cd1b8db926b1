package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var forLoopCanBeForeach = rule{
	Doc: Doc{
		PMD:     []string{"ForLoopCanBeForeach"},
		Summary: "Turns a loop over the indexes or the iterator of an array or list into one over its elements.",
		Before: `
int total(int[] prices) {
    int sum = 0;
    for (int i = 0; i < prices.length; i++) {
        sum += prices[i];
    }
    return sum;
}`,
		After: `
int total(int[] prices) {
    int sum = 0;
    for (int price : prices) {
        sum += price;
    }
    return sum;
}`,
		Safety: Sometimes,
		Changes: "If code that the loop calls changes the list, the loop throws. If it changes the array, the loop may see the old " +
			"element.",
		Declines: "The loop uses the index, the iterator, the array or the list for anything but reading the current element, " +
			"calls code that may change the list, or the type of the elements is not known.",
	},
	shape: ofKind("for_statement"),
	fix: func(loop *syntax.Node, _ repair.Defect) repair.Answer {
		walk := walkOf(loop)
		if walk == nil {
			return decline(falsePositive, "the loop does more than read each element")
		}
		if java.IsCall(walk.reads[0], 1, "get") && walk.mayChangeItsList() {
			return decline(sideEffects, "the loop calls code that has the list, and may change it")
		}
		variable, edits := walk.elementVariable()
		if variable == "" {
			return decline(unknownType, "the type of the elements is not known, or no name is left for them")
		}
		head := repair.Edit{Start: loop.Child("init").Start, End: loop.ChildOfKind(")").Previous().End,
			Text: variable + " : " + walk.over.Text()}
		if loop.Child("init").Previous().End == head.Start { // A blank after the last semicolon goes, unless the parentheses are padded.
			head.End = loop.ChildOfKind(")").Start
		}
		return relyingOn(walk.unseen, offer("Loop over the elements", walk.change(), append(edits, head)...))
	},
	span: func(loop *syntax.Node) (first, last *syntax.Node) { return loop, loop },
}

// elementVariable declares the loop's new variable, and edits the body to use it. The declaration is empty if that cannot be done.
func (w *walk) elementVariable() (declaration string, edits []repair.Edit) {
	if first := w.openingDeclaration(); first != nil {
		return java.Between(first.Tree, first.Start, java.Declarators(first)[0].Child("name").End), []repair.Edit{java.Delete(first)}
	}
	element, name := w.elementType(), w.elementName()
	if element == "" || name == "" {
		return "", nil
	}
	for _, read := range w.reads {
		edits = append(edits, java.Replace(read, name))
	}
	return element + " " + name, edits
}

// elementType copies the type from the declaration of what is walked, or else asks the compiler.
func (w *walk) elementType() string {
	if written := elementType(java.Field(w.over)); written != "" && typeMeansTheSameAt(w.over) {
		return written
	}
	if !java.TypeOf(w.over).IsArray() && java.Subclass(w.over.Tree, java.ClassOf(w.over), "java.util.List") != java.Yes {
		return ""
	}
	return java.TypeAsCode(w.over, java.FactOf(w.reads[0]).Type)
}

// openingDeclaration returns the body's first statement, if that puts the element in a variable and nothing else reads it.
func (w *walk) openingDeclaration() *syntax.Node {
	first := java.First(w.loop.Child("body"))
	if len(w.reads) != 1 || !w.loop.Child("body").Is("block") || !first.Is("local_variable_declaration") ||
		len(java.Declarators(first)) != 1 {
		return nil
	}
	if declarator := java.Declarators(first)[0]; declarator.Child("value") != w.reads[0] || declarator.Child("dimensions") != nil {
		return nil
	}
	return first
}

// typeMeansTheSameAt reports whether a variable's type, as it is written, can be copied to one of its uses.
// The T of another object's field cannot, nor can the simple name of a class nested elsewhere.
func typeMeansTheSameAt(use *syntax.Node) bool {
	variable := java.Field(use)
	if !variable.IsField() {
		return true
	}
	for n := range variable.Type.All() {
		if !n.Is("type_identifier") || n.Previous().Is(".") {
			continue
		}
		isOwn := java.Resolve(use) == variable && java.Owner(use) == java.Owner(variable.Name) &&
			java.Member(use).Child("type_parameters") == nil
		if nested := java.TypeNamed(n.Tree, n.Text()); isLocalTypeName(n, n.Text()) && !isOwn ||
			nested != nil && !java.Contains(nested.Parent, use) {
			return false
		}
	}
	return true
}

// elementType writes the type of the elements of an array, or of one of the JDK's collections.
func elementType(variable *java.Variable) string {
	switch declared := variable.Declared(); {
	case declared == "", variable.Type.Text() == "var":
		return ""
	case variable.Declaration.Is("spread_parameter"):
		return variable.Declaration.ChildOfKind("...").Previous().Text()
	case declared.IsArray():
		element := variable.Type
		if element.Is("array_type") {
			element = element.Child("element")
		}
		return element.Text() + strings.Repeat("[]", strings.Count(string(declared), "[]")-1)
	case !jdk.Find(java.ClassWritten(variable.Type)).Is("java.util.Collection"):
		return ""
	}
	switch element := java.First(variable.Type.ChildOfKind("type_arguments")); {
	case element == nil:
		return "Object"
	case !element.Is("wildcard"):
		return element.Text()
	}
	return ""
}

// elementName avoids the names that the fixes of the loops around this one may choose.
func (w *walk) elementName() string {
	var walks []*walk
	for loop := w.loop; loop != nil; loop = loop.Parent.Enclosing("for_statement") {
		if other := walkOf(loop); other != nil && other.openingDeclaration() == nil {
			walks = append(walks, other)
		}
	}
	var chosen []string
	for _, other := range slices.Backward(walks) {
		chosen = append(chosen, cmp.Or(slices.DeleteFunc(other.elementNames(),
			func(name string) bool { return slices.Contains(chosen, name) })...))
	}
	return chosen[len(chosen)-1]
}

var pluralEndings = [][2]string{
	{"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"ndices", "ndex"}, {"hildren", "hild"},
	{"List", ""}, {"Array", ""}, {"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"s", ""},
}

// elementNames are those that are free, best first: the singular of what is walked, the type of its elements, a plain word.
func (w *walk) elementNames() []string {
	isTaken := func(name string) bool {
		// The fix of a loop over the keys of a map declares entry.
		return !java.IsFreeName(w.over, name, "") || name == "entry" && len(java.MentionsIn(java.Member(w.over), "keySet")) > 0
	}
	plural, element := camelCase(java.SimpleName(w.over.Text())), java.Type(java.SimpleName(w.elementType()))
	var names []string
	if index := slices.IndexFunc(pluralEndings, func(ending [2]string) bool { return strings.HasSuffix(plural, ending[0]) }); index >= 0 {
		names = append(names, strings.TrimSuffix(plural, pluralEndings[index][0])+pluralEndings[index][1])
	}
	switch {
	case element.Is("char", "byte"):
		names = append(names, string(element[:1]))
	case element.Unboxed().IsPrimitive():
		names = append(names, "value")
	case len(element) > 1 && !element.IsArray() && !element.Is("Object", "String"):
		names = append(names, camelCase(string(element)))
	}
	return slices.DeleteFunc(append(names, "element", "item"), func(name string) bool { return isTaken(name) || name[0] < 'a' })
}
