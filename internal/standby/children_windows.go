package standby

import (
	"os/exec"
	"strconv"
)

// endWithChildren has a command that is cut short take all that it started along.
func endWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
}
