package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	frameTime = 45 * time.Millisecond

	// readingTime is too short to have read new dice in, so a key that arrives
	// within it was typed ahead.
	readingTime = 300 * time.Millisecond
	// A key that is held down comes again after at most repeatDelay, and from
	// then on within repeatGap.
	repeatDelay = 700 * time.Millisecond
	repeatGap   = 120 * time.Millisecond
)

// playPage is a match in play.
type playPage struct {
	*tableScreen
	scene
	live *client.Match

	arrived time.Time
	ticking bool

	lastKey    string
	lastKeyAt  time.Time
	presses    int
	repeated   bool // the key being handled is surely held down
	maybeHeld  bool // or it may be the first repeat
	advice     *advice
	verdict    *audit.Report
	auditBegun bool
}

func newPlayPage(s *tableScreen, v *client.Match) *playPage {
	p := &playPage{tableScreen: s, scene: scene{board: boardFor(v.Match.State.Game)}}
	if v.CheckChances() == nil && !v.Over() && !s.a.settings.NoChances {
		p.forecast = s.a.startForecast(v.Match.State.Game)
	}
	p.update(v)
	return p
}

func (p *playPage) update(v *client.Match) {
	old := p.live
	p.live, p.match, p.you, p.choosing = v, v.Match, v.Human, v.MyMove()
	if old == nil || old.Match.State != v.Match.State || old.Over() && !v.Over() {
		p.arrive(old)
	}
	if b, ok := p.board.(*diceBoard); ok && v.Keep != nil && !p.choosing {
		b.keep = *v.Keep
	}
	if !v.Over() {
		p.auditBegun, p.verdict = false, nil // one who was dropped can go on
	} else if !p.auditBegun {
		p.auditBegun, p.a.dialog = true, nil
		p.a.background(func() later {
			report := audit.File(v.File, nil)
			return func() { p.verdict = &report }
		})
	}
}

func (p *playPage) arrive(old *client.Match) {
	p.arrived = p.a.now()
	p.board.arrive(&p.scene)
	if old == nil || !p.a.animated() {
		p.frames = 0
	}
	p.tick()
	if p.choosing {
		p.a.after(readingTime, func() {}) // to show the keys that it arms
	}
}

func (p *playPage) tick() {
	if p.frames == 0 || p.ticking {
		return
	}
	p.ticking = true
	p.a.after(frameTime, func() {
		p.ticking, p.frames = false, max(p.frames-1, 0)
		p.tick()
	})
}

func (p *playPage) move(m protocol.Move) {
	p.did(p.client.Move(client.Move{Step: p.match.State.Step, Move: m}))
}

// armed reports whether the player has had time to see the position.
func (p *playPage) armed() bool { return p.a.now().Sub(p.arrived) >= readingTime }

// deliberately does what cannot be undone, unless the key that asks for it was
// typed ahead or is being held down.
func (p *playPage) deliberately(do func()) {
	switch state, presses := p.match.State, p.presses; {
	case p.repeated:
	case !p.armed():
		p.a.flash = notice{normal, "That came before you could have seen the table, so it did not count."}
	case p.maybeHeld:
		p.a.after(repeatGap, func() {
			if p.presses == presses && p.match.State == state {
				do()
			}
		})
	default:
		do()
	}
}

func (p *playPage) handle(in input) {
	now := p.a.now()
	again := in.key == p.lastKey && in.key != keyPick
	p.repeated, p.maybeHeld = again && now.Sub(p.lastKeyAt) < repeatGap, again && now.Sub(p.lastKeyAt) < repeatDelay
	p.lastKey, p.lastKeyAt, p.frames = in.key, now, 0
	p.presses++

	switch {
	case in.key == "q":
		p.askLeave(p.a.quit)
	case in.key == "esc":
		p.askLeave(p.a.goHome)
	case in.key == "?":
		p.a.help(p.match.State.Game, p.view.Invite)
	case in.key == "d" && p.live.Offer != 0:
		p.did(p.client.AskToDrop())
	case in.key == "b" && p.mayTakeBreak():
		p.askBreak()
	case p.scrollCard(in):
	case p.choosing && p.view.InFlight == nil:
		p.board.handle(p, in)
	case in.key == "left" || in.key == "right":
		p.scroll += horizontal(in)
	}
}

func (p *playPage) hints() (hints []hint) {
	if p.breakNotice() != "" {
		return []hint{{"any key", "come back"}}
	}
	if p.choosing {
		hints = p.board.hints(p)
	}
	if p.live.Offer != 0 {
		hints = append(hints, hint{"d", "go on without them"})
	}
	if !p.live.Meta.Local() {
		hints = append(hints, hint{"t", "talk"})
	}
	if p.mayTakeBreak() {
		hints = append(hints, hint{"b", "break"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (p *playPage) draw(c *canvas) {
	l := p.layout(c)
	place := ""
	if p.live.Mine == 0 {
		place = fmt.Sprintf("watching round %d", story.Round(p.match.State))
	}
	p.drawTitle(c, place)
	p.drawCard(c, l)
	status := p.turnStatus()
	c.put(l.panel, cardTop, status.style, fit(status.text, l.panelW))
	y := p.drawHint(c, l, p.board.draw(c, &p.scene, l))
	notices := p.notices()
	switch trouble := cmp.Or(p.breakNotice(), p.live.Trouble("Press d")); {
	case trouble == "":
	case y+len(wrap(trouble, l.panelW-1)) <= l.bottom+1:
		y = c.paragraph(l.panel, y, l.panelW-1, accent, trouble) + 1
	default:
		notices = append(notices, notice{accent, trouble})
	}
	p.drawLog(c, l, y, p.log(p.view.Talk, false))
	p.drawPresence(c, l.bottom+1)
	drawNotices(c, c.h-1, notices...)
}

// terse is for a full table on a narrow screen. A delay alone means a direct link.
var terse = strings.NewReplacer("direct ", "", "relayed", "relay", " ms", "ms")

// drawPresence shows how each other machine is reached, on two rows.
func (p *playPage) drawPresence(c *canvas, y int) {
	const roomyCell = 24
	machines := p.live.Meta.Machines(p.match.State.Seated &^ p.live.Mine).List()
	if p.live.Mine == 0 {
		machines = slices.DeleteFunc(machines, func(seat int) bool { return p.live.Presence[seat].Link.Via && !p.live.Presence[seat].Away })
	}
	perRow := min(len(machines), max((len(machines)+1)/2, 3))
	for i, seat := range machines {
		s, cell := p.live.Presence[seat], (c.w-1)/max(perRow, 3)
		mark, st := "●", good
		if s.Away && p.live.Meta.Slow && !s.Gone {
			mark, st = "○", faint
		} else if s.Away {
			mark, st = "○", bad
		}
		x, reach := 1+i%perRow*cell, " "+p.live.Reach(seat)
		if cell < roomyCell {
			reach = terse.Replace(reach)
		}
		c.put(x, y+i/perRow, st, mark)
		c.put(c.put(x+2, y+i/perRow, normal, fit(p.name(seat), max(cell-3-width(reach), 2))), y+i/perRow, faint, reach)
	}
}
