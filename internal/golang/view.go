package golang

import (
	"errors"
	"go/ast"
	"go/types"
	"go/version"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"reviewfix/internal/golang/imports"
)

// view is the program as one module sees it for one target. A view with a base differs from it in some folders,
// and takes from it each package that does not import one of those.
type view struct {
	*Program
	viewKey
	base *view
	// edited stands in for the files of its paths.
	edited map[string]*source
	// tested is the folder whose tests others may import from, as its external tests do.
	tested  string
	differs map[string]bool
	apis    map[string]*api
	checked map[string][]*unit
}

type viewKey struct {
	module *module
	target target
}

// api is what a package declares, for others to import.
type api struct {
	// types is nil while it is loading, and if no file of the folder is built.
	types *types.Package
	// imported lists the folders that it imports.
	imported []string
}

// unit is a package with its tests, or its external tests, with function bodies.
type unit struct {
	name   string
	files  []*source
	types  *types.Package
	info   *types.Info
	errors []types.Error
}

// standard is the module of the standard library. Its views serve all the others.
var standard = &module{path: "std"}

func (p *Program) view(m *module, t target) *view {
	key := viewKey{m, t}
	if p.views[key] == nil {
		p.views[key] = &view{Program: p, viewKey: key, apis: map[string]*api{}, checked: map[string][]*unit{}}
	}
	return p.views[key]
}

func (v *view) differingIn(dirs ...string) *view {
	derived := *v
	derived.base, derived.differs, derived.apis, derived.checked = v, map[string]bool{}, map[string]*api{}, map[string][]*unit{}
	for _, dir := range dirs {
		derived.differs[dir] = true
	}
	return &derived
}

func (v *view) with(edited map[string]*source) *view {
	var dirs []string
	for name := range edited {
		dirs = append(dirs, path.Dir(name))
	}
	derived := v.differingIn(dirs...)
	derived.edited = edited
	return derived
}

// isAffected reports whether a folder differs from the base, or imports one that does.
func (v *view) isAffected(dir string) bool {
	if _, isKnown := v.differs[dir]; !isKnown && isOwn(dir) {
		v.differs[dir] = false // For an import cycle.
		v.differs[dir] = slices.ContainsFunc(v.base.api(dir, "").imported, v.isAffected)
	}
	return v.differs[dir]
}

// packages gives the files of a folder that are built, by the name of their package.
func (v *view) packages(dir string, withTests bool) map[string][]*source {
	byName := map[string][]*source{}
	for _, name := range v.filesIn(dir) {
		file := v.edited[name]
		if file == nil {
			file = v.source(name)
		}
		if (withTests || !file.isTest()) && v.target.includes(file) && v.parsed(file).tree.Name.Name != "" {
			byName[file.tree.Name.Name] = append(byName[file.tree.Name.Name], file)
		}
	}
	return byName
}

func (v *view) api(dir, importPath string) *api {
	switch {
	case v.base != nil && !v.isAffected(dir):
		return v.base.api(dir, importPath)
	case v.module != standard && v.standardFolder() != "" && strings.HasPrefix(dir, v.standardFolder()+"/"):
		return v.view(standard, target{os: v.target.os, arch: v.target.arch, noCgo: true}).api(dir, importPath)
	case v.apis[dir] != nil:
		return v.apis[dir]
	}
	loaded := &api{}
	v.apis[dir] = loaded
	if isOwn(dir) {
		importPath = v.moduleOf(dir).importPath(dir)
	}
	if files := importable(v.packages(dir, dir == v.tested)); len(files) > 0 && v.ctx.Err() == nil {
		config := v.config(func(dir string) error {
			loaded.imported = append(loaded.imported, dir)
			return nil
		})
		config.IgnoreFuncBodies, config.Error = true, func(error) {} // What an error leaves out shows as unresolved where it is used.
		loaded.types, _ = config.Check(importPath, v.positions, treesOf(files), nil)
	}
	return loaded
}

// importable picks a folder's package from among its external tests and the programs that generate its code.
func importable(packages map[string][]*source) []*source {
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		if name != "main" && !strings.HasSuffix(name, "_test") {
			return packages[name]
		}
	}
	return packages["main"]
}

