// Package coach keeps the solver's tables on disk. With them it moves for computer
// players, gives hints and chances, and tells luck from skill in a match.
package coach

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Coach keeps the tables of each rule set. It is safe for concurrent use.
type Coach struct {
	dir     string
	mu      sync.Mutex
	shelves map[*rules.Set]shelf
}

type shelf struct {
	table *lazy[solver.Table]
	odds  *lazy[solver.Odds]
}

// New gives a coach that caches its tables in dir, if it can. Two processes may both
// build one: each puts the same bytes in place, atomically.
func New(dir string) *Coach { return &Coach{dir: dir, shelves: map[*rules.Set]shelf{}} }

func (c *Coach) shelf(game games.Dice) shelf {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, made := c.shelves[game.Set()]; !made {
		c.shelves[game.Set()] = shelf{newLazy[solver.Table](), newLazy[solver.Odds]()}
	}
	return c.shelves[game.Set()]
}

// Table gives the best play for points, which on first need takes a moment. It fails
// only if ctx ends.
func (c *Coach) Table(ctx context.Context, game games.Dice) (*solver.Table, error) {
	return c.shelf(game).table.get(ctx, func(progress func(int)) (*solver.Table, error) {
		path := filepath.Join(c.dir, "solver-"+game.ID+".bin")
		cached, _ := disk.Read(path, solver.MaxBytes) // what cannot be read is solved again
		if table := solver.FromBytes(cached, game.Set()); table != nil {
			return table, nil
		}
		table, err := solver.Solve(ctx, game.Set(), progress)
		if err != nil {
			return nil, err
		}
		if err := disk.Replace(path, table.Bytes()); err != nil {
			slog.Info("the solver's table was not cached", "err", err)
		}
		return table, nil
	})
}

// Odds is like [Coach.Table], and on first need takes some seconds.
func (c *Coach) Odds(ctx context.Context, game games.Dice) (*solver.Odds, error) {
	return c.shelf(game).odds.get(ctx, func(progress func(int)) (*solver.Odds, error) {
		table, err := c.Table(ctx, game)
		if err != nil {
			return nil, err
		}
		disk.Sweep(c.dir)
		path := filepath.Join(c.dir, "odds-"+game.ID+".bin")
		if odds := openOdds(table, path); odds != nil {
			return odds, nil
		}
		defer debug.FreeOSMemory() // a match would never need as much again
		write := func(w io.Writer) error { return table.WriteOdds(ctx, w, progress) }
		err = disk.ReplaceWith(path, write)
		if odds := openOdds(table, path); odds != nil {
			return odds, nil
		}
		slog.Info("the odds were not cached", "err", err)
		var memory bytes.Buffer
		if err := write(&memory); err != nil {
			return nil, err
		}
		return table.OpenOdds(bytes.NewReader(memory.Bytes())), nil
	})
}

// openOdds gives nil if they must be built. Otherwise their file stays open.
func openOdds(table *solver.Table, path string) *solver.Odds {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	odds := table.OpenOdds(file)
	if odds == nil {
		_ = file.Close() // it was only read
	}
	return odds
}

// Progress says what is being worked out for a game and how far that has got, in percent.
// That is 0 when nothing is.
func (c *Coach) Progress(game protocol.Game) (what string, percent int) {
	dice, solvable := games.DiceOf(game)
	if !solvable {
		return "", 0
	}
	if percent := c.shelf(dice).odds.percent.Load(); percent > 0 {
		return "Working out the odds", int(percent)
	}
	return "Solving " + games.Of(game).Title, int(c.shelf(dice).table.percent.Load())
}

// Ready reports whether a level could move at once. For hard, so could a hint or a review
// be given, and for master the chances.
func (c *Coach) Ready(level games.Level, game protocol.Game) bool {
	dice, solvable := games.DiceOf(game)
	switch {
	case solvable && level == games.Hard:
		return c.shelf(dice).table.value.Load() != nil
	case solvable && level == games.Master:
		return c.shelf(dice).odds.value.Load() != nil
	}
	return true
}

// Prepare makes a level [Coach.Ready], unless ctx ends.
func (c *Coach) Prepare(ctx context.Context, level games.Level, game protocol.Game) {
	dice, solvable := games.DiceOf(game)
	switch {
	case solvable && level == games.Hard:
		_, _ = c.Table(ctx, dice) // fails only if ctx has ended
	case solvable && level == games.Master:
		_, _ = c.Odds(ctx, dice) // the same
	}
}

func (c *Coach) tables(ctx context.Context) games.Tables {
	return games.Tables{
		Points: func(d games.Dice) (*solver.Table, error) { return c.Table(ctx, d) },
		Odds:   func(d games.Dice) (*solver.Odds, error) { return c.Odds(ctx, d) },
	}
}

// Choose gives a legal move for the seat on turn. It fails only if ctx ends.
func (c *Coach) Choose(ctx context.Context, level games.Level, s *protocol.State) (protocol.Move, error) {
	return games.Of(s.Game).Choose(level, games.TurnOf(s), c.tables(ctx))
}
