package plain

import (
	"path"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// extent is a range of bytes of the file.
type extent struct{ start, end int }

func extentOf(n *syntax.Node) extent { return extent{n.Start, n.End} }

func across(tokens []syntax.Token) extent { return extent{tokens[0].Start, tokens[len(tokens)-1].End} }

func (e extent) holds(other extent) bool    { return e.start <= other.start && other.end <= e.end }
func (e extent) overlaps(other extent) bool { return e.start < other.end && other.start < e.end }
func (e extent) with(code string) repair.Edit {
	return repair.Edit{Start: e.start, End: e.end, Text: code}
}

// site is the file that a comment is on, and its marked lines.
type site struct {
	request     repair.Request
	language    syntax.Language
	dialect     syntax.Dialect
	lines       *text.Lines
	first, last int
	marked      extent

	// The rest is set by load. tree is nil without a parser.
	source         string
	code, comments []syntax.Token
	tree           *syntax.Tree
}

func newSite(request repair.Request) (s *site, found bool) {
	defect, lines := request.Defect, text.NewLines(request.Source)
	first, last := defect.StartLine, max(defect.StartLine, defect.EndLine)
	return &site{
		request: request, language: syntax.LanguageOf(defect.Path), dialect: syntax.DialectOf(defect.Path),
		lines: lines, first: first, last: last, marked: extent{lines.Start(first), lines.End(last)},
	}, first >= 1 && last <= lines.Count()
}

// load reads the file, which most comments never need.
func (s *site) load() {
	if s.source != "" {
		return
	}
	s.source = string(s.request.Source)
	for _, token := range s.dialect.Lex(s.source) {
		if token.Kind == syntax.Comment {
			s.comments = append(s.comments, token)
		} else {
			s.code = append(s.code, token)
		}
	}
	s.tree, _ = workspace.FileOf(s.request).Tree() // The textual kinds do without.
}

func (s *site) text(e extent) string { return s.source[e.start:e.end] }

func (s *site) isJava() bool { return s.language == syntax.Java && s.tree != nil }

// isFragment reports whether the code was cut out of a Java file, so that its imports and other members are unknown.
func (s *site) isFragment() bool {
	return s.isJava() && !slices.ContainsFunc(s.tree.Root.Children, func(n *syntax.Node) bool {
		return n.Is("package_declaration", "import_declaration") || n.Is(java.TypeKinds...) && java.Name(n) != syntax.FragmentClass
	})
}

// hasExtension takes a list that is set apart by spaces.
func (s *site) hasExtension(extensions string) bool {
	return among(strings.ToLower(strings.TrimPrefix(path.Ext(s.request.Defect.Path), ".")), extensions)
}

func (s *site) indentAt(offset int) string { return text.Indent(s.lines.Text(s.lines.At(offset))) }

// selection is the part of the marked lines that the reviewer selected, on a host that tells.
func (s *site) selection() (selected extent, isPart bool) {
	selected = extent{s.request.Defect.Start, s.request.Defect.End}
	code := s.codeIn(s.marked)
	if selected.start >= selected.end || !s.marked.holds(selected) || len(code) == 0 {
		return s.marked, false
	}
	if len(code) > 1 && code[len(code)-1].Text == ";" {
		code = code[:len(code)-1]
	}
	return selected, !selected.holds(across(code))
}

// tokensIn cuts tokens to those that overlap an extent. from is the index of the first.
func tokensIn(tokens []syntax.Token, e extent) (inside []syntax.Token, from int) {
	from = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > e.start })
	count := sort.Search(len(tokens)-from, func(i int) bool { return tokens[from+i].Start >= e.end })
	return tokens[from : from+count], from
}

func (s *site) codeIn(e extent) []syntax.Token {
	inside, _ := tokensIn(s.code, e)
	return inside
}

func (s *site) commentsIn(e extent) []syntax.Token {
	inside, _ := tokensIn(s.comments, e)
	return inside
}

// before is the token of code that ends last before an offset, and after the first that starts at it or later. They may be empty.
func (s *site) before(offset int) syntax.Token {
	_, from := tokensIn(s.code, extent{offset, offset})
	return tokenAt(s.code, from-1)
}

func (s *site) after(offset int) syntax.Token {
	_, from := tokensIn(s.code, extent{offset, offset})
	return tokenAt(s.code, from)
}

func tokenAt(tokens []syntax.Token, index int) syntax.Token {
	if index < 0 || index >= len(tokens) {
		return syntax.Token{Kind: syntax.Symbol}
	}
	return tokens[index]
}

func extentOfToken(token syntax.Token) extent { return extent{token.Start, token.End} }

func sameText(a, b syntax.Token) bool { return a.Text == b.Text }

// among reports whether a word is in a list that is set apart by spaces.
func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

// mentions reports whether the file's code has a word.
func (s *site) mentions(word string) bool {
	return slices.ContainsFunc(s.code, func(token syntax.Token) bool { return token.Text == word })
}

