package tui

import (
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestAMatchThatFriendsAreAtLeadsTheHomeScreen(t *testing.T) {
	r := newRig(t, 80, 24)
	g := friday(r, played(t, protocol.Yahtzee{}, 3))
	match := history.Entry{Summary: history.Summary{Match: g.Latest.ID()}}
	match.Path = "the match"
	for doing, first := range map[group.Doing]string{group.Playing: match.Path, group.AtHome: g.ID.String()} {
		o := outlookOf(g, doing)
		o.waiting = []history.Entry{match}
		home := r.top().(*homeScreen)
		home.show(o)
		if top := home.items()[0]; top.id != first {
			t.Errorf("with a friend who is %q, the top row is %q", doing, top.label)
		}
	}
}
