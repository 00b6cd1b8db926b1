package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reviewfix/internal/text"
)

// scratch is a copy of the checkout in which builds may do as they like. Their outputs stay between tries.
type scratch struct {
	parent, dir string
	// originals holds the checkout's text of each file that a try has changed.
	originals map[string][]byte
}

func newScratch(ctx context.Context, root string) (*scratch, error) {
	parent, err := os.MkdirTemp("", "reviewfix-")
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch copy; set TMPDIR to a folder with room: %w", err)
	}
	adoptDaemons()
	// Some builds take the project's name from its folder.
	s := &scratch{parent, filepath.Join(parent, filepath.Base(root)), map[string][]byte{}}
	err = filepath.WalkDir(root, func(source string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		return s.copyEntry(ctx, root, source, entry)
	})
	if err != nil {
		s.remove()
		return nil, fmt.Errorf("cannot make a scratch copy of the checkout: %w", err)
	}
	return s, nil
}

func (s *scratch) copyEntry(ctx context.Context, root, source string, entry fs.DirEntry) error {
	target := filepath.Join(s.dir, strings.TrimPrefix(source, root))
	switch {
	case source == s.parent:
		return fs.SkipDir
	case entry.Name() == ".git":
		err := shareHistory(ctx, filepath.Dir(source), filepath.Dir(target))
		// A submodule or a package may hold a .git that leads nowhere, and builds in the checkout all the same.
		if filepath.Dir(source) != root {
			err = nil
		}
		if err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	case entry.IsDir():
		return os.Mkdir(target, 0o755)
	case entry.Type() == fs.ModeSymlink:
		link, err := os.Readlink(source)
		if err != nil {
			return err
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(source), link)
		}
		// A link into the checkout must lead into the copy, or a build would write through it.
		if inside, err := filepath.Rel(root, link); err == nil && filepath.IsLocal(inside) {
			link, _ = filepath.Rel(filepath.Dir(target), filepath.Join(s.dir, inside))
		}
		return os.Symlink(link, target)
	case entry.Type().IsRegular():
		return copyFile(source, target)
	}
	return nil
}

// copyFile keeps the time of the last change, by which builds tell that their outputs are still good.
func copyFile(source, target string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close(), os.Chtimes(target, info.ModTime(), info.ModTime()))
}

// show makes the copy hold the edited files, and the checkout's text of all others.
func (s *scratch) show(files map[string]*editedFile) error {
	for path, file := range files {
		s.originals[path] = file.before
	}
	root := text.Root(s.dir)
	for path, content := range s.originals {
		if file, edited := files[path]; edited {
			content = file.after
		}
		if current, _ := root.Read(path); !bytes.Equal(current, content) {
			if err := root.Write(path, content); err != nil {
				return fmt.Errorf("in the scratch copy: %w", err)
			}
		}
	}
	return nil
}

// mark is a variable that every process started in the copy inherits.
func (s *scratch) mark() string { return "REVIEWFIX_SCRATCH=" + s.dir }

func (s *scratch) remove() {
	endDaemons(s.mark(), s.dir)
	// Go's module cache, for one, makes its folders read-only.
	_ = filepath.WalkDir(s.parent, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = os.Chmod(path, 0o700)
		}
		return err
	})
	_ = os.RemoveAll(s.parent)
}
