package audit

import (
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Headline is the status, the reason for it, and any outcome.
func (r Report) Headline() string {
	m := r.Match
	var text string
	switch r.Status {
	case protocol.Finished:
		text = "Every signature, roll and score is sound"
	case protocol.Unfinished:
		text = fmt.Sprintf("Sound so far, in round %d. It is waiting for %s", story.Round(m.State), r.owed())
		if m.State.Phase == protocol.Sealing {
			text = "Sound so far, and every round has been played. It is waiting for " + r.owed()
		}
	default:
		text = words.Sentence(r.Problem.Reason)
		if r.Status == protocol.Cheated {
			text = r.Problem.Reason // it starts with a name
		}
	}
	text = strings.ToUpper(string(r.Status)) + ". " + strings.TrimSuffix(safe.Line(text), ".") + "."
	o := r.Outcome
	switch {
	case o == nil:
		return text
	case o.Kind == protocol.BySeal && r.Status != protocol.Finished:
		text += " The sealed result stands:"
	}
	return text + " " + story.Outcome(r.Outcome) + "."
}

func (r Report) owed() string {
	what := "move"
	s := r.State
	switch {
	case s.Phase == protocol.Accepting:
		what = "accept the match"
	case s.Phase == protocol.Sealing:
		what = "sign the final totals, which their game does by itself once it is running"
	case len(s.Choices()) == 0:
		what = fmt.Sprintf("do their part in roll %d", s.Roll)
	}
	return story.Names(r.Opening, r.WaitingFor) + " to " + what
}

// Where names the line, step and player of the problem, as far as they are known.
func (r Report) Where() string {
	p := r.Problem
	if p == nil {
		return ""
	}
	var parts []string
	if p.Line > 0 {
		parts = append(parts, strings.TrimSuffix(fmt.Sprintf("line %d of %s", p.Line, safe.Line(r.ProblemFile)), " of "))
	}
	if p.Step > 0 {
		parts = append(parts, fmt.Sprintf("step %d", p.Step))
	}
	if p.Seat != protocol.NoSeat {
		parts = append(parts, fmt.Sprintf("signed by %s (seat %d)", r.Name(p.Seat), p.Seat))
	}
	return strings.Join(parts, ", ")
}

var meanings = map[protocol.Status]string{
	protocol.Cheated: "Only that player's key could have signed this, so the file is proof.",
	protocol.Damaged: "The file was changed or has lost a part. This blames nobody: " +
		"ask another player for their copy.",
	protocol.Disputed:    "Both endings follow the rules, and the file cannot say which came first.",
	protocol.Unsupported: "The match may well be sound. A newer version of yahtzee may read it.",
}

// caveats are what a sound file does not prove.
func (r Report) caveats() (caveats []string) {
	m := r.Match
	if m.Opening == nil {
		return nil
	}
	machines := meta.Of(m.Opening.Terms)
	alone := 0
	oneMachine := 0
	witnessed := 0
	for _, step := range m.Steps {
		switch {
		case step.Dropped() != 0:
			caveats = append(caveats, fmt.Sprintf("In round %d (step %d), %s. "+
				"A file cannot show whether they were really absent.",
				story.Round(step.Before), step.Before.Step, story.Tell(m, step).Text))
		case step.Roll == nil:
		case step.Before.Witness != 0:
			witnessed++
		case step.Before.Seated.Len() == 1:
			alone++
		case machines.Machines(step.Before.Seated).Len() == 1:
			oneMachine++
		}
	}
	if witnessed > 0 {
		caveats = append(caveats, fmt.Sprintf("%s took part in %s. A player who controlled that machine "+
			"could have chosen their own dice, and no file can show that.",
			chain.WitnessName(m.Opening.Witness.Name), words.Count(witnessed, "roll")))
	}
	if alone > 0 {
		caveats = append(caveats, fmt.Sprintf("No second seat took part in %s: "+
			"whoever rolled alone could have chosen those results.", words.Count(alone, "roll")))
	}
	if oneMachine > 0 {
		caveats = append(caveats, fmt.Sprintf("All seats were on one machine for %s, so those prove nothing to anyone else.",
			words.Count(oneMachine, "roll")))
	}
	for _, way := range r.Ways {
		if way.Drops != 0 {
			caveats = append(caveats, fmt.Sprintf("In step %d, %s signed to go on without %s.",
				m.State.Step, story.Names(m.Opening, way.Signers), story.Names(m.Opening, way.Drops)))
		} else if r.Status == protocol.Disputed {
			caveats = append(caveats, fmt.Sprintf("In step %d, %s signed to play on as usual.",
				m.State.Step, story.Names(m.Opening, way.Signers)))
		}
	}
	return caveats
}

// Summary is the verdict, where the problem is, and all that qualifies it.
func (r Report) Summary() []string {
	lines := []string{r.Headline()}
	if where := r.Where(); where != "" {
		lines = append(lines, "Where: "+where+".")
	}
	if meaning := meanings[r.Status]; meaning != "" && (r.Outcome == nil || r.Status == protocol.Cheated) {
		lines = append(lines, meaning+r.keeper())
	}
	for _, note := range append(r.caveats(), r.Notes...) {
		lines = append(lines, "Note: "+safe.Line(note))
	}
	return lines
}

// keeper names the machine that signed for a cheat, if that is another player's.
func (r Report) keeper() string {
	if r.Status != protocol.Cheated {
		return ""
	}
	o := r.Opening
	seat := r.Problem.Seat
	_, isLent := meta.LoanOf(o.Terms)
	if keeper := protocol.MachineOf(o.Terms, seat); keeper != seat || seat == 0 && isLent {
		return fmt.Sprintf(" %s's machine holds that key.", meta.Owner(o.Terms, keeper).Name)
	}
	return ""
}

// Decisive is the chain that named a winner, or else the sound part.
func (r Report) Decisive() protocol.Match {
	if r.Outcome != nil && r.Outcome.Winners != 0 {
		return r.Outcome.Match
	}
	return r.Match
}

// Details are the players as circle knows them, and their cards.
func (r Report) Details(circle identity.Circle) []string {
	m := r.Decisive()
	if m.Opening == nil {
		return nil
	}
	const maxDateLength = 25
	lines := []string{
		"Match " + m.Opening.ID().String(),
		fmt.Sprintf("%s, %s, %s, dated %s", games.Of(m.State.Game).Title, games.Of(m.State.Game).Rules(),
			words.Count(story.Rolls(m), "roll"), safe.Text(m.Opening.Created, maxDateLength)),
		"",
	}
	claims := meta.Of(m.Opening.Terms)
	for seat, p := range meta.People(m.Opening.Terms) {
		known := circle.Person(p.Name, p.Key)
		who := p.Name + ": " + story.Relation(known)
		if claims.Seats[seat].Bot != "" && known.Relation != identity.YourBot {
			who += ", marked as a computer"
		}
		if !m.State.Seated.Has(seat) {
			who += ", dropped"
		}
		lines = append(lines, who, "  "+identity.Fingerprint(p.Key))
		if host := m.Opening.Players[seat].Key; host != p.Key {
			owner := circle.Person(meta.Owner(m.Opening.Terms, seat).Name, host)
			lines = append(lines, fmt.Sprintf("  on a phone, in a seat signed by the host, %s: %s", owner.Name, story.Relation(owner)),
				"  "+identity.Fingerprint(host))
		}
	}
	if w := WitnessOf(m); w != nil {
		who := m.Name(w.Seat) + ": plays no turns"
		if w.Dropped {
			who += ", dropped"
		}
		lines = append(lines, who, "  "+w.Fingerprint)
	}
	lines = append(append(lines, ""), story.Card(m)...)
	if m.State.Phase == protocol.Sealed {
		lines = append(lines, "", "Sealed by "+story.Names(m.Opening, m.State.Seated)+
			". Names prove nothing: compare the fingerprints.")
	} else if r.Problem != nil {
		lines = append(lines, "", fmt.Sprintf("The cards are as of step %d.", len(m.Steps)))
	}
	return lines
}

// ForChat is the result in a few lines, to paste where the players talk. The decider, if
// there is one, says whether it was luck.
func (r Report) ForChat(decider string) string {
	m := r.Decisive()
	if m.Opening == nil {
		return r.Headline()
	}
	lines := words.Lines{"🎲 " + games.Of(m.State.Game).Title}
	if r.Outcome != nil {
		lines[0] += ": " + story.Outcome(r.Outcome)
	}
	for _, place := range story.Ranking(r.Outcome) {
		name := m.Name(place.Seat)
		if place.Rank > 0 {
			lines.Say("%d. %s %d", place.Rank, name, place.Total)
		} else {
			lines = append(lines, name+", "+place.Out)
		}
	}
	if decider != "" {
		lines = append(lines, decider)
	}
	vouched := r.Status == protocol.Finished && r.Outcome.AloneFrom == 0
	verdict := "the audit says " + string(r.Status)
	if vouched {
		verdict = "its " + words.Count(story.Rolls(m), "roll") + " check out"
	}
	if vouched && m.Opening.Witness != nil {
		verdict += ", with " + chain.WitnessName(m.Opening.Witness.Name)
	}
	return strings.Join(append(lines, fmt.Sprintf("Match %.8s: %s.", m.Opening.ID(), verdict)), "\n")
}
