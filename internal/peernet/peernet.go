// Package peernet is the network as the game sees it. Package p2p provides it over
// libp2p, and the simulation in memory. A peer is named by its player's key, which
// every connection proves.
package peernet

import (
	"context"
	"net"
	"net/netip"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Node is one player's presence on the network. Strangers can reach only its door.
// Its methods may be called from any goroutine.
type Node interface {
	// OpenDoor lets anyone knock. Each visit gets a goroutine, and its Conn is
	// finished when visit returns.
	OpenDoor(visit func(Conn))
	// Knock opens a Conn to a peer's door. The caller must Finish it.
	Knock(ctx context.Context, key chain.Key) (Conn, error)
	// KnockWithin is Knock with the reach of a place beside the node's own table.
	KnockWithin(ctx context.Context, key chain.Key, reach Reach) (Conn, error)
	// Mesh joins the mesh of a match, beside any others.
	Mesh(config MeshConfig, handler Handler) (Mesh, error)

	// Offer makes this node findable under a name, beyond the LAN, until ctx ends.
	// Those who Seek that name get it from Found, as those on the LAN do anyway.
	Offer(ctx context.Context, point chain.Hash)
	Seek(ctx context.Context, point chain.Hash)
	// Found lists the peers that have turned up. The channel is closed when one is
	// worth trying again.
	Found() (keys []chain.Key, news <-chan struct{})

	// Remember notes addresses for a peer, and AddrsOf gives them back. What is no
	// address is left out.
	Remember(key chain.Key, addrs []string)
	AddrsOf(key chain.Key) []string
	// Introduce gives the addresses of one peer that are of use to another.
	Introduce(key, to chain.Key) []string
	// LinkAddrs gives the few addresses of our own that serve best in a link.
	LinkAddrs(room int) []string
	// Reachable reports whether friends beyond the LAN have the relay that they may need.
	Reachable() bool
	// Port is the one that the node picked, for asking for it again next time.
	Port() int

	// Notices are sentences about what is slow or not working at the moment.
	Notices() []string
	// Obstacle says what keeps this machine from reaching any table, if something does.
	Obstacle() (sentence string, found bool)
	// Close ends the node and every goroutine of it. Close its meshes first.
	Close() error
}

// Conn is a stream of frames to and from one peer. A dead one fails within seconds.
type Conn interface {
	Peer() chain.Key
	// Near reports whether the peer is on our LAN, and not merely reached through it.
	Near() bool
	// Send queues a frame and never blocks.
	Send(data []byte)
	// Receive waits for the next frame. Only one goroutine may call it.
	Receive() ([]byte, error)
	// Close sends what is queued and hangs up. It does not block, and makes Receive
	// fail soon after. Finish also waits for that, on the goroutine that was receiving.
	Close()
	Finish()

	// OwnAddrs gives the addresses to tell this peer. Those of our LAN stay on it.
	OwnAddrs() []string
	// GoDirect tries to do without the relay through which the peer has come. That
	// shows it our IP address, so it is for the admitted.
	GoDirect()
	// PeerHasQuit reports whether the program that we dialled is known to be gone,
	// and not just silent.
	PeerHasQuit(ctx context.Context) bool
}

// MeshConfig says who is in a mesh, and how they are reached.
type MeshConfig struct {
	Match chain.Hash
	// Members are at most eight, in an order that all agree on. A node that is not
	// among them is a listener, and links to those that have added it.
	Members []chain.Key
	// Reach is the node's own, or that of one of the places beside it.
	Reach Reach
	// Patient is for a match that nobody is sitting at. It seldom dials a member who
	// stays away, since one who comes back dials us.
	Patient bool
	// Pair says that there are two members. Online they meet only under the name that they both can work out.
	Pair bool
	// Passive is for a witness, which dials nobody and looks nobody up. Its node offers
	// one Point for all its matches.
	Passive bool
	Point   chain.Hash
}

// Mesh keeps the machines at one table linked to each other. Delivery is at best
// effort and in no order. Nobody but a member or a listener gets a byte.
type Mesh interface {
	// Publish gives a payload to every member in the cheapest way, and Tell in the
	// surest. Send gives it to one neighbour, if there is a link to it. None blocks.
	Publish(payload []byte)
	Tell(payload []byte)
	Send(to chain.Key, payload []byte)
	// AddListener lets a peer link to us. It gets only what is sent to it by name.
	AddListener(key chain.Key)
	// Links says how each peer is reached. One that is away has no entry.
	Links() map[chain.Key]Link
	// Displaced lists the members who refuse us, since another computer with our key has a link to them.
	Displaced() []chain.Key
	// MeetingPoints gives the secret names under which members can be looked up, and
	// Recall takes those of an earlier run.
	MeetingPoints() map[chain.Key]chain.Hash
	Recall(points map[chain.Key]chain.Hash)
	// Close sends what is queued, and ends every goroutine of the mesh.
	Close()
}

// Handler hears from a mesh, on the mesh's goroutines. While it blocks, the
// peer in question is not read.
type Handler interface {
	// Packet is a payload from a neighbour, who wrote it unless it is forwarded.
	Packet(neighbour chain.Key, payload []byte, forwarded bool)
	// LinkUp says that a neighbour has connected, and may have missed something.
	LinkUp(neighbour chain.Key)
	// LinksChanged says that Links may give a new answer.
	LinksChanged()
}

// Link says how a peer is reached.
type Link struct {
	Relayed bool          // through a circuit relay
	Via     bool          // only through another member
	Delay   time.Duration // round trip; zero if unknown
}

// LANListener takes connections from the LAN only.
type LANListener interface {
	net.Listener
	// Best is where a friend's phone is likeliest to reach it just now.
	Best() netip.AddrPort
}
