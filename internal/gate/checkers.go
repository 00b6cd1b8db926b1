package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reviewfix/checkers"
)

// Check runs checkers on a copy of the unchanged code. Prove then runs those that succeeded again on the fixes.
func (g *Gate) Check(ctx context.Context, tools ...string) ([]checkers.Report, error) {
	if len(tools) == 0 {
		return nil, nil
	}
	if _, err := g.apply(ctx, nil); err != nil {
		return nil, err
	}
	timed, cancel := context.WithTimeout(ctx, g.Timeout)
	defer cancel()
	g.asked = tools
	return g.check(timed, tools)
}

func (g *Gate) check(ctx context.Context, tools []string) (reports []checkers.Report, err error) {
	g.Status("running " + strings.Join(tools, " and "))
	reports, err = g.runCheckers(ctx, tools, g.Classpath)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("it did not end within %s; raise --gate-timeout", g.Timeout)
	}
	if err != nil && len(tools) > 1 && ctx.Err() == nil {
		return g.checkApart(ctx, tools)
	}
	for i, report := range reports {
		reports[i].File = "--check " + toolOf(report, tools) // Its own is gone with the copy.
		for j, problem := range report.Problems {
			report.Problems[j] = g.publishable(problem)
		}
	}
	if err != nil {
		return reports, fmt.Errorf("--check %s: %s", strings.Join(tools, ","), g.publishable(err.Error()))
	}
	g.tools = append(g.tools, tools...)
	for _, report := range reports {
		g.unanalyzed = append(g.unanalyzed, report.Failed...)
		g.covered = append(g.covered, area{report.Dir, languages[toolOf(report, tools)]})
		for _, finding := range report.Defects {
			g.findings[kindOf(finding)] = append(g.findings[kindOf(finding)], finding)
		}
	}
	return reports, nil
}

// checkApart finds which checkers work, when together they do not.
func (g *Gate) checkApart(ctx context.Context, tools []string) (reports []checkers.Report, err error) {
	for _, tool := range tools {
		found, failure := g.check(ctx, []string{tool})
		reports, err = append(reports, found...), errors.Join(err, failure)
	}
	return reports, err
}

func toolOf(report checkers.Report, tools []string) string {
	return tools[max(slices.IndexFunc(tools, func(tool string) bool { return slices.Contains(report.Tools, tool) }), 0)]
}

func (g *Gate) runCheckers(ctx context.Context, tools []string, classpath bool) ([]checkers.Report, error) {
	return checkers.Run(ctx, checkers.Job{
		Root: g.scratch.dir, Tool: tools[0], Also: tools[1:], Files: g.Files, Env: g.environment(), Classpath: classpath,
	})
}
