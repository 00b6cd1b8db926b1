package imports

import (
	"bytes"
	"go/parser"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// imported is one import. Its alias is empty if it has the package's own name.
type imported struct{ alias, path string }

// parseImport reads a path, quoted or not, which may follow the keyword or a name.
func parseImport(written string) imported {
	words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(written), "import "))
	if len(words) > 1 {
		return imported{words[0], strings.Trim(words[1], "\"`")}
	}
	return imported{path: strings.Trim(strings.Join(words, ""), "\"`")}
}

func (i imported) String() string { return strings.TrimSpace(i.alias + " " + strconv.Quote(i.path)) }

func (i imported) name() string {
	if i.alias != "" {
		return i.alias
	}
	return LikelyName(i.path)
}

func (i imported) isStandard() bool { return IsStandard(i.path) }

var nameInPath = regexp.MustCompile(`(\w+?)(?:[-.]go)?(?:[./]v(?:[2-9]|[1-9]\d)|\.v[01])?$`)

// LikelyName finds "yaml" in "gopkg.in/yaml.v3" and "github" in "example.com/go-github/v57". Only the package knows for sure.
func LikelyName(path string) string {
	if found := nameInPath.FindStringSubmatch(path); found != nil {
		return found[1]
	}
	return "_"
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar
	flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings
	structs sync syscall testing text time unicode unique unsafe weak`)

// IsStandard reports whether an import path is in the standard library. A module's path may lack a dot too.
func IsStandard(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, root)
}

var (
	// certainPackages are what linters' fixes mean by these names, whatever the project imports elsewhere.
	certainPackages = strings.Fields(`bytes cmp context encoding/hex errors fmt io maps math net net/http os path/filepath reflect
		slices sort strconv strings sync sync/atomic time unicode/utf8`)
	// likelyPackages yield to a package of the same name that a neighbouring file imports.
	likelyPackages = strings.Fields(`bufio crypto/sha256 crypto/tls database/sql encoding/base64 encoding/binary encoding/json encoding/xml
		flag io/fs iter log log/slog math/bits net/http/httptest net/netip net/url os/exec os/signal path regexp runtime testing unicode`)
)

// neighbours yields the Go files in the folder of a file, without it.
func (f *file) neighbours(yield func([]byte) bool) {
	paths := f.files.Paths()
	dir, _ := path.Split(f.path)
	first, _ := slices.BinarySearch(paths, dir)
	for _, other := range paths[first:] {
		name, isBelow := strings.CutPrefix(other, dir)
		if !isBelow {
			return
		}
		if other != f.path && !strings.Contains(name, "/") && path.Ext(name) == ".go" {
			if source, _ := f.files.Read(other); !yield(source) {
				return
			}
		}
	}
}

// isAlone reports whether the file is all that there is to see, as in a data set.
func (f *file) isAlone() bool { return len(f.files.Paths()) <= 1 }

// isDeclaredNearby reports whether another file of the package declares a name.
func (f *file) isDeclaredNearby(name string) bool {
	for source := range f.neighbours {
		if !standsAlone(source, name) {
			continue
		}
		if other, err := parse(source, 0); err == nil && other.tree.Name.Name == f.tree.Name.Name && other.tree.Scope.Lookup(name) != nil {
			return true
		}
	}
	return false
}

// standsAlone spares the parsing of the many files that have a name only as that of a package, or in a comment.
func standsAlone(source []byte, name string) bool {
	for line := range bytes.Lines(source) {
		code, _, _ := bytes.Cut(line, []byte("//"))
		if bytes.Count(code, []byte(name)) > bytes.Count(code, []byte(name+"."))+bytes.Count(code, []byte(name+`"`)) {
			return true
		}
	}
	return false
}

// packageNamed picks the import that gives a name.
func (f *file) packageNamed(name string, offered []string) (found imported, isKnown bool) {
	pick := func(choices []string) bool {
		return slices.ContainsFunc(choices, func(choice string) bool {
			found = parseImport(choice)
			return found.name() == name
		})
	}
	if pick(offered) || pick(certainPackages) {
		return found, true
	}
	for source := range f.neighbours {
		other, err := parse(source, parser.ImportsOnly)
		if err == nil && other.imports[name] != nil && other.tree.Name.Name == f.tree.Name.Name {
			return importOf(other.imports[name]), true
		}
	}
	isKnown = pick(likelyPackages)
	return found, isKnown
}
