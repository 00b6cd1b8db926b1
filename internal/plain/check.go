package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// check holds every kind's edits to the same demands: the file still parses, every name that it uses is still
// declared, and the new code brings no name that is not. It adds what Go's imports need.
func (s *site) check(candidate repair.Candidate) (repair.Candidate, error) {
	edits, err := s.withKnownNames(candidate.Edits)
	if err == nil {
		err = s.checkDeclarations(edits)
	}
	if err == nil && s.language == syntax.Go {
		edits, err = s.withoutUnusedImports(edits)
	}
	if err == nil {
		err = s.checkSyntax(edits)
	}
	if err != nil {
		return refuse(err)
	}
	return offer(candidate.Summary, edits...)
}

func (s *site) checkSyntax(edits []repair.Edit) error {
	edited, err := repair.Apply(s.request.Source, edits)
	switch {
	case err != nil:
		return wouldBreak(err.Error())
	case string(edited) == s.source:
		return errAlreadySo
	case s.dialect.IsProse():
		return nil
	}
	if s.tree != nil {
		tree, err := syntax.Parse(s.language, edited)
		if err != nil || len(tree.Errors) > len(s.tree.Errors) {
			return wouldBreak("the result does not parse")
		}
		if len(tree.Errors) == 0 {
			return nil
		}
	}
	open, closed := imbalance(s.code)
	if nowOpen, nowClosed := imbalance(s.dialect.Lex(string(edited))); nowOpen > open || nowClosed > closed {
		return wouldBreak("a bracket would lose its partner")
	}
	return nil
}

func (s *site) checkDeclarations(edits []repair.Edit) error {
	for _, edit := range edits {
		written := s.dialect.Lex(edit.Text)
		for _, token := range s.codeIn(extent{edit.Start, edit.End}) {
			if edit.Start == edit.End || s.renames(edit) || !s.declares(token) || redeclares(written, token.Text) {
				continue
			}
			if len(s.usesLeft(token, edits)) > 0 || java.Resolve(s.javaNode(token)).IsLocal() && readsName(written, token.Text) {
				return declined("still-used: other code uses " + token.Text)
			}
		}
	}
	return nil
}

func readsName(written []syntax.Token, name string) bool {
	for i, token := range written {
		if token.Text == name && tokenAt(written, i-1).Text != "." && tokenAt(written, i+1).Text != "(" {
			return true
		}
	}
	return false
}

func redeclares(written []syntax.Token, name string) bool {
	for i, token := range written {
		previous, next := tokenAt(written, i-1), tokenAt(written, i+1)
		if token.Text == name && (followsType(previous, token) || among(next.Text, "= := ->")) {
			return true
		}
	}
	return false
}

// usesLeft returns the other places in a name's scope that hold it and that no edit touches.
// Strings count where they can hold code, and Java's comments where they link to it.
func (s *site) usesLeft(name syntax.Token, edits []repair.Edit) []syntax.Token {
	scope, isLocal := s.scopeOf(name)
	var uses []syntax.Token
	for _, token := range slices.Concat(s.codeIn(scope), s.commentsIn(scope)) {
		var isUse bool
		switch token.Kind {
		case syntax.Word:
			isUse = token.Text == name.Text && !s.isOtherName(token, name, isLocal)
		case syntax.Quoted:
			isUse = s.language != syntax.Java && s.language != syntax.Go && interpolates(token.Text, name.Text, isLocal)
		case syntax.Comment:
			isUse = s.language == syntax.Java && linksTo(token.Text, name.Text)
		}
		touches := func(edit repair.Edit) bool { return extent{edit.Start, edit.End}.overlaps(extentOfToken(token)) }
		if isUse && token != name && !slices.ContainsFunc(edits, touches) {
			uses = append(uses, token)
		}
	}
	return uses
}

func hasWord(phrase, word string) bool {
	return slices.Contains(strings.FieldsFunc(phrase, func(char rune) bool { return char == '$' || !syntax.IsWordCharacter(char) }), word)
}

// interpolates is also true of a string that is just a global name, as in Python's __all__ and type hints.
func interpolates(literal, name string, isLocal bool) bool {
	return !isLocal && strings.Trim(literal, `"'`) == name || strings.ContainsAny(literal, "{$") && hasWord(literal, name)
}

var javadocLinks = lazily(`\{@(?:link|linkplain|value) [^}]*\}|@(?:see|throws|exception) \S+`)

func linksTo(comment, name string) bool {
	return hasWord(strings.Join(javadocLinks().FindAllString(comment, -1), " "), name)
}

// withoutUnusedImports serves Go, which refuses an import or a variable that has lost its last use.
func (s *site) withoutUnusedImports(edits []repair.Edit) ([]repair.Edit, error) {
	var written string
	var dropped []syntax.Token
	for _, edit := range edits {
		written, dropped = written+" "+edit.Text, append(dropped, s.codeIn(extent{edit.Start, edit.End})...)
	}
	complete := slices.Clone(edits)
	for _, token := range dropped {
		if token.Kind != syntax.Word || hasWord(written, token.Text) || s.before(token.Start).Text == "." {
			continue
		}
		left := s.usesLeft(token, edits)
		if len(left) == 1 && s.declares(left[0]) && s.covering(extentOfToken(left[0])).Enclosing("BlockStmt") != nil {
			return nil, wouldBreak("Go refuses a variable that is not used: " + token.Text)
		}
		spec := s.goImport(token.Text)
		if spec != nil && !s.qualifiesElsewhere(token.Text, edits) && !slices.Contains(complete, s.cut(extentOf(spec))) && token.Start >= spec.End {
			complete = append(complete, s.cut(extentOf(spec)))
		}
	}
	return complete, nil
}

func (s *site) qualifiesElsewhere(name string, edits []repair.Edit) bool {
	return slices.ContainsFunc(s.code, func(token syntax.Token) bool {
		return token.Text == name && s.after(token.End).Text == "." &&
			!slices.ContainsFunc(edits, func(edit repair.Edit) bool { return extent{edit.Start, edit.End}.overlaps(extentOfToken(token)) })
	})
}

// goImport returns what to delete to drop the import of a name, or nil.
func (s *site) goImport(name string) *syntax.Node {
	if s.tree == nil {
		return nil
	}
	for _, declaration := range s.tree.Root.Children {
		for _, spec := range declaration.Children {
			if !spec.Is("ImportSpec") || !slices.Contains(goImportNames(spec), name) {
				continue
			}
			if len(declaration.Children) == 1 {
				return declaration
			}
			return spec
		}
	}
	return nil
}

var goVersion = lazily(`[/.]v\d+$`)

// goImportNames guesses the names under which an import may be used: only the imported package knows.
func goImportNames(spec *syntax.Node) []string {
	if alias := spec.ChildOfKind("Ident"); alias != nil {
		return []string{alias.Text()}
	}
	imported := strings.Trim(spec.Text(), "\"`")
	last := func(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
	name := last(goVersion().ReplaceAllString(imported, ""))
	return append(strings.FieldsFunc(name, func(char rune) bool { return char == '-' || char == '.' }), strings.ReplaceAll(name, "-", ""), last(imported))
}
