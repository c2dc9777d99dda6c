package coach

import (
	"context"
	"fmt"
	"math"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	// wellPlayed is the most that a well-played card gives away: under a point a turn.
	wellPlayed = 10
	// outweighs is how many times larger one edge must be than the other to have decided alone.
	outweighs = 2
)

// Decider says in one sentence whether luck or skill decided a match. It is empty
// unless play decided it, which a forfeit or a cheat did not, or if ctx ends.
func (c *Coach) Decider(ctx context.Context, o *protocol.Outcome) string {
	if o == nil || o.Kind != protocol.BySeal {
		return ""
	}
	m := o.Match
	if _, isDice := games.DiceOf(m.State.Game); !isDice {
		return fmt.Sprintf("It was all luck: no choice in %s pays better on average.", games.Of(m.State.Game).Title)
	}
	review, err := c.Review(ctx, m)
	if err != nil {
		return "" // ctx has ended
	}
	var best []contender
	for _, place := range story.Ranking(o) {
		if place.Rank > 0 {
			best = append(best, contender{m.Name(place.Seat), review.Players[place.Seat]})
		}
	}
	switch {
	case len(best) == 1:
		return best[0].againstPar()
	case len(review.Players) > 2:
		return fmt.Sprintf("Between %s and %s, %s.", best[0].name, best[1].name, best[0].against(best[1]))
	}
	return words.Sentence(best[0].against(best[1]))
}

type contender struct {
	name string
	PlayerReview
}

func (c contender) againstPar() string {
	par, luck, skill := c.Rounded(0)
	dice := fmt.Sprintf("the dice gave %s %s", c.name, points(luck))
	if luck < 0 {
		dice = fmt.Sprintf("the dice cost %s %s", c.name, points(luck))
	}
	play := fmt.Sprintf("mistakes cost %.0f", -skill)
	if skill == 0 {
		play = "nothing was lost to mistakes"
	}
	return fmt.Sprintf("Against a par of %.0f, %s, and %s.", par, dice, play)
}

// against splits the winner's lead into an edge in skill and an edge in luck, which add up to it.
func (c contender) against(next contender) string {
	skill := math.Round(c.Skill - next.Skill)
	luck := float64(c.Total-next.Total) - skill
	ahead := func(edge float64) string {
		if edge < 0 {
			return next.name
		}
		return c.name
	}

	verdict := "luck and skill both decided it"
	byLuck := luck >= outweighs*skill
	switch {
	case c.Total == next.Total:
		verdict = "it ended level"
	case byLuck:
		verdict = "luck decided it"
	case skill >= outweighs*luck:
		verdict = "skill decided it"
	}

	play := fmt.Sprintf("%s played better by %s", ahead(skill), points(skill))
	link := "and"
	switch {
	case min(c.Skill, next.Skill) >= -wellPlayed && byLuck && c.Total > next.Total:
		play = "both played well"
	case skill == 0:
		play = "neither played better"
	case skill*luck < 0:
		link = "while"
	}
	dice := fmt.Sprintf("the dice favoured %s by %s", ahead(luck), points(luck))
	if luck == 0 {
		dice = "the dice were even"
	}
	return fmt.Sprintf("%s: %s, %s %s", verdict, play, link, dice)
}

func points(edge float64) string { return words.Count(int(math.Abs(edge)), "point") }
