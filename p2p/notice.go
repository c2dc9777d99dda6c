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

// Topic is what a finding is about. Those that Diagnose reports are a promise to scripts.
type Topic string

const (
	listeningCheck   Topic = "listening"
	interfacesCheck  Topic = "interfaces"
	lanCheck         Topic = "multicast"
	relayCheck       Topic = "relay"
	onlineCheck      Topic = "online"
	clockCheck       Topic = "clock"
	natCheck         Topic = "nat"
	publicRelayCheck Topic = "public-relay"
	listingCheck     Topic = "listing"
	circuitCheck     Topic = "circuit"
)

// Finding is the outcome of one check.
type Finding struct {
	Check  Topic  `json:"check"`
	Health Health `json:"status"`
	Detail string `json:"detail"`
	Advice string `json:"advice,omitempty"`
}

// underWay marks a notice of something slow that has not failed.
const underWay Health = "under way"

// notice keeps the latest finding of a Topic, for as long as it is not fine.
func (n *node) notice(f Finding) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if f.Health == Fine {
		delete(n.notices, f.Check)
	} else {
		n.notices[f.Check] = f
	}
}

func (n *node) progress(c Topic, text string) { n.notice(Finding{c, underWay, text, ""}) }
func (n *node) clearNotice(c Topic)           { n.notice(Finding{Check: c, Health: Fine}) }

// trouble gives what is known to be wrong with a Topic, if anything.
func (n *node) trouble(c Topic) (Finding, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f, noticed := n.notices[c]
	return f, noticed && f.Health != underWay
}

func (n *node) Notices() (sentences []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range slices.Sorted(maps.Keys(n.notices)) {
		sentences = append(sentences, n.notices[c].sentence())
	}
	return sentences
}

func (n *node) Obstacle() (sentence string, found bool) {
	for _, c := range []Topic{relayCheck, onlineCheck, lanCheck} {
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
