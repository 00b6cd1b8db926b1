package dataset

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// SameCode is the exact code match: whether two texts in the record's language differ only in comments and layout.
func (r Record) SameCode(a, b string) bool { return a == b || slices.Equal(r.Code(a), r.Code(b)) }

// Code is the tokens of a text in the record's language, without comments and layout. A string is one token.
func (r Record) Code(source string) []string {
	source = strings.ReplaceAll(strings.TrimPrefix(source, text.ByteOrderMark), "\r\n", "\n")
	language := syntax.Language(r.Language)
	if language == syntax.Go {
		return goTokens(source)
	}
	tree, err := syntax.Parse(language, []byte(source))
	// Where Java does not parse, the tree's tokens depend on how the parser recovers, and that on the layout.
	if err != nil || language == syntax.Java && len(tree.Errors) > 0 {
		return lexedTokens(r.File(), source)
	}
	walk := leaves{file: r.File(), source: source}
	walk.visit(tree.Root)
	walk.skipTo(len(source))
	return walk.tokens
}

func lexedTokens(file, source string) []string {
	var tokens []string
	for _, token := range syntax.DialectOf(file).Lex(source) {
		if token.Kind != syntax.Comment {
			tokens = append(tokens, token.Text)
		}
	}
	return tokens
}

// leaves collects a tree's tokens. They are lexed again, so that a text that parses and one that does not compare alike.
type leaves struct {
	file, source string
	reached      int
	tokens       []string
}

func (l *leaves) visit(node *syntax.Node) {
	switch {
	case node.Is("line_continuation"):
		l.skipTo(node.Start)
		l.reached = node.End
	case node.Is("string_literal", "character_literal", "string"):
		l.skipTo(node.Start)
		l.tokens, l.reached = append(l.tokens, stringToken(node)), node.End
	default:
		for _, child := range node.Children {
			l.visit(child)
			// In Python, line ends and indentation are more than layout: they end statements and blocks.
			if node.Tree.Language == syntax.Python && node.Is("module", "block") && child.Named {
				l.skipTo(child.End)
				l.tokens = append(l.tokens, "\n")
			}
		}
	}
}

func (l *leaves) skipTo(offset int) {
	if offset > l.reached {
		between := l.source[l.reached:offset]
		l.tokens, l.reached = append(l.tokens, lexedTokens(l.file, strings.ReplaceAll(between, "\\\n", " "))...), offset
	}
}

// stringToken is a string as written, less the indentation that Java strips from a text block.
func stringToken(node *syntax.Node) string {
	lines := strings.Split(node.Text(), "\n")
	if node.Tree.Language != syntax.Java || len(lines) == 1 {
		return node.Text()
	}
	margin := len(node.Text())
	for _, line := range lines[1:] {
		if strings.TrimSpace(line) != "" {
			margin = min(margin, len(text.Indent(line)))
		}
	}
	for i, line := range lines[1:] {
		lines[i+1] = strings.TrimRight(line[min(margin, len(line)):], " \t")
	}
	return strings.Join(lines, "\n")
}

// goTokens leaves out the commas and semicolons that only come with a line break before a closing bracket.
func goTokens(source string) []string {
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var tokens []string
	for {
		_, kind, literal := lexer.Scan()
		closes := kind == token.RPAREN || kind == token.RBRACE || kind == token.RBRACK || kind == token.EOF
		if last := len(tokens) - 1; closes && last >= 0 && (tokens[last] == "," || tokens[last] == ";") {
			tokens = tokens[:last]
		}
		switch {
		case kind == token.EOF:
			return tokens
		case kind == token.SEMICOLON || literal == "":
			literal = kind.String()
		}
		tokens = append(tokens, literal)
	}
}
