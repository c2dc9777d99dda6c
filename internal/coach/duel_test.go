package coach

import (
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// duel has levels play a match in their order. Each seat's dice follow from the seed, the
// seat and the round, so that two matches with the levels swapped have much the same luck.
func duel(t testing.TB, game games.Dice, seed uint64, watch func(games.Dice, games.Turn), levels ...games.Level) games.Dice {
	for round := range game.Rounds() {
		for seat, level := range levels {
			turn, dice := games.Turn{Seat: seat, Seated: 1<<len(levels) - 1}, rand.New(rand.NewPCG(seed, uint64(round<<8|seat)))
			plan, err := game.Plan(level, turn, shared.tables(t.Context()))
			if err != nil {
				t.Fatal(err)
			}
			move := protocol.Move{Type: chain.Roll}
			for move.Type == chain.Roll {
				game.Turn = game.Turn.Roll(move.Keep, func() int { return dice.IntN(6) + 1 })
				watch(game, turn)
				move = plan.Options(game.Turn)[0].Move
			}
			if game.Cards[seat], err = game.Set().Score(game.Cards[seat], game.Turn.Dice, move.Box); err != nil {
				t.Fatal(err)
			}
			game.Turn = rules.Turn{}
		}
	}
	return game
}

func unwatched(games.Dice, games.Turn) {}

// share is a seat's part of the win.
func share(game games.Dice, seat int) float64 {
	winners := 0.0
	for other := range chain.MaxPlayers {
		if game.Total(other) > game.Total(seat) {
			return 0
		} else if game.Total(other) == game.Total(seat) {
			winners++
		}
	}
	return 1 / winners
}

// sample gives the mean of many seeds, and its standard error.
func sample(count int, measure func(seed uint64) float64) (mean, standardError float64) {
	values, cores := make([]float64, count), runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for core := range cores {
		wg.Go(func() {
			for seed := core; seed < count; seed += cores {
				values[seed] = measure(uint64(seed))
			}
		})
	}
	wg.Wait()
	var squares float64
	for _, value := range values {
		mean, squares = mean+value/float64(count), squares+value*value/float64(count)
	}
	return mean, math.Sqrt((squares - mean*mean) / float64(count-1))
}

// BenchmarkLevels reports each level's mean over 10,000 seeded games alone.
func BenchmarkLevels(b *testing.B) {
	for _, level := range games.Levels[:3] {
		b.Run(string(level), func(b *testing.B) {
			mean, _ := sample(10000, func(seed uint64) float64 { return float64(play(b, level, forced, seed, func(rules.Card) {})) })
			b.ReportMetric(mean, "mean-total")
		})
	}
}

var duels = flag.Int("duels", 100000, "how many matches BenchmarkMaster and BenchmarkCalibration play")

// BenchmarkMaster reports the share of matches that master takes from hard.
func BenchmarkMaster(b *testing.B) {
	for _, game := range []games.Dice{forced, yatzy, kniffel, yacht} {
		b.Run(game.Name(), func(b *testing.B) {
			mean, standardError := sample(*duels/2, func(seed uint64) float64 {
				return 50 * (share(duel(b, game, seed, unwatched, games.Master, games.Hard), 0) + share(duel(b, game, seed, unwatched, games.Hard, games.Master), 1))
			})
			b.ReportMetric(mean, "%-won")
			b.ReportMetric(standardError, "standard-error")
		})
	}
}

// calibration takes one forecast from each match of hard players, and gives for each tenth
// of the scale what was forecast, what was won, and of how many.
func calibration(t testing.TB, game games.Dice, seats, count int) (forecast, won, cases [11]float64) {
	odds := oddsFor(t, game)
	var mu sync.Mutex
	sample(count, func(seed uint64) float64 {
		var chances Chances
		wanted := rand.New(rand.NewPCG(seed, 1<<16)).IntN(game.Rounds() * seats)
		end := duel(t, game, seed, func(now games.Dice, turn games.Turn) {
			if now.Played(turn.Seat)*seats+turn.Seat == wanted && now.Turn.Rolls == 1 {
				chances = now.Chances(odds, turn)
			}
		}, slices.Repeat([]games.Level{games.Hard}, seats)...)
		mu.Lock()
		defer mu.Unlock()
		for seat, chance := range chances[:seats] {
			tenth := int(math.Round(10 * chance))
			forecast[tenth], won[tenth], cases[tenth] = forecast[tenth]+chance, won[tenth]+share(end, seat), cases[tenth]+1
		}
		return 0
	})
	for i := range cases {
		forecast[i], won[i] = forecast[i]/cases[i], won[i]/cases[i]
	}
	return forecast, won, cases
}

func TestOfThoseGivenAChanceAboutThatManyWin(t *testing.T) {
	if !*full {
		t.Skip("it plays 2,000 matches, and runs with -full")
	}
	forecast, won, cases := calibration(t, yacht, 2, 2000)
	for i, p := range forecast {
		if standardError := math.Sqrt(p * (1 - p) / cases[i]); cases[i] < 100 || math.Abs(won[i]-p) > 3*standardError {
			t.Errorf("of %v given %.3f, %.3f won", cases[i], p, won[i])
		}
	}
}

func BenchmarkCalibration(b *testing.B) {
	for _, seats := range []int{2, 8} {
		b.Run(strconv.Itoa(seats), func(b *testing.B) {
			forecast, won, cases := calibration(b, forced, seats, *duels/seats)
			b.Logf("\nforecast %.3f\nwon      %.3f\nof       %5.0f", forecast, won, cases)
		})
	}
}

func oddsFor(t testing.TB, game games.Dice) *solver.Odds {
	t.Helper()
	odds, err := shared.Odds(t.Context(), game)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

var full = flag.Bool("full", false, "also run the tests that take seconds, as CI does")
