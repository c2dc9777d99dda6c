package tui

import (
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

// later is a message that carries on some work in the program's own goroutine.
type later func()

// runner collects what Bubble Tea is to do once the current message is handled.
type runner struct {
	cmds []tea.Cmd
	// send is for other goroutines. It returns once the work is taken, or the program has ended.
	send func(later)
}

func (r *runner) do(cmd tea.Cmd) { r.cmds = append(r.cmds, cmd) }
func (r *runner) quit()          { r.do(tea.Quit) }

func (r *runner) pending() tea.Cmd {
	cmds := r.cmds
	r.cmds = nil
	return tea.Batch(cmds...)
}

// background does slow work off the screen's goroutine, and what that returns on it.
func (r *runner) background(work func() later) { r.do(func() tea.Msg { return work() }) }

func (r *runner) after(d time.Duration, then later) {
	r.do(tea.Tick(d, func(time.Time) tea.Msg { return then }))
}

// task is slow work that the screen shows the progress of.
type task struct {
	running bool
	percent atomic.Int64
}

func (t *task) progress(done, total int) { t.percent.Store(int64(100 * done / total)) }

// run does work in the background, and redraws while it lasts.
func (t *task) run(a *app, work func() later) {
	const redraw = 100 * time.Millisecond
	t.running = true
	a.background(func() later {
		then := work()
		return func() { t.running = false; then() }
	})
	var tick later
	tick = func() {
		if t.running {
			a.after(redraw, tick)
		}
	}
	tick()
}
