package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// Tokens is the Grammar that judges by tokens, and by the kinds of Python's and Go's nodes. In doubt, a token declares.
type Tokens struct{ *marked.Code }

func followsType(previous, name syntax.Token) bool {
	return previous.Kind == syntax.Word && !among(previous.Text, operatorWords) || among(previous.Text, "> ]") && previous.End < name.Start
}

// Declares implements Grammar.
func (t Tokens) Declares(token syntax.Token) bool {
	if token.Kind != syntax.Word || !marked.IsName(token.Text) || t.Dialect.IsProse() || among(token.Text, keywords+" "+importWords) {
		return false
	}
	line, previous, next := t.LineOf(token), t.Before(token.Start), t.After(token.End)
	switch {
	case isImport(t.File, token):
		return !among(next.Text, ". as import ::") || previous.Text == "import"
	case previous.Text == "," && next.Text == "=" && among(line[0].Text, "const let var"):
		return marked.IsBalanced(t.CodeIn(between(line[0].Start, token.Start)))
	case previous.Text == ".":
		return t.Language() == syntax.Python && next.Text == "=" && t.isFirst(token)
	case token != line[0] && followsType(previous, token) && next.Text != ".":
		return t.Language() != syntax.Go || among(previous.Text, "var const type func") // Go writes the type after the name.
	}
	return t.isParameterOrField(token) || t.isBound(token, line)
}

func (t Tokens) isParameterOrField(token syntax.Token) bool {
	node := t.Covering(marked.OfToken(token))
	if node == nil {
		return false
	}
	return node.Parent.Is("FuncDecl", "parameters", "lambda_parameters") || node.Parent.Is("Field", "ValueSpec") && node.Next() != nil ||
		node.Parent.Is("typed_parameter", "default_parameter", "typed_default_parameter") && node.Previous() == nil
}

// isBound reports whether a name stands left of an assignment that introduces it, or is the variable of a loop.
func (t Tokens) isBound(token syntax.Token, line []syntax.Token) bool {
	signs := "= :="
	if line[0].Text == "for" {
		signs += " in"
	}
	sign := marked.Index(line, signs)
	if sign < 0 || line[sign].Start < token.Start || among(t.After(token.End).Text, ". [ (") {
		return false
	}
	return line[sign].Text == ":=" || among(line[0].Text, "const let var") || t.Language() != syntax.Go && t.isFirst(token)
}

// isFirst reports whether no earlier token of the scope is the same name.
func (t Tokens) isFirst(token syntax.Token) bool {
	scope, _ := t.scopeOf(token)
	dotted := isDotted(t.File, token)
	return !slices.ContainsFunc(t.CodeIn(between(scope.Start, token.Start)), func(earlier syntax.Token) bool {
		return earlier.Text == token.Text && dotted == isDotted(t.File, earlier) && (!dotted || t.After(earlier.End).Text == "=")
	})
}

func isDotted(f *marked.File, name syntax.Token) bool { return f.Before(name.Start).Text == "." }

func isCalled(f *marked.File, name syntax.Token) bool { return f.After(name.End).Text == "(" }

func isImport(f *marked.File, token syntax.Token) bool {
	if f.Covering(marked.OfToken(token)).Enclosing("import_declaration", "import_statement", "import_from_statement", "ImportSpec") != nil {
		return true
	}
	line := f.LineOf(token)
	second := marked.TokenAt(line, 1).Text
	return among(line[0].Text, importWords) && !among(second, "= ( .") || line[0].Text == "#" && among(second, "include import")
}

// scopeOf is where a name may be seen, or more. Without a tree, that of an indented name is the unindented block around it.
func (t Tokens) scopeOf(name syntax.Token) (scope marked.Range, isLocal bool) {
	file, line := between(0, len(t.Whole)), t.Lines.At(name.Start)
	if isDotted(t.File, name) {
		return file, false
	}
	if t.Root != nil {
		function := t.Root.Tree.Function(line, line)
		namesFunction := among(t.Before(name.Start).Text, "def func") || t.Covering(marked.OfToken(name)).Parent.Is("FuncDecl")
		if function == nil || namesFunction {
			return file, false
		}
		return marked.Of(function), true
	}
	nested := func(line int) bool { return t.IsBlank(line) || text.Indent(t.Lines.Text(line)) != "" }
	if !nested(line) {
		return file, false
	}
	first, last := line, line
	for first > 1 && nested(first) {
		first--
	}
	for last < t.Lines.Count() && nested(last) {
		last++
	}
	return between(t.Lines.Start(first), t.Lines.End(last)), false
}

// Uses implements Grammar. Strings count where they can hold code.
func (t Tokens) Uses(name syntax.Token) (uses []marked.Range) {
	scope, isLocal := t.scopeOf(name)
	isImported := isImport(t.File, name)
	for _, token := range t.CodeIn(scope) {
		isOther := isDotted(t.File, token) && (isLocal || isImported)
		if token.Text == name.Text && isImported && isImport(t.File, token) {
			isOther = isOther || t.Text(marked.Across(t.LineOf(token))) == t.Text(marked.Across(t.LineOf(name)))
		}
		if token.Text == name.Text && token != name && !isOther || t.interpolates(token, name.Text, isLocal) {
			uses = append(uses, marked.OfToken(token))
		}
	}
	return uses
}

// interpolates is also true of a string that is just a global name, as in Python's __all__ and type hints.
func (t Tokens) interpolates(literal syntax.Token, name string, isLocal bool) bool {
	if literal.Kind != syntax.Quoted || t.HasExtension("java go") {
		return false
	}
	return !isLocal && strings.Trim(literal.Text, `"'`) == name ||
		strings.ContainsAny(literal.Text, "{$") && marked.HasWord(literal.Text, name)
}

// IsUnit implements Grammar.
func (Tokens) IsUnit(n *syntax.Node) bool {
	return n.Parent.Is("module", "File", "BlockStmt") || n.Parent.Is("block") && (n.Named || n.Is(";")) || n.Is("ImportSpec") ||
		n.Parent.Is("CaseClause", "CommClause") && strings.HasSuffix(n.Kind, "Stmt") || n.Is("Field") && n.Parent.Parent.Is("StructType")
}

func (s Site) declaresOnMark() bool { return slices.ContainsFunc(s.MarkedCode(), s.Declares) }
