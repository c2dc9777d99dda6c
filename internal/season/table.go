package season

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Table ranks the players of some matches.
type Table struct {
	Rows    []Row
	Matches int
	// Scores of two games do not compare, so all but the wins are of Game, the one most played, in Scored matches.
	Game   string
	Scored int
	// Witnessed counts the matches of each witness, by its name.
	Witnessed map[string]int
}

// Row is one player's line. The JSON names are a promise.
type Row struct {
	Rank        int       `json:"rank"`
	Name        string    `json:"name"`
	Key         chain.Key `json:"-"`
	Fingerprint string    `json:"fingerprint,omitempty"` // a computer player has one for each host
	Computer    bool      `json:"computer"`
	Played      int       `json:"played"`
	Won         int       `json:"won"`
	// The rest is of the matches that they played out, and nil if there are none.
	Mean      *float64 `json:"mean"`
	Best      *int     `json:"best"`
	GivenAway *float64 `json:"given_away"`
}

// entrant is who a row is for: a person by their key, or a computer player by its name and level.
type entrant struct {
	key         chain.Key
	name, level string
}

// Rank counts each match once. Most wins come first, and of those the higher mean.
func Rank(results []Result) Table {
	results = Distinct(results)
	t := Table{Matches: len(results), Witnessed: map[string]int{}}
	t.Game, t.Scored = mostPlayed(results)
	seats := map[entrant][]Player{}
	for _, r := range results {
		if r.Witness != "" {
			t.Witnessed[r.Witness]++
		}
		for _, p := range r.Players {
			who := entrant{key: p.Key}
			if p.Level != "" {
				who = entrant{name: p.Name, level: p.Level}
			}
			p.Complete = p.Complete && r.Game == t.Game
			seats[who] = append(seats[who], p)
		}
	}
	for _, played := range seats {
		t.Rows = append(t.Rows, rowOf(played))
	}
	t.tellApart()
	slices.SortFunc(t.Rows, func(a, b Row) int { return cmp.Or(compare(a, b), strings.Compare(a.Name, b.Name)) })
	for i := range t.Rows {
		t.Rows[i].Rank = i + 1
		if i > 0 && compare(t.Rows[i-1], t.Rows[i]) == 0 {
			t.Rows[i].Rank = t.Rows[i-1].Rank
		}
	}
	return t
}

func mostPlayed(results []Result) (game string, matches int) {
	counts := map[string]int{}
	for _, r := range results {
		counts[r.Game]++
		if counts[r.Game] >= matches { // of equals, the later
			game, matches = r.Game, counts[r.Game]
		}
	}
	return game, matches
}

// rowOf sums up one player's seats, the latest last.
func rowOf(seats []Player) Row {
	latest := seats[len(seats)-1]
	row := Row{Name: latest.Name, Key: latest.Key, Played: len(seats), Computer: latest.Level != ""}
	if row.Computer {
		const maxLevelLength = 12
		row.Name += " (" + safe.Text(latest.Level, maxLevelLength) + ")"
	} else {
		row.Fingerprint = identity.Fingerprint(latest.Key)
	}
	var totals, costs []float64
	for _, p := range seats {
		if p.Won {
			row.Won++
		}
		if p.Complete {
			totals = append(totals, float64(p.Total))
		}
		if p.Complete && p.GivenAway != nil {
			costs = append(costs, *p.GivenAway)
		}
	}
	row.Mean = mean(totals)
	row.GivenAway = mean(costs)
	if len(totals) > 0 {
		row.Best = new(int(slices.Max(totals)))
	}
	return row
}

// mean has two decimals, which is coarser than what processors differ by in the solver.
func mean(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return new(math.Round(100*sum/float64(len(values))) / 100)
}

func compare(a, b Row) int {
	return cmp.Or(b.Won-a.Won, cmp.Compare(*cmp.Or(b.Mean, new(0.0)), *cmp.Or(a.Mean, new(0.0))))
}

// tellApart marks all who share a name, since nothing says which of them had it first.
func (t *Table) tellApart() {
	bearers := map[string]int{}
	for _, row := range t.Rows {
		bearers[safe.Fold(row.Name)]++
	}
	for i, row := range t.Rows {
		if bearers[safe.Fold(row.Name)] > 1 && !row.Computer {
			t.Rows[i].Name = fmt.Sprintf("%s (%.6s)", row.Name, strings.TrimPrefix(row.Fingerprint, "SHA256:"))
		}
	}
}

// Soundest is the person who gave away the least, if one of several did.
func (t Table) Soundest() (Row, bool) {
	judged := slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return r.GivenAway == nil || r.Computer })
	slices.SortStableFunc(judged, func(a, b Row) int { return cmp.Compare(*a.GivenAway, *b.GivenAway) })
	if len(judged) < 2 || *judged[0].GivenAway == *judged[1].GivenAway {
		return Row{}, false
	}
	return judged[0], true
}
