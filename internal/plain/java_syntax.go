package plain

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The kinds that drop one piece of Java's syntax.

var removeCast = kind{forms(unwanted(the+`(?:type[- ]?)?cast(?:ing|s)?(?: to `+named+`)?`), unwanted(the+named+` cast`), either(`no need to cast(?: it| this)?(?: to (?:an? )?`+named+`)?`)),
	func(s *site, w words) (repair.Candidate, error) {
		cast, err := s.onlyNode(slices.DeleteFunc(s.starting("cast_expression"), func(n *syntax.Node) bool {
			return w.has("named") && !strings.EqualFold(java.SimpleName(n.Child("type").Text()), java.SimpleName(strings.Trim(w.bare("named"), "()")))
		}))
		if err != nil {
			return refuse(err)
		}
		if widensArithmetic(cast) {
			return refuse(wouldBreak("the cast decides in which type the result is computed"))
		}
		return offer("Remove the cast.", java.ReplaceExpression(cast, java.CodeOf(java.Unwrap(cast.Child("value")))))
	}}

// widensArithmetic reports whether a cast is all that keeps arithmetic on whole numbers from overflowing or rounding.
func widensArithmetic(cast *syntax.Node) bool {
	operation, wide := java.Wrapped(cast).Parent, cast.Child("type").Text()
	if !java.IsBinary(operation, "+", "-", "*", "/", "<<") || !among(wide, "long float double") {
		return false
	}
	return !slices.ContainsFunc([]*syntax.Node{operation.Child("left"), operation.Child("right")}, func(operand *syntax.Node) bool {
		if java.Unwrap(operand) == cast {
			operand = cast.Child("value")
		}
		known := string(java.TypeOf(operand))
		return !among(known, "byte short char int") && (known != "long" || wide == "long")
	})
}

const thrown = "(?:`?(?:throws )?(?P<named>[\\w.]*(?:Exception|Error|Throwable))`?)"

var removeThrows = kind{forms(
	unwanted(the+`throws(?: clause| declaration| `+thrown+`)?`), unwanted(the+thrown+`(?: (?:from|in) the (?:method )?(?:signature|throws(?: clause)?))?`),
	either(the+thrown+` (?:is (?:never|not|no longer)|isn'?t|can(?:not|'t|\s+never) be) thrown(?: (?:by|from|in) (?:this|the) method)?`,
		`(?:(?:it|this|(?:this|the) method) )?(?:doesn'?t|does not|never) throws? (?:an? )?`+thrown,
		`(?:there is )?no `+thrown+` (?:is )?thrown(?: (?:by|from|in) (?:this|the) method)?`)),
	func(s *site, w words) (repair.Candidate, error) {
		clause, err := s.onlyNode(s.touched(func(n *syntax.Node) bool {
			return n.Is("throws") && n.Named && s.marked.overlaps(extent{cmp.Or(n.Parent.Child("parameters"), n).Start, n.End})
		}))
		if err != nil {
			return refuse(err)
		}
		types := clause.NamedChildren()
		index := slices.IndexFunc(types, func(n *syntax.Node) bool { return java.SimpleName(n.Text()) == java.SimpleName(w.code("named")) })
		generic := strings.EqualFold(w.code("named"), "exception") && len(types) == 1
		if w.has("named") && index < 0 && !generic {
			return refuse(errOtherKind)
		}
		for _, exception := range types {
			if (index < 0 || exception == types[index]) && isThrownIn(clause.Parent.Child("body"), exception.Text()) && !among(exception.Text(), unchecked) {
				return refuse(wouldBreak("the method throws " + exception.Text()))
			}
		}
		if index >= 0 && len(types) > 1 {
			return offer("Remove "+types[index].Text()+" from the throws clause.", withoutItem(types[index]))
		}
		return offer("Remove the throws clause.", extent{clause.Previous().End, clause.End}.with(""))
	}}

const unchecked = "RuntimeException IllegalArgumentException IllegalStateException NullPointerException UnsupportedOperationException"

func isThrownIn(body *syntax.Node, exception string) bool {
	for n := range body.All() {
		if n.Is("throw_statement") && java.First(n).Child("type").Text() == exception {
			return true
		}
	}
	return false
}

// withoutItem deletes an item of a list, with its comma.
func withoutItem(item *syntax.Node) repair.Edit {
	items := item.Parent.NamedChildren()
	switch index := slices.Index(items, item); {
	case index > 0:
		return extent{items[index-1].End, item.End}.with("")
	case len(items) > 1:
		return extent{item.Start, items[1].Start}.with("")
	}
	return extentOf(item).with("")
}

