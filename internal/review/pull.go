package review

import (
	"cmp"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/text"
)

// Pull is a change at one head commit, with its files. It takes from the local checkout what that has,
// and the rest from the host. It is for one goroutine.
type Pull struct {
	Change
	Host Host
	repo git.Repo
	warn func(format string, args ...any)

	files   map[string]File
	partial bool   // The change has more files than these.
	oldSide string // The commit that a file without a patch is compared with.
	local   map[string]bool
	texts   map[version]fetched
	writers map[string]bool
	// said is the first reading of the conversation, from which the run takes its work.
	said *Conversation
	// accessErr is the last failure to learn whether an account may write. Such an account counts as a stranger.
	accessErr error
}

type version struct{ commit, path string }

type fetched struct {
	content []byte
	err     error
}

// Open reads the state of a change. The folder repo need not hold that change, nor be a checkout.
func Open(ctx context.Context, host Host, repo git.Repo, warn func(format string, args ...any)) (*Pull, error) {
	change, err := host.Change(ctx)
	if err != nil {
		return nil, err
	}
	return At(host, change, repo, warn), nil
}

// At is Open for a change whose state is known. If repo is empty, every file comes from the host.
func At(host Host, change Change, repo git.Repo, warn func(format string, args ...any)) *Pull {
	return &Pull{
		Change: change, Host: host, repo: repo, warn: warn,
		local: map[string]bool{}, texts: map[version]fetched{}, writers: map[string]bool{},
	}
}

// Reopen reads the state of the change anew.
func (p *Pull) Reopen(ctx context.Context) (*Pull, error) { return Open(ctx, p.Host, p.repo, p.warn) }

// Conversation returns what was said on the change when it was first asked for.
func (p *Pull) Conversation(ctx context.Context) (Conversation, error) {
	if p.said == nil {
		conversation, err := p.Host.Conversation(ctx, p.Change)
		if err != nil {
			return Conversation{}, err
		}
		p.said = &conversation
	}
	return *p.said, nil
}

// IsCheckedOut reports whether the checkout is the head, or was made from it: by a merge, in either
// order of the parents, or by commits on top. It works in a checkout that is one commit deep.
func (p *Pull) IsCheckedOut(ctx context.Context) bool {
	id, err := p.repo.Resolve(ctx, "HEAD")
	if _, isCheckout := git.Find(string(p.repo)); isCheckout && err != nil {
		p.warn("cannot read the checkout: %v", err) // In a container, git often distrusts the folder's owner.
	}
	if id == p.Head || slices.Contains(p.checkoutParents(ctx), p.Head) {
		return true
	}
	common, _ := p.repo.MergeBase(ctx, "HEAD", p.Head)
	return common == p.Head
}

func (p *Pull) checkoutParents(ctx context.Context) (parents []string) {
	commit, _ := p.repo.Output(ctx, "cat-file", "commit", "HEAD")
	header, _, _ := strings.Cut(string(commit), "\n\n")
	for line := range strings.SplitSeq(header, "\n") {
		if parent, found := strings.CutPrefix(line, "parent "); found {
			parents = append(parents, parent)
		}
	}
	return parents
}

// Text returns a file's bytes at a commit, or an error that wraps fs.ErrNotExist.
func (p *Pull) Text(ctx context.Context, commit, path string) ([]byte, error) {
	file, found := p.texts[version{commit, path}]
	if !found {
		file.content, file.err = p.fetch(ctx, commit, path)
		p.texts[version{commit, path}] = file
	}
	return file.content, file.err
}

// knownOfHead returns a file of the head or, if the host serves only its patch, the lines that this shows.
// It is empty for a file that the head lacks.
func (p *Pull) knownOfHead(ctx context.Context, path string) ([]byte, error) {
	content, err := p.Text(ctx, p.Head, path)
	if errors.Is(err, fs.ErrNotExist) {
		return git.NewSide(p.files[path].Patch), nil
	}
	return content, err
}

