package p2p

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"go.uber.org/goleak"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

var loopback = peernet.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}}

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func startNode(t *testing.T, seed byte, config peernet.Config, knows ...*node) *node {
	t.Helper()
	n, err := Start(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize)), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { n.Close() })
	for _, other := range knows {
		n.Remember(other.key, other.LinkAddrs(1))
	}
	return n.(*node)
}

type inbox struct {
	*mesh
	packets chan string
	changed chan struct{}
}

func (in *inbox) Packet(_ chain.Key, payload []byte, forwarded bool) {
	in.packets <- fmt.Sprintf("%s, forwarded: %t", payload, forwarded)
}

func (in *inbox) LinkUp(chain.Key) {}

func (in *inbox) LinksChanged() {
	select {
	case in.changed <- struct{}{}:
	default:
	}
}

func joinMesh(t *testing.T, n *node, members ...*node) *inbox {
	t.Helper()
	return joinMeshOf(t, chain.Hash{1}, n, members...)
}

func joinMeshOf(t *testing.T, match chain.Hash, n *node, members ...*node) *inbox {
	t.Helper()
	in := &inbox{packets: make(chan string, 100), changed: make(chan struct{}, 1)}
	var keys []chain.Key
	for _, member := range members {
		keys = append(keys, member.key)
	}
	joined, err := n.Mesh(peernet.MeshConfig{Match: match, Members: keys}, in)
	if err != nil {
		t.Fatal(err)
	}
	in.mesh = joined.(*mesh)
	t.Cleanup(in.Close)
	return in
}

func (in *inbox) awaitLinks(count int) {
	for len(in.Links()) < count {
		<-in.changed
	}
}

// awaitGossip returns once the router can publish to a peer.
func (in *inbox) awaitGossip(t *testing.T) {
	t.Helper()
	events, err := in.gossip.topic.EventHandler()
	if err != nil {
		t.Fatal(err)
	}
	defer events.Cancel()
	if _, err := events.NextPeerEvent(t.Context()); err != nil {
		t.Fatal(err)
	}
	for len(in.gossip.subscribers()) == 0 { // its own stream may be a moment behind
		runtime.Gosched()
	}
}

// unreachable is a node that can dial, and cannot be dialled.
func unreachable(t *testing.T, seed byte, knows *node) *node {
	n := startNode(t, seed, loopback, knows)
	n.host.Network().(*swarm.Swarm).ListenClose(n.host.Network().ListenAddresses()...)
	return n
}

func TestMembersAreIntroducedByANeighbour(t *testing.T) {
	t.Parallel()
	b := startNode(t, 2, loopback)
	a, c := startNode(t, 1, loopback, b), startNode(t, 3, loopback, b)
	atA, _, atC := joinMesh(t, a, a, b, c), joinMesh(t, b, a, b, c), joinMesh(t, c, a, b, c)
	for link, linked := atA.Links()[c.key]; !linked || link.Via || atA.MeetingPoints()[c.key] != atC.point; link, linked = atA.Links()[c.key] {
		<-atA.changed
	}
	if atC.point == atA.point || atC.point == meetingPoint(c.private.Seed(), chain.Hash{2}, "meet") {
		t.Error("a meeting point is not the secret of one member in one match")
	}
}

func TestGossipCarriesResendsAndANeighbourPassesThemOn(t *testing.T) {
	b := startNode(t, 2, loopback)
	a, c := unreachable(t, 1, b), unreachable(t, 3, b)
	atA, atB, atC := joinMesh(t, a, a, b, c), joinMesh(t, b, a, b, c), joinMesh(t, c, a, b, c)
	atA.awaitLinks(2)
	atA.awaitGossip(t)
	if links := atA.Links(); !links[c.key].Via || links[b.key].Via {
		t.Errorf("links: %+v", links)
	}
	for range 2 {
		atA.Publish([]byte("same"))
		if direct, far := <-atB.packets, <-atC.packets; direct != "same, forwarded: false" || far != "same, forwarded: true" {
			t.Errorf("B got %q, and C %q", direct, far)
		}
	}
}

