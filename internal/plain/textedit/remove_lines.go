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

func removeLines(s Site, intent english.Remove) (repair.Candidate, error) {
	_, isPart := s.Selection()
	// "This" may mean either the code of a line or the comment after it.
	endsInComment := s.First == s.Last && len(s.MarkedCode()) > 0 && len(s.CommentsIn(s.Marked)) > 0
	switch {
	case intent.Named != "" && !opensStatement(s, intent.Subject):
		return refuse(marked.ErrNoFit)
	case intent.Asked && (!intent.CallsUnused && !intent.Noun.IsImport() || !showsAllUses(s)):
		return refuse(english.ErrQuestion)
	case intent.Noun == "" && intent.Named == "" && (intent.Follows || isPart || endsInComment && !intent.CallsUnused):
		return refuse(marked.ErrAmbiguous)
	case intent.Noun.IsComment():
		return removeComment(s.Code, intent.Noun)
	}
	target, err := wholeUnits(s, intent.Noun)
	if err != nil {
		return refuse(err)
	}
	if !fits(s, target, intent) {
		return refuse(marked.ErrAmbiguous)
	}
	return s.Remove(target, unitsIn(s, target), intent)
}

// showsAllUses reports whether the file can answer "unused?" for the marked declaration.
func showsAllUses(s Site) bool {
	return s.declaresOnMark() && !marked.Has(s.MarkedCode(), "public protected export _ __future__ serialVersionUID")
}

// opensStatement reports whether the code that a comment names stands for a whole statement: what it calls, declares or imports.
func opensStatement(s Site, subject english.Subject) bool {
	code, said := s.MarkedCode(), subject.Named.Bare()
	if len(code) == 0 {
		return len(s.FindInText(said)) > 0 && subject.Noun != ""
	}
	firstDeclared := marked.TokenAt(code, slices.IndexFunc(code, s.Declares))
	return slices.ContainsFunc(append(s.Find(said), s.Find(withoutArguments(said))...), func(place marked.Range) bool {
		name := s.Before(place.End)
		if isImport(s.File, name) && s.Declares(name) {
			return !s.Holds(",")
		}
		return isWholeCall(s.Code, place) || name == firstDeclared && !among(s.After(name.End).Text, ", )")
	})
}

// isWholeCall reports whether the marked code is one call, and a place is what it calls.
func isWholeCall(c *marked.Code, place marked.Range) bool {
	lead := c.CodeIn(between(c.MarkedCode()[0].Start, place.Start))
	breaksPath := func(token syntax.Token) bool {
		return token.Text != "." && (!marked.IsName(token.Text) || among(token.Text, operatorWords))
	}
	if slices.ContainsFunc(lead, breaksPath) || len(lead) > 0 && lead[len(lead)-1].Text != "." {
		return false
	}
	rest := c.CodeIn(between(place.End, c.Marked.End))
	if len(rest) > 0 && rest[0].Text == "(" {
		closer, _ := c.Closer(rest[0])
		rest = c.CodeIn(between(max(closer.End, place.End), max(closer.End, c.Marked.End)))
	}
	return len(rest) == 0 || len(rest) == 1 && rest[0].Text == ";" || isLogging(c.CodeIn(place))
}

// fits reports whether some code is what a comment calls it.
func fits(s Site, target marked.Range, intent english.Remove) bool {
	code, noun := s.CodeIn(target), intent.Noun
	if len(code) == 0 || s.Dialect.IsProse() {
		return noun.IsVague() || noun == "line"
	}
	switch {
	case len(unitsIn(s, target)) > 1 && !intent.Plural && !noun.IsVague():
		return false
	case noun.IsImport():
		isOther := func(token syntax.Token) bool { return !isImport(s.File, token) && token.Text != "import" }
		return marked.Has(code, "require") || !slices.ContainsFunc(code, isOther)
	case noun.IsLogging():
		return isLogging(code[:min(len(code), 7)]) || marked.Has(code, "debugger breakpoint set_trace")
	case noun.IsVariable():
		return declaresVariable(s, code)
	case noun.HasBody():
		return slices.ContainsFunc(code, s.Declares) && (marked.Has(code, "def class") || endsInBrace(code))
	case noun.Is("assertion assert"):
		return strings.Contains(strings.ToLower(s.Text(target)), "assert")
	case noun == "call":
		return isTheCall(s, target, intent)
	case noun.IsAssignment():
		return marked.Has(code, assignments) && !slices.ContainsFunc(code, s.Declares)
	case noun == "" && !intent.Ordered && intent.Named == "":
		return !mayMeanAPart(s, target, intent.CallsUnused)
	}
	return noun.IsVague() || noun.Is("line statement")
}

