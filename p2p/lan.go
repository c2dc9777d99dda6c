package p2p

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/zeroconf/v2"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// The records are those of libp2p's mDNS. Its own service is not used, since it
// needs both IP families and cannot be closed without them.
const (
	mdnsService = "_crypto-yahtzee._udp"
	mdnsDomain  = "local"
	unusedPort  = 4001 // a record must name one, but the addresses are in its text

	// Version 1 peers keep only the addresses that they heard last. They pass over
	// otherAddrKey, and so are left with the likeliest.
	addrKey      = "dnsaddr"
	otherAddrKey = "addr"
)

var (
	errNotListening = errors.New("we do not listen on these networks")
	errNoMulticast  = errors.New("no network takes multicast")
)

// watchLAN runs mDNS, and starts it afresh whenever our networks change.
func (n *node) watchLAN() {
	for n.ctx.Err() == nil {
		nets := n.networks()
		ctx, stop := context.WithCancel(n.ctx)
		var running sync.WaitGroup
		n.startMDNS(ctx, &running, nets)
		for blocked := true; nets.equal(n.networks()) && ctx.Err() == nil; pause(ctx, n.unhurried(interfacePoll), n.netsChanged) {
			if blocked { // a permission may be given at any moment
				finding := checkLAN(nets)
				n.notice(finding)
				blocked = finding.Health != Fine
			}
		}
		stop()
		running.Wait()
	}
}

// startMDNS takes the networks a few at a time, because an announcement should
// fit one packet and a socket can join only so many interfaces.
func (n *node) startMDNS(ctx context.Context, running *sync.WaitGroup, nets networks) {
	if n.config.Idle { // on each network we would answer and hear our own queries
		nets = slices.DeleteFunc(slices.Clone(nets), func(l localNet) bool { return !l.defaultRoute && bridgeName.MatchString(l.iface.Name) })
	}
	key := addrKey
	for some := range slices.Chunk(nets, netsPerAnnouncement) {
		interfaces := some.multicastInterfaces()
		if len(interfaces) == 0 {
			continue
		}
		running.Go(func() { n.browse(ctx, interfaces, zeroconf.IPv4) })
		running.Go(func() { n.browse(ctx, interfaces, zeroconf.IPv6) })
		server, err := n.announce(key, n.addrsOn(some), interfaces)
		if err != nil {
			slog.Info("not announced by mDNS", "err", err)
			continue
		}
		key = otherAddrKey
		running.Go(func() {
			<-ctx.Done()
			server.Shutdown()
		})
	}
}

// multicastInterfaces include loopback, over which two terminals meet with no network.
func (nets networks) multicastInterfaces() (interfaces []net.Interface) {
	for _, l := range nets {
		listed := slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Index == l.iface.Index })
		if !listed && l.iface.Flags&(net.FlagMulticast|net.FlagLoopback) != 0 {
			interfaces = append(interfaces, l.iface)
		}
	}
	return interfaces
}

func (n *node) announce(key string, addrs []ma.Multiaddr, interfaces []net.Interface) (*zeroconf.Server, error) {
	if len(addrs) == 0 {
		return nil, errNotListening
	}
	var text []string
	for _, addr := range addrs {
		text = append(text, key+"="+addr.String()+"/p2p/"+n.host.ID().String())
	}
	name := strings.ToLower(rand.Text())
	return zeroconf.RegisterProxy(name, mdnsService, mdnsDomain, unusedPort, name, []string{ipOf(addrs[0]).String()}, text, interfaces)
}

// browse asks again sooner than the library would, since multicast is often
// lost, and also after a failure. An idle node mostly listens for those who turn up.
func (n *node) browse(ctx context.Context, interfaces []net.Interface, family zeroconf.IPType) {
	span, longest := firstQueryGap, maxQueryGap
	if n.config.Idle {
		span, longest = idleQueryGap, idleQueryGap
	}
	for ; ctx.Err() == nil; span = min(2*span, longest) {
		round, cancel := context.WithTimeout(ctx, span)
		if err := n.browseOnce(round, zeroconf.SelectIfaces(interfaces), zeroconf.SelectIPTraffic(family)); err != nil {
			slog.Debug("mDNS cannot browse", "err", err)
		}
		<-round.Done()
		cancel()
	}
}

func (n *node) browseOnce(ctx context.Context, options ...zeroconf.ClientOption) error {
	entries, done := make(chan *zeroconf.ServiceEntry), make(chan error)
	go func() { done <- zeroconf.Browse(ctx, mdnsService, mdnsDomain, entries, options...) }()
	for {
		select {
		case entry, open := <-entries:
			if !open {
				return <-done
			}
			n.heard(entry.Text)
		case err := <-done: // a Browse that cannot start leaves entries open
			return err
		}
	}
}

func (n *node) heard(text []string) {
	var addrs []ma.Multiaddr
	for _, line := range text {
		if key, value, _ := strings.Cut(line, "="); key == addrKey || key == otherAddrKey {
			addrs = append(addrs, parseAddrs([]string{value})...)
		}
	}
	peers, _ := peer.AddrInfosFromP2pAddrs(addrs...) // none, from what is no announcement of ours
	for _, info := range peers {
		n.found(info.ID, ma.FilterAddrs(info.Addrs, manet.IsThinWaist))
	}
}

// checkLAN says whether tables can be announced and found.
func checkLAN(nets networks) Finding {
	if !nets.connected() {
		return Finding{lanCheck, Warning, "no network is connected, so only this machine can reach the table", ""}
	}
	return judgeMulticast(runtime.GOOS, probeMulticast(nets))
}

// probeMulticast sends an mDNS query for nothing, for the sake of the error,
// which the library drops. It succeeds if any network takes it.
func probeMulticast(nets networks) error {
	const port, headerBytes = 5353, 12
	failures := []error{errNoMulticast}
	for _, l := range nets {
		if l.iface.Flags&net.FlagMulticast == 0 || l.ip().IsLoopback() {
			continue
		}
		from, to := &net.UDPAddr{IP: l.ip().AsSlice()}, &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: port}
		if !l.ip().Is4() {
			from, to = nil, &net.UDPAddr{IP: net.ParseIP("ff02::fb"), Port: port, Zone: l.iface.Name}
		}
		err := sendOnce(from, to, make([]byte, headerBytes))
		if err == nil {
			return nil
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func sendOnce(from, to *net.UDPAddr, data []byte) error {
	socket, err := net.DialUDP("udp", from, to)
	if err != nil {
		return err
	}
	defer socket.Close()
	_, err = socket.Write(data)
	return err
}
