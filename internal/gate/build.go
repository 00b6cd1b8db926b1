package gate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// builds is what the runs of the user's command have shown.
type builds struct {
	// hasPassed is set once the unchanged code, or a variant of it, is known to build.
	hasPassed bool
	// isInDoubt is set while a failure that looks like one fix's fault waits for the try without that fix.
	isInDoubt bool
	// broken is the output of a build that fails on the unchanged code.
	broken *failure
	// missed are the changed files that the last build to pass did not see.
	missed []string
}

var errBaseline = errors.New("the unchanged code does not build")

// build runs the user's command with the trials applied. The unchanged code is built only if nothing else explains a failure.
func (g *Gate) build(ctx context.Context, trials []*Trial) (*failure, error) {
	failed, err := g.runBuild(ctx, trials)
	if failed == nil || g.builds.hasPassed {
		return failed, err
	}
	if !g.builds.isInDoubt && len(failed.suspects) > 0 && len(failed.suspects) < len(trials) {
		g.builds.isInDoubt = true
		return failed, nil
	}
	if g.builds.broken, err = g.runBuild(ctx, nil); g.builds.broken != nil {
		return nil, errBaseline
	}
	return failed, err
}

func (g *Gate) runBuild(ctx context.Context, trials []*Trial) (*failure, error) {
	files, err := g.apply(ctx, trials)
	if err != nil {
		return nil, err
	}
	g.Status("building with " + text.Count(len(trials), "change"))
	var output string
	missed, watchErr := g.scratch.watch(slices.Sorted(maps.Keys(files)), func() { output, err = g.shell(ctx, g.Build) })
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return blameLines(repair.BuildFailed, g.publishable(output+"\n"+err.Error()), files), nil //nolint:nilerr // It is a verdict.
	case watchErr != nil:
		g.Warn("cannot tell which files the build reads: " + watchErr.Error())
	}
	g.builds.hasPassed, g.builds.missed = true, missed
	return nil, nil
}

// hasBuilt reports whether a proved trial may claim the build.
func (g *Gate) hasBuilt(trial *Trial) bool {
	for path := range trial.Files() {
		if _, isMissed := slices.BinarySearch(g.builds.missed, path); isMissed {
			return false
		}
	}
	return g.Build != "" && g.builds.broken == nil
}

// buildVerdict says why fixes do not claim the build. If that left none to deliver, it is an error.
func (g *Gate) buildVerdict() error {
	if missed := g.builds.missed; len(missed) > 0 {
		g.Warn(fmt.Sprintf("the build did not see the fixes in %s, such as %s, so they do not claim `build`. "+
			"The command leaves that code out, or reads it from elsewhere than the scratch copy that it runs in",
			text.Count(len(missed), "file"), missed[0]))
	}
	if g.builds.broken == nil {
		return nil
	}
	advice := "Mend the build or the --build command"
	if trimmed := proc.Trimmed(g.PassEnv...); len(trimmed) > 0 {
		advice += ", or let it have the credentials in " + strings.Join(trimmed, ", ") + " with --build-env"
	}
	if len(g.proved) == 0 {
		return fmt.Errorf("%w, so no suggestion can be proved. %s:\n%s", errBaseline, advice, g.builds.broken.Detail)
	}
	g.Warn(fmt.Sprintf("%v, so only the fixes that passed `compile` are offered, and none claims `build`. %s:\n%s",
		errBaseline, advice, g.builds.broken.Detail))
	return nil
}

// compiled is the check that stands in for a build which fails already.
func compiled(_ context.Context, trials []*Trial) (*failure, error) {
	_, unproved := split(trials, func(trial *Trial) bool { return slices.Contains(trial.Checks, "compile") })
	return convict(unproved, repair.BaselineBroken.Because(errBaseline.Error()+", and no compiler checked this fix")), nil
}

// shell runs one of the user's commands in the copy, and returns the end of its output.
func (g *Gate) shell(ctx context.Context, line string) (string, error) {
	var output proc.Tail
	command := proc.Shell(ctx, g.scratch.dir, line)
	command.Env = g.environment()
	command.Stdout, command.Stderr = &output, &output
	err := command.Run()
	return output.String(), err
}

// environment is that of builds, checkers and formatters.
func (g *Gate) environment() []string {
	variables := proc.Environment(g.scratch.dir, g.PassEnv...)
	for i, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		variables[i] = name + "=" + g.scratch.intoCopy(value)
	}
	return append(variables, g.scratch.home.Mark())
}

// publishable takes secrets and the scratch copy's path out of a program's output.
func (g *Gate) publishable(output string) string {
	return proc.RedactPassed(strings.ReplaceAll(output, g.scratch.dir+string(filepath.Separator), ""), g.PassEnv)
}
