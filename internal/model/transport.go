package model

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxReplyBytes = 32 << 20
	firstWait     = 500 * time.Millisecond
	longestWait   = time.Minute
	// noQuota comes with a 429 that waiting does not mend.
	noQuota = "insufficient_quota"
	// unparsedAnswer comes with a 500 that the same question would bring again.
	unparsedAnswer = "Failed to parse input at pos"
)

type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(request *http.Request) (*http.Response, error) { return d(request) }

// transport adds what go-openai lacks: retries, a timeout, and settings that reach the server as given.
type transport struct {
	client  *retryablehttp.Client
	address *url.URL
	key     string
}

func newTransport(config Config, address *url.URL) transport {
	client := retryablehttp.NewClient()
	client.Logger, client.RetryMax = nil, config.Retries
	client.CheckRetry, client.Backoff, client.ErrorHandler = shouldRetry, wait, retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = config.Timeout
	// Code and key go to the address that the user named, and nowhere else.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return transport{client, address, config.Key}
}

// do sends a request with the settings added to its body. go-openai would leave out a temperature of 0,
// and refuses some settings by the model's name alone, even for a self-hosted model.
func (t transport) do(request *http.Request, settings map[string]any) (*http.Response, error) {
	var body map[string]any
	if err := json.NewDecoder(request.Body).Decode(&body); err != nil {
		return nil, err
	}
	maps.Copy(body, settings)
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body); err != nil {
		return nil, err
	}
	request.URL.RawQuery, request.URL.User = t.address.RawQuery, t.address.User
	amended, err := retryablehttp.NewRequestWithContext(request.Context(), request.Method, request.URL.String(), encoded.Bytes())
	if err != nil {
		return nil, err
	}
	amended.Header = request.Header
	if t.key != "" && strings.Contains(t.address.Path, "/openai/deployments/") {
		// Azure's older addresses take a bearer for an Entra token, and a key in a header of their own.
		amended.Header.Del("Authorization")
		amended.Header.Set("Api-Key", t.key)
	}
	response, err := t.client.Do(amended)
	if err == nil && response.StatusCode/100 == 3 {
		response.Body.Close()
		target, _, _ := strings.Cut(response.Header.Get("Location"), "?")
		return nil, fmt.Errorf("it redirects to %s; if that is right, give it as --model-url", target)
	}
	return response, err
}

// shouldRetry follows OpenAI's own client. It reads the reply, so that one that breaks off is retried too.
func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err != nil {
		retry, _ := retryablehttp.DefaultRetryPolicy(ctx, nil, err)
		return retry, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil {
		return ctx.Err() == nil, err
	}
	if response.StatusCode == http.StatusOK {
		surfaceError(response, body)
	}
	status := response.StatusCode
	if told, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil && status >= http.StatusBadRequest {
		return told, nil
	}
	return status == http.StatusRequestTimeout || status == http.StatusConflict ||
		status >= http.StatusInternalServerError && !bytes.Contains(body, []byte(unparsedAnswer)) ||
		status == http.StatusTooManyRequests && !bytes.Contains(body, []byte(noQuota)), nil
}

// surfaceError makes a plain failure of an error that a gateway such as OpenRouter sends with the status 200.
func surfaceError(response *http.Response, body []byte) {
	var reply struct {
		Error   any
		Choices []struct{ Error any }
	}
	if json.Unmarshal(body, &reply) != nil {
		return
	}
	for _, choice := range reply.Choices {
		if choice.Error != nil {
			reply.Error = choice.Error
		}
	}
	failure, isObject := reply.Error.(map[string]any)
	if message, _ := reply.Error.(string); message != "" {
		failure = map[string]any{"message": message}
	} else if !isObject || len(failure) == 0 {
		return
	}
	body, _ = json.Marshal(map[string]any{"error": failure})
	response.Body = io.NopCloser(bytes.NewReader(body))
	switch code, _ := strconv.Atoi(fmt.Sprint(failure["code"])); {
	case code == http.StatusNotFound || tooLongPattern.Match(body): // The address is right, since it answered.
		response.StatusCode = http.StatusBadRequest
	case code >= http.StatusBadRequest && code < 600:
		response.StatusCode = code
	default:
		response.StatusCode = http.StatusBadGateway
	}
}

func wait(_, _ time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		if told, found := askedWait(response); found {
			return min(max(told, 0), longestWait)
		}
	}
	backoff := min(firstWait<<min(attempt, 10), longestWait)
	return backoff - rand.N(backoff/4)
}

func askedWait(response *http.Response) (time.Duration, bool) {
	header := response.Header
	for _, duration := range []string{header.Get("Retry-After-Ms") + "ms", header.Get("Retry-After") + "s"} {
		if told, err := time.ParseDuration(duration); err == nil {
			return told, true
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(date), true
	}
	requests, _ := time.ParseDuration(header.Get("X-Ratelimit-Reset-Requests"))
	tokens, _ := time.ParseDuration(header.Get("X-Ratelimit-Reset-Tokens"))
	return max(requests, tokens), response.StatusCode == http.StatusTooManyRequests && max(requests, tokens) > 0
}
