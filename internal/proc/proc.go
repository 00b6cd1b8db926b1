// Package proc runs child processes that end with the run, and keeps secrets from them.
package proc

import (
	"context"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// Cmd is an exec.Cmd that leaves no process behind.
type Cmd struct{ *exec.Cmd }

// Command prepares a program to run in dir, in an environment without secrets.
// When ctx ends, so do the program and everything that it started.
func Command(ctx context.Context, dir, program string, args ...string) Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	command.Env = Environment(dir)
	command.Cancel = func() error { return killTree(command.Process.Pid) }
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

// LongestLine is how many bytes of arguments Shell's line can take, with room for the command itself.
func LongestLine() int {
	if runtime.GOOS == "windows" {
		return 6_000
	}
	return 100_000
}

// Quote makes a text one word of Shell's line.
func Quote(word string) string {
	if runtime.GOOS == "windows" {
		// Between quotes, cmd still expands %NAME%. No file's name holds a quote.
		return `"` + strings.ReplaceAll(word, "%", `"^%"`) + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Start starts the program.
func (c Cmd) Start() error {
	err := c.Cmd.Start()
	if err == nil {
		janitor.tell(chore{Process: c.Process.Pid})
	}
	return err
}

// Wait waits for the program's end, and then ends what it left running.
func (c Cmd) Wait() error {
	err := c.Cmd.Wait()
	if c.Process != nil {
		_ = killTree(c.Process.Pid)
		janitor.tell(chore{Process: c.Process.Pid, IsDone: true})
	}
	if c.ProcessState != nil && c.ProcessState.Success() {
		return nil
	}
	return err
}

// Run is Start and Wait.
func (c Cmd) Run() error {
	if err := c.Start(); err != nil {
		return err
	}
	return c.Wait()
}
