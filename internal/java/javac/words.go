package javac

import (
	"bytes"
	"hash/maphash"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// wordIndex finds the files in which a name stands. It holds a small Bloom filter of each file, and not its text.
type wordIndex struct {
	layout  *layout
	seed    maphash.Seed
	filters []filter
	known   map[string][]string
}

type filter [128]uint64

func (f *filter) slots(hash uint64) [3]uint64 {
	const size = uint64(64 * len(f))
	return [3]uint64{hash % size, hash >> 20 % size, hash >> 40 % size}
}

func (f *filter) add(hash uint64) {
	for _, slot := range f.slots(hash) {
		f[slot/64] |= 1 << (slot % 64)
	}
}

func (f *filter) mayHave(hash uint64) bool {
	slots := f.slots(hash)
	return !slices.ContainsFunc(slots[:], func(slot uint64) bool { return f[slot/64]&(1<<(slot%64)) == 0 })
}

func newWordIndex(l *layout) *wordIndex {
	index := &wordIndex{layout: l, seed: maphash.MakeSeed(), filters: make([]filter, len(l.paths)), known: map[string][]string{}}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range l.paths {
		group.Go(func() error {
			index.fill(&index.filters[i], l.peek(file))
			return nil
		})
	}
	_ = group.Wait()
	return index
}

func (w *wordIndex) fill(f *filter, source []byte) {
	for word := range words(source) {
		f.add(maphash.Bytes(w.seed, source[word.start:word.end]))
	}
}

// words yields what may be names, those in comments and strings included.
func words(source []byte) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at < len(source); at++ {
			start := at
			for at < len(source) && inWord[source[at]] {
				at++
			}
			if at > start && !yield(span{int32(start), int32(at)}) {
				return
			}
		}
	}
}

func (w *wordIndex) filesWith(word string) []string {
	files, found := w.known[word]
	if !found {
		hash := maphash.String(w.seed, word)
		for i, file := range w.layout.paths {
			if w.filters[i].mayHave(hash) && hasWord(w.layout.peek(file), word) {
				files = append(files, file)
			}
		}
		w.known[word] = files
	}
	return files
}

var inWord = func() (table [256]bool) {
	for char := range table {
		letter := char | 0x20
		table[char] = 'a' <= letter && letter <= 'z' || '0' <= char && char <= '9' || char == '_' || char == '$' || char >= 0x80
	}
	return table
}()

func hasWord(source []byte, word string) bool { return len(occurrences(source, word)) > 0 }

// occurrences returns the places where a word stands by itself.
func occurrences(source []byte, word string) (spans []span) {
	for from := 0; word != ""; from++ {
		offset := bytes.Index(source[from:], []byte(word))
		if offset < 0 {
			break
		}
		from += offset
		if end := from + len(word); (from == 0 || !inWord[source[from-1]]) && (end == len(source) || !inWord[source[end]]) {
			spans = append(spans, span{int32(from), int32(end)})
		}
	}
	return spans
}
