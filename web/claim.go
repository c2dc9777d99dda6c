package web

import (
	"cmp"
	"strconv"

	dom "maragu.dev/gomponents"
	"maragu.dev/gomponents/html"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// roomyCards is how many cards fit a phone at their full size.
const roomyCards = 3

// claim is what a page shows until it has checked its match, or if it cannot.
type claim struct {
	status  protocol.Status
	subject string
	summary []string
	names   []string
	rows    []games.Row
}

func claimOf(r audit.Report) claim {
	c := claim{status: r.Status, subject: "A match", summary: r.Summary()}
	if m := r.Decisive(); m.Opening != nil {
		for _, p := range m.Opening.Players {
			c.names = append(c.names, p.Name)
		}
		c.subject = games.Of(m.State.Game).Title + ": " + words.List(c.names)
		c.rows = story.Rows(m.State)
	}
	return c
}

func (c claim) view() dom.Node {
	verdict := dom.Group{html.H1(dom.Text("Not checked")),
		html.P(dom.Text("This is what the sender’s program said when it made the page."))}
	for i, line := range c.summary {
		verdict = append(verdict, html.P(dom.If(i == 0, html.Class("outcome")), dom.Text(line)))
	}
	return view(html.Data("claim", string(c.status)),
		html.P(html.Class("faint"), dom.Text(c.subject)),
		html.Section(html.Class("panel stack verdict is-faint"), verdict),
		dom.If(len(c.names) > 0, c.cards()))
}

func (c claim) cards() dom.Node {
	heads := dom.Group{html.Th()}
	for seat, name := range c.names {
		heads = append(heads, html.Th(html.Span(html.Class("name p"+strconv.Itoa(seat)), dom.Text(name))))
	}
	rows := dom.Map(c.rows, func(row games.Row) dom.Node {
		return html.Tr(html.Th(dom.Text(row.Title)), dom.Map(row.Cells, func(cell string) dom.Node {
			return html.Td(dom.Text(cmp.Or(cell, "–")))
		}))
	})
	class := "panel scroll cards"
	if len(c.names) > roomyCards {
		class += " crowded"
	}
	return html.Section(html.Class(class), html.Table(html.THead(html.Tr(heads)), rows))
}

// welcome stands in the place of a claim on the page that has no match.
func welcome() dom.Node {
	return view(html.H1(dom.Text("Was it a fair game?")),
		html.P(dom.Text("Give this page a match’s file, and your browser checks every signature, roll and score. "+
			"Nothing is sent anywhere, and it works offline.")))
}

func view(children ...dom.Node) dom.Node {
	return html.Main(html.ID("view"), html.Class("stack"), dom.Group(children))
}
