package p2p

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/p2p/host/eventbus"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// Health is how a check came out. The words are a promise to scripts.
type Health string

// The outcomes of a check.
const (
	Fine    Health = "ok"
	Warning Health = "warning" // some way of playing will not work
	Broken  Health = "failed"
)

// Finding is the outcome of one check.
type Finding struct {
	Check  string `json:"check"`
	Health Health `json:"status"`
	Detail string `json:"detail"`
	Advice string `json:"advice,omitempty"`
}

// Diagnose tries out what config would need, under throwaway keys, and reports
// each finding as it is made.
func Diagnose(ctx context.Context, config Config, report func(Finding)) {
	n, err := startThrowaway(config)
	if err != nil {
		report(Finding{"listening", Broken, err.Error(), ""})
		return
	}
	defer n.Close()
	sightings, err := n.host.EventBus().Subscribe(new(event.EvtPeerIdentificationCompleted), eventbus.BufSize(maxKnownPeers))
	if err != nil {
		report(Finding{"listening", Broken, err.Error(), ""})
		return
	}
	seenAs := make(chan []ma.Multiaddr)
	go func() {
		var addrs []ma.Multiaddr
		for e := range sightings.Out() {
			addrs = append(addrs, e.(event.EvtPeerIdentificationCompleted).ObservedAddr)
		}
		seenAs <- addrs
	}()

	report(n.checkInterfaces())
	if !config.NoLAN {
		report(n.checkMulticast(ctx))
	}
	if err := n.goFar(); err != nil {
		report(Finding{"online", Broken, err.Error(), ""})
		config.Reach = Reach{}
	}
	if config.Relay != "" {
		report(n.checkRelay(ctx))
	}
	if config.Online {
		report(n.checkOnline(ctx))
	}
	sightings.Close()
	if addrs := <-seenAs; config.Far() {
		report(judgeNAT(interfaceAddrs(n.host), ma.FilterAddrs(addrs, func(a ma.Multiaddr) bool {
			return len(a) > 1 && manet.IsThinWaist(a) && manet.IsPublicAddr(a) && !isCircuit(a)
		})))
	}
}

func startThrowaway(config Config) (*Node, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return startNear(key, config)
}

func (n *Node) checkInterfaces() Finding {
	var ips []string
	for _, addr := range interfaceAddrs(n.host) {
		if ip := addr[0].Value(); !manet.IsIPLoopback(addr) && !slices.Contains(ips, ip) {
			ips = append(ips, ip)
		}
	}
	if len(ips) == 0 {
		return Finding{"interfaces", Warning, "only this machine can reach a table here", "Connect to a network. Local play needs none."}
	}
	return Finding{"interfaces", Fine, strings.Join(ips, ", "), ""}
}

func (n *Node) checkMulticast(ctx context.Context) Finding {
	const limit = 2 * time.Second
	if other, err := startThrowaway(Config{}); err == nil {
		defer other.Close()
		if within(ctx, limit, func() bool { found, _ := other.Found(); return slices.Contains(found, n.key) }) {
			return Finding{"multicast", Fine, "this machine hears its own announcements (a router may still block them)", ""}
		}
	}
	return Finding{"multicast", Warning, "tables cannot be found from here", "Let UDP port 5353 through the firewall, or join with the host's link."}
}

func (n *Node) checkRelay(ctx context.Context) Finding {
	if !within(ctx, farDialLimit, func() bool { return n.holds(n.relay.ID) }) {
		return Finding{"relay", Broken, "it does not answer, or has no room",
			"Check the address, that `yahtzee relay` is running there, and that its port is open for TCP and UDP."}
	}
	ctx, cancel := context.WithTimeout(ctx, farDialLimit)
	defer cancel()
	result := <-ping.Ping(ctx, n.host, n.relay.ID)
	return Finding{"relay", Fine, fmt.Sprintf("it holds a place for us, %d ms away", result.RTT.Milliseconds()), ""}
}

func (n *Node) checkOnline(ctx context.Context) Finding {
	const ownRelay = "A relay of your own does without it: see `yahtzee relay --help`."
	if !within(ctx, stagePatience, func() bool { return n.dht.RoutingTable().Size() > 0 }) {
		return Finding{"online", Broken, "no bootstrap peer answers", "Check the internet connection and the firewall. " + ownRelay}
	}
	if !within(ctx, dhtQueryLimit, func() bool { return slices.ContainsFunc(n.dht.RoutingTable().ListPeers(), n.holds) }) {
		return Finding{"online", Warning, "the DHT answers, but no public relay has room", "Try again later. " + ownRelay}
	}
	return Finding{"online", Fine, fmt.Sprintf("%d DHT peers, and a place at a public relay", n.dht.RoutingTable().Size()), ""}
}

// judgeNAT compares where we listen with where others have seen us.
func judgeNAT(own, seen []ma.Multiaddr) Finding {
	shares := func(part int) func(ma.Multiaddr) bool {
		return func(s ma.Multiaddr) bool {
			return slices.ContainsFunc(own, func(o ma.Multiaddr) bool { return o[part].Equal(&s[part]) })
		}
	}
	switch {
	case len(seen) == 0:
		return Finding{"nat", Warning, "no peer on the internet has seen us, so there is no telling", ""}
	case slices.ContainsFunc(seen, shares(0)):
		return Finding{"nat", Fine, "this machine has a public address", ""}
	case slices.ContainsFunc(seen, shares(1)) || len(ma.Unique(slices.Clone(seen))) < len(seen):
		return Finding{"nat", Fine, "behind a NAT at " + seen[0][0].Value() + " that keeps ports, so hole punching should work", ""}
	}
	return Finding{"nat", Warning, "behind a NAT at " + seen[0][0].Value() + " that changes ports, so hole punching may fail",
		"Play will go through a relay, which only adds delay. Turning on UPnP in the router may avoid that."}
}
