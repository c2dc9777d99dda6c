package p2p

import (
	"maps"
	"slices"
	"strings"
	"sync"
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

// notices are what is slow or not working at the moment.
type notices struct {
	mu     sync.Mutex
	latest map[Topic]Finding
}

// notice keeps the latest finding of a Topic, for as long as it is not fine.
func (n *notices) notice(f Finding) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if f.Health == Fine {
		delete(n.latest, f.Check)
	} else {
		n.latest[f.Check] = f
	}
}

func (n *notices) progress(c Topic, text string) { n.notice(Finding{c, underWay, text, ""}) }
func (n *notices) clearNotice(c Topic)           { n.notice(Finding{Check: c, Health: Fine}) }

// trouble gives what is known to be wrong with a Topic, if anything.
func (n *notices) trouble(c Topic) (Finding, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f, noticed := n.latest[c]
	return f, noticed && f.Health != underWay
}

func (n *notices) Notices() (sentences []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range slices.Sorted(maps.Keys(n.latest)) {
		sentences = append(sentences, n.latest[c].sentence())
	}
	return sentences
}

func (n *node) Obstacle() (sentence string, found bool) {
	for _, c := range []Topic{relayCheck, onlineCheck, lanCheck} {
		if f, _ := n.trouble(c); f.Health == Broken && (c != lanCheck || !n.Far()) {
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
