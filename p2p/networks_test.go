package p2p

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"syscall"
	"testing"

	ma "github.com/multiformats/go-multiaddr"
)

const (
	unplugged = net.FlagUp
	plugged   = net.FlagUp | net.FlagRunning
)

func machine(defaultRoute string) (nets networks) {
	made, madeUp := net.HardwareAddr{0x3c, 0, 0, 0, 0, 1}, net.HardwareAddr{0x02, 0, 0, 0, 0, 1}
	for _, i := range []struct {
		name     string
		flags    net.Flags
		hardware net.HardwareAddr
		addrs    []string
	}{
		{"lo", plugged, nil, []string{"127.0.0.1/8"}},
		{"eth0", unplugged, made, []string{"169.254.3.3/16"}},
		{"docker0", plugged, madeUp, []string{"172.17.0.1/16"}},
		{"vpn", plugged, nil, []string{"10.8.0.6/24"}},
		{"wifi", plugged, made, []string{"fe80::5/64", "2001:2::5/64", "2001:2::6/64", "192.168.1.10/24"}},
	} {
		var prefixes []netip.Prefix
		for _, addr := range i.addrs {
			prefixes = append(prefixes, netip.MustParsePrefix(addr))
		}
		nets = append(nets, networksOf(net.Interface{Name: i.name, Flags: i.flags, HardwareAddr: i.hardware}, prefixes, i.name == defaultRoute)...)
	}
	return nets.ranked()
}

func TestTheLikeliestNetworkComesFirst(t *testing.T) {
	for defaultRoute, want := range map[string]string{
		"wifi": "[192.168.1.10 2001:2::5 10.8.0.6 172.17.0.1 2001:2::6 fe80::5 127.0.0.1]",
		"":     "[192.168.1.10 2001:2::5 10.8.0.6 172.17.0.1 2001:2::6 fe80::5 127.0.0.1]",
		"vpn":  "[10.8.0.6 192.168.1.10 2001:2::5 172.17.0.1 2001:2::6 fe80::5 127.0.0.1]",
	} {
		var got []netip.Addr
		for _, l := range machine(defaultRoute) {
			got = append(got, l.ip())
		}
		if fmt.Sprint(got) != want {
			t.Errorf("with the default route on %q: %v", defaultRoute, got)
		}
	}
}

func addrs(texts ...string) []ma.Multiaddr { return parseAddrs(texts) }

func TestAPeersAddressOnOurSubnetIsKeptAndTriedFirst(t *testing.T) {
	nets, b, friend := machine("wifi"), newBook(), addrs("/ip4/192.168.1.11/tcp/1")
	b.add([32]byte{}, friend, true, nets)
	for i := range 2 * maxKnownAddrs {
		b.add([32]byte{}, addrs("/ip4/172.17.0.1/tcp/1", fmt.Sprintf("/ip4/10.%d.0.1/tcp/1", 10+i)), true, nets)
	}
	if kept := b.addrs([32]byte{}); len(kept) != maxKnownAddrs || !kept[0].Equal(friend[0]) {
		t.Errorf("kept %v", kept)
	}
}

func TestOnlyIPv4TellsOfANAT(t *testing.T) {
	seen := addrs("/ip6/2001:2::5/tcp/4001", "/ip4/192.0.0.100/tcp/50123")
	if f := judgeNAT(machine("wifi"), 4001, seen); f.Detail != "behind a NAT at 192.0.0.100 that changes ports, so hole punching may fail" {
		t.Errorf("%+v", f)
	}
}

// macOS reports a missing Local Network permission as an unreachable host.
func TestAMacWithoutThePermissionIsToldTheSetting(t *testing.T) {
	denied := &net.OpError{Op: "write", Err: syscall.EHOSTUNREACH}
	n := &node{notices: notices{latest: map[Topic]Finding{}}}
	n.notice(judgeMulticast("darwin", denied))
	obstacle, _ := n.Obstacle()
	const want = "This Mac keeps the game off the local network, for links too. In System Settings > Privacy & Security > " +
		"Local Network, allow the terminal, or yahtzee itself if launchd starts it. Then start it again."
	if obstacle != want || !slices.Equal(n.Notices(), []string{want}) {
		t.Errorf("%q, %q", obstacle, n.Notices())
	}
	if f := judgeMulticast("linux", denied); f.Advice != "Use the link." {
		t.Errorf("elsewhere: %+v", f)
	}
}
