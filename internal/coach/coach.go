// Package coach keeps the solver's tables on disk. With them it moves for computer
// players, gives hints, and tells luck from skill in a match.
package coach

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Coach keeps a table for each rule set. It is safe for concurrent use.
type Coach struct {
	dir   string
	mu    sync.Mutex
	slots map[*rules.Set]*slot
}

type slot struct {
	busy    chan struct{} // held while loading or solving
	table   atomic.Pointer[solver.Table]
	percent atomic.Int64 // of the solve under way
}

// New gives a coach that caches its tables in dir, if it can.
func New(dir string) *Coach { return &Coach{dir: dir, slots: map[*rules.Set]*slot{}} }

func (c *Coach) slot(game games.Dice) *slot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots[game.Set()] == nil {
		c.slots[game.Set()] = &slot{busy: make(chan struct{}, 1)}
	}
	return c.slots[game.Set()]
}

// Table gives the table for a game, which on first need takes a moment. It fails
// only if ctx ends.
func (c *Coach) Table(ctx context.Context, game games.Dice) (table *solver.Table, err error) {
	slot := c.slot(game)
	select {
	case slot.busy <- struct{}{}:
		defer func() { <-slot.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if table := slot.table.Load(); table != nil {
		return table, nil
	}
	path := filepath.Join(c.dir, "solver-"+game.ID+".bin")
	cached, _ := disk.Read(path, solver.MaxBytes) // what cannot be read is solved again
	table = solver.FromBytes(cached, game.Set())
	if table == nil {
		defer slot.percent.Store(0)
		if table, err = solver.Solve(ctx, game.Set(), func(percent int) { slot.percent.Store(int64(percent)) }); err != nil {
			return nil, err
		}
		// Two processes may both get here. Each puts the same bytes in place, atomically.
		if err := disk.Replace(path, table.Bytes()); err != nil {
			slog.Info("the solver's table was not cached", "err", err)
		}
	}
	slot.table.Store(table)
	return table, nil
}

// Progress says how far the solving for a game has got, in percent, which is 0
// when none is under way. Once ready, a hint or a review waits for nothing.
func (c *Coach) Progress(game protocol.Game) (percent int, ready bool) {
	dice, solvable := games.DiceOf(game)
	if !solvable {
		return 0, true
	}
	return int(c.slot(dice).percent.Load()), c.slot(dice).table.Load() != nil
}

// Prepare does ahead of time what a level's first move in a game would wait for.
func (c *Coach) Prepare(ctx context.Context, level games.Level, game protocol.Game) {
	if dice, solvable := games.DiceOf(game); solvable && level == games.Hard {
		_, _ = c.Table(ctx, dice) // fails only if ctx has ended
	}
}

// Choose gives a legal move for the seat on turn. It fails only if ctx ends.
func (c *Coach) Choose(ctx context.Context, level games.Level, s *protocol.State) (protocol.Move, error) {
	return games.Of(s.Game).Choose(level, games.TurnOf(s), func(d games.Dice) (*solver.Table, error) { return c.Table(ctx, d) })
}

// Hint lists the moves of the seat on turn, the best first.
func (c *Coach) Hint(ctx context.Context, s *protocol.State) ([]solver.Option, error) {
	dice, solvable := games.DiceOf(s.Game)
	if !solvable {
		return nil, errors.New("no choice in this game changes the average, so there are no hints")
	}
	table, err := c.Table(ctx, dice)
	if err != nil {
		return nil, err
	}
	return table.Plan(dice.Cards[s.Turn]).Options(dice.Turn), nil
}
