package checkers

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/build"
)

// golangciStep lints the Go module in dir, under the configuration that golangci-lint finds from there.
type golangciStep struct{ dir string }

// goSteps lists the modules that hold one of the job's files.
func (c *checkout) goSteps(job Job) []step {
	var modules []string
	seen := map[string]bool{}
	for _, file := range c.filesOf(job, ".go") {
		dir := path.Dir(file)
		if seen[dir] || slices.ContainsFunc(strings.Split(dir, "/"), isIgnoredByGo) {
			continue
		}
		seen[dir] = true
		folders := build.Ancestors(dir)
		if at := slices.IndexFunc(folders, func(folder string) bool { return c.HasAny(folder, "go.mod") }); at >= 0 {
			modules = append(modules, folders[at])
		}
	}
	slices.Sort(modules)
	var steps []step
	for _, module := range slices.Compact(modules) {
		steps = append(steps, golangciStep{module})
	}
	return steps
}

func isIgnoredByGo(folder string) bool {
	return folder == "testdata" || folder == "vendor" || strings.HasPrefix(folder, "_")
}

func (g golangciStep) describe() (string, error) {
	return "the program golangci-lint in " + build.FolderName(g.dir), require("golangci-lint", "go")
}

func (g golangciStep) run(ctx context.Context, r *runner) ([]Report, error) {
	file, err := r.programs.Output("golangci-lint.json")
	if err != nil {
		return nil, err
	}
	if r, err = r.withOwnGolangciCache(); err != nil {
		return nil, err
	}
	// By default it hides all but a few findings of a kind, and a configuration may have it edit the files.
	output, err := r.programs.Execute(ctx, g.dir, []string{
		"golangci-lint", "run", "--output.json.path", file, "--path-mode=abs", "--issues-exit-code=0", "--fix=false",
		"--max-issues-per-linter=0", "--max-same-issues=0", "--uniq-by-line=false", "--allow-parallel-runners", "./...",
	})
	if err != nil && strings.Contains(output, "unknown flag") {
		return nil, fmt.Errorf("golangci-lint is too old: %s", howToGet["golangci-lint"])
	}
	if err != nil {
		return nil, err
	}
	report, err := r.read(file, "golangci-lint in "+build.FolderName(g.dir), originAt(g.dir))
	if err != nil {
		return nil, err
	}
	// With one error of the compiler it drops every other finding, so the report is worth nothing.
	if slices.ContainsFunc(report.Problems, func(problem string) bool { return strings.Contains(problem, typecheckMark) }) {
		return nil, build.Failure("the Go module in "+build.FolderName(g.dir)+" does not compile", strings.Join(report.Problems, "\n"))
	}
	return []Report{report}, nil
}

// withOwnGolangciCache gives the checkout a cache of its own, which git ignores. golangci-lint knows a package by
// its content but stores absolute paths, so a shared cache would report the files of another copy of the project.
func (r *runner) withOwnGolangciCache() (*runner, error) {
	root, err := os.OpenRoot(string(r.Root))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	dir := fmt.Sprintf(".reviewfix-cache-%08x", crc32.ChecksumIEEE([]byte(r.Root)))
	if err := root.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	own := *r
	own.programs.Env = append(slices.Clone(r.programs.Env), "GOLANGCI_LINT_CACHE="+r.Absolute(dir))
	return &own, root.WriteFile(dir+"/.gitignore", []byte("*\n"), 0o644)
}
