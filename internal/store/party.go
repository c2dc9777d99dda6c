package store

import (
	"errors"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
)

// With gives a party with others, whose profiles it makes on first use.
func (p *Profile) With(names []string) (identity.Party, error) {
	party := identity.Party{&p.Player}
	for _, name := range names {
		other, err := p.Home.Profile(name)
		if err != nil {
			return nil, err
		}
		party = append(party, &other.Player)
	}
	if chain.CheckPlayers(party.Players()) != nil {
		return nil, errors.New("the people at this keyboard must be at most eight, each with a name of their own")
	}
	return party, nil
}

// Recall finds someone who has played at this keyboard, or on a phone here.
func (p *Profile) Recall(player chain.Player) (*identity.Player, error) {
	// A host may have renamed them. Without the list, the seat's name has to do.
	known, _ := p.Phones()
	for _, phone := range append(known, identity.KnownPhone{Name: player.Name}) {
		if friend := p.OnPhone(phone.Name); friend.Key() == player.Key {
			return friend, nil
		}
	}
	for _, other := range p.Home.Profiles() {
		if other.Key() == player.Key {
			return &other.Player, nil
		}
	}
	return nil, fmt.Errorf("the key of %s, who played at this keyboard, is no longer in the data folder", player.Name)
}
