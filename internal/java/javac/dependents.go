package javac

import (
	"path"
	"slices"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// dependents knows which of the project's packages use which.
type dependents struct {
	layout *layout
	// importers holds, for each package, those that name it. closure holds those that do so through others too, once asked for.
	importers map[string][]string
	closure   map[string]map[string]bool
}

func newDependents(l *layout) *dependents {
	d := &dependents{l, map[string][]string{}, map[string]map[string]bool{}}
	for folder, files := range l.folders {
		// A file that names only a package below this one does not count, if the two can be told apart.
		name := workspace.Term{Word: l.packageOf(folder), Marks: java.BeforeClass}
		if slices.ContainsFunc(files, isClassInLowerCase) {
			name.Marks = java.BeforeDot
		}
		for _, file := range filesWith(l.files, name) {
			d.importers[name.Word] = append(d.importers[name.Word], l.packageOf(path.Dir(file)))
		}
		d.importers[name.Word] = slices.Compact(d.importers[name.Word])
	}
	return d
}

func isClassInLowerCase(file string) bool {
	return unicode.IsLower(rune(path.Base(file)[0])) && !isPackageInfo(file)
}

// mayUse reports whether the code in one package can get hold of anything of another: by being that, by naming it,
// or through another package that can.
func (d *dependents) mayUse(user, used string) bool {
	if d.closure[used] == nil {
		reached := map[string]bool{used: true}
		for queue := []string{used}; len(queue) > 0; queue = queue[1:] {
			for _, importer := range d.importers[queue[0]] {
				if !reached[importer] {
					reached[importer], queue = true, append(queue, importer)
				}
			}
		}
		d.closure[used] = reached
	}
	return d.closure[used][user]
}

func filesWith(files *workspace.Workspace, term workspace.Term) []string {
	return slices.DeleteFunc(java.IndexOf(files).Files(term), func(file string) bool { return !isSource(file) })
}
