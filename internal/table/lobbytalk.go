package table

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// The host picks a lobby's scope, so it could pick an old one and pass on what was
// said there. A speaker therefore also signs for whom a line is: the nonces of
// everyone on the roster, which are new at each visit.
//
// A version 1 host passes on only the fields that it knows. So the audience takes
// the place of the name, which a lobby gets from its roster, and lobbyStep says so.

// lobbyStep is the step of talk in a lobby. Talk in a match has its open step,
// and that of a version 1 peer has 0.
const lobbyStep = -1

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

func (t *Table) signInLobby(text string, r roster) *note {
	return t.sign(note{Kind: talkNote, Text: text, Step: lobbyStep, Name: r.audience()}, r.Lobby)
}

// hearInLobby reports whether the note is talk from someone on the roster.
func (t *Table) hearInLobby(n *note, r roster) bool {
	people := r.people()
	i := slices.IndexFunc(people, func(p chain.Player) bool { return p.Key == n.Key })
	if i < 0 || n.Kind != talkNote || !t.talk.believe(n, r.Lobby, false) {
		return false
	}
	t.talk.add(Line{Name: people[i].Name, Text: n.Text})
	return true
}

// noteAudience remembers the audience of a roster, if our own new nonce is part
// of it. Talk can be on its way while the roster changes.
func (v *visit) noteAudience(r roster) {
	if slices.ContainsFunc(r.people(), func(p chain.Player) bool { return p.Nonce == v.players[0].Nonce }) {
		v.audiences = append(v.audiences[max(len(v.audiences)+1-maxAudiences, 0):], r.audience())
	}
}

// isFresh reports whether talk that the host passes on was said in this lobby.
func (v *visit) isFresh(n *note, now time.Time) bool {
	switch {
	case n.Step == lobbyStep:
		return slices.Contains(v.audiences, n.Name)
	case n.Step != 0:
		return false
	case n.Key == v.host.Key:
		return true // whenever the host signed it, it is saying it now
	}
	// A version 1 peer signs no audience, but its numbers are the time of day.
	return now.Sub(time.UnixMilli(n.Seq)) < maxTalkAge && !v.t.config.Profile.SavedAs(v.roster.Lobby).Exists()
}
