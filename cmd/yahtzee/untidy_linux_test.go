package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pair puts Ada and Bob on one network.
func (l lab) pair(adasAddrs, bobsAddrs string) (ada, bob *player) {
	l.plug("ada", "lan", strings.Fields(adasAddrs)...)
	l.plug("bob", "lan", strings.Fields(bobsAddrs)...)
	return newPlayer(l.t, "Ada", "ada"), newPlayer(l.t, "Bob", "bob")
}

// byCodeAndByLink plays one match with the words, and one with the link and no mDNS.
func byCodeAndByLink(t *testing.T, ada, bob *player) {
	t.Helper()
	host, guest := meet(ada, bob, nil)
	finish(t, host, guest)
	host = ada.auto("host", "--no-lan", "--game", "plinko")
	finish(t, host, bob.auto("join", "--no-lan", host.await("invite").Link))
}

// containers gives a host a live network for each address, ahead of any that it gets later.
func (l lab) containers(host string, addrs []string) {
	script := []string{}
	for i, addr := range addrs {
		script = append(script, fmt.Sprintf("link add c%[1]d up type veth peer name v%[1]d\nlink set v%[1]d up\naddr add %[2]s dev c%[1]d", i, addr))
	}
	l.sh("ip netns add %[1]s; ip -n %[1]s link set lo up; ip -n %[1]s -batch - <<EOF\n%[2]s\nEOF", host, strings.Join(script, "\n"))
}

func TestLaptopsFullOfContainers(t *testing.T) {
	for name, c := range map[string]struct{ pattern, gateway string }{
		"no-default-route":    {"10.%d.0.1/16", ""},
		"that-are-no-gateway": {"10.%d.7.7/16", "192.168.1.1"},
	} {
		t.Run(name, func(t *testing.T) {
			isolated(t, func(l lab) {
				var addrs []string
				for i := range 24 { // more than one socket can join for multicast
					addrs = append(addrs, fmt.Sprintf(c.pattern, i))
				}
				l.containers("ada", addrs)
				l.containers("bob", addrs[:12])
				ada, bob := l.pair("192.168.1.10/24", "192.168.1.11/24")
				if c.gateway != "" {
					l.sh("ip -n ada route add default via %[1]s; ip -n bob route add default via %[1]s", c.gateway)
				}
				byCodeAndByLink(t, ada, bob)
			})
		})
	}
}

// Nothing tells the friend's network from the others, and a VPN has the default route.
func TestTheCodeWorksOnTheUnlikeliestOfManyNetworks(t *testing.T) {
	isolated(t, func(l lab) {
		var addrs []string
		for i := range 30 {
			addrs = append(addrs, fmt.Sprintf("10.%d.7.7/16", i))
		}
		l.containers("ada", addrs)
		ada, bob := l.pair("192.168.1.1/24", "192.168.1.11/24")
		l.sh("ip -n ada route add default via 10.0.0.1; ip -n bob route add default via 192.168.1.254")
		host, guest := meet(ada, bob, nil)
		finish(t, host, guest)
	})
}

func TestABareCable(t *testing.T) {
	isolated(t, func(l lab) {
		l.plug("bob", "other", "fe80::c/64") // the first interface to try is the wrong one
		ada, bob := l.pair("fe80::a/64", "fe80::b/64")
		byCodeAndByLink(t, ada, bob)
		ada.expect(0, "ok      interfaces: fe80::a", "doctor")
	})
}

func TestTwoTerminalsWithNoNetwork(t *testing.T) {
	isolated(t, func(l lab) {
		l.sh("ip link set lo multicast off")
		host, guest := meet(newPlayer(t, "Ada", ""), newPlayer(t, "Bob", ""), nil, "--game", "plinko")
		finish(t, host, guest)
	})
}

func TestAnInterfaceThatComesUpLate(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.pair("10.0.0.1/24", "10.0.0.2/24")
		l.sh("ip -n ada link set lan down")
		host := ada.auto("host", "--players", "3")
		code := host.await("invite").Code
		host.awaitSaid("No network is connected")
		l.sh("ip -n ada link set lan up")
		link := host.await("link").Link
		finish(t, host, bob.auto("join", code), newPlayer(t, "Cleo", "bob").auto("join", "--no-lan", link))
	})
}

func TestNoIPv6(t *testing.T) {
	for name, takeAway := range map[string]func(lab, *player){
		"in-the-kernel": func(_ lab, p *player) { p.program = []string{"without-ipv6", "yahtzee"} },
		"by-a-small-mtu": func(l lab, p *player) {
			l.sh("ip -n %[1]s link set lan mtu 1200; ip link set %[1]s-lan mtu 1200", p.host)
		},
	} {
		t.Run(name, func(t *testing.T) {
			isolated(t, func(l lab) {
				ada, bob := l.pair("10.0.0.1/24", "10.0.0.2/24")
				takeAway(l, ada)
				takeAway(l, bob)
				byCodeAndByLink(t, ada, bob)
				ada.expect(0, "ok      multicast", "doctor")

				host := ada.auto("host")
				host.await("invite")
				host.signal(os.Interrupt)
				if err := host.wait(); exitStatus(err) != 130 {
					t.Errorf("after a signal: %v", err)
				}
			})
		})
	}
}

func init() { programs["without-ipv6"] = withoutIPv6 }

// withoutIPv6 runs a command for which socket(AF_INET6) fails.
func withoutIPv6() {
	const load, equals, give = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	const call, firstArgument = 0, 16
	filter := []unix.SockFilter{
		{Code: load, K: call},
		{Code: equals, K: unix.SYS_SOCKET, Jf: 3},
		{Code: load, K: firstArgument},
		{Code: equals, K: unix.AF_INET6, Jf: 1},
		{Code: give, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EAFNOSUPPORT)},
		{Code: give, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		panic(errno)
	}
	panic(syscall.Exec(must(exec.LookPath(os.Args[1])), os.Args[1:], os.Environ()))
}

func TestAGuestOutwaitsASleepingHostButNotADeadOne(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.pair("10.0.0.1/24", "10.0.0.2/24")
		host, guest := meet(ada, bob, nil, "--players", "3")
		guest.awaitSaid("At the table now")
		host.signal(syscall.SIGSTOP)
		guest.awaitSaid("may be asleep")
		host.signal(syscall.SIGCONT)
		finish(t, host, guest, newPlayer(t, "Cleo", "bob").auto("join", host.seen[0].Code))

		host, guest = meet(ada, bob, nil, "--players", "3")
		guest.awaitSaid("At the table now")
		host.kill()
		guest.awaitSaid("the host has left")
	})
}
