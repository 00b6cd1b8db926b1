package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"unicode/utf8"
)

const maxBody = 65536

// Comment is a review comment, or a note on the pull request as a whole.
type Comment struct {
	ID           int64
	Author, Body string
	// Root is the first comment of the thread, and holds its place and state.
	Root     *Comment
	Path     string
	Resolved bool
	// Left puts the lines on the old side. WholeFile makes it a comment on the file.
	Left, WholeFile bool
	VotedDown       bool
	// OldStart makes the range start at that line of the old side.
	OldStart int

	created, updated string
	commit           string
	first, last      int
}

func (s *Server) newComment(author, body string) *Comment {
	s.lastID++
	now := s.clock.Now()
	return &Comment{ID: s.lastID, Author: author, Body: body, created: now, updated: now}
}

// Edit rewrites a comment, as anybody with write access may.
func (s *Server) Edit(c *Comment, body string) { c.Body, c.updated = body, s.clock.Now() }

// Start opens a thread on lines of the head. A person may do so outside the diff too.
func (s *Server) Start(author, path string, first, last int, body string) *Comment {
	c := s.newComment(author, body)
	c.Root, c.Path, c.commit, c.first, c.last = c, path, s.repo.head, first, last
	s.Comments = append(s.Comments, c)
	return c
}

// Reply adds to a thread.
func (s *Server) Reply(thread *Comment, author, body string) *Comment {
	c := s.newComment(author, body)
	c.Root = thread.Root
	s.Comments = append(s.Comments, c)
	return c
}

// Note comments on the pull request as a whole.
func (s *Server) Note(author, body string) *Comment {
	s.Notes = append(s.Notes, s.newComment(author, body))
	return s.Notes[len(s.Notes)-1]
}

// Lines returns where a comment's thread is in the head, or false if it is outdated.
func (s *Server) Lines(c *Comment) (first, last int, current bool) {
	shift, current := s.repo.shift(c.Root)
	return c.Root.first + shift, c.Root.last + shift, current
}

func (s *Server) noteObject(c *Comment) object {
	association := map[string]string{Reviewer: "CONTRIBUTOR", Reader: "MEMBER", Author: "MEMBER"}[c.Author]
	item := object{
		"id": c.ID, "body": c.Body, "user": account(c.Author), "author_association": cmp.Or(association, "NONE"),
		"html_url": fmt.Sprintf("%s#discussion_r%d", s.Page(), c.ID), "created_at": c.created, "updated_at": c.updated,
	}
	if c.Author == "" {
		item["user"] = nil
	}
	return item
}

func (s *Server) commentObject(c *Comment) object {
	item, root := s.noteObject(c), c.Root
	item["path"], item["commit_id"], item["original_commit_id"] = root.Path, s.repo.head, root.commit
	item["line"], item["original_line"], item["side"], item["subject_type"] = nil, root.last, "RIGHT", "line"
	first, last, current := s.Lines(c)
	if current {
		item["line"] = last
	}
	if root.first < root.last {
		item["start_line"], item["original_start_line"], item["start_side"] = nil, root.first, "RIGHT"
		if current {
			item["start_line"] = first
		}
	}
	if c != root {
		item["in_reply_to_id"] = root.ID
	}
	if c.VotedDown {
		item["reactions"] = object{"-1": 1}
	}
	if root.OldStart > 0 {
		item["start_line"], item["original_start_line"], item["start_side"] = root.OldStart, root.OldStart, "LEFT"
	}
	if root.Left {
		item["side"] = "LEFT"
	}
	if root.WholeFile {
		item["subject_type"], item["line"] = "file", 1
	}
	return item
}

func (s *Server) list(c call, comments []*Comment, describe func(*Comment) object) (int, any) {
	var items []any
	for _, comment := range comments {
		items = append(items, describe(comment))
	}
	return s.page(c, items)
}

func (s *Server) listComments(c call) (int, any) { return s.list(c, s.Comments, s.commentObject) }
func (s *Server) listNotes(c call) (int, any)    { return s.list(c, s.Notes, s.noteObject) }

type draftComment struct {
	Path, Body, Side string
	Line             int
	StartLine        *int `json:"start_line"`
}

