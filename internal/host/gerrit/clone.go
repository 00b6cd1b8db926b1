package gerrit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/history"
)

// Clone is the merged changes that a copy of a project's repository holds in refs/changes. It needs no server.
type Clone struct {
	repo git.Repo
	// metas holds the newest commit of each change's record, by the change's number.
	metas map[int]string
}

// OpenClone lists the changes of the repository in a folder.
func OpenClone(ctx context.Context, folder string) (*Clone, error) {
	clone := &Clone{git.Repo(folder), map[int]string{}}
	refs, err := clone.repo.Output(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/changes/*/*/meta")
	if err != nil {
		return nil, fmt.Errorf("%s is no git repository that can be read: %w", folder, err)
	}
	for line := range strings.Lines(string(refs)) {
		id, ref, _ := strings.Cut(line, " ")
		if number, err := strconv.Atoi(path.Base(path.Dir(ref))); err == nil {
			clone.metas[number] = id
		}
	}
	if len(clone.metas) == 0 {
		return nil, fmt.Errorf("%s has no reviews; fetch them there with `git fetch origin 'refs/changes/*:refs/changes/*'`", folder)
	}
	return clone, nil
}

// Merged implements history.Project. A change can be read only until the loop over them ends.
func (c *Clone) Merged(ctx context.Context) iter.Seq2[history.Merged, error] {
	return func(yield func(history.Merged, error) bool) {
		objects, err := c.repo.Objects(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		defer objects.Close()
		for _, number := range slices.Backward(slices.Sorted(maps.Keys(c.metas))) {
			record, err := readMeta(objects, c.metas[number])
			if err != nil {
				yield(nil, fmt.Errorf("change %d: %w", number, cmp.Or(ctx.Err(), err)))
				return
			}
			if record.isMerged && !yield(&cloned{record, objects, number, map[string][]git.Delta{}}, nil) {
				return
			}
		}
	}
}

// cloned is a merged change of a Clone.
type cloned struct {
	meta
	objects *git.Objects
	number  int
	// deltas holds what each patch set changes, by its commit.
	deltas map[string][]git.Delta
}

func (c *cloned) Number() int    { return c.number }
func (c *cloned) Author() string { return c.owner }
func (c *cloned) Final() string  { return c.commits[c.finalPatchSet] }

func (c *cloned) Openings(context.Context) ([]history.Opening, error) {
	if len(c.commits) == 1 { // Nothing changed after the review.
		return nil, nil
	}
	comments, err := readNotes(c.objects, c.notes)
	return openingsOf(comments, func(comment commentInfo) string { return cmp.Or(comment.CommitID, c.commits[comment.PatchSet]) }), err
}

func (c *cloned) Content(_ context.Context, version, path string) ([]byte, error) {
	if version == "" { // git would read the index.
		return nil, fs.ErrNotExist
	}
	return c.objects.Blob(version + ":" + path)
}

func (c *cloned) Paths(_ context.Context, version string) (paths []string, err error) {
	deltas, err := c.changedBy(version)
	for _, delta := range deltas {
		paths = append(paths, delta.Path)
	}
	return paths, err
}

func (c *cloned) changedBy(version string) ([]git.Delta, error) {
	if known, found := c.deltas[version]; found {
		return known, nil
	}
	var parent git.Commit
	commit, err := c.objects.Commit(version)
	if err == nil && commit.Parent != "" {
		parent, err = c.objects.Commit(commit.Parent)
	}
	if err == nil {
		c.deltas[version], err = c.objects.Deltas(parent.Tree, commit.Tree)
	}
	return c.deltas[version], err
}

func (c *cloned) BaseContent(ctx context.Context, version, path string) ([]byte, error) {
	commit, err := c.objects.Commit(version)
	if err != nil {
		return nil, err
	}
	content, err := c.Content(ctx, commit.Parent, path)
	if !errors.Is(err, fs.ErrNotExist) {
		return content, err
	}
	deltas, err := c.changedBy(version)
	if errors.Is(err, fs.ErrNotExist) { // A shallow clone may lack the parent.
		return nil, history.ErrNoBase
	}
	if err == nil {
		content, err = c.Content(ctx, version, path)
	}
	if err != nil {
		return nil, err
	}
	return c.renamedTo(content, deltas)
}

// renamedTo returns the deleted file that is most like a new one, if they share half of their lines.
func (c *cloned) renamedTo(content []byte, deltas []git.Delta) ([]byte, error) {
	lines := git.OnlyIndexes(strings.Split(string(content), "\n"))
	var best []byte
	most := 0
	for _, delta := range deltas {
		if delta.New != "" {
			continue
		}
		old, err := c.objects.Blob(delta.Old)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		oldLines, shared := git.OnlyIndexes(strings.Split(string(old), "\n")), 0
		for line := range oldLines {
			if _, isKept := lines[line]; isKept {
				shared++
			}
		}
		if shared > most && 2*shared >= max(len(lines), len(oldLines)) {
			best, most = old, shared
		}
	}
	if best == nil {
		return nil, fs.ErrNotExist
	}
	return best, nil
}
