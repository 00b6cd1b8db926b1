// Package action is the whole reviewfix program, for a main package that adds engines of its own.
package action

import (
	"context"
	"os"

	"reviewfix/internal/cli"
	"reviewfix/repair"
)

// Main runs the command line in args, without the program's name, and returns the exit status.
// The extra engines are asked after the built-in rules and plain instructions, and before any model.
// An interrupt cancels the run.
func Main(ctx context.Context, args []string, extra ...repair.Engine) int {
	app := &cli.App{Stdout: os.Stdout, Stderr: os.Stderr, Extra: extra, Checkups: []cli.Checkup{hostCheckup()}}
	runner := new(runner)
	if inActions() {
		app.OnWarning = func(message string) { runner.annotate(app.Stderr, "title=reviewfix", message) }
	}
	return app.Execute(ctx, args, prCommand(app, runner), postCommand(app, runner), applyCommand(app), statsCommand(app))
}
