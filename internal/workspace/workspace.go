// Package workspace is the checkout as engines and checks see it. Each file is read once and has one tree.
package workspace

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"reviewfix/internal/git"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Workspace holds the files of one run. Goroutines may share it.
type Workspace struct {
	// Root is empty for a workspace that is only in memory.
	Root text.Root

	reader   *text.Reader
	paths    func() []string
	files    sync.Map // Of each path, a func() (*File, error).
	services sync.Map
	derived  sync.Map
	lastID   atomic.Int64
	// room is how many more bytes of source may keep their trees.
	room atomic.Int64
}

// Open returns the workspace of a checkout. It reads nothing yet.
func Open(ctx context.Context, root text.Root) *Workspace {
	return &Workspace{Root: root, reader: root.Reader(), paths: sync.OnceValue(func() []string { return list(ctx, root) })}
}

// InMemory returns a workspace that has the given files, and no others.
func InMemory(sources map[string][]byte) *Workspace {
	paths := slices.Sorted(maps.Keys(sources))
	w := &Workspace{paths: func() []string { return paths }}
	for path, source := range sources {
		file := w.newFile(path, source)
		w.files.Store(path, func() (*File, error) { return file, nil })
	}
	return w
}

// File returns a text file. Its error is a *repair.Refusal.
func (w *Workspace) File(path string) (*File, error) {
	load, found := w.files.Load(path)
	if !found {
		load, _ = w.files.LoadOrStore(path, sync.OnceValues(func() (*File, error) { return w.load(path) }))
	}
	return load.(func() (*File, error))()
}

func (w *Workspace) load(path string) (*File, error) {
	if w.Root == "" {
		return nil, repair.NoFile.Because(path + ": " + fs.ErrNotExist.Error())
	}
	source, err := w.reader.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, repair.NoFile.Because(err.Error())
	case errors.Is(err, text.ErrOutside):
		return nil, repair.OutsideRepository.Because(err.Error())
	case errors.Is(err, text.ErrTooLarge):
		return nil, repair.TooLarge.Because(err.Error())
	case err != nil:
		return nil, repair.Unreadable.Because(err.Error())
	case bytes.IndexByte(source, 0) >= 0:
		return nil, repair.NotUTF8.Because("the file is binary or UTF-16")
	}
	return w.newFile(path, source), nil
}

// Read implements repair.Files.
func (w *Workspace) Read(path string) ([]byte, error) {
	file, err := w.File(path)
	if err != nil {
		return nil, err
	}
	return file.Source, nil
}

// Peek reads a file without keeping it, whatever it holds. One that cannot be read is empty.
func (w *Workspace) Peek(path string) (source []byte) {
	if _, isKept := w.files.Load(path); isKept {
		source, _ = w.Read(path)
	}
	if source == nil && w.Root != "" {
		source, _ = w.reader.Read(path)
	}
	return source
}

// Paths implements repair.Files.
func (w *Workspace) Paths() []string { return w.paths() }

func list(ctx context.Context, root text.Root) (paths []string) {
	if repo, isGit := git.Find(string(root)); isGit && string(repo) == string(root) {
		if names, err := repo.Output(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard"); err == nil {
			paths = strings.FieldsFunc(string(names), func(char rune) bool { return char == 0 })
			slices.Sort(paths)
			return slices.Compact(paths)
		}
	}
	_ = fs.WalkDir(os.DirFS(string(root)), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Type().IsRegular():
			paths = append(paths, path)
		}
		return ctx.Err()
	})
	slices.Sort(paths)
	return paths
}

// KeepTrees spends memory so that the next files to be parsed, up to a size in all, are never parsed again.
func (w *Workspace) KeepTrees(sourceBytes int64) { w.room.Store(sourceBytes) }

// NewID returns a repair.Fix's ID that no other fix of the run has.
func (w *Workspace) NewID() int { return int(w.lastID.Add(1)) }

// Provide gives the workspace something that serves all of its files, such as a language's compiler.
// The type tells services apart, so that this package need not know any language.
func Provide[T any](w *Workspace, service T) { w.services.Store(reflect.TypeFor[T](), service) }

// Service returns what was provided under a type, or its zero value.
func Service[T any](w *Workspace) T {
	provided, _ := w.services.Load(reflect.TypeFor[T]())
	service, _ := provided.(T)
	return service
}

// Derived returns what build makes, and builds it once for a workspace. Each use needs a type of its own.
func Derived[T any](w *Workspace, build func() T) T {
	value, found := w.derived.Load(reflect.TypeFor[T]())
	if !found {
		value, _ = w.derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(build))
	}
	return value.(func() T)()
}
