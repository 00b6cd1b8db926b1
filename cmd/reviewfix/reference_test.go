package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var update = flag.Bool("update", false, "rewrite docs/command-line.md")

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) `)

// reference is the help of a command and of those below it.
func reference(t *testing.T, command ...string) string {
	help := run(t, ".", append(command, "--help")...)
	help, _, _ = strings.Cut(help, "\nUse \"reviewfix")
	page := "\n## " + strings.Join(command, " ") + "\n\n```text\n" + help + "```\n"
	_, commands, _ := strings.Cut(help, "Available Commands:\n")
	commands, _, _ = strings.Cut(commands, "\n\n")
	for _, match := range listedCommand.FindAllStringSubmatch(commands, -1) {
		if name := match[1]; name != "help" && name != "completion" {
			page += reference(t, append(command, name)...)
		}
	}
	return page
}

func TestReference(t *testing.T) {
	const file = "../../docs/command-line.md"
	want := "# Command line\n\nThis page is what `--help` prints.\n" + reference(t, "reviewfix")
	if *update {
		must(t, os.WriteFile(file, []byte(want), 0o644))
	}
	got, err := os.ReadFile(file)
	must(t, err)
	if string(got) != want {
		t.Errorf("the page is out of date; run this test with -update\n%s", udiff.Unified(file, "--help", string(got), want))
	}
}
