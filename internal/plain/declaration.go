package plain

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// What a token declares, and where that name can be seen. Java's tree tells; other code is judged by its tokens,
// and in doubt a token declares.

const (
	// operatorWords may stand before a name that they do not declare.
	operatorWords = "return throw new else case instanceof in of is not and or if elif while for await yield typeof assert extends implements throws " +
		"goto break continue do range go defer raise del with from except delete echo print puts then"
	importWords = "import from use using require include"
)

func isName(word string) bool {
	return word != "" && !unicode.IsDigit([]rune(word)[0]) && strings.TrimFunc(word, syntax.IsWordCharacter) == ""
}

func followsType(previous, name syntax.Token) bool {
	return previous.Kind == syntax.Word && !among(previous.Text, operatorWords) || among(previous.Text, "> ]") && previous.End < name.Start
}

// declares reports whether a token brings a name into being.
func (s *site) declares(token syntax.Token) bool {
	if token.Kind != syntax.Word || !isName(token.Text) || s.dialect.IsProse() {
		return false
	}
	if node := s.covering(extentOfToken(token)); s.isJava() && !java.Unparsed(node) {
		return declaresInJava(node)
	}
	line := s.lineOf(token)
	previous, next := s.before(token.Start), s.after(token.End)
	switch {
	case among(token.Text, keywords+" "+importWords):
		return false
	case s.isImport(token):
		return next.Text != "." && next.Text != "as" && next.Text != "import" && next.Text != "::" || previous.Text == "import"
	case previous.Text == "," && next.Text == "=" && among(line[0].Text, "const let var"):
		return isBalanced(s.codeIn(extent{line[0].Start, token.Start}))
	case previous.Text == ".":
		return s.language == syntax.Python && next.Text == "=" && s.isFirst(token)
	case token != line[0] && followsType(previous, token) && (next.Text != "." || s.language == syntax.Java):
		return !s.isTypeAfterName(previous)
	}
	return s.isBound(token, line)
}

// isTypeAfterName serves the languages that write "var name Type".
func (s *site) isTypeAfterName(previous syntax.Token) bool {
	return s.language == syntax.Go && !among(previous.Text, "var const type func")
}

// isBound reports whether a name stands left of an assignment that introduces it, or is the variable of a loop.
func (s *site) isBound(token syntax.Token, line []syntax.Token) bool {
	if node := s.covering(extentOfToken(token)); node != nil && node.Parent != nil {
		if node.Parent.Is("Field", "ValueSpec") && node != node.Parent.Children[len(node.Parent.Children)-1] || node.Parent.Is("FuncDecl") ||
			node.Parent.Is("parameters", "lambda_parameters", "typed_parameter", "default_parameter", "typed_default_parameter") && node == node.Parent.Children[0] ||
			node.Parent.Is("parameters", "lambda_parameters") {
			return true
		}
	}
	sign := slices.IndexFunc(line, func(t syntax.Token) bool { return among(t.Text, "= :=") || t.Text == "in" && line[0].Text == "for" })
	if sign < 0 || line[sign].Start < token.Start || among(s.after(token.End).Text, ". [ (") {
		return false
	}
	return line[sign].Text == ":=" || among(line[0].Text, "const let var") || s.language != syntax.Go && s.isFirst(token)
}

// isFirst reports whether no earlier token of the scope is the same name.
func (s *site) isFirst(token syntax.Token) bool {
	scope, _ := s.scopeOf(token)
	dotted := s.before(token.Start).Text == "."
	return !slices.ContainsFunc(s.codeIn(extent{scope.start, token.Start}), func(earlier syntax.Token) bool {
		return earlier.Text == token.Text && dotted == (s.before(earlier.Start).Text == ".") && (!dotted || s.after(earlier.End).Text == "=")
	})
}

func declaresInJava(node *syntax.Node) bool {
	if declaration := node.Enclosing("import_declaration"); declaration != nil {
		return node.Is("identifier") && node.End == java.First(declaration).End && !java.ImportOf(declaration).Wildcard
	}
	if variable := java.Resolve(node); variable != nil {
		return variable.Name == node
	}
	return node.Field == "name" && (node.Parent.Is(java.TypeKinds...) || node.Parent.Is("method_declaration"))
}

func (s *site) lineOf(token syntax.Token) []syntax.Token {
	return s.codeIn(s.line(s.lines.At(token.Start)))
}

func (s *site) isImport(token syntax.Token) bool {
	if s.covering(extentOfToken(token)).Enclosing("import_declaration", "import_statement", "import_from_statement", "ImportSpec") != nil {
		return true
	}
	line := s.lineOf(token)
	return among(line[0].Text, importWords) && !among(tokenAt(line, 1).Text, "= ( .") || line[0].Text == "#" && among(tokenAt(line, 1).Text, "include import")
}

// scopeOf is where a name may be seen, or more. Without a tree, that of an indented name is the unindented block around it.
func (s *site) scopeOf(name syntax.Token) (scope extent, isLocal bool) {
	file, line := extent{0, len(s.source)}, s.lines.At(name.Start)
	if s.before(name.Start).Text == "." {
		return file, false
	}
	if variable := java.Resolve(s.javaNode(name)); variable.IsLocal() {
		return extent{min(variable.Name.Start, name.Start), variable.Scope.End}, true
	}
	if s.tree != nil {
		function := s.tree.Function(line, line)
		if function == nil || s.language == syntax.Java || among(s.before(name.Start).Text, "def func") || s.covering(extentOfToken(name)).Parent.Is("FuncDecl") {
			return file, false
		}
		return extentOf(function), true
	}
	nested := func(line int) bool { return s.isBlank(line) || text.Indent(s.lines.Text(line)) != "" }
	if !nested(line) {
		return file, false
	}
	first, last := line, line
	for first > 1 && nested(first) {
		first--
	}
	for last < s.lines.Count() && nested(last) {
		last++
	}
	return extent{s.lines.Start(first), s.lines.End(last)}, false
}

func (s *site) javaNode(token syntax.Token) *syntax.Node {
	if !s.isJava() {
		return nil
	}
	return s.covering(extentOfToken(token))
}

// isOtherName reports whether a token that is spelled like a declared name is known to mean something else.
func (s *site) isOtherName(token, name syntax.Token, isLocal bool) bool {
	if s.before(token.Start).Text == "." && (isLocal || s.isImport(name)) {
		return true
	}
	node, declared := s.javaNode(token), java.Resolve(s.javaNode(name))
	if s.isImport(name) {
		return s.isImport(token) && s.text(across(s.lineOf(token))) == s.text(across(s.lineOf(name))) || s.isImportedAgain(name)
	}
	meant := java.Resolve(node)
	return declared != nil && (meant != nil && meant != declared || node.Field == "name" && node.Parent.Is("method_invocation", "method_declaration"))
}

// isImportedAgain reports whether a Java import has a twin, which keeps its name in sight.
func (s *site) isImportedAgain(name syntax.Token) bool {
	if !s.isJava() {
		return false
	}
	imports := java.Imports(s.tree, name.Text)
	return len(imports) > 1 && imports[0].Path == imports[1].Path &&
		slices.ContainsFunc(imports, func(twin java.Import) bool { return !s.marked.overlaps(extentOf(twin.Node)) })
}
