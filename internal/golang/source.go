package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/golang/imports"
	"reviewfix/internal/text"
)

// source is a Go file. Its path is relative in the checkout, and absolute in a library.
type source struct {
	path string
	text []byte
	// tree is nil until the file is parsed, as a library has many files for other platforms.
	tree *ast.File
	// err is its first syntax error.
	err error
}

func (s *source) isTest() bool { return strings.HasSuffix(s.path, "_test.go") }

func (s *source) offset(position token.Pos) int { return int(position - s.tree.FileStart) }

// isOwn tells the project's files and folders from those of libraries.
func isOwn(name string) bool {
	return !filepath.IsAbs(name) && !slices.Contains(strings.Split(name, "/"), "vendor")
}

func (p *Program) read(name string) ([]byte, error) {
	if filepath.IsAbs(name) {
		return os.ReadFile(name)
	}
	return p.workspace.Read(name)
}

// filesIn lists a folder's Go files. It goes by the disk, because generated code is often ignored by git.
func (p *Program) filesIn(dir string) []string {
	files, isListed := p.listings[dir]
	if isListed {
		return files
	}
	switch {
	case filepath.IsAbs(dir):
		files = list(dir, dir)
	case p.workspace.Root == "":
		files = slices.DeleteFunc(slices.Clone(p.workspace.Paths()), func(file string) bool { return path.Dir(file) != dir })
	case text.IsLocal(path.Join(dir, "x")):
		files = list(filepath.Join(string(p.workspace.Root), dir), dir)
	}
	p.listings[dir] = slices.DeleteFunc(files, func(file string) bool {
		return path.Ext(file) != ".go" || !isOwn(dir) && strings.HasSuffix(file, "_test.go")
	})
	return p.listings[dir]
}

func list(folder, dir string) (files []string) {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read is a missing package.
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, path.Join(dir, entry.Name()))
		}
	}
	return files
}

// source is empty for a file that cannot be read.
func (p *Program) source(name string) *source {
	if p.sources[name] == nil {
		content, _ := p.read(name)
		p.sources[name] = &source{path: name, text: content}
	}
	return p.sources[name]
}

func (p *Program) parsed(file *source) *source {
	if file.tree != nil {
		return file
	}
	if isOwn(file.path) {
		file.tree, file.err = parser.ParseFile(p.positions, file.path, file.text, parser.SkipObjectResolution|parser.ParseComments)
		return file
	}
	file.tree, file.err = parser.ParseFile(p.positions, file.path, file.text, parser.SkipObjectResolution)
	keepDeclarations(file.tree)
	return file
}

// keepDeclarations drops a library's function bodies, and the imports that only those need. Most packages are then never loaded.
func keepDeclarations(tree *ast.File) {
	qualifiers := map[string]bool{".": true}
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			node.List = nil
		case *ast.SelectorExpr:
			if name, is := node.X.(*ast.Ident); is {
				qualifiers[name.Name] = true
			}
		}
		return true
	})
	isNeedless := func(spec ast.Spec) bool {
		imported, is := spec.(*ast.ImportSpec)
		if !is {
			return false
		}
		isNameCertain := imported.Name != nil || imports.IsStandard(pathOf(imported)) || strings.HasPrefix(pathOf(imported), "internal/")
		return isNameCertain && !qualifiers[nameOf(imported)]
	}
	tree.Decls = slices.DeleteFunc(tree.Decls, func(declaration ast.Decl) bool {
		general, is := declaration.(*ast.GenDecl)
		if is {
			general.Specs = slices.DeleteFunc(general.Specs, isNeedless)
		}
		return is && len(general.Specs) == 0
	})
}

func pathOf(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value)
	return unquoted
}

func nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return imports.LikelyName(pathOf(spec))
}

// ownFiles lists the Go files that "go build ./..." would look at, in any module.
func (p *Program) ownFiles() []string {
	return slices.DeleteFunc(slices.Clone(p.workspace.Paths()), func(file string) bool {
		return path.Ext(file) != ".go" || !isOwn(file) || strings.Contains("/"+file, "/testdata/") || strings.Contains("/"+file, "/.")
	})
}

// withImporters lists some folders, and those that import them, directly or not.
func (p *Program) withImporters(dirs ...string) []string {
	if p.importers == nil && len(dirs) > 0 {
		p.importers = map[string][]string{}
		for _, file := range p.ownFiles() {
			head, _ := parser.ParseFile(token.NewFileSet(), "", p.source(file).text, parser.ImportsOnly)
			for _, spec := range head.Imports {
				if dir, isThere := p.moduleOf(path.Dir(file)).ownFolder(pathOf(spec)); isThere {
					p.importers[dir] = append(p.importers[dir], path.Dir(file))
				}
			}
		}
	}
	var all []string
	seen := map[string]bool{}
	for queue := slices.Clone(dirs); len(queue) > 0; queue = queue[1:] {
		if dir := queue[0]; !seen[dir] {
			seen[dir], all, queue = true, append(all, dir), append(queue, p.importers[dir]...)
		}
	}
	return all
}
