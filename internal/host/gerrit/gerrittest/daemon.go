// Package gerrittest runs a real Gerrit server on loopback.
package gerrittest

import (
	"bufio"
	_ "embed" // For the launcher.
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// Gerrit's makers publish the server's classes in its plugin API and test framework, which lack only a main method.
//
//go:embed Launch.java
var launcher []byte

var jars = []string{"gerrit-acceptance-framework.jar", "gerrit-plugin-api.jar", "bcprov-jdk18on.jar", "bcpg-jdk18on.jar"}

const config = `[gerrit]
	basePath = git
	canonicalWebUrl = http://127.0.0.1/
[httpd]
	listenUrl = http://127.0.0.1:0/
[sshd]
	listenAddress = off
[auth]
	type = DEVELOPMENT_BECOME_ANY_ACCOUNT
[sendemail]
	enable = false
[experiments]
	enabled = GerritBackendFeature__allow_fix_suggestions_in_comments
`

var listening = regexp.MustCompile(`Started ServerConnector.*\{(127\.0\.0\.1:\d+)\}`)

// running keeps the daemon's input open. When the test binary ends, that ends the daemon, which removes its site.
var running struct {
	once  sync.Once
	input io.Closer
	url   string
	err   error
}

// daemon returns the address of the test binary's one server, which takes some seconds to start.
func daemon(t testing.TB) string {
	running.once.Do(func() {
		if running.url, running.err = start(); running.err == nil {
			running.err = createAccounts(running.url)
		}
	})
	if running.err != nil {
		t.Fatal(running.err)
	}
	return running.url
}

func start() (string, error) {
	command, err := prepareSite()
	if err != nil {
		return "", err
	}
	if running.input, err = command.StdinPipe(); err != nil {
		return "", err
	}
	output, err := command.StderrPipe()
	if err != nil {
		return "", err
	}
	if err := command.Start(); err != nil {
		return "", err
	}
	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return "http://" + match[1], nil
		}
		log.WriteString(lines.Text() + "\n")
	}
	return "", fmt.Errorf("the Gerrit server did not start; "+
		"scripts/install-tools fetches it, and REVIEWFIX_TEST_TOOLS must name its folder\n%s", &log)
}

func prepareSite() (*exec.Cmd, error) {
	site, err := os.MkdirTemp("", "reviewfix-gerrit-")
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(filepath.Join(site, "etc"), 0o755); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(site, "etc", "gerrit.config"), []byte(config), 0o644); err != nil {
		return nil, err
	}
	var classPath []string
	for _, jar := range jars {
		classPath = append(classPath, filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "jars", jar))
	}
	source := filepath.Join(site, "Launch.java")
	return exec.Command("java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.home="+site,
		"-cp", strings.Join(classPath, string(os.PathListSeparator)), source, site), os.WriteFile(source, launcher, 0o644)
}
