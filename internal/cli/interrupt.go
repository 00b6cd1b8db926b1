package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// windingUp is how long work gets to end after a signal. What it then leaves is the janitor's, in package proc.
const windingUp = 500 * time.Millisecond

var errInterrupted = errors.New("interrupted")

// untilInterrupted does some work, and cancels it on a signal. Work that does not heed that, such as an engine
// in a long loop, is abandoned after the grace or on a second signal, and ends with the program.
func untilInterrupted(ctx context.Context, grace time.Duration, work func(context.Context) error) error {
	// SIGPIPE is left to Go, which ends the program only for its own output, and not for a child's pipe or a socket.
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		if ctx.Err() == nil && len(signals) == 0 {
			return err
		}
		return errInterrupted
	case <-signals:
	}
	cancel()
	select {
	case <-done:
	case <-signals:
	case <-time.After(grace):
	}
	return errInterrupted
}
