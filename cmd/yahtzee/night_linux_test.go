package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// hostForPhones gives a host at whose keyboard nothing more is typed, and the address of its page.
func (l lab) hostForPhones(args ...string) (*typist, string) {
	host := newPlayer(l.t, "Ada", "").typist(append([]string{"host", "--watch", "--pace", "0"}, args...)...).hear("For a television")
	return host, regexp.MustCompile(`friends open: (\S+)`).FindStringSubmatch(host.out.String())[1]
}

func (p tab) leaveToTheComputer() {
	p.press("Menu")
	p.press("Take a break: the computer plays")
}

func TestAGameNightNeedsNoKeyboard(t *testing.T) {
	needBrowser(t)
	isolated(t, func(l lab) {
		_, address := l.hostForPhones(l.lanFlags()...)
		tv := l.tab(address + "/tv")
		tv.until("document.querySelector('img.code')")
		if !evaluate[bool](tv, "document.querySelector('img.code').decode().then(() => true)") {
			t.Error("there is no code to scan")
		}
		mum, sam := l.tab(address+".").sit("Mum"), l.tab(address)
		sam.write("input", "mum\r")
		sam.see("Mum is here: another name, or is this your new phone")
		sam.press("Another name")
		sam.sit("Sam")

		mum.press("Game and clock")
		mum.press("Yacht")
		tv.see("Yacht · 12 boxes")
		mum.call("POST", "/back", struct{}{}, nil)
		mum.until("!document.querySelector('dialog[open]')")
		mum.press("Start")
		playRounds(1, mum, sam)
		tv.see("round 2 of 12")

		mum.leaveToTheComputer()
		sam.press("Menu")
		sam.press("Leave")
		sam.see("Leave for good")
		sam.press("Leave")
		tv.see(`(?=[^]*luck [+−]?\d)(?=[^]*The turning point)(?=[^]*Ada's table, season 1)[^]*Mum can call a rematch`)

		mum.press("Call a rematch")
		mum.press("Add a computer")
		mum.press("easy")
		tv.see("Ace")
		mum.press("Start")
		tv.see("round 1 of 12")
		if strings.Contains(tv.text(), "Sam") {
			t.Error("one who has left is in the rematch")
		}
		mum.press("Menu")
		mum.press("My record")
		mum.see("1 match finished")
		mum.tap("dialog .people button")
		mum.see("You were (un)?luckier than")
	})
}

// tapTwice clicks whatever is at the Roll button's place, as a thumb would.
const tapTwice = `(async () => {
	const {x, y, width, height} = document.querySelector('.actions > :last-child').getBoundingClientRect();
	for (let taps = 0; taps < 2; taps++) {
		document.elementFromPoint(x + width / 2, y + height / 2).click();
		await new Promise((resolve) => setTimeout(resolve, 400));
	}
	return true;
})()`

func TestNoSlipOfAThumbScores(t *testing.T) {
	needBrowser(t)
	isolated(t, func(l lab) {
		host, address := l.hostForPhones(append(l.lanFlags(), "--players", "1", "--hints")...)
		mum := l.tab(address).sit("Mum")
		mum.press("Roll")
		mum.press("Hint")
		mum.see(`(Keep|Score|Roll all) .*\)\.`)
		mum.call("POST", "/refresh", struct{}{}, nil)

		// A browser has six connections for all its tabs.
		var own string
		mum.call("GET", "/window", nil, &own)
		for range 7 {
			var opened struct {
				Handle string `json:"handle"`
			}
			mum.call("POST", "/window/new", map[string]string{"type": "tab"}, &opened)
			mum.call("POST", "/window", opened, nil)
			mum.visit(address)
			mum.see("Your turn")
		}
		mum.call("POST", "/window", map[string]string{"handle": own}, nil)

		mum.tap(".die:enabled")
		mum.element(query(".actions"))
		if err := host.signal(syscall.SIGSTOP); err != nil {
			t.Fatal(err)
		}
		mum.press("Roll")
		mum.see("Sending…")
		if err := host.signal(syscall.SIGCONT); err != nil {
			t.Fatal(err)
		}
		mum.see(`Roll \(1 left\)`)

		mum.tap(".die:enabled")
		evaluate[bool](mum, tapTwice)
		mum.see("No rolls left")
		for range 3 {
			mum.tap("button.row:enabled")
		}
		mum.run("document.documentElement.style.fontSize = '200%'")
		least := evaluate[int](mum, "Math.min(...[...document.querySelectorAll('.row')].map((row) => row.offsetHeight))")
		if text := mum.text(); !strings.Contains(text, "Round 1/") || least < 24 || strings.Contains(host.out.String(), "scored") {
			t.Errorf("a row is %d px high, on:\n%s", least, text)
		}

		host.kill()
		if mum.see("yahtzee resume"); strings.Contains(mum.text(), "Your turn") {
			t.Error("a page without a table calls its player")
		}
	})
}

func TestAPhonePlaysThroughARealProxy(t *testing.T) {
	needBrowser(t)
	needPrograms(t, "caddy")
	isolated(t, func(l lab) {
		const public = "https://192.168.7.1:8443"
		l.lanFlags()
		proxy := exec.Command("caddy", "run", "--config", "-", "--adapter", "caddyfile")
		home := t.TempDir()
		proxy.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
		proxy.Stdin = strings.NewReader("{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n" +
			public + " {\ntls internal\nreverse_proxy 127.0.0.1:7776\n}\n")
		var log syncBuffer
		proxy.Stderr = &log
		l.keepRunning(proxy)
		log.awaitFrom(t, 0, "certificate obtained successfully")

		host, address := l.hostForPhones()
		gran := l.tab(public + address[strings.LastIndex(address, "/"):])
		gran.see("answers only its own network")
		host.quit("quit")

		_, address = l.hostForPhones("--web-url", public, "--game", "yacht", "--players", "2", "--bots", "1")
		gran.visit(address)
		if gran.sit("Gran"); !strings.HasPrefix(address, public) || !evaluate[bool](gran, "isSecureContext") {
			t.Errorf("%s is not secure", address)
		}
		playRounds(1, gran)
		gran.leaveToTheComputer()
		gran.press("Review")
		gran.see("The turning point")
		page := evaluate[string](gran, "fetch(document.querySelector('a[download]').href).then((answer) => answer.text())")
		kept := filepath.Join(t.TempDir(), "kept.html")
		if err := os.WriteFile(kept, []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
		newPlayer(t, "Bob", "").expect(0, "in a seat signed by the host, Ada", "audit", kept)
	})
}
