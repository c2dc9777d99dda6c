package main

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// delay holds back each packet between a host and its network, in both directions.
// Its bridge answers no ARP, or packets for the lab's own addresses would take that short cut.
func (l lab) delay(host, network string, by time.Duration) {
	near, far := openTap(host+"-a"), openTap(host+"-b")
	l.sh(`ip link add name %[1]s-slow up type bridge mcast_snooping 0; ip link set %[1]s-slow arp off
		ip link set %[1]s-%[2]s master %[1]s-slow
		ip link set %[1]s-a master %[1]s-slow up; ip link set %[1]s-b master %[2]s up`, host, network)
	go carry(near, far, by)
	go carry(far, near, by)
}

func openTap(name string) *os.File {
	fd, request := must(unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_CLOEXEC, 0)), must(unix.NewIfreq(name))
	request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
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
	})
}
