package workspace

import (
	"bytes"
	"sync"
	"weak"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// File is a text file as it was when the run first read it.
type File struct {
	Workspace *Workspace
	Path      string
	Source    []byte
	Lines     *text.Lines

	mutex sync.Mutex
	// A tree is thirty times its file's size, so it lives only while someone holds one of its nodes.
	tree weak.Pointer[syntax.Tree]
	kept *syntax.Tree // See KeepTrees.
}

func (w *Workspace) newFile(path string, source []byte) *File {
	return &File{Workspace: w, Path: path, Source: source, Lines: text.NewLines(source)}
}

// Alone returns a file that has a workspace to itself.
func Alone(path string, source []byte) *File {
	file, _ := InMemory(map[string][]byte{path: source}).File(path)
	return file
}

// FileOf returns the file of a request's defect.
func FileOf(request repair.Request) *File {
	if w, isOurs := request.Files.(*Workspace); isOurs {
		if file, err := w.File(request.Defect.Path); err == nil && bytes.Equal(file.Source, request.Source) {
			return file
		}
	}
	return Alone(request.Defect.Path, request.Source)
}

// Of returns the file that a tree is of. It is nil for a tree that was parsed apart from any workspace.
func Of(tree *syntax.Tree) *File {
	file, _ := tree.Owner.(*File)
	return file
}

// Language is empty for a language without a parser.
func (f *File) Language() syntax.Language { return syntax.LanguageOf(f.Path) }

// Tree returns the file's one tree. Hold on to it while working on the file, or it may have to be parsed again.
func (f *File) Tree() (*syntax.Tree, error) {
	if f.Language() == "" {
		return nil, syntax.ErrNoParser
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if tree := f.tree.Value(); tree != nil {
		return tree, nil
	}
	tree, err := syntax.Parse(f.Language(), f.Source)
	if err != nil {
		return nil, err
	}
	tree.Owner, f.tree = f, weak.Make(tree)
	if f.Workspace.room.Add(-int64(len(f.Source))) >= 0 {
		f.kept = tree
	}
	return tree, nil
}

// Request asks for the repair of a defect in the file.
func (f *File) Request(defect repair.Defect) repair.Request {
	return repair.Request{Defect: defect, Source: f.Source, Files: f.Workspace}
}
