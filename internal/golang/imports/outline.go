package imports

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"reviewfix/internal/text"
)

// outline is what decides whether a file's imports and variables are all used.
type outline struct {
	source []byte
	lines  *text.Lines
	tree   *ast.File
	// imports holds them by the name that they most likely have.
	imports map[string]*ast.ImportSpec
	// uses holds the offsets of each name that stands before a dot and is not declared in the file.
	uses map[string][]int
	// names holds every name that the file uses and does not declare.
	names map[string]bool
	// idle counts, by name, the local variables that are declared and never mentioned again.
	idle map[string]int
}

func parse(source []byte, mode parser.Mode) (*outline, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, mode|parser.ParseComments)
	if err != nil {
		return nil, err
	}
	file := &outline{
		source: source, lines: text.NewLines(source), tree: tree,
		imports: map[string]*ast.ImportSpec{}, uses: map[string][]int{}, names: map[string]bool{}, idle: map[string]int{},
	}
	for _, spec := range tree.Imports {
		if name := importOf(spec).name(); name != "_" && name != "." {
			file.imports[name] = spec
		}
	}
	for _, declaration := range tree.Decls {
		file.scan(declaration)
	}
	return file, nil
}

func (o *outline) scan(declaration ast.Decl) {
	_, isFunction := declaration.(*ast.FuncDecl)
	mentions, selected := map[token.Pos][]string{}, map[*ast.Ident]bool{}
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
			if name, is := node.X.(*ast.Ident); is && name.Obj == nil {
				o.uses[name.Name] = append(o.uses[name.Name], o.offset(name.Pos()))
			}
		case *ast.Ident:
			if node.Obj == nil {
				o.names[node.Name] = o.names[node.Name] || !selected[node]
				break
			}
			if _, isParameter := node.Obj.Decl.(*ast.Field); isFunction && !isParameter && node.Obj.Kind == ast.Var && node.Name != "_" {
				mentions[node.Obj.Pos()] = append(mentions[node.Obj.Pos()], node.Name)
			}
		}
		return true
	})
	for declared, names := range mentions {
		if len(names) == 1 && declared > declaration.Pos() && declared < declaration.End() {
			o.idle[names[0]]++
		}
	}
}

// hasMisnamedImport reports whether an import has no use under its likely name, and so has another.
func (o *outline) hasMisnamedImport() bool {
	for name, spec := range o.imports {
		if len(o.uses[name]) == 0 && spec.Name == nil && !importOf(spec).isStandard() {
			return true
		}
	}
	return false
}

func (o *outline) offset(position token.Pos) int { return int(position - o.tree.FileStart) }

func (o *outline) line(position token.Pos) int { return o.lines.At(o.offset(position)) }

func (o *outline) isBlank(line int) bool { return strings.TrimSpace(o.lines.Text(line)) == "" }

func (o *outline) declarationOf(spec *ast.ImportSpec) *ast.GenDecl {
	for _, declaration := range o.tree.Decls {
		if declaration.Pos() <= spec.Pos() && spec.End() <= declaration.End() {
			return declaration.(*ast.GenDecl)
		}
	}
	return nil
}

// headEnd is where the first declaration after the imports starts.
func (o *outline) headEnd() int {
	for _, declaration := range o.tree.Decls {
		if general, is := declaration.(*ast.GenDecl); !is || general.Tok != token.IMPORT {
			return o.offset(declaration.Pos())
		}
	}
	return len(o.source)
}

// ownsItsLines reports whether nothing but a comment shares the lines of a node.
func (o *outline) ownsItsLines(node ast.Node) bool {
	before := o.source[o.lines.Start(o.line(node.Pos())):o.offset(node.Pos())]
	after := strings.TrimSpace(string(o.source[o.offset(node.End()):o.lines.Start(o.line(node.End())+1)]))
	return strings.TrimSpace(string(before)) == "" && (after == "" || strings.HasPrefix(after, "//"))
}

func importOf(spec *ast.ImportSpec) imported {
	path, _ := strconv.Unquote(spec.Path.Value)
	if spec.Name != nil {
		return imported{spec.Name.Name, path}
	}
	return imported{path: path}
}
