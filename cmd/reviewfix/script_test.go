package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reviewfix": main})
}

// TestScripts runs the transcripts in testdata/script. Besides testscript's commands they have:
//
//	status N PROGRAM ARG...   run a program, and expect exit status N
//	model [FILE]              serve a model that answers with the file, or one that is down
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			// A JVM for each command would take minutes. The scripts about the compile check turn it on.
			env.Setenv("REVIEWFIX_NO_COMPILE", "true")
			cache, _ := os.UserCacheDir()
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("TOOLS", os.Getenv("REVIEWFIX_TEST_TOOLS"))
			train, err := filepath.Abs("../../train")
			env.Setenv("PYTHONPATH", train)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "model": serveModel},
	})
}

func status(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}
