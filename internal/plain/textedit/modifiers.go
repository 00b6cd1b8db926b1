package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	visibilities = "public protected private internal"
	// allModifiers are in their customary order.
	allModifiers = visibilities + " abstract static final readonly transient volatile synchronized"
)

// modifiersOf lists, by the files' extensions, the modifiers that a language writes before a declaration.
var modifiersOf = map[string]string{
	"java groovy":    "public protected private abstract static final transient volatile synchronized",
	"cs":             "public protected private internal abstract static readonly volatile",
	"kt kts":         "public protected private internal abstract",
	"scala":          "protected private abstract final",
	"swift":          "public private internal static final",
	"php":            "public protected private abstract static final readonly",
	"ts tsx":         "public protected private abstract static readonly",
	"js jsx mjs cjs": "static",
	"dart":           "static",

	"c h cc cpp cxx hpp": "static volatile",
}

// Sort is what kind of thing a declaration declares.
type Sort string

// The sorts.
const (
	Class       Sort = "class"
	Constructor Sort = "constructor"
	Method      Sort = "method"
	Field       Sort = "field"
	Variable    Sort = "variable"
	Parameter   Sort = "parameter"
)

// sortsOfNoun says which declarations a noun may mean.
var sortsOfNoun = map[english.Noun][]Sort{
	"method": {Method, Constructor}, "function": {Method}, "func": {Method}, "constructor": {Constructor}, "ctor": {Constructor},
	"class": {Class}, "field": {Field}, "member": {Field, Method}, "constant": {Field, Variable}, "attribute": {Field},
	"variable": {Variable, Field, Parameter}, "var": {Variable, Field, Parameter}, "local": {Variable},
	"parameter": {Parameter}, "param": {Parameter}, "argument": {Parameter}, "arg": {Parameter},
}

// IsMeantBy reports whether a comment's noun and name fit a declaration.
func (sort Sort) IsMeantBy(subject english.Subject, name string) bool {
	said, _, _ := strings.Cut(subject.Named.Bare(), "(")
	fitsNoun := subject.Noun == "" || subject.Noun.Is("line declaration") || slices.Contains(sortsOfNoun[subject.Noun], sort)
	return fitsNoun && (said == "" || said == name)
}

// CanHave reports whether a modifier suits declarations of a sort in a file's language.
func (sort Sort) CanHave(f *marked.File, modifier string) bool {
	suits := !among(modifier, "transient volatile readonly abstract")
	switch sort {
	case Variable, Parameter:
		suits = modifier == "final"
	case Constructor:
		suits = among(modifier, visibilities)
	case Field:
		suits = !among(modifier, "abstract synchronized")
	case Class:
		suits = among(modifier, visibilities+" abstract static final")
	}
	for extensions, words := range modifiersOf {
		if f.HasExtension(extensions) {
			return suits && among(modifier, words)
		}
	}
	return false
}

// head is the part of a declaration up to its name.
type head struct {
	sort      Sort
	name      string
	modifiers []syntax.Token
	// rest is what follows the modifiers.
	rest syntax.Token
}

// headOf reads a marked line that opens like a declaration in one of the languages with braces.
func headOf(c *marked.Code) (h head, found bool) {
	code := c.CodeIn(c.Line(c.First))
	if len(code) < 2 || c.Dialect.LineComment != "//" || c.Language() == syntax.Go {
		return head{}, false
	}
	count := slices.IndexFunc(code, func(token syntax.Token) bool { return !among(token.Text, allModifiers) })
	if count < 0 || len(c.MarkedCode()) > len(code) && code[len(code)-1].Text != "{" {
		return head{}, false
	}
	rest := code[count:]
	end := marked.Index(rest, "( = ; { : extends implements")
	if end < 1 || !marked.IsName(rest[end-1].Text) || among(rest[0].Text, operatorWords+" "+importWords) ||
		count == 0 && (end < 2 || !followsType(rest[end-2], rest[end-1])) {
		return head{}, false
	}
	// Without a tree, a variable looks like a field that has no modifier.
	h = head{Field, rest[end-1].Text, code[:count], rest[0]}
	switch {
	case among(rest[0].Text, "class interface enum record struct object"):
		h.sort = Class
	case rest[end].Text == "(" && end == 1 && marked.IsCapitalized(h.name):
		h.sort = Constructor
	case rest[end].Text == "(":
		h.sort = Method
	}
	return h, true
}

// isNoMember judges whether a declaration stands in a function, or in a script outside a class.
func (h head) isNoMember(f *marked.File) bool {
	if f.HasExtension(scripts+" php") && among(h.rest.Text, "export const let var class interface type") ||
		f.HasExtension(scripts) && h.rest.Text == "function" {
		return true
	}
	opener, isNested := f.Opener(h.rest.Start)
	if !isNested || marked.Has(f.LineOf(opener), "class object struct record") {
		return false
	}
	return f.Before(opener.Start).Text == ")" || marked.Has(f.LineOf(opener), "fun func def function")
}