// find returns the places where a piece of code touches the marked lines, whatever its layout.
func (s *site) find(code string) []extent {
	wanted := s.dialect.Lex(code)
	inside, from := tokensIn(s.code, s.marked)
	var found []extent
	for i := max(from-len(wanted)+1, 0); len(wanted) > 0 && len(inside) > 0 && i < from+len(inside) && i+len(wanted) <= len(s.code); i++ {
		if here := s.code[i : i+len(wanted)]; slices.EqualFunc(here, wanted, sameText) {
			found = append(found, across(here))
		}
	}
	return found
}

// findInText returns the places where a phrase stands, as whole words, in the marked comments and strings.
func (s *site) findInText(phrase string) []extent {
	return slices.DeleteFunc(s.findBytes(phrase), func(e extent) bool { return !s.isText(e) || s.cutsWord(e) })
}

func (s *site) findBytes(phrase string) []extent {
	var found []extent
	for from := s.marked.start; phrase != ""; {
		index := strings.Index(s.source[from:s.marked.end], phrase)
		if index < 0 {
			break
		}
		from += index + len(phrase)
		found = append(found, extent{from - len(phrase), from})
	}
	return found
}

// isText reports whether an extent lies in prose, in a comment or inside a string.
func (s *site) isText(e extent) bool {
	comment, code := tokenAt(s.commentsIn(e), 0), tokenAt(s.codeIn(e), 0)
	return s.dialect.IsProse() || extentOfToken(comment).holds(e) || code.Kind == syntax.Quoted && code.Start < e.start && e.end < code.End
}

func (s *site) cutsWord(e extent) bool {
	joins := func(offset int) bool {
		left, right := s.source[:offset], s.source[offset:]
		return strings.TrimRightFunc(left, syntax.IsWordCharacter) != left && strings.TrimLeftFunc(right, syntax.IsWordCharacter) != right
	}
	return joins(e.start) || joins(e.end)
}

// only returns the one item, or else the one that the reviewer's selection touches.
func only[T any](s *site, items []T, where func(T) extent) (item T, err error) {
	if selected, isPart := s.selection(); isPart && len(items) > 1 {
		if items = slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !selected.overlaps(where(item)) }); len(items) == 0 {
			return item, errAmbiguous
		}
	}
	switch len(items) {
	case 0:
		return item, errOtherKind
	case 1:
		return items[0], nil
	}
	return item, errAmbiguous
}

func (s *site) onlyExtent(found []extent) (extent, error) {
	return only(s, found, func(e extent) extent { return e })
}

func (s *site) onlyNode(nodes []*syntax.Node) (*syntax.Node, error) { return only(s, nodes, extentOf) }

// covering is the smallest node that holds an extent, or nil without a tree.
func (s *site) covering(e extent) *syntax.Node {
	if s.tree == nil {
		return nil
	}
	return s.tree.Root.Covering(e.start, e.end)
}

// touched returns the nodes that overlap the marked lines and pass a test, outer ones first.
func (s *site) touched(passes func(*syntax.Node) bool) []*syntax.Node {
	var nodes []*syntax.Node
	var visit func(*syntax.Node)
	visit = func(parent *syntax.Node) {
		for _, node := range parent.Overlapping(s.marked.start, s.marked.end) {
			if passes(node) {
				nodes = append(nodes, node)
			}
			visit(node)
		}
	}
	if s.tree != nil {
		visit(s.tree.Root)
	}
	return nodes
}

// starting returns the well-formed nodes of some kinds that start on the marked lines.
func (s *site) starting(kinds ...string) []*syntax.Node {
	return s.touched(func(n *syntax.Node) bool { return n.Is(kinds...) && n.Start >= s.marked.start && !n.HasError() })
}

// wholeLines is the edit that deletes lines. It spares the file's byte order mark.
func (s *site) wholeLines(first, last int) repair.Edit {
	start := s.lines.Start(first)
	if start == 0 && strings.HasPrefix(s.source, text.ByteOrderMark) {
		start = len(text.ByteOrderMark)
	}
	return repair.Edit{Start: start, End: s.lines.Start(last + 1)}
}

// cut deletes an extent: with its lines if it has them to itself, and otherwise with the blanks on one side.
func (s *site) cut(e extent) repair.Edit {
	first, last := s.lines.At(e.start), s.lines.At(e.end-1)
	left := strings.TrimRight(s.source[s.lines.Start(first):e.start], " \t")
	right := strings.TrimLeft(s.source[e.end:max(e.end, s.lines.End(last))], " \t")
	opens := left == "" || left == text.ByteOrderMark
	switch {
	case opens && right == "":
		return s.wholeLines(first, last)
	case right == "" || !opens && strings.ContainsAny(right[:1], ",.;)"):
		return repair.Edit{Start: s.lines.Start(first) + len(left), End: e.end}
	}
	return repair.Edit{Start: e.start, End: s.lines.End(last) - len(right)}
}

func (s *site) isBlank(line int) bool {
	return line >= 1 && line <= s.lines.Count() && strings.TrimSpace(s.lines.Text(line)) == ""
}
