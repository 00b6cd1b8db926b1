package text_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/text"
)

func TestOffsetFindsOnePlaceInEveryUnit(t *testing.T) {
	const line = "\té😀x"
	source := text.ByteOrderMark + line + "\r\n" + line
	lines := text.NewLines([]byte(source))
	for unit, column := range map[text.Unit]int{text.UTF16: 5, text.CodePoints: 4, text.ExpandedTabs: 11, text.Bytes: 8} {
		if got := lines.Offset(2, column, unit); got != strings.LastIndex(source, "x") {
			t.Errorf("unit %d: offset %d", unit, got)
		}
	}
	if got := lines.Offset(1, 5, text.UTF16); got != strings.Index(source, "x") {
		t.Errorf("the byte order mark took a column: offset %d", got)
	}
	if got := lines.Offset(1, 99, text.UTF16); got != strings.Index(source, "\r") {
		t.Errorf("a column past the end gave %d", got)
	}
	if lines.Count() != 2 || lines.Text(2) != line || lines.Newline(2) != "\r\n" || lines.At(len(source)) != 2 {
		t.Errorf("the last line has no ending, and was misread")
	}
}

func TestRootRefusesWhatIsNotTheCheckouts(t *testing.T) {
	dir := t.TempDir()
	root := filepath.Join(dir, "repo")
	for _, err := range []error{
		os.MkdirAll(filepath.Join(root, ".git"), 0o755),
		os.WriteFile(filepath.Join(root, ".git", "config"), nil, 0o600),
		os.WriteFile(filepath.Join(dir, "outside"), nil, 0o600),
		os.WriteFile(filepath.Join(root, "large"), make([]byte, text.MaxSourceSize+1), 0o600),
		os.Symlink("../outside", filepath.Join(root, "link")),
		os.Symlink(".git", filepath.Join(root, "meta")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{
		"../outside", "a/../../outside", filepath.Join(dir, "outside"), `..\outside`, ".git/config", ".GIT/config", "link", "meta/config",
	} {
		_, err := text.Root(root).Read(name)
		if !errors.Is(err, text.ErrOutside) || !errors.Is(text.Root(root).Write(name, nil), text.ErrOutside) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for name, want := range map[string]error{"large": text.ErrTooLarge, "absent": fs.ErrNotExist} {
		if _, err := text.Root(root).Read(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWriteKeepsTheModeAndLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "run"), []byte("old"), 0o750); err != nil {
		t.Fatal(err)
	}
	root := text.Root(dir)
	err := root.Write("run", []byte("new"))
	content, _ := root.Read("run")
	info, _ := root.Stat("run")
	entries, _ := os.ReadDir(dir)
	if err != nil || string(content) != "new" || info.Mode() != 0o750 || len(entries) != 1 {
		t.Errorf("got %q with mode %v among %d files: %v", content, info.Mode(), len(entries), err)
	}
}

func TestDecodedFollowsAByteOrderMark(t *testing.T) {
	for _, input := range []string{"aé", "\xef\xbb\xbfaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		if got, err := io.ReadAll(text.Decoded(strings.NewReader(input))); string(got) != "aé" || err != nil {
			t.Errorf("%q gave %q, %v", input, got, err)
		}
	}
}

func TestPrintableDisarmsCommandsAndEscapes(t *testing.T) {
	for input, want := range map[string]string{
		"  ::error::x":       "  : :error::x",
		"a\n::add-mask::x":   "a ::add-mask::x",
		"x ##[error]y":       "x ## [error]y",
		"\x1b[2Jred\u2028\r": " [2Jred  ",
		"\tList::of":         "\tList::of",
	} {
		if got := text.Printable(input); got != want {
			t.Errorf("%q gave %q, want %q", input, got, want)
		}
	}
}
