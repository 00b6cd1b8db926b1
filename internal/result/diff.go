package result

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/repair"
)

// edits gathers the edits of all suggestions, by file.
func (r Result) edits() map[string][]repair.Edit {
	edits := map[string][]repair.Edit{}
	for _, suggestion := range r.Suggestions {
		for path, more := range suggestion.Files() {
			edits[path] = append(edits[path], more...)
		}
	}
	return edits
}

// logCommand matches what GitHub's runner may obey in a job's log.
var logCommand = regexp.MustCompile(`##\[|[\r\n][\s\pZ\v\x{85}]*::`)

// WriteDiff writes all suggestions as one patch that `git apply` takes.
func (r Result) WriteDiff(w io.Writer) error {
	var patch bytes.Buffer
	byPath := r.edits()
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		var edits []udiff.Edit
		for _, edit := range byPath[path] {
			edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
		}
		diff, err := udiff.ToUnified(diffName("a/"+path), diffName("b/"+path), string(r.Sources[path]), edits, udiff.DefaultContextLines)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		patch.WriteString(diff)
	}
	if !logCommand.Match(patch.Bytes()) {
		_, err := patch.WriteTo(w)
		return err
	}
	// A patch cannot respell its code, but may have other lines around it. No text holds its own hash.
	_, err := fmt.Fprintf(w, "::stop-commands::%x\n%s::%[1]x::\n", sha256.Sum256(patch.Bytes()), patch.Bytes())
	return err
}

// diffName writes a path as git does in a diff's header.
func diffName(path string) string {
	if strings.ContainsAny(path, "\"\t\r\n") {
		return `"` + strings.NewReplacer(`"`, `\"`, "\t", `\t`, "\r", `\r`, "\n", `\n`).Replace(path) + `"`
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}

// WriteFiles applies all suggestions to the checkout, and returns the files that it changed.
// A fix may span files, so it writes none if one was changed since it was read.
func (r Result) WriteFiles() (written []string, err error) {
	byPath := r.edits()
	paths, edited := slices.Sorted(maps.Keys(byPath)), map[string][]byte{}
	for _, path := range paths {
		current, err := r.Root.Read(path)
		if err == nil && !bytes.Equal(current, r.Sources[path]) {
			err = fmt.Errorf("%s changed during the run; run the analyzer and reviewfix again", path)
		}
		if err == nil {
			edited[path], err = repair.Apply(current, byPath[path])
		}
		if err != nil {
			return nil, err
		}
	}
	for i, path := range paths {
		if err := r.Root.Write(path, edited[path]); err != nil {
			return paths[:i], err
		}
	}
	return paths, nil
}
