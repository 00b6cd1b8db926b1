package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"reviewfix/internal/proc"
)

// shortLivedJVM halves the processor time of runs that end before the optimizing compiler would pay.
const shortLivedJVM = "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.language=en -Dfile.encoding=UTF-8"

// run returns a program's standard output. Its error holds all that the program printed.
func run(ctx context.Context, dir, program string, arguments ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	command := proc.Command(ctx, dir, program, arguments...)
	command.Stdout, command.Stderr = &stdout, &stderr
	command.Env = append(command.Env, shortLivedJVM+" "+os.Getenv("JAVA_TOOL_OPTIONS"))
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%.4000s", program, err, &stderr, &stdout)
	}
	return stdout.Bytes(), nil
}

func git(ctx context.Context, dir string, arguments ...string) (string, error) {
	settings := []string{"-c", "core.autocrlf=false", "-c", "core.quotePath=false", "-c", "commit.gpgsign=false",
		"-c", "user.name=measure", "-c", "user.email=measure@localhost"}
	output, err := run(ctx, dir, "git", append(settings, arguments...)...)
	return string(output), err
}

func commit(ctx context.Context, dir, message string) error {
	if _, err := git(ctx, dir, "add", "--all"); err != nil {
		return err
	}
	_, err := git(ctx, dir, "commit", "--quiet", "--allow-empty", "--message", message)
	return err
}