func setModifiers(c *marked.Code, intent english.SetModifiers) (repair.Candidate, error) {
	h, found := headOf(c)
	if !found || !h.sort.IsMeantBy(intent.Subject, h.name) && (h.sort != Field || !Variable.IsMeantBy(intent.Subject, h.name)) {
		return refuse(marked.ErrNoFit)
	}
	drop := intent.Drop
	if intent.PackageAccess {
		if !c.HasExtension("java") {
			return refuse(marked.ErrNoFit)
		}
		drop = strings.Fields(visibilities)
	}
	var edits []repair.Edit
	for _, token := range h.modifiers {
		if slices.Contains(drop, token.Text) {
			edits = append(edits, c.Cut(marked.OfToken(token)))
		}
	}
	order := strings.Fields(allModifiers)
	for i, word := range order {
		if !slices.Contains(intent.Add, word) || marked.Has(h.modifiers, word) {
			continue
		}
		if !h.sort.CanHave(c.File, word) || h.isNoMember(c.File) && (word != "final" || !c.HasExtension("java")) {
			return refuse(marked.ErrNoFit)
		}
		edits = append(edits, h.with(word, order[i:]))
	}
	if len(edits) == 0 {
		return refuse(marked.ErrAlreadySo)
	}
	return offer("Change the modifiers of "+h.name+".", edits...)
}

// with writes a modifier in the place of the old visibility, or before those that follow it by custom.
func (h head) with(word string, later []string) repair.Edit {
	if old := marked.Index(h.modifiers, visibilities); old >= 0 && among(word, visibilities) {
		return marked.OfToken(h.modifiers[old]).With(word)
	}
	next := h.rest
	if index := marked.Index(h.modifiers, strings.Join(later, " ")); index >= 0 {
		next = h.modifiers[index]
	}
	return between(next.Start, next.Start).With(word + " ")
}

// declareConstant serves the languages in which another keyword declares what cannot change.
func declareConstant(s Site, keyword string) (repair.Candidate, error) {
	if keyword == "const" && !s.HasExtension(scripts) || keyword == "val" && !s.HasExtension("kt kts scala") {
		return refuse(marked.ErrNoFit)
	}
	place, err := s.OnlyRange(append(s.Find("let"), s.Find("var")...))
	if err != nil {
		return refuse(err)
	}
	name := s.After(place.End)
	rest := s.CodeIn(between(name.End, max(name.End, s.Lines.End(s.Lines.At(name.Start)))))
	opensAnother := func(token syntax.Token) bool {
		return token.Text == "," && marked.IsBalanced(s.CodeIn(between(name.End, token.Start)))
	}
	isReassigned := func(use marked.Range) bool { return use.Start > name.Start && isAssigned(s.File, use) }
	switch {
	case !marked.IsName(name.Text) || !marked.Has(rest, "= of in") || slices.ContainsFunc(rest, opensAnother):
		return refuse(marked.ErrAmbiguous)
	case keyword == "const" && s.Text(place) == "var" && isReadAfterItsBlock(s.File, name):
		return refuse(repair.WouldBreak.Because(name.Text + " may be used outside its block"))
	case slices.ContainsFunc(s.Uses(name), isReassigned):
		return refuse(repair.WouldBreak.Because(name.Text + " is assigned again"))
	}
	return offer("Declare "+name.Text+" with "+keyword+".", place.With(keyword))
}

func isReadAfterItsBlock(f *marked.File, name syntax.Token) bool {
	opener, isNested := f.Opener(name.Start)
	closer, isClosed := f.Closer(opener)
	return isNested && isClosed && among(f.LineOf(opener)[0].Text, "if else for while do try catch switch }") &&
		readsName(f.CodeIn(between(closer.End, len(f.Whole))), name.Text)
}

var assignedAfter = regexp.MustCompile(`^\s*(?:\+\+|--|(?:[-+*/%&|^?]{0,2}|<<|>>>?)=[^=>])`)

// isAssigned judges by the tokens around a name, which may stand in a pattern such as [a, b] = pair.
func isAssigned(f *marked.File, name marked.Range) bool {
	opener, isNested := f.Opener(name.Start)
	closer, _ := f.Closer(opener)
	inPattern := isNested && among(opener.Text, "[ {") && !marked.IsName(f.Before(opener.Start).Text) && f.After(closer.End).Text == "="
	return inPattern || assignedAfter.MatchString(f.Whole[name.End:]) || among(f.Before(name.Start).Text, "++ --")
}

// decorate serves Python.
func decorate(c *marked.Code, intent english.Annotate) (repair.Candidate, error) {
	name, _, _ := strings.Cut(intent.Annotation, "(")
	if !isPath(name) || among(name, keywords) {
		return refuse(marked.ErrNoFit)
	}
	definition, err := c.OnlyNode(c.Starting("function_definition", "class_definition"))
	if err != nil {
		return refuse(err)
	}
	firstParameter := c.After(c.After(definition.Child("name").End).End)
	edit := between(definition.Start, definition.Start).With("@" + intent.Annotation + "\n" + c.IndentAt(definition.Start))
	switch {
	case strings.HasPrefix(strings.TrimSpace(c.Lines.Text(max(definition.StartLine()-1, 1))), "@"+name):
		return refuse(marked.ErrAlreadySo)
	case among(name, "staticmethod classmethod") && firstParameter.Text == "self":
		return refuse(repair.WouldBreak.Because("the parameter self would have to change too"))
	}
	if err := knowsPythonNames(c.File, []repair.Edit{edit}); err != nil {
		return refuse(err)
	}
	return offer("Add @"+name+".", edit)
}
