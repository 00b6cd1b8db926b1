package gitlabtest

import "slices"

// Thread is a discussion, as the merge request's page shows it.
type Thread struct {
	// OldLine is 0 for an added line.
	Path, OldPath    string
	OldLine, NewLine int
	Resolved         bool
	Bodies           []string
}

// Threads returns the discussions on lines, oldest first.
func (s *Server) Threads() (threads []Thread) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, d := range s.onLines() {
		thread := Thread{Path: d.position.NewPath, OldPath: d.position.OldPath, OldLine: d.position.OldLine, NewLine: d.position.NewLine,
			Resolved: d.resolved}
		for _, n := range d.notes {
			thread.Bodies = append(thread.Bodies, n.body)
		}
		threads = append(threads, thread)
	}
	return threads
}

func (s *Server) onLines() []*discussion {
	return slices.DeleteFunc(slices.Clone(s.discussions), func(d *discussion) bool { return d.position == nil })
}

// Notes returns the comments on the merge request as a whole.
func (s *Server) Notes() (bodies []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, d := range s.discussions {
		if d.position == nil {
			bodies = append(bodies, d.notes[0].body)
		}
	}
	return bodies
}

// Start opens a thread on lines of the head.
func (s *Server) Start(author, path string, first, last int, body string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	at := s.positionOf(s.newest(), path, last)
	if at == nil {
		s.t.Fatalf("the diff has no line %s:%d", path, last)
	}
	if first < last {
		at.LineRange = map[string]any{"start": map[string]int{"new_line": first}, "end": map[string]int{"new_line": last}}
	}
	s.addDiscussion(at, author, body)
}

// Reply adds to one of Threads.
func (s *Server) Reply(index int, author, body string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.addNote(s.onLines()[index], author, body)
}

// Edit rewrites the first note of one of Threads, as a Maintainer may.
func (s *Server) Edit(index int, body string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	thread := s.onLines()[index]
	s.write(thread, thread.notes[0], body)
}

// VoteDown gives the first note of one of Threads a thumbs down.
func (s *Server) VoteDown(index int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.onLines()[index].notes[0].votedDown = true
}

// Resolve resolves one of Threads.
func (s *Server) Resolve(index int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.onLines()[index].resolved = true
}

// Discuss writes comments on the merge request as a whole.
func (s *Server) Discuss(author string, bodies ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, body := range bodies {
		s.addDiscussion(nil, author, body)
	}
}
