package present

import (
	"cmp"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// Wording is a question, and in a few words what each answer does.
type Wording struct{ Text, Yes, No string }

// Ask words one of a view's questions.
func Ask(v *client.View, q client.Question) Wording {
	switch q.About {
	case client.AboutAsker:
		return Wording{story.Person(q.Asker.Person) + " " + Wish(q.Asker) + ".", "let in", "turn away"}
	case client.AboutMove:
		state := v.Match.State
		return Wording{games.Of(state.Game).Warning(state.Turn, q.Move.Move), "yes", "no"}
	case client.AboutDrop:
		return Wording{DropQuestion(v.Match), "go on without them", "not now"}
	case client.AboutWitness:
		return Wording{Trust(*v.Search.Offer) + " Play?", "sit down", "no, thanks"}
	case client.AboutPhone:
		text := fmt.Sprintf("A phone that shows the word “%s” says that it is %[2]s's. Give it %[2]s's seat and key?",
			q.Phone.Word(), q.Phone.Name)
		return Wording{text, "yes, that is " + q.Phone.Name, "no"}
	}
	text := v.Host.Name + "'s match has already started. Watch it? You can take a seat at the rematch."
	if v.Search.ForGroup {
		return Wording{text, "watch", "open another table"}
	}
	return Wording{text, "watch", "leave"}
}

// DropQuestion says what voting for the offer would mean.
func DropQuestion(m *client.Match) string {
	leavers := names(m, m.Offer)
	text := "Go on without " + leavers + "? " +
		"That is permanent: it cannot be taken back, and they cannot return to this match."
	returning := m.Offer & m.Where(isReturning)
	switch {
	case m.Dropped:
		text = "Finish the match without " + leavers + "? " +
			"That is permanent. Each side then has only its own claim, and the two files together are disputed."
	case m.Offer == m.State.Witness:
		text = "Go on without " + leavers + "? That is permanent: every roll then needs all your machines on at once."
	case m.Offer&^m.Gone() == 0:
		text = leavers + " left for good. " + text
	case returning != 0:
		text = names(m, returning) + " meant to come back. " + text
	}
	if m.State.Rolling() {
		text += " It voids this roll."
	}
	// They could not say whether this copy of the match is the latest.
	unseen := m.Where(func(p table.Presence) bool { return p.Unseen && !p.Gone })
	vouching := cmp.Or(m.State.Witness, m.State.Seated)
	if m.Offer&unseen&vouching != 0 && !m.Dropped {
		text += " Say no if you have played on from another computer, or this is an old backup: " +
			"going back would count as cheating."
	}
	return text
}
