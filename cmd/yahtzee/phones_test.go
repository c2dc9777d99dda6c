package main

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"
)

var timeTaps = flag.Bool("taps", false, "report how long the taps of TestTwoPhonesAndATerminal take to show")

func (p tab) sit(name string) tab {
	p.see("Sit down")
	p.write("input", name+"\r")
	p.until("!document.querySelector('#view input')")
	return p
}

// playRounds plays each phone's turns, in the order in which they come.
func playRounds(rounds int, phones ...tab) {
	for range rounds {
		var playing sync.WaitGroup
		for _, p := range phones {
			playing.Go(p.playTurn)
		}
		playing.Wait()
	}
}

// playTurn rolls, keeps a die, rolls again and scores in the first box.
func (p tab) playTurn() {
	p.press("Roll")
	p.until("document.querySelector('.die:enabled')")
	p.tap(".die")
	p.until("document.querySelector('.die.kept')")
	p.press("Roll")
	p.see("Your turn · (roll 2 of 3|Yacht!)")
	if evaluate[bool](p, "[view, document.querySelector('.card')].some((it) => it.scrollHeight > it.clientHeight + 1)") {
		p.t.Error("a turn needs scrolling")
	}
	p.tap("button.row")
	p.until("document.querySelector('button.row[aria-pressed=true]')")
	p.press("Score")
	const scored = "!/Your turn · /.test(document.body.innerText)"
	if p.until("document.querySelector('dialog[open]') ? 'zero' : "+scored) == "zero" {
		p.tap("dialog .main")
		p.until(scored)
	}
}

// tapTimer notes how long the browser takes to make a click of each touch, and the time from
// there to the next frame and to the table's answer.
const tapTimer = `const [delivered, shown, answered] = [[], [], []];
	Object.assign(window, {delivered, shown, answered});
	addEventListener('click', (event) => {
		const clicked = performance.now();
		delivered.push(clicked - event.timeStamp);
		const move = event.target.closest('.actions, dialog') && !/^Score 0 in/.test(event.target.innerText);
		const before = document.querySelector('.status').innerText;
		requestAnimationFrame(() => shown.push(performance.now() - clicked));
		const watcher = new MutationObserver(() => {
			const status = document.querySelector('.status')?.innerText;
			if (status === before || /rolling/.test(status)) return;
			watcher.disconnect();
			answered.push(performance.now() - clicked);
		});
		if (move) watcher.observe(document, {subtree: true, childList: true, characterData: true});
	}, true)`

// lanFlags keep a table on an address at which a browser treats plain HTTP as it does on a phone.
func (l lab) lanFlags() []string {
	l.sh("ip addr add 192.168.7.1/24 dev lo")
	return []string{"--no-lan", "--listen", "/ip4/192.168.7.1/tcp/0"}
}

func TestTwoPhonesAndATerminal(t *testing.T) {
	needBrowser(t)
	isolated(t, func(l lab) {
		network := l.lanFlags()
		ada := newPlayer(t, "Ada", "")
		host := ada.auto("host", append(network, "--web", "--players", "4", "--game", "yacht")...)
		invite := host.await("invite")
		const markup = "<img src=x>&amp;"
		gran, other := l.tab(invite.URL).sit("Gran"), l.tab(invite.URL).sit(markup)
		if gran.see(markup); evaluate[bool](gran, "window.isSecureContext || document.images.length > 0") {
			t.Error("the page is in a secure context, or a name became markup")
		}
		bob := newPlayer(t, "Bob", "").auto("join", append(network, invite.Link)...)

		playRounds(2, gran, other)
		gran.call("POST", "/refresh", struct{}{}, nil)
		playRounds(2, gran, other)
		host.kill()
		gran.see("cannot be reached")
		host = ada.auto("resume", network...)
		if again := host.await("invite").URL; again != invite.URL {
			t.Fatalf("the page was at %s, and is now at %s", invite.URL, again)
		}
		for _, phone := range []tab{gran, other} {
			phone.until("document.querySelector('#connection').hidden")
		}
		gran.run(tapTimer)
		playRounds(8, gran, other)
		finish(t, host, bob)

		totals := host.seen[len(host.seen)-1].Totals
		gran.see(fmt.Sprintf(`Gran\s+%d`, totals[1]))
		if *timeTaps {
			for _, what := range []string{"delivered", "shown", "answered"} {
				times := slices.Sorted(slices.Values(evaluate[[]float64](gran, "window."+what)))
				t.Logf("%d taps were %s after a median of %.0f ms, and at most %.0f", len(times), what, times[len(times)/2], times[len(times)-1])
			}
		}
	})
}
