// Package gerrit reads and writes the comments of a Gerrit change.
package gerrit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"reviewfix/internal/review"
)

// Host is one change.
type Host struct {
	client Client
	// change and project are paths in the API.
	change, project string
	branch          string
	owner           int
	// textOnly is set once the server is known to keep no fixes with comments.
	textOnly atomic.Bool
}

type changeInfo struct {
	Number          int                     `json:"_number"`
	Project         string                  `json:"project"`
	Branch          string                  `json:"branch"`
	Status          string                  `json:"status"`
	Submitted       string                  `json:"submitted"`
	Owner           accountInfo             `json:"owner"`
	CurrentRevision string                  `json:"current_revision"`
	Revisions       map[string]revisionInfo `json:"revisions"`
	// More is set on the last change of a page that is not the last.
	More bool `json:"_more_changes"`
}

type revisionInfo struct {
	Number int `json:"_number"`
	Commit struct {
		Parents []struct {
			Commit string `json:"commit"`
		} `json:"parents"`
	} `json:"commit"`
}

// parent is empty for a project's first commit.
func (r revisionInfo) parent() string {
	if len(r.Commit.Parents) == 0 {
		return ""
	}
	return r.Commit.Parents[0].Commit
}

// Open finds a change by its number. The project may be empty.
func Open(ctx context.Context, client Client, project string, number int) (*Host, error) {
	host := &Host{client: client, change: changePath(project, number)}
	var info changeInfo
	if err := client.get(ctx, host.change, &info); hasStatus(err, http.StatusNotFound) {
		return nil, fmt.Errorf("%w; check the address, the project and the number, and that GERRIT_USER may read the change", err)
	} else if err != nil {
		return nil, err
	}
	host.project, host.branch, host.owner = "/projects/"+escape(cmp.Or(info.Project, project)), info.Branch, info.Owner.ID
	host.textOnly.Store(dropsFixes(ctx, client))
	return host, nil
}

func changePath(project string, number int) string {
	if project == "" {
		return "/changes/" + strconv.Itoa(number)
	}
	return "/changes/" + escape(project) + "~" + strconv.Itoa(number)
}

// dropsFixes reports whether the server is older than 3.10, and so ignores fix_suggestions without an error.
func dropsFixes(ctx context.Context, client Client) bool {
	var version string
	if client.get(ctx, "/config/server/version", &version) != nil {
		return false
	}
	var major, minor int
	scanned, _ := fmt.Sscanf(version, "%d.%d", &major, &minor)
	return scanned == 2 && slices.Compare([]int{major, minor}, []int{3, 10}) < 0
}

// Traits implements review.Host. Of a comment's 16,384 bytes, Gerrit counts some for its other fields.
func (h *Host) Traits() review.Traits {
	return review.Traits{Name: "Gerrit", MaxBody: 15_000, AnyLine: true, Patches: !h.textOnly.Load()}
}

// Change implements review.Host.
func (h *Host) Change(ctx context.Context) (review.Change, error) {
	var info changeInfo
	if err := h.client.get(ctx, h.change+"?o=CURRENT_REVISION&o=CURRENT_COMMIT&o=DETAILED_ACCOUNTS", &info); err != nil {
		return review.Change{}, err
	}
	// The parent may be another change under review, so it is no source for the configuration.
	var branch struct{ Revision string }
	if err := h.client.get(ctx, h.project+"/branches/"+escape(h.branch), &branch); err != nil && !hasStatus(err, http.StatusNotFound) {
		return review.Change{}, err
	}
	parent := info.Revisions[info.CurrentRevision].parent()
	return review.Change{
		Head: info.CurrentRevision, Base: cmp.Or(branch.Revision, parent), MergeBase: parent,
		URL:    h.client.page(info),
		Author: info.Owner.name(), Closed: info.Status == "MERGED" || info.Status == "ABANDONED",
	}, nil
}

func (c Client) page(info changeInfo) string {
	return fmt.Sprintf("%s/c/%s/+/%d", c.root, info.Project, info.Number)
}

func (h *Host) revision(commit string) string { return h.change + "/revisions/" + escape(commit) }

// Files implements review.Host.
func (h *Host) Files(ctx context.Context, change review.Change) ([]review.File, error) {
	var infos map[string]struct {
		Status  string `json:"status"`
		OldPath string `json:"old_path"`
	}
	if err := h.client.get(ctx, h.revision(change.Head)+"/files", &infos); hasStatus(err, http.StatusNotFound) {
		return nil, review.ErrTruncated
	} else if err != nil {
		return nil, err
	}
	var files []review.File
	for _, path := range slices.Sorted(maps.Keys(infos)) {
		info := infos[path]
		file := review.File{Path: path, Added: info.Status == "A" || info.Status == "C", Deleted: info.Status == "D"}
		if info.Status == "R" {
			file.OldPath = info.OldPath
		}
		if isFile(path) {
			files = append(files, file)
		}
	}
	return files, nil
}

// isFile tells a file from /COMMIT_MSG, /MERGE_LIST and /PATCHSET_LEVEL.
func isFile(path string) bool { return !strings.HasPrefix(path, "/") }

// Content implements review.Host. The commit is one of the change's patch sets, or one that it builds on.
func (h *Host) Content(ctx context.Context, commit, path string) ([]byte, error) {
	content, err := h.client.content(ctx, h.revision(commit), path)
	// Gerrit takes a commit that is no patch set for the caller's edit, and so asks an anonymous one to log in.
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, review.ErrDenied) {
		return h.client.content(ctx, h.project+"/commits/"+escape(commit), path)
	}
	return content, err
}

// CanWrite implements review.Host. In Gerrit that is the right to upload a patch set for the branch.
// Asking takes the View Access capability. Without it, the right to vote on the change stands in.
func (h *Host) CanWrite(ctx context.Context, account review.Account) (bool, error) {
	query := url.Values{"account": {account.ID}, "perm": {"push"}, "ref": {"refs/for/refs/heads/" + h.branch}}
	var access struct{ Status int }
	err := h.client.get(ctx, h.project+"/check.access?"+query.Encode(), &access)
	if !hasStatus(err, http.StatusForbidden, http.StatusNotFound) {
		return access.Status == http.StatusOK, err
	}
	return h.mayVote(ctx, account.ID)
}

// mayVote goes by the change's reviewers, to which Gerrit adds everyone who comments, apart from the owner.
func (h *Host) mayVote(ctx context.Context, id string) (bool, error) {
	if id == strconv.Itoa(h.owner) {
		return true, nil
	}
	var reviewers []struct {
		accountInfo
		Approvals map[string]string
	}
	err := h.client.get(ctx, h.change+"/reviewers/", &reviewers)
	if hasStatus(err, http.StatusNotFound) { // By default every account has both rights.
		return true, nil
	}
	for _, reviewer := range reviewers {
		if strconv.Itoa(reviewer.ID) == id {
			return len(reviewer.Approvals) > 0, nil
		}
	}
	return false, err
}
