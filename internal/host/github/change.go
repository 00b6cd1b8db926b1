package github

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/review"
)

// maxFiles is where GitHub ends the list of a pull request's files.
const maxFiles = 3000

// Change implements review.Host.
func (p *Pull) Change(ctx context.Context) (review.Change, error) {
	pull, _, err := p.rest().PullRequests.Get(ctx, p.owner, p.name, p.number)
	if err != nil {
		return review.Change{}, explainRead(err)
	}
	if pull.GetHead().GetSHA() == "" {
		return review.Change{}, errors.New("GitHub's answer names no head commit: check the address, and run this again")
	}
	p.isEmpty.Store(pull.ChangedFiles != nil && pull.GetChangedFiles() == 0)
	return review.Change{
		Head: pull.GetHead().GetSHA(), Base: pull.GetBase().GetSHA(), URL: pull.GetHTMLURL(),
		Author: pull.GetUser().GetLogin(), Closed: pull.GetState() == "closed", Branch: pull.GetHead().GetRef(),
		// The head has no repository once its fork is deleted.
		Fork: !strings.EqualFold(pull.GetHead().GetRepo().GetFullName(), cmp.Or(pull.GetBase().GetRepo().GetFullName(), p.fullName())),
	}, nil
}

// Files implements review.Host. It pages through the files, because the whole diff is refused past 300 of them.
func (p *Pull) Files(ctx context.Context, _ review.Change) ([]review.File, error) {
	listed, err := allPages(func(page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
		return p.rest().PullRequests.ListFiles(ctx, p.owner, p.name, p.number, &page)
	})
	files := make([]review.File, len(listed))
	for i, file := range listed {
		files[i] = review.File{
			Path: file.GetFilename(), OldPath: file.GetPreviousFilename(), Patch: file.GetPatch(), Blob: file.GetSHA(),
			Added: file.GetStatus() == "added", Deleted: file.GetStatus() == "removed",
		}
	}
	// GitHub also gives up on a diff that is too large, or takes too long.
	if status := statusOf(err); len(files) >= maxFiles || status == http.StatusNotAcceptable || status == http.StatusUnprocessableEntity {
		return files, review.ErrTruncated
	}
	if err == nil && len(files) == 0 && !p.isEmpty.Load() {
		return nil, errors.New("GitHub lists no file, although the pull request changes some: run this again")
	}
	return files, explainRead(err)
}

// Content implements review.Host.
func (r *Repository) Content(ctx context.Context, commit, path string) ([]byte, error) {
	client := r.rest()
	address := url.URL{Path: fmt.Sprintf("repos/%s/%s/contents/%s", r.owner, r.name, path), RawQuery: url.Values{"ref": {commit}}.Encode()}
	request, err := client.NewRequest(http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	var file gh.RepositoryContent
	_, err = client.Do(ctx, request, &file)
	switch {
	case statusOf(err) == http.StatusNotFound || err == nil && file.Type != nil && *file.Type != "file":
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case err != nil && statusOf(err) != http.StatusForbidden:
		return nil, err
	case err == nil && file.GetEncoding() == "base64":
		content, err := file.GetContent()
		return []byte(content), err
	}
	// A file over 1 MB comes only as raw bytes.
	request.Header.Set("Accept", "application/vnd.github.raw+json")
	var raw bytes.Buffer
	_, err = client.Do(ctx, request, &raw)
	return raw.Bytes(), explainRead(err)
}
