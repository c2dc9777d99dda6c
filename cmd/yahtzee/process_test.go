package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience only bounds a test that has gone wrong. None waits for it to pass.
const patience = 60 * time.Second

// loopback keeps a process on this machine, with mDNS off.
var loopback = []string{"--no-lan", "--listen", "/ip4/127.0.0.1/tcp/0"}

// player is a name, a data folder, and the host that it runs on.
type player struct {
	t          testing.TB
	name, home string
	host       string // a network namespace, or empty for the test's own
	// program is the command that starts the game, if not just yahtzee.
	program []string
}

func newPlayer(t testing.TB, name, host string) *player {
	p := &player{t: t, name: name, home: t.TempDir(), host: host}
	if err := warmHome(p.home); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *player) command(args ...string) *exec.Cmd {
	program := p.program
	if program == nil {
		program = []string{"yahtzee"}
	}
	args = slices.Concat(program, args, []string{"--name", p.name})
	if p.host != "" {
		args = append([]string{"ip", "netns", "exec", p.host}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "YAHTZEE_HOME="+p.home, "TERM=xterm-256color", "LC_ALL=C.UTF-8")
	return cmd
}

type event struct {
	Event, Code, Link, URL, Match, File string
	Roll, Seat                          int
	Dice, Totals                        []int
	Addrs                               []string
}

// process is a running yahtzee that prints events.
type process struct {
	*player
	cmd    *exec.Cmd
	events chan event
	seen   []event
	stderr syncBuffer
	wait   func() error
}

type syncBuffer struct {
	mu      sync.Mutex
	buf     bytes.Buffer
	written chan struct{}
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.written != nil {
		close(b.written)
		b.written = nil
	}
	return b.buf.Write(p)
}

// next gives a channel that the next write closes.
func (b *syncBuffer) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.written == nil {
		b.written = make(chan struct{})
	}
	return b.written
}

// awaitFrom returns once text has been written, at or after an offset.
func (b *syncBuffer) awaitFrom(t testing.TB, from int, text string) {
	t.Helper()
	timeout := time.After(patience)
	for written := b.next(); !strings.Contains(b.String()[from:], text); written = b.next() {
		select {
		case <-written:
		case <-timeout:
			t.Fatalf("no %q in:\n%s", text, b)
		}
	}
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}

// auto starts a command in which the computer plays the seat.
func (p *player) auto(command string, args ...string) *process {
	return p.start(slices.Concat([]string{command, "--auto"}, args)...)
}

func (p *player) start(args ...string) *process {
	p.t.Helper()
	proc := &process{player: p, cmd: p.command(append(args, "--json")...), events: make(chan event, 10000)}
	proc.cmd.Stderr = &proc.stderr
	stdout, err := proc.cmd.StdoutPipe()
	if err == nil {
		err = proc.cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		defer close(proc.events)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			var e event
			if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
				e.Event = "not JSON: " + lines.Text()
			}
			proc.events <- e
		}
	}()
	proc.wait = sync.OnceValue(func() error { <-drained; return proc.cmd.Wait() })
	p.t.Cleanup(proc.kill)
	return proc
}

func (p *process) signal(s os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatal(err)
	}
}

// awaitSaid returns once p has put text on its standard error.
func (p *process) awaitSaid(text string) {
	p.t.Helper()
	p.stderr.awaitFrom(p.t, 0, text)
}

// expect runs a command to its end, and checks its exit code and what it says.
func (p *player) expect(code int, want string, args ...string) string {
	p.t.Helper()
	out, err := p.command(args...).CombinedOutput()
	if exitStatus(err) != code || !strings.Contains(string(out), want) {
		p.t.Errorf("%v gave %v, and should give exit code %d and %q:\n%s", args, err, code, want, out)
	}
	return string(out)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	_ = p.wait()
}

// await reads on to the next event of one of those kinds.
func (p *process) await(kinds ...string) event {
	p.t.Helper()
	timeout := time.After(patience)
	for {
		select {
		case e, ok := <-p.events:
			if !ok || strings.HasPrefix(e.Event, "not JSON") {
				p.t.Fatalf("%s ended before %v (%v) %s\n%s", p.name, kinds, p.wait(), e.Event, &p.stderr)
			}
			if p.seen = append(p.seen, e); slices.Contains(kinds, e.Event) {
				return e
			}
		case <-timeout:
			p.t.Fatalf("%s is stuck before %v, after %d events\n%s", p.name, kinds, len(p.seen), &p.stderr)
		}
	}
}

