// Package season says which matches count, and ranks their players. The same matches give the
// same table, on any machine and in any order.
package season

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Ending tells apart the ways in which one match was finished. There can be several,
// since players can go on without each other.
type Ending struct {
	Match   chain.Hash `json:"match"`
	Head    chain.Hash `json:"head"`
	Dropped int        `json:"dropped,omitzero"`
}

// Compare puts first the ending that more players sealed.
func (e Ending) Compare(other Ending) int {
	return cmp.Or(cmp.Compare(e.Dropped, other.Dropped), bytes.Compare(e.Head[:], other.Head[:]))
}

// Result is a match that counts.
type Result struct {
	Ending
	File   string     `json:"-"`
	Group  chain.Hash `json:"group,omitzero"`
	Season int        `json:"season,omitzero"`
	// Household is the season of its host's household in which it counts too, or zero.
	Household int       `json:"household,omitzero"`
	Created   time.Time `json:"created"`
	Game      string    `json:"game"`
	Players   []Player  `json:"players"`
	Witness   string    `json:"witness,omitempty"` // who ran it, by its own word
}

// Player is one seat's part in a result.
type Player struct {
	Name     string    `json:"name"`
	Key      chain.Key `json:"key"`
	Level    string    `json:"level,omitempty"`  // of a computer player
	Machine  bool      `json:"machine,omitzero"` // has one of their own
	Lender   chain.Key `json:"lender,omitzero"`  // whose machine that really is, if the seat was lent
	Total    int       `json:"total"`
	Won      bool      `json:"won,omitzero"`
	Complete bool      `json:"complete,omitzero"`
	// GivenAway is what their decisions cost, once the match has been reviewed.
	GivenAway *float64 `json:"given-away,omitzero"`
}

// ResultOf says why a match does not count, unless it was sealed and no machine rolled alone.
// Anything less is one side's word: whoever drops all the others can choose their dice.
func ResultOf(v protocol.Verdict) (Result, error) {
	o := v.Outcome
	switch {
	case o == nil:
		return Result{}, fmt.Errorf("it is %s", v.Status)
	case o.Kind == protocol.ByDisqualification:
		return Result{}, errors.New("it was stopped for cheating")
	case o.EndedAlone():
		return Result{}, errors.New("one machine finished it alone")
	}
	opening := o.Match.Opening
	state := o.Match.State
	r := Result{Ending: Ending{opening.ID(), state.Head, state.Dropped().Len()}, Game: opening.Game}
	r.Group, r.Season = group.Of(opening.Terms)
	r.Household = meta.Of(opening.Terms).Household
	if opening.Witness != nil {
		r.Witness = opening.Witness.Name
	}
	r.Created, _ = time.Parse(time.RFC3339, opening.Created) // it is the host's word, and without it the match is the oldest
	people := meta.People(opening.Terms)
	for seat, claim := range meta.Of(opening.Terms).Seats {
		r.Players = append(r.Players, Player{
			Name:     opening.Players[seat].Name,
			Key:      people[seat].Key,
			Level:    claim.Bot,
			Machine:  claim.Machine == seat,
			Total:    state.Game.Total(seat),
			Won:      o.Winners.Has(seat),
			Complete: state.Game.Played(seat) == state.Game.Rounds(),
		})
	}
	if host := opening.Players[0].Key; host != people[0].Key {
		r.Players[0].Lender = host
	}
	return r, nil
}

// BelongsTo reports whether a match names a group, and was played on its members' machines alone.
// A household's may have had visitors.
func (r Result) BelongsTo(g group.Group) bool {
	isOutsider := func(p Player) bool { return p.Machine && !g.Had(cmp.Or(p.Lender, p.Key)) }
	if g.IsHousehold() && r.Household > 0 {
		return !isOutsider(r.Players[0])
	}
	return r.Group == g.ID && !slices.ContainsFunc(r.Players, isOutsider)
}

// Distinct gives each match once, by its first ending, the oldest match first.
func Distinct(results []Result) []Result {
	sorted := slices.SortedStableFunc(slices.Values(results), func(a, b Result) int {
		return cmp.Or(a.Created.Compare(b.Created), bytes.Compare(a.Match[:], b.Match[:]), a.Compare(b.Ending))
	})
	return slices.CompactFunc(sorted, func(a, b Result) bool { return a.Match == b.Match })
}

// Filter narrows down a list of matches. The zero value takes all.
type Filter struct {
	Game  string
	Since time.Time
}

// Takes reports whether a match of a game, begun at some time, is wanted.
func (f Filter) Takes(game string, created time.Time) bool {
	return (f.Game == "" || f.Game == game) && !created.Before(f.Since)
}
