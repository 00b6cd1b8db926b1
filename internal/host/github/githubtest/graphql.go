package githubtest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// graphQL knows the three operations that reviewfix needs. It does not parse them.
func (s *Server) graphQL(c call) (int, any) {
	var request struct {
		Query     string
		Variables struct{ Cursor, ThreadID string }
	}
	switch c.decode(&request); {
	case strings.Contains(request.Query, "resolveReviewThread"):
		return http.StatusOK, s.resolve(request.Variables.ThreadID)
	case strings.Contains(request.Query, "reviewThreads(first: 100"):
		return http.StatusOK, object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": s.threads(request.Variables.Cursor)}}}}
	case strings.Contains(request.Query, "viewer"):
		return http.StatusOK, object{"data": object{"viewer": object{"login": s.Account}}}
	}
	s.t.Errorf("unknown GraphQL operation: %s", request.Query)
	return http.StatusOK, object{"errors": []any{object{"message": "Parse error"}}}
}

func nodeID(root *Comment) string { return fmt.Sprint("PRRT_", root.ID) }

func (s *Server) threads(cursor string) object {
	nodes := []any{}
	for _, c := range s.Comments {
		if _, _, current := s.Lines(c); c.Root == c {
			nodes = append(nodes, object{
				"id": nodeID(c), "isResolved": c.Resolved, "isOutdated": !current,
				"comments": object{"nodes": []any{object{"fullDatabaseId": fmt.Sprint(c.ID)}}},
			})
		}
	}
	start, _ := strconv.Atoi(cursor)
	end := min(start+100, len(nodes))
	return object{"nodes": nodes[start:end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
}

func (s *Server) resolve(id string) object {
	for _, c := range s.Comments {
		if nodeID(c) == id && s.MayResolve && !s.ReadOnly {
			c.Resolved = true
			return object{"data": object{"resolveReviewThread": object{"thread": object{"id": id, "isResolved": true}}}}
		}
	}
	return object{"data": object{"resolveReviewThread": nil}, "errors": []any{object{"type": "FORBIDDEN", "message": "Resource not accessible by integration"}}}
}
