package tui

import (
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

func (p *playPage) askLeave(leave func()) {
	if p.live.Mine == 0 {
		leave()
		return
	}
	question := "Leave the match? It is saved."
	choices := []choice{{hint{"b", "back later"}, leave}}
	_, standingBy := p.a.Profile.Standby()
	switch {
	case p.live.Meta.Local():
	case p.live.State.Witness != 0 && p.live.Missing() != 0:
	case p.live.State.Witness != 0:
		question += " The witness rolls with the others while you are away."
	case standingBy:
		question += " Your standby keeps it going, so the others can roll."
	default:
		if !p.live.Meta.Slow {
			question += " If you are not back within " + words.Span(p.a.Policy.Later) + ", the others may go on without you."
		}
		question += " For others to roll meanwhile, leave a standby running in the background."
		choices = append(choices, choice{hint{"s", "later, with a standby"}, func() {
			if err := p.a.StartStandby(p.a.Config); err != nil {
				p.a.report(err)
				return
			}
			leave()
		}})
	}
	p.a.ask(question, "stay", append(choices, choice{hint{"g", "leave for good"}, func() {
		// One who presses esc and g, for the home screen's season, must not lose the match by it.
		p.a.ask("Leave for good? You cannot come back to this match.", "stay", choice{hint{"y", "yes, leave"}, func() {
			p.do(client.LeaveForGood{})
			leave()
		}})
	}})...)
}

// mayTakeBreak holds where there is someone to tell.
func (p *playPage) mayTakeBreak() bool { return p.live.Human != 0 && !p.live.Private() }

func (p *playPage) askBreak() {
	take := func(b talk.Break) func() { return func() { p.do(client.TakeBreak{Break: b}) } }
	p.a.ask("Take a break? The others are told, and their rolls go on.", "stay",
		choice{hint{"w", "my turns wait"}, take(talk.TurnsWait)},
		choice{hint{"c", "the computer plays them"}, take(talk.ComputerPlays)})
}

// breakNotice is empty unless the player is on one.
func (p *playPage) breakNotice() string {
	return map[talk.Break]string{
		talk.TurnsWait:     "You are on a break, and your turns wait.",
		talk.ComputerPlays: "You are on a break, and the computer plays your turns.",
	}[p.live.Break]
}
