package p2p

import (
	"context"
	"errors"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/net/connmgr"
	"github.com/libp2p/go-libp2p/x/rate"
)

// The public network would take every connection that it is allowed, so three
// things keep room for players: the DHT waits at maxPublicConns, what it no
// longer uses is trimmed, and libp2p's hard limits lie far above both.

func newResourceManager() (network.ResourceManager, error) {
	const (
		memoryBytes = 256 << 20
		ipv4Address = 32
		ipv6Home    = 56
	)
	limits := rcmgr.DefaultLimits
	libp2p.SetDefaultServiceLimits(&limits)
	ours := rcmgr.PartialLimitConfig{
		System: rcmgr.ResourceLimits{Conns: maxConns, ConnsOutbound: maxConns, ConnsInbound: maxConns / 2, FD: maxConns},
		Transient: rcmgr.ResourceLimits{
			Conns:         maxHandshakes,
			ConnsOutbound: maxHandshakes,
			ConnsInbound:  maxHandshakes / 2,
			FD:            maxHandshakes,
		},
	}
	perAddress := rate.Limit{RPS: connsPerAddressPerSecond, Burst: maxConnsPerAddress}
	return rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(ours.Build(limits.Scale(memoryBytes, maxConns))),
		rcmgr.WithMetricsDisabled(),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: ipv4Address, ConnCount: maxConnsPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: ipv6Home, ConnCount: maxConnsPerAddress}}),
		rcmgr.WithConnRateLimiters(&rate.Limiter{SubnetRateLimiter: rate.SubnetLimiter{
			IPv4SubnetLimits: []rate.SubnetLimit{{PrefixLength: ipv4Address, Limit: perAddress}},
			IPv6SubnetLimits: []rate.SubnetLimit{{PrefixLength: ipv6Home, Limit: perAddress}},
		}}))
}

func newTrimmer() (*connmgr.BasicConnMgr, error) {
	return connmgr.NewConnManager(trimTo, trimFrom, connmgr.WithGracePeriod(trimGrace),
		connmgr.WithSilencePeriod(trimEvery))
}

// protect spares the connection of a stream from trimming, and that to its relay.
func (n *node) protect(s network.Stream) (release func()) {
	trimmer := n.host.ConnManager()
	remote := s.Conn().RemotePeer()
	relay, relayed := relayOf(s.Conn().RemoteMultiaddr())
	trimmer.Protect(remote, s.ID())
	if relayed {
		trimmer.Protect(relay.ID, s.ID())
	}
	return func() {
		trimmer.Unprotect(remote, s.ID())
		trimmer.Unprotect(relay.ID, s.ID())
	}
}

var errNoRoom = errors.New("there is no room for another connection to the public network")

// awaitRoom holds back a dial of the DHT's until there is room for it.
func (n *node) awaitRoom(ctx context.Context) error {
	if !within(ctx, dialLimit, func() bool { return len(n.host.Network().Conns()) < maxPublicConns }) {
		return errNoRoom
	}
	return nil
}
