package gate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"reviewfix/internal/proc"
)

// shareHistory gives the copy of a checkout a repository of its own, with the same commits, refs and index.
// The checkout's .git is not copied: it can be huge, and CI systems keep their token in its configuration.
func shareHistory(ctx context.Context, checkout, copied string) error {
	var failure error
	git := func(dir string, args ...string) string {
		var output, problem strings.Builder
		command := proc.Command(ctx, dir, "git", append([]string{"-c", "safe.directory=" + dir}, args...)...)
		command.Stdout, command.Stderr = &output, &problem
		// Without a message, git only says that a thing is not set, such as a branch in a detached checkout.
		if err := command.Run(); err != nil && failure == nil && (problem.Len() > 0 || command.ProcessState == nil) {
			failure = fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimSpace(problem.String()), err)
		}
		return strings.TrimSpace(output.String())
	}
	original := func(name string) string {
		return git(checkout, "rev-parse", "--path-format=absolute", "--git-path", name)
	}
	head := git(checkout, "rev-parse", "--quiet", "--verify", "HEAD")
	if branch := git(checkout, "symbolic-ref", "--quiet", "HEAD"); branch != "" {
		head = "ref: " + branch
	}
	files := map[string]string{
		"HEAD":                    head,
		"packed-refs":             git(checkout, "for-each-ref", "--format=%(objectname) %(refname)"),
		"objects/info/alternates": original("objects"),
	}
	git(copied, "init", "--quiet", "--template=", "--object-format="+git(checkout, "rev-parse", "--show-object-format"))
	if origin := git(checkout, "config", "remote.origin.url"); origin != "" {
		git(copied, "config", "remote.origin.url", withoutCredentials(origin))
	}
	for name, content := range files {
		if content != "" && failure == nil {
			failure = os.WriteFile(filepath.Join(copied, ".git", name), []byte(content+"\n"), 0o644)
		}
	}
	for _, name := range []string{"index", "shallow"} {
		if err := copyFile(original(name), filepath.Join(copied, ".git", name)); failure == nil && !errors.Is(err, fs.ErrNotExist) {
			failure = err
		}
	}
	return failure
}

func withoutCredentials(remote string) string {
	address, err := url.Parse(remote)
	if err != nil {
		return remote // The form host:path, which has no place for a password.
	}
	address.User = nil
	return address.String()
}
