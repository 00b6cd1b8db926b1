package pointer

import (
	"slices"
	"strings"
)

// reserved opens every vocabulary. The network reads these words, and never writes them as text.
var reserved = []string{
	"<|unknown|>", "<|start|>", "<|from|>", "<|to|>", startComment, endComment, startCode, endCode, startFocus, endFocus,
}

const (
	unknownID = iota
	startID
	fromID
	toID
)

// vocabulary numbers the reserved words, then those of code, then those that only comments use.
type vocabulary struct {
	words []string
	ids   map[string]int
	// writable is how many words the generator scores: all but the comments'.
	writable int
}

func newVocabulary(code, comment []string) vocabulary {
	v := vocabulary{slices.Concat(reserved, code, comment), map[string]int{}, len(reserved) + len(code)}
	for id, word := range v.words {
		v.ids[word] = id
	}
	return v
}

// id falls back on lower case, in which comments are counted.
func (v vocabulary) id(word string) int {
	if id, found := v.ids[word]; found {
		return id
	}
	return v.ids[strings.ToLower(word)]
}
