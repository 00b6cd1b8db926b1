package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var rename = kind{forms(either(
	`re-?name(?: `+it+`)?? ?(?:to|as|into|[-=]>|:) ?`+newCode, `(?:call|name) `+it+` `+newCode, `re-?name(?: it| this)? (?P<new>`+"`[^`]+`)",
	subject+should+` be (?:named|called|renamed(?: to| as)?) `+newCode, `change (?:the |its )?(?:variable |method |parameter |field )?name to `+newCode,
	`(?:the )?(?:variable |method |parameter |field )?name `+should+` be `+newCode, `(?:a )?better name(?: (?:is|would be)|:) `+newCode, newCode+` (?:is|would be) a better name`)),
	func(s *site, w words) (repair.Candidate, error) {
		name, old := strings.TrimSuffix(w.bare("new"), "()"), strings.TrimSuffix(w.bare("named"), "()")
		// "Call it once" and "should be called first" give no name.
		if !isName(name) || caseStyle().MatchString(name) || !w.isCode("new") && (among(strings.ToLower(name), vagueNames) || manner().MatchString(w.text) ||
			!strings.Contains(strings.ToLower(w.text), "name") && len(s.find("(")) > 0 && !s.declaresOnMark()) {
			return refuse(errOtherKind)
		}
		var found []syntax.Token
		for _, token := range s.codeIn(s.marked) {
			if (token.Text == old || old == "" && s.declares(token) && s.isSort(token, w)) && !slices.ContainsFunc(found, func(t syntax.Token) bool { return t.Text == token.Text }) {
				found = append(found, token)
			}
		}
		if len(found) > 1 && old == "" {
			found = s.likeliest(found, name, strings.HasSuffix(w.bare("new"), "()") || verbName().MatchString(name))
		}
		token, err := only(s, found, extentOfToken)
		if err != nil {
			return refuse(err)
		}
		return s.rename(token, name)
	}}

var (
	caseStyle = lazily(`(?i)^(?:(?:lower|upper|screaming)_?)?(?:camel|snake|pascal|kebab|title|upper|lower|mixed|all)_?(?:case|caps)$`)
	// manner says how to name or call something: "name it clearly", "rename as discussed", "the name should be shorter".
	manner = lazily(`(?i)\w{3}ly$|\bas \w+(?:ed|ate)$|\bname \w+ be \w+$`)
)

var verbName = lazily(`^(?:get|set|compute|calculate|create|build|make|find|load|save|read|write|parse|add|remove|update|check|validate|handle|to|fetch|init)[A-Z_]`)

const vagueNames = "it this that something better well once twice first last again earlier later before after here there below above instead too " +
	"only always out off back match plural singular clarify disambiguate distinguish necessary"

func (s *site) declaresOnMark() bool { return slices.ContainsFunc(s.codeIn(s.marked), s.declares) }

func (s *site) isSort(name syntax.Token, w words) bool {
	isFunction := s.after(name.End).Text == "("
	switch noun := w.word("noun"); {
	case noun == "":
		return true
	case s.isJava() && len(s.tree.Errors) == 0:
		return slices.ContainsFunc(s.heads(w), func(h head) bool { return h.name == name.Text })
	default:
		return isFunction == among(noun, "method function func")
	}
}

// likeliest keeps, of several declared names, the one that shares a word with the new name.
func (s *site) likeliest(names []syntax.Token, name string, isFunction bool) []syntax.Token {
	kept := slices.DeleteFunc(slices.Clone(names), func(token syntax.Token) bool {
		if isFunction {
			return s.after(token.End).Text != "("
		}
		return likeness(token.Text, name) < similarNames
	})
	if len(kept) == 1 {
		return kept
	}
	return names
}

// isLocalElsewhere reports whether a token is a Java local variable that none of some places can see.
func (s *site) isLocalElsewhere(token syntax.Token, places []extent) bool {
	variable := java.Resolve(s.javaNode(token))
	return variable.IsLocal() && !slices.ContainsFunc(places, extentOf(variable.Scope).holds)
}

// rename changes a name in its whole scope, or declines.
func (s *site) rename(old syntax.Token, name string) (repair.Candidate, error) {
	if among(name, keywords) && (s.language != syntax.Java || among(name, javaKeywords)) {
		return refuse(wouldBreak(name + " is a keyword"))
	}
	find := s.localPlaces
	if s.isJava() {
		find = s.javaPlaces
	}
	places, scope, err := find(old)
	if err != nil {
		return refuse(err)
	}
	if old.Text == "_" || name == "_" && len(places) > 1 {
		return refuse(wouldBreak("_ stands for a value that is not used"))
	}
	isCall := s.after(old.End).Text == "("
	for _, token := range s.codeIn(scope) {
		isMember := scope == extent{0, len(s.source)}
		if token.Text != name || isMember && s.isLocalElsewhere(token, places) {
			continue
		}
		if (isMember || s.before(token.Start).Text != ".") && (!s.isJava() || isCall == (s.after(token.End).Text == "(")) {
			return refuse(declined("name-taken: " + name + " already means something here"))
		}
	}
	var edits []repair.Edit
	for _, place := range places {
		edits = append(edits, place.with(name))
	}
	return offer("Rename "+old.Text+" to "+name+".", edits...)
}
