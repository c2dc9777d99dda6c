package present

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// News tells of a match that is served while its player is not at it.
func News(n server.News) Event {
	if n.Kind == server.Troubled {
		e := Event{Kind: Warning, File: n.File, Text: Problem(n.Problem)}
		e.Lines.Say("Not served: %s. %s", safe.Line(n.File), e.Text)
		return e
	}
	v := *n.View
	e := Event{Kind: Turn, Match: v.Opening.ID(), File: n.File}
	against := games.Of(v.State.Game).Title + " against " + story.Names(v.Opening, v.Meta.Everyone()&^v.Mine)
	switch {
	case n.Kind == server.Serving:
		doing := fmt.Sprint("round ", story.Round(v.State))
		if v.Left {
			doing = "to say that you have left"
		}
		e.Kind = Serving
		e.Lines.Say("Serving %.8s: %s, %s, %s.", e.Match, against, doing, n.Reach.Words())
	case n.Kind == server.Ended:
		e = endEvent(v, n.File)
		e.Lines = []string{against + " is over. " + lastWord(v)}
	case !v.MyMove():
		e.Lines.Say("%s waits for your vote on going on without %s.", against, story.Names(v.Opening, v.Offer))
	case n.Own:
		e.Lines.Say("Your move in %s.", against)
	default:
		e.Lines.Say("%s's move in %s.", v.Name(v.State.Turn), against)
	}
	return e
}

func lastWord(v table.View) string {
	if o := v.Outcome(); o != nil {
		return story.Outcome(o) + "."
	}
	return Problem(Ending(v))
}
