package client

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Question waits for a yes or a no. The zero value is none.
type Question struct {
	ID    int // never used twice, so that no answer can go to another
	About Subject

	Asker lobby.Asker
	Move  Move
	Drop  protocol.Seats
	Phone phones.Phone
}

// Subject says which field of a question counts.
type Subject int

// The subjects.
const (
	AboutAsker    Subject = iota + 1 // who is at the door
	AboutMove                        // that is seldom meant
	AboutDrop                        // that is on offer
	AboutPhone                       // that claims a name
	AboutWatching                    // a match that has started
	AboutWitness                     // of a table that the player is about to sit down at
)

func (q Question) isConfirmation() bool { return q.About != AboutAsker }

// IsFor reports whether a phone may answer. A seat whose page is open is its own phone's to give away:
// anyone could claim it in a second tab, and say yes to that.
func (q Question) IsFor(phone phones.Phone, all phones.List) bool {
	holder, _ := all.WithKey(q.Phone.Key)
	switch q.About {
	case AboutPhone:
		return q.Phone.Key == phone.Key || phone.Leads && !holder.Here
	case AboutAsker:
		return phone.Leads
	}
	return false
}

func (i Answer) apply(c *Client, by actor) error {
	q := c.questions.open.first(func(q Question) bool { return q.ID == i.ID })
	if by.player.Phone && !q.IsFor(by.phone, c.phoneList()) {
		return nil
	}
	c.questions.close(func(other Question) bool { return other.ID == q.ID })
	switch {
	case q.About == AboutAsker:
		c.lobby.Answer(q.Asker.Ticket, i.Yes)
	case q.About == AboutPhone:
		return c.answerClaim(q.Phone, i.Yes, by)
	case q.About == AboutWatching && i.Yes:
		return c.lobby.Switch(true)
	case q.About == AboutWatching:
		c.lobby.DeclineToWatch()
	case q.About == AboutWitness:
		c.lobby.AnswerWitness(i.Yes)
	case q.About == AboutMove && i.Yes:
		q.Move.Sure = true
		return q.Move.apply(c, by)
	case q.About == AboutDrop && i.Yes:
		return VoteToDrop{q.Drop}.apply(c, by)
	case q.About == AboutDrop:
		c.questions.waitingFor |= q.Drop
	}
	return nil
}

// Questions are the open ones, the oldest first: any number at the door, and at most one other.
type Questions []Question

// Door gives the question about the first asker in line.
func (qs Questions) Door() Question {
	return qs.first(func(q Question) bool { return q.About == AboutAsker })
}

// Confirmation gives the question that is not about an asker.
func (qs Questions) Confirmation() Question { return qs.first(Question.isConfirmation) }

func (qs Questions) first(wanted func(Question) bool) Question {
	if i := slices.IndexFunc(qs, wanted); i >= 0 {
		return qs[i]
	}
	return Question{}
}

// questions puts and withdraws them.
type questions struct {
	open   Questions
	lastID int
	// waitingFor are the leavers whom the player has chosen not to drop.
	waitingFor protocol.Seats
}

func (qs *questions) add(q Question) {
	qs.lastID++
	q.ID = qs.lastID
	qs.open = append(qs.open, q)
}

func (qs *questions) close(which func(Question) bool) { qs.open = slices.DeleteFunc(qs.open, which) }

// confirm puts a question in place of any other confirmation. One about a phone is put again afterwards.
func (qs *questions) confirm(q Question) {
	qs.close(Question.isConfirmation)
	qs.add(q)
}

// update withdraws the questions that have lapsed, and puts those that have come up.
func (qs *questions) update(v lobby.View, m *Match, list phones.List) {
	qs.close(func(q Question) bool { return !q.stands(v, m, list) })
	for _, a := range v.Askers {
		if !slices.ContainsFunc(qs.open, func(q Question) bool { return q.Asker.Ticket == a.Ticket }) {
			qs.add(Question{About: AboutAsker, Asker: a})
		}
	}

	var gone protocol.Seats
	if m != nil && !m.Over() && !m.Seatless() { // its phones have a button for that
		gone = m.Gone()
	}
	qs.waitingFor &= gone
	claimant, claimed := list.Claimant()
	switch {
	case slices.ContainsFunc(qs.open, Question.isConfirmation): // a yes that is on its way must not fall to another
	case claimed:
		qs.add(Question{About: AboutPhone, Phone: claimant})
	case v.Search.TooLate:
		qs.add(Question{About: AboutWatching})
	case v.Search.Offer != nil:
		qs.add(Question{About: AboutWitness})
	case gone&^qs.waitingFor != 0 && m.Offer == gone:
		qs.add(Question{About: AboutDrop, Drop: gone})
	}
}

// stands reports whether there is still a point in an answer.
func (q Question) stands(v lobby.View, m *Match, list phones.List) bool {
	switch q.About {
	case AboutAsker:
		return slices.ContainsFunc(v.Askers, func(a lobby.Asker) bool { return a.Ticket == q.Asker.Ticket })
	case AboutPhone:
		return slices.Contains(list, q.Phone)
	case AboutWatching:
		return v.Search.TooLate
	case AboutWitness:
		return v.Search.Offer != nil
	case AboutMove:
		return m != nil && m.MyMove() && m.State.Step == q.Move.Step
	}
	return m != nil && m.Offer == q.Drop
}
