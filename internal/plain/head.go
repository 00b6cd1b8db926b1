package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// head is the part of a declaration up to its name.
type head struct {
	// node is nil where only the tokens tell.
	node       *syntax.Node
	sort, name string
	// extent starts at the annotations, and rest is the offset of what follows the modifiers.
	extent
	rest      int
	modifiers []syntax.Token
}

var sorts = map[string]string{
	"method_declaration": "method", "constructor_declaration": "constructor", "field_declaration": "field", "constant_declaration": "field",
	"local_variable_declaration": "variable", "enhanced_for_statement": "variable", "formal_parameter": "parameter", "catch_formal_parameter": "parameter",
	"class_declaration": "class", "interface_declaration": "class", "enum_declaration": "class", "record_declaration": "class",
}

// sortsOfNoun says which declarations a noun may mean.
var sortsOfNoun = map[string]string{
	"method": "method constructor", "function": "method", "func": "method", "constructor": "constructor", "ctor": "constructor", "class": "class",
	"field": "field", "member": "field method", "constant": "field variable", "attribute": "field", "variable": "variable field parameter", "var": "variable field parameter",
	"local": "variable", "parameter": "parameter", "param": "parameter", "argument": "parameter", "arg": "parameter",
}

func (h head) modifier(words string) (token syntax.Token, found bool) {
	index := slices.IndexFunc(h.modifiers, func(token syntax.Token) bool { return among(token.Text, words) })
	return tokenAt(h.modifiers, index), index >= 0
}

func (h head) has(words string) bool {
	_, found := h.modifier(words)
	return found
}

// heads returns the marked declarations that a comment's noun and name fit, outer ones first.
func (s *site) heads(w words) []head {
	var heads []head
	for _, node := range s.touched(func(n *syntax.Node) bool { return s.isJava() && sorts[n.Kind] != "" && !java.Unparsed(n) }) {
		if h := s.headOf(node); s.marked.overlaps(h.extent) {
			heads = append(heads, h)
		}
	}
	if !slices.ContainsFunc(heads, func(h head) bool { return h.sort != "parameter" }) && (!s.isJava() || len(s.tree.Errors) > 0) {
		if h, found := s.headByTokens(); found {
			heads = append([]head{h}, heads...)
		}
	}
	name, _, _ := strings.Cut(w.bare("named"), "(")
	return slices.DeleteFunc(heads, func(h head) bool {
		return w.has("noun") && !among(w.word("noun"), "line declaration") && !among(h.sort, sortsOfNoun[w.word("noun")]) || name != "" && name != h.name
	})
}

func (s *site) headOf(node *syntax.Node) head {
	h := head{node: node, sort: sorts[node.Kind], extent: extentOf(node), rest: node.Start}
	name := node.Child("name")
	if name == nil {
		name = node.Child("declarator").Child("name")
	}
	if name != nil {
		h.name, h.end = name.Text(), name.End
	}
	if node.Is("enhanced_for_statement") {
		h.start, h.rest = node.Child("type").Start, node.Child("type").Start
	}
	if list := node.ChildOfKind("modifiers"); list != nil {
		h.start, h.rest = list.Start, s.after(list.End).Start
		for _, child := range list.Children {
			if !child.Named {
				h.modifiers = append(h.modifiers, s.after(child.Start))
			}
		}
	}
	if h.sort == "variable" && node.Parent.Is("program") && h.has(visibilities+" static") {
		h.sort = "field"
	}
	return h
}

// headByTokens reads a marked line that opens like a declaration in one of the languages of Java's family.
func (s *site) headByTokens() (h head, found bool) {
	code := s.codeIn(s.line(s.first))
	if len(code) < 2 || s.dialect.LineComment != "//" || s.language == syntax.Go || len(s.codeIn(s.marked)) > len(code) && code[len(code)-1].Text != "{" {
		return head{}, false
	}
	rest := code
	for len(rest) > 0 && among(rest[0].Text, strings.ReplaceAll(modifierWords, "|", " ")) {
		rest = rest[1:]
	}
	end := slices.IndexFunc(rest, func(token syntax.Token) bool { return among(token.Text, "( = ; { : extends implements") })
	modifiers := code[:len(code)-len(rest)]
	if end < 1 || !isName(rest[end-1].Text) || among(rest[0].Text, operatorWords+" "+importWords) ||
		len(modifiers) == 0 && (end < 2 || !followsType(rest[end-2], rest[end-1])) {
		return head{}, false
	}
	h = head{sort: "field", name: rest[end-1].Text, extent: extent{code[0].Start, rest[end-1].End}, rest: rest[0].Start, modifiers: modifiers}
	switch {
	case among(rest[0].Text, "class interface enum record struct object"):
		h.sort = "class"
	case rest[end].Text == "(" && end == 1 && isCapitalized(h.name):
		h.sort = "constructor"
	case rest[end].Text == "(":
		h.sort = "method"
	case !h.has(visibilities + " static"):
		h.sort = "variable"
	}
	return h, true
}

func (s *site) onlyHead(heads []head) (head, error) {
	return only(s, heads, func(h head) extent { return h.extent })
}
