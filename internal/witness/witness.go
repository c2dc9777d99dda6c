// Package witness is a machine that is on while players are not. It keeps their tables until all
// have come, and then has a seat that plays no turns: it does its half of each roll, and passes
// on what each has left for the others.
package witness

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const (
	// maxTables counts invitations and matches, also those that are over and not yet forgotten.
	maxTables = 500
	// Visitors can change the tables this often, after a burst.
	changesPerSecond = 5
	changeBurst      = 2 * maxTables

	day = 24 * time.Hour
	// An invitation is forgotten this long after someone last came, and so is a match after its
	// end, if all its players have that. Any other match is kept for longer after its last move.
	keepTime     = 30 * day
	longKeepTime = 180 * day
	sweepGap     = time.Hour
)

// Config is all that a witness is given.
type Config struct {
	// Name is that of whoever runs it.
	Name   string
	Folder *store.Witness
	// Secret is the stretched code of its link.
	Secret invite.Secret
	Node   peernet.Node
	Reach  peernet.Reach
	// Warn is told of trouble, none of which ends the witness. It may be called from any goroutine.
	Warn func(error)
}

// Witness is safe for concurrent use.
type Witness struct {
	Config
	key     chain.Key
	started time.Time
	stop    context.CancelFunc
	tasks   sync.WaitGroup

	mu      sync.Mutex
	tables  []*keptTable
	changes *rate.Limiter
	closed  bool
	// warnings keeps a full disk or a full witness from filling the log.
	warnings rate.Sometimes
}

// keptTable is a table, and its match once it has one.
type keptTable struct {
	store.KeptTable
	match *match
}

// Start takes up the tables of the last run, and opens the door.
func Start(config Config) *Witness {
	ctx, stop := context.WithCancel(context.Background())
	w := &Witness{
		Config:   config,
		key:      chain.KeyOf(config.Folder.Private),
		started:  time.Now(),
		stop:     stop,
		changes:  rate.NewLimiter(changesPerSecond, changeBurst),
		warnings: rate.Sometimes{Interval: time.Minute},
	}
	saved, err := w.Folder.Tables()
	if err != nil {
		w.Warn(err)
	}
	for _, t := range saved {
		w.tables = append(w.tables, &keptTable{t, w.serve(t)})
	}
	if w.Reach.Online {
		w.Node.Offer(ctx, w.Folder.Link.Point)
	}
	w.Node.OpenDoor(w.answerDoor)
	w.tasks.Go(func() {
		for tick := time.Tick(sweepGap); ctx.Err() == nil; {
			w.sweep()
			select {
			case <-tick:
			case <-ctx.Done():
			}
		}
	})
	return w
}

func (w *Witness) warn(err error) { w.warnings.Do(func() { w.Warn(err) }) }

// sweep forgets the tables that nobody needs.
func (w *Witness) sweep() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range slices.Clone(w.tables) {
		if w.hasExpired(t.KeptTable) {
			w.forget(t)
		}
	}
}

func (w *Witness) hasExpired(t store.KeptTable) bool {
	age := time.Since(t.Changed)
	if age < keepTime || t.Opening == nil {
		return age >= keepTime
	}
	record := w.Folder.Match(t).Record()
	age = min(age, time.Since(record.Moved.Time))
	return age >= longKeepTime || age >= keepTime && record.Ending == table.Complete
}

func (w *Witness) forget(t *keptTable) {
	t.match.close()
	w.tables = slices.DeleteFunc(w.tables, func(other *keptTable) bool { return other == t })
	if err := w.Folder.Forget(t.KeptTable); err != nil {
		w.warn(fmt.Errorf("a table could not be removed: %w", err))
	}
}

// Close ends every goroutine of the witness. Its node and its folder are the caller's to close.
func (w *Witness) Close() {
	w.stop()
	w.tasks.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	for _, t := range w.tables {
		w.tasks.Go(t.match.close)
	}
	w.tasks.Wait()
}
