package peernet

import "github.com/crypto-yahtzee/yahtzee/internal/safe"

// Config says where a node listens and how far it reaches.
type Config struct {
	Listen    []string `json:"listen,omitempty"` // multiaddrs; by default, every interface
	Port      int      `json:"-"`                // preferred, where Listen leaves the port open
	NoLAN     bool     `json:"no-lan,omitzero"`  // no mDNS
	Reach     `json:"-"`
	Bootstrap []string `json:"bootstrap,omitempty"` // for Online; by default, those of IPFS
	// Cache is the folder in which the servers of that network are remembered, if any.
	Cache string `json:"-"`

	// Beside are the matches that the node is to serve beside its own table. Each
	// is found at its own port, and goes only as far as its own reach.
	Beside []Place `json:"-"`
	// Idle says that nobody is waiting at a screen, so that the node can take its time.
	Idle bool `json:"-"`
}

// Place is where a match was played.
type Place struct {
	Reach
	Port int
}

// Reach says how far beyond the LAN a node goes. The zero value stays on it.
type Reach struct {
	// Online uses the public libp2p network, to meet and for its relays.
	Online bool `json:"online,omitzero"`
	// Relay is the address of a `yahtzee relay`, which does both.
	Relay string `json:"relay,omitempty"`
	// Witness dials and answers beyond the LAN with no third's help, as a witness and its players do.
	Witness bool `json:"witness,omitzero"`
	// Direct does the same for a table at a forwarded port. Address is that port, on the machine that has it.
	Direct  bool   `json:"direct,omitzero"`
	Address string `json:"address,omitempty"`
}

// Far reports whether anything outside the LAN may be contacted.
func (r Reach) Far() bool { return r != Reach{} }

// HasMeetingPlace reports whether a table's four words can find it from another network.
func (r Reach) HasMeetingPlace() bool { return r.Online || r.Relay != "" }

// Private is r without the public network, through which the way to a witness may lead too.
func (r Reach) Private() Reach {
	r.Witness = r.Witness && !r.Online
	r.Online = false
	return r
}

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
const Exposure = "Going online shows your IP address and your public key to the strangers who run the IPFS network, " +
	"and to those you play with. That key is in your chain files, and a relay sees which keys talk to each other. " +
	"Strangers can tell that you run this game, but learn no name, code, talk or move, and nothing of your home network."

// The settings that keep machines on one network apart.
const (
	MacPermission = "System Settings > Privacy & Security > Local Network"
	WindowsPrompt = "Windows Security > Firewall & network protection > Allow an app"
)

// Words says how far r goes.
func (r Reach) Words() string {
	switch {
	case r.Online:
		return "online"
	case r.Witness:
		return "through its witness"
	case r.Relay != "":
		return "through its relay"
	case r.Direct:
		return "by a forwarded port"
	}
	return "on the LAN"
}
