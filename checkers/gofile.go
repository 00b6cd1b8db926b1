package checkers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"reviewfix/repair"
)

// goFile is what decides whether a Go file's imports and variables are all used.
type goFile struct {
	tree *ast.File
	// imports holds them by the name that they most likely have.
	imports map[string]*ast.ImportSpec
	// uses counts each name that stands before a dot and is not declared in the file.
	uses map[string]int
	// names holds every name that the file uses and does not declare.
	names map[string]bool
	// idle lists the local variables that are declared and never mentioned again.
	idle []string
}

// standardPackages holds, by name, those that linters' fixes call.
var standardPackages = map[string]string{
	"atomic": "sync/atomic", "bytes": "bytes", "cmp": "cmp", "context": "context", "errors": "errors",
	"filepath": "path/filepath", "fmt": "fmt", "hex": "encoding/hex", "http": "net/http", "io": "io", "maps": "maps",
	"math": "math", "net": "net", "os": "os", "reflect": "reflect", "slices": "slices", "sort": "sort",
	"strconv": "strconv", "strings": "strings", "sync": "sync", "time": "time", "utf8": "unicode/utf8",
}

// nameInPath finds "yaml" in "gopkg.in/yaml.v3" and "github" in "example.com/go-github/v57".
var nameInPath = regexp.MustCompile(`(\w+)(?:[-.]go)?(?:[./]v\d+)?$`)

func parseGo(source []byte) (*goFile, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		return nil, err
	}
	file := &goFile{tree: tree, imports: map[string]*ast.ImportSpec{}, uses: map[string]int{}, names: map[string]bool{}}
	for _, spec := range tree.Imports {
		if spec.Name != nil && spec.Name.Name != "_" && spec.Name.Name != "." {
			file.imports[spec.Name.Name] = spec
		} else if name := nameInPath.FindStringSubmatch(importPath(spec)); spec.Name == nil && name != nil {
			file.imports[name[1]] = spec
		}
	}
	for _, declaration := range tree.Decls {
		file.scan(declaration)
	}
	return file, nil
}

func (f *goFile) scan(declaration ast.Decl) {
	_, isFunction := declaration.(*ast.FuncDecl)
	mentions, selected := map[token.Pos][]string{}, map[*ast.Ident]bool{}
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
			if name, is := node.X.(*ast.Ident); is && name.Obj == nil {
				f.uses[name.Name]++
			}
		case *ast.Ident:
			if node.Obj == nil {
				f.names[node.Name] = f.names[node.Name] || !selected[node]
			} else if _, isParameter := node.Obj.Decl.(*ast.Field); isFunction && !isParameter && node.Obj.Kind == ast.Var && node.Name != "_" {
				mentions[node.Obj.Pos()] = append(mentions[node.Obj.Pos()], node.Name)
			}
		}
		return true
	})
	for declared, names := range mentions {
		if len(names) == 1 && declared > declaration.Pos() && declared < declaration.End() {
			f.idle = append(f.idle, names[0])
		}
	}
}

func importPath(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value)
	return unquoted
}

// hasIdleImport reports whether an import has no use under its likely name, and so may have another name.
func (f *goFile) hasIdleImport() bool {
	for name, spec := range f.imports {
		if f.uses[name] == 0 && spec.Name == nil && strings.Contains(importPath(spec), ".") {
			return true
		}
	}
	return false
}

func (f *goFile) span(node ast.Node) (start, end int) {
	return int(node.Pos() - f.tree.FileStart), int(node.End() - f.tree.FileStart)
}

func (f *goFile) line(source *source, position token.Pos) int {
	return source.lines.At(int(position - f.tree.FileStart))
}

func (f *goFile) declarationOf(spec *ast.ImportSpec) *ast.GenDecl {
	for _, declaration := range f.tree.Decls {
		if declaration.Pos() <= spec.Pos() && spec.End() <= declaration.End() {
			return declaration.(*ast.GenDecl)
		}
	}
	return nil
}

// ownsItsLines reports whether nothing but a comment shares the lines of a node.
func (f *goFile) ownsItsLines(source *source, node ast.Node) bool {
	start, end := f.span(node)
	before := source.text[source.lines.Start(source.lines.At(start)):start]
	after := strings.TrimSpace(source.text[end:source.lines.Start(source.lines.At(end)+1)])
	return strings.TrimSpace(before) == "" && (after == "" || strings.HasPrefix(after, "//"))
}

// removal deletes the lines of an import, and a blank line that gofmt would then remove.
func (f *goFile) removal(source *source, name string) (edit repair.Edit, isPossible bool) {
	if f.imports[name] == nil {
		return edit, false
	}
	var node ast.Node = f.imports[name]
	if declaration := f.declarationOf(f.imports[name]); len(declaration.Specs) == 1 {
		node = declaration
	}
	first, last := f.line(source, node.Pos()), f.line(source, node.End())
	above, below := strings.TrimSpace(source.lines.Text(first-1)), strings.TrimSpace(source.lines.Text(last+1))
	if below == "" && (above == "" || strings.HasSuffix(above, "(")) {
		last++
	} else if above == "" && below == ")" {
		first--
	}
	return repair.Edit{Start: source.lines.Start(first), End: source.lines.Start(last + 1)}, f.ownsItsLines(source, node)
}

// addition imports a standard package, in order among the standard ones that open the file's imports.
func (f *goFile) addition(source *source, name string) (edit repair.Edit, isPossible bool) {
	wanted, isStandard := standardPackages[name]
	if !isStandard || f.imports[name] != nil {
		return edit, false
	}
	if len(f.tree.Imports) == 0 {
		end := source.lines.Start(f.line(source, f.tree.Name.End()) + 1)
		return repair.Edit{Start: end, End: end, Text: "\nimport " + strconv.Quote(wanted) + "\n"}, true
	}
	neighbour, lineOffset := f.tree.Imports[0], 0
	for _, spec := range f.tree.Imports {
		if imported := importPath(spec); imported < wanted && imported != "C" && !strings.Contains(imported, ".") {
			neighbour, lineOffset = spec, 1
		}
	}
	// The comment above the import of C is its source code, and must stay there.
	isPossible = importPath(neighbour) != "C"
	at := source.lines.Start(f.line(source, neighbour.Pos()) + lineOffset)
	if declaration := f.declarationOf(neighbour); !declaration.Lparen.IsValid() {
		return repair.Edit{Start: at, End: at, Text: "import " + strconv.Quote(wanted) + "\n"}, isPossible && f.ownsItsLines(source, declaration)
	}
	return repair.Edit{Start: at, End: at, Text: "\t" + strconv.Quote(wanted) + "\n"}, isPossible && f.ownsItsLines(source, neighbour)
}
