//go:build windows

package proc

import (
	"os"
	"os/exec"
	"strconv"
)

func isolate(*exec.Cmd) {}

func killTree(process *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Pid)).Run()
}
