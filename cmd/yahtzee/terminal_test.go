//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal is the real program on an emulated screen of 80 by 24.
type terminal struct {
	*player
	cmd    *exec.Cmd
	pty    *os.File
	screen *vt.SafeEmulator
	raw    syncBuffer
	closed chan struct{}
	wait   func() error
}

func (p *player) terminal(args ...string) *terminal {
	p.t.Helper()
	term := &terminal{player: p, cmd: p.command(args...), screen: vt.NewSafeEmulator(80, 24), closed: make(chan struct{})}
	var err error
	if term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		p.t.Fatal(err)
	}
	go func() { _, _ = io.Copy(term.pty, term.screen) }() // answers to the program's queries
	go func() {
		defer close(term.closed)
		_, _ = io.Copy(io.MultiWriter(term.screen, &term.raw), term.pty)
	}()
	term.wait = sync.OnceValue(func() error { defer func() { <-term.closed }(); return term.cmd.Wait() })
	p.t.Cleanup(func() {
		_ = term.cmd.Process.Kill()
		_ = term.wait()
		term.pty.Close()
	})
	return term
}

func (t *terminal) text() string { return ansi.Strip(t.screen.Render()) }

func (t *terminal) press(keys string) {
	if _, err := t.pty.WriteString(keys); err != nil {
		t.t.Error(err)
	}
}

// until waits for the screen to pass a test, and returns it.
func (t *terminal) until(what string, passes func(screen string) bool) string {
	t.t.Helper()
	timeout := time.After(patience)
	for {
		written := t.raw.next()
		if screen := t.text(); passes(screen) {
			return screen
		}
		select {
		case <-written:
		case <-timeout:
			t.t.Fatalf("%s's screen never showed %s:\n%s", t.name, what, t.text())
		}
	}
}

// see waits for a pattern, and returns what it matched.
func (t *terminal) see(pattern string) string {
	t.t.Helper()
	re := regexp.MustCompile(pattern)
	return re.FindString(t.until(pattern, re.MatchString))
}

// playTurns rolls, keeps a die, rolls again and takes the box under the cursor,
// for that many turns or until the result.
func (t *terminal) playTurns(turns int) {
	for range turns {
		if t.see("space rolls|the result") == "the result" {
			return
		}
		t.press(" ")
		t.see("roll 1 of 3")
		t.press("1 ")
		t.see(`(?s)roll 2 of 3.*enter score`)
		t.press("\r")
		screen := t.until("the turn's end", func(s string) bool { return strings.Contains(s, "Score 0") || !strings.Contains(s, "roll 2 of 3") })
		if strings.Contains(screen, "Score 0") {
			t.press("y")
			t.until("the turn's end", func(s string) bool { return !strings.Contains(s, "roll 2 of 3") })
		}
	}
}

func playTogether(turns int, terminals ...*terminal) {
	var wg sync.WaitGroup
	for _, term := range terminals {
		wg.Go(func() { term.playTurns(turns) })
	}
	wg.Wait()
}

func (t *terminal) expectCleanExit() {
	t.t.Helper()
	defer time.AfterFunc(patience, func() { _ = t.cmd.Process.Kill() }).Stop()
	if err := t.wait(); err != nil || t.screen.IsAltScreen() || t.screen.CursorHidden() {
		t.t.Errorf("%s: exit %v, alternate screen %t, cursor hidden %t", t.name, err, t.screen.IsAltScreen(), t.screen.CursorHidden())
	}
}

func TestAnEveningInThreeTerminals(t *testing.T) {
	isolated(t, func(lab) {
		ada := newPlayer(t, "Ada", "").terminal("host")
		ada.see("Friends run")

		// The second terminal has the same data folder, and so at first the same name.
		bob := (&player{t: t, name: "Ada", home: ada.home}).terminal("join")
		bob.see("Your name: Ada 2")
		bob.press("\x15Bob\r")
		bob.see("Ada's table")
		bob.press("\r")
		bob.see("Waiting for Ada to let you in")
		ada.see("Bob .new. asks to play(?s:.*)" + bob.see(`(\b[a-z]{4,7} ){5}[a-z]{4,7}\b`))
		ada.press("f")
		bob.press("f")
		ada.see(regexp.QuoteMeta(bob.see("SHA256:.{43}")))
		ada.press("y")
		bob.see("Waiting for Ada to start")
		bob.press("tgood luck\r")
		ada.see("Bob: good luck")
		ada.press("\r")
		playTogether(2, ada, bob)

		cleo := newPlayer(t, "Cleo", "").terminal("join", "--watch")
		cleo.see("Ada's table.*started")
		cleo.press("\r")
		ada.see("Cleo .new. asks to watch")
		ada.press("y")
		cleo.see("watching round 3")
		cleo.press("tgo on\r")
		bob.see(`Cleo .watching.: go on`)
		playTogether(11, ada, bob)

		outcome := ada.see(`★ .* with \d+`)
		for _, term := range []*terminal{ada, bob, cleo} {
			term.see(regexp.QuoteMeta(outcome) + "(?s:.*)Audit: all is sound")
		}
		if !strings.Contains(bob.raw.String(), "Your turn - Crypto Yahtzee") {
			t.Error("the window's title never said whose turn it was")
		}

		bob.press("r")
		ada.see("Up for a rematch: Bob")
		ada.press("r")
		bob.see("The match starts in")
		ada.press("\r")
		ada.see("won the roll to go first")
		bob.see("won the roll to go first")
		bob.press("q")
		bob.see("leave for good")
		bob.press("g")
		bob.see("You cannot come back")
		bob.press("y")
		bob.expectCleanExit()
		ada.see("Bob left for good(?s:.*)y go on")
		ada.press("y")
		ada.see("Ada went on without Bob")
	})
}

