package season

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func seat(name string, key byte, total int, won bool, givenAway float64) Player {
	return Player{Name: name, Key: chain.Key{key}, Total: total, Won: won, Complete: true, GivenAway: &givenAway}
}

func match(n byte, game string, players ...Player) Result {
	return Result{Ending: Ending{Match: chain.Hash{n}}, Created: time.Unix(int64(n), 0), Game: game, Players: players}
}

func (t Table) String() string {
	var rows []string
	for _, r := range t.Rows {
		rows = append(rows, fmt.Sprint(r.Rank, " ", r.Name, " ", r.Won, r.Played, *r.Mean, *r.Best, *r.GivenAway))
	}
	return strings.Join(rows, "; ")
}

func TestTheLuckiestWinsAndTheBestShows(t *testing.T) {
	dropped := seat("Bob", 2, 40, false, 0)
	dropped.Complete = false
	withoutAda := match(1, "yahtzee", seat("Ada", 1, 0, false, 0), seat("Bob", 2, 999, true, 0))
	withoutAda.Dropped = 1
	results := []Result{
		withoutAda,
		match(1, "yahtzee", seat("Ada", 1, 300, true, 30), seat("Bob", 2, 200, false, 2)),
		match(2, "yahtzee", seat("Ada", 1, 251, true, 20), seat("Bob", 2, 251, true, 5)),
		match(2, "yahtzee", seat("Ada", 1, 251, true, 20), seat("Bob", 2, 251, true, 5)),
		match(3, "yahtzee", seat("Ada", 1, 100, true, 10), dropped),
		match(4, "plinko", seat("Bea", 1, 5000, false, 0), seat("Bob", 2, 9000, true, 0)),
	}
	for range 2 {
		table := Rank(results)
		best, _ := table.Soundest()
		if table.String() != "1 Bea 3 4 217 300 20; 2 Bob 2 4 225.5 251 3.5" || best.Name != "Bob" || table.Matches != 4 || table.Scored != 3 {
			t.Errorf("%v, of %d and %d matches", table, table.Matches, table.Scored)
		}
		slices.Reverse(results)
	}
}

func TestANameTakesNobodysWins(t *testing.T) {
	table := Rank([]Result{match(1, "yahtzee", seat("Bob", 1, 200, true, 0)), match(2, "yahtzee", seat("BOB", 2, 200, true, 0))})
	if got := table.String(); !regexp.MustCompile(`^1 BOB \(.{6}\) 1 1 .*; 1 Bob \(.{6}\) 1 1 `).MatchString(got) {
		t.Error(got)
	}
}
