package coach

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const yachtButChoice = "1=3,2=6,3=9,4=12,5=15,6=12,4k=0,fh=0,ss=15,ls=0,yacht=0" // 72

// lastTurn has seat 0 with only Choice open, and seat 1 finished with 72 and some points there.
func lastTurn(t *testing.T, rivals int) games.Dice {
	game := yacht
	game.Cards[0], game.Cards[1] = cardIn(t, yacht, yachtButChoice), cardIn(t, yacht, fmt.Sprint(yachtButChoice, ",choice=", rivals))
	return game
}

func TestTheChancesOfALastTurnAreExact(t *testing.T) {
	game := lastTurn(t, 29)
	game.Turn = rules.Turn{Dice: rules.Dice{6, 6, 6, 6, 1}, Rolls: 2}
	// A 6 wins and a 5 ties. The rival was dropped after their last turn, and still counts.
	if chances := game.Chances(oddsFor(t, yacht), games.Turn{Seated: 1}); math.Abs(chances[0]-0.25) > 1e-9 || math.Abs(chances[1]-0.75) > 1e-9 {
		t.Error(chances)
	}
}

func TestEightShareTheWinAndTheDroppedHaveNone(t *testing.T) {
	for seat, chance := range yacht.Chances(oddsFor(t, yacht), games.Turn{Seated: 0b11111111}) {
		if math.Abs(chance-1.0/8) > 1e-9 {
			t.Errorf("seat %d has %v", seat, chance)
		}
	}
	if chances := yacht.Chances(oddsFor(t, yacht), games.Turn{Seated: 0b101}); chances[1] != 0 || math.Abs(chances[2]-0.5) > 1e-9 {
		t.Error(chances)
	}
}

func TestWhatIsNeeded(t *testing.T) {
	for _, c := range []struct {
		rivals int
		seated protocol.Seats
		want   string
	}{{22, 0b11, "23 to win"}, {22, 0b111, "23 to lead"}, {30, 0b11, "30 to tie"}} {
		if got := lastTurn(t, c.rivals).Need(games.Turn{Seated: c.seated}); got != c.want {
			t.Errorf("%q, want %q", got, c.want)
		}
	}
}

func TestMasterGamblesWhenBehind(t *testing.T) {
	game := yacht
	game.Cards[0] = cardIn(t, yacht, "1=3,2=6,3=9,4=12,5=15,6=12,4k=0,fh=0,choice=20,ls=0")
	game.Cards[1] = cardIn(t, yacht, "1=3,2=6,3=9,4=12,5=15,6=12,4k=0,fh=0,choice=20,ls=30,ss=15,yacht=0")
	game.Turn = rules.Turn{Dice: rules.Dice{1, 2, 3, 4, 4}, Rolls: 1}
	// 45 behind, only a Yacht will do.
	for level, want := range map[games.Level]protocol.Move{games.Hard: {Type: chain.Score, Box: rules.SmallStraight}, games.Master: {Type: chain.Roll, Keep: 0b11000}} {
		if move, _ := choose(t, level, game.Yahtzee, 0b11); move != want {
			t.Errorf("%s chose %+v", level, move)
		}
	}
}

func TestARaceEndsWithItsWinner(t *testing.T) {
	m := recorded("yacht-two-players")
	race, err := shared.Race(t.Context(), m)
	if err != nil || len(race.Stages) != 25 || race.Stages[24].Chances != (Chances{1}) || !strings.Contains(race.TurningPoint(), "Ada's chance went from") {
		t.Errorf("%+v, %v", race, err)
	}
	for steps := range 6 {
		if race, err := shared.Race(t.Context(), m.Until(steps)); err != nil || len(race.Chart(steps).Lines(chart.Style{Width: 40, Height: 5})) != 5 {
			t.Errorf("after %d steps: %v", steps, err)
		}
	}
}

func TestBadOddsAreBuiltAgain(t *testing.T) {
	want := oddsFor(t, yacht).Spread(rules.Card{}, rules.Turn{}).AtLeast(200)
	good, err := os.ReadFile(filepath.Join(shared.dir, "odds-yacht.bin"))
	if err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for why, content := range map[string][]byte{"empty": nil, "cut": good[:len(good)-1], "flipped": flipped} {
		if tableFor(t, yacht).OpenOdds(bytes.NewReader(content)) != nil {
			t.Errorf("a file that is %s was used", why)
		}
	}
	if !*full {
		return // building them takes seconds
	}
	path := filepath.Join(t.TempDir(), "odds-yacht.bin")
	if err := disk.Replace(path, flipped); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{filepath.Dir(path), filepath.Join(path, "unwritable")} {
		if odds, err := New(dir).Odds(t.Context(), yacht); err != nil || odds.Spread(rules.Card{}, rules.Turn{}).AtLeast(200) != want {
			t.Errorf("in %s: %v", dir, err)
		}
	}
	if cached, err := os.ReadFile(path); !bytes.Equal(cached, good) {
		t.Errorf("the cache was not written again (%v)", err)
	}
}

func BenchmarkChances(b *testing.B) {
	odds := oddsFor(b, forced)
	for _, seats := range []int{2, 8} {
		b.Run(strconv.Itoa(seats), func(b *testing.B) {
			for b.Loop() {
				forced.Chances(odds, games.Turn{Seated: 1<<seats - 1})
			}
		})
	}
}
