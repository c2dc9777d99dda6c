package protocol

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// tree is every chain that the entries of a file make. One honest file makes a
// single chain. Copies that are read together may part, and so may a cheat's.
type tree struct {
	opening *chain.Opening
	nodes   []*node // by step, the root first
	byPrev  map[chain.Hash][]located

	// latest is where each seat signed last, until it is found on two branches.
	latest [chain.MaxPlayers]signature
	cheats Seats
	first  *accusation
}

// node is a state on some chain, and the sound entries that were signed in it.
type node struct {
	ballot
	parent   *node
	via      Step // from the parent
	children []*node
}

type signature struct {
	at   *node
	line int
}

// accusation is a proof of cheating, which is whole once provedIn has been signed.
type accusation struct {
	Problem
	soundTo  *node
	provedIn int
}

// growTree follows every way in which a step closes, past any fault, since a
// cheat must not be able to hide how a match ended. The entries are by step and seat.
func growTree(root *State, entries []located) *tree {
	t := &tree{opening: root.opening, nodes: []*node{{ballot: ballot{state: root}}}, byPrev: map[chain.Hash][]located{}}
	for _, e := range entries {
		t.byPrev[e.Prev] = append(t.byPrev[e.Prev], e)
	}
	for i := 0; i < len(t.nodes); i++ { //nolint:intrange // the list grows as it is walked
		n := t.nodes[i]
		twins := t.judgeEntries(n)
		for _, way := range n.complete() {
			step := n.close(way)
			t.addChild(n, step)
			if len(twins) > 0 {
				t.followTwins(n, step, twins)
			}
		}
	}
	return t
}

func (t *tree) addChild(parent *node, step Step) {
	child := &node{ballot: ballot{state: step.After}, parent: parent, via: step}
	parent.children = append(parent.children, child)
	t.nodes = append(t.nodes, child)
}

// judgeEntries fills a node's ballot. It gives the twins: entries that would be
// sound, had their seat not signed another for the same way.
func (t *tree) judgeEntries(n *node) (twins map[chain.Hash]chain.Signed) {
	for _, e := range t.byPrev[n.state.Head] {
		if !n.concerns(e.Signed) {
			continue
		}
		if fault := n.add(e.Signed); fault != nil {
			t.accuse(accusation{Problem{fault.Reason, e.line, fault.Step, fault.Seat}, n, e.Step})
			if len(fault.Proof) > 1 {
				if twins == nil {
					twins = map[chain.Hash]chain.Signed{}
				}
				twins[e.ID()] = e.Signed
			}
		}
		t.keepToOneChain(n, e)
	}
	return twins
}

// keepToOneChain accuses a seat whose last entry was on another branch than n.
func (t *tree) keepToOneChain(n *node, e located) {
	last := t.latest[e.Seat]
	t.latest[e.Seat] = signature{n, e.line}
	if last.at == nil || t.cheats.Has(e.Seat) {
		return
	}
	if parting := last.at.partingFrom(n); parting != last.at {
		step := parting.state.Step
		reason := fmt.Sprintf("%s signed on two branches of the match after they had parted in step %d, "+
			"which is how one goes back to play for another ending", t.opening.Name(e.Seat), step)
		t.accuse(accusation{Problem{reason, max(last.line, e.line), step, e.Seat}, parting, e.Step})
	}
}

func (t *tree) accuse(a accusation) {
	t.cheats |= SeatsOf(a.Seat)
	if t.first == nil || cmp.Or(a.provedIn-t.first.provedIn, a.Seat-t.first.Seat) < 0 {
		t.first = &a
	}
}

// partingFrom gives the last node that is on the way to both n and other.
func (n *node) partingFrom(other *node) *node {
	for n != other {
		if n.state.Step > other.state.Step {
			n = n.parent
		} else {
			other = other.parent
		}
	}
	return n
}

// match gives the chain that leads to n.
func (n *node) match() Match {
	m := Match{Opening: n.state.opening, State: n.state}
	for ; n.parent != nil; n = n.parent {
		m.Steps = append(m.Steps, n.via)
	}
	slices.Reverse(m.Steps)
	return m
}

// trunk is the last node before the chains part, or else the end of the only one.
func (t *tree) trunk() *node {
	n := t.nodes[0]
	for len(n.children) == 1 {
		n = n.children[0]
	}
	return n
}

// endings are the sealed ends of all branches.
func (t *tree) endings() (sealed []*node) {
	for _, n := range t.nodes {
		if n.state.Phase == Sealed {
			sealed = append(sealed, n)
		}
	}
	return sealed
}

// honestEnd is as far as the seats that are not out got together. A drop that only
// cheats signed takes nobody's seat.
func (t *tree) honestEnd(out Seats) *node {
	var tips []*node
	for seat, last := range t.latest {
		if last.at != nil && !out.Has(seat) {
			tips = append(tips, last.at)
		}
	}
	// Tips that lie on the way to another part from nobody.
	all := slices.Clone(tips)
	tips = slices.DeleteFunc(tips, func(n *node) bool {
		return slices.ContainsFunc(all, func(other *node) bool { return other != n && n.partingFrom(other) == n })
	})
	end := append(tips, t.nodes[0])[0]
	for _, tip := range tips {
		end = end.partingFrom(tip)
	}
	for parted := len(tips) > 0 && end != tips[0]; !parted; {
		i := slices.IndexFunc(end.children, func(c *node) bool { return c.via.Dropped() == 0 || c.state.Seated&^out != 0 })
		if i < 0 {
			break
		}
		end = end.children[i]
	}
	return end
}
