package history

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Stats are a profile's records. Only files that are sound, or decide their match, count. The JSON names are a promise.
type Stats struct {
	Finished int      `json:"finished"`
	Won      int      `json:"won"`    // ties included, solo matches not
	Helped   int      `json:"helped"` // matches in which a computer made some of our moves
	Yahtzees int      `json:"yahtzees"`
	Bests    []Best   `json:"bests"`
	Rivals   []*Rival `json:"rivals"`
	// Faces counts the dice that the profile threw, and AllFaces everyone's.
	Faces    [rules.NumFaces]int `json:"faces"`
	AllFaces [rules.NumFaces]int `json:"all_faces"`
	Skill    Trend               `json:"skill"`
}

// Best is the highest total in one game, and the mean.
type Best struct {
	Game    string     `json:"game"`
	Total   int        `json:"total"`
	Match   chain.Hash `json:"match"`
	Mean    float64    `json:"mean"`
	Matches int        `json:"matches"`
}

// Rival is the head-to-head record against one key.
type Rival struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	Won         int    `json:"won"`
	Lost        int    `json:"lost"`
	Tied        int    `json:"tied"`
}

// Tally works out the records. Rivals are named as circle knows them.
func Tally(entries []Entry, lessons []Lesson, circle identity.Circle) (s Stats) {
	s.Skill = trendOf(lessons)
	rivals := map[chain.Key]*Rival{}
	for _, e := range entries {
		if e.Seat == protocol.NoSeat || e.Result == nil && e.Status != protocol.Unfinished && e.Ending != table.Dropped {
			continue
		}
		s.addDice(e)
		s.addResult(e)
		me := e.Players[e.Seat]
		for seat, p := range e.Players {
			if seat == e.Seat || !e.decides(me, p) {
				continue
			}
			if rivals[p.Key] == nil {
				rivals[p.Key] = newRival(p, circle)
				s.Rivals = append(s.Rivals, rivals[p.Key])
			}
			rivals[p.Key].count(me, p)
		}
	}
	slices.SortStableFunc(s.Rivals, func(a, b *Rival) int { return b.Won + b.Lost + b.Tied - a.Won - a.Lost - a.Tied })
	return s
}

func (s *Stats) addDice(e Entry) {
	me := e.Players[e.Seat]
	s.Yahtzees += me.Yahtzees
	for face := range s.Faces {
		s.Faces[face] += me.Faces[face]
		for _, p := range e.Players {
			s.AllFaces[face] += p.Faces[face]
		}
	}
}

func (s *Stats) addResult(e Entry) {
	if e.Result == nil {
		return
	}
	me := e.Players[e.Seat]
	if e.hasWinner() {
		s.Finished++
	}
	if me.Helped {
		s.Helped++
	}
	if me.Won && len(e.Players) > 1 && !e.isComputersOnly() {
		s.Won++
	}
	if me.earnedTotal() {
		s.addScore(e, me.Total)
	}
}

func (p Player) earnedTotal() bool { return p.Complete && !p.Cheat && !p.Alone && !p.Helped }

func (e Entry) hasWinner() bool { return e.Result != nil && len(e.Result.Winners) > 0 }

// isComputersOnly reports whether no person made a move in a match, and no other machine
// knows of it. Any other result counts, whoever made the moves, since it does for the others.
func (e Entry) isComputersOnly() bool {
	return !slices.ContainsFunc(e.Players, func(p Player) bool {
		return p.Machine != 0 || !p.Bot && (p.Decided || !p.Helped)
	})
}

// decides reports whether a match says which of two players did better. Cheating and going
// home do that at once, so both know it even if only one sees the end.
func (e Entry) decides(a, b Player) bool {
	switch {
	case e.isComputersOnly():
		return false
	case e.hasWinner(), a.Cheat != b.Cheat:
		return true
	}
	return a.Machine != b.Machine && !a.Cheat && (a.gaveUp() || b.gaveUp())
}

func (p Player) gaveUp() bool { return p.OutAt > 0 && !p.Complete }