func TestANodeCarriesManyMeshesAndLetsTheirPeersGo(t *testing.T) {
	t.Parallel()
	a := startNode(t, 1, loopback)
	b, c := startNode(t, 2, loopback, a), startNode(t, 3, loopback, a)
	var atA, atOther []*inbox
	for i, other := range []*node{b, b, c} {
		match := chain.Hash{byte(i)}
		atA, atOther = append(atA, joinMeshOf(t, match, a, a, other)), append(atOther, joinMeshOf(t, match, other, a, other))
	}
	exchange := func(i int) {
		atA[i].awaitLinks(1)
		atA[i].awaitGossip(t)
		atA[i].Publish(fmt.Append(nil, "published ", i))
		published := <-atOther[i].packets
		atOther[i].Tell(fmt.Append(nil, "told ", i))
		if told := <-atA[i].packets; published != fmt.Sprintf("published %d, forwarded: false", i) || told != fmt.Sprintf("told %d, forwarded: false", i) {
			t.Errorf("mesh %d carried %q and %q", i, published, told)
		}
	}
	for i := range atA {
		exchange(i)
	}

	protected := func(other *node) bool { return a.host.ConnManager().IsProtected(other.host.ID(), "") }
	atA[0].Close()
	exchange(1)
	atA[2].Close()
	if !protected(b) || protected(c) {
		t.Errorf("protected: %t with a mesh left, and %t with none", protected(b), protected(c))
	}
}

// A killed process leaves a connection that still looks alive.
func TestARestartedPeerTakesOverFromItsGhost(t *testing.T) {
	a := startNode(t, 1, loopback)
	ghost := startNode(t, 2, loopback, a)
	atA, atGhost := joinMesh(t, a, a, ghost), joinMesh(t, ghost, a, ghost)
	atA.awaitLinks(1)
	atA.awaitGossip(t)
	ghost.book.mu.Lock() // so that it cannot dial again
	defer ghost.book.mu.Unlock()

	b := startNode(t, 2, loopback, a)
	atB := joinMesh(t, b, a, b)
	atB.awaitLinks(1)
	atB.Tell([]byte("back"))
	<-atA.packets
	// What is published while the router changes over may be lost; what is told is not.
	atA.Tell([]byte("resend"))
	if got := <-atB.packets; got != "resend, forwarded: false" || len(atGhost.packets) > 0 {
		t.Errorf("the new process got %q, and the ghost %d packets", got, len(atGhost.packets))
	}
}

func TestAStrangerGetsNoStreamToTheMeshOrItsRouter(t *testing.T) {
	a, b := startNode(t, 1, loopback), startNode(t, 2, loopback)
	mesh, stranger := joinMesh(t, a, a, b), startNode(t, 3, loopback, a)
	for _, id := range []protocol.ID{meshProtocol, mesh.gossip.protocol} {
		s, err := stranger.open(t.Context(), a.key, id, peernet.Reach{})
		if err == nil {
			_, err = io.ReadAll(s)
		}
		if !errors.Is(err, network.ErrReset) {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestTheDoorHoldsFewStreamsAndNoLargeFrame(t *testing.T) {
	host := startNode(t, 1, loopback)
	entered, ended := make(chan struct{}, 100), make(chan error, 100)
	host.OpenDoor(func(c peernet.Conn) {
		entered <- struct{}{}
		_, err := c.Receive()
		ended <- err
	})
	stranger := startNode(t, 2, loopback, host)
	knock := func() peernet.Conn {
		c, err := stranger.Knock(t.Context(), host.key)
		if err != nil {
			return nil
		}
		t.Cleanup(c.Finish)
		return c
	}
	var idle []peernet.Conn
	for range maxVisitsPerPeer {
		idle = append(idle, knock())
		<-entered
	}
	for range 20 {
		if c := knock(); c != nil {
			if _, err := c.Receive(); err == nil || len(entered) > 0 {
				t.Fatal("a stream past the limit was served")
			}
		}
	}
	idle[0].Send(make([]byte, maxDoorFrame+1))
	if err := <-ended; !errors.Is(err, errBadFrame) {
		t.Errorf("a frame that is too large gave %v", err)
	}
}

func FuzzFrame(f *testing.F) {
	f.Add(frame(dataFrame, []byte("hello")))
	f.Add(frame(pingFrame, make([]byte, pingBytes)))
	f.Fuzz(func(t *testing.T, input []byte) {
		kind, data, err := readFrame(bytes.NewReader(input), 64)
		if err == nil && (len(data) > 64 || !bytes.HasPrefix(input, frame(kind, data))) {
			t.Errorf("read %d, %q", kind, data)
		}
	})
}

func TestUnknownKindsOfFrameAndPacketAreIgnored(t *testing.T) {
	t.Parallel()
	const unknown = 200
	b := startNode(t, 2, loopback)
	a := startNode(t, 1, loopback, b)
	atA, atB := joinMesh(t, a, a, b), joinMesh(t, b, a, b)
	atA.awaitLinks(1)
	atA.mu.Lock()
	l := atA.peers[b.key].links[0]
	atA.mu.Unlock()

	l.enqueue(unknown, packet(privatePacket, 0, []byte("in an unknown frame")))
	l.Send(packet(unknown, 0, []byte("an unknown packet")))
	l.Send(packet(privatePacket, 0, []byte("after them")))
	if got := <-atB.packets; got != "after them, forwarded: false" {
		t.Errorf("B got %q", got)
	}
}
