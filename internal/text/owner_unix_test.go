//go:build unix

package text_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"reviewfix/internal/text"
)

func TestWriteKeepsTheOwner(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "a")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if os.Chown(file, 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	var stat syscall.Stat_t
	err := text.Root(dir).Write("a", []byte("new"))
	if err != nil || syscall.Stat(file, &stat) != nil || stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("the owner is %d:%d: %v", stat.Uid, stat.Gid, err)
	}
}

func TestWriteFileWritesIntoAPipe(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	err = text.WriteFile(pipe, []byte("new"), 0o644)
	if got, _ := io.ReadAll(reader); err != nil || string(got) != "new" {
		t.Errorf("got %q: %v", got, err)
	}
}
