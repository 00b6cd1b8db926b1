package imports

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// kind is what projects order and group their imports by.
type kind struct {
	root   string
	static bool
}

func (n name) kind() kind {
	root, _, _ := strings.Cut(n.path, ".")
	return kind{root, n.static}
}

// custom is how files order and group two kinds of import. It decides where a file's first import of a kind goes.
type custom struct {
	// before counts the files that have the first kind above the second. together is up for those that have
	// no blank line between the two, and down for the others.
	before, together map[[2]kind]int
}

// sampleSize is how many files on each side of a file, in the order of their paths, are asked for the custom.
const sampleSize = 20

func customOf(file *workspace.File) func() *custom {
	return sync.OnceValue(func() *custom {
		c := &custom{map[[2]kind]int{}, map[[2]kind]int{}}
		paths := file.Workspace.Paths()
		at, _ := slices.BinarySearch(paths, file.Path)
		for _, path := range paths[max(at-sampleSize, 0):min(at+sampleSize, len(paths))] {
			if syntax.LanguageOf(path) == syntax.Java {
				source, _ := file.Workspace.Read(path) // A file that cannot be read has no say.
				c.learn(source)
			}
		}
		return c
	})
}

var importLine = regexp.MustCompile(`^import\s+(static\s+)?(\w+)`)

func (c *custom) learn(source []byte) {
	var kinds []kind
	groupOf, group := map[kind]int{}, 0
	for line := range bytes.Lines(source) {
		if len(bytes.TrimSpace(line)) == 0 {
			group++
		} else if bytes.HasPrefix(line, []byte("import")) {
			if match := importLine.FindSubmatch(line); match != nil {
				found := kind{string(match[2]), match[1] != nil}
				if !slices.Contains(kinds, found) {
					kinds, groupOf[found] = append(kinds, found), group
				}
			}
		}
	}
	for i, first := range kinds {
		for _, second := range kinds[i+1:] {
			vote := -1
			if groupOf[first] == groupOf[second] {
				vote = 1
			}
			c.vote(first, second, vote)
			// What holds between static and other imports holds for roots that no file shows.
			if first.static != second.static {
				c.vote(kind{static: first.static}, kind{static: second.static}, vote)
			}
		}
	}
}

func (c *custom) vote(first, second kind, together int) {
	c.before[[2]kind{first, second}]++
	c.together[[2]kind{first, second}] += together
	c.together[[2]kind{second, first}] += together
}

// pair drops the roots where only one of two imports is static.
func pair(a, b name) (kind, kind) {
	if a.static != b.static {
		return kind{static: a.static}, kind{static: b.static}
	}
	return a.kind(), b.kind()
}

// precedes falls back on Google's style: static imports first, and then the order of the alphabet.
func (c *custom) precedes(a, b name) bool {
	first, second := pair(a, b)
	if lead := c.before[[2]kind{first, second}] - c.before[[2]kind{second, first}]; lead != 0 {
		return lead > 0
	}
	return a.static && !b.static || a.static == b.static && a.path < b.path
}

// joins reports whether two imports belong in one group.
func (c *custom) joins(a, b name) bool {
	first, second := pair(a, b)
	if votes := c.together[[2]kind{first, second}]; votes != 0 {
		return votes > 0
	}
	return a.static == b.static
}
