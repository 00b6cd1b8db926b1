package action_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reviewfix/internal/host/github/githubtest"
)

// privateServer serves under a name that only a proxy knows, with a certificate that it signed itself.
func privateServer(t *testing.T, name string, handler http.Handler) (server *httptest.Server, authorityFile string) {
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	server = httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	server.StartTLS()
	t.Cleanup(server.Close)
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"ca.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))})
	return server, filepath.Join(dir, "ca.pem")
}

// proxyTo tunnels every connection to one server.
func proxyTo(t *testing.T, server *httptest.Server) string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		far, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Error(err)
			return
		}
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() {
			_, _ = io.Copy(far, near)
			far.Close()
		}()
		_, _ = io.Copy(near, far)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestEnterpriseServerBehindAProxyWithAPrivateAuthority(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 5, request)
	server, authority := privateServer(t, "github.invalid", g.Handler)
	// Outside any CI, and with GraphQL's address left to be worked out.
	job := run{w, w.dir, []string{"GITHUB_TOKEN=" + githubtest.Token, "HTTPS_PROXY=" + proxyTo(t, server)}}
	job.analyze(".")
	const command = "pr --api-url https://github.invalid/api/v3/ --repo acme/shop --number 7"
	job.expect(3, command, "SSL_CERT_FILE")
	job.with("SSL_CERT_FILE="+authority).expect(0, command)
	w.expectThreads(2, 1, 1)

	withPassword := strings.Replace(command, "//", "//me:hunter2@", 1)
	if log := job.expect(2, withPassword, "take the credentials out"); strings.Contains(log, "hunter2") {
		t.Error(log)
	}
}

func TestThePrimaryRateLimit(t *testing.T) {
	w, g := newGitHubCart(t)
	var reset atomic.Int64
	g.Before = func(_ string, response http.ResponseWriter) bool {
		until := reset.Swap(0)
		if until > 0 {
			response.Header().Set("X-Ratelimit-Remaining", "0")
			response.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(until, 10))
			http.Error(response, `{"message": "API rate limit exceeded"}`, http.StatusForbidden)
		}
		return until > 0
	}
	reset.Store(time.Now().Add(time.Hour).Unix())
	w.job().expect(3, "pr", "rate limit exceeded", "run this again")
	reset.Store(time.Now().Unix())
	w.job().expect(0, "pr", "rate limit is reached; waiting")
	w.expectThreads(1, 1)
}

func TestARedirectDoesNotPassForAWrite(t *testing.T) {
	t.Parallel()
	w, g := newThreadWorld(t)
	g.say(githubtest.Reviewer, 5, request)
	g.Before = func(route string, response http.ResponseWriter) bool {
		if !strings.HasSuffix(route, "/replies") {
			return false
		}
		response.Header().Set("Location", "/api/v3/repos/acme/shop/pulls/7")
		response.WriteHeader(http.StatusMovedPermanently)
		return true
	}
	w.job().expect(3, "pr", "name its present address")
}