func treesOf(files []*source) []*ast.File {
	trees := make([]*ast.File, len(files))
	for i, file := range files {
		trees[i] = file.tree
	}
	return trees
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// config has admit pass each folder that is imported.
func (v *view) config(admit func(dir string) error) *types.Config {
	importer := func(importPath string) (*types.Package, error) {
		if importPath == "unsafe" {
			return types.Unsafe, nil
		}
		dir, err := v.find(v.module, importPath)
		if err == nil {
			err = admit(dir)
		}
		if err == nil {
			if loaded := v.api(dir, importPath); loaded.types != nil {
				return loaded.types, nil
			}
			err = errors.New("none of its files is built for " + v.target.os + "/" + v.target.arch)
		}
		// go/types stays silent about the uses of a package that comes with an error.
		return types.NewPackage(importPath, imports.LikelyName(importPath)), err
	}
	return &types.Config{Importer: importerFunc(importer), FakeImportC: true, Sizes: types.SizesFor("gc", v.target.arch)}
}

// units checks the packages of a folder of the checkout.
func (v *view) units(dir string) []*unit {
	if units, isChecked := v.checked[dir]; isChecked || v.ctx.Err() != nil {
		return units
	}
	packages := v.packages(dir, true)
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		v.checked[dir] = append(v.checked[dir], v.check(dir, name, packages[name]))
	}
	return v.checked[dir]
}

func (v *view) check(dir, name string, files []*source) *unit {
	checked := &unit{name: name, files: files, info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	if v.base == nil {
		checked.info.Types, checked.info.Instances = map[ast.Expr]types.TypeAndValue{}, map[*ast.Ident]types.Instance{}
	}
	importPath, seen, reach := v.module.importPath(dir), v, v.differingIn(dir)
	isExternalTest := strings.HasSuffix(name, "_test")
	if isExternalTest {
		seen, reach.tested = reach, dir
	}
	config := seen.config(func(imported string) error {
		if !isExternalTest && name != "main" && reach.isAffected(imported) {
			return errors.New("it closes an import cycle")
		}
		return nil
	})
	config.Importer = guardInternal(config.Importer, importPath)
	config.Error = func(err error) { checked.errors = append(checked.errors, err.(types.Error)) } //nolint:errorlint // It is never wrapped.
	if version.Compare(version.Lang(v.module.language), version.Lang(runtime.Version())) <= 0 {
		config.GoVersion = v.module.language
	}
	if isExternalTest {
		importPath += "_test"
	}
	checked.types, _ = config.Check(importPath, v.positions, treesOf(files), checked.info)
	return checked
}

// guardInternal adds the go command's rule on who may import an internal package.
func guardInternal(importer types.Importer, from string) types.Importer {
	return importerFunc(func(importPath string) (*types.Package, error) {
		imported, err := importer.Import(importPath)
		at := strings.LastIndex("/"+importPath+"/", "/internal/")
		if err == nil && at >= 0 && (at == 0 || !strings.HasPrefix(from+"/", importPath[:at])) {
			return types.NewPackage(importPath, imported.Name()), errors.New("it is internal to another package")
		}
		return imported, err
	})
}

// sourcesIn gives all of a folder's files, for whatever target.
func (p *Program) sourcesIn(dir string) (files []*source) {
	for _, name := range p.filesIn(dir) {
		files = append(files, p.source(name))
	}
	return files
}

// objectOf gives what a name means, and nil for one that declares nothing, such as that of the package.
func (u *unit) objectOf(name *ast.Ident) (object types.Object, isResolved bool) {
	if object = u.info.Uses[name]; object != nil {
		return object, true
	}
	object, isResolved = u.info.Defs[name]
	return object, isResolved || name.Name == "_" || name.Name == "."
}

// namesIn yields the identifiers of a piece of code, in order.
func namesIn(root ast.Node) func(yield func(*ast.Ident) bool) {
	return func(yield func(*ast.Ident) bool) {
		for node := range ast.Preorder(root) {
			if name, is := node.(*ast.Ident); is && !yield(name) {
				return
			}
		}
	}
}
