package java

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// How a word stands in a Java file. One that is only in Javadoc has no mark, and other comments are left out.
const (
	// AsCode is outside comments and strings.
	AsCode workspace.Marks = 1 << iota
	// AsText is in a string.
	AsText
	// AsCallee is code before a bracket.
	AsCallee
	// AsTypeOrValue is code that does not declare a class, end an import or qualify another name than class.
	AsTypeOrValue
	// BeforeDot and BeforeClass mark the start of a dotted name, such as java.util, as if that were one word.
	// After the second comes what looks like a class, or a star.
	BeforeDot
	BeforeClass
)

type sourceIndex struct{ *workspace.Index }

// IndexOf returns the words of a project's Java files. The first call reads them all.
func IndexOf(project *workspace.Workspace) *workspace.Index {
	return workspace.Derived(project, func() sourceIndex { return sourceIndex{project.NewIndex(isSource, scanWords)} }).Index
}

// TreesWith yields the project's Java files that have a word with some marks.
func TreesWith(project *workspace.Workspace, word string, marks workspace.Marks) iter.Seq[*syntax.Tree] {
	return Trees(project, IndexOf(project).Files(workspace.Term{Word: word, Marks: marks}))
}

// Trees parses files one at a time, and passes over those that cannot be read.
func Trees(project *workspace.Workspace, paths []string) iter.Seq[*syntax.Tree] {
	return func(yield func(*syntax.Tree) bool) {
		for _, path := range paths {
			if tree := TreeOf(project, path); tree != nil && !yield(tree) {
				return
			}
		}
	}
}

// TreeOf is nil for a file that cannot be read.
func TreeOf(project *workspace.Workspace, path string) *syntax.Tree {
	file, err := project.File(path)
	if err != nil {
		return nil
	}
	tree, _ := file.Tree()
	return tree
}

func isSource(path string) bool { return strings.HasSuffix(path, ".java") }

// Words yields the start and the end of what may be names, those in comments and strings included.
func Words(source []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for at := 0; at < len(source); at++ {
			start := at
			for at < len(source) && inWord[source[at]] {
				at++
			}
			if at > start && !yield(start, at) {
				return
			}
		}
	}
}

// Occurrences returns the offsets at which Words would find a word.
func Occurrences(source []byte, word string) (offsets []int) {
	for from := 0; word != ""; from++ {
		offset := bytes.Index(source[from:], []byte(word))
		if offset < 0 {
			break
		}
		from += offset
		if end := from + len(word); (from == 0 || !inWord[source[from-1]]) && (end == len(source) || !inWord[source[end]]) {
			offsets = append(offsets, from)
		}
	}
	return offsets
}

var inWord = func() (table [256]bool) {
	for char := range table {
		table[char] = isWordByte(byte(char))
	}
	return table
}()

// scanWords is a workspace.Scanner.
func scanWords(source []byte, add func([]byte, workspace.Marks)) {
	for len(source) > 0 {
		length, marks := nextStretch(source)
		chain, chainEnd := 0, -1
		for start, end := range Words(searchable(source[:length], marks)) {
			rest := source[end:]
			if marks == AsCode {
				add(source[start:end], marksInCode(source[:start], rest))
			} else {
				add(source[start:end], marks)
			}
			if len(rest) < 2 || rest[0] != '.' {
				continue
			}
			if start != chainEnd {
				chain = start
			}
			if chainEnd = end + len("."); 'a' <= rest[1] && rest[1] <= 'z' {
				add(source[chain:end], BeforeDot)
			} else if rest[1] > ' ' {
				add(source[chain:end], BeforeDot|BeforeClass)
			}
		}
		source = source[length:]
	}
}

var referenceTags = [][]byte{[]byte("@link"), []byte("@see"), []byte("@value"), []byte("@throws"), []byte("///")}

// searchable is nothing for a comment in which no compiler looks for names. Prose has more words than code does.
func searchable(stretch []byte, marks workspace.Marks) []byte {
	if marks == 0 && !slices.ContainsFunc(referenceTags, func(tag []byte) bool { return bytes.Contains(stretch, tag) }) {
		return nil
	}
	return stretch
}

func marksInCode(before, rest []byte) workspace.Marks {
	switch {
	case len(rest) == 0 || rest[0] == ';' || rest[0] == '.' && !bytes.HasPrefix(rest, []byte(".class")),
		bytes.HasSuffix(before, []byte(" class ")):
		return AsCode
	case bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte("(")):
		return AsCode | AsTypeOrValue | AsCallee
	}
	return AsCode | AsTypeOrValue
}

// nextStretch measures the comment, the literal or the code that a text starts with.
func nextStretch(source []byte) (length int, marks workspace.Marks) {
	switch {
	case bytes.HasPrefix(source, []byte("//")):
		return indexFrom(source, 2, "\n"), 0
	case bytes.HasPrefix(source, []byte("/*")):
		_, rest, _ := bytes.Cut(source[2:], []byte("*/"))
		return len(source) - len(rest), 0
	case bytes.HasPrefix(source, []byte(`"""`)):
		return literalLength(source, `"""`), AsText
	case source[0] == '"' || source[0] == '\'':
		return literalLength(source, string(source[:1])), AsText
	}
	return indexFrom(source, 1, `/"'`), AsCode
}

// indexFrom finds the first of some characters, or else the text's end.
func indexFrom(source []byte, from int, chars string) int {
	if offset := bytes.IndexAny(source[from:], chars); offset >= 0 {
		return from + offset
	}
	return len(source)
}

// literalLength ends a short literal that is not closed with its line.
func literalLength(source []byte, quote string) int {
	for at := len(quote); at < len(source); at++ {
		switch {
		case source[at] == '\\':
			at++
		case source[at] == quote[0] && bytes.HasPrefix(source[at:], []byte(quote)), source[at] == '\n' && len(quote) == 1:
			return at + len(quote)
		}
	}
	return len(source)
}
