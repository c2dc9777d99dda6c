package lobby

import (
	"context"
	"crypto/ed25519"
	"sync"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func FuzzDoor(f *testing.F) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	game := protocol.Yahtzee{}
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game), Players: []chain.Player{{Name: "Ada", Key: chain.KeyOf(key)}}}
	opening, err := chain.Open(terms, key)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(encode(frame{Roster: &roster{Terms: terms}, Start: &start{Opening: opening}}))
	f.Add(encode(knock{Version: 1, Purpose: toPlay, Players: terms.Players}))

	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = receive[knock](oneFrame{data: data})
		_, _ = receive[answer](oneFrame{data: data})
		got, err := receive[frame](oneFrame{data: data})
		if err != nil || got.Roster == nil || got.Roster.check(chain.KeyOf(key)) != nil {
			return
		}
		for _, p := range New(Config{}).room(*got.Roster).People {
			if text := p.Name + p.Bot + p.Keyboard; text != safe.Line(text) {
				t.Errorf("the lobby would show %q", text)
			}
		}
	})
}

type oneFrame struct {
	peernet.Conn
	data []byte
}

func (c oneFrame) Receive() ([]byte, error) { return c.data, nil }

type shutDoors struct {
	peernet.Node
	knocked chan chain.Key
}

func (n shutDoors) Knock(_ context.Context, door chain.Key) (peernet.Conn, error) {
	n.knocked <- door
	return nil, ErrNoHost
}

func TestEveryDoorHasItsTurn(t *testing.T) {
	doors, node := []chain.Key{{1}, {2}, {3}}, shutDoors{knocked: make(chan chain.Key, 3)}
	s := &search{node: node, tasks: new(sync.WaitGroup), open: maxKnocksOpen - 1}
	s.next = map[chain.Key]time.Time{doors[0]: time.Unix(1, 0), doors[2]: time.Unix(2, 0)}
	s.knockAt(t.Context(), doors)
	s.tasks.Wait()
	if door := <-node.knocked; door != (chain.Key{2}) || len(node.knocked) > 0 {
		t.Error("the door that had waited longest was passed over")
	}
}
