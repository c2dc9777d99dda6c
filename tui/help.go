package tui

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

var tableKeys = []hint{
	{"t", "talk"}, {"b", "take a break"}, {"d", "drop the absent"},
	{"< >", "other cards"}, {"hjkl", "as the arrows"}, {"q", "quit"},
}

// help ends with how to watch, at the host's table.
func (a *app) help(game protocol.Game, invite lobby.Invite) {
	lines := []string{"Keys"}
	indent := func(texts ...string) {
		for _, text := range texts {
			lines = append(lines, " "+text)
		}
	}
	const keyWidth, columnWidth = 7, 24
	for pair := range slices.Chunk(append(boardFor(game).keys(), tableKeys...), 2) {
		line := ""
		for _, h := range pair {
			line = left(line, min(len(line), 1)*columnWidth) + left(h.key, keyWidth) + h.label
		}
		indent(line)
	}
	indent("The mouse works too.")
	lines = append(lines, "", "Rules")
	indent(games.Of(game).HowToPlay()...)
	if hasCoach(game) {
		indent("On the card, the bonus row adds up the boxes above it. ↑ says that they are on course for the bonus, "+
			"with more than three of each face, and ↓ that they are behind.", coach.Assumption)
	}
	lines = append(lines, "", "Why the dice are fair")
	indent(story.WhyFair(a.sitting.screen != nil && a.sitting.screen.view.HasWitness())...)
	if invite.Code != "" {
		lines = append(lines, "", "To watch this table", " "+present.JoinCommand(invite)+" --watch")
	}
	a.page("help", prose(lines))
}
