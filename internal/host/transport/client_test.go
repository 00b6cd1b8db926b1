package transport

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestOnlyThrottlingIsWaitedOut(t *testing.T) {
	for body, want := range map[string]bool{
		`{"errors": ["was submitted too quickly"]}`: true, `{"errors": ["Line could not be resolved"]}`: false,
	} {
		response := &http.Response{StatusCode: http.StatusUnprocessableEntity, Body: io.NopCloser(strings.NewReader(body))}
		wait, limited := rateLimit(response, 1)
		if kept, _ := io.ReadAll(response.Body); limited != want || limited && wait != 2*time.Minute || string(kept) != body {
			t.Errorf("%s: %v, %v, and the body is now %q", body, limited, wait, kept)
		}
	}
}