func TestAPastedInviteAsksBeforeGoingOnline(t *testing.T) {
	isolated(t, func(lab) {
		const nowhere = "/ip4/127.0.0.1/tcp/1/p2p/12D3KooWEtqx2sJcyB7ko95BXJYGaNKVPNj1ExJKU6zsv5vUtyUJ"
		const message = "Hi! Run `yahtzee join acorn-banjo-walrus-zebra --online`.\r> See you"
		screen := newPlayer(t, "Ada", "").terminal("join", "--bootstrap", nowhere)
		screen.see("Looking for tables")
		screen.press("\x1b[200~" + message + "\x1b[201~\r")
		screen.see("y go online")
		screen.press("y")
		screen.see("Looking for the table(?s:.*)No bootstrap peer(?s:.*)o LAN only")

		lines := newPlayer(t, "Bob", "").terminal("join", "--plain", "--bootstrap", nowhere, message)
		lines.see(`yes or no`)
		lines.press("no\r")
		if err := lines.wait(); exitStatus(err) != 1 {
			t.Errorf("after a no: %v", err)
		}
	})
}

func TestOtherTerminals(t *testing.T) {
	t.Parallel()
	colour := regexp.MustCompile(`\x1b\[[\d;]*\b(38|3[0-7]|9[0-7])[;m]`)
	for env, passes := range map[string]func(screen, raw string) bool{
		"NO_COLOR=1":            func(screen, raw string) bool { return strings.Contains(screen, "[1]") && !colour.MatchString(raw) },
		"TERM=linux":            func(_, raw string) bool { return colour.MatchString(raw) && !strings.Contains(raw, "38;") },
		"COLORTERM=truecolor":   func(_, raw string) bool { return strings.Contains(raw, "38;2;") },
		"RUNEWIDTH_EASTASIAN=1": func(screen, _ string) bool { return strings.Count(screen, ".-----.") == 5 },
		"LC_ALL=de_DE@euro":     func(_, raw string) bool { return !strings.ContainsFunc(raw, func(r rune) bool { return r > '~' }) },
	} {
		ada := newPlayer(t, "Ada", "")
		ada.program = []string{"env", "-u", "NO_COLOR", "-u", "COLORTERM", "-u", "TMUX", env, "yahtzee"}
		term := ada.terminal("play", "--bots", "1", "--pace", "0s", "--no-animation")
		term.see("space rolls")
		term.press("\u3000")
		term.see("enter score")
		if _, err := term.screen.Write([]byte("\x1b[2J\x1b[Hsomething else")); err != nil { // its WriteString takes no lock
			t.Fatal(err)
		}
		term.press("\x0c")
		if term.see("(?s)Crypto Yahtzee.*enter score.*quit"); !passes(term.text(), term.raw.String()) {
			t.Errorf("with %s:\n%s", env, term.text())
		}
	}
}

func TestHotSeat(t *testing.T) {
	t.Parallel()
	term := newPlayer(t, "Ada", "").terminal("play", "--with", "太郎")
	term.see("(Ada|太郎)'s turn")
	term.playTurns(26)
	term.see(`(?s)the result.*1 .*Audit: all is sound`)
	term.press("p")
	term.see("replay · round 1")
	term.press("q")
	term.see("the result")
	term.press("q")
	term.expectCleanExit()
}

func TestASignalRestoresTheTerminalAndHomeResumes(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada", "")
	term := ada.terminal("play", "--bots", "0")
	term.see("space rolls")
	term.press(" ")
	const dice = `(?s)▄▄▄.*▀▀▀`
	const landed = `Chance +\(\d+\)` // no box has a preview while the dice tumble
	term.see(landed)
	before := term.see(dice)
	if err := term.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	term.expectCleanExit()
	term.see("The match is saved")

	term = ada.terminal()
	term.see("Resume +round 1: Ada 0")
	term.press("r")
	term.see(landed)
	if after := term.see(dice); after != before {
		t.Errorf("the dice were\n%s\nand are now\n%s", before, after)
	}
}
