package lobby

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// An older program gives up on a game that it does not know, without saying what to do
// about it. The refusal "version" is the one that makes it say "update".

// gameAtHand is the one that a visitor would play or watch.
func (h *host) gameAtHand() protocol.Game {
	if h.seating {
		return h.setup.Game
	}
	return games.Nearest(h.opening.Game, string(h.opening.Options))
}

func (h *host) tellToUpdate(v *visitor) {
	h.notice = v.Players[0].Name + " was told to update: their version does not know " + games.Of(h.gameAtHand()).Title + "."
}

// outdated are the visitors who came for another game than the host has since chosen.
// They are shown nothing of it, since the host may be only leafing through the games.
func (h *host) outdated() []*visitor {
	return slices.DeleteFunc(slices.Clone(h.visitors), func(v *visitor) bool { return v.knows(h.setup.Game) })
}

// dismissOutdated reports whether there were any.
func (h *host) dismissOutdated() bool {
	outdated := h.outdated()
	for _, v := range outdated {
		h.tellToUpdate(v)
		h.dismiss(v, frame{Refusal: otherVersion})
	}
	return len(outdated) > 0
}

// versionNotice says who cannot play the chosen game, or could not come in for it.
func (h *host) versionNotice() string {
	if outdated := h.outdated(); len(outdated) > 0 {
		return outdated[0].Players[0].Name + " must update to play " + games.Of(h.setup.Game).Title + ". Starting sends them away."
	}
	return h.notice
}
