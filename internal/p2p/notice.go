package p2p

import (
	"maps"
	"slices"
	"strings"
)

// Health is how a check came out. The words are a promise to scripts.
type Health string

// The outcomes of a check.
const (
	Fine    Health = "ok"
	Warning Health = "warning" // some way of playing will not work
	Broken  Health = "failed"
)

// check is what a finding is about. Those that Diagnose reports are a promise to scripts.
type check string

const (
	listeningCheck   check = "listening"
	interfacesCheck  check = "interfaces"
	lanCheck         check = "multicast"
	relayCheck       check = "relay"
	onlineCheck      check = "online"
	clockCheck       check = "clock"
	natCheck         check = "nat"
	publicRelayCheck check = "public-relay"
	listingCheck     check = "listing"
	circuitCheck     check = "circuit"
)

// Finding is the outcome of one check.
type Finding struct {
	Check  check  `json:"check"`
	Health Health `json:"status"`
	Detail string `json:"detail"`
	Advice string `json:"advice,omitempty"`
}

// underWay marks a notice of something slow that has not failed.
const underWay Health = "under way"

// notice keeps the latest finding of a check, for as long as it is not fine.
func (n *Node) notice(f Finding) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if f.Health == Fine {
		delete(n.notices, f.Check)
	} else {
		n.notices[f.Check] = f
	}
}

func (n *Node) progress(c check, text string) { n.notice(Finding{c, underWay, text, ""}) }
func (n *Node) clearNotice(c check)           { n.notice(Finding{Check: c, Health: Fine}) }

// trouble gives what is known to be wrong with a check, if anything.
func (n *Node) trouble(c check) (Finding, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f, noticed := n.notices[c]
	return f, noticed && f.Health != underWay
}

// Notices are sentences about what is slow or not working at the moment.
func (n *Node) Notices() (sentences []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range slices.Sorted(maps.Keys(n.notices)) {
		sentences = append(sentences, n.notices[c].sentence())
	}
	return sentences
}

// Obstacle says what keeps this machine from reaching any table, if something does.
func (n *Node) Obstacle() (sentence string, found bool) {
	for _, c := range []check{relayCheck, onlineCheck, lanCheck} {
		if f, _ := n.trouble(c); f.Health == Broken && (c != lanCheck || !n.config.Far()) {
			return f.sentence(), true
		}
	}
	return "", false
}

func (f Finding) sentence() string {
	text := strings.ToUpper(f.Detail[:1]) + f.Detail[1:]
	if f.Health == underWay {
		return text
	}
	return strings.TrimSpace(text + ". " + f.Advice)
}
