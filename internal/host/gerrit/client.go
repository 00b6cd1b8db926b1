package gerrit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
)

// jsonPrefix opens every JSON reply, so that a browser cannot run it as a script.
const jsonPrefix = ")]}'"

// ErrNoCredentials says where the credentials come from.
var ErrNoCredentials = errors.New(
	"set GERRIT_USER and GERRIT_PASSWORD to the user name and the HTTP password of reviewfix's Gerrit account")

// Client calls one server's REST API.
type Client struct {
	http           *http.Client
	root           *url.URL
	user, password string
}

// NewClient takes the address of a server's web pages, and the credentials from the environment, if it has any.
func NewClient(client *http.Client, address string) (Client, error) {
	user := strings.TrimSpace(cmp.Or(os.Getenv("GERRIT_USER"), os.Getenv("GERRIT_USERNAME")))
	password := strings.TrimSpace(os.Getenv("GERRIT_PASSWORD"))
	switch {
	case address == "":
		return Client{}, errors.New("name the Gerrit server with --api-url, such as https://review.example.com")
	case (user == "") != (password == ""):
		return Client{}, ErrNoCredentials
	}
	root, err := transport.ParseAddress(strings.TrimSuffix(strings.TrimRight(address, "/"), "/a"))
	return Client{client, root, user, password}, err
}

// Name tells the server from others.
func (c Client) Name() string { return c.root.Host + c.root.Path }

// Anonymous reports whether the client can only read what is public.
func (c Client) Anonymous() bool { return c.user == "" }

// statusError is a reply other than success. Gerrit words its errors in plain text.
type statusError struct {
	call, text string
	status     int
}

func (e *statusError) Error() string { return fmt.Sprintf("%s: %d %s", e.call, e.status, e.text) }

func hasStatus(err error, statuses ...int) bool {
	failure, ok := errors.AsType[*statusError](err)
	return ok && slices.Contains(statuses, failure.status)
}

// call sends input as JSON unless it is nil, and decodes the reply into output unless that is nil.
func (c Client) call(ctx context.Context, method, path string, input, output any) error {
	reply, err := c.send(ctx, method, path, input)
	if err != nil || output == nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(reply, []byte(jsonPrefix)), output); err != nil {
		return fmt.Errorf("the reply to %s %s is not Gerrit's: check the server's address (%w)", method, path, err)
	}
	return nil
}

func (c Client) get(ctx context.Context, path string, output any) error {
	return c.call(ctx, http.MethodGet, path, nil, output)
}

func (c Client) send(ctx context.Context, method, path string, input any) ([]byte, error) {
	request, err := c.request(ctx, method, path, input)
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return reply, err
	}
	firstLine, _, _ := strings.Cut(string(reply), "\n")
	err = &statusError{method + " " + request.URL.Redacted(), fmt.Sprintf("%.300s", firstLine), response.StatusCode}
	if hasStatus(err, http.StatusUnauthorized, http.StatusForbidden) {
		return nil, fmt.Errorf("%w: %w; "+
			"GERRIT_USER and GERRIT_PASSWORD must be the HTTP credentials of an account that may read the project",
			review.ErrDenied, err)
	}
	return nil, err
}

func (c Client) request(ctx context.Context, method, path string, input any) (*http.Request, error) {
	var body bytes.Buffer
	if input != nil {
		if err := json.NewEncoder(&body).Encode(input); err != nil {
			return nil, err
		}
	}
	root := c.root.String()
	if !c.Anonymous() {
		root += "/a" // Without it Gerrit ignores the credentials.
	}
	request, err := http.NewRequestWithContext(ctx, method, root+path, &body)
	if err != nil {
		return nil, err
	}
	if input != nil {
		request.Header.Set("Content-Type", "application/json; charset=UTF-8")
	}
	if !c.Anonymous() {
		request.SetBasicAuth(c.user, c.password)
	}
	return request, nil
}

// content reads a file of a revision, or of a commit of a project.
func (c Client) content(ctx context.Context, revision, path string) ([]byte, error) {
	encoded, err := c.send(ctx, http.MethodGet, revision+"/files/"+escape(path)+"/content", nil)
	if hasStatus(err, http.StatusNotFound) {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendDecode(nil, encoded)
}

// escape encodes one part of a path. Gerrit reads a bare plus sign there as a space.
func escape(part string) string { return strings.ReplaceAll(url.QueryEscape(part), "+", "%20") }