// awaitTurns reads on until that many more turns have ended.
func (p *process) awaitTurns(turns int) {
	p.t.Helper()
	for range turns {
		p.await("score")
	}
}

// finish checks that the processes end well, with one and the same sound file.
func finish(t testing.TB, processes ...*process) {
	t.Helper()
	var first []byte
	for i, p := range processes {
		e := p.await("finished")
		if err := p.wait(); err != nil {
			t.Fatalf("%s: %v\n%s", p.name, err, &p.stderr)
		}
		file, err := os.ReadFile(e.File)
		if err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			first = file
			if out, err := exec.Command("yahtzee", "audit", "--name", "nobody", e.File).CombinedOutput(); err != nil {
				t.Fatalf("audit: %v\n%s", err, out)
			}
		} else if !bytes.Equal(file, first) {
			t.Errorf("%s's file differs from %s's", p.name, processes[0].name)
		}
	}
}

func TestKilledAgainAndAgain(t *testing.T) {
	t.Parallel()
	args := append([]string{"--pace", "10ms"}, loopback...)
	running := []*process{newPlayer(t, "Ada", "").auto("host", append(args, "--players", "3")...)}
	link := running[0].await("invite").Link
	for _, name := range []string{"Bob", "Cleo"} {
		running = append(running, newPlayer(t, name, "").auto("join", append(args, link)...))
	}
	for _, p := range running {
		p.await("roll")
	}

	all := slices.Clone(running)
	for round := range 6 {
		victims := []int{round % 3}
		if round == 3 {
			victims = []int{0, 1, 2}
		}
		for _, i := range victims {
			running[i].kill()
		}
		for _, i := range victims {
			running[i] = running[i].auto("resume", args...)
			all = append(all, running[i])
		}
		running[victims[0]].await("roll")
	}
	finish(t, running...)

	dice := map[int][]int{}
	for _, p := range all {
		for e := range p.events {
			p.seen = append(p.seen, e)
		}
		for _, e := range p.seen {
			if first, shown := dice[e.Roll]; e.Event == "roll" && shown && !slices.Equal(first, e.Dice) {
				t.Errorf("roll %d was shown as %v and as %v", e.Roll, first, e.Dice)
			} else if e.Event == "roll" {
				dice[e.Roll] = e.Dice
			}
		}
	}
}

func TestAPortInUseAndANameInUse(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	ada := newPlayer(t, "Ada", "")
	ada.expect(1, "is in use: close the program", "host", "--auto", "--no-lan", "--listen", fmt.Sprint("/ip4/127.0.0.1/tcp/", taken.Addr().(*net.TCPAddr).Port))
	ada.auto("host", loopback...).await("invite")
	ada.expect(1, `already playing in another terminal: use another name, such as --name "Ada 2"`, "play", "--auto")
}

func TestPlayersWhoStartAtOnceEachGetAName(t *testing.T) {
	t.Parallel()
	home := newPlayer(t, "Ada", "").home
	var running []*process
	for range 6 {
		running = append(running, (&player{t: t, home: home}).auto("play", "--pace", "1h"))
	}
	folders := map[string]bool{}
	for _, p := range running {
		folders[filepath.Dir(p.await("started").File)] = true
	}
	if len(folders) != len(running) {
		t.Errorf("they play in %v", folders)
	}
}

func TestADeletedChainFileIsFetchedAgain(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	args := append([]string{"--pace", "10ms"}, loopback...)
	host := newPlayer(t, "Ada", "").auto("host", args...)
	guest := newPlayer(t, "Bob", "").auto("join", append(args, host.await("invite").Link)...)
	file := guest.await("started").File
	guest.awaitTurns(3)
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	guest.awaitTurns(1)
	guest.kill()

	if err := os.Remove(strings.TrimSuffix(file, "jsonl") + "signed"); err != nil {
		t.Fatal(err)
	}
	finish(t, host, guest.auto("resume", args...))
}

func TestSideGamesAtANetworkedTableSurviveAKill(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	for game, firstEvent := range map[string]string{"plinko": "ball", "mines": "pick"} {
		args := append([]string{"--pace", "20ms"}, loopback...)
		host := newPlayer(t, "Ada", "").auto("host", append(args, "--game", game, "--bots", "1")...)
		guest := newPlayer(t, "Bob", "").auto("join", append(args, host.await("invite").Link)...)
		guest.await(firstEvent)
		guest.kill()
		finish(t, host, guest.auto("resume", args...))
	}
}
