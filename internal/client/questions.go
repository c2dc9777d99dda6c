package client

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Question waits for a yes or a no.
type Question struct {
	ID   int // never used twice, so that no answer can go to another
	Text string
	// Yes and No say in a few words what each answer does.
	Yes string
	No  string

	// One of these says what it is about.
	Asker *lobby.Asker
	Move  *Move
	Drop  protocol.Seats
	Phone *Phone // that claims a name
	Watch bool   // a match that has started
}

func (q Question) isConfirmation() bool { return q.Asker == nil }

// IsFor reports whether a phone may answer. It can give away only its own seat: otherwise
// its owner could claim another's in a second tab, and say yes to that.
func (q Question) IsFor(p Phone) bool { return q.Phone != nil && q.Phone.Key == p.Key }

// lapsed reports whether there is no point in an answer any more.
func (q Question) lapsed(v *View) bool {
	switch m := v.Match; {
	case q.Asker != nil:
		return !slices.ContainsFunc(v.Askers, func(a lobby.Asker) bool { return a.Ticket == q.Asker.Ticket })
	case q.Phone != nil:
		return !slices.Contains(v.phones, *q.Phone)
	case q.Watch:
		return v.Search == nil || !v.Search.TooLate
	case m == nil:
		return true
	case q.Move != nil:
		return !m.MyMove() || q.Move.Step != m.Match.State.Step
	default:
		return m.Offer != q.Drop
	}
}

// questions are the open ones, the oldest first: any number at the door, and at
// most one other.
type questions struct {
	open   []Question
	lastID int
	// refused are the leavers whom the player has chosen to wait for.
	refused protocol.Seats
}

func (qs *questions) add(q Question) {
	qs.lastID++
	q.ID = qs.lastID
	qs.open = append(qs.open, q)
}

func (qs *questions) confirm(q Question) {
	qs.open = slices.DeleteFunc(qs.open, Question.isConfirmation) // one about a phone is put again afterwards
	qs.add(q)
}

func (qs *questions) confirmDrop(m *Match) {
	qs.confirm(Question{Text: m.DropQuestion(), Yes: "go on without them", No: "not now", Drop: m.Offer})
}

// take closes a question, and gives the zero one if it is not open.
func (qs *questions) take(id int, yes bool) (q Question) {
	if i := slices.IndexFunc(qs.open, func(q Question) bool { return q.ID == id }); i >= 0 {
		q = qs.open[i]
		qs.open = slices.Delete(qs.open, i, i+1)
	}
	if !yes {
		qs.refused |= q.Drop
	}
	return q
}

// update drops the questions that have lapsed, adds those that a view raises, and gives a copy.
func (qs *questions) update(v *View) []Question {
	qs.open = slices.DeleteFunc(qs.open, func(q Question) bool { return q.lapsed(v) })
	for _, a := range v.Askers {
		if !slices.ContainsFunc(qs.open, func(q Question) bool { return q.Asker != nil && q.Asker.Ticket == a.Ticket }) {
			qs.add(Question{Text: fmt.Sprintf("%v %s.", a.Person, a.Wish()), Yes: "let in", No: "turn away", Asker: &a})
		}
	}
	var gone protocol.Seats
	if v.Match != nil && !v.Match.Over() {
		gone = v.Match.gone()
	}
	qs.refused &= gone
	switch asking := slices.IndexFunc(v.phones, func(p Phone) bool { return p.Asking }); {
	case slices.ContainsFunc(qs.open, Question.isConfirmation): // a yes that is on its way must not fall to another
	case asking >= 0:
		p := v.phones[asking]
		qs.add(Question{Text: fmt.Sprintf("Another phone says that it is %[1]s's. Give it %[1]s's seat and key?", p.Name), Yes: "yes, that is " + p.Name, No: "no", Phone: &p})
	case v.Search != nil && v.Search.TooLate:
		qs.add(Question{Text: v.Search.Asking.Name + "'s match has already started. Watch it? You can take a seat at the rematch.", Yes: "watch", No: "leave", Watch: true})
	case gone&^qs.refused != 0 && v.Match.Offer == gone:
		qs.confirmDrop(v.Match)
	}
	return slices.Clone(qs.open)
}

// Door gives the question about the first asker in line, if there is one.
func (u Update) Door() *Question { return u.first(func(q Question) bool { return q.Asker != nil }) }

// Confirmation gives the question that is not about an asker, if there is one.
func (u Update) Confirmation() *Question { return u.first(Question.isConfirmation) }

func (u Update) first(wanted func(Question) bool) *Question {
	if i := slices.IndexFunc(u.Questions, wanted); i >= 0 {
		return &u.Questions[i]
	}
	return nil
}
