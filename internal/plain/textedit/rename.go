package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var (
	errUnknownScope = repair.UnknownScope.Because("not every use of the name can be found")
	errVisible      = repair.VisibleName.Because("other files may use the name")
)

func rename(s Site, intent english.Rename) (repair.Candidate, error) {
	if !marked.IsName(intent.To) || intent.MayMeanCall && s.Holds("(") && !s.declaresOnMark() {
		return refuse(marked.ErrNoFit)
	}
	old := strings.TrimSuffix(intent.Named.Bare(), "()")
	var found []syntax.Token
	for _, token := range s.MarkedCode() {
		isMeant := (token.Text == old || old == "" && s.Declares(token)) && fitsNoun(s.File, token, intent.Noun)
		isAgain := slices.ContainsFunc(found, func(other syntax.Token) bool {
			return other.Text == token.Text && isCalled(s.File, other) == isCalled(s.File, token)
		})
		if isMeant && !isAgain {
			found = append(found, token)
		}
	}
	if _, isPart := s.Selection(); old == "" && !isPart {
		found = likeliest(s.File, found, intent)
	}
	token, err := marked.Only(s.Code, found, marked.OfToken)
	if err != nil {
		return refuse(err)
	}
	if old == "" && intent.Noun == "" && !isCalled(s.File, token) && suitsACallee(s.Code, token, intent) {
		return refuse(marked.ErrAmbiguous)
	}
	return s.Rename(token, intent.To)
}

func fitsNoun(f *marked.File, name syntax.Token, noun english.Noun) bool {
	opener, _ := f.Opener(name.Start)
	switch {
	case noun == "" || noun.Is("line declaration member"):
		return true
	case noun == "class":
		return marked.IsCapitalized(name.Text)
	case noun == "receiver":
		return f.Before(opener.Start).Text == "func" && f.After(opener.End) == name
	case noun.Is("parameter param argument arg"):
		return opener.Text == "(" && !isCalled(f, name)
	}
	return isCalled(f, name) == noun.Is("method function func call")
}

// likeliest keeps, of several declared names, the one that the new name is meant for. In doubt it keeps them all.
func likeliest(f *marked.File, names []syntax.Token, intent english.Rename) []syntax.Token {
	alike := slices.DeleteFunc(slices.Clone(names), func(name syntax.Token) bool { return !resembles(name.Text, intent.To) })
	function := slices.IndexFunc(names, func(name syntax.Token) bool { return isCalled(f, name) })
	if function < 0 {
		if len(alike) == 1 && likeness(alike[0].Text, intent.To) >= similarNames {
			return alike
		}
		return names
	}
	// A function is often named for its parameter, as in formatTitle(title), so a shared word does not tell the two apart.
	onlyFunctionIsAlike := len(alike) == 1 && alike[0] == names[function]
	isVerbal := english.IsVerbal(intent.To)
	keepsItsVerb := isVerbal && slices.Index(partsOf(names[function].Text), partsOf(intent.To)[0]) == 0
	switch {
	case intent.AsCall, keepsItsVerb, isVerbal && len(alike) == 0,
		onlyFunctionIsAlike && (isVerbal || likeness(alike[0].Text, intent.To) >= misspelled):
		return names[function : function+1]
	case len(alike) == 1 && !onlyFunctionIsAlike && !isVerbal && respells(alike[0].Text, intent.To):
		return alike
	}
	return names
}

// respells reports whether a new name spells out or corrects an old one, word for word.
func respells(old, name string) bool {
	return slices.EqualFunc(partsOf(old), partsOf(name), func(a, b string) bool { return likeness(a, b) >= similarNames })
}

// suitsACallee reports whether a new name may be meant for a function that the line calls, and not for the variable that it declares.
func suitsACallee(c *marked.Code, variable syntax.Token, intent english.Rename) bool {
	calls := slices.ContainsFunc(c.MarkedCode(), func(token syntax.Token) bool {
		return isCalled(c.File, token) && marked.IsName(token.Text) && !marked.IsCapitalized(token.Text) && !among(token.Text, keywords)
	})
	return calls && (intent.AsCall || english.IsVerbal(intent.To) && !english.IsVerbal(variable.Text))
}

// Rename implements Grammar. It knows only local variables that are declared once in their scope.
func (t Tokens) Rename(old syntax.Token, name string) (repair.Candidate, error) {
	if among(name, keywords) {
		return refuse(repair.WouldBreak.Because(name + " is a keyword"))
	}
	scope, isLocal := t.scopeOf(old)
	if t.Root == nil && t.HasExtension(scripts) {
		scope, isLocal = blockOf(t.File, old)
	}
	if !isLocal {
		return refuse(errVisible)
	}
	uses, err := t.localUses(old.Text, scope)
	if err != nil {
		return refuse(err)
	}
	if old.Text == "_" || name == "_" && len(uses) > 1 {
		return refuse(repair.WouldBreak.Because("_ stands for a value that is not used"))
	}
	if slices.ContainsFunc(t.CodeIn(scope), func(token syntax.Token) bool { return token.Text == name && !isDotted(t.File, token) }) {
		return refuse(repair.NameTaken.Because(name + " already means something here"))
	}
	var edits []repair.Edit
	for _, use := range uses {
		edits = append(edits, marked.OfToken(use).With(name))
	}
	return offer("Rename `"+old.Text+"` to `"+name+"`.", edits...)
}

func (t Tokens) localUses(name string, scope marked.Range) (uses []syntax.Token, err error) {
	if t.Covering(scope).HasError() {
		return nil, errUnknownScope
	}
	isPython := t.Language() == syntax.Python
	for _, token := range t.CodeIn(scope) {
		node := t.Covering(marked.OfToken(token))
		switch {
		case t.interpolates(token, name, true):
			return nil, errUnknownScope
		case token.Text != name || isDotted(t.File, token) || node != nil && node.Field == "name" && node.Parent.Is("keyword_argument"):
			continue
		case isPython && isVisibleInPython(node):
			return nil, errVisible
		case !isPython && (mayBeKey(t.File, token) || t.Declares(token) != (len(uses) == 0)):
			return nil, errUnknownScope
		}
		uses = append(uses, token)
	}
	if !slices.ContainsFunc(uses, t.Declares) {
		return nil, errUnknownScope
	}
	return uses, nil
}

// isVisibleInPython is true for a parameter too, which callers may name.
func isVisibleInPython(name *syntax.Node) bool {
	return name.Enclosing("parameters", "global_statement", "nonlocal_statement", "import_statement", "import_from_statement") != nil ||
		name.Enclosing("class_definition", "function_definition").Is("class_definition")
}

// mayBeKey reports whether a name may be that of a property, as in {name: 1} or {name}.
func mayBeKey(f *marked.File, token syntax.Token) bool {
	if !among(f.Before(token.Start).Text, "{ ,") || !among(f.After(token.End).Text, ": , }") {
		return false
	}
	opener, found := f.Opener(token.Start)
	return !found || opener.Text == "{"
}

// blockOf is the block in which const or let declares a name.
func blockOf(f *marked.File, name syntax.Token) (block marked.Range, found bool) {
	keyword := f.Before(name.Start)
	opener, isNested := f.Opener(name.Start)
	if !among(keyword.Text, "const let") || f.Before(keyword.Start).Text == "export" || !isNested || opener.Text != "{" {
		return marked.Range{}, false
	}
	closer, found := f.Closer(opener)
	return between(opener.Start, closer.End), found
}
