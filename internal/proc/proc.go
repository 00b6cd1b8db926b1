// Package proc runs child processes that end with the run, and keeps secrets from them.
package proc

import (
	"context"
	"os/exec"
	"runtime"
	"time"
)

// Cmd is an exec.Cmd whose Run leaves no process behind.
type Cmd struct{ *exec.Cmd }

// Command prepares a program to run in dir, in an environment without secrets.
// When ctx ends, so do the program and everything that it started.
func Command(ctx context.Context, dir, program string, args ...string) Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	command.Env = Environment(dir)
	command.Cancel = func() error { return killTree(command.Process) }
	// A process left in the background may hold the output pipes open.
	command.WaitDelay = 2 * time.Second
	isolate(command)
	return Cmd{command}
}

// Shell is Command for a line of the system's shell.
func Shell(ctx context.Context, dir, line string) Cmd {
	if runtime.GOOS == "windows" {
		return Command(ctx, dir, "cmd", "/C", line)
	}
	return Command(ctx, dir, "sh", "-c", line)
}

// Run runs the program to its end, and then ends what it left running.
func (c Cmd) Run() error {
	err := c.Cmd.Run()
	if c.Process != nil {
		_ = killTree(c.Process)
	}
	if c.ProcessState != nil && c.ProcessState.Success() {
		return nil
	}
	return err
}
