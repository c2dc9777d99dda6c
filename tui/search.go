package tui

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// searchPage is a guest's way to a lobby.
type searchPage struct {
	*tableScreen
	*lobby.Search
}

func (p searchPage) draw(c *canvas) {
	drawTitle(c, "join a table", normal, "")
	y := 2
	switch {
	case p.TooLate:
		c.put(3, y, bold, "Found "+p.Asking.Name+"'s table.")
	case p.Asking != nil:
		me, host := p.a.Config.Profile, p.Asking
		c.put(3, y, bold, fmt.Sprintf("Waiting for %s to let you in…", host.Name))
		c.put(3, y+2, normal, fmt.Sprintf("You are %s. The host's screen should show", me.Name))
		c.put(5, y+3, bold, profile.Fingerprint(me.Key()))
		c.put(3, y+5, alarm(*host, normal), fmt.Sprintf("The host is %s (%s)", host.Name, host.Describe(host.Name)))
		c.put(5, y+6, bold, profile.Fingerprint(host.Key))
	case p.Direct:
		c.put(3, y, bold, "Looking for the table "+reach(p.Far)+"… "+words.Span(p.Elapsed))
	case len(p.Tables) == 0:
		c.put(3, y, bold, "Looking for tables on this network…")
	default:
		c.put(3, y, bold, "Tables on this network")
		p.drawTables(c, y+2)
	}
	if p.Advice != "" {
		y = c.paragraph(3, y+2, c.w-6, normal, words.Sentence(p.Advice))
		if !p.Far {
			c.put(3, y+1, accent, "If the table is in another home, press o to look online.")
		}
	}
	drawNotices(c, c.h-2, p.notices()...)
}

func (p searchPage) drawTables(c *canvas, top int) {
	y := p.list.draw(c, 1, top, c.h-top-6, len(p.Tables), func(i, y int, s style) {
		t := p.Tables[i]
		x := c.put(3, y, s, t.Host.Name+"'s table")
		about := fmt.Sprintf("  %s, %s", t.Game, words.Count(t.Players, "player"))
		if t.Started {
			about += ", started"
		}
		c.put(c.put(x, y, normal, about+" · "), y, alarm(t.Host, faint), t.Host.Describe(t.Host.Name))
	})
	c.put(3, y+1, faint, "Host's key: "+profile.Fingerprint(p.Tables[p.list.cursor].Host.Key))
}

func (p searchPage) hints() (hints []hint) {
	if len(p.Tables) > 0 {
		hints = []hint{{"enter", "ask to join"}, {"w", "watch"}}
	}
	if p.Asking == nil {
		hints = append(hints, hint{"c", "code or link"}, p.a.onlineHint())
	}
	return append(hints, waysOut...)
}

func (p searchPage) handle(in input) {
	switch {
	case p.leave(in):
	case p.list.move(in, len(p.Tables)), in.key == "w" && len(p.Tables) > 0:
		p.inLobby(func(l *lobby.Lobby) error { return l.Ask(p.Tables[p.list.cursor].Host.Key, in.key == "w") })
	case p.Asking != nil:
	case in.key == "c" || in.key == keyPaste:
		p.askCode(in.text)
	case in.key == "o":
		p.a.toggleOnline(func() {
			p.a.join(p.Invite)
			if !p.Direct && p.a.Config.Network.Online {
				p.askCode("") // beyond the LAN there is no list
			}
		})
	}
}

func (p searchPage) askCode(text string) {
	p.a.read("Code or link", text, invite.MaxLength, func(text string) error {
		in, err := invite.Parse(text)
		if err == nil {
			in.Watch = in.Watch || p.Invite.Watch
			p.a.join(in)
		}
		return err
	})
}
