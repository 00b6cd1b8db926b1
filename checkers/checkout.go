package checkers

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/build"
	"reviewfix/internal/checkstyle"
	"reviewfix/internal/text"
)

// checkout looks files up for all the reports of one call, so that none is read or listed twice.
type checkout struct {
	build.Checkout
	// spellings are the root's absolute paths, with and without its symbolic links resolved.
	spellings []string
	reader    *text.Reader
	sources   map[string]*source
	// byName lists the files by their base name. It is nil until a path cannot be followed directly.
	byName map[string][]string
	// These two are nil until they are needed.
	paths      []string
	checkstyle *checkstyle.Finder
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
		Checkout:  build.Checkout{Root: text.Root(resolved)},
		spellings: []string{slashed(absolute), slashed(resolved)},
		reader:    text.Root(resolved).Reader(),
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

// endingIn lists the source files whose path ends with the folders and the name of tail.
func (c *checkout) endingIn(tail string) []string {
	if c.byName == nil {
		c.byName = map[string][]string{}
		for _, name := range c.Paths() {
			c.byName[path.Base(name)] = append(c.byName[path.Base(name)], name)
		}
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
	// folder is where the report lies, if that is in the checkout.
	folder string
}

func originAt(module string) origin { return origin{module: module, bases: build.Ancestors(module)} }

// originOf goes by where a report lies. One in a/target or a/build is about the module a.
func (c *checkout) originOf(report string) origin {
	name, isBelow := c.below(slashed(report))
	if !isBelow || !text.IsLocal(name) {
		return originAt(".")
	}
	folders := build.Ancestors(path.Dir(name))
	from, output := origin{module: ".", bases: folders}, slices.IndexFunc(folders, c.IsOutput)
	if output < 0 {
		output = slices.IndexFunc(folders, func(dir string) bool { return path.Base(dir) == "target" || path.Base(dir) == "build" })
	}
	if output >= 0 {
		from = originAt(path.Dir(folders[output]))
	}
	from.folder = folders[0]
	return from
}
