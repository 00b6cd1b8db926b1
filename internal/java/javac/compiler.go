// Package javac asks the JDK's compiler about a project, through a helper program that runs none of the project's code.
// It gives engines the types and declarations of the code as it is, and tells the compile check what a fix would change.
package javac

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// Options says where the libraries are. Without any, the project's own types and the JDK's still resolve.
type Options struct {
	// ClassPath serves all modules. Relative entries start at the working directory.
	ClassPath string
	// IsExcerpt says that the workspace has only some of the project's files, so that there may be uses that cannot be seen.
	IsExcerpt bool
	// Outputs, if set, may run the build. It returns a folder that is laid out like the checkout and holds what the build left,
	// or nothing for the checkout itself. It is called once, when a class path is first needed.
	Outputs func() string
}

// Compiler implements java.Compiler and compile.Compiler for one workspace.
type Compiler struct {
	helper *Helper
	files  *workspace.Workspace
	// baseline holds the whole analysis of unchanged files, by path.
	baseline sync.Map

	// mutex guards the rest.
	mutex      sync.Mutex
	layout     func() *layout
	dependents func() *dependents
	expected   []string
	// glimpses holds unchanged files of which only some methods were analyzed.
	glimpses map[string]*unit
	// mattered holds, by path, what earlier overlays reached in a file that they edited.
	mattered *reach
}

// New returns the workspace's compiler, and provides it to the engines. It does nothing until it is asked.
func New(helper *Helper, files *workspace.Workspace, options Options) *Compiler {
	c := &Compiler{helper: helper, files: files, glimpses: map[string]*unit{}, mattered: newReach()}
	c.layout = sync.OnceValue(func() *layout { return newLayout(files, options) })
	c.dependents = sync.OnceValue(func() *dependents { return newDependents(c.layout()) })
	workspace.Provide[java.Compiler](files, c)
	return c
}

// Expect implements java.Compiler.
func (c *Compiler) Expect(paths []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.expected = append(c.expected, paths...)
}

// Close ends the helper.
func (c *Compiler) Close() { c.helper.Close() }

// unitOf returns the analysis of an unchanged file. It is empty if there can be none.
func (c *Compiler) unitOf(path string) *unit {
	if c.known(path) == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.load([]string{path}) != nil {
			return &unit{}
		}
	}
	return c.known(path)
}

func (c *Compiler) known(path string) *unit {
	known, _ := c.baseline.Load(path)
	u, _ := known.(*unit)
	return u
}

// load adds files to the baseline, with those that are expected.
func (c *Compiler) load(paths []string) error {
	missing := slices.DeleteFunc(slices.Concat(paths, c.expected), func(path string) bool { return c.known(path) != nil })
	c.expected = nil
	units, err := c.analyze(missing, focus{detailed: true}, nil)
	for path, u := range units {
		c.baseline.Store(path, u)
	}
	return err
}

// focus says which methods to analyze. A file without an entry in ranges is analyzed whole.
type focus struct {
	ranges map[string][]span
	// detailed asks for what only engines need.
	detailed bool
}

// batchBytes bounds the source that one compilation holds, and so the helper's memory.
const batchBytes = 8 << 20

// analyze compiles files, each with its source set. texts stands in for some of the project's files.
func (c *Compiler) analyze(paths []string, f focus, texts map[string][]byte) (map[string]*unit, error) {
	units, bySet := map[string]*unit{}, map[*sourceSet][]string{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		units[path] = &unit{}
		if _, err := c.files.File(path); err == nil && isSource(path) {
			set := c.layout().setOf(path)
			bySet[set] = append(bySet[set], path)
		}
	}
	for _, set := range slices.SortedFunc(maps.Keys(bySet), func(a, b *sourceSet) int { return a.id - b.id }) {
		for _, batch := range c.batches(bySet[set], f) {
			if err := c.analyzeBatch(set, batch, f, texts, units); err != nil {
				return nil, err
			}
		}
	}
	return units, nil
}

func (c *Compiler) batches(paths []string, f focus) (batches [][]string) {
	size, classless := batchBytes, []string(nil)
	for _, path := range paths {
		// The helper adds files to its baseline by their classes, and starts anew for a batch in which one has none.
		if f.detailed && isPackageInfo(path) {
			classless = append(classless, path)
			continue
		}
		if size >= batchBytes {
			batches, size = append(batches, nil), 0
		}
		size += len(c.source(path))
		batches[len(batches)-1] = append(batches[len(batches)-1], path)
	}
	if len(classless) > 0 {
		batches = append(batches, classless)
	}
	return batches
}

func isPackageInfo(file string) bool { return path.Base(file) == "package-info.java" }

// analyzeBatch halves a batch on which javac fails, so that only the file at fault goes without an answer.
func (c *Compiler) analyzeBatch(set *sourceSet, paths []string, f focus, texts map[string][]byte, units map[string]*unit) error {
	c.layout().prepare(set)
	answer, err := c.helper.ask(set.question(questionAnalyze).focus(f, paths, c.classOf), c.server(set, texts))
	failed, isFault := errors.AsType[fault](err)
	switch {
	case isFault && len(paths) == 1:
		units[paths[0]].errors = []diagnostic{{message: failed.Error()}}
		return nil
	case isFault:
		if err := c.analyzeBatch(set, paths[:len(paths)/2], f, texts, units); err != nil {
			return err
		}
		return c.analyzeBatch(set, paths[len(paths)/2:], f, texts, units)
	case err != nil:
		return err
	}
	for _, path := range paths {
		units[path] = answer.unit()
	}
	return nil
}

// classOf returns the qualified name of the class that a file is named after.
func (c *Compiler) classOf(file string) string {
	return strings.TrimPrefix(packageIn(c.source(file))+"."+strings.TrimSuffix(path.Base(file), ".java"), ".")
}

// server answers javac's questions for packages and files.
func (c *Compiler) server(set *sourceSet, texts map[string][]byte) func(kind byte, name string) *request {
	return func(kind byte, name string) *request {
		if kind == kindListPackage {
			return new(request).texts(c.layout().list(set, name))
		}
		if edited, found := texts[name]; found {
			return new(request).text(string(edited))
		}
		return new(request).text(string(c.source(name)))
	}
}

func (c *Compiler) source(path string) []byte {
	content, _ := c.files.Read(path)
	return content
}
