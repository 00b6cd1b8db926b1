package gitlab

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"iter"
	"net/http"
	"slices"
	"time"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
)

// Merged implements history.Project.
func (a *Archive) Merged(ctx context.Context) iter.Seq2[history.Merged, error] {
	return func(yield func(history.Merged, error) bool) {
		err := a.eachMerged(ctx, nil, func(host *Host, request *api.BasicMergeRequest) bool {
			return yield(&merged{Host: host, request: request}, nil)
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

type merged struct {
	*Host
	request *api.BasicMergeRequest
	// versions are the pushes, newest first. Openings lists them, and each gets its Diffs when they are needed.
	versions []*api.MergeRequestDiffVersion
}

func (m *merged) Number() int    { return int(m.iid) }
func (m *merged) Author() string { return cmp.Or(m.request.Author, &api.BasicUser{}).Username }
func (m *merged) Final() string  { return m.request.SHA }

func (m *merged) Openings(ctx context.Context) ([]history.Opening, error) {
	conversation, err := m.discussions(ctx, review.Change{Head: m.Final(), URL: m.request.WebURL})
	threads := slices.DeleteFunc(conversation.Threads, func(thread review.Thread) bool { return thread.OldSide || thread.StartLine == 0 })
	if err != nil || len(threads) == 0 {
		return nil, err
	}
	options := &api.GetMergeRequestDiffVersionsOptions{ListOptions: api.ListOptions{PerPage: 100}}
	m.versions, err = api.ScanAndCollect(func(page api.PaginationOptionFunc) ([]*api.MergeRequestDiffVersion, *api.Response, error) {
		return m.client.MergeRequests.GetMergeRequestDiffVersions(m.project, m.iid, options, page, api.WithContext(ctx))
	})
	var openings []history.Opening
	for _, thread := range threads {
		openings = append(openings, history.Opening{
			Comment: thread.Comments[0], Replies: thread.Comments[1:],
			Path: thread.Path, StartLine: thread.StartLine, EndLine: thread.EndLine,
			Version: m.seenAt(thread.Comments[0].Created, thread.Commit), MovedTo: thread.Commit,
		})
	}
	return openings, explained(err)
}

// seenAt is the version on which a thread was opened. GitLab moves a thread to each new version that keeps its line,
// and its API does not say from where, so only the time tells.
func (m *merged) seenAt(written time.Time, movedTo string) string {
	for _, version := range m.versions[max(m.indexOf(movedTo), 0):] {
		if version.CreatedAt != nil && !version.CreatedAt.After(written) && m.indexOf(movedTo) >= 0 {
			return version.HeadCommitSHA
		}
	}
	return movedTo
}

func (m *merged) indexOf(head string) int {
	return slices.IndexFunc(m.versions, func(version *api.MergeRequestDiffVersion) bool { return version.HeadCommitSHA == head })
}

// diffs is empty for a commit that was never the head, and for a version whose diff GitLab has cleared away.
func (m *merged) diffs(ctx context.Context, head string) ([]*api.Diff, error) {
	at := m.indexOf(head)
	if at < 0 {
		return nil, nil
	}
	if version := m.versions[at]; version.Diffs == nil {
		whole, _, err := m.client.MergeRequests.GetSingleMergeRequestDiffVersion(m.project, m.iid, version.ID, nil, api.WithContext(ctx))
		if err != nil && !hasStatus(err, http.StatusNotFound) {
			return nil, explained(err)
		}
		version.Diffs = append([]*api.Diff{}, cmp.Or(whole, version).Diffs...)
	}
	return m.versions[at].Diffs, nil
}

func (m *merged) Paths(ctx context.Context, version string) (paths []string, err error) {
	diffs, err := m.diffs(ctx, version)
	for _, diff := range diffs {
		paths = append(paths, diff.NewPath)
	}
	return paths, err
}

func (m *merged) BaseContent(ctx context.Context, version, path string) ([]byte, error) {
	at := m.indexOf(version)
	if at < 0 || m.versions[at].BaseCommitSHA == "" {
		return nil, history.ErrNoBase
	}
	content, missing := m.Content(ctx, m.versions[at].BaseCommitSHA, path)
	if !errors.Is(missing, fs.ErrNotExist) {
		return content, missing
	}
	diffs, err := m.diffs(ctx, version)
	for _, diff := range diffs {
		if diff.NewPath == path && diff.RenamedFile {
			return m.Content(ctx, m.versions[at].BaseCommitSHA, diff.OldPath)
		}
	}
	return nil, cmp.Or(err, missing)
}
