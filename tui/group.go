package tui

import (
	"cmp"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
)

// groupMenu is what any member can change of a group.
type groupMenu struct {
	*seasonScreen
	id chain.Hash
}

func (s *seasonScreen) manage(id chain.Hash) {
	s.a.push(&optionsScreen{a: s.a, place: "your group", options: groupMenu{s, id}.options})
}

func (m groupMenu) options() []option {
	g, _ := m.group()
	action := func(label, about string, do func()) option { return option{label, "", func(int) { do() }, about} }
	options := []option{
		action("Name the group", "It is "+cmp.Or(g.Name, "unnamed")+". Every member sees the name.", func() { m.askName(g) }),
		action("Begin a new season", fmt.Sprintf("The table of season %d is kept.", g.Season), func() { m.askSeason(g) }),
	}
	if g.Way.Reach.Far() || g.Way.Listen != nil || g.Way.NoLAN {
		about := "You meet " + g.Way.Words() + ". This forgets that, for you alone."
		options = append(options, action("Meet on this network", about, m.forgetWay))
	}
	for _, member := range g.Others() {
		options = append(options, action("Remove "+member.Name, "Their key is "+m.a.keyOf(member.Key)+".", func() {
			m.askRemove(member.Key, "Remove "+member.Name+" from the group, for everyone? Their matches stay in the table.")
		}))
	}
	return append(options, action("Leave the group", "Its matches stay in your history.", func() {
		m.askRemove(g.Self, "Leave the group? To come back you need the four words of its table.")
	}))
}

// changed goes back to the table, which then shows what came of a change.
func (m groupMenu) changed(err error) {
	m.a.report(err)
	if err == nil {
		m.a.back()
		m.open(m.id)
	}
}

func (m groupMenu) askName(g group.Group) {
	m.a.askName("The group's name", g.Name, func(name string) error {
		err := m.a.Profile.ChangeGroup(m.id, func(saved *group.Group) error { return saved.Rename(name) })
		if err == nil {
			m.changed(nil)
		}
		return err
	})
}

func (m groupMenu) askSeason(g group.Group) {
	m.a.ask(fmt.Sprintf("End season %d for everyone, and begin the next?", g.Season), "cancel",
		choice{hint{"y", "begin it"}, func() { m.changed(history.BeginSeason(m.a.Profile, g)) }})
}

func (m groupMenu) askRemove(key chain.Key, question string) {
	m.a.ask(question, "cancel", choice{hint{"y", "yes"}, func() { m.changed(m.a.Profile.RemoveMember(m.id, key)) }})
}

func (m groupMenu) forgetWay() {
	m.a.ask("Forget how you meet? Flags on `yahtzee again` set it anew.", "cancel",
		choice{hint{"y", "forget it"}, func() {
			m.changed(m.a.Profile.ChangeGroup(m.id, func(saved *group.Group) error {
				saved.Way = group.Way{Port: saved.Way.Port}
				return nil
			}))
			if _, atHome := m.a.stack[0].(*homeScreen); atHome {
				m.a.bePresent()
			}
		}})
}
