package proc

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// TempDir is a temporary folder that goes however the run ends, after SIGKILL too. So do the commands that then run.
type TempDir string

// NewTempDir makes a folder whose name starts with prefix. Its path holds no symbolic link.
func NewTempDir(prefix string) (TempDir, error) {
	dir, err := filepath.Abs(os.TempDir())
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		err = janitor.start()
	}
	if err == nil {
		dir, err = os.MkdirTemp(dir, prefix)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder; set TMPDIR to one with room: %w", err)
	}
	janitor.tell(chore{Folder: []byte(dir)})
	return TempDir(dir), nil
}

// Mark is a variable for the programs that work in the folder.
// It is inherited by a daemon that leaves their process group, as Gradle's does.
func (t TempDir) Mark() string {
	adoptDaemons()
	return t.mark()
}

func (t TempDir) mark() string { return "REVIEWFIX_SCRATCH=" + string(t) }

// Remove ends the daemons that were started with Mark, and removes the folder.
func (t TempDir) Remove() {
	endDaemons(t)
	t.erase()
	janitor.tell(chore{Folder: []byte(t), IsDone: true})
}

func (t TempDir) erase() {
	if os.RemoveAll(string(t)) == nil {
		return
	}
	// Go's module cache, for one, makes its folders read-only.
	_ = filepath.WalkDir(string(t), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = os.Chmod(path, 0o700)
		}
		return err
	})
	_ = os.RemoveAll(string(t))
}
