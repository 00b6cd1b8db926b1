package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// Logf writes a message to standard error. It may hold untrusted text and secrets: neither gets through.
func (a *App) Logf(format string, args ...any) { a.log("", fmt.Sprintf(format, args...)) }

// Warnf is Logf for what the user should act on.
func (a *App) Warnf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	a.log("warning: ", message)
	if a.OnWarning != nil {
		a.OnWarning(proc.Redact(message))
	}
}

func (a *App) log(kind, message string) {
	a.progress.Lock()
	defer a.progress.Unlock()
	a.progress.clear()
	prefix := "reviewfix: " + kind
	for line := range strings.SplitSeq(strings.TrimSpace(proc.Redact(message)), "\n") {
		fmt.Fprintln(a.Stderr, text.Printable(prefix+line))
		prefix = "  "
	}
}

// progress is the bar that a terminal shows for the current stage.
type progress struct {
	sync.Mutex
	stage string
	bar   *progressbar.ProgressBar
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// step counts one of the steps of a stage. Only a terminal shows it.
func (a *App) step(stage string, steps int) {
	if !isTerminal(a.Stderr) {
		return
	}
	p := &a.progress
	p.Lock()
	defer p.Unlock()
	if p.bar == nil || p.stage != stage {
		p.clear()
		p.stage, p.bar = stage, progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(a.Stderr), progressbar.OptionSetDescription(stage), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if _ = p.bar.Add(1); p.bar.IsFinished() {
		p.bar = nil
	}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
