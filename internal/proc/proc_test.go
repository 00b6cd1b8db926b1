package proc_test

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/proc"
)

func TestEnvironmentWithholdsSecrets(t *testing.T) {
	withheld := map[string]string{
		"GITHUB_TOKEN": "ghs_0123456789", "COPY": "Bearer ghs_0123456789", "AWS_SECRET_ACCESS_KEY": "s", "npm_config__authToken": "s",
		"SONAR_PSW": "s", "SSH_AUTH_SOCK": "s", "CI_REPOSITORY_URL": "https://ci:password1@host/a.git", "GITHUB_ENV": "f", "REVIEWFIX_BUILD": "make",
	}
	kept := map[string]string{"JAVA_HOME": "/jdk", "KEYBOARD": "us", "GIT_AUTHOR_NAME": "a", "NEXUS_PASSWORD": "asked for"}
	for _, variables := range []map[string]string{withheld, kept} {
		for name, value := range variables {
			t.Setenv(name, value)
		}
	}
	environment := proc.Environment("/dir", "NEXUS_PASSWORD", "GITHUB_TOKEN", "COPY")
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if passed := slices.Contains(environment, variable); withheld[name] != "" && passed || kept[name] != "" && !passed {
			t.Errorf("%s: passed is %v", name, passed)
		}
	}
	if got := proc.Redact("ghs_0123456789, password1, /jdk, s"); got != "***, ***, /jdk, s" {
		t.Errorf("Redact gave %q", got)
	}
}

// Each child holds the pipe open, so reading reaches its end only once they are all gone.
func TestNoChildOutlivesACommand(t *testing.T) {
	for script, interrupt := range map[string]bool{"sleep 600 & echo started; wait": true, "sleep 600 & echo started": false} {
		ctx, cancel := context.WithCancel(t.Context())
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		command := proc.Shell(ctx, t.TempDir(), script)
		command.Stdout = writer
		go func() {
			if _, _ = reader.Read(make([]byte, 8)); interrupt {
				cancel()
			}
		}()
		if err := command.Run(); (err != nil) != interrupt {
			t.Errorf("%s: got %v", script, err)
		}
		writer.Close()
		if _, err := io.ReadAll(reader); err != nil {
			t.Error(err)
		}
		cancel()
	}
}
