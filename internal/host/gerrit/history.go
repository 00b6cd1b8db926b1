package gerrit

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"net/url"
	"strconv"
	"strings"
	"time"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
)

const changesPerPage = 100

// History is a project's merged changes.
type History struct {
	Client  Client
	Project string
}

// Merged implements history.Project.
func (h History) Merged(ctx context.Context) iter.Seq2[history.Merged, error] {
	return func(yield func(history.Merged, error) bool) {
		err := h.eachMerged(ctx, "", func(host *Host, info changeInfo) bool {
			return yield(&merged{host, info, map[string][]review.File{}}, nil)
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// MergedSince implements history.Archive. The search goes by a change's last update, which its merge is at least.
func (h History) MergedSince(ctx context.Context, since time.Time) iter.Seq2[history.Reviewed, error] {
	return func(yield func(history.Reviewed, error) bool) {
		err := h.eachMerged(ctx, since.UTC().Format(` after:"2006-01-02 15:04:05 -0700"`), func(host *Host, info changeInfo) bool {
			submitted, _ := time.Parse(time.DateTime, info.Submitted)
			state := review.Change{Head: info.CurrentRevision, URL: h.Client.page(info), Closed: true}
			return submitted.Before(since) || yield(history.Reviewed{Number: info.Number, Merged: submitted, Host: host, State: state}, nil)
		})
		if err != nil {
			yield(history.Reviewed{}, err)
		}
	}
}

// eachMerged visits the merged changes that fit more search terms, until visit returns false.
func (h History) eachMerged(ctx context.Context, terms string, visit func(*Host, changeInfo) bool) error {
	project := h.Project
	if strings.ContainsAny(project, ` "():`) {
		project = strconv.Quote(project)
	}
	query := url.Values{
		"q": {"status:merged project:" + project + terms},
		"o": {"ALL_REVISIONS", "ALL_COMMITS", "DETAILED_ACCOUNTS"}, "n": {strconv.Itoa(changesPerPage)},
	}
	for skip, more := 0, true; more; {
		query.Set("S", strconv.Itoa(skip))
		var page []changeInfo
		if err := h.Client.get(ctx, "/changes/?"+query.Encode(), &page); err != nil {
			return err
		}
		for _, info := range page {
			host := &Host{client: h.Client, change: changePath(h.Project, info.Number), project: "/projects/" + escape(h.Project)}
			if !visit(host, info) {
				return nil
			}
		}
		skip, more = skip+len(page), len(page) > 0 && page[len(page)-1].More
	}
	return nil
}

type merged struct {
	*Host
	info changeInfo
	// listed holds the files of each version.
	listed map[string][]review.File
}

func (m *merged) Number() int    { return m.info.Number }
func (m *merged) Author() string { return m.info.Owner.name() }
func (m *merged) Final() string  { return m.info.CurrentRevision }

func (m *merged) Openings(ctx context.Context) ([]history.Opening, error) {
	if len(m.info.Revisions) == 1 { // Nothing changed after the review.
		return nil, nil
	}
	comments, err := m.client.comments(ctx, m.change+"/comments")
	return openingsOf(comments, m.commitOf), err
}

func openingsOf(comments []commentInfo, commitOf func(commentInfo) string) (openings []history.Opening) {
	for _, chain := range chains(comments) {
		root := chain[0]
		opening := history.Opening{Comment: root.comment(), Version: commitOf(root), Path: root.path, Selection: root.selection()}
		opening.StartLine, opening.EndLine = root.lines()
		if root.InReplyTo != "" || root.Side == "PARENT" || opening.StartLine == 0 || !isFile(root.path) {
			continue
		}
		for _, reply := range chain[1:] {
			opening.Replies = append(opening.Replies, reply.comment())
		}
		openings = append(openings, opening)
	}
	return openings
}

func (m *merged) Paths(ctx context.Context, version string) (paths []string, err error) {
	files, err := m.files(ctx, version)
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths, err
}

func (m *merged) files(ctx context.Context, version string) ([]review.File, error) {
	if _, isKnown := m.listed[version]; !isKnown {
		files, err := m.Files(ctx, review.Change{Head: version})
		if err != nil && !errors.Is(err, review.ErrTruncated) {
			return nil, err
		}
		m.listed[version] = files
	}
	return m.listed[version], nil
}

// commitOf goes by the patch set, because servers before 3.2 leave a comment's commit out.
func (m *merged) commitOf(comment commentInfo) string {
	for commit, revision := range m.info.Revisions {
		if revision.Number == comment.PatchSet {
			return commit
		}
	}
	return comment.CommitID
}

func (m *merged) BaseContent(ctx context.Context, version, path string) ([]byte, error) {
	parent := m.info.Revisions[version].parent()
	if parent == "" {
		return nil, history.ErrNoBase
	}
	files, err := m.files(ctx, version)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.Path == path && file.Added {
			return nil, fs.ErrNotExist
		}
		if file.Path == path && file.OldPath != "" {
			path = file.OldPath
			break
		}
	}
	return m.client.content(ctx, m.project+"/commits/"+escape(parent), path)
}