func (p *Pull) fetch(ctx context.Context, commit, path string) ([]byte, error) {
	if !text.IsLocal(path) {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	// A shallow merge checkout lacks the head commit, but most of its files are the head's.
	if blob := p.files[path].Blob; blob != "" && commit == p.Head && p.repo != "" {
		if content, err := text.Root(p.repo).Read(path); err == nil && blobID(content) == blob {
			return content, nil
		}
		// git may have changed the line endings as it checked the file out.
		if content, err := p.repo.Output(ctx, "cat-file", "blob", "--end-of-options", blob); err == nil && blobID(content) == blob {
			return content, nil
		}
	}
	if p.hasLocally(ctx, commit) {
		if content, err := p.repo.Show(ctx, commit, path); err == nil {
			return content, nil
		}
	}
	return p.Host.Content(ctx, commit, path)
}

func blobID(content []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00%s", len(content), content)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (p *Pull) hasLocally(ctx context.Context, commit string) bool {
	if _, asked := p.local[commit]; !asked && p.repo != "" {
		_, err := p.repo.Resolve(ctx, commit)
		p.local[commit] = err == nil
	}
	return p.local[commit]
}

// loadFiles lists the change's files, once. The host's patches come first, because its anchors follow them.
func (p *Pull) loadFiles(ctx context.Context) error {
	if p.files != nil {
		return nil
	}
	listed, err := p.Host.Files(ctx, p.Change)
	truncated := errors.Is(err, ErrTruncated)
	if err != nil && !truncated {
		return err
	}
	p.files, p.oldSide = map[string]File{}, cmp.Or(p.MergeBase, p.Base)
	lacking := truncated
	for _, file := range listed {
		if file.OldPath = cmp.Or(file.OldPath, file.Path); !file.Deleted {
			p.files[file.Path] = file
			lacking = lacking || file.Patch == "" && !file.Added
		}
	}
	if p.partial = lacking && !p.completeLocally(ctx, truncated) && truncated; p.partial {
		p.warn("%s lists only %d files of this change, and the checkout is too shallow to tell the rest; "+
			"fetch the whole history (fetch-depth: 0, or GIT_DEPTH: 0)",
			p.Host.Traits().Name, len(listed))
	}
	return nil
}

// completeLocally adds from git the files and patches that the host left out.
func (p *Pull) completeLocally(ctx context.Context, addFiles bool) bool {
	from, to := p.MergeBase, p.Head
	if from == "" {
		from, _ = p.repo.MergeBase(ctx, p.Base, p.Head)
	}
	// A merge that is two commits deep has no merge base. It still tells which files changed, but in its own lines.
	if parents := p.checkoutParents(ctx); !p.hasLocally(ctx, from) && len(parents) == 2 && slices.Contains(parents, p.Head) {
		from, to = parents[1-slices.Index(parents, p.Head)], "HEAD"
	}
	change, err := p.repo.Diff(ctx, from, to)
	if err != nil {
		return false
	}
	p.oldSide = from
	for path, diff := range change {
		file, listed := p.files[path]
		if !listed {
			file = File{Path: path, OldPath: diff.OldPath}
		}
		if file.Patch == "" && to == p.Head {
			file.known = &diff
		}
		if listed || addFiles {
			p.files[path] = file
		}
	}
	return true
}

// file returns a file of the change with its diff, or false if the change does not touch it.
func (p *Pull) file(ctx context.Context, path string) (File, bool, error) {
	file, changed := p.files[path]
	if !changed || file.known != nil {
		return file, changed, nil
	}
	diff, err := git.ParsePatch(path, file.OldPath, file.Patch)
	if err != nil || file.Patch == "" {
		if diff, err = p.compare(ctx, file); err != nil {
			return File{}, false, err
		}
	}
	file.known = &diff
	p.files[path] = file
	return file, true, nil
}

func (p *Pull) compare(ctx context.Context, file File) (git.File, error) {
	after, err := p.Text(ctx, p.Head, file.Path)
	var before []byte
	if err == nil && !file.Added {
		before, err = p.Text(ctx, p.oldSide, file.OldPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return git.Compare(file.Path, file.OldPath, before, after), err
}
