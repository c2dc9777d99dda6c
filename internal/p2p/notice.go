package p2p

import (
	"maps"
	"slices"
	"time"
)

// notice sets what a player should know about one topic, or clears it.
func (n *Node) notice(topic, text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.notices[topic] = text; text == "" {
		delete(n.notices, topic)
	}
}

// Notices are sentences about what is slow or not working at the moment.
func (n *Node) Notices() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Sorted(maps.Values(n.notices))
}

// stage shows that something slow is under way, and advice once it has taken
// too long. Calling the result clears either.
func (n *Node) stage(topic, progress, advice string) (done func()) {
	n.notice(topic, progress)
	timer := time.AfterFunc(stagePatience, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		if n.notices[topic] == progress {
			n.notices[topic] = advice
		}
	})
	return func() {
		timer.Stop()
		n.notice(topic, "")
	}
}
