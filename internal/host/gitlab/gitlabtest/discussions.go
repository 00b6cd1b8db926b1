package gitlabtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type discussion struct {
	id string
	// position is nil for a discussion of the whole merge request.
	position *position
	resolved bool
	notes    []*note
}

type note struct {
	id                int
	author, body      string
	system, votedDown bool
	created, updated  string
	// replaces holds the lines that the note's suggestion was written for.
	replaces string
}

type noteInput struct {
	Body     string    `json:"body"`
	Position *position `json:"position"`
	Resolved bool      `json:"resolved"`
}

func read(r *http.Request) (input noteInput) {
	_ = json.NewDecoder(r.Body).Decode(&input)
	return input
}

func (d *discussion) json() map[string]any {
	var notes []any
	for _, note := range d.notes {
		notes = append(notes, d.noteJSON(note))
	}
	return map[string]any{"id": d.id, "individual_note": d.position == nil, "notes": notes}
}

func (d *discussion) noteJSON(n *note) map[string]any {
	fields := map[string]any{"id": n.id, "body": n.body, "author": userOf(n.author), "system": n.system, "resolvable": false}
	if n.created != "" {
		fields["created_at"], fields["updated_at"] = n.created, n.updated
	}
	if d.position != nil && !n.system {
		fields["type"], fields["position"], fields["resolvable"], fields["resolved"] = "DiffNote", d.position, true, d.resolved
	}
	return fields
}

// quickAction matches a command, or code, in which there is none. Only three backticks make a fence here.
var quickAction = regexp.MustCompile("(?ms)^```.+?\n```$|`.+?`|^/(close|merge|approve|assign|label|unlabel|title|draft)( [^\n]*)?$")

// write sets a note's text, and fails the test if that would run a quick action.
func (s *Server) write(d *discussion, n *note, body string) {
	n.body = strings.TrimSpace(quickAction.ReplaceAllStringFunc(strings.ReplaceAll(body, "\r", ""), func(match string) string {
		if match[0] != '/' {
			return match
		}
		s.t.Errorf("a note of %s ran the quick action %q:\n%s", n.author, match, body)
		return ""
	}))
	n.updated = s.clock.Now()
	n.created = cmp.Or(n.created, n.updated)
	if suggestion, found := s.suggestionIn(d, n); found {
		n.replaces = suggestion.old
	}
}

func (s *Server) addNote(d *discussion, author, body string) *note {
	s.lastNote++
	added := &note{id: s.lastNote, author: author}
	s.write(d, added, body)
	d.notes = append(d.notes, added)
	return added
}

func (s *Server) addDiscussion(at *position, author, body string) *discussion {
	added := &discussion{id: fmt.Sprintf("%040x", s.lastNote+1), position: at}
	s.addNote(added, author, body)
	s.discussions = append(s.discussions, added)
	return added
}

func (s *Server) discussion(id string) *discussion {
	if index := slices.IndexFunc(s.discussions, func(d *discussion) bool { return d.id == id }); index >= 0 {
		return s.discussions[index]
	}
	return nil
}

func (s *Server) note(id string) (*discussion, *note) {
	for _, d := range s.discussions {
		for _, n := range d.notes {
			if strconv.Itoa(n.id) == id {
				return d, n
			}
		}
	}
	return nil, nil
}

func (s *Server) listDiscussions(header http.Header, r *http.Request) reply {
	pushed := discussion{id: "system", notes: []*note{{author: Author, body: "added 1 commit", system: true}}}
	all := []any{pushed.json()}
	for _, d := range s.discussions {
		all = append(all, d.json())
	}
	return page(header, r, all)
}

func (s *Server) listAwards(header http.Header, r *http.Request) reply {
	awards := []map[string]string{{"name": "eyes"}}
	if _, n := s.note(r.PathValue("note")); n != nil && n.votedDown {
		awards = append(awards, map[string]string{"name": "thumbsdown"})
	}
	return page(header, r, awards)
}

func (s *Server) createDiscussion(_ http.Header, r *http.Request) reply {
	input := read(r)
	if input.Position != nil && !s.isValid(*input.Position) {
		return failure(http.StatusBadRequest, `Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`)
	}
	return reply{http.StatusCreated, s.addDiscussion(input.Position, Bot, input.Body).json()}
}

func (s *Server) createNote(_ http.Header, r *http.Request) reply {
	d := s.addDiscussion(nil, Bot, read(r).Body)
	return reply{http.StatusCreated, d.noteJSON(d.notes[0])}
}

func (s *Server) createReply(_ http.Header, r *http.Request) reply {
	d := s.discussion(r.PathValue("discussion"))
	if d == nil {
		return notFound
	}
	return reply{http.StatusCreated, d.noteJSON(s.addNote(d, Bot, read(r).Body))}
}

func (s *Server) resolveDiscussion(_ http.Header, r *http.Request) reply {
	d := s.discussion(r.PathValue("discussion"))
	if d == nil || d.position == nil {
		return notFound
	}
	d.resolved = read(r).Resolved
	return reply{http.StatusOK, d.json()}
}

// ownNote serves a request for a note that the token may change.
func (s *Server) ownNote(r *http.Request, serve func(*discussion, *note) reply) reply {
	switch d, n := s.note(r.PathValue("note")); {
	case n == nil:
		return notFound
	case n.author != Bot:
		return failure(http.StatusForbidden, "Forbidden")
	default:
		return serve(d, n)
	}
}

func (s *Server) updateNote(_ http.Header, r *http.Request) reply {
	return s.ownNote(r, func(d *discussion, n *note) reply {
		s.write(d, n, read(r).Body)
		return reply{http.StatusOK, d.noteJSON(n)}
	})
}

func (s *Server) deleteNote(_ http.Header, r *http.Request) reply {
	return s.ownNote(r, func(d *discussion, n *note) reply {
		d.notes = slices.DeleteFunc(d.notes, func(other *note) bool { return other == n })
		s.discussions = slices.DeleteFunc(s.discussions, func(other *discussion) bool { return len(other.notes) == 0 })
		return reply{status: http.StatusNoContent}
	})
}
