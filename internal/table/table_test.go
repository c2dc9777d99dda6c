package table

import (
	"crypto/ed25519"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func FuzzMesh(f *testing.F) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	game := protocol.Yahtzee{}
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game), Players: []chain.Player{
		{Name: "Ada", Key: chain.KeyOf(key)}, {Name: "Bob", Key: chain.KeyOf(ed25519.NewKeyFromSeed(key[32:]))},
	}}
	opening, err := chain.Open(terms, key)
	if err != nil {
		f.Fatal(err)
	}
	other, _ := protocol.Restore(opening, chain.Format(opening, nil), ed25519.NewKeyFromSeed(key[32:]))
	f.Add(frame{Message: *other.Flush(time.Now()).Broadcast, Note: &talk.Note{Kind: talk.Said, Name: "Bob"}}.encode())
	f.Add(frame{Missed: []talk.Note{{Kind: talk.Said, Key: chain.KeyOf(key), Name: "Ada", Text: "hello", Seq: 1}}, Watchers: []chain.Key{{1}}}.encode())

	f.Fuzz(func(t *testing.T, data []byte) {
		var got frame
		if json.Unmarshal(data, &got) != nil {
			return
		}
		if got.Note != nil && talk.NewLog("Ada", key).Accept(got.Note, opening.ID(), true) && got.Note.Key.Check() == nil {
			t.Error("a note was forged")
		}
		var kept talk.Archive
		for _, n := range got.Missed {
			if kept.Lacks(&n) && n.IsSound(opening.ID()) && n.Key.Check() == nil {
				t.Error("missed talk was forged")
			}
			kept.Keep(n, false)
		}
		replica, _ := protocol.Restore(opening, chain.Format(opening, nil), key)
		_ = replica.Receive(chain.Key{1}, got.Message) // most of it is refused
		replica.Flush(time.Now())
		if fault := replica.Standing().Fault; fault != nil {
			t.Errorf("an honest seat was blamed: %s", fault.Reason)
		}
	})
}
