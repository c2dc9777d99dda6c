//go:build unix

package standby

import (
	"os/exec"
	"syscall"
)

// endWithChildren has a command that is cut short take all that it started along.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
