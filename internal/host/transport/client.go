// Package transport is the HTTP client that the hosts share.
package transport

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	requestTimeout = 2 * time.Minute
	retries        = 4
	mostRedirects  = 10
	// longestWait is the longest pause for a rate limit. A longer one fails the run: a runner's time is paid for.
	longestWait = 10 * time.Minute
	// longestPatientWait outlasts an hourly limit.
	longestPatientWait = 65 * time.Minute
)

// NewClient returns the client for a host's API. It follows the usual proxy and certificate variables, and
// waits out rate limits, which it reports to waiting. After any other failure it repeats only a read.
func NewClient(waiting func(time.Duration)) *http.Client {
	return newClient(patience(longestWait), waiting)
}

// NewPatientClient is NewClient for reading more than an hour's limit allows.
func NewPatientClient(waiting func(time.Duration)) *http.Client {
	return newClient(patience(longestPatientWait), waiting)
}

// patience is the longest pause for a rate limit.
type patience time.Duration

func newClient(p patience, waiting func(time.Duration)) *http.Client {
	retrying := func(policy retryablehttp.CheckRetry) http.RoundTripper {
		client := retryablehttp.NewClient()
		client.Logger, client.RetryMax, client.CheckRetry = nil, retries, policy
		client.RetryWaitMin = 200 * time.Millisecond
		client.HTTPClient.Timeout = requestTimeout
		// The outer client follows redirects, and knows which of them may see the token.
		client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		client.ErrorHandler = retryablehttp.PassthroughErrorHandler
		client.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
			if wait, limited := rateLimit(response, attempt); limited {
				waiting(wait)
				return wait
			}
			return retryablehttp.DefaultBackoff(least, most, attempt, nil)
		}
		return &retryablehttp.RoundTripper{Client: client}
	}
	return &http.Client{Transport: byMethod{retrying(p.retryRead), retrying(p.retryLimited)}, CheckRedirect: keepMethod}
}

// keepMethod refuses a redirect that would turn a write into a read, whose success would hide that nothing was saved.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	if next.Method != earlier[0].Method || len(earlier) >= mostRedirects {
		return errors.New("the server redirects there: name its present address and repository")
	}
	return nil
}

type repeatable struct{}

// Repeatable marks the requests made with a context as reads, whatever their method.
func Repeatable(ctx context.Context) context.Context {
	return context.WithValue(ctx, repeatable{}, true)
}

type byMethod struct{ read, write http.RoundTripper }

func (b byMethod) RoundTrip(request *http.Request) (*http.Response, error) {
	next := b.write
	if request.Method == http.MethodGet || request.Context().Value(repeatable{}) != nil {
		next = b.read
	}
	response, err := next.RoundTrip(request)
	switch {
	case errors.As(err, &x509.UnknownAuthorityError{}):
		err = fmt.Errorf("%w; name the file of your certificate authority in SSL_CERT_FILE", err)
	case errors.As(err, new(*net.OpError)):
		err = fmt.Errorf("%w; check the server's address (--api-url), and HTTPS_PROXY if you need a proxy", err)
	}
	return response, err
}

// retryLimited is safe for writes, because a request that a rate limit turned away saved nothing.
func (p patience) retryLimited(ctx context.Context, response *http.Response, _ error) (bool, error) {
	wait, limited := rateLimit(response, 0)
	return limited && wait <= time.Duration(p), ctx.Err()
}

func (p patience) retryRead(ctx context.Context, response *http.Response, err error) (bool, error) {
	if _, limited := rateLimit(response, 0); limited {
		return p.retryLimited(ctx, response, err)
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// SaysThrottled reports whether an error's text is GitHub's for too many requests. Its status does not tell:
// 403 is also a missing permission, and 422 also a bad anchor.
func SaysThrottled(message string) bool {
	return strings.Contains(message, "secondary rate limit") || strings.Contains(message, "submitted too quickly")
}

// keptBody still has its text after it was read: the library drains a response before it asks how long to wait.
type keptBody struct {
	io.ReadCloser
	text string
}

func textOf(response *http.Response) string {
	if _, isKept := response.Body.(keptBody); !isKept {
		body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<16))
		response.Body.Close()
		response.Body = keptBody{io.NopCloser(bytes.NewReader(body)), string(body)}
	}
	return response.Body.(keptBody).text
}

// rateLimit tells how long a response asks to wait.
func rateLimit(response *http.Response, attempt int) (wait time.Duration, limited bool) {
	statuses := []int{http.StatusForbidden, http.StatusTooManyRequests, http.StatusUnprocessableEntity}
	if response == nil || !slices.Contains(statuses, response.StatusCode) {
		return 0, false
	}
	saysSo := response.StatusCode == http.StatusTooManyRequests || SaysThrottled(textOf(response))
	if response.StatusCode == http.StatusUnprocessableEntity && !saysSo {
		return 0, false
	}
	if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(max(seconds, 0)) * time.Second, true
	}
	reset, err := strconv.ParseInt(response.Header.Get("X-Ratelimit-Reset"), 10, 64)
	if err == nil && response.Header.Get("X-Ratelimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second, true
	}
	return time.Minute << attempt, saysSo
}
