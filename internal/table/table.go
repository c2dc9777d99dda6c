// Package table runs one match. One goroutine owns its state: it takes the player's
// intents and the others' messages, and after each batch it stores, then sends, then
// shows. It is given its network and its store.
package table

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	// heartbeat is how often the passing of time alone can change the view.
	heartbeat = time.Second
	// unattendedHeartbeat takes its place where nobody looks at the view.
	unattendedHeartbeat = time.Minute
	// lingerLimit is how long to stay for others to fetch the last entries.
	lingerLimit = 8 * time.Second
)

// Network is the part of a [peernet.Node] that a match needs.
type Network interface {
	Mesh(peernet.MeshConfig, peernet.Handler) (peernet.Mesh, error)
	Remember(key chain.Key, addrs []string)
	AddrsOf(key chain.Key) []string
	Port() int
}

// Config is all that a table is given.
type Config struct {
	Record  Record // with the opening
	Store   Store
	Network Network       // nil for a match on one machine
	Reach   peernet.Reach // within which it is used

	Self      chain.Key            // of this machine
	Keys      []ed25519.PrivateKey // of the seats that it signs for
	Computers map[int]Computer     // for those of them that no person plays
	Phones    protocol.Seats       // those of them that are played from a phone
	StandIns  StandIns
	Policy    policy.Policy
	Talk      *talk.Log
	// Changed is called when View may have changed, and must not block.
	Changed func()
}

// Table is a live match. Its methods may be called from any goroutine.
type Table struct {
	Config
	loop *loop.Loop
	view atomic.Pointer[View]

	// The rest belongs to the loop.
	opening *chain.Opening
	meta    meta.Meta
	replica *protocol.Replica
	// standing is the replica's as of the last time that all of it was stored.
	standing protocol.Standing
	restored int
	mesh     peernet.Mesh // nil for a match on one machine

	record      Record
	recordStale bool
	recordErr   error

	mayLeave chan struct{} // to close once nobody needs us
	err      error         // after which nothing runs

	presence  presence
	touch     touch
	votes     votes
	computers computers
	clock     clock
	notes     notes
	goodbyes  goodbyes
	audience  audience
}

// ErrOnlyCopyDamaged refuses a match that was played on this machine alone.
var ErrOnlyCopyDamaged = errors.New("the only copy of the match is damaged")

// Open takes up the match that is in the store.
func Open(config Config) (*Table, error) {
	t := &Table{
		Config:      config,
		loop:        loop.New(),
		opening:     config.Record.Opening,
		meta:        meta.Of(config.Record.Opening.Terms),
		record:      config.Record,
		recordStale: true,
	}
	t.presence.Table = t
	t.touch.Table = t
	t.votes.Table = t
	t.computers.Table = t
	t.clock.Table = t
	t.goodbyes.Table = t
	t.notes = notes{Table: t, mayCatchUp: map[chain.Key]bool{}}
	t.audience = audience{Table: t, hasEnd: map[chain.Key]bool{}}
	if err := t.load(); err != nil {
		return nil, err
	}
	t.standing = t.replica.Standing()
	t.restored = len(t.standing.Steps)
	if config.Policy.Unattended {
		for _, seat := range t.people().List() {
			t.presence.breaks[seat] = talk.OnStandby
		}
	}
	for _, seat := range (t.people() & protocol.SeatsOf(t.record.Retired...)).List() {
		t.presence.breaks[seat] = talk.Retired
	}
	t.notes.recallTalk()
	if err := t.joinMesh(); err != nil {
		return nil, errors.Join(err, config.Store.Close())
	}
	t.loop.Start(t.flush, t.cleanUp)
	return t, nil
}

func (t *Table) load() error {
	content, err := t.Store.Read()
	if err != nil {
		return err
	}
	t.replica, err = protocol.RestoreWithSpare(t.opening, content, t.Store.Spare(), t.Keys...)
	if err != nil {
		return err
	}
	if w := t.record.Waiting; w != nil && w.Step < 1 {
		t.record.Waiting = nil // the record has been edited
	}
	t.replica.ExpectEchoes(protocol.SeatsOf(t.record.Echoing...))
	_ = t.replica.Receive(chain.Key{}, protocol.Message{Passed: t.record.Receipts}) // if edited, they come again
	if t.replica.Standing().Mending && t.meta.Local() && len(t.Keys) > 0 {
		return ErrOnlyCopyDamaged
	}
	return t.Store.Sync() // a crash may have come between a write and its sync
}

