package main

import (
	"bytes"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAFailedWriteIsAnError(t *testing.T) {
	t.Parallel()
	full := must(os.OpenFile("/dev/full", os.O_WRONLY, 0))
	defer full.Close()
	ada := newPlayer(t, "Ada", "")
	game := ada.auto("play", "--game", "plinko").await("finished")
	for _, args := range [][]string{
		{"history", "export", game.Match, "-"},
		{"fair", "export", game.File},
		{"audit", "--json", game.File},
		{"replay"},
		{"history", "--csv"},
		{"id", "--json"},
		{"advise", "11666"},
		{"completion", "bash"},
		{"help", "host"},
		{"play", "--auto", "--json"},
		append([]string{"host", "--auto"}, loopback...), // which would otherwise wait for ever
	} {
		var stderr bytes.Buffer
		cmd := ada.command(args...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		if err := cmd.Run(); exitStatus(err) != 1 || !strings.Contains(stderr.String(), "no space left on device") {
			t.Errorf("%v: %v\n%s", args, err, &stderr)
		}
	}
}

// The program is stuck in a write to a pipe that nobody reads, as it might be in a library.
func TestASignalEndsACommandThatIsStuck(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer writer.Close()
	must(writer.Write(make([]byte, must(unix.FcntlInt(writer.Fd(), unix.F_GETPIPE_SZ, 0)))))

	var stderr syncBuffer
	cmd := newPlayer(t, "Ada", "").command(append([]string{"host", "--auto", "--log", "/dev/stderr"}, loopback...)...)
	cmd.Stdout, cmd.Stderr = writer, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stderr.awaitFrom(t, 0, "/ip4/127.0.0.1/tcp/")
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); exitStatus(err) != 130 {
		t.Errorf("it ended with %v", err)
	}
}
