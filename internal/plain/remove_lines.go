package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var removeLines = kind{forms(unwanted(it), either(removable, needless, `(?P<order>remove|delete|drop|omit|rm)`, `(?:to be|to) (?P<order>removed?|deleted?)`,
	`(?:(?:left-?over|stray|forgotten) (?P<noun>debug)(?:ging)?(?: code| statement| output| line| log| print)?|(?P<noun>debug)(?:ging)? left-?overs?)`,
	`(?P<noun>commented[- ]out code|dead code)`, `duplicated? (?P<noun>import)`, `(?P<order>remove|delete) me`,
	`(?:no|avoid|(?:don'?t|do not) (?:leave|keep|commit|check in)) (?P<noun>commented(?:[- ]out)? code)`,
	`(?:stale|obsolete) (?P<noun>comment|todo)`)),
	func(s *site, w words) (repair.Candidate, error) {
		noun := w.word("noun")
		switch _, isPart := s.selection(); {
		case w.has("named") && !s.opensStatement(w):
			return refuse(errOtherKind)
		case w.isOpenQuestion() && !w.has("order") && (!hasWord(strings.ToLower(w.text), "unused") || !s.showsAllUses()):
			return refuse(errQuestion)
		case noun == "" && !w.has("named") && (w.follows || isPart || s.endsInComment() && !w.callsUnused()),
			// "Remove this." may speak of the keyword.
			strings.HasSuffix(strings.ToLower(strings.TrimSpace(s.request.Defect.Message)), "this.") && len(s.spareQualifiers()) > 0:
			return refuse(errAmbiguous)
		case among(noun, "comment javadoc todo") || strings.HasPrefix(noun, "commented"):
			return s.removeComment(noun)
		}
		target, err := s.wholeUnits(w)
		if err == nil && !s.fits(target, w) {
			err = errAmbiguous
		}
		if err != nil {
			return refuse(err)
		}
		return s.remove(target, w)
	}}

func (w words) callsUnused() bool { return strings.Contains(strings.ToLower(masked(w.text)), "used") }

// showsAllUses reports whether the file can answer "unused?" for the marked declaration.
func (s *site) showsAllUses() bool {
	return s.declaresOnMark() && !slices.ContainsFunc(s.codeIn(s.marked), func(token syntax.Token) bool {
		return among(token.Text, "public protected export _ __future__ serialVersionUID")
	})
}

// endsInComment reports whether the one marked line has both code and a comment, either of which "this" may mean.
func (s *site) endsInComment() bool {
	return s.first == s.last && len(s.codeIn(s.marked)) > 0 && len(s.commentsIn(s.marked)) > 0
}

// opensStatement reports whether the code that a comment names stands for a whole statement: what it calls, declares or imports.
func (s *site) opensStatement(w words) bool {
	code := s.codeIn(s.marked)
	if len(code) == 0 {
		return len(s.findInText(w.bare("named"))) > 0 && w.has("noun")
	}
	said := w.bare("named")
	for _, place := range append(s.find(said), s.find(strings.TrimSuffix(strings.TrimSuffix(said, "(...)"), "()"))...) {
		lead, last := s.codeIn(extent{code[0].Start, place.start}), s.before(place.end)
		isCallee := !slices.ContainsFunc(lead, func(token syntax.Token) bool {
			return token.Text != "." && (!isName(token.Text) || among(token.Text, operatorWords))
		}) &&
			(len(lead) == 0 || lead[len(lead)-1].Text == ".")
		rest := s.codeIn(extent{place.end, s.marked.end})
		if len(rest) > 0 && rest[0].Text == "(" {
			closer, _ := s.closer(rest[0])
			rest = s.codeIn(extent{max(closer.End, place.end), max(closer.End, s.marked.end)})
		}
		if isCallee && (len(rest) == 0 || len(rest) == 1 && rest[0].Text == ";" || isLogging(s.codeIn(place))) ||
			s.declares(last) && (s.isImport(last) && len(s.find(",")) == 0 || s.isSoleDeclaration(last)) {
			return true
		}
	}
	return false
}

func (s *site) isSoleDeclaration(name syntax.Token) bool {
	first := slices.IndexFunc(s.codeIn(s.marked), s.declares)
	return first >= 0 && s.codeIn(s.marked)[first] == name && !s.isImport(name) && s.after(name.End).Text != "," && s.after(name.End).Text != ")"
}

