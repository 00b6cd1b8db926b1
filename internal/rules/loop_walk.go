package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// walk is a for loop that visits each element of an array or collection, from the first to the last.
type walk struct {
	loop, over *syntax.Node
	// reads are the expressions that give the current element: a[i], list.get(i) or iterator.next().
	reads []*syntax.Node
	// unseen is what the loop over the elements assumes.
	unseen string
}

// walkOf returns nil for a loop that does anything else with its index or iterator.
func walkOf(loop *syntax.Node) *walk {
	declarators := java.Declarators(loop.Child("init"))
	if len(declarators) != 1 || loop.Child("condition") == nil {
		return nil
	}
	cursor, body := java.Resolve(declarators[0]), loop.Child("body")
	uses := java.Within(cursor.Uses, body.Start, body.End)
	switch {
	case len(uses) == 0:
		return nil
	case java.IsCall(cursor.Value, 0, "iterator"):
		return iteratorWalk(loop, cursor, uses)
	case !countsUp(loop, cursor):
		return nil
	}
	w := &walk{loop: loop, over: java.Receiver(java.Unwrap(loop.Child("condition").Child("right")))}
	for _, use := range uses {
		read := use.Parent
		if read.Is("argument_list") && java.IsCall(read.Parent, 1, "get") && java.Same(java.Receiver(read.Parent), w.over) &&
			!java.ValueIsDropped(read.Parent) {
			read = read.Parent
		} else if !read.Is("array_access") || !java.Same(read.Child("array"), w.over) || java.IsWritten(read) {
			return nil
		}
		w.reads = append(w.reads, read)
	}
	if w.touchesItsSource() {
		return nil
	}
	return w
}

// countsUp reports whether the head is int i = 0; i < x.length; i++, or the same with x.size().
func countsUp(loop *syntax.Node, index *java.Variable) bool {
	condition, update := loop.Child("condition"), loop.Child("update")
	start, isNumber := java.IntValue(index.Value)
	step, _ := java.IntValue(update.Child("right"))
	bound := java.Unwrap(condition.Child("right"))
	return isNumber && start == 0 && index.Declared() == "int" &&
		java.IsBinary(condition, "<") && java.Resolve(condition.Child("left")) == index &&
		(bound.Child("field").Text() == "length" || java.IsCall(bound, 0, "size")) && isVariableName(java.Receiver(bound)) &&
		update.Next().Is(")") && java.Resolve(java.First(update)) == index &&
		(update.ChildOfKind("++") != nil || java.Operator(update) == "+=" && step == 1)
}

func isVariableName(n *syntax.Node) bool {
	return n.Is("identifier") || n.Is("field_access") && (java.Receiver(n).Is("this") || isVariableName(java.Receiver(n)))
}

// touchesItsSource reports whether the body does more with the array or list than read the current element and the size.
func (w *walk) touchesItsSource() bool {
	for part := range w.over.All() {
		if !part.Is("identifier") {
			continue
		}
		for _, mention := range java.MentionsIn(w.loop.Child("body"), part.Text()) {
			if mention.Field == "field" {
				mention = mention.Parent
			}
			isSize := mention.Parent.Child("field").Text() == "length" || java.IsCall(mention.Parent, 0, "size")
			if !isSize && !slices.ContainsFunc(w.reads, func(read *syntax.Node) bool { return java.Contains(read, mention) }) {
				return true
			}
		}
	}
	return false
}

// mayChangeItsList reports whether the body uses an object that was given the list, or calls a method of the file that changes it.
func (w *walk) mayChangeItsList() bool {
	list, body := java.Field(w.over), w.loop.Child("body")
	if list == nil {
		return false
	}
	reach := syntax.Derived(list.Name, reachOf)
	for n := range body.All() {
		isCalled := n.Field == "object" && n.Parent.Is("method_invocation") && !java.IsQuery(n.Parent)
		if isCalled && reach.holders[java.Resolve(n)] {
			return true
		}
		if n.Is("method_invocation") && len(reach.changers) > 0 && java.Callee(n) != nil {
			for name := range java.ReachedFrom(n.Tree, []string{java.Name(n)}) {
				if reach.changers[name] {
					return true
				}
			}
		}
	}
	return false
}

// listReach holds the variables whose objects may have a list, and the names of the methods that change it.
type listReach struct {
	holders  map[*java.Variable]bool
	changers map[string]bool
}

