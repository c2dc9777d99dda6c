package talk

import (
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// MaxKept is how many lines of a match's talk are kept for those who miss them.
const MaxKept = 50

// Archive is the latest talk of one match. Its zero value is empty, and a copy of
// it is a snapshot.
type Archive struct {
	Notes []Note `json:"notes,omitempty"`
	// Unread counts the last of them, which came while there was no screen.
	Unread int `json:"unread,omitzero"`
	// Latest is each speaker's highest number, so that no line comes back once it has been let go.
	Latest map[chain.Key]int64 `json:"latest,omitempty"`
}

// Lacks reports whether a note is talk that is newer than all from its speaker.
func (a *Archive) Lacks(n *Note) bool {
	latest, known := a.Latest[n.Key]
	return n.Kind == Said && n.Seq > latest && (known || len(a.Latest) < maxSpeakers)
}

// Keep adds a note that the archive lacks.
func (a *Archive) Keep(n Note, read bool) {
	latest := map[chain.Key]int64{}
	maps.Copy(latest, a.Latest)
	latest[n.Key] = n.Seq
	a.Notes = append(slices.Clone(a.Notes[max(len(a.Notes)+1-MaxKept, 0):]), n)
	a.Latest = latest
	if !read {
		a.Unread = min(a.Unread+1, MaxKept)
	}
}
