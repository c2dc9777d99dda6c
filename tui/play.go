package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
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
	decider    string // whether it was luck, once that is worked out
	auditBegun bool
	race       *racing // once the match is over
	sparkles   int     // frames left of the celebration
}

func newPlayPage(s *tableScreen, v *client.Match) *playPage {
	p := &playPage{tableScreen: s, scene: s.a.newScene(v.Match)}
	if present.CheckChances(v) == nil && !v.Over() && !s.a.settings.NoChances {
		p.forecast = s.a.startForecast(v.State.Game)
	}
	p.update(v)
	return p
}

func (p *playPage) update(v *client.Match) {
	old := p.live
	p.live = v
	p.Match = v.Match
	p.you = v.Human
	p.choosing = v.MyMove()
	p.over = v.Concluded()
	p.saved = present.SavedMove(v)
	p.clock = v.Clock
	if old == nil || old.State != v.State || old.Over() && !v.Over() {
		p.arrive(old)
	}
	if b, ok := p.board.(*diceBoard); ok && v.Keep != nil && !p.choosing {
		b.keep = *v.Keep
	}
	if !v.Concluded() {
		p.auditBegun = false
		p.verdict = nil // one who was dropped can go on
	} else if !p.auditBegun || old.Over() != v.Over() {
		p.auditBegun = true
		p.a.dialog = nil
		p.finish()
		p.a.background(func() later {
			report := audit.File(v.File, nil)
			return func() { p.verdict = &report }
		})
	}
}

func (p *playPage) arrive(old *client.Match) {
	p.arrived = p.a.now()
	if p.choosing {
		p.scroll = 0
	}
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
		p.ticking = false
		p.frames = max(p.frames-1, 0)
		p.tick()
	})
}

func (p *playPage) move(m protocol.Move) {
	p.do(client.Move{Step: p.State.Step, Move: m})
}

// armed reports whether the player has had time to see the position.
func (p *playPage) armed() bool { return p.a.now().Sub(p.arrived) >= readingTime }

// deliberately does what cannot be undone, unless the key that asks for it was
// typed ahead or is being held down.
func (p *playPage) deliberately(do func()) {
	state := p.State
	presses := p.presses
	switch {
	case p.repeated:
	case !p.armed():
		p.a.flash = notice{normal, "That came before you could have seen the table, so it did not count."}
	case p.maybeHeld:
		p.a.after(repeatGap, func() {
			if p.presses == presses && p.State == state {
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
	p.repeated = again && now.Sub(p.lastKeyAt) < repeatGap
	p.maybeHeld = again && now.Sub(p.lastKeyAt) < repeatDelay
	p.lastKey = in.key
	p.lastKeyAt = now
	p.frames = 0
	p.presses++

	switch {
	case in.key == "q":
		p.askLeave(p.a.quit)
	case in.key == "esc":
		p.askLeave(p.a.goHome)
	case in.key == "?":
		p.a.help(p.State.Game, p.view.Invite)
	case in.key == "d" && p.live.Offer != 0:
		p.do(client.AskToDrop{})
	case in.key == "w" && p.view.URL != "":
		p.a.push(phonesScreen{p.tableScreen})
	case in.key == "p" && p.live.Idle != 0:
		p.do(client.StandIn{})
	case in.key == "b" && p.mayTakeBreak():
		p.askBreak()
	case p.scrollCard(in):
	case p.choosing && !p.live.InFlight:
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
		hints = append(hints, hint{"d", "go on without " + fit(story.Names(p.Opening, p.live.Offer), 16)})
	}
	if p.live.Idle != 0 {
		hints = append(hints, hint{"p", "let the computer play for them"})
	}
	if p.view.URL != "" && !p.choosing {
		hints = append(hints, hint{"w", "phones"})
	}
	if !p.live.Private() {
		hints = append(hints, p.talkHint())
	}
	if p.mayTakeBreak() {
		hints = append(hints, hint{"b", "break"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (p *playPage) draw(body pane) {
	place := ""
	if p.live.Mine == 0 {
		place = fmt.Sprintf("watching round %d", story.Round(p.State))
	}
	p.drawHeading(&body, place)
	trouble := notice{accent, cmp.Or(p.breakNotice(), present.Trouble(p.live, "Press d"))}
	p.scene.draw(body, asides{
		notes: slices.Concat(p.hintNotes(), []notice{trouble}, p.notices()), tag: p.presence,
		log: p.log(p.view.Talk, false, body.h), talk: talkOf(p.view.Talk, p.Opening.ID(), 0), talks: !p.live.Private(),
	})
}

// terse leaves a direct link as just its delay.
var terse = strings.NewReplacer("direct ", "", "relayed", "relay")

// presence says how a seat's machine is reached, or else who they are.
func (p *playPage) presence(seat int) notice {
	s := p.live.Presence[seat]
	role := p.role(seat)
	text := terse.Replace(present.Presence(p.live, seat))
	switch {
	case role.text == "" && p.live.Awake.Has(seat):
	case role.text == "" && p.live.Phones.Has(seat):
		return notice{faint, "○ " + text}
	case role.text != "", p.live.Mine.Has(seat), p.live.Mine == 0 && s.Link.Via && !s.Away:
		return role
	case s.Away:
		return notice{either(p.live.Meta.Slow && !s.Gone, faint, bad), "○ " + text}
	}
	return notice{either(s.Break == talk.NoBreak, good, faint), "● " + text}
}
