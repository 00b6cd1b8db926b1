package plain

import (
	"regexp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

const errUnknownScope declined = "unknown-scope: not every use of the name can be found"

// javaPlaces returns every place that means a local variable or a private member, and where the new name must be free.
func (s *site) javaPlaces(old syntax.Token) (places []extent, scope extent, err error) {
	node := s.covering(extentOfToken(old))
	variable := java.Resolve(node)
	if !variable.IsLocal() {
		return s.memberPlaces(node)
	}
	if variable.Scope.HasError() || variable.Scope.Is("program") && (!s.isFragment() || java.HasModifier(variable.Declaration, "public", "protected", "static")) {
		return nil, extent{}, errUnknownScope
	}
	for _, use := range append([]*syntax.Node{variable.Name}, variable.Uses...) {
		places = append(places, extentOf(use))
	}
	scope = extent{variable.Name.Start, variable.Scope.End}
	if function := variable.Declaration.Parent.Parent; variable.Declaration.Parent.Is("formal_parameters") {
		// Spring and others bind an annotated parameter by its name, unless the annotation gives one.
		if marker := variable.Declaration.ChildOfKind("modifiers").ChildOfKind("marker_annotation"); marker != nil && strings.Contains(marker.Text(), "Pa") {
			return nil, extent{}, errVisible
		}
		scope.start = variable.Declaration.Parent.Start
		places = append(places, s.inComment(java.Javadoc(function), `(?:@param\s+|\{@code )`, old.Text)...)
	}
	// Java lets no local variable hide an earlier one that is still in scope.
	if outer := java.Member(variable.Name); outer != nil {
		for n := range outer.All() {
			if other := java.Resolve(n); other.IsLocal() && other.Name == n && n.Start < scope.start && java.Contains(other.Scope, variable.Name) {
				scope.start = n.Start
			}
		}
	}
	return places, scope, nil
}

func (s *site) memberPlaces(node *syntax.Node) (places []extent, scope extent, err error) {
	name, field := node.Text(), java.Resolve(node)
	var member *syntax.Node
	switch methods := java.Methods(s.tree, name); {
	case field != nil:
		member = field.Declaration
	case len(methods) == 1:
		member = methods[0]
	case len(methods) > 1:
		return nil, extent{}, errUnknownScope
	}
	switch {
	case member == nil || !java.HasModifier(member, "private") || java.ActiveAnnotation(member) != "" || java.InString(s.tree, name) ||
		field != nil && !field.IsStatic() && java.IsSerializable(java.Owner(member)) || among(name, "serialVersionUID readObject writeObject readResolve writeReplace"):
		return nil, extent{}, errVisible
	case len(s.tree.Errors) > 0:
		return nil, extent{}, errUnknownScope
	}
	for _, mention := range java.Mentions(s.tree, name) {
		parent := mention.Parent
		isMethod := mention.Field == "name" && parent.Is("method_invocation", "method_declaration") || mention.Previous().Is("::")
		meant := java.Resolve(mention)
		if mention.Field == "field" {
			meant = java.Field(parent)
		}
		switch {
		case isMethod == (field != nil) || meant != nil && meant != field:
		case field != nil && meant == field, parent == member, parent.Is("method_invocation") && java.Callee(parent) == member,
			isMethod && (java.Receiver(parent).Is("this") || parent.Is("method_reference") && among(java.First(parent).Text(), "this "+java.Name(java.Owner(member)))):
			places = append(places, extentOf(mention))
		default:
			return nil, extent{}, errUnknownScope
		}
	}
	for _, comment := range s.tree.Comments {
		places = append(places, s.inComment(comment, `(?:[ \t]|\b`+regexp.QuoteMeta(java.Name(java.Owner(member)))+`)#`, name)...)
	}
	return places, extent{0, len(s.source)}, nil
}

// inComment finds a name where a documentation comment refers to it.
func (s *site) inComment(comment *syntax.Node, prefix, name string) (places []extent) {
	for _, at := range regexp.MustCompile(prefix+`(`+regexp.QuoteMeta(name)+`)\b`).FindAllStringSubmatchIndex(comment.Text(), -1) {
		places = append(places, extent{comment.Start + at[2], comment.Start + at[3]})
	}
	return places
}

// localPlaces serves the other languages. It knows only local variables that are declared once in their scope.
func (s *site) localPlaces(old syntax.Token) (places []extent, scope extent, err error) {
	scope, isLocal := s.scopeOf(old)
	if s.tree == nil && s.hasExtension(scripts) {
		scope, isLocal = s.blockOf(old)
	}
	if !isLocal {
		return nil, scope, errVisible
	}
	if s.tree != nil && s.covering(scope).HasError() {
		return nil, scope, errUnknownScope
	}
	var declaration syntax.Token
	for _, token := range s.codeIn(scope) {
		previous, node := s.before(token.Start), s.covering(extentOfToken(token))
		switch {
		case token.Kind == syntax.Quoted && s.language != syntax.Go && interpolates(token.Text, old.Text, true):
			return nil, scope, errUnknownScope
		case token.Text != old.Text || previous.Text == "." || node != nil && node.Field == "name" && node.Parent.Is("keyword_argument"):
			continue
		case s.language == syntax.Python && node.Enclosing("parameters", "global_statement", "nonlocal_statement", "import_statement", "import_from_statement") != nil:
			return nil, scope, errVisible // Callers may name a parameter.
		case s.language == syntax.Python && node.Enclosing("class_definition", "function_definition").Is("class_definition"):
			return nil, scope, errVisible
		case s.language != syntax.Python && s.mayBeKey(token), s.declares(token) != (len(places) == 0) && s.language != syntax.Python,
			s.language == syntax.Go && len(places) > 0 && s.after(declaration.End).Text == ":=" && s.covering(extentOfToken(declaration)).Parent.End > token.Start && !s.covering(extentOfToken(declaration)).Parent.Is("RangeStmt"):
			return nil, scope, errUnknownScope
		}
		if s.declares(token) && declaration.End == 0 {
			declaration = token
		}
		places = append(places, extentOfToken(token))
	}
	block := s.covering(extentOfToken(declaration)).Enclosing("BlockStmt", "IfStmt", "ForStmt", "RangeStmt", "SwitchStmt", "CaseClause", "FuncLit")
	if declaration.End == 0 || block != nil && places[len(places)-1].end > block.End {
		return nil, scope, errUnknownScope
	}
	return places, scope, nil
}

// mayBeKey reports whether a name may be that of a property, as in {name: 1} or {name}.
func (s *site) mayBeKey(token syntax.Token) bool {
	previous, next := s.before(token.Start), s.after(token.End)
	if !among(previous.Text, "{ ,") || next.Text != ":" && (s.language == syntax.Go || !among(next.Text, ", }")) {
		return false
	}
	opener, found := s.opener(token.Start)
	return !found || opener.Text == "{"
}

// blockOf is the block in which const or let declares a name.
func (s *site) blockOf(name syntax.Token) (block extent, found bool) {
	keyword := s.before(name.Start)
	opener, isNested := s.opener(name.Start)
	if !among(keyword.Text, "const let") || s.before(keyword.Start).Text == "export" || !isNested || opener.Text != "{" {
		return extent{}, false
	}
	closer, found := s.closer(opener)
	return extent{opener.Start, closer.End}, found
}
