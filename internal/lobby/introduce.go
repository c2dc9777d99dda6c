package lobby

import (
	"context"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
)

// A member who missed the evening on which a newcomer came does not know their key, and links to
// nobody unknown. So the newcomer shows at their door the opening in which another member let them in.

// introduceUs knocks at the doors of the members whom we have never reached, while the player waits for a match.
func (l *Lobby) introduceUs() {
	g := l.Company.Group
	if g.Introduction == nil || l.introducing || l.Status().Doing == group.Playing {
		return
	}
	strangers := slices.DeleteFunc(g.Others(), func(m group.Member) bool {
		_, linked := l.Company.Around[m.Key]
		return linked || len(g.Addrs[m.Key]) > 0
	})
	if len(strangers) == 0 {
		return
	}
	l.introducing = true
	k := knock{Version: chain.Version, Purpose: toIntroduce, Opening: g.Introduction}
	l.Loop.Tasks.Go(func() {
		ctx, cancel := context.WithTimeout(l.Loop.Context, introductionGap)
		defer cancel()
		for _, m := range strangers {
			l.Loop.Tasks.Go(func() {
				if conn, err := l.Node.Knock(ctx, m.Key); err == nil { // most are off
					conn.Send(encode(k))
					conn.Finish()
				}
			})
		}
		<-ctx.Done()
		l.post(func() { l.introducing = false })
	})
}

// hearIntroduction answers nothing, so that a stranger cannot try out the groups of chain files.
func (l *Lobby) hearIntroduction(v *visitor) {
	v.conn.Close()
	if m, isNew := l.Company.Group.Newcomer(v.conn.Peer(), v.Opening); isNew {
		l.out.Newcomers = append(l.out.Newcomers, m)
	}
}
