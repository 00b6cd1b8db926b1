package gate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// build runs the user's command with the trials applied. The unchanged code is built only once a try has failed.
func (g *Gate) build(ctx context.Context, trials []*Trial) (*failure, error) {
	failed, err := g.runBuild(ctx, trials)
	if failed != nil && !g.hasBuilt {
		var baseline *failure
		if baseline, err = g.runBuild(ctx, nil); baseline != nil {
			return nil, fmt.Errorf("%w, so no suggestion can be proved. Mend the build or the --build command:\n%s", errBaseline, baseline.Detail)
		}
	}
	g.hasBuilt = g.hasBuilt || err == nil
	return failed, err
}

func (g *Gate) runBuild(ctx context.Context, trials []*Trial) (*failure, error) {
	files, err := g.apply(ctx, trials)
	if err != nil {
		return nil, err
	}
	g.Status("building with " + text.Count(len(trials), "change"))
	var output proc.Tail
	command := proc.Shell(ctx, g.scratch.dir, g.Build)
	command.Env = g.environment()
	command.Stdout, command.Stderr = &output, &output
	if err = command.Run(); err == nil || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return blameLines(repair.BuildFailed, g.publishable(output.String()+"\n"+err.Error()), files), nil
}

// environment is that of builds and checkers.
func (g *Gate) environment() []string {
	variables := proc.Environment(g.scratch.dir, g.PassEnv...)
	for i, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		variables[i] = name + "=" + g.intoCopy(value)
	}
	return append(variables, g.scratch.mark())
}

// intoCopy leads the paths of the checkout in a variable to the copy. A build that follows GITHUB_WORKSPACE or
// PYTHONPATH would otherwise write into the user's tree, and prove a fix on the unchanged code.
func (g *Gate) intoCopy(value string) string {
	const separator = string(filepath.Separator)
	paths := strings.Split(value, string(filepath.ListSeparator))
	for i, path := range paths {
		if strings.HasPrefix(path+separator, g.Root+separator) && !strings.HasPrefix(path, g.scratch.dir) {
			paths[i] = g.scratch.dir + strings.TrimPrefix(path, g.Root)
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator))
}

// publishable takes secrets and the scratch copy's path out of a program's output.
func (g *Gate) publishable(output string) string {
	for _, name := range g.PassEnv {
		if value := os.Getenv(name); len(value) > 3 {
			output = strings.ReplaceAll(output, value, "***")
		}
	}
	return proc.Redact(strings.ReplaceAll(output, g.scratch.dir+string(filepath.Separator), ""))
}

var (
	// A place as javac and Go write it, "A.java:12:", or Maven, "A.java:[12,5]", or tsc, "a.ts(12,5)".
	errorPlace = regexp.MustCompile(`([^\s:()"']+\.\w+)(?::\[?|\()(\d+)[:,\]]`)
	warning    = regexp.MustCompile(`(?i)\bwarn(ing)?\b[:\]]`)
)

// blameLines suspects the trials that wrote a line on which a compiler reports an error.
func blameLines(reason repair.Reason, output string, files map[string]*editedFile) *failure {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	excerpt := func(first, count int) string {
		return text.Shorten(strings.Join(lines[max(first, 0):min(first+count, len(lines))], "\n"), 2000)
	}
	failed := &failure{repair.Refusal{Reason: reason, Detail: excerpt(len(lines)-15, 15)}, map[*Trial]suspicion{}}
	placed := false
	for i, line := range lines {
		match := errorPlace.FindStringSubmatch(line)
		if match == nil || warning.MatchString(line) {
			continue
		}
		if !placed {
			failed.Detail, placed = excerpt(i, 15), true
		}
		number, _ := strconv.Atoi(match[2])
		file, exact := fileNamed(match[1], files)
		_, writers := file.placeAfter(number)
		for _, trial := range writers {
			if !failed.suspects[trial].sure {
				failed.suspects[trial] = suspicion{repair.Refusal{Reason: reason, Detail: excerpt(i, 4)}, exact && len(writers) == 1}
			}
		}
	}
	return failed
}

// fileNamed finds the edited file that a compiler means. Compilers that run in a module print only the path's end.
func fileNamed(name string, files map[string]*editedFile) (file *editedFile, exact bool) {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	if file = files[name]; file != nil {
		return file, true
	}
	for path, candidate := range files {
		if strings.HasSuffix(path, "/"+name) {
			if file != nil {
				return nil, false
			}
			file = candidate
		}
	}
	return file, false
}
