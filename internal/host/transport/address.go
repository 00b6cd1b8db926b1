package transport

import (
	"fmt"
	"net/url"
)

// ParseAddress reads the address of a host's API. A password in it would show in messages, so it may hold none.
func ParseAddress(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case err == nil && parsed.User != nil:
		return nil, fmt.Errorf("take the credentials out of the address of %s: they belong in the environment", parsed.Host)
	case err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http":
		return nil, fmt.Errorf("%q is not a server's address: give --api-url one that starts with https://", address)
	}
	return parsed, nil
}
