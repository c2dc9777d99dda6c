// Package coach solves solitaire Yahtzee exactly. From that it chooses moves for
// computer players, gives advice, and tells luck from skill in a match.
package coach

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync/atomic"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Coach keeps a solver for each joker rule. It is safe for concurrent use.
type Coach struct {
	dir     string
	solvers [rules.NoJoker + 1]slot
}

type slot struct {
	busy   chan struct{} // held while loading or solving
	solver *Solver
	solved atomic.Int64 // masks, in the solve under way
}

// New gives a coach that caches its tables in dir, if it can.
func New(dir string) *Coach {
	c := &Coach{dir: dir}
	for i := range c.solvers {
		c.solvers[i].busy = make(chan struct{}, 1)
	}
	return c
}

// Solver gives the solver for a rule, which on first need takes a moment. It
// fails only if ctx ends.
func (c *Coach) Solver(ctx context.Context, joker rules.Joker) (*Solver, error) {
	slot := &c.solvers[joker]
	select {
	case slot.busy <- struct{}{}:
		defer func() { <-slot.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	path := filepath.Join(c.dir, fmt.Sprintf("solver-%v.bin", joker))
	if slot.solver == nil {
		slot.solver = load(path, joker)
	}
	if slot.solver == nil {
		solver, err := solve(ctx, joker, &slot.solved)
		slot.solved.Store(0)
		if err != nil {
			return nil, err
		}
		// Two processes may both get here. Each puts the same bytes in place, atomically.
		if err := solver.save(path); err != nil {
			slog.Info("the solver's table was not cached", "err", err)
		}
		slot.solver = solver
	}
	return slot.solver, nil
}

// Progress says how far the solving for a rule has got, in percent. It is 0
// when none is under way.
func (c *Coach) Progress(joker rules.Joker) int {
	return int(100 * c.solvers[joker].solved.Load() / numMasks)
}
