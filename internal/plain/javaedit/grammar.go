package javaedit

import (
	"regexp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// grammar is textedit.Grammar for Java. Where the tree has errors, the tokens answer.
type grammar struct{ textedit.Tokens }

func siteOf(c *marked.Code) textedit.Site {
	return textedit.Site{Code: c, Grammar: grammar{textedit.Tokens{Code: c}}}
}

func (g grammar) Declares(token syntax.Token) bool {
	node := g.Covering(marked.OfToken(token))
	if java.Unparsed(node) {
		return g.Tokens.Declares(token)
	}
	if declaration := node.Enclosing("import_declaration"); declaration != nil {
		return node.Is("identifier") && node.End == java.First(declaration).End && !java.ImportOf(declaration).Wildcard
	}
	if variable := java.Resolve(node); variable != nil {
		return variable.Name == node
	}
	return node.Field == "name" && (node.Parent.Is(java.TypeKinds...) || node.Parent.Is("method_declaration"))
}

func (g grammar) Uses(name syntax.Token) (uses []marked.Range) {
	node := g.Covering(marked.OfToken(name))
	declared := java.Resolve(node)
	for _, mention := range java.Mentions(node.Tree, name.Text) {
		meant := java.Resolve(mention)
		mayBeField := meant == nil && mention.Field == "field" && declared.IsField()
		if mention != node && (meant == declared || mayBeField) {
			uses = append(uses, marked.Of(mention))
		}
	}
	return uses
}

func (grammar) IsUnit(n *syntax.Node) bool {
	return java.IsBody(n.Parent) && (n.Named || n.Is(";")) && !n.Is("switch_label")
}

func (g grammar) Rename(old syntax.Token, name string) (repair.Candidate, error) {
	return refactor.Rename(g.Covering(marked.OfToken(old)), name, repair.Reviewer)
}

var jdkQualifier = regexp.MustCompile(`\bjavax?\.(?:[a-z]+\.)+$`)

func (g grammar) Write(place marked.Range, code string) (repair.Edit, error) {
	pkg := jdkQualifier.FindString(g.Text(between(g.Lines.Start(g.Lines.At(place.Start)), place.Start)))
	if pkg != "" && marked.IsCapitalized(g.Text(place)) && jdk.Find(pkg+g.Dialect.Lex(code)[0].Text) == nil {
		return repair.Edit{}, textedit.ErrHalfAChange
	}
	node, parsed := g.Covering(place), expressionOf(code)
	code = g.Indented(code, place.Start)
	if parsed != nil && isExpression(node) && marked.Of(node) == place && g.Before(place.Start).Text != "." {
		return java.ReplaceExpression(node, java.Code{Text: code, Precedence: java.PrecedenceOf(parsed)}), nil
	}
	return place.With(code), nil
}

// statementsOf parses code as the body of a method. It gives nil if that fails.
func statementsOf(code string) []*syntax.Node {
	tree, err := syntax.Parse(syntax.Java, []byte("class A { A() {\n"+code+"\n} }"))
	if err != nil || len(tree.Errors) > 0 {
		return nil
	}
	return java.Members(java.First(tree.Root))[0].Child("body").NamedChildren()
}

// expressionOf is nil for code that is no expression.
func expressionOf(code string) *syntax.Node {
	statements := statementsOf("return " + code + ";")
	// The grammar reads "if (a)" as a call where it expects an expression.
	if len(statements) != 1 || java.First(statements[0]).Text() != code || refactor.IsKeyword(java.Name(java.First(statements[0]))) {
		return nil
	}
	return java.First(statements[0])
}

var expressionKinds = []string{
	"assignment_expression", "binary_expression", "instanceof_expression", "lambda_expression", "ternary_expression",
	"update_expression", "unary_expression", "cast_expression", "object_creation_expression", "array_creation_expression",
	"identifier", "method_invocation", "field_access", "array_access", "method_reference",
}

func isExpression(n *syntax.Node) bool {
	isPartOfAName := n.Field == "name" || n.Field == "field" || n.Parent.Is("scoped_identifier")
	return !isPartOfAName && (slices.Contains(expressionKinds, n.Kind) || java.IsLiteral(n))
}
