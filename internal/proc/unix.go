//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

func isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killTree(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }
