package p2p

import (
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	relaypb "github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/pb"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// This file turns the errors of libraries into what a player can act on. Where
// libp2p gives an error no type, its text is matched, and a test pins that.

const setTheClock = "Set the date, time and time zone of this machine."

var (
	clockIsFast = Finding{clockCheck, Warning,
		"this machine's clock is far ahead of the relay's, which can stop connections", setTheClock}

	noPublicRelay = Finding{
		publicRelayCheck, Warning, "no public relay has room, so only friends who can reach this machine directly will " +
			"get through",
		"Its address is now listed for them. Still trying; a relay of your own (--relay) does without.",
	}
	notListed = Finding{
		listingCheck, Warning, "the public network is slow to take our address",
		"Still trying. The link does not need it, nor does a relay of your own (--relay).",
	}
)

func judgeMulticast(system string, err error) Finding {
	switch {
	case err == nil:
		return Finding{Check: lanCheck, Health: Fine}
	case system == "darwin" && errors.Is(err, syscall.EHOSTUNREACH):
		return Finding{
			lanCheck, Broken, "this Mac keeps the game off the local network, for links too",
			"In " + peernet.MacPermission + ", allow the terminal, or yahtzee itself if launchd starts it. Then start it again.",
		}
	case errors.Is(err, syscall.EPERM):
		return Finding{lanCheck, Warning, "a firewall on this machine keeps tables from being found",
			"Let UDP port 5353 through it, or use the link."}
	}
	return Finding{lanCheck, Warning, "this network has no multicast, so tables cannot be found", "Use the link."}
}

func judgeRelay(err error) Finding {
	if isFull(err) {
		return Finding{
			relayCheck, Warning, fmt.Sprintf("the relay is full: it holds %d players, and %d from one address",
				relayReservations, relayPlacesPerHome),
			"You can still join a table, but nobody can reach one here until a place is free.",
		}
	}
	_, connected := errors.AsType[client.ReservationError](err)
	if connected && mentions(err, "not supported", "PERMISSION_DENIED") {
		return Finding{relayCheck, Broken, "the peer at the relay's address does not relay for us",
			"Use the address that `yahtzee relay` prints."}
	}
	detail, advice := whyNoAnswer(err)
	return Finding{relayCheck, Broken, "the relay " + detail, advice}
}

// judgeBootstrap does not blame this machine for peers that may be gone for good.
func judgeBootstrap(err error, remembersServers bool) Finding {
	const otherWays = "Use a way of your own: `yahtzee host --help` lists them. Or give --bootstrap the address of any IPFS node."
	switch {
	case unroutable(err):
		return Finding{onlineCheck, Broken, "this machine has no route to the public network", "Connect to the internet."}
	case clocksDisagree(err):
		return Finding{onlineCheck, Broken, "the public network " + disagreeAboutTime, setTheClock}
	case remembersServers:
		return Finding{
			onlineCheck, Broken, "no bootstrap peer of the public network answers, nor any server that this machine has met there",
			"Check the internet connection and the firewall. " + otherWays,
		}
	}
	return Finding{
		onlineCheck, Broken, "no bootstrap peer of the public network answers, and this machine has never been online, so it knows no other way in",
		"If the internet works here, those peers may be gone. " + otherWays,
	}
}

const disagreeAboutTime = "and this machine disagree about the time: one of the clocks is over an hour out"

func clocksDisagree(err error) bool {
	return mentions(err, "expired or is not yet valid", "bad certificate")
}

// whyNoAnswer completes a sentence about a relay that could not be dialled.
func whyNoAnswer(err error) (detail, advice string) {
	const usualAdvice = "Check its address, that `yahtzee relay` is running there, and that its port is open for TCP and UDP."
	_, impostor := errors.AsType[sec.ErrPeerIDMismatch](err)
	switch {
	case impostor:
		return "has another identity than its address says", "Ask for its address again: the part after /p2p/ has changed."
	case clocksDisagree(err):
		return disagreeAboutTime, setTheClock
	case isRefused(err):
		return "refuses the connection: nothing listens at that port", usualAdvice
	case errors.Is(err, swarm.ErrNoGoodAddresses):
		return "has a name that cannot be looked up",
			"Check this machine's internet connection and DNS, and the spelling of the name."
	case unroutable(err):
		return "cannot be reached: this machine has no route to its address",
			"Connect to the internet. If the address is /ip6 and you have no IPv6, ask for an /ip4 one."
	}
	return "does not answer", usualAdvice
}

// unroutable reports whether every dial failed before a packet left.
func unroutable(err error) bool {
	dial, ok := errors.AsType[*swarm.DialError](err)
	if !ok {
		return false
	}
	for _, attempt := range dial.DialErrors {
		if isTCP(attempt.Address) && !errors.Is(attempt.Cause, syscall.ENETUNREACH) &&
			!errors.Is(attempt.Cause, syscall.EADDRNOTAVAIL) {
			return false
		}
	}
	return errors.Is(err, syscall.ENETUNREACH) || errors.Is(err, syscall.EADDRNOTAVAIL)
}

func isFull(err error) bool {
	return mentions(err, relaypb.Status_RESERVATION_REFUSED.String(), relaypb.Status_RESOURCE_LIMIT_EXCEEDED.String())
}

// expiredOnArrival reports whether a reservation was granted, and thrown away by
// libp2p because our clock is past its end.
func expiredOnArrival(err error) bool { return mentions(err, "expiration date in the past") }

func mentions(err error, phrases ...string) bool {
	for _, phrase := range phrases {
		if err != nil && strings.Contains(err.Error(), phrase) {
			return true
		}
	}
	return false
}
