package talk

import (
	"crypto/ed25519"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func TestTalkIsSignedLimitedAndHarmless(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	scope, speaker, listener := chain.Hash{1}, NewLog("Ada", key), NewLog("Bob", nil)
	signed := func(text string) *Note { return speaker.Sign(Note{Kind: Said, Text: text}, scope) }

	forged := signed("hello")
	forged.Text = "jello"
	for why, n := range map[string]*Note{"changed": forged, "of a megabyte": signed(strings.Repeat("a", 1<<20))} {
		if listener.Accept(n, scope, true) {
			t.Errorf("a note that is %s was believed", why)
		}
	}
	if n := signed("hello"); listener.Accept(n, chain.Hash{2}, true) || !listener.Accept(n, scope, true) || listener.Accept(n, scope, true) {
		t.Error("a note must be believed once, and only at its own table")
	}
	heard := 0
	for i := range 100 {
		if listener.Accept(signed(strings.Repeat("a", 10+i)), scope, true) {
			heard++
		}
	}
	if heard == 0 || heard == 100 {
		t.Errorf("%d of a burst of 100 lines were heard", heard)
	}
	listener.Add(Line{Text: "\x1b[2J\u202e"})
	if text := listener.lines[0].Text; text != "�[2J�" {
		t.Errorf("the line reads %q", text)
	}
}
