package main

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"golang.org/x/sys/unix"
)

// delay holds back each packet between a host and its network, in both directions.
// Its bridge answers no ARP, or packets for the lab's own addresses would take that short cut.
func (l lab) delay(host, network string, by time.Duration) {
	near, far := openDevice(host+"-a", unix.IFF_TAP), openDevice(host+"-b", unix.IFF_TAP)
	l.sh(`ip link add name %[1]s-slow up type bridge mcast_snooping 0; ip link set %[1]s-slow arp off
		ip link set %[1]s-%[2]s master %[1]s-slow
		ip link set %[1]s-a master %[1]s-slow up; ip link set %[1]s-b master %[2]s up`, host, network)
	go carry(near, far, by)
	go carry(far, near, by)
}

// tunnel joins two hosts, at the addresses that it is given, as a VPN does: point to point, with no multicast.
func (l lab) tunnel(addresses map[string]string) {
	var ends []*os.File
	for host, address := range addresses {
		ends = append(ends, openDevice("vpn0", unix.IFF_TUN))
		l.sh(`ip link set vpn0 netns %[1]s; ip -n %[1]s link set vpn0 multicast off up
			ip -n %[1]s addr add %[2]s/32 dev vpn0; ip -n %[1]s route add 100.64.0.0/10 dev vpn0`, host, address)
	}
	go carry(ends[0], ends[1], 0)
	go carry(ends[1], ends[0], 0)
}

func openDevice(name string, kind uint16) *os.File {
	fd, request := must(unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_CLOEXEC, 0)), must(unix.NewIfreq(name))
	request.SetUint16(kind | unix.IFF_NO_PI)
	if err := unix.IoctlIfreq(fd, unix.TUNSETIFF, request); err != nil {
		panic(err)
	}
	return os.NewFile(uintptr(fd), name)
}

func carry(from, to *os.File, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	wire := make(chan packet, 10000)
	go func() {
		for p := range wire {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // a wire may lose a packet
		}
	}()
	buffer := make([]byte, 1<<16)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		wire <- packet{slices.Clone(buffer[:n]), time.Now().Add(delay)}
	}
}

func TestARoundTripOf600Milliseconds(t *testing.T) {
	needTaps(t)
	isolated(t, func(l lab) {
		ada, bob := l.pair("10.0.0.1/24", "10.0.0.2/24")
		l.delay("bob", "lan", 300*time.Millisecond)
		host := ada.auto("host", "--game", "plinko")
		code := host.await("invite").Code
		bob.expect(0, `"host":"Ada"`, "join", "--json")
		finish(t, host, bob.auto("join", code))
	})
}

func needTaps(t *testing.T) {
	file, err := os.OpenFile("/dev/net/tun", os.O_RDWR, 0)
	need(t, "tap devices", err)
	file.Close()
}

var (
	dhtServers = flag.Int("dht-servers", 40, "the size of the DHT in TestMeetingOnALargerDHT")
	dhtSearch  = flag.Duration("dht-search", 0, "for how long a guest there first looks for a table that there is not")
	dhtDead    = flag.Int("dht-dead", 0, "the percentage of those servers that never answer")
)

// The guest starts as soon as the host has a code, when nothing is published yet.
func TestMeetingOnALargerDHT(t *testing.T) {
	needTaps(t)
	isolated(t, func(l lab) {
		const firstPort = 5000
		ada, bob := l.internet(changesPorts)
		l.delay("adar", "wan", 25*time.Millisecond)
		l.delay("bobr", "wan", 25*time.Millisecond)
		public := l.publicNetwork(*dhtServers, firstPort)
		l.sh("nft 'table inet dead { chain in { type filter hook input priority 0; th dport %d-%d drop; }; }'",
			firstPort+*dhtServers*(100-*dhtDead)/100, firstPort+*dhtServers)

		if *dhtSearch > 0 {
			lost := newPlayer(t, "Cleo", "bob").auto("join", append(public.flags, invite.NewCode().String())...)
			time.Sleep(*dhtSearch) // which is what is measured
			lost.kill()
			t.Logf("a search of %v made %d connections", *dhtSearch, public.connections.Swap(0))
		}

		host := ada.auto("host", append(public.flags, "--game", "plinko", "--pace", "100ms")...)
		code, began := host.await("invite").Code, time.Now()
		guest := bob.auto("join", append(public.flags, code)...)
		guest.await("started")
		t.Logf("with %d servers the guest was in after %v", *dhtServers, time.Since(began).Round(100*time.Millisecond))
		for range 8 {
			guest.await("ball")
		}
		connections := 0
		for _, server := range public.servers {
			connections += len(server.Host().Network().Conns())
		}
		t.Logf("peak memory: host %.0f MB, guest %.0f MB; both together hold %d connections",
			megabytes(host.cmd, "VmHWM:"), megabytes(guest.cmd, "VmHWM:"), connections)
		finish(t, host, guest)
		t.Logf("the two made %d connections", public.connections.Load())
		if refused := public.refused.Load(); refused > 0 {
			t.Errorf("%d connections were refused", refused)
		}
	})
}
