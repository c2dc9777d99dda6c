// Package members keeps a player linked to the others of one group. Over each link go what the two
// are doing, the group's details, and the matches that one of them has missed.
package members

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	// heartbeat is how often the folder is looked at for changes by another process.
	heartbeat = 3 * time.Second
	// repeatAfter is for news that has been lost, which takes a link that breaks and is mended unnoticed.
	repeatAfter = 4 * heartbeat
)

// Folder is where a player keeps their groups, and the matches of those.
type Folder interface {
	Groups() (group.List, error)
	ChangeGroups(edit func(*group.List) error) error
	// GroupsSaved differs after each change.
	GroupsSaved() time.Time
	// Results audits the matches that a group holds. It can be slow.
	Results(group.Group) []season.Result
	ReadResult(season.Result) ([]byte, error)
	// KeepResult stores another member's match beside any file of our own, and says where.
	KeepResult(protocol.Match) (file string, err error)
}

// Config is all that the links of a group are given.
type Config struct {
	Group  chain.Hash
	Folder Folder
	Node   peernet.Node
	Reach  peernet.Reach
	// Changed is called when there is a new view, and must not block.
	Changed func()
}

// View is a snapshot of a group. It must not be changed.
type View struct {
	group.Group
	Around group.Around
	// Results counts the changes to the matches that count.
	Results int

	// Warning is the latest trouble. None ends the links.
	Warning error
}

// Links are safe for concurrent use.
type Links struct {
	Config
	loop   *loop.Loop
	latest atomic.Pointer[View]
	own    atomic.Pointer[report]

	// The rest belongs to the loop.
	group   group.Group
	saved   time.Time // when the groups were, as they were last read
	peers   map[chain.Key]*peer
	shelf   shelf
	fetch   *fetch
	warning error
	// mayLeave is closed once nobody needs anything more of us.
	mayLeave chan struct{}
}

// report is what the player's own machine is at.
type report struct {
	status group.Status
	// playing is a match whose end is to come from its table, and not from the group.
	playing chain.Hash
}

// Open links to whoever is on, now or later.
func Open(config Config) *Links {
	l := &Links{Config: config, loop: loop.New(), peers: map[chain.Key]*peer{}}
	l.own.Store(&report{})
	l.latest.Store(&View{})
	l.read()
	l.loop.Start(l.flush, l.cleanUp)
	return l
}

// View is the latest snapshot.
func (l *Links) View() *View { return l.latest.Load() }

// Report tells the others a status. It takes the match that is being played here, if any, and never blocks.
func (l *Links) Report(status group.Status, playing chain.Hash) {
	now := report{status, playing}
	if *l.own.Swap(&now) != now {
		l.loop.Wake()
	}
}

// Refresh reads the group again, as when a match has brought it new members.
func (l *Links) Refresh() { l.loop.Post(l.loop.Context, l.read) }

// Count offers the others a match that has ended on this machine, if it counts for the group.
func (l *Links) Count(o *protocol.Outcome, file string) {
	r, err := season.ResultOf(protocol.Verdict{Outcome: o})
	if err != nil {
		return // its result says why
	}
	r.File = file
	l.loop.Post(l.loop.Context, func() {
		if r.Group == l.Group && l.hold(r.Match) {
			l.shelf.add(l.group, r)
		}
	})
}

// hold notes a match as the group's, and reports false after warning that it cannot.
func (l *Links) hold(match chain.Hash) bool {
	if !slices.Contains(l.group.Matches, match) {
		l.change(func(g *group.Group) error { return g.Hold(match) })
	}
	return slices.Contains(l.group.Matches, match)
}

// Change edits the group, and tells the others.
func (l *Links) Change(edit func(*group.Group) error) {
	l.loop.Post(l.loop.Context, func() { l.change(edit) })
}

func (l *Links) warn(err error) { l.warning = cmp.Or(err, l.warning) }

func (l *Links) read() {
	l.saved = l.Folder.GroupsSaved()
	all, err := l.Folder.Groups()
	l.warn(err)
	if g := all.Find(l.Group); g != nil {
		l.group = *g
		l.shelf.list(l.group)
	}
}

// change edits the group as it is on disk, which another process may have changed.
func (l *Links) change(edit func(*group.Group) error) {
	var refused error
	l.warn(l.Folder.ChangeGroups(func(all *group.List) error {
		refused = all.Change(l.Group, edit) // what it did within the limits is kept
		return nil
	}))
	l.warn(refused)
	l.read()
}

func (l *Links) flush() (time.Duration, error) {
	if !l.Folder.GroupsSaved().Equal(l.saved) {
		l.read()
	}
	l.followMembers()
	around := l.followLinks()
	if len(around) > 0 && l.group.Has(l.group.Self) {
		l.takeStock()
	}
	l.keepFetching()
	for _, p := range l.peers {
		l.tellNews(p)
	}
	l.publish(&View{l.group, around, l.shelf.edition, l.warning})
	if l.mayLeave != nil && l.allAreServed() {
		close(l.mayLeave)
		l.mayLeave = nil
	}
	if l.fetch != nil || l.mayLeave != nil {
		return askAgain, nil
	}
	return heartbeat, nil
}

func (l *Links) publish(v *View) {
	if !reflect.DeepEqual(v, l.View()) {
		l.latest.Store(v)
		l.Changed()
	}
}

// Close first gives those who are linked a bounded time to get the same matches; ctx can cut that short.
func (l *Links) Close(ctx context.Context) {
	const lingerLimit = 4 * time.Second
	defer l.Stop()
	ctx, cancel := context.WithTimeout(ctx, lingerLimit)
	defer cancel()
	mayLeave := make(chan struct{})
	l.loop.Post(l.loop.Context, func() { l.mayLeave = mayLeave })
	select {
	case <-mayLeave:
	case <-ctx.Done():
	case <-l.loop.Context.Done():
	}
}

// Stop ends the links at once, and every goroutine of them.
func (l *Links) Stop() { l.loop.Stop() }

func (l *Links) cleanUp() {
	for _, p := range l.peers {
		l.loop.Tasks.Go(p.mesh.Close)
	}
	l.loop.Tasks.Wait()
}
