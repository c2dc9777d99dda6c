package protocol_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Two replicas open a match and make its first roll. Each stores, then sends.
func Example() {
	game := protocol.Yahtzee{}
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game)}
	var keys []ed25519.PrivateKey
	for seat, name := range []string{"Ada", "Bob"} {
		// A real key and nonce are random.
		keys = append(keys, ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(seat)}, 32)))
		terms.Players = append(terms.Players, chain.Player{Name: name, Key: chain.KeyOf(keys[seat])})
	}
	opening, _ := chain.Open(terms, keys[0])

	var files [2][]byte
	var replicas [2]*protocol.Replica
	for seat := range replicas {
		files[seat] = chain.Format(opening, nil)
		replicas[seat], _ = protocol.Restore(opening, files[seat], keys[seat])
	}
	exchange := func() {
		for _, seat := range []int{0, 1, 0, 1} {
			out := replicas[seat].Flush(time.Now())
			files[seat] = append(files[seat], out.Append...)
			if out.Broadcast != nil {
				_ = replicas[1-seat].Receive(terms.Players[seat].Key, *out.Broadcast)
			}
		}
	}

	exchange()
	state := replicas[0].Standing().State
	_ = replicas[state.Turn].Play(state.Step, protocol.Move{Type: chain.Roll})
	exchange()

	lines, _ := chain.Split(files[1])
	verdict := protocol.Audit(lines)
	state = verdict.State
	fmt.Println(verdict.Status+":", terms.Players[state.Turn].Name, "rolled", state.Game.(protocol.Yahtzee).Turn.Dice)
	// Output: unfinished: Ada rolled 6 4 5 5 5
}
