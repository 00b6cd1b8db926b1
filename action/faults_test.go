package action_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// faults stands before a server, and makes its requests fail as a test asks.
type faults struct {
	mutex sync.Mutex
	// pending each look at a request, and return true if they have answered it.
	pending []func(w http.ResponseWriter, r *http.Request, body []byte, server http.Handler) bool
}

func (f *faults) add(fault func(http.ResponseWriter, *http.Request, []byte, http.Handler) bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.pending = append(f.pending, fault)
}

func (f *faults) clear() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.pending = nil
}

func (f *faults) wrap(server http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		for _, fault := range f.pending {
			if fault(w, r, body, server) {
				return
			}
		}
		server.ServeHTTP(w, r)
	})
}

// answer gives a status to each request whose method, address and body, with spaces between, hold all the phrases.
func (f *faults) answer(status int, message string, phrases ...string) {
	f.add(func(w http.ResponseWriter, r *http.Request, body []byte, _ http.Handler) bool {
		for _, phrase := range phrases {
			if !strings.Contains(r.Method+" "+r.URL.RequestURI()+" "+string(body), phrase) {
				return false
			}
		}
		http.Error(w, message, status)
		return true
	})
}

func (f *faults) onNextWrite(fault func(http.ResponseWriter, *http.Request, http.Handler)) {
	done := false
	f.add(func(w http.ResponseWriter, r *http.Request, _ []byte, server http.Handler) bool {
		if done || r.Method == http.MethodGet {
			return false
		}
		done = true
		fault(w, r, server)
		return true
	})
}

func (f *faults) limitRate() {
	f.onNextWrite(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "Retry later", http.StatusTooManyRequests)
	})
}

func (f *faults) failAfterSaving() {
	f.onNextWrite(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		server.ServeHTTP(httptest.NewRecorder(), r)
		http.Error(w, "Bad Gateway", http.StatusBadGateway)
	})
}

// doubleNextWrite acts as another run that has planned the same, and is a moment ahead.
func (f *faults) doubleNextWrite() {
	f.onNextWrite(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		for _, writer := range []http.ResponseWriter{httptest.NewRecorder(), w} {
			r.Body = io.NopCloser(bytes.NewReader(body))
			server.ServeHTTP(writer, r)
		}
	})
}
