package table

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// match joins a replica to its file, its mesh and whatever chooses its moves.
type match struct {
	t       *Table
	ctx     context.Context
	cancel  context.CancelFunc
	replica *protocol.Replica
	// standing is the replica's as of the last time that all of it was stored.
	standing protocol.Standing
	restored int
	meta     meta.Meta
	people   []Person
	file     profile.Writer
	record   profile.Record
	mesh     *p2p.Mesh // nil at a local table

	bots     map[int]coach.Level // our seats that the computer plays
	thinking int                 // the step for which it has been asked
	presence presence
	keep     note // the latest that says which dice are being picked
	eager    protocol.Seats

	watcherHasEnd map[chain.Key]bool

	recordStale bool
	met, ended  bool
	release     chan struct{} // to close once it is fine to leave
}

// begin saves a new match and takes it up.
func (t *Table) begin(opening *chain.Opening, record profile.Record) error {
	saved := t.config.Profile.SavedAs(opening.ID())
	// A spectator may have been here before.
	if err := saved.Create(opening); err != nil && (record.Ending != profile.Watched || !errors.Is(err, fs.ErrExist)) {
		return fmt.Errorf("the match cannot be saved, so it was not started: %w", err)
	}
	content, err := saved.Read()
	if err != nil {
		return err
	}
	record.Opening = opening
	return t.takeUp(saved, content, record)
}

// takeUp makes a saved match the table's own, in place of any other.
func (t *Table) takeUp(saved profile.Saved, content []byte, record profile.Record) error {
	opening := record.Opening
	m := &match{
		t: t, meta: meta.Of(opening.Terms), people: t.seated(opening.Terms), file: profile.Writer{Saved: saved},
		record: record, recordStale: true, bots: map[int]coach.Level{}, watcherHasEnd: map[chain.Key]bool{},
	}
	mine := m.meta.With(seatsOf(opening, chain.Player{Key: t.config.Profile.Key()}))
	keys, err := t.keysFor(opening, mine)
	if err != nil {
		return err
	}
	if m.replica, err = protocol.Restore(opening, content, keys...); err == nil && m.replica.Standing().Mending {
		m.replica, err = protocol.Restore(opening, append(saved.Spare(), content...), keys...)
	}
	if err == nil {
		// A crash may have come between a write and its sync.
		err = m.file.Append(nil)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", saved.Path, err)
	}
	m.standing = m.replica.Standing()
	m.restored = len(m.standing.Match.Steps)
	for _, seat := range mine.List() {
		if t.botNumber(opening.Players[seat].Key) >= 0 {
			m.bots[seat] = coach.Level(m.meta.Seats[seat].Bot)
		} else if t.config.Auto {
			m.bots[seat] = coach.Hard
		}
	}

	if t.match != nil {
		t.match.close()
	}
	m.ctx, m.cancel = context.WithCancel(t.ctx)
	t.match = m
	game := m.standing.Match.State.Game
	for _, level := range m.bots {
		t.tasks.Go(func() { t.config.Coach.Prepare(m.ctx, level, game) })
	}
	return m.joinMesh()
}

func (m *match) close() {
	m.cancel()
	if m.mesh != nil {
		m.mesh.Close()
	}
	_ = m.file.Close() // every write was synced
}

func (m *match) post(job func()) { m.t.postUntil(m.ctx, job) }

// settle stores, then sends, then lets the standing be shown. It returns when
// the replica next wants the time.
func (m *match) settle(now time.Time) (wake time.Time) {
	m.voteUnasked(now)
	out := m.replica.Flush(now)
	if err := m.store(out); err != nil {
		m.t.fail(fmt.Errorf("the match could not be saved (%w), so play has stopped and nothing unsaved was sent. "+
			"Free some disk space or mend the folder, then run `yahtzee resume`", err))
		return time.Time{}
	}
	if len(out.Signed) > 0 && m.mesh != nil {
		m.file.KeepSpare(out.Signed)
	}
	before := m.standing
	m.standing = m.replica.Standing()
	m.send(out, before)

	m.watchPresence(now)
	m.meetFriends()
	m.conclude()
	m.think()
	if m.recordStale {
		m.saveRecord()
	}
	if m.release != nil && !m.owesOthers() {
		close(m.release)
		m.release = nil
	}
	return out.Wake
}

func (m *match) store(out protocol.Output) error {
	switch {
	case out.Replace != nil:
		return m.file.Replace(out.Replace, out.Mended)
	case len(out.Append) > 0:
		return m.file.Append(out.Append)
	}
	return nil
}

// owesOthers reports whether someone may still need the last entries from us.
func (m *match) owesOthers() bool {
	s := m.standing
	return over(s) && !s.Ousted && (!s.Settled || m.watchersBehind())
}

// think asks the computer for a move when one of its seats is on turn.
func (m *match) think() {
	state := m.standing.Match.State
	level, isBot := m.bots[state.Turn]
	if !isBot || !awaitsChoice(m.standing, m.standing.Mine) || m.thinking == state.Step {
		return
	}
	m.thinking = state.Step
	m.t.tasks.Go(func() {
		pause := time.NewTimer(m.t.config.Pace)
		defer pause.Stop()
		move, err := m.t.config.Coach.Choose(m.ctx, level, coach.PositionOf(state))
		select {
		case <-pause.C:
		case <-m.ctx.Done():
		}
		m.post(func() {
			if err != nil {
				m.t.fail(err)
			}
			_ = m.replica.Play(state.Step, move) // refused only if the match has moved on or stopped
		})
	})
}

// machines gives the network identities behind seats.
func (m *match) machines(seats protocol.Seats) (keys []chain.Key) {
	for _, seat := range m.meta.Machines(seats).List() {
		keys = append(keys, m.people[seat].Key)
	}
	return keys
}

// inMatch runs a job if a match is being shown, and reports its refusal.
func (t *Table) inMatch(job func(*match) error) {
	t.post(func() {
		if t.match != nil {
			t.complain(job(t.match))
		}
	})
}

// Move plays the move that the player chose while step was open.
func (t *Table) Move(step int, move protocol.Move) {
	t.inMatch(func(m *match) error { return m.replica.Play(step, move) })
}
