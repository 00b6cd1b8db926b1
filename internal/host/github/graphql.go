package github

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
)

// errQueryRefused means that asking again would not help.
var errQueryRefused = errors.New("GitHub's GraphQL API refused")

const threadsQuery = `query($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved isOutdated comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`

type threadsPage struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []struct {
		ID                     string
		IsResolved, IsOutdated bool
		Comments               struct {
			Nodes []struct{ FullDatabaseID json.Number }
		}
	}
}

// addResolved adds what REST does not tell: whether a thread is resolved, and the name to resolve it by.
func (p *Pull) addResolved(ctx context.Context, threads []review.Thread) error {
	byID := map[string]*review.Thread{}
	for i := range threads {
		byID[threads[i].ID] = &threads[i]
	}
	variables := map[string]any{"owner": p.owner, "name": p.name, "number": p.number, "cursor": nil}
	for more := len(threads) > 0; more; {
		var data struct {
			Repository struct {
				PullRequest struct{ ReviewThreads threadsPage }
			}
		}
		if err := p.query(ctx, threadsQuery, variables, &data); err != nil {
			return err
		}
		page := data.Repository.PullRequest.ReviewThreads
		for _, node := range page.Nodes {
			if len(node.Comments.Nodes) == 0 {
				continue
			}
			if thread := byID[node.Comments.Nodes[0].FullDatabaseID.String()]; thread != nil {
				thread.Handle, thread.Resolved, thread.Outdated = node.ID, node.IsResolved, thread.Outdated || node.IsOutdated
			}
		}
		more = page.PageInfo.HasNextPage && page.PageInfo.EndCursor != variables["cursor"]
		variables["cursor"] = page.PageInfo.EndCursor
	}
	return nil
}

func (r *Repository) viewer(ctx context.Context) (string, error) {
	var data struct{ Viewer struct{ Login string } }
	err := r.query(ctx, `query { viewer { login } }`, map[string]any{}, &data)
	return data.Viewer.Login, err
}

// resolve needs `contents: write`, which most workflows do not grant.
func (r *Repository) resolve(ctx context.Context, thread review.Thread) error {
	const mutation = `mutation($threadId: ID!) { resolveReviewThread(input: {threadId: $threadId}) { thread { id isResolved } } }`
	return r.query(ctx, mutation, map[string]any{"threadId": thread.Handle}, nil)
}

// problem is an error of the GraphQL API.
type problem struct{ Type, Message string }

func (p problem) Error() string { return p.Message }

// query sends a GraphQL document that does no harm if it is sent twice.
func (r *Repository) query(ctx context.Context, document string, variables map[string]any, data any) error {
	return r.send(transport.Repeatable(ctx), document, variables, data)
}

func (r *Repository) send(ctx context.Context, document string, variables map[string]any, data any) error {
	client := r.rest()
	request, err := client.NewRequest(http.MethodPost, r.graphQL, map[string]any{"query": document, "variables": variables})
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []problem
	}{Data: data}
	_, err = client.Do(ctx, request, &answer)
	switch status := statusOf(err); {
	case status >= http.StatusBadRequest && status < http.StatusInternalServerError:
		return fmt.Errorf("%w: %w", errQueryRefused, err)
	case err != nil || len(answer.Errors) == 0:
		return err
	case slices.ContainsFunc(answer.Errors, func(p problem) bool { return p.Type == "RATE_LIMITED" }):
		return fmt.Errorf("GitHub's GraphQL API: %s", answer.Errors[0].Message)
	}
	// Errors come with status 200.
	return fmt.Errorf("%w: %w", errQueryRefused, answer.Errors[0])
}
