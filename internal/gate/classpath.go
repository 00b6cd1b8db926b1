package gate

import (
	"context"
	"slices"

	"reviewfix/internal/build"
	"reviewfix/internal/text"
)

// Outputs has the builds of some files write their class paths, unless they are there. It returns the folder
// that holds them as the checkout would, or nothing if that is the checkout.
func (g *Gate) Outputs(ctx context.Context, files []string) string {
	if g.scratch == nil && len(g.checkout().LackingClasspath(files)) == 0 {
		return ""
	}
	if _, err := g.apply(ctx, nil); err != nil {
		return "" // Prove will meet it again, and say so.
	}
	timed, cancel := context.WithTimeout(ctx, g.Timeout)
	defer cancel()
	runner := g.runner()
	for _, one := range runner.LackingClasspath(files) {
		if one.System == build.Maven && (slices.Contains(g.asked, "pmd") || slices.Contains(g.asked, "spotbugs")) {
			continue // Their start of Maven was asked already.
		}
		g.Status("asking the build in " + build.FolderName(one.Dir) + " for its class path")
		err := runner.WriteClasspath(timed, one)
		if err != nil && ctx.Err() == nil && slices.Contains(runner.LackingClasspath(files), one) {
			g.Warn("the compile check has no class path, and sees less: " + g.publishable(err.Error()))
		}
	}
	return g.scratch.dir
}

func (g *Gate) checkout() build.Checkout { return build.Checkout{Root: text.Root(g.Root)} }

// runner runs Maven and Gradle in the copy.
func (g *Gate) runner() *build.Runner {
	return &build.Runner{Checkout: build.Checkout{Root: text.Root(g.scratch.dir)}, Env: g.environment(), Temporary: string(g.scratch.home)}
}
