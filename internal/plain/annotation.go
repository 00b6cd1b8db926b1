package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const annotation = "(?:(?P<new>`@[^`]+`|@\\w+)(?: annotations?| decorator)?|(?P<new>override|deprecated|nullable) annotation|(?P<new>override))"

var addAnnotation = kind{forms(wanted(the+annotation+onIt), either(
	"\\+? ?(?P<new>(?-i:@Override|@Nullable|@No[nt][nN]ull|@Deprecated|@VisibleForTesting|@Test|@FunctionalInterface))",
	`(?:annotate|mark|decorate)(?: `+it+`)?? (?:with|as) `+annotation, subject+should+` (?:have(?: an?)?|be(?: (?:annotated|marked)(?: with| as)?)?) `+annotation)),
	func(s *site, w words) (repair.Candidate, error) {
		code := strings.TrimPrefix(w.code("new"), "@")
		if s.language == syntax.Java && among(code, "override deprecated nullable") {
			code = strings.ToUpper(code[:1]) + code[1:]
		}
		name, _, _ := strings.Cut(code, "(")
		if !isName(java.SimpleName(name)) || among(name, keywords) || strings.Contains(code, "...") || !strings.HasSuffix(code, ")") && code != name || code == "SuppressWarnings" {
			return refuse(errOtherKind)
		}
		h, err := s.annotated(w, name)
		if err != nil {
			return refuse(err)
		}
		switch line := s.lines.At(h.start); {
		case slices.ContainsFunc(s.codeIn(h.extent), func(token syntax.Token) bool { return token.Text == name && s.before(token.Start).Text == "@" }),
			h.node == nil && strings.HasPrefix(strings.TrimSpace(s.lines.Text(max(line-1, 1))), "@"+name):
			return refuse(errAlreadySo)
		case name == "Override" && h.has("static private"):
			return refuse(wouldBreak("a static or private method overrides none"))
		case h.sort == "parameter" || h.start != s.lines.Start(line)+len(s.indentAt(h.start)):
			return offer("Add @"+name+".", java.Insert(h.start, "@"+code+" "))
		}
		return offer("Add @"+name+".", java.Insert(h.start, "@"+code+"\n"+s.indentAt(h.start)))
	}}

// annotated is the declaration that an annotation is meant for.
func (s *site) annotated(w words, name string) (head, error) {
	if s.language == syntax.Python {
		definition, err := s.onlyNode(s.starting("function_definition", "class_definition"))
		if err != nil {
			return head{}, err
		}
		if first := s.after(s.after(definition.Child("name").End).End); among(name, "staticmethod classmethod") && first.Text == "self" {
			return head{}, wouldBreak("the parameter self would have to change too")
		}
		return head{extent: extent{definition.Start, definition.Start}}, nil
	}
	if !isCapitalized(java.SimpleName(name)) {
		return head{}, errOtherKind // A person, or a tag of a documentation comment.
	}
	// An annotation about null suits a method and its parameters alike.
	suitsParameters := w.has("noun") || w.has("named") || strings.Contains(strings.ToLower(name), "null")
	return s.onlyHead(slices.DeleteFunc(s.heads(w), func(h head) bool {
		return among(name, "Override Test") && h.sort != "method" || h.sort == "parameter" && !suitsParameters ||
			strings.Contains(strings.ToLower(name), "null") && h.node.Child("type").Is("void_type", "integral_type", "boolean_type", "floating_point_type")
	}))
}