var removeElse = kind{forms(banned(the + `else(?: block| branch| clause| keyword| statement)?(?: after (?:an? |the )?` + "`?(?:return|throw)`?)?")),
	func(s *site, w words) (repair.Candidate, error) {
		statement, err := s.onlyNode(s.touched(func(n *syntax.Node) bool {
			return n.Is("if_statement") && s.isJava() && !n.HasError() && n.Child("alternative") != nil && s.marked.overlaps(extentOf(n.ChildOfKind("else")))
		}))
		if err != nil {
			return refuse(err)
		}
		taken, other, outer := statement.Child("consequence"), statement.Child("alternative"), statement
		leaves := java.Completes(taken) == java.No
		for ; outer.Field == "alternative"; outer = outer.Parent {
			leaves = leaves && java.Completes(outer.Parent.Child("consequence")) == java.No
		}
		switch {
		case other.Is("block") && len(java.Statements(other)) == 0 && !java.HasComments(other):
			return offer("Remove the empty else.", extent{taken.End, other.End}.with(""))
		case !leaves || !java.IsBody(outer.Parent) || len(s.commentsIn(extent{taken.End, other.Start})) > 0 || w.has("order") && strings.Contains(w.text, "else b"):
			return refuse(errAmbiguous) // The reviewer may mean that the whole branch should go.
		}
		indent, inner := java.Indent(outer), extentOf(other)
		if other.Is("block") {
			content := s.text(extent{other.Start + 1, other.End - 1})
			inner.start = other.End - 1 - len(strings.TrimLeft(content, " \t\r\n"))
			inner.end = inner.start + len(strings.TrimSpace(content))
			if s.clashesLater(other, outer) {
				return refuse(wouldBreak("a variable of the else block is declared again after it"))
			}
		}
		return offer("Remove the else.", extent{taken.End, other.End}.with("\n"+indent+java.Shifted(s.tree, inner.start, inner.end, s.indentAt(inner.start), indent)))
	}}

// clashesLater reports whether a block declares a name that the code after a statement has too.
func (s *site) clashesLater(block, statement *syntax.Node) bool {
	for _, inner := range java.Statements(block) {
		for _, declarator := range java.Declarators(inner) {
			if len(java.Within(java.Mentions(s.tree, java.Name(declarator)), statement.End, statement.Parent.End)) > 0 {
				return true
			}
		}
	}
	return false
}

var diamond = kind{forms(asked(`(?:diamond(?: operator| syntax| notation)?|<>)(?: for \w+)?`),
	unwanted(the+`(?:generic )?(?:type (?:argument|parameter)s?|generics?(?: types?)?)(?: on the right(?:[- ]hand)?(?: side)?)?`)),
	func(s *site, _ words) (repair.Candidate, error) {
		arguments, err := s.onlyNode(slices.DeleteFunc(s.starting("type_arguments"), func(n *syntax.Node) bool {
			creation := n.Parent.Parent
			return !creation.Is("object_creation_expression") || len(n.NamedChildren()) == 0 || creation.ChildOfKind("class_body") != nil ||
				creation.Field == "object" || creation.Parent.Is("variable_declarator") && creation.Parent.Parent.Child("type").Text() == "var"
		}))
		if err != nil {
			return refuse(err)
		}
		return offer("Use the diamond operator.", java.Replace(arguments, "<>"))
	}}

// emptiness takes the tests of strings, which the rule about collections leaves.
var emptiness = kind{forms(asked("`?!?" + call("isEmpty"))), func(s *site, _ words) (repair.Candidate, error) {
	test, err := s.onlyNode(s.touched(func(n *syntax.Node) bool {
		return s.isJava() && (java.IsBinary(n, "==", "!=", ">") && java.IsCall(n.Child("left"), 0, "length") && n.Child("right").Text() == "0" && java.Receiver(n.Child("left")) != nil ||
			java.IsCall(n, 1, "equals") && java.Argument(n).Text() == `""` && java.Receiver(n) != nil)
	}))
	if err != nil {
		return refuse(err)
	}
	empty := java.CodeOf(java.Receiver(cmp.Or(test.Child("left"), test))).Call("isEmpty", "")
	return offer("Use isEmpty().", java.ReplaceCondition(test, empty, java.IsBinary(test, "!=", ">")))
}}

const thisWord = "(?:`this`(?: qualifier| keyword| prefix| reference)?s?|(?:the )?this(?:es|'s| qualifier| keyword| prefix))"

var removeThis = kind{forms(banned(the + `(?:use of )?` + thisWord + onLine)),
	func(s *site, _ words) (repair.Candidate, error) {
		var edits []repair.Edit
		for _, qualifier := range s.spareQualifiers() {
			edits = append(edits, qualifier.with(""))
		}
		switch {
		case len(edits) > 0:
			return offer(`Remove "this.".`, edits...)
		case len(s.find("this.")) > 0:
			return refuse(wouldBreak(`without "this." the name would mean something else`))
		}
		return refuse(errOtherKind)
	}}

// spareQualifiers returns each marked "this." whose name no local variable hides.
func (s *site) spareQualifiers() []extent {
	return slices.DeleteFunc(s.find("this."), func(e extent) bool {
		name := s.after(e.end)
		if !s.isJava() || s.before(e.start).Text == "." || !isName(name.Text) {
			return true
		}
		if s.after(name.End).Text == "(" {
			return false
		}
		// Where the code is cut off, a parameter may be out of sight, as in this.name = name.
		echoed := s.after(name.End).Text == "=" && slices.ContainsFunc(s.lineOf(name), func(t syntax.Token) bool { return t.Text == name.Text && s.before(t.Start).Text != "." })
		return echoed || slices.ContainsFunc(java.Mentions(s.tree, name.Text), func(mention *syntax.Node) bool {
			variable := java.Resolve(mention)
			return variable.IsLocal() && extent{variable.Name.Start, variable.Scope.End}.holds(e)
		})
	})
}