// compareResults puts a cheat last, then those who gave up in the order that they did, and the rest by total.
func compareResults(a, b Player) int {
	standing := func(p Player) []int {
		switch {
		case p.Cheat:
			return []int{0}
		case p.gaveUp():
			return []int{1, p.OutAt}
		}
		return []int{2, p.Total}
	}
	return slices.Compare(standing(a), standing(b))
}

func (s *Stats) addScore(e Entry, total int) {
	i := slices.IndexFunc(s.Bests, func(b Best) bool { return b.Game == e.Game })
	if i < 0 {
		i = len(s.Bests)
		s.Bests = append(s.Bests, Best{Game: e.Game})
	}
	b := &s.Bests[i]
	b.Matches++
	b.Mean += (float64(total) - b.Mean) / float64(b.Matches)
	if total >= b.Total {
		b.Total = total
		b.Match = e.Match
	}
}

func newRival(p Player, circle identity.Circle) *Rival {
	r := &Rival{Name: p.Name, Fingerprint: identity.Fingerprint(p.Key)}
	if known := circle.Recognize(p.Name, p.Key); known.Relation == identity.Known {
		r.Name = known.Friend
	} else if p.Bot {
		r.Name += " (computer)"
	}
	return r
}

func (r *Rival) count(me, them Player) {
	switch compareResults(me, them) {
	case 1:
		r.Won++
	case -1:
		r.Lost++
	default:
		r.Tied++
	}
}

// Lines tells the records. Those that are not indented are headings.
func (s Stats) Lines() []string {
	const maxRivals, nameWidth = 10, 22
	lines := words.Lines{"Your records", fmt.Sprintf("  %s finished, %d won, %s rolled",
		words.Count(s.Finished, "match"), s.Won, words.Count(s.Yahtzees, "Yahtzee"))}
	for _, b := range s.Bests {
		lines.Say("  Best at %s: %d, in match %.8s. Mean of %d: %.1f",
			b.Game, b.Total, b.Match, b.Matches, b.Mean)
	}
	if s.Helped > 0 {
		lines.Say("  The computer moved for you in %s, left out of your scores and skill.",
			words.Count(s.Helped, "match"))
	}
	if len(s.Rivals) > 0 {
		lines = append(lines, "", "Head to head")
	}
	for _, r := range s.Rivals[:min(len(s.Rivals), maxRivals)] {
		lines.Say("  %s won %d, lost %d, tied %d   %.19s…",
			chart.Pad(r.Name, nameWidth), r.Won, r.Lost, r.Tied, r.Fingerprint)
	}
	return slices.Concat(lines, s.Skill.lines(), faceLines("Your dice", s.Faces),
		faceLines("All dice at your tables", s.AllFaces))
}

func faceLines(heading string, faces [rules.NumFaces]int) []string {
	const fewestDice = 30 // five of each, below which the test below does not hold
	total := 0
	for _, n := range faces {
		total += n
	}
	if total == 0 {
		return nil
	}
	expected := float64(total) / rules.NumFaces
	var counts []string
	chiSquared := 0.0
	for face, n := range faces {
		counts = append(counts, fmt.Sprintf("%ds: %d", face+1, n))
		chiSquared += math.Pow(float64(n)-expected, 2) / expected
	}
	verdict := "That is too few dice to say anything."
	if total >= fewestDice {
		verdict = unevenness(chanceOfExceeding(chiSquared))
	}
	return []string{"", heading, fmt.Sprintf("  %s   (chance: %.0f each)",
		strings.Join(counts, "  "), expected), "  " + verdict}
}

// chanceOfExceeding is the tail of the chi-squared distribution with five
// degrees of freedom.
func chanceOfExceeding(x float64) float64 {
	return math.Erfc(math.Sqrt(x/2)) + math.Sqrt(2*x/math.Pi)*math.Exp(-x/2)*(1+x/3)
}

func unevenness(chance float64) string {
	switch {
	case chance >= 0.05:
		return fmt.Sprintf("Nothing odd: fair dice are this uneven, or more, %.0f times in 100.", 100*chance)
	case chance >= 0.001:
		return fmt.Sprintf("Uneven, but it happens: fair dice do this once in %.0f tries.", 1/chance)
	}
	return "Very uneven: fair dice do this less than once in 1,000 tries."
}
