package peernet

import "github.com/crypto-yahtzee/yahtzee/internal/safe"

// Config says where a node listens and how far it reaches.
type Config struct {
	Listen []string // multiaddrs; by default, every interface
	Port   int      // preferred, where Listen leaves the port open
	NoLAN  bool     // no mDNS
	Reach
	Bootstrap []string // for Online; by default, libp2p's public peers
}

// Reach says how far beyond the LAN a node goes. The zero value stays on it.
type Reach struct {
	// Online uses the public libp2p network, to meet and for its relays.
	Online bool `json:"online,omitzero"`
	// Relay is the address of a `yahtzee relay`, which does both.
	Relay string `json:"relay,omitempty"`
}

// Far reports whether anything outside the LAN may be contacted.
func (r Reach) Far() bool { return r != Reach{} }

// Flags gives the command-line flags that ask for r, each after a space.
func (r Reach) Flags() (flags string) {
	if r.Online {
		flags = " --online"
	}
	if r.Relay != "" {
		flags += " --relay " + safe.Line(r.Relay)
	}
	return flags
}

// Exposure is what a player should be told, once, before going online.
const Exposure = "Going online shows your IP address and your public key to the strangers who run the public libp2p network, " +
	"and to those you play with. That key is in your chain files, and a relay sees which keys talk to each other. " +
	"Strangers can tell that you run this game, but learn no name, code, talk or move, and nothing of your home network."

// The settings that keep machines on one network apart.
const (
	MacPermission = "System Settings > Privacy & Security > Local Network"
	WindowsPrompt = "Windows Security > Firewall & network protection > Allow an app"
)
