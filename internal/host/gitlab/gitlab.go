// Package gitlab reads and writes the discussions of a GitLab merge request.
package gitlab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"strings"
	"time"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
)

const (
	// diffsPerPage is low because some versions answer 500 to more than 30.
	diffsPerPage = 25
	// diffWaits bounds the wait for the diff of a push, which GitLab works out in the background.
	diffWaits = 5
)

// Host is one merge request.
type Host struct {
	client  *api.Client
	project string
	iid     int64
}

// New opens a merge request of a project, which is named by its number or its path.
func New(client *http.Client, apiURL, token, project string, iid int) (*Host, error) {
	if _, err := transport.ParseAddress(apiURL); err != nil {
		return nil, err
	}
	confined := *client
	confined.CheckRedirect = stayOnServer
	// The HTTP client waits out rate limits. The library's own retries would repeat a write that was saved.
	library, err := api.NewClient(token, api.WithURLWarningLogger(slog.New(slog.DiscardHandler)),
		api.WithBaseURL(apiURL), api.WithHTTPClient(&confined), api.WithoutRetries())
	if err != nil {
		return nil, err
	}
	return &Host{library, project, int64(iid)}, nil
}

// stayOnServer is needed because net/http does not know PRIVATE-TOKEN for a secret, and would take it along.
func stayOnServer(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	if next.URL.Host != first.URL.Host || next.URL.Scheme != first.URL.Scheme || next.Method != first.Method || len(earlier) >= 10 {
		return errors.New("GitLab redirects there: name its present address and project")
	}
	return nil
}

// Traits implements review.Host.
func (*Host) Traits() review.Traits {
	return review.Traits{Name: "GitLab", MaxBody: 1_000_000, Editable: true, HTML: true, AnyLine: true}
}

// Change implements review.Host. Its three commits are those that a position needs.
func (h *Host) Change(ctx context.Context) (review.Change, error) {
	for attempt := 0; ; attempt++ {
		request, err := h.mergeRequest(ctx)
		if err != nil {
			return review.Change{}, err
		}
		change, err := h.newestDiff(ctx, request)
		if err != nil {
			return review.Change{}, err
		}
		if change.Head != "" && (request.SHA == "" || request.SHA == change.Head) {
			return change, nil
		}
		if attempt == diffWaits {
			return review.Change{}, fmt.Errorf("GitLab has no diff of the newest push to !%d yet: run the job again", h.iid)
		}
		select {
		case <-time.After(250 * time.Millisecond << attempt):
		case <-ctx.Done():
			return review.Change{}, ctx.Err()
		}
	}
}

func (h *Host) mergeRequest(ctx context.Context) (*api.MergeRequest, error) {
	request, _, err := h.client.MergeRequests.GetMergeRequest(h.project, h.iid, nil, api.WithContext(ctx))
	if hasStatus(err, http.StatusNotFound) {
		return nil, fmt.Errorf("GitLab shows GITLAB_TOKEN no merge request !%d in project %s at %s: check the three, "+
			"and that the token is the project's",
			h.iid, h.project, h.client.BaseURL().Redacted())
	}
	return request, explained(err)
}

func (h *Host) newestDiff(ctx context.Context, request *api.MergeRequest) (review.Change, error) {
	refs := request.DiffRefs
	change := review.Change{
		Head: refs.HeadSha, Base: refs.StartSha, MergeBase: refs.BaseSha,
		URL: request.WebURL, Closed: request.State == "closed" || request.State == "merged",
		Branch: request.SourceBranch, Fork: request.SourceProjectID != request.TargetProjectID,
	}
	if request.Author != nil {
		change.Author = request.Author.Username
	}
	if change.Head != "" {
		return change, nil
	}
	versions, _, err := h.client.MergeRequests.GetMergeRequestDiffVersions(h.project, h.iid, nil, api.WithContext(ctx))
	if len(versions) > 0 {
		change.Head, change.Base, change.MergeBase = versions[0].HeadCommitSHA, versions[0].StartCommitSHA, versions[0].BaseCommitSHA
	}
	return change, explained(err)
}

// Files implements review.Host.
func (h *Host) Files(ctx context.Context, change review.Change) ([]review.File, error) {
	options := &api.ListMergeRequestDiffsOptions{ListOptions: api.ListOptions{PerPage: diffsPerPage}}
	diffs, err := api.ScanAndCollect(func(page api.PaginationOptionFunc) ([]*api.MergeRequestDiff, *api.Response, error) {
		return h.client.MergeRequests.ListMergeRequestDiffs(h.project, h.iid, options, page, api.WithContext(ctx))
	})
	if hasStatus(err, http.StatusNotFound) { // The call exists from 15.7.
		return nil, review.ErrTruncated
	}
	if err != nil {
		return nil, explained(err)
	}
	request, err := h.mergeRequest(ctx)
	if err != nil {
		return nil, err
	}
	// The list is always of the newest push. After another, its hunks would misplace ours.
	pushed := request.DiffRefs.HeadSha != "" && request.DiffRefs.HeadSha != change.Head
	var files []review.File
	for _, diff := range diffs {
		file := review.File{Path: diff.NewPath, OldPath: diff.OldPath, Added: diff.NewFile, Deleted: diff.DeletedFile}
		if !pushed && !diff.Collapsed && !diff.TooLarge && strings.HasPrefix(diff.Diff, "@@") {
			file.Patch = diff.Diff
		}
		files = append(files, file)
	}
	if strings.HasSuffix(request.ChangesCount, "+") { // Past the server's limits the count reads "1000+".
		return files, review.ErrTruncated
	}
	if len(files) == 0 && request.ChangesCount != "" && request.ChangesCount != "0" {
		return nil, fmt.Errorf("GitLab lists no file, although !%d changes some: run the job again", h.iid)
	}
	return files, nil
}

// Content implements review.Host.
func (h *Host) Content(ctx context.Context, commit, path string) ([]byte, error) {
	content, _, err := h.client.RepositoryFiles.GetRawFile(h.project, path, &api.GetRawFileOptions{Ref: &commit}, api.WithContext(ctx))
	if hasStatus(err, http.StatusNotFound) {
		return nil, fmt.Errorf("%s at %s: %w", path, commit, fs.ErrNotExist)
	}
	return content, explained(err)
}

func hasStatus(err error, statuses ...int) bool {
	for _, status := range statuses {
		if errors.Is(err, &api.ErrorResponse{StatusCode: status}) {
			return true
		}
	}
	return false
}

// isUnavailable reports whether the server lacks a call, or keeps it from the token.
func isUnavailable(err error) bool {
	return hasStatus(err, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed)
}

func explained(err error) error {
	if hasStatus(err, http.StatusUnauthorized, http.StatusForbidden) {
		return fmt.Errorf("%w: %w; GITLAB_TOKEN must be an access token that has not expired, with the api scope and the Developer role",
			review.ErrDenied, err)
	}
	return err
}
