package javac

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// The files in which a module's build may leave its class path, and the folders into which it compiles.
var (
	classPathFiles = []string{"target/classpath.txt", "build/classpath.txt"}
	mainClasses    = []string{"target/classes", "build/classes/java/main", "build/classes/kotlin/main", "build/classes/groovy/main"}
	testClasses    = []string{"target/test-classes", "build/classes/java/test", "build/classes/kotlin/test", "build/classes/groovy/test"}
)

// ClassPathAdvice tells a user how to let the compiler see the libraries.
const ClassPathAdvice = "name the libraries with --classpath, or in the module's target/classpath.txt; `doctor` shows how"

// Missing returns the entries of a class path if none of them can be read. A real one often names folders that the build did not make.
func Missing(classPath string) []string {
	if entries := splitClassPath(classPath, "."); !slices.ContainsFunc(entries, isReadable) {
		return entries
	}
	return nil
}

// prepare gives a set its class path. Compiled classes stand in for generated code, and never for a source that is there.
func (l *layout) prepare(set *sourceSet) {
	if set.isPrepared {
		return
	}
	set.isPrepared = true
	var entries []string
	if set.isTest {
		entries = l.absolute(set.module.dir, testClasses)
	}
	for _, dir := range append([]string{set.module.dir}, slices.Sorted(maps.Keys(l.needsOf(set.module)))...) {
		entries = append(entries, l.absolute(dir, mainClasses)...)
	}
	libraries, from := l.librariesOf(set.module)
	// A file that was written on another machine names jars that are not here. A sibling module need not have been built.
	if len(libraries) == 0 || slices.ContainsFunc(libraries, isReadable) {
		set.classPathFrom = from
	}
	set.classPath = slices.DeleteFunc(append(entries, libraries...), func(entry string) bool { return !isReadable(entry) })
}

func (l *layout) librariesOf(m *module) (entries []string, from string) {
	if l.options.ClassPath != "" {
		return splitClassPath(l.options.ClassPath, "."), "--classpath"
	}
	for _, name := range classPathFiles {
		if content, err := l.outputs().Read(path.Join(m.dir, name)); err == nil && l.outputs() != "" {
			return splitClassPath(string(content), filepath.Join(string(l.outputs()), m.dir)), path.Join(m.dir, name)
		}
	}
	return nil, ""
}

// findOutputs returns the folder below which the modules have their target and build folders.
func (l *layout) findOutputs() text.Root {
	if l.options.Outputs == nil {
		return l.files.Root
	}
	return cmp.Or(text.Root(l.options.Outputs()), l.files.Root)
}

func (l *layout) absolute(dir string, names []string) (paths []string) {
	for _, name := range names {
		if l.outputs() != "" {
			paths = append(paths, filepath.Join(string(l.outputs()), dir, name))
		}
	}
	return paths
}

// splitClassPath returns the absolute entries of a class path, which may also stand one on a line. lib/* is the jars in lib.
func splitClassPath(classPath, dir string) (entries []string) {
	separates := func(char rune) bool { return char == os.PathListSeparator || char == '\n' }
	for entry := range strings.FieldsFuncSeq(strings.TrimPrefix(classPath, text.ByteOrderMark), separates) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if !filepath.IsAbs(entry) {
			entry, _ = filepath.Abs(filepath.Join(dir, entry))
		}
		if filepath.Base(entry) != "*" {
			entries = append(entries, entry)
			continue
		}
		files, _ := os.ReadDir(filepath.Dir(entry))
		for _, file := range files {
			if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
				entries = append(entries, filepath.Join(filepath.Dir(entry), file.Name()))
			}
		}
	}
	return entries
}

// isReadable leaves out what javac would choke on or wait for: a POM, half a jar, a pipe.
func isReadable(entry string) bool {
	info, err := os.Stat(entry)
	return err == nil && (info.IsDir() || info.Mode().IsRegular() && endsLikeZip(entry, info.Size()))
}

// endsLikeZip looks for the record that closes an archive, which is much cheaper than reading the directory before it.
func endsLikeZip(name string, size int64) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	tail := make([]byte, min(size, 1<<16))
	_, err = file.ReadAt(tail, size-int64(len(tail)))
	return err == nil && bytes.Contains(tail, []byte("PK\x05\x06"))
}