// fits reports whether some code is what a comment calls it.
func (s *site) fits(target extent, w words) bool {
	code, noun := s.codeIn(target), w.word("noun")
	has := func(words string) bool {
		return slices.ContainsFunc(code, func(token syntax.Token) bool { return among(token.Text, words) })
	}
	several := len(s.units(target)) > 1
	switch {
	case len(code) == 0 || s.dialect.IsProse():
		return among(noun, "line code block") || noun == "" || noun == "dead code"
	case several && !w.has("plural") && !among(noun, "code block") && noun != "" && noun != "dead code":
		return false
	case strings.Contains(noun, "import") || noun == "include":
		return !slices.ContainsFunc(code, func(token syntax.Token) bool { return !s.isImport(token) && token.Text != "import" && !has("require") })
	case strings.Contains(noun, "log") || strings.Contains(noun, "print") || strings.HasPrefix(noun, "debug") || noun == "sysout" || strings.HasPrefix(noun, "console"):
		return isLogging(code[:min(len(code), 7)]) || has("debugger breakpoint set_trace")
	case among(noun, "variable var local field member constant attribute declaration"):
		return slices.ContainsFunc(code, s.declares) && !among(code[0].Text, "for if try while") && (code[len(code)-1].Text != "}" || has("="))
	case among(noun, "method function func constructor ctor class"):
		return slices.ContainsFunc(code, s.declares) && (has("def class") || code[len(code)-1].Text == "}")
	case among(noun, "assertion assert"):
		return strings.Contains(strings.ToLower(s.text(target)), "assert")
	case noun == "call":
		return has("(") && !has(assignments+" return if") && (w.has("named") || strings.Count(s.text(target), "(") == 1 || isLogging(code))
	case noun == "assignment" || strings.HasPrefix(noun, "initiali"):
		return has(assignments) && !slices.ContainsFunc(code, s.declares)
	case noun == "" && !w.has("order") && !w.has("named"):
		// "Redundant" may be said of a cast, a modifier or a condition on the line, and "unused" of a call's result or argument.
		if w.callsUnused() && s.covering(target).Is("expression_statement", "ExprStmt", "call", "CallExpr") && !has(assignments) {
			return false
		}
		return !among(code[0].Text, "if for while package") && !has("await") && (code[0].Text != "@" || len(s.units(target)) == 0 || w.callsUnused()) && (!among(code[0].Text, "return throw") || len(code) <= 2) && len(s.starting("cast_expression")) == 0 &&
			(len(s.spareQualifiers()) == 0 || has("="))
	}
	return among(noun, "line statement code block") || noun == "" || noun == "dead code"
}

func (s *site) remove(target extent, w words) (repair.Candidate, error) {
	units := s.units(target)
	if err := s.objectionToRemoval(units); err != nil {
		return refuse(err)
	}
	var unit *syntax.Node
	if len(units) == 1 {
		unit = units[0]
	}
	variable, isCalledUnused := java.Resolve(unit.Child("declarator")), w.callsUnused()
	switch {
	case variable.IsLocal() && len(variable.Uses) == 0 && isCalledUnused && hasEffect(variable.Value):
		return s.byRuleAt(extentOf(variable.Name), "UnusedLocalVariable") // It keeps the call.
	case variable.IsLocal() && len(variable.Uses) > 0 && !isCalledUnused && (among(w.word("noun"), "variable var local") || w.has("named")):
		return s.inline(w)
	case variable == nil && isCalledUnused && !w.has("order") && s.assignsCall(target):
		return refuse(declined("side-effects: the value may be needed for what computing it does"))
	case unit.Is("ImportSpec") && slices.ContainsFunc(goImportNames(unit), func(name string) bool { return s.qualifiesElsewhere(name, nil) }):
		return refuse(declined("still-used: other code uses " + unit.Text()))
	case s.isJava() && unit.Is("import_declaration") && s.needsWildcard(java.ImportOf(unit)):
		return refuse(declined("still-used: other code uses " + java.ImportOf(unit).Path))
	case s.isJava() && unit != nil && java.IsTypeBody(unit.Parent), unit.Is("FuncDecl", "Field"):
		return offer("Remove the declaration.", s.withoutMember(unit))
	case target == s.marked:
		return offer("Remove the line.", s.wholeLines(s.first, s.last))
	}
	return offer("Remove the code.", s.cutWithComment(target))
}

