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
	addrPrefix  = "dnsaddr="
)

var (
	errNotListening = errors.New("we do not listen on these networks")
	errNoMulticast  = errors.New("no network takes multicast")
)

// lan is the part of a node that announces it and finds others nearby.
type lan struct{ *node }

// watch runs mDNS, and starts it afresh whenever our networks change.
func (l lan) watch() {
	for l.ctx.Err() == nil {
		nets := l.networks()
		ctx, stop := context.WithCancel(l.ctx)
		var running sync.WaitGroup
		l.startMDNS(ctx, &running, nets)
		blocked := true
		for nets.equal(l.networks()) && ctx.Err() == nil {
			if blocked { // a permission may be given at any moment
				finding := checkLAN(nets)
				l.notice(finding)
				blocked = finding.Health != Fine
			}
			pause(ctx, l.unhurried(interfacePoll), l.netsChanged)
		}
		stop()
		running.Wait()
	}
}

// startMDNS takes the networks a few at a time, because an announcement should
// fit one packet and a socket can join only so many interfaces.
func (l lan) startMDNS(ctx context.Context, running *sync.WaitGroup, nets networks) {
	if l.Idle { // on each network we would answer and hear our own queries
		nets = slices.DeleteFunc(slices.Clone(nets), func(on localNet) bool {
			return !on.defaultRoute && bridgeName.MatchString(on.iface.Name)
		})
	}
	for some := range slices.Chunk(nets, netsPerAnnouncement) {
		interfaces := some.multicastInterfaces()
		if len(interfaces) == 0 {
			continue
		}
		running.Go(func() { l.browse(ctx, interfaces, zeroconf.IPv4) })
		running.Go(func() { l.browse(ctx, interfaces, zeroconf.IPv6) })
		server, err := l.announce(l.addrsOn(some), interfaces)
		if err != nil {
			slog.Info("not announced by mDNS", "err", err)
			continue
		}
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

func (l lan) announce(addrs []ma.Multiaddr, interfaces []net.Interface) (*zeroconf.Server, error) {
	if len(addrs) == 0 {
		return nil, errNotListening
	}
	var text []string
	for _, addr := range addrs {
		text = append(text, addrPrefix+addr.String()+"/p2p/"+l.host.ID().String())
	}
	name := strings.ToLower(rand.Text())
	return zeroconf.RegisterProxy(name, mdnsService, mdnsDomain, unusedPort, name,
		[]string{ipOf(addrs[0]).String()}, text, interfaces)
}

// browse asks again sooner than the library would, since multicast is often
// lost, and also after a failure. An idle node mostly listens for those who turn up.
func (l lan) browse(ctx context.Context, interfaces []net.Interface, family zeroconf.IPType) {
	span := firstQueryGap
	longest := maxQueryGap
	if l.Idle {
		span = idleQueryGap
		longest = idleQueryGap
	}
	for ; ctx.Err() == nil; span = min(2*span, longest) {
		round, cancel := context.WithTimeout(ctx, span)
		if err := l.browseOnce(round, zeroconf.SelectIfaces(interfaces), zeroconf.SelectIPTraffic(family)); err != nil {
			slog.Debug("mDNS cannot browse", "err", err)
		}
		<-round.Done()
		cancel()
	}
}

func (l lan) browseOnce(ctx context.Context, options ...zeroconf.ClientOption) error {
	entries := make(chan *zeroconf.ServiceEntry)
	done := make(chan error)
	go func() { done <- zeroconf.Browse(ctx, mdnsService, mdnsDomain, entries, options...) }()
	for {
		select {
		case entry, open := <-entries:
			if !open {
				return <-done
			}
			l.heard(entry.Text)
		case err := <-done: // a Browse that cannot start leaves entries open
			return err
		}
	}
}

func (l lan) heard(text []string) {
	var addrs []ma.Multiaddr
	for _, line := range text {
		if value, isAddr := strings.CutPrefix(line, addrPrefix); isAddr {
			addrs = append(addrs, parseAddrs([]string{value})...)
		}
	}
	peers, _ := peer.AddrInfosFromP2pAddrs(addrs...) // none, from what is no announcement of ours
	for _, info := range peers {
		l.found(info.ID, ma.FilterAddrs(info.Addrs, manet.IsThinWaist))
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
		from := &net.UDPAddr{IP: l.ip().AsSlice()}
		to := &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: port}
		if !l.ip().Is4() {
			from = nil
			to = &net.UDPAddr{IP: net.ParseIP("ff02::fb"), Port: port, Zone: l.iface.Name}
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
