package main

import (
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/testscript"

	"reviewfix/internal/model/modeltest"
)

// serveModel is the scripts' command `model [FILE]`. It points REVIEWFIX_MODEL_URL at a stand-in that answers with the file
// and logs its prompts in prompts.txt. Without a file, the stand-in has shut down.
func serveModel(script *testscript.TestScript, _ bool, args []string) {
	server := &modeltest.Server{Key: script.Getenv("REVIEWFIX_API_KEY")}
	if len(args) == 0 {
		script.Setenv("REVIEWFIX_MODEL_URL", server.Start(func(stop func()) { stop() }))
		return
	}
	answer := script.ReadFile(args[0])
	log, err := os.Create(script.MkAbs("prompts.txt"))
	script.Check(err)
	script.Defer(func() { log.Close() })
	server.Answer = func(call modeltest.Call) string {
		fmt.Fprint(log, call.Prompt)
		return answer
	}
	script.Setenv("REVIEWFIX_MODEL_URL", server.Start(script.Defer))
}
