// Package machine is one player's computer as a match needs it: their keys, their data folder,
// their computer players and their way onto the network.
package machine

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Machine is what a table and a standby have in common.
type Machine struct {
	// Profile must stay locked for as long as any match is open.
	Profile *store.Profile
	Coach   *coach.Coach
	Policy  policy.Policy
	Network peernet.Config
	Connect func(ed25519.PrivateKey, peernet.Config) (peernet.Node, error)
	// Simulated takes the place of the profile's folder, if it is set.
	Simulated Folder
}

// Seats are those of a match that this machine plays.
func (m Machine) Seats(o *chain.Opening) protocol.Seats {
	seats := meta.Of(o.Terms)
	return seats.With(meta.SeatOf(o, m.Profile.Key())) & seats.Everyone()
}

// Gather adds to a party all who play a match on this machine.
func (m Machine) Gather(party identity.Party, o *chain.Opening) (identity.Party, error) {
	if loan, isLent := meta.LoanOf(o.Terms); isLent && loan.Borrower == m.Profile.Key() {
		party = party.With(m.Profile.OnOwnPhone())
	}
	people := meta.People(o.Terms)
	for _, seat := range m.Seats(o).List() {
		if party.KeyFor(people[seat].Key) != nil {
			continue
		}
		player, err := m.Profile.Recall(people[seat])
		if err != nil {
			return party, err
		}
		party = party.With(player)
	}
	return party, nil
}

// OpenTable gives a table the store, keys and computers of this machine's seats.
func (m Machine) OpenTable(party identity.Party, config table.Config, saved Store) (*table.Table, error) {
	opening := config.Record.Opening
	party, err := m.Gather(party, opening)
	if err != nil {
		return nil, err
	}
	config.Store = saved
	config.Self = m.Profile.Key()
	config.Policy = m.Policy
	config.StandIns = table.StandIns{OnBreak: m.computer(games.Default), OnClock: m.computer(games.Easy), Retired: m.fillIn}
	people := meta.People(opening.Terms)
	for _, seat := range m.Seats(opening).List() {
		config.Keys = append(config.Keys, party.KeyFor(opening.Players[seat].Key))
		if party.OnPhone(people[seat].Key) {
			config.Phones |= protocol.SeatsOf(seat)
		}
	}
	config.Computers = map[int]table.Computer{}
	for seat, level := range m.Levels(party, opening) {
		config.Computers[seat] = m.computer(level)
	}

	t, err := table.Open(config)
	if errors.Is(err, table.ErrOnlyCopyDamaged) {
		return nil, fmt.Errorf("%s is damaged, and no other machine has a copy to mend it from. "+
			"It was left as it is; `yahtzee audit` shows the line", saved.File())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", saved.File(), err)
	}
	return t, nil
}

// Levels says, by seat, how the computer plays those of ours that no person does.
func (m Machine) Levels(party identity.Party, o *chain.Opening) map[int]games.Level {
	levels := map[int]games.Level{}
	people := meta.People(o.Terms)
	for _, seat := range m.Seats(o).List() {
		key := people[seat].Key
		if m.Profile.BotNumber(key) >= 0 {
			levels[seat] = games.Level(meta.Of(o.Terms).Seats[seat].Bot)
		} else if m.Policy.Autoplay && !party.OnPhone(key) {
			levels[seat] = games.Hard
		}
	}
	return levels
}

// fillIn takes the first roll of each turn, so that nobody waits for one who has left, or loses to them.
func (m Machine) fillIn(ctx context.Context, s *protocol.State) (protocol.Move, error) {
	if dice, isDice := games.DiceOf(s.Game); isDice && dice.Turn.Rolls > 0 {
		return protocol.Move{Type: chain.Score, Box: dice.SensibleBox(s.Turn)}, nil
	}
	return m.Coach.Choose(ctx, games.Easy, s)
}

func (m Machine) computer(level games.Level) table.Computer {
	return func(ctx context.Context, s *protocol.State) (protocol.Move, error) {
		return m.Coach.Choose(ctx, level, s)
	}
}

// Disconnect closes a node, if there is one.
func Disconnect(node peernet.Node) {
	if node == nil {
		return
	}
	if err := node.Close(); err != nil {
		slog.Info("the network was not closed cleanly", "err", err) // nothing is left to save
	}
}
