package lobby

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// The host picks a lobby's scope, so it could pick an old one and pass on what was
// said there. A speaker therefore also signs for whom a line is: the nonces of
// everyone on the roster, which are new at each visit.
//
// This audience takes the place of the name, which a lobby gets from its roster.

func (r roster) people() []chain.Player { return slices.Concat(r.Terms.Players, r.Watchers) }

// audience is 120 bits of a hash of the roster's nonces, in the form of a name.
func (r roster) audience() string {
	var nonces []string
	for _, p := range r.people() {
		nonces = append(nonces, hex.EncodeToString(p.Nonce[:]))
	}
	sum := sha256.Sum256(chain.Text("audience", nonces...))
	return base32.StdEncoding.EncodeToString(sum[:])[:chain.MaxNameLength]
}

// Open reports whether the player is in a lobby, where Say is heard.
func (l *Lobby) Open() bool {
	return l.host != nil && l.host.entered || l.guest != nil && l.guest.roster != nil
}

// Say sends a line of talk in an open lobby.
func (l *Lobby) Say(speaker *identity.Player, n talk.Note) error {
	if borrower := l.borrower(); borrower != nil && borrower.Key() == speaker.Key() {
		speaker = l.owner() // whose key that seat has
	}
	sign := func(r roster) *talk.Note {
		n.Step = talk.LobbyStep
		n.Name = r.audience()
		return l.Talk.SignAs(speaker.Private, n, r.Lobby)
	}
	switch {
	case l.host != nil && l.host.entered:
		l.host.passOn(sign(l.host.roster()))
	case !l.guest.lostSince.IsZero():
		return errors.New("that was not sent, since the host is out of reach")
	default:
		l.out.send(l.guest.conn, encode(frame{Note: sign(*l.guest.roster)})) // the host sends it back
	}
	return nil
}

func (h *host) passOn(n *talk.Note) {
	if h.hear(n, h.roster()) {
		h.tell(encode(frame{Note: n}))
	}
}

// hear takes a note that is talk from someone on the roster, and reports whether it did.
func (l *Lobby) hear(n *talk.Note, r roster) bool {
	people := r.people()
	i := slices.IndexFunc(people, func(p chain.Player) bool { return p.Key == n.Key })
	if i < 0 || n.Kind != talk.Said || !l.Talk.Accept(n, r.Lobby, false) {
		return false
	}
	l.Talk.Add(talk.Line{Name: people[i].Name, Text: n.Text})
	return true
}

// noteAudience remembers the audience of a roster, if our own new nonce is part
// of it. Talk can be on its way while the roster changes.
func (g *guest) noteAudience(r roster) {
	if slices.ContainsFunc(r.people(), func(p chain.Player) bool { return p.Nonce == g.players[0].Nonce }) {
		g.audiences = append(g.audiences[max(len(g.audiences)+1-maxAudiences, 0):], r.audience())
	}
}

// isFresh reports whether talk that the host passes on was said in this lobby.
func (g *guest) isFresh(n *talk.Note) bool {
	return n.Step == talk.LobbyStep && slices.Contains(g.audiences, n.Name)
}
