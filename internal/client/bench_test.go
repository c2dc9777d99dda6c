package client_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// wire stands between real libp2p peers. It delays and counts their bytes, and
// loses and counts their messages.
type wire struct {
	delay                     time.Duration
	loss                      float64
	bytes, messages, receipts atomic.Int64
}

// to gives an address that leads to p by way of the wire.
func (w *wire) to(p *player) []string {
	listener, err := manet.Listen(ma.StringCast(loopback.Listen[0]))
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { listener.Close() })
	target := ma.StringCast(p.Node().LinkAddrs(1)[0])
	go func() {
		for in, err := listener.Accept(); err == nil; in, err = listener.Accept() {
			if out, err := manet.Dial(target); err == nil {
				go w.carry(in, out)
				go w.carry(out, in)
			}
		}
	}()
	return []string{listener.Multiaddr().String()}
}

func (w *wire) carry(from, to net.Conn) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks := make(chan chunk, 4096)
	defer close(chunks)
	go func() {
		defer to.Close()
		for c := range chunks {
			time.Sleep(time.Until(c.due))
			_, _ = to.Write(c.data)
		}
	}()
	buffer := make([]byte, 1<<16)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		w.bytes.Add(int64(n))
		chunks <- chunk{bytes.Clone(buffer[:n]), time.Now().Add(w.delay)}
	}
}

// tappedNode puts the wire between each mesh and its table.
type tappedNode struct {
	peernet.Node
	wire *wire
}

func (n tappedNode) Mesh(config peernet.MeshConfig, handler peernet.Handler) (peernet.Mesh, error) {
	return n.Node.Mesh(config, tapped{handler, n.wire})
}

type tapped struct {
	peernet.Handler
	wire *wire
}

func (t tapped) Packet(from chain.Key, payload []byte, forwarded bool) {
	t.wire.messages.Add(1)
	if bytes.Contains(payload, []byte(`"receipt"`)) {
		t.wire.receipts.Add(1)
	}
	if rand.Float64() >= t.wire.loss {
		t.Handler.Packet(from, payload, forwarded)
	}
}

func (w *wire) connect(key ed25519.PrivateKey, config peernet.Config) (peernet.Node, error) {
	node, err := p2p.Start(key, config)
	return tappedNode{node, w}, err
}

// seat starts a match in which every pair of players is connected through the wire.
func (w *wire) seat(b *testing.B, seats int) (players []*player) {
	ada := world{b, w.connect}.player("P0").host(0)
	in := ada.invite()
	in.Addrs, players = w.to(ada), []*player{ada}
	for len(players) < seats {
		guest := world{b, w.connect}.player(fmt.Sprint("P", len(players))).join(in)
		guest.await("the lobby", inLobby)
		for _, other := range players[1:] {
			guest.Node().Remember(other.key(), w.to(other))
			conn, err := guest.Node().Knock(b.Context(), other.key())
			if err != nil {
				b.Fatal(err)
			}
			conn.Finish()
		}
		players = append(players, guest)
	}
	ada.must(ada.Do(Start{}))
	playUntil(func(m *Match) bool { return m.State.Phase == protocol.Playing }, players...)
	time.Sleep(2 * time.Second) // for GossipSub to find its peers
	return players
}

// playRolls has whoever is on turn use all three rolls, and times each from the
// move to the dice. It ends with the match, or after that many rolls.
func playRolls(players []*player, rolls int, thinking time.Duration) (times []time.Duration) {
	for s := players[0].View().Match.State; len(times) < rolls && s.Phase == protocol.Playing; {
		p, move := players[s.Turn], hastyMove(s)
		p.await("the turn", func(v *View) bool { return v.Match.State.Step == s.Step })
		if s.Game.(protocol.Yahtzee).Turn.Rolls < rules.RollsPerTurn {
			move = protocol.Move{Type: chain.Roll}
		}
		time.Sleep(thinking)
		began := time.Now()
		p.insist(s.Step, move)
		s = p.await("the dice", func(v *View) bool {
			return v.Match.State.Step > s.Step && !v.Match.State.Rolling()
		}).Match.State
		if move.Type == chain.Roll {
			times = append(times, time.Since(began))
		}
	}
	return times
}

// BenchmarkRoll reports the time from a move to its dice, in round trips of 50 ms.
func BenchmarkRoll(b *testing.B) {
	const oneWay, rolls, thinking = 25 * time.Millisecond, 150, 30 * time.Millisecond
	for _, loss := range []float64{0, 0.05} {
		for _, seats := range []int{2, 4, 8} {
			b.Run(fmt.Sprintf("loss=%v/players=%d", loss, seats), func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					for goal := len(times) + rolls; len(times) < goal; {
						w := &wire{delay: oneWay, loss: loss}
						players := w.seat(b, seats)
						times = append(times, playRolls(players, goal-len(times), thinking)...)
					}
				}
				slices.Sort(times)
				if times[0] < 2*oneWay {
					b.Fatal("a roll went around the wire")
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(times[len(times)/2])/float64(2*oneWay), "median-RTT")
				b.ReportMetric(float64(times[len(times)*99/100])/float64(2*oneWay), "p99-RTT")
			})
		}
	}
}

// BenchmarkTraffic counts all that the players of a whole match send each other.
// Played without a pause it needs almost no receipts; a pause costs one from
// each player, which is measured apart.
func BenchmarkTraffic(b *testing.B) {
	for _, seats := range []int{2, 4, 8} {
		b.Run(fmt.Sprint("players=", seats), func(b *testing.B) {
			for b.Loop() {
				w := new(wire)
				players := w.seat(b, seats)
				w.receipts.Store(0)
				playRolls(players, 1, 0)
				time.Sleep(time.Second)
				b.ReportMetric(float64(w.receipts.Load()), "receipts/pause")

				w.bytes.Store(0)
				w.messages.Store(0)
				w.receipts.Store(0)
				playRolls(players, math.MaxInt, 0)
				playUntil(func(m *Match) bool { return m.Over() && m.Settled }, players...)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(w.messages.Load()), "messages")
				b.ReportMetric(float64(w.receipts.Load()), "of-them-receipts")
				b.ReportMetric(float64(w.bytes.Load())/1e6, "wire-MB")
				b.ReportMetric(float64(len(players[0].View().Match.Format()))/1e6, "chain-MB")
			}
		})
	}
}
