package p2p

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/p2p/host/eventbus"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Diagnose tries out what config would need, under throwaway keys, and reports
// each finding as it is made.
func Diagnose(ctx context.Context, config peernet.Config, report func(Finding)) {
	n, err := startThrowaway(config)
	if err != nil {
		report(Finding{listeningCheck, Broken, err.Error(), ""})
		return
	}
	defer n.Close()
	sightings, err := n.host.EventBus().Subscribe(new(event.EvtPeerIdentificationCompleted),
		eventbus.BufSize(maxKnownPeers))
	if err != nil {
		report(Finding{listeningCheck, Broken, err.Error(), ""})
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

	report(doctor{n}.checkInterfaces())
	if !config.NoLAN {
		report(doctor{n}.checkMulticast(ctx))
	}
	if err := n.goFar(); err != nil {
		report(Finding{onlineCheck, Broken, err.Error(), ""})
		config.Reach = peernet.Reach{}
	}
	if config.Relay != "" {
		report(doctor{n}.checkRelay(ctx))
	}
	if config.Online {
		report(doctor{n}.checkOnline(ctx))
	}
	if clock, wrong := n.trouble(clockCheck); wrong {
		report(clock)
	}
	sightings.Close()
	if addrs := <-seenAs; config.Far() {
		report(judgeNAT(n.networks(), n.port, ma.FilterAddrs(addrs, func(a ma.Multiaddr) bool {
			return len(a) > 1 && manet.IsThinWaist(a) && manet.IsPublicAddr(a) && !isCircuit(a)
		})))
	}
}

// doctor checks a throwaway node.
type doctor struct{ *node }

func startThrowaway(config peernet.Config) (*node, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return startNear(key, config)
}

func (d doctor) checkInterfaces() Finding {
	var names []string
	nets := d.networks()
	for _, l := range nets {
		if !l.ip().IsLoopback() && nets.worthNaming(l.ip()) && len(d.addrsOn(networks{l})) > 0 {
			names = append(names, fmt.Sprintf("%s (%s)", l.ip(), l.iface.Name))
		}
	}
	if len(names) == 0 {
		return Finding{interfacesCheck, Warning, "only this machine can reach a table here",
			"Connect to a network. Local play needs none."}
	}
	if more := len(names) - netsPerAnnouncement; more > 0 {
		names = append(names[:netsPerAnnouncement], fmt.Sprintf("and %d more", more))
	}
	return Finding{interfacesCheck, Fine, strings.Join(names, ", "), ""}
}

func (d doctor) checkMulticast(ctx context.Context) Finding {
	const limit = 2 * time.Second
	if f := checkLAN(d.networks()); f.Health != Fine && d.networks().connected() {
		return f
	}
	if other, err := startThrowaway(peernet.Config{}); err == nil {
		defer other.Close()
		if within(ctx, limit, func() bool { found, _ := other.Found(); return slices.Contains(found, d.key) }) {
			f := Finding{lanCheck, Fine, "this machine hears its own announcements (a router may still block them)", ""}
			if runtime.GOOS == "windows" {
				f.Advice = "If friends cannot get in, allow yahtzee in " + peernet.WindowsPrompt + "."
			}
			return f
		}
	}
	return Finding{lanCheck, Warning, "tables cannot be found from here",
		"Let UDP port 5353 through the firewall, or join with the host's link."}
}

// outcome waits for a stage to succeed, or for the node to say why it does not.
func (d doctor) outcome(ctx context.Context, c Topic, succeeded func() bool) (failure Finding, failed bool) {
	within(ctx, dhtQueryLimit, func() bool {
		failure, failed = d.trouble(c)
		return failed || succeeded()
	})
	if !failed && !succeeded() {
		return Finding{c, Broken, "there is no answer", "Check the internet connection and the firewall."}, true
	}
	return failure, failed
}

func (d doctor) checkRelay(ctx context.Context) Finding {
	held := func() bool { _, held := d.relays.heldRelays()[d.relays.ownRelay().ID]; return held }
	if failure, failed := d.outcome(ctx, relayCheck, held); failed {
		failure.Health = Broken // a full relay too: no table can be hosted
		return failure
	}
	delay, err := d.relays.ping(ctx, d.relays.ownRelay().ID)
	if err != nil {
		return judgeRelay(err)
	}
	return Finding{relayCheck, Fine, fmt.Sprintf("it holds a place for us, %d ms away", delay.Milliseconds()), ""}
}

func (d doctor) checkOnline(ctx context.Context) Finding {
	failure, failed := d.outcome(ctx, onlineCheck, d.public.isInDHT)
	if failed {
		return failure
	}
	_, failed = d.outcome(ctx, publicRelayCheck, func() bool { return len(d.relays.publicRelays()) > 0 })
	if failed {
		return Finding{onlineCheck, Warning, "the DHT answers, but no public relay has room",
			"Try again later. A relay of your own does without: see `yahtzee relay --help`."}
	}
	within(ctx, serverDialLimit, func() bool { return d.public.dht.RoutingTable().Size() >= serversToSave })
	return Finding{onlineCheck, Fine, "the DHT answers, and a public relay holds a place for us", ""}
}

// judgeNAT compares where we listen with where others have seen us. A public
// IPv6 address says nothing of IPv4, which is all that some friends have.
func judgeNAT(own networks, port int, seen []ma.Multiaddr) Finding {
	isOwn := func(a ma.Multiaddr) bool {
		return slices.ContainsFunc(own, func(l localNet) bool { return l.ip() == ipOf(a) })
	}
	seen4 := ma.FilterAddrs(seen, func(a ma.Multiaddr) bool { return ipOf(a).Is4() })
	keepsPorts := slices.ContainsFunc(seen4, func(a ma.Multiaddr) bool { return a[1].Value() == strconv.Itoa(port) })
	switch {
	case len(seen) == 0:
		return Finding{natCheck, Warning, "no peer on the internet has seen us, so there is no telling", ""}
	case len(seen4) == 0:
		return Finding{natCheck, Fine, "seen only by IPv6, so friends without it may play through a relay", ""}
	case slices.ContainsFunc(seen4, isOwn):
		return Finding{natCheck, Fine, "this machine has a public address", ""}
	case keepsPorts || len(withoutRepeats(seen4)) < len(seen4):
		return Finding{natCheck, Fine, "behind a NAT at " + ipOf(seen4[0]).String() +
			" that keeps ports, so hole punching should work", ""}
	}
	return Finding{natCheck, Warning, "behind a NAT at " + ipOf(seen4[0]).String() +
		" that changes ports, so hole punching may fail",
		"Play will go through a relay, which only adds delay. Turning on UPnP in the router may avoid that."}
}
