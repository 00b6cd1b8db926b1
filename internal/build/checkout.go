// Package build knows a project's Maven and Gradle builds: where they lie, and how to run them.
package build

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// Checkout is a project's folder, which must be absolute. Its methods take relative paths with forward slashes.
type Checkout struct{ Root text.Root }

var (
	gradleScripts = []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	// foreignFolders hold no code of the project's own.
	foreignFolders = []string{".git", ".gradle", ".m2", ".venv", "node_modules"}
)

// Absolute is the full path of a file.
func (c Checkout) Absolute(name string) string { return filepath.Join(string(c.Root), name) }

// HasFile reports whether a regular file exists.
func (c Checkout) HasFile(name string) bool {
	_, err := c.Root.Stat(name)
	return err == nil
}

// HasAny reports whether a folder holds one of the files.
func (c Checkout) HasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c.HasFile(path.Join(dir, name)) })
}

// HasFolder reports whether a folder exists, and is no link.
func (c Checkout) HasFolder(name string) bool {
	if !text.IsLocal(name) {
		return false
	}
	info, err := os.Lstat(c.Absolute(name))
	return err == nil && info.IsDir()
}

// IsOutput tells a module's target or build folder from a package of that name.
// A Gradle module need not have a script of its own.
func (c Checkout) IsOutput(dir string) bool {
	module, name := path.Dir(dir), path.Base(dir)
	return (name == "target" || name == "build") &&
		(c.hasBuildFile(module) || c.HasFolder(path.Join(module, "src/main")))
}

func (c Checkout) hasBuildFile(folder string) bool {
	return c.HasAny(folder, "pom.xml") || c.HasAny(folder, gradleScripts...)
}

// Walk visits what lies below dir, apart from foreign folders and symbolic links.
// It enters a folder if visit returns true.
func (c Checkout) Walk(dir string, visit func(name string, isFolder bool) bool) {
	// A folder that cannot be listed has nothing to offer, and what was listed before the error still counts.
	entries, _ := os.ReadDir(c.Absolute(dir))
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 || slices.Contains(foreignFolders, entry.Name()) {
			continue
		}
		if name := path.Join(dir, entry.Name()); visit(name, entry.IsDir()) && entry.IsDir() {
			c.Walk(name, visit)
		}
	}
}

// Ancestors lists dir and each folder above it, up to the root.
func Ancestors(dir string) []string {
	folders := []string{dir}
	for dir != "." && dir != "/" {
		dir = path.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

// IsWithin reports whether name is dir or lies below it.
func IsWithin(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

// FolderName names a folder for people.
func FolderName(dir string) string {
	if dir == "." {
		return "the root"
	}
	return dir
}
