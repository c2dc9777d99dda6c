package history

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// counted is what is cached of a file in a group: its result, if it has one that counts.
type counted struct {
	Result *season.Result `json:"result,omitzero"`
}

// Results gives the matches that a group holds and that count, some perhaps twice.
func Results(p *store.Profile, g group.Group) []season.Result {
	return resultsOf(p, g, "results", func(r audit.Report) (season.Result, error) { return season.ResultOf(r.Verdict) },
		func(int, int) {})
}

// Reviewed gives the results of a group, each once and with the points that were given away.
func Reviewed(p *store.Profile, c *coach.Coach, g group.Group, progress func(done, total int)) []season.Result {
	results := resultsOf(p, g, "season", func(r audit.Report) (season.Result, error) { return ReviewResult(c, r) }, progress)
	return season.Distinct(slices.DeleteFunc(results, func(r season.Result) bool { return !r.BelongsTo(g) }))
}

func resultsOf(p *store.Profile, g group.Group, cache string, resultOf func(audit.Report) (season.Result, error),
	progress func(done, total int)) (results []season.Result) {
	summarize := func(r audit.Report) counted {
		if result, err := resultOf(r); err == nil {
			return counted{&result}
		}
		return counted{} // the history says what became of it
	}
	files := p.GroupFiles(g)
	for i, c := range sumUp(cachePath(p, fmt.Sprintf("%s-%.16s", cache, g.ID)), files, summarize, progress) {
		if c.Result != nil {
			c.Result.File = files[i].Path
			if g.IsHousehold() {
				c.Result.Season = cmp.Or(c.Result.Household, c.Result.Season)
			}
			results = append(results, *c.Result)
		}
	}
	return results
}

// ReviewResult is [season.ResultOf] with the points that were given away, in a game that has a review.
func ReviewResult(c *coach.Coach, r audit.Report) (season.Result, error) {
	result, err := season.ResultOf(r.Verdict)
	if err != nil || !coach.HasReview(r.Outcome.Match) {
		return result, err
	}
	review, err := c.Review(context.Background(), r.Outcome.Match)
	if err != nil {
		return result, err
	}
	for seat, p := range review.Players {
		result.Players[seat].GivenAway = new(math.Abs(p.Skill))
	}
	return result, nil
}

// Season ranks the players of one season.
func Season(results []season.Result, number int) season.Table {
	return season.Rank(slices.DeleteFunc(slices.Clone(results), func(r season.Result) bool { return r.Season != number }))
}

// BeginSeason ends a group's season, if a match has been played in it.
func BeginSeason(p *store.Profile, g group.Group) error {
	isCurrent := func(r season.Result) bool { return r.Season == g.Season && r.BelongsTo(g) }
	if !slices.ContainsFunc(Results(p, g), isCurrent) {
		return fmt.Errorf("season %d has no match yet, so it goes on", g.Season)
	}
	return p.ChangeGroup(g.ID, func(now *group.Group) error { return now.BeginSeasonAfter(g.Season) })
}

// Narrow leaves out the entries that a filter does not take.
func Narrow(entries []Entry, f season.Filter) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return !f.Takes(e.Game, e.Created) })
}

// Score is one of the player's own. The JSON names are a promise.
type Score struct {
	Rank    int        `json:"rank"`
	Name    string     `json:"name"`
	Game    string     `json:"game"`
	Total   int        `json:"total"`
	Match   chain.Hash `json:"match"`
	Created time.Time  `json:"created"`
}

// TenBest gives the player's highest totals in the game that they have played most.
func TenBest(entries []Entry) (best []Score) {
	const ten = 10
	byGame := map[string][]Score{}
	for _, e := range slices.Backward(entries) { // of equals, the earlier stands higher
		if e.Seat != protocol.NoSeat && e.Result != nil && e.Players[e.Seat].earnedTotal() {
			me := e.Players[e.Seat]
			byGame[e.Game] = append(byGame[e.Game], Score{0, me.Name, e.Game, me.Total, e.Match, e.Created.UTC()})
		}
	}
	for _, game := range games.Names() {
		if len(byGame[game]) > len(best) {
			best = byGame[game]
		}
	}
	slices.SortStableFunc(best, func(a, b Score) int { return b.Total - a.Total })
	best = best[:min(len(best), ten)]
	for i := range best {
		best[i].Rank = i + 1
	}
	return best
}
