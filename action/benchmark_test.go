package action_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewfix/internal/host/github/githubtest"
)

// largeRepository has 50,000 Java files in 100 Maven modules, each with its report. A pull request changes 20 files,
// and its merge is checked out. Every tenth file has a finding from before.
func largeRepository(b *testing.B) string {
	const files, perModule, perPackage, changed = 50_000, 500, 25, 20
	module := func(i int) string { return fmt.Sprint("module", i/perModule) }
	path := func(i int) string { return fmt.Sprintf("%s/src/main/java/p%d/C%d.java", module(i), i/perPackage, i) }
	var history strings.Builder
	commit := func(branch, parents string, contents map[string]string) {
		fmt.Fprintf(&history, "commit refs/heads/%s\ncommitter test <test@example.com> 0 +0000\ndata 0\n%s", branch, parents)
		for name, content := range contents {
			fmt.Fprintf(&history, "M 644 inline %s\ndata %d\n%s\n", name, len(content), content)
		}
	}
	base, change, analyzed := map[string]string{}, map[string]string{}, map[string]map[string]string{}
	for i := range files {
		if i%perModule == 0 {
			base[module(i)+"/pom.xml"], analyzed[module(i)] = "<project/>\n", map[string]string{}
		}
		if base[path(i)] = class("p", "q", "r"); i%10 == 0 {
			base[path(i)], analyzed[module(i)][path(i)] = cartWith(), cartWith()
		}
		if i%(files/changed) == 0 {
			change[path(i)], analyzed[module(i)][path(i)] = cartWith(newMethods...), cartWith(newMethods...)
		}
	}
	commit("main", "", base)
	commit("feature", "from refs/heads/main\n", change)
	commit("merge", "from refs/heads/main\nmerge refs/heads/feature\n", change)

	dir := b.TempDir()
	command := exec.Command("sh", "-c", "git init --quiet && git fast-import --quiet && git checkout --quiet merge")
	command.Dir, command.Env, command.Stdin = dir, cleanEnvironment(), strings.NewReader(history.String())
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for name, sources := range analyzed {
		writeFiles(b, dir, map[string]string{filepath.Join(name, "target/pmd.sarif.json"): pmdReport(sources)})
	}
	return dir
}

// BenchmarkPullRequest times a whole `reviewfix pr` that finds the reports and posts. Our own work is all but the stand-in's.
func BenchmarkPullRequest(b *testing.B) {
	dir := largeRepository(b)
	server := githubtest.New(b, dir)
	program, _ := os.Executable()
	var cpu time.Duration
	for b.Loop() {
		server.Comments, server.Notes = nil, nil
		command := exec.Command(program, "pr", "--number", fmt.Sprint(githubtest.Number))
		command.Dir, command.Env = dir, slices.Concat(cleanEnvironment(), server.Environment(), []string{"ASKED_LOG=" + os.DevNull})
		output, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(output), "posted 10 comments and closed 0; 40 suggestions") {
			b.Fatalf("%v\n%s", err, output)
		}
		cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	b.ReportMetric((b.Elapsed()-server.Busy).Seconds()/float64(b.N), "own-s/op")
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
	b.ReportMetric(float64(len(server.Calls))/float64(b.N), "calls/op")
}