func reachOf(name *syntax.Node) listReach {
	list, reach := java.Resolve(name), listReach{map[*java.Variable]bool{}, map[string]bool{}}
	for _, use := range list.Uses {
		value := valueOf(use)
		switch call := value.Parent.Parent; {
		case !value.Parent.Is("argument_list"):
			reach.holders[holderOf(value)] = true
		case !java.IsInJDK(java.ClassOf(cmp.Or(java.Receiver(call), call))):
			reach.holders[holderOf(call)], reach.holders[java.Resolve(java.Receiver(call))] = true, true
		}
		if list.IsField() && mayChangeData(use) {
			reach.changers[java.Name(java.Member(use))] = true
		}
	}
	delete(reach.holders, nil)
	return reach
}

// iteratorWalk accepts a loop whose first statement declares a variable from next, with or without a cast.
func iteratorWalk(loop *syntax.Node, iterator *java.Variable, uses []*syntax.Node) *walk {
	condition, next := loop.Child("condition"), uses[0].Parent
	w := &walk{loop: loop, over: java.Receiver(iterator.Value), reads: []*syntax.Node{next}}
	if len(uses) > 1 || loop.Child("update") != nil || w.over == nil || w.over.Is("super") || !java.IsCall(next, 0, "next") ||
		!java.IsCall(condition, 0, "hasNext") || java.Resolve(java.Receiver(condition)) != iterator {
		return nil
	}
	if class := java.TypeNamed(loop.Tree, string(java.TypeOf(w.over))); class != nil {
		if _, complete := java.Ancestors(class); complete { // It has a method iterator, but is not Iterable.
			return nil
		}
	}
	value, first := next, java.First(loop.Child("body"))
	if value.Parent.Is("cast_expression") {
		value = value.Parent
	}
	if !first.Is("local_variable_declaration") || java.Declarators(first)[0].Child("value") != value {
		return nil
	}
	if java.Subclass(loop.Tree, java.ClassOf(w.over), "java.lang.Iterable") == java.No {
		return nil
	}
	// The iterator and what it comes from must agree on the type of the elements.
	if iterator.Type.Is("generic_type") && mayBeRaw(w.over) || !iterator.Type.Is("generic_type") && value != next && !mayBeRaw(w.over) {
		return nil
	}
	if iterator.Type.Is("generic_type") && java.TypeOf(w.over) == "" {
		w.unseen = "what the loop walks is an Iterable with a type argument"
	}
	return w
}

// mayBeRaw reports whether the compiler says, or the file hints, that a collection, or the map that it comes from, has no type arguments.
func mayBeRaw(n *syntax.Node) bool {
	if iterator := java.FactOf(n.Parent).Type; iterator != "" && java.IsCall(n.Parent, 0, "iterator") {
		return iterator == java.Erased(iterator)
	}
	var written *syntax.Node
	switch n = java.Unwrap(n); {
	case java.Field(n) != nil:
		written = java.Field(n).Type
	case n.Is("cast_expression"):
		written = n.Child("type")
	case n.Is("method_invocation") && java.Callee(n) != nil:
		written = java.Callee(n).Child("type")
	case java.IsCall(n, 0, "keySet", "values", "entrySet") && java.Receiver(n) != nil:
		return mayBeRaw(java.Receiver(n))
	default:
		return java.InString(n.Tree, "unchecked")
	}
	return !written.Is("generic_type") && written.Text() != "var" && java.TypeNamed(n.Tree, java.SimpleName(written.Text())) == nil
}

// change says how the loop over the elements may differ. It is empty if it cannot.
func (w *walk) change() string {
	switch read, body := w.reads[0], w.loop.Child("body"); {
	case java.IsCall(read, 0, "next"):
		return ""
	case java.IsCall(read, 1, "get"):
		return "it throws if the list is changed meanwhile"
	case java.Resolve(w.over).IsLocal() && w.openingDeclaration() != nil, !mayWriteArrays(body):
		return ""
	}
	return "it may miss a change that is made to the array meanwhile"
}

func mayWriteArrays(n *syntax.Node) bool {
	switch {
	case n.Is("assignment_expression", "update_expression"):
		if !java.Unwrap(java.First(n)).Is("identifier") || java.MayCallToString(n) {
			return true
		}
	case java.MayCallToString(n):
		return true
	case n.Is("method_invocation", "object_creation_expression"):
		return java.HasSideEffects(n)
	case n.Is("lambda_expression", "method_reference", "enhanced_for_statement", "try_with_resources_statement"):
		return true
	}
	return slices.ContainsFunc(n.Children, mayWriteArrays)
}
