package main

import (
	"bytes"
	"os/exec"
	"testing"
)

// run gives the standard output of a program that must succeed.
func run(t *testing.T, dir string, line ...string) string {
	t.Helper()
	var log bytes.Buffer
	command := exec.CommandContext(t.Context(), line[0], line[1:]...)
	command.Dir, command.Stderr = dir, &log
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &log)
	}
	return string(output)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
