//go:build unix

package cli

import (
	"context"
	"errors"
	"os"
	"syscall"
	"testing"
	"time"
)

func TestASignalEndsWorkThatDoesNotHeedIt(t *testing.T) {
	// With an hour's grace, only the second signal can end the run.
	for signals, grace := range map[int]time.Duration{1: windingUp, 2: time.Hour} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			err := untilInterrupted(t.Context(), grace, func(ctx context.Context) error {
				for range signals {
					_ = syscall.Kill(os.Getpid(), signal)
					<-ctx.Done()
				}
				<-t.Context().Done()
				return nil
			})
			if !errors.Is(err, errInterrupted) {
				t.Errorf("%d of %v: got %v", signals, signal, err)
			}
		}
	}
}

func TestAChildsClosedPipeIsNoInterruption(t *testing.T) {
	err := untilInterrupted(t.Context(), windingUp, func(ctx context.Context) error {
		reader, writer, err := os.Pipe()
		if err != nil {
			return err
		}
		defer writer.Close()
		_ = reader.Close()
		_, err = writer.WriteString("a question")
		select { // A signal takes a moment to arrive.
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
		return err
	})
	if !errors.Is(err, syscall.EPIPE) {
		t.Errorf("got %v, want the write's own error", err)
	}
}
