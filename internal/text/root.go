package text

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// MaxSourceSize is the largest source file that is read, in bytes.
const MaxSourceSize = 8 << 20

// Why a file of the checkout is refused.
var (
	ErrOutside  = errors.New("the path leaves the repository, enters .git or crosses a symbolic link")
	ErrTooLarge = fmt.Errorf("the file is larger than %d MB", MaxSourceSize>>20)
)

// Root is the folder of a checkout. Its methods take relative paths with forward slashes, which may come from
// untrusted input. Symbolic links are refused, because a host shows the link and not the file behind it.
type Root string

// Stat describes a regular file of the checkout.
func (r Root) Stat(name string) (fs.FileInfo, error) { return r.Reader().Stat(name) }

// Read returns a file's bytes.
func (r Root) Read(name string) ([]byte, error) { return r.Reader().Read(name) }

// Reader is a Root for many files. It looks for links in each folder's path once, which would cost more than reading a file does.
type Reader struct {
	root    Root
	folders sync.Map // Those that are no links, and lie below none.
}

// Reader returns one that goroutines may share.
func (r Root) Reader() *Reader { return &Reader{root: r} }

// Stat describes a regular file of the checkout.
func (r *Reader) Stat(name string) (fs.FileInfo, error) {
	if !IsLocal(name) {
		return nil, fmt.Errorf("%s: %w", name, ErrOutside)
	}
	info, err := r.reach(name)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder: %w", name, fs.ErrNotExist)
	}
	return info, nil
}

func (r *Reader) reach(name string) (fs.FileInfo, error) {
	folder := path.Dir(name)
	if _, isKnown := r.folders.Load(folder); !isKnown && folder != "." {
		if _, err := r.reach(folder); err != nil {
			return nil, err
		}
		r.folders.Store(folder, true)
	}
	info, err := os.Lstat(filepath.Join(string(r.root), name))
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, ErrOutside
	}
	return info, nil
}

// Read returns a file's bytes.
func (r *Reader) Read(name string) ([]byte, error) {
	info, err := r.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxSourceSize {
		return nil, fmt.Errorf("%s: %w", name, ErrTooLarge)
	}
	return os.ReadFile(filepath.Join(string(r.root), name))
}

// Write replaces an existing file atomically, and keeps its mode and owner.
func (r Root) Write(name string, content []byte) error {
	info, err := r.Stat(name)
	if err != nil {
		return err
	}
	return WriteFile(filepath.Join(string(r), name), content, info.Mode())
}

// WriteFile puts a whole file in place or, if it fails, leaves the old one. A device or a pipe is written to, not replaced.
func WriteFile(file string, content []byte, mode fs.FileMode) error {
	old, _ := os.Lstat(file)
	// Only the system's own links, such as /dev/stdout, are followed: a pull request can commit others.
	if old != nil && !old.Mode().IsRegular() && (old.Mode().Type() != fs.ModeSymlink || strings.HasPrefix(filepath.Clean(file), "/dev/")) {
		return os.WriteFile(file, content, mode)
	}
	temporary := filepath.Join(filepath.Dir(file), ".reviewfix-"+rand.Text())
	err := os.WriteFile(temporary, content, mode.Perm())
	if err == nil && old != nil {
		keepOwner(temporary, old)
	}
	if err == nil {
		err = os.Chmod(temporary, mode)
	}
	if err == nil {
		err = os.Rename(temporary, file)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return fmt.Errorf("cannot write %s: %w", file, errors.Unwrap(err))
	}
	return nil
}

// IsLocal reports whether name is a clean relative path that stays in a checkout and out of .git.
func IsLocal(name string) bool {
	if name != path.Clean(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, "\\\x00") {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		// Windows ignores trailing dots and spaces, and knows .git as git~1 too.
		if part = strings.ToLower(strings.TrimRight(part, ". ")); part == ".git" || part == "git~1" {
			return false
		}
	}
	return true
}
