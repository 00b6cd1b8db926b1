package git

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// Objects reads any number of a repository's objects through one process. It serves one goroutine.
type Objects struct {
	command proc.Cmd
	names   io.WriteCloser
	replies *bufio.Reader
	stderr  bytes.Buffer
	// failure is set once the process has ended.
	failure error
}

// Objects starts that process, which Close ends.
func (r Repo) Objects(ctx context.Context) (*Objects, error) {
	o := &Objects{command: r.command(ctx, "cat-file", "--batch")}
	o.command.Stderr = &o.stderr
	names, err := o.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := o.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	o.names, o.replies = names, bufio.NewReaderSize(replies, 64<<10)
	return o, o.command.Start()
}

// Close ends the process.
func (o *Objects) Close() { _ = o.end(fs.ErrClosed) }

func (o *Objects) end(cause error) error {
	if o.failure == nil {
		cause = errors.Join(cause, o.names.Close(), o.command.Wait())
		o.failure = fmt.Errorf("git: %s (%w)", proc.Redact(strings.TrimSpace(o.stderr.String())), cause)
	}
	return o.failure
}

// read takes any name of an object, such as COMMIT:PATH. Of an object that is too large for source, it returns one byte too many.
func (o *Objects) read(name, wantedKind string) (id string, content []byte, err error) {
	missing := fmt.Errorf("the %s %s: %w", wantedKind, text.Printable(name), fs.ErrNotExist)
	if strings.ContainsAny(name, "\n\r\x00") {
		return "", nil, missing
	}
	if _, err := io.WriteString(o.names, name+"\n"); err != nil {
		return "", nil, o.end(err)
	}
	header, err := o.replies.ReadString('\n')
	if err != nil {
		return "", nil, o.end(err)
	}
	kind, size := "", 0
	if _, err := fmt.Sscan(header, &id, &kind, &size); err != nil || strings.HasSuffix(header, " missing\n") {
		return "", nil, missing
	}
	content = make([]byte, min(size, text.MaxSourceSize+1))
	if _, err = io.ReadFull(o.replies, content); err == nil {
		_, err = o.replies.Discard(size - len(content) + len("\n"))
	}
	switch {
	case err != nil:
		return "", nil, o.end(err)
	case kind != wantedKind:
		return "", nil, missing
	}
	return id, content, nil
}

// Blob returns a file by its id or as COMMIT:PATH. Like the other readers, it wraps fs.ErrNotExist for what is missing.
func (o *Objects) Blob(name string) ([]byte, error) {
	_, content, err := o.read(name, "blob")
	return content, err
}

// Commit is what a commit says of itself. Parent is the first, if it has any.
type Commit struct{ Tree, Parent, AuthorEmail, Message string }

// Commit reads a commit.
func (o *Objects) Commit(id string) (Commit, error) {
	_, content, err := o.read(id, "commit")
	headers, message, _ := strings.Cut(string(content), "\n\n")
	header := func(name string) string {
		_, rest, _ := strings.Cut("\n"+headers, "\n"+name+" ")
		value, _, _ := strings.Cut(rest, "\n")
		return value
	}
	_, email, _ := strings.Cut(header("author"), "<")
	email, _, _ = strings.Cut(email, ">")
	return Commit{header("tree"), header("parent"), email, message}, err
}

// Delta is a file that two trees do not have alike, with its blob in each. That is empty where the file is missing.
type Delta struct{ Path, Old, New string }

// Deltas compares two trees, in the order of the paths. An empty id is an empty tree.
func (o *Objects) Deltas(oldTree, newTree string) ([]Delta, error) {
	old, err := o.entries(oldTree)
	if err != nil {
		return nil, err
	}
	fresh, err := o.entries(newTree)
	if err != nil {
		return nil, err
	}
	all := maps.Clone(old)
	maps.Copy(all, fresh)
	maps.DeleteFunc(all, func(name, _ string) bool { return old[name] == fresh[name] })
	var deltas []Delta
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !strings.HasSuffix(name, "/") {
			deltas = append(deltas, Delta{name, old[name], fresh[name]})
			continue
		}
		inside, err := o.Deltas(old[name], fresh[name])
		if err != nil {
			return nil, err
		}
		for _, delta := range inside {
			deltas = append(deltas, Delta{name + delta.Path, delta.Old, delta.New})
		}
	}
	return deltas, nil
}

// entries gives the ids of a tree's files and folders by name. A folder's name ends in a slash.
func (o *Objects) entries(tree string) (map[string]string, error) {
	entries := map[string]string{}
	if tree == "" {
		return entries, nil
	}
	id, content, err := o.read(tree, "tree")
	for size := len(id) / 2; len(content) > 0; content = content[size:] {
		var label []byte
		if label, content, _ = bytes.Cut(content, []byte{0}); len(content) < size {
			return nil, fmt.Errorf("the tree %s is damaged", id)
		}
		mode, name, _ := strings.Cut(string(label), " ")
		if strings.TrimPrefix(mode, "0") == "40000" {
			name += "/"
		}
		entries[name] = hex.EncodeToString(content[:size])
	}
	return entries, err
}