func (s *Server) createReview(c call) (int, any) {
	var review struct {
		CommitID    string `json:"commit_id"`
		Body, Event string
		Comments    []draftComment
	}
	c.decode(&review)
	if review.Event != "COMMENT" || review.CommitID == "" || review.Body == "" {
		s.t.Errorf("a review needs the event COMMENT, a commit and a body: %s", c.body)
	}
	if s.Pending != nil {
		return refusal(http.StatusUnprocessableEntity, "Unprocessable Entity", "User can only have one pending review per pull request")
	}
	files := s.repo.files(review.CommitID)
	for _, draft := range review.Comments {
		if problem := s.anchorProblem(draft, files); problem != "" {
			return refusal(http.StatusUnprocessableEntity, "Unprocessable Entity", problem)
		}
	}
	for _, draft := range review.Comments {
		s.Start(s.Account, draft.Path, *cmp.Or(draft.StartLine, &draft.Line), draft.Line, draft.Body).commit = review.CommitID
	}
	s.Reviews++
	return http.StatusOK, object{"id": s.Reviews, "state": "COMMENTED"}
}

func (s *Server) anchorProblem(draft draftComment, files []changedFile) string {
	index := slices.IndexFunc(files, func(file changedFile) bool { return file.path == draft.Path })
	first := *cmp.Or(draft.StartLine, &draft.Line)
	switch {
	case index < 0:
		return "Path could not be resolved"
	case utf8.RuneCountInString(draft.Body) > maxBody:
		return "Body is too long (maximum is 65536 characters)"
	case draft.StartLine != nil && first >= draft.Line:
		return "Pull request review thread start line must precede the end line."
	case draft.Side != "RIGHT" || slices.Contains(s.refused, fmt.Sprintf("%s:%d", draft.Path, draft.Line)),
		!slices.ContainsFunc(hunksOf(files[index].patch), func(h hunk) bool { return h.start <= first && draft.Line < h.start+h.count }):
		return "Line could not be resolved"
	}
	return ""
}

func (s *Server) pendingObject() object {
	return object{"id": 99, "state": "PENDING", "body": *s.Pending, "user": account(s.Account)}
}

func (s *Server) listReviews(c call) (int, any) {
	if s.Pending == nil {
		return s.page(c, nil)
	}
	return s.page(c, []any{s.pendingObject()})
}

func (s *Server) deletePending(call) (int, any) {
	deleted := s.pendingObject()
	s.Pending = nil
	return http.StatusOK, deleted
}

func find(c call, comments []*Comment) int {
	return slices.IndexFunc(comments, func(comment *Comment) bool { return strconv.FormatInt(comment.ID, 10) == c.PathValue("comment_id") })
}

// withBody calls save unless the request's text is too long.
func withBody(c call, save func(body string) (int, any)) (int, any) {
	var input struct{ Body string }
	if c.decode(&input); utf8.RuneCountInString(input.Body) > maxBody {
		return refusal(http.StatusUnprocessableEntity, "Body is too long (maximum is 65536 characters)")
	}
	return save(input.Body)
}

func (s *Server) reply(c call) (int, any) {
	index := find(c, s.Comments)
	if index < 0 || s.Comments[index].Root != s.Comments[index] {
		return refusal(http.StatusNotFound, "Not Found")
	}
	if s.Pending != nil {
		return refusal(http.StatusUnprocessableEntity, "user_id can only have one pending review per pull request")
	}
	return withBody(c, func(body string) (int, any) {
		return http.StatusCreated, s.commentObject(s.Reply(s.Comments[index], s.Account, body))
	})
}

func (s *Server) createNote(c call) (int, any) {
	return withBody(c, func(body string) (int, any) { return http.StatusCreated, s.noteObject(s.Note(s.Account, body)) })
}

func (s *Server) edit(c call, comments []*Comment, describe func(*Comment) object) (int, any) {
	index := find(c, comments)
	if index < 0 {
		return refusal(http.StatusNotFound, "Not Found")
	}
	return withBody(c, func(body string) (int, any) {
		s.Edit(comments[index], body)
		return http.StatusOK, describe(comments[index])
	})
}

func (s *Server) editComment(c call) (int, any) { return s.edit(c, s.Comments, s.commentObject) }
func (s *Server) editNote(c call) (int, any)    { return s.edit(c, s.Notes, s.noteObject) }

func remove(c call, comments *[]*Comment) (int, any) {
	index := find(c, *comments)
	if index < 0 {
		return refusal(http.StatusNotFound, "Not Found")
	}
	*comments = slices.Delete(*comments, index, index+1)
	return http.StatusNoContent, nil
}

func (s *Server) deleteComment(c call) (int, any) { return remove(c, &s.Comments) }
func (s *Server) deleteNote(c call) (int, any)    { return remove(c, &s.Notes) }
