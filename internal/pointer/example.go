package pointer

import (
	"bytes"
	"path"
	"strings"

	"reviewfix/repair"
)

// Version is that of the exported examples and of a model's folder.
const Version = 1

// Header opens a file of examples, and the description of a model that was trained on them.
type Header struct {
	Version int `json:"version"`
	Settings
	// FileTypes are those of the examples. The model keeps silent on any other.
	FileTypes []string `json:"file_types"`
}

// FileType is a file's extension in lower case, such as ".java".
func FileType(file string) string { return strings.ToLower(path.Ext(file)) }

// Example is a request and its known fix, as the trainer reads them.
type Example struct {
	Words    []string   `json:"words"`
	Features []features `json:"features"`
	// Changes is empty if the network cannot write the fix: it changes no token, leaves the window, or is too long.
	Changes []Change `json:"changes"`
}

// Example prepares a request whose source was changed to fixed. Only Changes depends on fixed.
func (s Settings) Example(request repair.Request, fixed []byte) Example {
	w := s.window(request)
	example := w.input()
	if len(w.code) == 0 {
		return example
	}
	fixed, sameStart := bytes.CutPrefix(fixed, bytes.TrimRight(w.source[:w.code[0].start], whiteSpace))
	fixed, sameEnd := bytes.CutSuffix(fixed, bytes.TrimLeft(w.source[w.code[len(w.code)-1].end:], whiteSpace))
	if !sameStart || !sameEnd || len(fixed) > 2*reach {
		return example
	}
	if words := wordsOf(w.splitCode(string(bytes.Trim(fixed, whiteSpace)), 0)); len(words) <= len(w.code)+s.OutputTokens {
		if changes := w.align(words); steps(changes) <= s.OutputTokens {
			example.Changes = changes
		}
	}
	return example
}

func (w *window) input() Example { return Example{w.words(), w.features(), []Change{}} }

// steps is how many the decoder takes to write changes, the one that ends them included.
func steps(changes []Change) int {
	steps := 1
	for _, change := range changes {
		steps += 2 + len(change.Words)
	}
	return steps
}

func (e Example) copyable(position int) bool { return e.Features[position][featurePlace] != placeFrame }

// cuttable reports whether a change may start or stop before a position.
func (e Example) cuttable(position int) bool {
	return e.Features[position][featurePlace] > placeComment || position == len(e.Words)-1
}