// needsWildcard knows only the common classes of the JDK.
func (s *site) needsWildcard(all java.Import) bool {
	return all.Wildcard && slices.ContainsFunc(strings.Fields(jdkClasses[all.Path]), func(class string) bool {
		return s.mentions(class) && len(java.Imports(s.tree, class)) == 0
	})
}

// withoutMember takes a member's documentation with it, and the blank line that set a longer one apart.
func (s *site) withoutMember(member *syntax.Node) repair.Edit {
	whole := extentOf(member)
	if s.language == syntax.Go {
		for line := member.StartLine() - 1; line >= 1 && s.leadsIn(line); line-- {
			whole.start = s.lines.Start(line) + len(s.indentAt(s.lines.Start(line)))
		}
	} else if comment := java.Javadoc(member); comment != nil {
		whole.start = comment.Start
	}
	edit, first, last := s.cutWithComment(whole), s.lines.At(whole.start), member.EndLine()
	if first < last && edit.End == s.lines.Start(last+1) && s.isBlank(first-1) && s.isBlank(last+1) {
		edit.End = s.lines.Start(last + 2)
	}
	return edit
}

// hasEffect is true for a value that calls more than constructors and getters.
func hasEffect(value *syntax.Node) bool {
	for n := range value.All() {
		if n.Is("assignment_expression", "update_expression") || n.Is("method_invocation") && !getter().MatchString(java.Name(n)) {
			return true
		}
	}
	return false
}

// assignsCall is hasEffect for a declaration without Java's tree.
func (s *site) assignsCall(target extent) bool {
	code := s.codeIn(target)
	sign := slices.IndexFunc(code, func(token syntax.Token) bool { return among(token.Text, "= :=") })
	return sign > 0 && slices.ContainsFunc(code[:sign], s.declares) && slices.ContainsFunc(code[sign:], func(token syntax.Token) bool {
		return isName(token.Text) && s.after(token.End).Text == "(" && !isCapitalized(token.Text) && !getter().MatchString(token.Text)
	})
}

var getter = lazily(`^(?:(?:get|is|has|to|as|new)(?:[A-Z_]\w*)?|size|len|length|require|of|valueOf|format|trim|substring)$`)

// cutWithComment also takes the marked comments around the code, and the one that ends its line.
func (s *site) cutWithComment(target extent) repair.Edit {
	if s.source[target.start] <= ' ' {
		return target.with("")
	}
	for _, comment := range s.commentsIn(extent{min(s.marked.start, target.start), max(s.marked.end, s.lines.End(s.lines.At(target.end-1)))}) {
		if s.lines.At(comment.Start) == s.lines.At(comment.End-1) || s.marked.holds(extentOfToken(comment)) {
			target = extent{min(target.start, comment.Start), max(target.end, comment.End)}
		}
	}
	edit := s.cut(target)
	if whole := s.wholeLines(s.first, s.last); s.marked.holds(target) && strings.TrimSpace(s.text(s.marked)) == s.text(target) {
		return whole
	}
	return edit
}

// objectionToRemoval says why the code would not compile without some statements.
func (s *site) objectionToRemoval(units []*syntax.Node) error {
	if len(units) == 0 {
		return nil
	}
	last, list := units[len(units)-1], units[0].Parent
	if s.language == syntax.Python && list.Is("block") && len(list.NamedChildren()) == len(units) {
		return wouldBreak("the block would be empty")
	}
	if last.Is("ReturnStmt") && len(last.Children) > 0 && list.Parent.Is("FuncDecl", "FuncLit") {
		return wouldBreak("the function would not return")
	}
	if !s.isJava() {
		return nil
	}
	method := java.Function(last)
	if java.Completes(last) == java.No && !last.Is("break_statement", "continue_statement") && method.Is("method_declaration") && !method.Child("type").Is("void_type") {
		previous, final := units[0].Previous(), java.Statements(method.Child("body"))
		if len(final) > 0 && java.Contains(final[len(final)-1], last) && (!java.IsStatement(previous) || java.Completes(previous) != java.No) {
			return wouldBreak("the method would not return")
		}
	}
	for _, unit := range units {
		variable := java.Resolve(java.First(unit).Child("left"))
		if variable != nil && variable.Value == nil && len(variable.Writes) == 1 &&
			(variable.IsFinal() || variable.Declaration.Is("local_variable_declaration") && len(variable.Uses) > 1) {
			return wouldBreak(variable.Name.Text() + " would have no value")
		}
	}
	return nil
}
