//go:build windows

package proc

import (
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps the console's Ctrl-C from a child. It is for us to end it.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killTree(pid int) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(pid)).Run()
}
