package golang

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"reviewfix/internal/golang/imports"
	"reviewfix/internal/text"
)

// missing opens the message for a package that the build would have, and that is not on this machine.
const missing = "is not at hand"

// module is a go.mod, with the go.work that uses it. Outside any module, its path is empty.
type module struct {
	dir, path string
	// language is the version of the language, such as "go1.22".
	language string
	// folders gives the modules that lie in the checkout, and versions the others, by their paths.
	folders  map[string]string
	versions map[string]gomodule.Version
	// vendor is the folder that stands in for all the others, if there is one.
	vendor string
}

func (p *Program) moduleOf(dir string) *module {
	if p.modules[dir] == nil {
		if file := p.goMod(dir); file != nil {
			p.modules[dir] = p.newModule(dir, file)
		} else if dir == "." {
			p.modules[dir] = &module{dir: dir}
		} else {
			p.modules[dir] = p.moduleOf(path.Dir(dir))
		}
	}
	return p.modules[dir]
}

func (p *Program) goMod(dir string) *modfile.File {
	content, err := p.read(path.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	file, err := modfile.Parse("go.mod", content, nil)
	if err != nil { // It may have a directive that is newer than this program.
		file, err = modfile.ParseLax("go.mod", content, nil)
	}
	if err != nil || file.Module == nil {
		return nil
	}
	return file
}

func (p *Program) newModule(dir string, own *modfile.File) *module {
	m := &module{
		dir: dir, path: own.Module.Mod.Path, language: "go1.16",
		folders: map[string]string{}, versions: map[string]gomodule.Version{},
	}
	if own.Go != nil {
		m.language = "go" + own.Go.Version
	}
	top, members, replacements := p.workspaceOf(dir)
	files := map[string]*modfile.File{}
	for _, member := range members {
		if file := p.goMod(member); file != nil {
			files[member] = file
			m.require(file.Require)
		}
	}
	for _, member := range members {
		if file := files[member]; file != nil {
			m.replace(member, file.Replace)
		}
	}
	m.replace(top, replacements)
	for member, file := range files {
		m.folders[file.Module.Mod.Path] = member
	}
	if _, err := p.read(path.Join(top, "vendor/modules.txt")); err == nil {
		m.vendor = path.Join(top, "vendor")
	}
	return m
}

// workspaceOf reads the nearest go.work, if that uses the module in dir.
func (p *Program) workspaceOf(dir string) (top string, members []string, replacements []*modfile.Replace) {
	for top = dir; ; top = path.Dir(top) {
		content, _ := p.read(path.Join(top, "go.work"))
		if work, err := modfile.ParseWork("go.work", content, nil); err == nil {
			for _, use := range work.Use {
				members = append(members, path.Join(top, use.Path))
			}
			replacements = work.Replace
		}
		if slices.Contains(members, dir) {
			return top, members, replacements
		}
		if top == "." || len(members) > 0 {
			return dir, []string{dir}, nil
		}
	}
}

func (m *module) require(required []*modfile.Require) {
	for _, one := range required {
		if semver.Compare(one.Mod.Version, m.versions[one.Mod.Path].Version) > 0 {
			m.versions[one.Mod.Path] = one.Mod
		}
	}
}

func (m *module) replace(from string, replacements []*modfile.Replace) {
	for _, one := range replacements {
		if one.Old.Version != "" && one.Old.Version != m.versions[one.Old.Path].Version {
			continue
		}
		// A folder outside the checkout has no version, and so is never found.
		m.versions[one.Old.Path] = one.New
		if dir := path.Join(from, one.New.Path); one.New.Version == "" && !path.IsAbs(one.New.Path) && text.IsLocal(path.Join(dir, "x")) {
			m.folders[one.Old.Path] = dir
		}
	}
}

// providers lists the paths of the modules that may hold a package, the longest first.
func (m *module) providers(importPath string) (paths []string) {
	for prefix := importPath; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if _, isRequired := m.versions[prefix]; isRequired || m.folders[prefix] != "" {
			paths = append(paths, prefix)
		}
	}
	return paths
}

// ownFolder gives the folder that a package of the checkout would have.
func (m *module) ownFolder(importPath string) (dir string, isOwn bool) {
	if providers := m.providers(importPath); len(providers) > 0 && m.folders[providers[0]] != "" {
		return path.Join(m.folders[providers[0]], strings.TrimPrefix(importPath, providers[0])), true
	}
	return "", false
}

// importPath is that of a folder of the module.
func (m *module) importPath(dir string) string {
	rest, _ := filepath.Rel(m.dir, dir)
	return path.Join(m.path, filepath.ToSlash(rest))
}

// find gives the folder of an imported package, as the go command would.
func (p *Program) find(m *module, importPath string) (dir string, err error) {
	if err := gomodule.CheckImportPath(importPath); err != nil {
		return "", err
	}
	var folders []string
	toolchain, providers := p.toolchain(), m.providers(importPath)
	if standard := p.standardFolder(); standard != "" {
		folders = append(folders, path.Join(standard, importPath))
		if m.path == "std" {
			folders = append(folders, path.Join(standard, "vendor", importPath))
		}
	}
	for _, provider := range providers {
		rest := strings.TrimPrefix(importPath, provider)
		if own := m.folders[provider]; own != "" {
			folders = append(folders, path.Join(own, rest))
		} else if m.vendor != "" {
			folders = append(folders, path.Join(m.vendor, importPath))
		} else if cached := cacheFolder(m.versions[provider]); cached != "" && toolchain.ModuleCache != "" {
			folders = append(folders, path.Join(filepath.ToSlash(toolchain.ModuleCache), cached, rest))
		}
	}
	if at := slices.IndexFunc(folders, func(folder string) bool { return len(p.filesIn(folder)) > 0 }); at >= 0 {
		return folders[at], nil
	}
	switch isStandard := imports.IsStandard(importPath); {
	case isStandard && toolchain.Root == "":
		return "", errors.New(missing + ": install Go")
	case isStandard:
		return "", fmt.Errorf("%s has no such package", toolchain.Version)
	case len(providers) > 0 || m.path == "":
		return "", errors.New(missing + ": run go mod download, and generate what the build generates")
	}
	return "", errors.New("no module in go.mod provides it")
}

func (p *Program) standardFolder() string {
	if p.toolchain().Root == "" {
		return ""
	}
	return path.Join(filepath.ToSlash(p.toolchain().Root), "src")
}

func cacheFolder(version gomodule.Version) string {
	name, nameErr := gomodule.EscapePath(version.Path)
	number, numberErr := gomodule.EscapeVersion(version.Version)
	if nameErr != nil || numberErr != nil {
		return ""
	}
	return name + "@" + number
}
