package checkers

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

var (
	gradleScripts = []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	// foreignFolders hold no code of the project's own.
	foreignFolders = []string{".git", ".gradle", ".m2", ".venv", "node_modules"}
)

// checkout looks files up for all the reports of one call, so that none is read or listed twice.
type checkout struct {
	root text.Root
	// spellings are the root's absolute paths, with and without its symbolic links resolved.
	spellings []string
	sources   map[string]*source
	// byName lists the files by their base name. It is nil until a path cannot be followed directly.
	byName map[string][]string
}

func newCheckout(root string) (*checkout, error) {
	absolute, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	return &checkout{
		root:      text.Root(resolved),
		spellings: []string{slashed(absolute), slashed(resolved)},
		sources:   map[string]*source{},
	}, nil
}

// slashed gives a path of any system forward slashes, and a drive letter the form "/c:".
func slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if drive := strings.TrimPrefix(name, "/"); len(drive) > 2 && drive[1:3] == ":/" {
		return "/" + strings.ToLower(drive[:1]) + drive[1:]
	}
	return name
}

// below returns the rest of an absolute path that starts at the root. The rest may lead out again.
func (c *checkout) below(absolute string) (rest string, isBelow bool) {
	for _, root := range c.spellings {
		for _, name := range []string{absolute, path.Clean(absolute)} {
			if rest, isBelow := strings.CutPrefix(name, strings.TrimSuffix(root, "/")+"/"); isBelow {
				return path.Clean(strings.TrimLeft(rest, "/")), true
			}
		}
	}
	return "", false
}

func (c *checkout) absolute(name string) string { return filepath.Join(string(c.root), name) }

func (c *checkout) hasFile(name string) bool {
	_, err := c.root.Stat(name)
	return err == nil
}

func (c *checkout) hasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c.hasFile(path.Join(dir, name)) })
}

func (c *checkout) hasFolder(name string) bool {
	if !text.IsLocal(name) {
		return false
	}
	info, err := os.Lstat(c.absolute(name))
	return err == nil && info.IsDir()
}

// isBuildOutput tells a module's target or build folder from a package of that name.
// A Gradle module need not have a script of its own.
func (c *checkout) isBuildOutput(dir string) bool {
	module, name := path.Dir(dir), path.Base(dir)
	return (name == "target" || name == "build") &&
		(c.hasAny(module, "pom.xml") || c.hasAny(module, gradleScripts...) || c.hasFolder(path.Join(module, "src/main")))
}

// walk visits what lies below dir, apart from foreign folders and symbolic links.
// It enters a folder if visit returns true.
func (c *checkout) walk(dir string, visit func(name string, isFolder bool) bool) {
	// A folder that cannot be listed has nothing to offer, and what was listed before the error still counts.
	entries, _ := os.ReadDir(c.absolute(dir))
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 || slices.Contains(foreignFolders, entry.Name()) {
			continue
		}
		if name := path.Join(dir, entry.Name()); visit(name, entry.IsDir()) && entry.IsDir() {
			c.walk(name, visit)
		}
	}
}

// endingIn lists the source files whose path ends with the folders and the name of tail.
func (c *checkout) endingIn(tail string) []string {
	if c.byName == nil {
		c.byName = map[string][]string{}
		c.walk(".", func(name string, isFolder bool) bool {
			if !isFolder {
				c.byName[path.Base(name)] = append(c.byName[path.Base(name)], name)
			}
			return isFolder && !c.isBuildOutput(name)
		})
	}
	var files []string
	for _, file := range c.byName[path.Base(tail)] {
		if file == tail || strings.HasSuffix(file, "/"+tail) {
			files = append(files, file)
		}
	}
	return files
}

// origin is what is known of where an analyzer ran.
type origin struct {
	// module is the folder that the report covers, or ".".
	module string
	// bases are the folders that a relative path may start from, the nearest first.
	bases []string
}

func originAt(module string) origin { return origin{module, ancestors(module)} }

// originOf goes by where a report lies. One in a/target or a/build is about the module a.
func (c *checkout) originOf(report string) origin {
	name, isBelow := c.below(slashed(report))
	if !isBelow || !text.IsLocal(name) {
		return originAt(".")
	}
	folders := ancestors(path.Dir(name))
	for _, dir := range folders {
		if c.isBuildOutput(dir) {
			return originAt(path.Dir(dir))
		}
	}
	for _, dir := range folders {
		if base := path.Base(dir); base == "target" || base == "build" {
			return originAt(path.Dir(dir))
		}
	}
	return origin{".", folders}
}

// ancestors lists dir and each folder above it, up to the root.
func ancestors(dir string) []string {
	folders := []string{dir}
	for dir != "." && dir != "/" {
		dir = path.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

func isWithin(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}
