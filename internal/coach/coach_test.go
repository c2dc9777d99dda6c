package coach

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var shared *Coach

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "coach")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	shared = New(dir)
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func diceOf(y protocol.Yahtzee) games.Dice {
	dice, _ := games.DiceOf(y)
	return dice
}

var (
	forced  = diceOf(protocol.Yahtzee{})
	free    = diceOf(protocol.Yahtzee{Joker: rules.FreeJoker})
	none    = diceOf(protocol.Yahtzee{Joker: rules.NoJoker})
	yatzy   = diceOf(protocol.Yahtzee{Kin: rules.Yatzy})
	kniffel = diceOf(protocol.Yahtzee{Kin: rules.Kniffel})
	yacht   = diceOf(protocol.Yahtzee{Kin: rules.Yacht})

	everyGame = []games.Dice{forced, free, none, yatzy, kniffel, yacht}
)

func tableFor(t testing.TB, game games.Dice) *solver.Table {
	t.Helper()
	s, err := shared.Table(t.Context(), game)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func card(t testing.TB, text string) rules.Card { return cardIn(t, forced, text) }

func cardIn(t testing.TB, game games.Dice, text string) rules.Card {
	t.Helper()
	c, err := game.ParseCard(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPublishedOptimalMeans(t *testing.T) {
	for game, want := range map[games.Dice]string{
		forced: "254.5877", free: "254.5896", none: "245.8708", yatzy: "248.4400", kniffel: "250.7651", yacht: "191.7744",
	} {
		if got := fmt.Sprintf("%.4f", tableFor(t, game).Expected(rules.Card{})); got != want {
			t.Errorf("%s: %s, want %s", game.ID, got, want)
		}
	}
	best := tableFor(t, free).Plan(rules.Card{}).Options(rules.Turn{Dice: rules.Dice{1, 1, 6, 6, 6}, Rolls: 1})[0]
	if got := fmt.Sprintf("%v for %.2f", games.Describe(best), best.Expected); got != "keep 6 6 6 for 265.12" {
		t.Error(got)
	}
	joker := cardIn(t, kniffel, "Einser=3,Vierer=12,Sechser=18,Große Straße=0,Kniffel=50")
	best = tableFor(t, kniffel).Plan(joker).Options(rules.Turn{Dice: rules.Dice{4, 4, 4, 4, 4}, Rolls: 3})[0]
	if got := fmt.Sprintf("%v for %.4f", games.Describe(best), best.Expected); got != "score 25 in Fives for 328.5902" {
		t.Error(got)
	}
}

func choose(t testing.TB, level games.Level, y protocol.Yahtzee, seated protocol.Seats) (protocol.Move, error) {
	return games.Of(y).Choose(level, games.Turn{Seated: seated}, shared.tables(t.Context()))
}

// play has a level play alone with seeded dice, and shows each card to watch.
func play(t testing.TB, level games.Level, game games.Dice, seed uint64, watch func(rules.Card)) int {
	rng, y := rand.New(rand.NewPCG(seed, 0)), game.Yahtzee
	for y.Played(0) < y.Rounds() {
		move, err := choose(t, level, y, 1)
		if err == nil && move.Type == chain.Roll {
			err = y.Turn.CheckRoll(move.Keep)
			y.Turn = y.Turn.Roll(move.Keep, func() int { return rng.IntN(6) + 1 })
		} else if err == nil {
			watch(y.Cards[0])
			y.Cards[0], err = y.Set().Score(y.Cards[0], y.Turn.Dice, move.Box)
			y.Turn = rules.Turn{}
		}
		if err != nil {
			t.Fatalf("%s, seed %d: %v", level, seed, err)
		}
	}
	return y.Total(0)
}

// The plan asks the rules about every roll and box, and takes none of the
// solver's short cuts.
func TestTheTableAgreesWithThePlainCalculation(t *testing.T) {
	for _, game := range everyGame {
		s := tableFor(t, game)
		for seed := range uint64(30) {
			play(t, games.Levels[seed%4], game, seed, func(c rules.Card) {
				if plain := s.Plan(c).Options(rules.Turn{})[0].Expected; math.Abs(plain-s.Expected(c)) > 1e-5 {
					t.Fatalf("%+v: the table says %v, and the plan %v", c, s.Expected(c), plain)
				}
			})
		}
	}
}

const allButYahtzee = "1=3,2=6,3=9,4=12,5=15,6=12,3k=20,4k=0,fh=25,ss=30,ls=0,chance=22"

func TestABotAlwaysHasALegalMove(t *testing.T) {
	y := protocol.Yahtzee{Turn: rules.Turn{Dice: rules.Dice{6, 1, 3, 1, 4}, Rolls: 3}}
	y.Cards[0] = card(t, allButYahtzee)
	for _, level := range games.Levels {
		if move, _ := choose(t, level, y, 1); move != (protocol.Move{Type: chain.Score, Box: rules.Yahtzee}) {
			t.Errorf("%s chose %+v", level, move)
		}
	}
}

func TestTheLastTurnIsPlayedToWin(t *testing.T) {
	y := protocol.Yahtzee{Turn: rules.Turn{Dice: rules.Dice{6, 6, 6, 4, 4}, Rolls: 2}}
	y.Cards[0] = card(t, strings.Replace(allButYahtzee, "chance=22", "yahtzee=0", 1))
	y.Cards[1] = card(t, strings.Replace(allButYahtzee, "chance=22", "chance=27,yahtzee=0", 1))
	hard := func(seated protocol.Seats) protocol.Move {
		move, _ := choose(t, games.Hard, y, seated)
		return move
	}
	// 26 in Chance is the most to expect, and loses for certain.
	if move := hard(protocol.SeatsOf(0, 1)); move.Type != chain.Roll || !move.Keep.Has(0) {
		t.Errorf("needing 28, it chose %+v", move)
	}
	if move := hard(protocol.SeatsOf(0, 1, 2)); move.Type != chain.Score {
		t.Errorf("with a rival still to play, it chose %+v", move)
	}
}

func TestABadCacheIsSolvedAgain(t *testing.T) {
	good, path := tableFor(t, free).Bytes(), filepath.Join(t.TempDir(), "solver-yahtzee-free.bin")
	if table := solver.FromBytes(good, free.Set()); table == nil || !bytes.Equal(table.Bytes(), good) {
		t.Fatal("the table did not come back")
	}
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	stale := tableFor(t, kniffel).Bytes()
	for why, content := range map[string][]byte{"cut": good[:100], "flipped": flipped, "of other rules": stale} {
		if solver.FromBytes(content, free.Set()) != nil {
			t.Errorf("a file that is %s was used", why)
		}
	}
	if err := disk.Replace(path, stale); err != nil {
		t.Fatal(err)
	}

	var wg sync.WaitGroup
	for _, dir := range []string{filepath.Dir(path), filepath.Dir(path), filepath.Join(path, "unwritable")} {
		wg.Go(func() {
			if table, err := New(dir).Table(t.Context(), free); err != nil || !bytes.Equal(table.Bytes(), good) {
				t.Errorf("in %s: %v", dir, err)
			}
		})
	}
	wg.Wait()
	if cached, err := os.ReadFile(path); !bytes.Equal(cached, good) {
		t.Errorf("the cache was not written again (%v)", err)
	}
}

func recorded(name string) protocol.Match {
	return audit.File("../../protocol/testdata/vectors/"+name+".jsonl", nil).Match
}

func TestParLuckAndSkillAddUp(t *testing.T) {
	for _, name := range []string{
		"four-players-free-joker", "drop-during-a-roll", "waiting-for-a-reveal", "solo-no-joker", "highest-score",
		"yatzy-two-players", "kniffel-two-players", "kniffel-highest-score", "yacht-two-players",
	} {
		r, err := shared.Review(t.Context(), recorded(name))
		if err != nil {
			t.Fatal(err)
		}
		for seat, p := range r.Players {
			// Luck is summed throw by throw, so this can fail.
			if math.Abs(p.Par+p.Luck+p.Skill-float64(p.Total)) > 1e-4 || p.Skill > 0 || p.Total != r.Match.State.Game.Total(seat) {
				t.Errorf("%s, seat %d: %v + %v + %v is not %d", name, seat, p.Par, p.Luck, p.Skill, p.Total)
			}
		}
		if p := r.Players[0]; name == "highest-score" && (p.Luckier() != 1 || p.Luck < 1300) {
			t.Errorf("thirteen Yahtzees: luck %v, rank %v", p.Luck, p.Luckier())
		}
	}
}

func TestImpossibleCardsAreRefused(t *testing.T) {
	for text, reason := range map[string]string{
		"twos=5": "only one of [0 2 4 6 8 10]", "chance=0": "between 5 and 30", "fh=25,full house=0": "already filled",
		"yb=100": "needs 50", "y=50,yb=100": "too few", "y=50,1=5,yb=50": "steps of 100", "sevens=7": "no box called", "ones": "BOX=POINTS",
	} {
		if _, err := forced.ParseCard(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", text, err)
		}
	}
	if got := card(t, "Aces=5, Yahtzee: 50, 3 of a kind=20,yahtzee-bonus=100").Total(); got != 175 {
		t.Errorf("total %d", got)
	}
}

func BenchmarkAdvice(b *testing.B) {
	s := tableFor(b, forced)
	for b.Loop() {
		s.Plan(rules.Card{}).Options(rules.Turn{Dice: rules.Dice{1, 1, 6, 6, 6}, Rolls: 1})
	}
}

func BenchmarkFourPlayerReview(b *testing.B) {
	m := recorded("four-players-free-joker")
	tableFor(b, free)
	for b.Loop() {
		if _, err := shared.Review(b.Context(), m); err != nil {
			b.Fatal(err)
		}
	}
}
