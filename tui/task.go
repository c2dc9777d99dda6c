package tui

import (
	"sync/atomic"
	"time"
)

// task is slow work that the screen shows the progress of.
type task struct {
	running bool
	percent atomic.Int64
}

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
