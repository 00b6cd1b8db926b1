package gitlabtest

import (
	"encoding/json"
	"net/http"

	"reviewfix/internal/host/hosttest"
)

func (s *Server) branches() hosttest.Repo { return hosttest.Repo{T: s.t, Dir: s.repo} }

func (s *Server) describeFile(header http.Header, r *http.Request) reply {
	if content := s.getFile(header, r); content.status != http.StatusOK {
		return content
	}
	return reply{http.StatusOK, map[string]string{"last_commit_id": s.branches().LastChange(r.URL.Query().Get("ref"), r.PathValue("path"))}}
}

func (s *Server) getBranch(_ http.Header, r *http.Request) reply {
	if r.PathValue("branch") != s.source {
		return notFound
	}
	return reply{http.StatusOK, map[string]any{"protected": s.Protected, "commit": map[string]string{"id": s.branches().Tip(s.source)}}}
}

func (s *Server) listCommits(header http.Header, r *http.Request) reply {
	var commits []map[string]string
	for _, commit := range s.branches().Log(r.URL.Query().Get("ref_name")) {
		commits = append(commits, map[string]string{"id": commit[0], "message": commit[1]})
	}
	return page(header, r, commits)
}

// createCommit builds on whatever the branch holds by then. Only a file's last_commit_id guards against a push.
func (s *Server) createCommit(_ http.Header, r *http.Request) reply {
	var input struct {
		Branch   string
		Message  string `json:"commit_message"`
		StartSHA string `json:"start_sha"`
		Force    bool
		Actions  []struct {
			Action, Encoding string
			Content          []byte
			Path             string `json:"file_path"`
			LastCommit       string `json:"last_commit_id"`
		}
	}
	err := json.NewDecoder(r.Body).Decode(&input)
	if err != nil || input.Force || input.StartSHA != "" || input.Branch != s.source || s.Fork {
		s.t.Errorf("a commit could discard others, or went to another branch than the merge request's: %+v, %v", input, err)
		return failure(http.StatusBadRequest, "Bad request")
	}
	if s.MayNotPush {
		return failure(http.StatusForbidden, "Forbidden - You are not allowed to push into this branch")
	}
	files := map[string][]byte{}
	for _, action := range input.Actions {
		last := s.branches().LastChange(s.source, action.Path)
		if action.Action != "update" || action.Encoding != "base64" || last == "" || action.LastCommit != "" && action.LastCommit != last {
			return failure(http.StatusBadRequest, "The file has changed since you started editing it: "+action.Path)
		}
		files[action.Path] = action.Content
	}
	id := s.branches().Commit(s.source, input.Message, files)
	s.push(s.newest().Start, id)
	return reply{http.StatusCreated, map[string]string{"id": id}}
}
