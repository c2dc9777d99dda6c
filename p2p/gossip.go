package p2p

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"
	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/host/eventbus"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const topicName = "match"

// gossip is a mesh's own GossipSub router, with one topic. It floods to every
// member that it reaches and forwards nothing: at a table of eight, forwarding
// would deliver each entry seven times. A nil *gossip reaches nobody.
type gossip struct {
	mesh     *mesh
	protocol protocol.ID
	topic    *pubsub.Topic
	peers    event.Emitter // tells the router of them
}

func startGossip(m *mesh) (*gossip, error) {
	g := &gossip{mesh: m, protocol: protocol.ID(fmt.Sprintf("%smeshsub/1.1.0/%.8x", protocolPrefix, m.name[:]))}
	bus := eventbus.NewBus()
	var err error
	if g.peers, err = bus.Emitter(new(event.EvtPeerProtocolsUpdated)); err != nil {
		return nil, err
	}
	params := pubsub.DefaultGossipSubParams()
	params.D = 0
	params.Dlo = 0
	params.Dhi = 0
	params.Dout = 0
	params.Dscore = 0
	params.Dlazy = 0
	params.GossipFactor = 0
	var messages atomic.Uint64

	router, err := pubsub.NewGossipSub(m.ctx, membersOnly{m.node.host, m, bus},
		pubsub.WithGossipSubProtocols([]protocol.ID{g.protocol}, func(f pubsub.GossipSubFeature, _ protocol.ID) bool {
			return f == pubsub.GossipSubFeatureMesh
		}),
		pubsub.WithGossipSubParams(params),
		pubsub.WithFloodPublish(true),
		// The transport authenticates the sender, and entries carry their own signatures.
		pubsub.WithMessageSignaturePolicy(pubsub.StrictNoSign),
		pubsub.WithNoAuthor(),
		// An ID made from the content would silently drop a resend.
		pubsub.WithMessageIdFn(func(*pb.Message) string { return strconv.FormatUint(messages.Add(1), 10) }),
		pubsub.WithSeenMessagesTTL(time.Second),
		pubsub.WithPeerOutboundQueueSize(gossipQueue),
		pubsub.WithValidateQueueSize(gossipQueue),
		pubsub.WithMaxMessageSize(maxMeshFrame),
		pubsub.WithSubscriptionFilter(pubsub.NewAllowlistSubscriptionFilter(topicName)),
		pubsub.WithAppSpecificRpcInspector(g.charge),
		pubsub.WithLogger(slog.Default()),
	)
	if err != nil {
		return nil, err
	}
	if g.topic, err = router.Join(topicName); err != nil {
		return nil, err
	}
	subscription, err := g.topic.Subscribe(pubsub.WithBufferSize(gossipQueue))
	if err != nil {
		return nil, err
	}
	m.tasks.Go(func() {
		for {
			msg, err := subscription.Next(m.ctx)
			if err != nil {
				return
			}
			if key, p := m.member(msg.ReceivedFrom); p != nil {
				m.receive(key, p, msg.Data)
			}
		}
	})
	return g, nil
}

// member gives the other member with that ID, if there is one.
func (m *mesh) member(id peer.ID) (chain.Key, *neighbour) {
	key, _ := keyOf(id)
	if p := m.peer(key); p != nil && p.bit != 0 {
		return key, p
	}
	return key, nil
}

// charge takes an RPC out of its sender's budget, which links share.
func (g *gossip) charge(from peer.ID, rpc *pubsub.RPC) error {
	cost := minFrameCost
	for _, msg := range rpc.GetPublish() {
		cost += max(len(msg.GetData()), minFrameCost)
	}
	if _, p := g.mesh.member(from); p == nil || !p.budget.AllowN(time.Now(), cost) {
		return errors.New("over the rate limit")
	}
	return nil
}

// notice tells the router of a member that has linked. It would otherwise wait for
// the member to list the protocol, whose name shows who plays with whom.
func (g *gossip) notice(key chain.Key) {
	if g != nil {
		// fails only once closed
		_ = g.peers.Emit(event.EvtPeerProtocolsUpdated{Peer: peerID(key), Added: []protocol.ID{g.protocol}})
	}
}

func (g *gossip) subscribers() (keys []chain.Key) {
	if g == nil {
		return nil
	}
	for _, id := range g.topic.ListPeers() {
		key, _ := keyOf(id)
		keys = append(keys, key)
	}
	return keys
}

func (g *gossip) publish(data []byte) {
	if err := g.topic.Publish(g.mesh.ctx, data); err != nil {
		slog.Debug("not published; a receipt will fetch it", "err", err)
	}
}

func (g *gossip) close() {
	if g != nil {
		g.mesh.node.handlers.remove(g.protocol)
	}
}

// membersOnly is the host as the router sees it. The router's own peer filter is
// no access control, so it is given no stream to or from anyone but a member.
// Nor does it get a relayed one, on which it would stay after a hole is punched.
type membersOnly struct {
	host.Host
	mesh *mesh
	bus  event.Bus
}

// EventBus carries only what [gossip.notice] says.
func (h membersOnly) EventBus() event.Bus { return h.bus }

func (h membersOnly) NewStream(ctx context.Context, id peer.ID, protocols ...protocol.ID) (network.Stream, error) {
	if key, p := h.mesh.member(id); p == nil || !h.mesh.node.hasDirectConn(key) {
		return nil, errors.New("not a member with a direct connection")
	}
	s, err := h.Host.NewStream(network.WithNoDial(ctx, "the mesh dials"), id, protocols...)
	if err == nil {
		context.AfterFunc(h.mesh.ctx, func() { _ = s.Reset() })
	}
	return s, err
}

func (h membersOnly) SetStreamHandler(id protocol.ID, handler network.StreamHandler) {
	h.mesh.node.handlers.set(id, func(s network.Stream) {
		if _, p := h.mesh.member(s.Conn().RemotePeer()); p == nil {
			_ = s.Reset()
			return
		}
		defer context.AfterFunc(h.mesh.ctx, func() { _ = s.Reset() })()
		handler(s)
	})
}
