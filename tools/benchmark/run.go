//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"reviewfix/internal/text"
)

// cost is what one command took.
type cost struct {
	// time is by the clock, and processor that of all its threads and children.
	time, processor time.Duration
	output          []byte
	// peakMB is the largest resident set of it or a child.
	peakMB int64
}

func (b bench) run(dir, program string, args ...string) (cost, error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(b.ctx, program, args...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	started := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s%s", command, err, text.Shorten(stdout.String(), 5000), text.Shorten(stderr.String(), 5000))
	}
	state := command.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss >> 10
	return cost{time.Since(started), state.UserTime() + state.SystemTime(), stdout.Bytes(), peak}, nil
}

// fastest times tasks in turns, so that a slow spell of the machine hits them alike.
func (b bench) fastest(tasks ...func() error) ([]time.Duration, error) {
	times := make([][]time.Duration, len(tasks))
	for range b.repeats {
		for i, task := range tasks {
			started := time.Now()
			if err := task(); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(started))
		}
	}
	least := make([]time.Duration, len(tasks))
	for i := range tasks {
		least[i] = slices.Min(times[i])
	}
	return least, nil
}

func writeFile(file string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o644)
}

func row(measure, target, taken, result string) {
	fmt.Printf("| %s | %s | %s | %s |\n", measure, taken, result, target)
}

func ratioRow(measure, target string, ours, other time.Duration) {
	a, b := ours.Seconds(), other.Seconds()
	row(measure, target, fmt.Sprintf("%.2f s / %.2f s", a, b), fmt.Sprintf("%.2f", a/b))
}
