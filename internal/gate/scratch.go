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
	"time"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// scratch is a copy of the checkout in which builds may do as they like. Their outputs stay between tries.
type scratch struct {
	home proc.TempDir
	// root is the checkout, and dir its copy.
	root, dir string
	// originals holds the checkout's text of each file that a try has changed.
	originals map[string][]byte
	// unbuilt are the files that no build has opened since they were written.
	unbuilt map[string]bool
}

func newScratch(ctx context.Context, root string) (*scratch, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	home, err := proc.NewTempDir("reviewfix-")
	if err != nil {
		return nil, err
	}
	// Some builds take the project's name from its folder.
	s := &scratch{home, root, filepath.Join(string(home), filepath.Base(root)), map[string][]byte{}, map[string]bool{}}
	err = filepath.WalkDir(root, func(source string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		return s.copyEntry(ctx, source, entry)
	})
	if err != nil {
		home.Remove()
		return nil, fmt.Errorf("cannot make a scratch copy of the checkout: %w", err)
	}
	return s, nil
}

func (s *scratch) copyEntry(ctx context.Context, source string, entry fs.DirEntry) error {
	target := filepath.Join(s.dir, strings.TrimPrefix(source, s.root))
	switch {
	case source == string(s.home):
		return fs.SkipDir
	case entry.Name() == ".git":
		err := shareHistory(ctx, filepath.Dir(source), filepath.Dir(target))
		// A submodule or a package may hold a .git that leads nowhere, and builds in the checkout all the same.
		if filepath.Dir(source) != s.root {
			err = nil
		}
		if err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	case entry.IsDir():
		return os.Mkdir(target, 0o755)
	case entry.Type() == fs.ModeSymlink:
		return s.copyLink(source, target)
	case !entry.Type().IsRegular():
		return nil
	}
	if err := copyFile(source, target); err != nil || !recordsPaths(source) {
		return err
	}
	return s.relocate(target)
}

// copyLink makes a link into the checkout lead into the copy, or a build would write through it.
func (s *scratch) copyLink(source, target string) error {
	link, err := os.Readlink(source)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(link) {
		link = filepath.Join(filepath.Dir(source), link)
	}
	if moved := s.intoCopy(link); moved != link {
		link, _ = filepath.Rel(filepath.Dir(target), moved)
	}
	return os.Symlink(link, target)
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
			s.unbuilt[path] = true
		}
	}
	return nil
}

// watch runs a build on the files that were last shown. It returns those that the build missed:
// it has not opened them in the copy, or it has opened the checkout's.
func (s *scratch) watch(paths []string, build func()) (missed []string, err error) {
	var copies, originals []string
	for _, path := range paths {
		if originals = append(originals, filepath.Join(s.root, path)); s.unbuilt[path] {
			copies = append(copies, filepath.Join(s.dir, path))
			// A checker may have compiled it, which would leave the build nothing to do.
			err = errors.Join(err, os.Chtimes(filepath.Join(s.dir, path), time.Now(), time.Now()))
		}
	}
	isOpened, watchErr := opened(copies, originals, build)
	for _, path := range paths {
		if isOpened[filepath.Join(s.dir, path)] {
			s.unbuilt[path] = false
		}
		if isOpened[filepath.Join(s.root, path)] {
			s.unbuilt[path] = true
		}
		if s.unbuilt[path] {
			missed = append(missed, path)
		}
	}
	return missed, errors.Join(err, watchErr)
}
