package tui

import (
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

// invitationPage is a table that waits at a witness, and the way there.
type invitationPage struct{ *tableScreen }

func (p invitationPage) draw(body pane) {
	body.heading("a turn a day", notice{})
	body.sayLast(p.notices()...)
	search := p.view.Search
	switch {
	case p.view.Stage == lobby.InRoom:
		p.drawRoom(body, p.view.Room)
	case search.Offer != nil:
		page := body.within(textWidth, body.h)
		page.top(min(body.h/8, 2))
		page.sayCentred(notice{bold, present.Offer(*search.Offer)}, blankLine, notice{normal, present.WhoseWitness(*search.Offer)})
	default:
		page := body.within(textWidth, body.h/2)
		page.sayCentred(notice{bold, "Calling the witness… " + words.Span(search.Elapsed)}, blankLine)
		if search.Obstacle != nil {
			page.sayCentred(notice{normal, present.Problem(search.Obstacle)})
		}
	}
}

func (p invitationPage) drawRoom(body pane, room lobby.Room) {
	const otherRows = 14
	top := []notice{{faint, strings.Join(present.Terms(room.Rules), " · ")}}
	if p.view.Invite.Link != "" {
		top = append(top, notice{accent, "Send your friends the invite: c copies it, and s shows it."})
	}
	foot := []notice{{bold, present.Awaiting(room)}, blankLine, {faint, present.Trust(room)}}
	banner := body.large(player(0), games.Of(room.Game).Title, 1, body.w)
	if body.h < len(banner)+len(room.People)+otherRows {
		banner = nil
	}
	page := body.within(textWidth, len(banner)+len(room.People)+otherRows)
	page.addCentred(banner...)
	page.sayCentred(top...)
	rows := page.top(len(room.People)+2).box(edge, "At the table")
	for i, person := range room.People {
		rows.add(rows.paint(player(i), fit(person.Name, rows.w/2)) + "  " + rows.paint(alarm(person, faint), present.Role(room, person)))
	}
	page.sayCentred(foot...)
}

func (p invitationPage) hints() (hints []hint) {
	if p.view.Invite.Link != "" {
		hints = []hint{{"c", "copy invite"}, {"s", "show invite"}}
	}
	return append(append(hints, hint{"x", "withdraw"}), waysOut...)
}

func (p invitationPage) handle(in input) {
	invite := p.view.Invite
	switch {
	case p.leave(in):
	case in.key == "c" && invite.Link != "":
		p.a.copyText("The invite", present.JoinCommand(invite))
	case in.key == "s" && invite.Link != "":
		p.a.page("the invitation", []notice{
			{normal, "Friends give this to `yahtzee join`, at any time. Breaks in it do no harm."}, {}, {bold, invite.Link},
		})
	case in.key == "x":
		question := "Give up your seat?"
		if people := p.view.Room.People; invite.Link != "" && people[0].Relation == identity.You {
			question = "Close this table? Its link then leads nowhere."
		}
		p.a.ask(question, "keep it",
			choice{hint{"y", "withdraw"}, func() { p.do(client.Withdraw{}) }})
	}
}
