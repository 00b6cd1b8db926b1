package imports

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewfix/repair"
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
	certainPackages = strings.Fields(`bytes cmp context encoding/hex errors fmt io maps math net net/http os path/filepath reflect slices sort
		strconv strings sync sync/atomic time unicode/utf8`)
	// likelyPackages yield to a package of the same name that a neighbouring file imports.
	likelyPackages = strings.Fields(`bufio crypto/sha256 crypto/tls database/sql encoding/base64 encoding/binary encoding/json encoding/xml
		flag io/fs iter log log/slog math/bits net/http/httptest net/netip net/url os/exec os/signal path regexp runtime testing unicode`)
)

// neighbours is what the other files of a package tell of a name.
type neighbours struct {
	declared map[string]bool
	imports  []imported
	// unseen is set if the file is all that there is to see, as in a data set.
	unseen bool
}

func neighboursOf(files repair.Files, file, pkg string) neighbours {
	paths := files.Paths()
	found := neighbours{declared: map[string]bool{}, unseen: len(paths) == 0 || len(paths) == 1 && paths[0] == file}
	dir, _ := path.Split(file)
	first, _ := slices.BinarySearch(paths, dir)
	for _, other := range paths[first:] {
		name, isBelow := strings.CutPrefix(other, dir)
		if !isBelow {
			break
		}
		if other == file || strings.Contains(name, "/") || path.Ext(name) != ".go" {
			continue
		}
		source, _ := files.Read(other)
		if neighbour, err := parse(source, 0); err == nil && neighbour.tree.Name.Name == pkg {
			found.add(neighbour.tree)
		}
	}
	return found
}

func (n *neighbours) add(tree *ast.File) {
	for name := range tree.Scope.Objects { //nolint:staticcheck // Within one file the parser's scopes are exact.
		n.declared[name] = true
	}
	for _, spec := range tree.Imports {
		n.imports = append(n.imports, importOf(spec))
	}
}

// packageNamed picks the import that gives a name.
func (n *neighbours) packageNamed(name string, offered []string) (found imported, isKnown bool) {
	var choices []imported
	for _, written := range slices.Concat(offered, certainPackages) {
		choices = append(choices, parseImport(written))
	}
	choices = append(choices, n.imports...)
	for _, path := range likelyPackages {
		choices = append(choices, imported{path: path})
	}
	if at := slices.IndexFunc(choices, func(choice imported) bool { return choice.name() == name }); at >= 0 {
		return choices[at], true
	}
	return imported{}, false
}
