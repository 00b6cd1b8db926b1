package patch

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/golang/imports"
)

var (
	javaImport = regexp.MustCompile(`^\s*import\s+(static\s+)?([\w.$]+\.([\w$]+))\s*;\s*$`)
	goImport   = regexp.MustCompile(`^\s*(?:import\s+)?(?:(\w+)\s+)?"([\w./~-]+)"\s*$`)
	anyImport  = regexp.MustCompile(`^\s*(import\b|from \S+ import |use \S+;|using \S+;|#include\b)`)
)

func (f *File) language() string { return path.Ext(f.Paths[0]) }

// imported reads a line of Java or Go. It gives the name that the import brings, and its form in a repair.Candidate.
func (f *File) imported(line string) (name, form string) {
	if found := javaImport.FindStringSubmatch(line); found != nil && f.language() == ".java" {
		return found[3], strings.Join(strings.Fields(found[1]+found[2]), " ")
	}
	if found := goImport.FindStringSubmatch(line); found != nil && f.language() == ".go" && found[1] != "return" && found[1] != "case" {
		if found[1] == "" {
			return imports.LikelyName(found[2]), found[2]
		}
		return found[1], found[1] + " " + found[2]
	}
	return "", ""
}

func (f *File) isImportFiller(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || f.language() == ".go" && (line == "import (" || line == ")")
}

// IsImports reports whether the run changes imports, and nothing else.
func (r *Run) IsImports() bool {
	lines := slices.DeleteFunc(slices.Concat(r.Old, r.New), r.File.isImportFiller)
	return len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool {
		name, _ := r.File.imported(line)
		return name == "" && !anyImport.MatchString(line)
	})
}

// netImports gives the import lines that a file gains and loses, apart from those that only move.
func netImports(runs []*Run) (added, removed []string) {
	for _, run := range runs {
		added, removed = append(added, run.New...), append(removed, run.Old...)
	}
	bare := func(line string) string { return strings.TrimPrefix(strings.TrimSpace(line), "import ") }
	only := func(lines, others []string) []string {
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			isMoved := slices.ContainsFunc(others, func(other string) bool { return bare(other) == bare(line) })
			return isMoved || runs[0].File.isImportFiller(line)
		})
	}
	return only(added, removed), only(removed, added)
}

// detachImports leaves out the runs that edit imports, if all of that follows from the other runs. Each of those then
// lists what it needs, as any engine's fix does. So ten uses of one new import are ten changes, and not one.
func (f *File) detachImports() {
	var code, head []*Run
	for _, run := range f.Runs {
		if run.IsImports() {
			head = append(head, run)
		} else {
			code = append(code, run)
		}
	}
	added, removed := netImports(head)
	written, erased := map[string]bool{}, map[string]bool{}
	for _, run := range code {
		for name := range countWords(run.New) {
			written[name] = true
		}
		for name := range countWords(run.Old) {
			erased[name] = true
		}
	}
	needed := map[string]string{}
	for _, line := range added {
		name, form := f.imported(line)
		if needed[name] = form; !written[name] {
			return
		}
	}
	for _, line := range removed {
		if name, _ := f.imported(line); !erased[name] || needed[name] != "" {
			return
		}
	}
	if len(added)+len(removed) == 0 {
		return
	}
	f.Runs = code
	for _, run := range code {
		run.need(needed)
	}
}

// need lists the imports that a run uses. In Java it writes their names qualified.
func (r *Run) need(forms map[string]string) {
	for i, line := range r.New {
		previous := ""
		r.New[i] = token.ReplaceAllStringFunc(line, func(one string) string {
			form, isMember := forms[one], previous == "."
			if previous = one; form == "" || isMember {
				return one
			}
			if !slices.Contains(r.imports, form) {
				r.imports = append(r.imports, form)
			}
			if r.File.language() == ".java" {
				return strings.TrimPrefix(form, "static ")
			}
			return one
		})
	}
}
