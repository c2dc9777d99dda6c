// Package table is a match and its lobby, live. One goroutine owns all of a
// table's state. It takes the player's intents and the network's messages, and
// after each batch it stores, then sends, then shows.
//
// A screen, a script and a test all drive it the same way: call an intent such
// as [Table.Move], wait on [Table.Changed], read [Table.View].
package table

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
)

// Config is who sits down, and how.
type Config struct {
	// Profile must stay locked for as long as the table is open.
	Profile *profile.Profile
	// With are other people at this keyboard.
	With    []string
	Network p2p.Config
	Coach   *coach.Coach
	// Auto has the computer play the people's seats too. Nobody is asked anything.
	Auto bool
	// Pace is the pause before each computer move.
	Pace time.Duration
}

// Table is a live table. Its methods may be called from any goroutine.
type Table struct {
	config        Config
	party         []*profile.Profile // the people at this keyboard, the profile first
	resumeCommand string
	node          *p2p.Node // nil at a local table
	work          chan func()
	changed       chan struct{}
	view          atomic.Pointer[View]

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup
	done  chan struct{}

	// The rest belongs to the loop.
	circle    profile.Circle
	lobby     *lobby // if we are the host
	visit     *visit // if we are looking for a table, or are a guest in its lobby
	match     *match
	talk      talk
	wins      map[chain.Key]int // over the evening
	matches   int
	complaint Complaint
	err       error
}

func newTable(config Config, circle profile.Circle) (*Table, error) {
	t := &Table{
		config: config, circle: circle, party: []*profile.Profile{config.Profile}, wins: map[chain.Key]int{}, talk: newTalk(),
		work: make(chan func(), workQueue), changed: make(chan struct{}, 1), done: make(chan struct{}),
	}
	for _, name := range config.With {
		p, err := config.Profile.Home.Profile(name)
		if err != nil {
			return nil, err
		}
		t.party = append(t.party, p)
	}
	if chain.CheckPlayers(t.players()) != nil {
		return nil, errors.New("the people at this keyboard must be at most eight, each with a name of their own")
	}
	t.ctx, t.stop = context.WithCancel(context.Background())
	return t, nil
}

// open makes a table, sets it up and starts its loop.
func open(config Config, setUp func(*Table) error) (*Table, error) {
	// A guest who found out only at the start would strand the others.
	if err := config.Profile.CheckWritable(); err != nil {
		return nil, err
	}
	circle, unread := config.Profile.Circle()
	t, err := newTable(config, circle)
	if err != nil {
		return nil, err
	}
	t.complain(unread)
	t.resumeCommand = "yahtzee resume" + config.Profile.Flag()
	if err := t.start(setUp); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Table) start(setUp func(*Table) error) error {
	if err := setUp(t); err != nil {
		t.shutDown()
		return err
	}
	wake := t.settle()
	go t.run(wake)
	return nil
}

func (t *Table) connect() (err error) {
	if t.node, err = p2p.Start(t.config.Profile.Private, t.config.Network); err == nil {
		t.node.OpenDoor(t.answerDoor)
	}
	return err
}

func (t *Table) run(wake time.Duration) {
	defer close(t.done)
	defer t.shutDown()
	timer := time.NewTimer(wake)
	defer timer.Stop()
	for t.err == nil {
		select {
		case job := <-t.work:
			job()
		case <-timer.C:
		case <-t.ctx.Done():
			return
		}
		for n := 1; n < maxBatch && len(t.work) > 0 && t.err == nil; n++ {
			(<-t.work)()
		}
		timer.Reset(t.settle())
	}
}

// settle stores, sends and shows what the latest inputs led to, and says when
// to come back.
func (t *Table) settle() time.Duration {
	now, wake := time.Now(), heartbeat
	if t.lobby != nil && t.err == nil {
		t.lobby.settle()
	}
	if t.match != nil && t.err == nil {
		if due := t.match.settle(now); !due.IsZero() {
			wake = min(wake, due.Sub(now))
		}
	}
	t.view.Store(t.snapshot(now))
	select {
	case t.changed <- struct{}{}:
	default:
	}
	return wake
}

func (t *Table) shutDown() {
	t.stop()
	if t.lobby != nil {
		t.lobby.close()
	}
	if t.match != nil {
		t.match.close()
	}
	t.tasks.Wait()
	if t.node != nil {
		if err := t.node.Close(); err != nil {
			slog.Info("the network was not closed cleanly", "err", err) // nothing is left to save
		}
	}
}

// post hands a job to the loop. Once the table is closed it does nothing.
func (t *Table) post(job func()) { t.postUntil(t.ctx, job) }

// postUntil is post for a job that is pointless once ctx has ended.
func (t *Table) postUntil(ctx context.Context, job func()) {
	select {
	case t.work <- func() {
		if ctx.Err() == nil {
			job()
		}
	}:
	case <-ctx.Done():
	}
}

// fail ends the table.
func (t *Table) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// complain shows the player an error that does not end the table.
func (t *Table) complain(err error) {
	if err != nil {
		t.complaint = Complaint{t.complaint.Count + 1, err}
	}
}

// View is the latest snapshot. It must not be changed.
func (t *Table) View() *View { return t.view.Load() }

// Changed gets a value when View may have changed. It is for one reader.
func (t *Table) Changed() <-chan struct{} { return t.changed }

// Done is closed once the table has ended.
func (t *Table) Done() <-chan struct{} { return t.done }

// Close carries out the intents given so far and ends the table. If the match
// is over, it first waits a bounded time for the others to hold its end too;
// ctx can cut that short.
func (t *Table) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lingerLimit)
	defer cancel()
	released := make(chan struct{})
	t.post(func() {
		if t.match == nil {
			close(released)
		} else {
			t.match.leave(released)
		}
	})
	select {
	case <-released:
	case <-ctx.Done():
	case <-t.done:
	}
	t.stop()
	<-t.done
}
