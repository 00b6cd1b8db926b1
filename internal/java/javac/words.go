package javac

import (
	"bytes"
	"hash/maphash"
	"iter"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// wordIndex finds the files in which a name stands. It holds a small Bloom filter of each file, and not its text.
type wordIndex struct {
	layout  *layout
	seed    maphash.Seed
	filters []filter
	known   map[[2]string]bool // Whether a file has a word.
	// importers holds, for each of the project's packages, the folders that name it. dependents holds their closure, once asked for.
	importers  map[string][]string
	dependents map[string]map[string]bool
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
	w := &wordIndex{
		layout: l, seed: maphash.MakeSeed(), filters: make([]filter, len(l.paths)), known: map[[2]string]bool{},
		importers: map[string][]string{}, dependents: map[string]map[string]bool{},
	}
	prefixes := map[string]bool{} // Of the packages' names, which are among them.
	for folder := range l.folders {
		for name := l.packageOf(folder); name != ""; name = name[:max(strings.LastIndex(name, "."), 0)] {
			prefixes[name] = true
		}
	}
	named := make([]map[string]bool, len(l.paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range l.paths {
		group.Go(func() error {
			named[i] = w.scan(l.peek(file), &w.filters[i], prefixes)
			return nil
		})
	}
	_ = group.Wait()
	for i, file := range l.paths {
		for name := range named[i] {
			w.importers[name] = append(w.importers[name], path.Dir(file))
		}
	}
	return w
}

// scan adds a file's words to a filter, and returns the packages that it names.
func (w *wordIndex) scan(source []byte, f *filter, prefixes map[string]bool) map[string]bool {
	named, chain := map[string]bool{}, span{}
	for word := range words(source) {
		f.add(maphash.Bytes(w.seed, source[word.start:word.end]))
		if int(word.end) == len(source) || source[word.end] != '.' {
			continue
		}
		if word.start != chain.end+1 || chain.end == 0 {
			chain.start = word.start
		}
		if chain.end = word.end; prefixes[string(source[chain.start:chain.end])] && !startsPackage(source, chain, prefixes) {
			named[chain.of(source)] = true
		}
	}
	return named
}

// startsPackage reports whether a dotted name and the word after it are still a package, or the start of one.
func startsPackage(source []byte, chain span, prefixes map[string]bool) bool {
	end := int(chain.end) + 1
	for end < len(source) && inWord[source[end]] {
		end++
	}
	return prefixes[string(source[chain.start:end])]
}

// mayUse reports whether the code in a folder can get hold of anything of a package: by being in it, by naming it,
// or through another package that can.
func (w *wordIndex) mayUse(folder, packageName string) bool {
	if w.dependents[packageName] == nil {
		reached := map[string]bool{packageName: true}
		for queue := []string{packageName}; len(queue) > 0; queue = queue[1:] {
			for _, importer := range w.importers[queue[0]] {
				if name := w.layout.packageOf(importer); !reached[name] {
					reached[name], queue = true, append(queue, name)
				}
			}
		}
		w.dependents[packageName] = reached
	}
	return w.dependents[packageName][w.layout.packageOf(folder)]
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

// filesWith returns the files that have a word, in the folders that are wanted.
func (w *wordIndex) filesWith(word string, isWanted func(folder string) bool) (files []string) {
	hash, folder, wanted := maphash.String(w.seed, word), "", false
	for i, file := range w.layout.paths {
		if !w.filters[i].mayHave(hash) {
			continue
		}
		if next := path.Dir(file); next != folder { // The paths are in order, so a folder is asked about seldom.
			folder, wanted = next, isWanted(next)
		}
		if !wanted {
			continue
		}
		has, isKnown := w.known[[2]string{file, word}]
		if !isKnown {
			has = hasWord(w.layout.peek(file), word)
			w.known[[2]string{file, word}] = has
		}
		if has {
			files = append(files, file)
		}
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
