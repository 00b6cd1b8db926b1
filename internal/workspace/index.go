package workspace

import (
	"runtime"
	"slices"
	"sort"
	"sync"
)

// Marks tell how a word stands in a file, such as in a string. The scanner of an index gives them their meaning.
type Marks uint8

// Term is a word that has all of some marks in a file.
type Term struct {
	Word  string
	Marks Marks
}

// Scanner gives add each word of a file, as often as it likes.
type Scanner func(source []byte, add func(word []byte, marks Marks))

// Index finds the files that have some words, at a cost that follows the rarest of them and not the size of the project.
// It holds no file's text, and never changes.
type Index struct{ shards []shard }

// shard is the index of a run of files. Each is built on a core of its own.
type shard struct {
	paths []string
	// postings holds, for each word, the files that have it, in order.
	postings map[string]*[]posting
}

// posting is a file's number in its shard, above the marks that a word has there.
type posting uint32

const markBits = 8

func (p posting) file() int { return int(p >> markBits) }

func (p posting) has(marks Marks) bool { return Marks(p)&marks == marks }

// NewIndex reads each of the wanted files once.
func (w *Workspace) NewIndex(isWanted func(path string) bool, scan Scanner) *Index {
	const mostShards = 4 // Each holds the common words again.
	paths := slices.DeleteFunc(slices.Clone(w.Paths()), func(path string) bool { return !isWanted(path) })
	x := &Index{}
	for run := range slices.Chunk(paths, len(paths)/min(runtime.GOMAXPROCS(0), mostShards)+1) {
		x.shards = append(x.shards, shard{run, map[string]*[]posting{}})
	}
	var group sync.WaitGroup
	for _, s := range x.shards {
		group.Go(func() {
			for file, path := range s.paths {
				scan(w.Peek(path), func(word []byte, marks Marks) { s.add(file, word, marks) })
			}
		})
	}
	group.Wait()
	return x
}

func (s shard) add(file int, word []byte, marks Marks) {
	added := posting(file)<<markBits | posting(marks)
	switch list := s.postings[string(word)]; {
	case list == nil:
		s.postings[string(word)] = &[]posting{added}
	case (*list)[len(*list)-1].file() == file:
		(*list)[len(*list)-1] |= added
	default:
		*list = append(*list, added)
	}
}

// Files returns the paths of those that have all of some terms, in order.
func (x *Index) Files(terms ...Term) (paths []string) {
	for _, s := range x.shards {
		if len(terms) == 0 {
			paths = append(paths, s.paths...)
			continue
		}
		rarest := slices.MinFunc(terms, func(a, b Term) int { return len(s.listOf(a)) - len(s.listOf(b)) })
		for _, p := range s.listOf(rarest) {
			if p.has(rarest.Marks) && !slices.ContainsFunc(terms, func(term Term) bool { return !s.has(p.file(), term) }) {
				paths = append(paths, s.paths[p.file()])
			}
		}
	}
	return paths
}

// Has reports whether one file has a term.
func (x *Index) Has(path string, term Term) bool {
	return slices.ContainsFunc(x.shards, func(s shard) bool {
		file, found := slices.BinarySearch(s.paths, path)
		return found && s.has(file, term)
	})
}

func (s shard) listOf(term Term) []posting {
	if list := s.postings[term.Word]; list != nil {
		return *list
	}
	return nil
}

func (s shard) has(file int, term Term) bool {
	list := s.listOf(term)
	at := sort.Search(len(list), func(i int) bool { return list[i].file() >= file })
	return at < len(list) && list[at].file() == file && list[at].has(term.Marks)
}
