//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

func isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killTree(process *os.Process) error { return syscall.Kill(-process.Pid, syscall.SIGKILL) }
