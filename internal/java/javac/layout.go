package javac

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"reviewfix/internal/java"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// layout knows where a project's Java files are, and which of them each can see. It reads only the files that it is asked about.
type layout struct {
	files   *workspace.Workspace
	options Options
	outputs func() text.Root

	paths []string
	// folders holds the files of each folder that has some, and byLastName those folders by their own names.
	folders, byLastName map[string][]string
	packages            map[string]string // By folder.
	// analyzed holds the folders of the files that javac has been given, by their package.
	analyzed  map[string][]string
	secondary map[string][]string // By path.
	sets      map[string]*sourceSet
	setByPath map[string]*sourceSet
	modules   map[string]*module
	poms      map[string]*pom
	artifacts map[string]string // The folder of each Maven module.
}

// sourceSet is the files below one source root, such as src/main/java.
type sourceSet struct {
	id     int
	root   string
	module *module
	isTest bool
	settings
	// isPrepared is set once the class path has been looked for.
	isPrepared bool
	classPath  []string
	// classPathFrom says where the libraries were named. It is empty if they were not.
	classPathFrom string
	lombokConfig  []string
	// classes holds those that were looked up.
	classes map[string]*java.Class
}

var lastSetID atomic.Int32

func newLayout(files *workspace.Workspace, options Options) *layout {
	l := &layout{
		files: files, options: options, folders: map[string][]string{}, byLastName: map[string][]string{}, packages: map[string]string{},
		analyzed: map[string][]string{}, secondary: map[string][]string{}, sets: map[string]*sourceSet{},
		setByPath: map[string]*sourceSet{}, modules: map[string]*module{}, poms: map[string]*pom{},
	}
	l.outputs = sync.OnceValue(l.findOutputs)
	for _, file := range files.Paths() {
		if isSource(file) {
			l.add(file)
		}
	}
	return l
}

// isSource leaves out module descriptors: all code is compiled as if on the class path.
func isSource(file string) bool {
	return strings.HasSuffix(file, ".java") && path.Base(file) != "module-info.java"
}

func (l *layout) add(file string) {
	folder := path.Dir(file)
	if l.folders[folder] == nil {
		l.byLastName[path.Base(folder)] = append(l.byLastName[path.Base(folder)], folder)
	}
	l.paths, l.folders[folder] = append(l.paths, file), append(l.folders[folder], file)
}

var packageLine = regexp.MustCompile(`^\s*package\s+([^;]+);`)

func packageIn(source []byte) string {
	for rest := bytes.TrimPrefix(source, []byte("\uFEFF")); len(rest) > 0; {
		rest = bytes.TrimLeft(rest, " \t\r\n\f")
		switch {
		case bytes.HasPrefix(rest, []byte("/*")):
			_, rest, _ = bytes.Cut(rest[2:], []byte("*/"))
		case bytes.HasPrefix(rest, []byte("import")):
			return ""
		case bytes.HasPrefix(rest, []byte("package")) && packageLine.Match(rest):
			return strings.Join(strings.Fields(string(packageLine.FindSubmatch(rest)[1])), "")
		default: // A comment, or the annotation of a package.
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
		}
	}
	return ""
}

func (l *layout) packageOf(folder string) string {
	name, found := l.packages[folder]
	if !found {
		name = packageIn(l.files.Peek(l.folders[folder][0]))
		// A file that is empty or commented out does not speak for its folder.
		if name == "" && len(l.folders[folder]) > 1 {
			name = packageIn(l.files.Peek(l.folders[folder][1]))
		}
		l.packages[folder] = name
	}
	return name
}

// rootOf is the folder itself if its path does not follow the package.
func rootOf(folder, packageName string) string {
	if root, follows := strings.CutSuffix("/"+folder, "/"+strings.ReplaceAll(packageName, ".", "/")); follows {
		return path.Clean("./" + root)
	}
	return folder
}

// setOf also notes that the file's folder holds its package, whatever the folder is called.
func (l *layout) setOf(file string) *sourceSet {
	if l.setByPath[file] == nil {
		folder, name := path.Dir(file), packageIn(l.files.Peek(file))
		if !slices.Contains(l.analyzed[name], folder) {
			l.analyzed[name] = append(l.analyzed[name], folder)
		}
		l.setByPath[file] = l.setAt(rootOf(folder, name))
	}
	return l.setByPath[file]
}

func (l *layout) setAt(root string) *sourceSet {
	if l.sets[root] == nil {
		set := &sourceSet{id: int(lastSetID.Add(1)), root: root, module: l.moduleOf(root), classes: map[string]*java.Class{}}
		set.isTest = isTestRoot(root, set.module.dir)
		set.settings, set.lombokConfig = l.settingsOf(set), l.lombokConfigOf(root)
		l.sets[root] = set
	}
	return l.sets[root]
}

var testFolder = regexp.MustCompile(`(^|/)(tests?|tst|it|jmh|testFixtures|[\w-]*(Tests?|-tests?))(/|$)`)

func isTestRoot(root, moduleDir string) bool {
	return testFolder.MatchString(strings.TrimPrefix(root, moduleDir+"/"))
}

const outOfSight = -1

// distance orders the source roots in which a set looks for a class.
func (l *layout) distance(from *sourceSet, root string) int {
	other := l.moduleOf(root)
	isTest, isData := isTestRoot(root, other.dir), slices.Contains(strings.Split(root, "/"), "resources")
	switch {
	case root == from.root:
		return 0
	case isData, isTest && !from.isTest:
		return outOfSight
	case other == from.module:
		return 1
	case !l.dependsOn(from.module, other):
		return outOfSight
	case isTest:
		return 3
	}
	return 2
}

// list returns the classes of a package that a set can see, each followed by its file. Of two with one name, the nearer hides the other.
func (l *layout) list(from *sourceSet, packageName string) (classesAndPaths []string) {
	distances := map[string]int{}
	folders := slices.Clone(l.analyzed[packageName])
	for _, folder := range l.byLastName[packageName[strings.LastIndex(packageName, ".")+1:]] {
		if rootOf(folder, packageName) != folder && !slices.Contains(folders, folder) && l.packageOf(folder) == packageName {
			folders = append(folders, folder)
		}
	}
	if packageName == "" {
		folders = append(folders, path.Join(from.module.dir, "src/main/java")) // For its tests, if they have no package either.
	}
	for _, folder := range folders {
		distances[folder] = l.distance(from, rootOf(folder, packageName))
	}
	slices.Sort(folders)
	slices.SortStableFunc(folders, func(a, b string) int { return distances[a] - distances[b] })
	listed := map[string]bool{"package-info": true}
	for _, folder := range folders {
		for _, file := range l.folders[folder] {
			for _, class := range l.classesIn(file, len(l.analyzed[packageName]) > 0) {
				if distances[folder] != outOfSight && !listed[class] {
					listed[class], classesAndPaths = true, append(classesAndPaths, class, file)
				}
			}
		}
	}
	return classesAndPaths
}

var secondaryClass = regexp.MustCompile(`^(?:(?:final|abstract|sealed|non-sealed) )*(?:class|@?interface|enum|record) ([\pL_$][\pL\d_$]*)`)

// classesIn names a file's classes. Those that it is not named after serve only their own package, and only then is it read.
func (l *layout) classesIn(file string, withSecondary bool) []string {
	first := strings.TrimSuffix(path.Base(file), ".java")
	if !withSecondary {
		return []string{first}
	}
	if l.secondary[file] == nil {
		l.secondary[file] = []string{first}
		for line := range bytes.Lines(l.files.Peek(file)) {
			if bytes.IndexByte([]byte("@acefinrs"), line[0]) < 0 || bytes.HasPrefix(line, []byte("import")) {
				continue
			}
			if match := secondaryClass.FindSubmatch(line); match != nil {
				l.secondary[file] = append(l.secondary[file], string(match[1]))
			}
		}
	}
	return l.secondary[file]
}

// lombokConfigOf returns the lines of the lombok.config files above a root. The nearest comes last, and wins.
func (l *layout) lombokConfigOf(root string) (lines []string) {
	for _, folder := range slices.Backward(ancestors(root)) {
		for line := range strings.Lines(string(l.files.Peek(path.Join(folder, "lombok.config")))) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// ancestors lists a folder and those above it.
func ancestors(folder string) []string {
	if folder == "." {
		return []string{folder}
	}
	return append([]string{folder}, ancestors(path.Dir(folder))...)
}
