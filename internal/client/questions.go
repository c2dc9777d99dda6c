package client

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
)

// Question waits for a yes or a no. It is about an asker or a move.
type Question struct {
	ID    int          `json:"id"` // never used twice, so that no answer can go to another
	Text  string       `json:"text"`
	Asker *lobby.Asker `json:"asker,omitzero"`
	Move  *Move        `json:"move,omitzero"`
}

// questions are the open ones, the oldest first.
type questions struct {
	open   []Question
	lastID int
}

func (qs *questions) add(q Question) {
	qs.lastID++
	q.ID = qs.lastID
	qs.open = append(qs.open, q)
}

// confirm asks about a move, in place of any other.
func (qs *questions) confirm(warning string, m Move) {
	qs.open = slices.DeleteFunc(qs.open, func(q Question) bool { return q.Move != nil })
	qs.add(Question{Text: warning, Move: &m})
}

// take closes a question, and gives the zero one if it is not open.
func (qs *questions) take(id int) (q Question) {
	if i := slices.IndexFunc(qs.open, func(q Question) bool { return q.ID == id }); i >= 0 {
		q = qs.open[i]
		qs.open = slices.Delete(qs.open, i, i+1)
	}
	return q
}

// update drops the questions that have lapsed, adds new askers, and gives a copy.
func (qs *questions) update(askers []lobby.Asker, m *Match) []Question {
	qs.open = slices.DeleteFunc(qs.open, func(q Question) bool {
		if q.Move != nil {
			return !m.MyMove() || q.Move.Step != m.Match.State.Step
		}
		return !slices.ContainsFunc(askers, func(a lobby.Asker) bool { return a.Ticket == q.Asker.Ticket })
	})
	for _, a := range askers {
		if !slices.ContainsFunc(qs.open, func(q Question) bool { return q.Asker != nil && q.Asker.Ticket == a.Ticket }) {
			qs.add(Question{Text: fmt.Sprintf("%v %s.", a.Person, a.Wish()), Asker: &a})
		}
	}
	return slices.Clone(qs.open)
}

// Door gives the question about the first asker in line, if there is one.
func (u Update) Door() *Question { return u.first(func(q Question) bool { return q.Asker != nil }) }

// Confirmation gives the question about a move, if there is one.
func (u Update) Confirmation() *Question {
	return u.first(func(q Question) bool { return q.Move != nil })
}

func (u Update) first(wanted func(Question) bool) *Question {
	if i := slices.IndexFunc(u.Questions, wanted); i >= 0 {
		return &u.Questions[i]
	}
	return nil
}
