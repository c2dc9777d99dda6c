package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// atTheTable shows Ada's first roll of a fixed match, on a table that is closed,
// so that an intent shows only in what the page believes it has sent.
func atTheTable(t *testing.T) (*rig, *playPage) {
	r := newRig(t, 80, 24)
	config := r.Table
	var err error
	if config.Profile, err = r.Home.Profile("Ada"); err != nil {
		t.Fatal(err)
	}
	closed, err := table.Play(config, table.Setup{Game: protocol.Yahtzee{}})
	if err != nil {
		t.Fatal(err)
	}
	closed.Close(t.Context())
	s := r.show(viewOf(when(played(t, protocol.Yahtzee{}, 2), func(s *protocol.State) bool {
		return s.Turn == 0 && s.Game.(protocol.Yahtzee).Turn.Rolls == 1
	})))
	s.table, s.play.arrived, r.cmds = closed, r.clock, nil
	return r, s.play
}

func (r *rig) enterAfter(d time.Duration) {
	r.clock = r.clock.Add(d)
	r.keys("enter")
}

// timers runs what the program has put off.
func (r *rig) timers() {
	for _, cmd := range r.cmds {
		r.Update(cmd())
	}
}

func TestEnterTypedAheadOrHeldNeverScores(t *testing.T) {
	r, p := atTheTable(t)
	r.enterAfter(10 * time.Millisecond)
	r.enterAfter(500 * time.Millisecond) // the first repeat
	for range 30 {
		r.enterAfter(30 * time.Millisecond)
	}
	if r.timers(); p.sent != 0 {
		t.Fatal("a held key scored")
	}
	r.enterAfter(400 * time.Millisecond)
	if r.timers(); p.sent == 0 {
		t.Error("a second press, made on purpose, did not score")
	}
}

func TestOnlyAZeroAsks(t *testing.T) {
	r, p := atTheTable(t)
	if r.enterAfter(time.Second); p.sent == 0 || r.dialog != nil {
		t.Error("the box under the cursor was not scored at once")
	}

	r, p = atTheTable(t)
	p.board.(*yahtzeeBoard).cursor = rules.Yahtzee
	r.enterAfter(time.Second)
	if r.enterAfter(time.Second); p.sent != 0 || !strings.Contains(r.screen(), "Score 0 in Yahtzee?") {
		t.Fatalf("enter went past the question:\n%s", r.screen())
	}
	if r.keys("y"); p.sent == 0 {
		t.Error("yes did not score")
	}
}

func (r *rig) click(text string) {
	for y, line := range strings.Split(r.screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			r.Update(tea.MouseClickMsg{X: width(before), Y: y, Button: tea.MouseLeft})
			return
		}
	}
	r.t.Fatalf("no %q to click on:\n%s", text, r.screen())
}

func TestMouseAndViKeys(t *testing.T) {
	r, p := atTheTable(t)
	r.clock = r.clock.Add(time.Second)
	b := p.board.(*yahtzeeBoard)
	r.click("╭─────╮")
	r.click("Chance")
	if b.keep != 1 || b.cursor != rules.Chance || p.sent != 0 {
		t.Fatalf("keep %b, cursor %v, sent %d", b.keep, b.cursor, p.sent)
	}
	if r.Update(tea.KeyPressMsg{Code: 'k', Text: "k"}); b.cursor != rules.Yahtzee {
		t.Errorf("k went to %v", b.cursor)
	}
	r.click("Chance")
	if r.click("Chance"); p.sent == 0 {
		t.Error("a second click did not score")
	}
}

func TestTumblingDiceNeitherDelayAKeyNorRestFalsely(t *testing.T) {
	r, p := atTheTable(t)
	atRest := r.screen()
	if p.board.arrive(&p.scene); r.screen() == atRest || strings.Contains(r.screen(), "(") {
		t.Errorf("while tumbling:\n%s", r.screen())
	}
	if r.keys("2"); p.board.(*yahtzeeBoard).keep != 2 {
		t.Error("the key was lost")
	}
	if r.keys("2"); r.screen() != atRest {
		t.Errorf("after a key the dice are not the real ones:\n%s", r.screen())
	}
}

func TestAnIdleTableAsksForNothing(t *testing.T) {
	r, p := atTheTable(t)
	before := r.View().Content
	same := *p.live
	p.show(&table.View{Match: &same})
	if len(r.cmds) > 0 || r.View().Content != before {
		t.Errorf("%d commands, and the frame is the same: %t", len(r.cmds), r.View().Content == before)
	}
}

func TestYourTurnRings(t *testing.T) {
	m := played(t, protocol.Yahtzee{}, 2)
	mine := when(m, func(s *protocol.State) bool { return s.Turn == 0 && story.Round(s) == 2 })
	r := newRig(t, 80, 24)
	s := r.show(viewOf(m.Until(len(mine.Steps) - 1)))
	quiet := r.View().WindowTitle
	s.show(viewOf(mine))
	if rang := slices.ContainsFunc(r.cmds, func(cmd tea.Cmd) bool { return cmd() == tea.RawMsg{Msg: "\a"} }); !rang || r.View().WindowTitle == quiet {
		t.Errorf("rang: %t; title: %s", rang, r.View().WindowTitle)
	}
}

func TestAPasteOfAMegabyteHarmsNoScreen(t *testing.T) {
	r, _ := atTheTable(t)
	r.keys("t")
	r.Update(tea.PasteMsg{Content: strings.Repeat("\x1b]0;x\a\u202e太\n", 1<<17)})
	if screen := r.screen(); strings.Count(screen, "\n") != 23 || strings.ContainsAny(r.View().Content, "\a\u202e") {
		t.Errorf("%q", screen)
	}
}

func TestHintsAreOffAtANetworkedTable(t *testing.T) {
	r, p := atTheTable(t)
	if r.keys("i"); p.advice != nil || !strings.Contains(r.screen(), "Hints are off") {
		t.Error(r.screen())
	}
}