// flush stores, then sends, then shows what the latest inputs led to.
func (t *Table) flush() (wait time.Duration, err error) {
	now := time.Now()
	defer func() {
		t.view.Store(t.snapshot(now))
		t.Changed()
	}()
	if t.err != nil {
		return 0, t.err
	}
	t.touch.noticeSleep(now)
	t.presence.watchLinks(now)
	t.votes.complete()
	t.votes.castUnasked(now)
	t.votes.second(now)
	t.touch.playWaiting()
	t.audience.askAsWatcher(now)
	out := t.replica.Flush(now)
	if err := t.store(out); err != nil {
		t.fail(t.notSaved(err))
		return 0, t.err
	}
	before := t.standing
	t.standing = t.replica.Standing()
	t.send(out, before)

	t.touch.noteTouch(before, now)
	t.goodbyes.bidFarewell(now)
	t.presence.noteStep(now)
	t.votes.noteBallot(now)
	t.updateRecord()
	nextSecond := t.clock.tick(now)
	t.computers.think()
	if t.mayLeave != nil && !t.owesOthers() {
		close(t.mayLeave)
		t.mayLeave = nil
	}
	wait = min(heartbeat, nextSecond)
	if t.Policy.Unattended && t.recordErr == nil && t.goodbyes.repeatUntil.IsZero() {
		wait = unattendedHeartbeat
	}
	// With no link there is nobody to send a receipt to, and a new link sends one.
	if !out.Wake.IsZero() && len(t.presence.links) > 0 {
		wait = min(wait, out.Wake.Sub(now))
	}
	t.touch.flushDue = time.Now().Add(wait)
	return wait, t.err
}

func (t *Table) notSaved(cause error) error {
	advice := "Free some disk space or mend the folder"
	if !t.Policy.Unattended {
		advice += ", then run `yahtzee resume`"
	}
	return fmt.Errorf("the match could not be saved (%w), so play has stopped and nothing unsaved was sent. %s",
		cause, advice)
}

// fail ends the table at its next flush, for the first reason that there was.
func (t *Table) fail(err error) { t.err = cmp.Or(t.err, err) }

func (t *Table) store(out protocol.Output) (err error) {
	if out.Spare != nil {
		if err := t.Store.ReplaceSpare(out.Spare); err != nil {
			return err
		}
	}
	switch {
	case out.Mended:
		err = t.Store.Replace(out.Replace, WasDamaged)
	case out.ShowsDrop:
		err = t.Store.Replace(out.Replace, ShowedDrop)
	case out.Replace != nil:
		err = t.Store.Replace(out.Replace, KeepNothing)
	case len(out.Append) > 0:
		err = cmp.Or(t.Store.Append(out.Append), t.Store.Sync())
	}
	if err == nil && len(out.Signed) > 0 && t.mesh != nil {
		t.Store.KeepSpare(out.Signed)
	}
	return err
}

// post hands the loop a job. Like do, it runs none once the table has failed.
func (t *Table) post(job func()) {
	t.loop.Post(t.loop.Context, func() {
		if t.err == nil {
			job()
		}
	})
}

func (t *Table) do(job func() error) error {
	return t.loop.Do(func() error {
		if t.err != nil {
			return t.err
		}
		return job()
	})
}

// owesOthers reports whether someone may still need the last entries from us.
func (t *Table) owesOthers() bool {
	s := t.standing
	return t.owesWitness() || over(s) && !s.Dropped && (!s.Settled || slices.ContainsFunc(t.audience.behind(), t.presence.isLinked))
}

// Close tells the others that we are going. It waits a bounded time for them to hold the
// match's end too, or for its witness to hold our moves. Then it stops the table.
func (t *Table) Close(ctx context.Context) {
	defer t.Stop()
	ctx, cancel := context.WithTimeout(ctx, lingerLimit)
	defer cancel()
	mayLeave := make(chan struct{})
	t.post(func() {
		t.mayLeave = mayLeave
		if t.standing.Mine != 0 && !t.hasLeft() {
			t.notes.announce(talk.Note{Kind: talk.Later})
		}
	})
	select {
	case <-mayLeave:
	case <-ctx.Done():
	case <-t.loop.Context.Done():
	}
}

// Stop ends the table at once, and every goroutine of it.
func (t *Table) Stop() { t.loop.Stop() }

// CallOff takes a match that never began off the list of those to resume, and stops the table.
func (t *Table) CallOff() error {
	defer t.Stop()
	return t.doAndFlush(func() error {
		t.record.Ending = CalledOff
		t.recordStale = true
		return nil
	})
}

// doAndFlush returns once the view shows what the job led to.
func (t *Table) doAndFlush(job func() error) error {
	return t.do(func() error {
		refusal := job()
		_, err := t.flush()
		return cmp.Or(refusal, err)
	})
}

func (t *Table) cleanUp() {
	if t.mesh != nil {
		t.mesh.Close()
	}
	t.loop.Tasks.Wait()
	_ = t.Store.Close() // every write was synced
}
