package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// meetFriends remembers the others once their accepts have proved their keys.
func (m *match) meetFriends() {
	if m.met || m.standing.Match.State.Phase == protocol.Accepting {
		return
	}
	m.met = true
	var strangers []Person
	for _, p := range m.people {
		if p.Bot == "" && (p.Relation == profile.Stranger || p.Relation == profile.Impostor) {
			strangers = append(strangers, p)
		}
	}
	if len(strangers) == 0 {
		return
	}
	m.t.complain(m.t.config.Profile.ChangeFriends(func(friends *profile.Friends) error {
		for _, p := range strangers {
			friends.Meet(p.Name, p.Key)
		}
		return nil
	}))
	m.t.circle, _ = m.t.config.Profile.Circle() // a failure was reported just above
}

// conclude notes how the match has ended, if it has.
func (m *match) conclude() {
	s, ending := m.standing, m.record.Ending
	sealed := s.Match.State.Phase == protocol.Sealed
	switch {
	case s.Mine == 0:
	case s.Fault != nil:
		ending = profile.Cheated
	case s.Ousted:
		ending = profile.Dropped
	case sealed && s.Settled:
		ending = profile.Complete
	case sealed && ending != profile.Complete:
		ending = profile.Undelivered
	}
	if ending != m.record.Ending {
		m.record.Ending, m.recordStale = ending, true
	}
	if sealed && !m.ended {
		m.ended = true
		m.file.DropSpare()
		m.t.matches++
		for _, seat := range s.Match.State.Winners().List() {
			m.t.wins[m.people[seat].Key]++
		}
		m.prepareRematch()
	}
}

// checkRecord has the record saved again if a member can be found in a new way.
func (m *match) checkRecord() {
	for key, saved := range m.record.Addrs {
		if slices.ContainsFunc(m.t.node.AddrsOf(key), func(addr string) bool { return !slices.Contains(saved, addr) }) {
			m.recordStale = true
		}
	}
	if !maps.Equal(m.record.Points, m.mesh.MeetingPoints()) {
		m.recordStale = true
	}
}

func (m *match) saveRecord() {
	m.recordStale = false
	if node := m.t.node; node != nil {
		m.record.Reach = cmp.Or(m.t.config.Network.Reach, m.record.Reach)
		m.record.Port, m.record.Addrs = node.Port(), map[chain.Key][]string{}
		m.record.Points = m.mesh.MeetingPoints()
		for _, key := range m.machines(m.meta.Everyone() &^ m.standing.Mine) {
			m.record.Addrs[key] = node.AddrsOf(key)
		}
	}
	m.t.complain(m.file.SaveRecord(m.record))
}
