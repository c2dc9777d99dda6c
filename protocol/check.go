package protocol

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// check says which rule e breaks in the open step, if any. It presumes that e
// is for this step and head, from a seated player.
func (s *State) check(e chain.Entry) error {
	if s.Phase == Sealed {
		return errors.New("the match was already sealed")
	}
	if e.Type == chain.Drop {
		return s.checkDrop(e)
	}
	if err := s.checkDuty(e); err != nil {
		return err
	}
	promised := s.commitments[e.Seat]
	if e.Type.Reveals() && s.shareOf(e).Commitment(s.opening.ID(), promised.roll) != promised.hash {
		return fmt.Errorf("the seed is not the one they had committed to for roll %d", s.Roll)
	}
	if e.Type == chain.Seal && !slices.Equal(e.Totals, s.Totals()) {
		return fmt.Errorf("the totals are %v, and they sealed others", s.Totals())
	}
	if s.Phase == Playing {
		_, err := s.Game.play(s, e)
		return err
	}
	return nil
}

func (s *State) checkDuty(e chain.Entry) error {
	d := s.duty()
	switch {
	case d.seats.Has(e.Seat) && (e.Type != "" && e.Type == d.automatic || slices.Contains(d.choices, e.Type)):
		return nil
	case d.automatic != "":
		return fmt.Errorf("this step takes only a %s, from seats %v", d.automatic, d.seats.List())
	case !d.seats.Has(e.Seat):
		return fmt.Errorf("it was %s's turn", s.opening.Players[s.Turn].Name)
	default:
		return fmt.Errorf("the move here is one of %v", d.choices)
	}
}

func (s *State) checkDrop(e chain.Entry) error {
	named := SeatsOf(e.Seats...)
	switch {
	case s.Phase == Accepting:
		return errors.New("nobody can be dropped before everyone has accepted the match")
	case named == 0 || !slices.Equal(e.Seats, named.List()) || named&^s.Signing() != 0:
		return errors.New("a drop must name seated players, in ascending order")
	case named.Has(e.Seat):
		return errors.New("a drop cannot name its own signer")
	case s.Seated&^named == 0:
		return errors.New("a drop must keep a player")
	}
	return nil
}

func (s *State) shareOf(e chain.Entry) Share {
	return Share{e.Seat, e.Seed, e.Salt, s.commitments[e.Seat].roll}
}
