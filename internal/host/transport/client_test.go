package transport

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestThrottlingWithoutHeadersIsWaitedOutForAMinute(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		want   time.Duration
	}{
		{http.StatusUnprocessableEntity, `{"errors": ["was submitted too quickly"]}`, time.Minute},
		{http.StatusForbidden, `{"message": "You have exceeded a secondary rate limit"}`, time.Minute},
		{http.StatusUnprocessableEntity, `{"errors": ["Line could not be resolved"]}`, 0},
		{http.StatusForbidden, `{"message": "Resource not accessible by integration"}`, 0},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, c.body, c.status) }))
		ctx, stop := context.WithCancel(t.Context())
		var waited time.Duration
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL, nil)
		if response, err := NewClient(func(wait time.Duration) { waited = wait; stop() }).Do(request); err == nil {
			response.Body.Close()
		}
		if stop(); waited != c.want {
			t.Errorf("%s: waited %s", c.body, waited)
		}
		server.Close()
	}
}
