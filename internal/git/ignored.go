package git

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// Ignored tells which files of a checkout git ignores, in its submodules too. It may be used concurrently.
type Ignored struct {
	root  string
	mutex sync.Mutex
	// folders holds the listing of the repository around each folder that was asked about.
	folders map[string]*ignoredFiles
}

// ignoredFiles are those of one repository, and whole folders, by their path in the checkout.
type ignoredFiles struct {
	paths map[string]bool
	err   error
}

// NewIgnored asks git nothing yet.
func NewIgnored(root string) *Ignored {
	return &Ignored{root: root, folders: map[string]*ignoredFiles{}}
}

// Holds reports whether git ignores a file. A tracked file, or one outside any repository, is not ignored.
func (i *Ignored) Holds(ctx context.Context, file string) (bool, error) {
	if !filepath.IsLocal(file) {
		return false, nil
	}
	i.mutex.Lock()
	defer i.mutex.Unlock()
	listing := i.around(ctx, path.Dir(file))
	return listing.holds(file), listing.err
}

func (f *ignoredFiles) holds(file string) bool {
	for name := path.Clean(file); name != "."; name = path.Dir(name) {
		if f.paths[name] {
			return true
		}
	}
	return false
}

func (i *Ignored) around(ctx context.Context, dir string) *ignoredFiles {
	if i.folders[dir] != nil {
		return i.folders[dir]
	}
	listing := &ignoredFiles{}
	if dir != "." {
		listing = i.around(ctx, path.Dir(dir))
	}
	folder := filepath.Join(i.root, dir)
	if repo, isGit := Find(folder); isGit && string(repo) == folder && !listing.holds(dir) {
		// A container's user often does not own the checkout. With no monitor, this runs nothing that its configuration names.
		names, err := repo.names(ctx, "-c", "safe.directory="+folder, "-c", "core.fsmonitor=false",
			"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
		listing = &ignoredFiles{map[string]bool{}, err}
		for name := range names {
			listing.paths[path.Join(dir, name)] = true
		}
	}
	i.folders[dir] = listing
	return listing
}

// names runs a command that prints names, each ended by a zero byte.
func (r Repo) names(ctx context.Context, args ...string) (map[string]bool, error) {
	output, err := r.Output(ctx, args...)
	names := map[string]bool{}
	for name := range strings.FieldsFuncSeq(string(output), func(char rune) bool { return char == 0 }) {
		names[name] = true
	}
	return names, err
}
