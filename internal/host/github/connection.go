package github

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// GitHub asks for a second between writes when there are many.
	quickWrites = 12
	writesPause = time.Second
)

// connection is what every request to GitHub goes through.
type connection struct {
	next        http.RoundTripper
	token, host string
	writes      atomic.Int32
}

func (c *connection) RoundTrip(request *http.Request) (*http.Response, error) {
	// A request that was redirected to another host does not get the token.
	if c.token != "" && (request.Response == nil || request.URL.Host == c.host) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	isWrite := request.Method != http.MethodGet && !strings.HasSuffix(request.URL.Path, "/graphql")
	if isWrite && c.writes.Add(1) > quickWrites {
		select {
		case <-time.After(writesPause):
		case <-request.Context().Done():
			return nil, request.Context().Err()
		}
	}
	response, err := c.next.RoundTrip(request)
	if err != nil || isWrite || response.StatusCode != http.StatusOK {
		return response, err
	}
	return unlessEmpty(response)
}

// unlessEmpty refuses a success without a body, which the library would take for an empty list or file.
func unlessEmpty(response *http.Response) (*http.Response, error) {
	body := bufio.NewReader(response.Body)
	if _, err := body.Peek(1); err != nil {
		response.Body.Close()
		return nil, errors.New("the answer is empty, which GitHub's never is: check the address and any proxy, and run this again")
	}
	response.Body = struct {
		io.Reader
		io.Closer
	}{body, response.Body}
	return response, nil
}
