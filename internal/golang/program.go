// Package golang knows a checkout's Go code through go/types: it is the compile check for Go, and renames.
// It reads the sources of the standard library and of the modules that are at hand, and runs or downloads nothing.
package golang

import (
	"context"
	"fmt"
	"go/token"
	"os"
	"strings"
	"sync"
	"time"

	"reviewfix/internal/proc"
	"reviewfix/internal/workspace"
)

// Program is the Go code of a workspace. It loads what it is asked about, and keeps it. Goroutines may share it.
type Program struct {
	ctx       context.Context
	workspace *workspace.Workspace
	toolchain func() Toolchain

	mutex     sync.Mutex
	positions *token.FileSet
	listings  map[string][]string
	sources   map[string]*source
	modules   map[string]*module
	views     map[viewKey]*view
	// importers lists, for each folder of the checkout, those that import it. It is nil until it is needed.
	importers map[string][]string
}

// Open gives a workspace its program, which sees the installed Go's libraries. It reads nothing yet.
func Open(ctx context.Context, w *workspace.Workspace) *Program {
	program := newProgram(ctx, w, sync.OnceValue(func() Toolchain { return FindToolchain(ctx) }))
	workspace.Provide(w, program)
	return program
}

// Excerpt is provided to a workspace as true, to say that it has only some of the project's files.
type Excerpt bool

func (p *Program) isExcerpt() bool { return bool(workspace.Service[Excerpt](p.workspace)) }

// programOf gives a workspace that was not opened a program that sees no library.
func programOf(w *workspace.Workspace) *Program {
	if workspace.Service[*Program](w) == nil {
		workspace.Provide(w, newProgram(context.Background(), w, func() Toolchain { return Toolchain{} }))
	}
	return workspace.Service[*Program](w)
}

func newProgram(ctx context.Context, w *workspace.Workspace, toolchain func() Toolchain) *Program {
	return &Program{
		ctx: ctx, workspace: w, toolchain: toolchain, positions: token.NewFileSet(),
		listings: map[string][]string{}, sources: map[string]*source{}, modules: map[string]*module{}, views: map[viewKey]*view{},
	}
}

// Close implements compile.Compiler. No process is left to end.
func (*Program) Close() {}

// locked runs work on the program. What is loaded after an interrupt is incomplete, so that is an error.
func (p *Program) locked(work func() error) (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("go/types failed: %v", fault)
		}
	}()
	if err = work(); p.ctx.Err() != nil {
		return p.ctx.Err()
	}
	return err
}

// Toolchain says where the installed Go keeps its libraries. It is zero if there is none.
type Toolchain struct{ Version, Root, ModuleCache string }

// FindToolchain asks the program go, away from the checkout, whose files could name another toolchain.
func FindToolchain(ctx context.Context) Toolchain {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var output strings.Builder
	command := proc.Command(ctx, os.TempDir(), "go", "env", "GOVERSION", "GOROOT", "GOMODCACHE")
	command.Env, command.Stdout = append(command.Env, "GOTOOLCHAIN=local", "GOWORK=off", "GO111MODULE=off", "GOFLAGS="), &output
	err := command.Run()
	if values := strings.Split(strings.ReplaceAll(output.String(), "\r", ""), "\n"); err == nil && len(values) >= 3 {
		return Toolchain{values[0], values[1], values[2]}
	}
	return Toolchain{}
}
