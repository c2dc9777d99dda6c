package tui

import (
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// help ends with how to watch, at the host's table.
func (a *app) help(game protocol.Game, invite *lobby.Invite) {
	lines := []string{"Keys"}
	indent := func(texts ...string) {
		for _, text := range texts {
			lines = append(lines, " "+text)
		}
	}
	indent(boardFor(game).keys(),
		"t talk · b take a break · d go on without someone · < > scroll · q quit",
		"h j k l work as the arrows do, and whatever is on screen can be clicked")
	lines = append(lines, "", "Why the dice are fair")
	indent(story.WhyFair...)
	lines = append(lines, "", "Rules")
	indent(games.Of(game).HowToPlay()...)
	if hasCoach(game) {
		indent(coach.Assumption)
	}
	if invite != nil {
		lines = append(lines, "", "To watch this table", " "+invite.Command+" --watch")
	}
	a.page("help", prose(lines))
}
