package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
)

// scopedName is a name where it may mean one declaration: in one function, in one file, or with no path anywhere.
type scopedName struct {
	name  string
	scope workspace.Place
}

// mentions holds, for each name, the edits that write or remove it, and those that change a declaration of it.
// It goes by spelling, since a name that one edit writes may mean what another edit takes away.
type mentions struct {
	readers, writers map[scopedName][]workspace.Place
}

func (t *trial) dependencies() (found []compile.Dependency) {
	all := mentions{map[scopedName][]workspace.Place{}, map[scopedName][]workspace.Place{}}
	for _, name := range slices.Sorted(maps.Keys(t.changes)) {
		if c := t.changes[name]; t.judged[name] {
			all.add(c, before)
			all.add(c, after)
		}
	}
	seen := map[compile.Dependency]bool{}
	for name, writers := range all.writers {
		for _, writer := range writers {
			for _, reader := range all.readers[name] {
				if pair := (compile.Dependency{Reader: reader, Writer: writer}); reader != writer && !seen[pair] {
					seen[pair], found = true, append(found, pair)
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b compile.Dependency) int {
		if a.Writer != b.Writer {
			return comparePlaces(a.Writer, b.Writer)
		}
		return comparePlaces(a.Reader, b.Reader)
	})
	return found
}

func (m mentions) add(c *change, s side) {
	for _, declaration := range c.files[s].tree.Decls {
		if len(c.editsIn(s, declaration)) > 0 {
			m.addDeclaration(c, s, declaration)
		}
	}
}

func (c *change) editsIn(s side, node ast.Node) (places []workspace.Place) {
	at := span{c.files[s].offset(node.Pos()), c.files[s].offset(node.End())}
	for i, _ := c.editAt(s, at); i < len(c.edits[s]) && c.edits[s][i].start < at.end; i++ {
		places = append(places, c.placeOfEdit(i))
	}
	return places
}

func (m mentions) addDeclaration(c *change, s side, declaration ast.Decl) {
	start, wholeFile := c.files[s].offset(declaration.Pos()), workspace.Place{Path: c.files[s].path}
	function, _ := c.place(s, span{start, start + 1})
	untouched, readers := map[string]int{}, map[string][]workspace.Place{}
	for name := range namesIn(declaration) {
		edits := c.editsIn(s, name)
		if readers[name.Name] = append(readers[name.Name], edits...); len(edits) == 0 {
			untouched[name.Name]++
		}
		for _, scope := range []workspace.Place{function, wholeFile, {}} {
			m.readers[scopedName{name.Name, scope}] = append(m.readers[scopedName{name.Name, scope}], edits...)
		}
	}
	for node := range ast.Preorder(declaration) {
		names, head := declaredBy(node)
		for _, name := range names {
			key := scopedName{name, scopeOf(node, declaration, function)}
			m.writers[key] = append(m.writers[key], c.editsIn(s, head)...)
			// Go refuses a local that is not used, so the edits that hold its last uses need each other.
			if key.scope == function && untouched[name] <= 1 {
				m.writers[key] = append(m.writers[key], readers[name]...)
			}
		}
	}
}

// scopeOf gives the scope of a scopedName that a node of a top-level declaration declares.
func scopeOf(node ast.Node, declaration ast.Decl, function workspace.Place) workspace.Place {
	if _, isImport := node.(*ast.ImportSpec); isImport {
		return workspace.Place{Path: function.Path}
	}
	if _, isFunction := declaration.(*ast.FuncDecl); isFunction && node != declaration {
		return function
	}
	return workspace.Place{}
}

// declaredBy lists the names that a node declares, and gives the part of it that decides their types.
func declaredBy(node ast.Node) (names []string, head ast.Node) {
	var declared []ast.Expr
	add := func(all ...*ast.Ident) {
		for _, one := range all {
			declared = append(declared, one)
		}
	}
	switch head = node; node := node.(type) {
	case *ast.ImportSpec:
		return []string{nameOf(node)}, node
	case *ast.FuncDecl:
		return []string{node.Name.Name}, node.Type
	case *ast.LabeledStmt:
		return []string{node.Label.Name}, node.Label
	case *ast.TypeSpec:
		add(node.Name)
	case *ast.ValueSpec:
		add(node.Names...)
	case *ast.Field:
		add(node.Names...)
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			declared = node.Lhs
		}
	case *ast.RangeStmt:
		declared, head = []ast.Expr{node.Key, node.Value}, &ast.BadExpr{From: node.Pos(), To: node.Body.Pos()}
	}
	for _, one := range declared {
		if name, is := one.(*ast.Ident); is && name.Name != "_" {
			names = append(names, name.Name)
		}
	}
	return names, head
}
