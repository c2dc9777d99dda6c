package tui

import (
	"cmp"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

// searchPage is a guest's way to a lobby.
type searchPage struct {
	*tableScreen
	lobby.Search
}

func (p searchPage) draw(body pane) {
	const pageWidth, pageHeight = 64, 14
	place := "join a table"
	if p.ForGroup {
		place = p.view.Group.Title()
	}
	body.heading(place, notice{})
	body.sayLast(p.notices()...)
	page := body.within(pageWidth, max(pageHeight, len(p.Tables)+6))
	switch {
	case p.TooLate:
		page.sayCentred(notice{bold, "Found " + p.view.Host.Name + "'s table."})
	case p.ForGroup:
		page.sayCentred(notice{bold, "Sitting down…"})
		return
	case p.Asking:
		me := p.a.Profile
		host := p.view.Host
		page.sayCentred(notice{bold, fmt.Sprintf("Waiting for %s to let you in…", host.Name)}, blankLine,
			notice{normal, fmt.Sprintf("You are %s. The host's screen should show", me.Name)},
			notice{accent, p.a.keyOf(me.Key())}, blankLine,
			notice{alarm(host, normal), fmt.Sprintf("The host is %s (%s)", host.Name, present.Relation(host))},
			notice{faint, p.a.keyOf(host.Key)})
	case p.Direct:
		page.sayCentred(notice{bold, "Looking for the table… " + words.Span(p.Elapsed)})
	case len(p.Tables) == 0:
		page.sayCentred(notice{bold, "Looking for tables on this network…"})
	default:
		p.drawTables(&page)
	}
	if p.Obstacle != nil {
		page.top(1)
		page.say(notice{normal, present.Problem(p.Obstacle)}, blankLine)
		if !p.Far {
			page.say(notice{accent, "If the table is in another home, paste its link here. If its host uses --online, o finds it by the four words."})
		}
	}
}

func (p searchPage) drawTables(page *pane) {
	rows := page.top(min(len(p.Tables)+2, page.h-2)).box(edge, "Tables on this network")
	p.list.draw(&rows, len(p.Tables), func(i int, st style) string {
		t := p.Tables[i]
		about := "  " + present.AboutTable(t)
		return rows.paint(cmp.Or(st, bold), t.Host.Name+"'s table") + rows.paint(normal, about)
	})
	host := p.Tables[p.list.cursor].Host
	page.sayCentred(notice{alarm(host, normal), host.Name + ": " + present.Relation(host)},
		notice{faint, p.a.keyOf(host.Key)})
}

func (p searchPage) hints() (hints []hint) {
	if p.ForGroup {
		return waysOut
	}
	if len(p.Tables) > 0 {
		hints = []hint{{"enter", "ask to join"}, {"w", "watch"}}
	}
	if !p.Asking {
		hints = append(hints, hint{"c", "code or link"}, p.onlineHint())
	}
	if p.Asking || len(p.Tables) > 0 {
		hints = append(hints, p.a.keyHint())
	}
	return append(hints, waysOut...)
}

// isOnline also holds where only the pasted invite has asked for that.
func (p searchPage) isOnline() bool { return p.Invite.Reach(p.a.Network.Reach).Online }

func (p searchPage) onlineHint() hint {
	if p.isOnline() {
		return hint{"o", "LAN only"}
	}
	return hint{"o", "look online"}
}

func (p searchPage) handle(in input) {
	switch {
	case p.leave(in):
	case p.list.move(in, len(p.Tables)), in.key == "w" && len(p.Tables) > 0:
		p.do(client.Ask{Host: p.Tables[p.list.cursor].Host.Key, Watch: in.key == "w"})
	case p.Asking, p.ForGroup:
	case in.key == "c" || in.key == keyPaste:
		p.askCode(in.text)
	case in.key == "o":
		sought := p.Invite
		sought.Online = false // from now on the switch decides
		p.a.setOnline(!p.isOnline(), func() {
			p.a.join(sought)
			if !p.Direct && p.a.Network.Online {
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
