package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	dom "maragu.dev/gomponents"
	"maragu.dev/gomponents/html"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// cardsAbreast is how many cards fit a phone side by side, with scores that a thumb can hit.
const cardsAbreast = 4

// claim is what a page shows until it has checked its match, or if it cannot.
type claim struct {
	audit.Report
	match   protocol.Match
	decider string
}

func claimOf(r audit.Report, decider string) claim { return claim{r, r.Decisive(), decider} }

func (c claim) seats() []int { return (c.match.State.Seated | c.match.State.Dropped()).List() }

func (c claim) subject() string {
	if c.match.Opening == nil {
		return "A match"
	}
	var names []string
	for _, seat := range c.seats() {
		names = append(names, c.match.Name(seat))
	}
	return games.Of(c.match.State.Game).Title + ": " + words.List(names)
}

func (c claim) view() dom.Node {
	parts := dom.Group{html.Data("status", string(c.Status)), html.P(html.Class("subject"), dom.Text(c.subject()))}
	if c.match.Opening == nil {
		return view(parts, c.caveat())
	}
	return view(parts, html.Div(html.Class("columns"), html.Div(html.Class("stack"), c.result(), c.caveat()), c.cards()))
}

func (c claim) result() dom.Node {
	heading := "No winner"
	places := story.Ranking(c.Outcome)
	if places != nil {
		heading = story.Win(c.Outcome)
	} else if c.Status == protocol.Unfinished {
		heading = "Not finished yet"
		places = story.Standings(c.match.State)
	}
	seats := meta.Of(c.match.Opening.Terms).Seats
	return html.Section(html.Class("panel stack result"),
		html.H1(fact(dom.Text(heading))),
		html.Ol(html.Class("ranking"), dom.Map(places, func(p story.Place) dom.Node {
			return html.Li(
				html.Span(html.Class("rank"), dom.If(p.Rank > 0, dom.Text(strconv.Itoa(p.Rank)))),
				c.name(p.Seat),
				dom.If(seats[p.Seat].Bot != "", html.Span(html.Class("tag"), dom.Text("computer"))),
				html.B(fact(dom.Text(cmp.Or(p.Out, strconv.Itoa(p.Total))))))
		})),
		dom.If(c.decider != "", html.P(dom.Text(c.decider))))
}

func (c claim) caveat() dom.Node {
	return html.Section(html.Class("panel stack verdict is-faint"),
		html.H2(html.Span(html.Class("mark faint"), dom.Text("!")), html.Span(dom.Text("Not checked"))),
		html.P(dom.Text("This is only what the sender says. To check it, save this file and open it in a browser that runs scripts. "+
			"A preview in a mail or a chat does not.")),
		dom.Iff(c.Problem != nil, func() dom.Node {
			return html.P(html.Class("note"), dom.Textf("The sender’s program found a problem: %s.", c.Problem.Reason))
		}))
}

func (c claim) name(seat int) dom.Node {
	return fact(html.Class(fmt.Sprint("name p", seat)), dom.Text(c.match.Name(seat)))
}

func (c claim) cards() dom.Node {
	seats := c.seats()
	abreast := len(seats)
	if abreast > cardsAbreast {
		abreast = (abreast + 1) / 2
	}
	return html.Section(html.Class("panel stack cards"), html.H2(dom.Text("The cards")),
		dom.Map(slices.Collect(slices.Chunk(seats, abreast)), c.table))
}

func (c claim) table(seats []int) dom.Node {
	heads := dom.Map(seats, func(seat int) dom.Node { return html.Th(c.name(seat)) })
	rows := dom.Map(story.Rows(c.match.State), func(row games.Row) dom.Node {
		return html.Tr(html.Th(dom.Text(row.Title)), dom.Map(seats, func(seat int) dom.Node {
			cell := dom.Text(cmp.Or(row.Cells[seat], "–"))
			if row.Bonus {
				return html.Td(cell)
			}
			return html.Td(fact(cell))
		}))
	})
	return html.Table(html.THead(html.Tr(html.Th(), heads)), html.TBody(rows))
}

// welcome stands in the place of a claim on the page that has no match.
func welcome() dom.Node {
	return view(html.H1(dom.Text("Was it a fair game?")),
		html.P(dom.Text("Give this page a match’s file, and your browser checks every signature, roll and score. "+
			"Nothing is sent anywhere, and it works offline.")),
		html.NoScript(html.P(html.Class("note"), dom.Text("That needs scripts, which are off here. Save this file and open it in a browser."))))
}

func view(children ...dom.Node) dom.Node {
	return html.Main(html.ID("claim"), html.Class("stack"), dom.Group(children))
}