func endsInBrace(code []syntax.Token) bool { return code[len(code)-1].Text == "}" }

func declaresVariable(s Site, code []syntax.Token) bool {
	opensStatement := among(code[0].Text, "for if try while")
	return slices.ContainsFunc(code, s.Declares) && !opensStatement && (!endsInBrace(code) || marked.Has(code, "="))
}

// isTheCall reports whether some code is a call and no more, and leaves no doubt which call is meant.
func isTheCall(s Site, target marked.Range, intent english.Remove) bool {
	code := s.CodeIn(target)
	isSingledOut := intent.Named != "" || strings.Count(s.Text(target), "(") == 1 || isLogging(code)
	return marked.Has(code, "(") && !marked.Has(code, assignments+" return if") && isSingledOut
}

// mayMeanAPart reports whether "redundant" may be said of a keyword or a condition, or "unused" of a call's result or argument.
func mayMeanAPart(s Site, target marked.Range, callsUnused bool) bool {
	code := s.CodeIn(target)
	isCall := s.Covering(target).Is("expression_statement", "ExprStmt", "call", "CallExpr") && !marked.Has(code, assignments)
	isAnnotated := code[0].Text == "@" && len(unitsIn(s, target)) > 0
	return callsUnused && isCall || !callsUnused && isAnnotated || among(code[0].Text, "if for while package") ||
		marked.Has(code, "await") || among(code[0].Text, "return throw") && len(code) > 2
}

// Remove implements Grammar.
func (t Tokens) Remove(target marked.Range, units []*syntax.Node, intent english.Remove) (repair.Candidate, error) {
	if len(units) > 0 {
		last, list := units[len(units)-1], units[0].Parent
		if t.Language() == syntax.Python && list.Is("block") && len(list.NamedChildren()) == len(units) {
			return refuse(repair.WouldBreak.Because("the block would be empty"))
		}
		if last.Is("ReturnStmt") && len(last.Children) > 0 && list.Parent.Is("FuncDecl", "FuncLit") {
			return refuse(repair.WouldBreak.Because("the function would not return"))
		}
	}
	if (intent.CallsUnused || intent.Noun.IsVariable()) && t.storesAnEffect(target) {
		return refuse(repair.SideEffects.Because("the value may be needed for what computing it does"))
	}
	return Site{t.Code, t}.replaced("Remove the code.", CutWithComments(t.Code, target))
}

var onlyComputes = regexp.MustCompile(`^(?:len|str|int|float|bool|list|dict|set|tuple|make|new|require)$`)

// storesAnEffect reports whether a declaration's value calls a function, which may do anything whatever its name.
func (t Tokens) storesAnEffect(target marked.Range) bool {
	code := t.CodeIn(target)
	sign := marked.Index(code, "= :=")
	return sign > 0 && slices.ContainsFunc(code[:sign], t.Declares) && slices.ContainsFunc(code[sign:], func(token syntax.Token) bool {
		isPure := onlyComputes.MatchString(token.Text) && !isDotted(t.File, token) || among(token.Text, keywords)
		return marked.IsName(token.Text) && isCalled(t.File, token) && !isPure
	})
}

// CutWithComments deletes code with the marked comments around it, and the one that ends its line.
func CutWithComments(c *marked.Code, target marked.Range) repair.Edit {
	if target == c.Marked {
		return c.WholeLines(c.First, c.Last)
	}
	if c.Whole[target.Start] <= ' ' {
		return target.With("")
	}
	nearby := between(min(c.Marked.Start, target.Start), max(c.Marked.End, c.Lines.End(c.Lines.At(target.End-1))))
	for _, comment := range c.CommentsIn(nearby) {
		if c.Lines.At(comment.Start) == c.Lines.At(comment.End-1) || c.Marked.Holds(marked.OfToken(comment)) {
			target = between(min(target.Start, comment.Start), max(target.End, comment.End))
		}
	}
	if c.Marked.Holds(target) && strings.TrimSpace(c.Text(c.Marked)) == c.Text(target) {
		return c.WholeLines(c.First, c.Last)
	}
	return c.Cut(target)
}
