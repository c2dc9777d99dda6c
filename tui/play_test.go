package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// sit opens a real table as the program does, and waits for it.
func (r *rig) sit(open client.Opener) *tableScreen {
	p, err := r.Home.Profile("Ada")
	if err != nil {
		r.t.Fatal(err)
	}
	p.Private, r.Profile, r.cmds = keyOf(0), p, nil
	s := r.sitDown(open)
	r.finishWork()
	r.t.Cleanup(func() { r.sitting.standUp(r.t.Context()) })
	r.cmds = nil
	return s
}

// atTheTable has Ada alone at a fixed match, after her first roll.
func atTheTable(t *testing.T) (*rig, *playPage) {
	m := when(played(t, protocol.Yahtzee{}, 1), func(s *protocol.State) bool { return s.Game.(protocol.Yahtzee).Turn.Rolls == 1 })
	r := newRig(t, 80, 24)
	return r, r.sit(func(config client.Config) (*client.Client, error) {
		saved := config.Profile.SavedAs(m.Opening.ID())
		if err := disk.Create(saved.Path, m.Format()); err != nil {
			return nil, err
		}
		return client.Resume(saved.Writer())(config)
	}).play
}

// scored reports whether the first box has been played.
func (p *playPage) scored() bool { return p.live.InFlight || story.Round(p.State) > 1 }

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
	if r.timers(); p.scored() {
		t.Fatal("a held key scored")
	}
	r.enterAfter(400 * time.Millisecond)
	if r.timers(); !p.scored() {
		t.Error("a second press, made on purpose, did not score")
	}
}

func TestOnlyAZeroAsks(t *testing.T) {
	r, p := atTheTable(t)
	if r.enterAfter(time.Second); !p.scored() || r.dialog != nil {
		t.Error("the box under the cursor was not scored at once")
	}

	r, p = atTheTable(t)
	p.board.(*diceBoard).cursor = rules.Yahtzee
	r.enterAfter(time.Second)
	if r.enterAfter(time.Second); p.scored() || !strings.Contains(r.screen(), "Score 0 in Yahtzee?") {
		t.Fatalf("enter went past the question:\n%s", r.screen())
	}
	if r.keys("y"); !p.scored() {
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
	b := p.board.(*diceBoard)
	r.click("▄▄▄▄▄")
	r.click("Chance")
	if b.keep != 1 || b.cursor != rules.Chance || p.scored() {
		t.Fatalf("keep %b, cursor %v, scored %t", b.keep, b.cursor, p.scored())
	}
	if r.Update(tea.KeyPressMsg{Code: 'k', Text: "k"}); b.cursor != rules.Yahtzee {
		t.Errorf("k went to %v", b.cursor)
	}
	r.click("Chance")
	if r.click("Chance"); !p.scored() {
		t.Error("a second click did not score")
	}
}

func TestTumblingDiceNeitherDelayAKeyNorRestFalsely(t *testing.T) {
	r, p := atTheTable(t)
	atRest := r.screen()
	if p.board.arrive(&p.scene); r.screen() == atRest || strings.Contains(r.screen(), "(") {
		t.Errorf("while tumbling:\n%s", r.screen())
	}
	if r.keys("2"); p.board.(*diceBoard).keep != 2 {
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
	p.show(&client.View{Match: &same}, nil)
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
	s.show(viewOf(mine), []present.Event{{Kind: present.YourTurn}})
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
	r := newRig(t, 80, 24)
	p := r.show(viewOf(when(played(t, protocol.Yahtzee{}, 2), adaRolledTwice))).play
	if r.keys("i"); p.advice != nil || !strings.Contains(r.screen(), "Hints are off") {
		t.Error(r.screen())
	}
}

func TestEveryGameIsPlayedToItsEnd(t *testing.T) {
	for _, kind := range games.All {
		t.Run(kind.Name, func(t *testing.T) {
			r := newRig(t, 80, 24)
			s := r.sit(func(config client.Config) (*client.Client, error) {
				return client.Play(lobby.Setup{Rules: lobby.Rules{Game: kind.Variants()[0]}, Bots: []games.Level{games.Easy}})(config)
			})
			// These keys get through a turn on any board.
			keys := []string{"space", "enter", "y", "c"}
			for i := 0; !s.view.Match.Over(); i++ {
				if s.view.Match.WantsMove() {
					r.clock = r.clock.Add(time.Second)
					r.keys(keys[i%len(keys)])
				} else {
					<-s.feed.Changed()
					s.follow()
				}
				if screen := r.screen(); !strings.Contains(screen, "Ada") || i > 10000 {
					t.Fatalf("after %d keys:\n%s", i, screen)
				}
			}
			if report := audit.File(s.view.Match.File, nil); report.Status != protocol.Finished || !strings.Contains(r.screen(), "rematch") {
				t.Errorf("%s\n%s", report.Headline(), r.screen())
			}
		})
	}
}

func TestOneKeySavesTheResultAsAPage(t *testing.T) {
	m, r := played(t, protocol.Plinko{Rows: 8}, 1), newRig(t, 80, 24)
	r.PageFolder = t.TempDir()
	r.MatchPage = func(_ context.Context, report audit.Report, _ *coach.Coach) ([]byte, error) {
		return []byte(report.Status), nil
	}
	s := r.sit(func(config client.Config) (*client.Client, error) {
		saved := config.Profile.SavedAs(m.Opening.ID())
		if err := disk.Create(saved.Path, m.Until(len(m.Steps)-1).Format()); err != nil {
			return nil, err
		}
		return client.Resume(saved.Writer())(config)
	})
	s.play.verdict = new(audit.File(s.view.Match.File, nil))
	for _, want := range []string{"Saved", "already there"} {
		r.cmds = nil
		r.keys("e")
		if r.finishWork(); !strings.Contains(r.flash.text, want) {
			t.Errorf("%q, without %q", r.flash.text, want)
		}
	}
	if page, err := os.ReadFile(fmt.Sprintf("%s/yahtzee-%.12s.html", r.PageFolder, m.Opening.ID())); string(page) != "finished" {
		t.Errorf("%q, %v", page, err)
	}
}

func TestTheProfileIsLockedOnlyAtATable(t *testing.T) {
	r, _ := atTheTable(t)
	elsewhere, err := r.Home.Profile("Ada")
	if err := cmp.Or(err, elsewhere.Lock()); !errors.Is(err, store.ErrInUse) {
		t.Fatalf("at a table: %v", err)
	}
	r.goHome()
	<-r.sitting.done
	if err := elsewhere.Lock(); err != nil {
		t.Errorf("at home: %v", err)
	}
	elsewhere.Unlock()
}

func TestAReviewLeadsToTheReplayAndToAnotherTry(t *testing.T) {
	r := newRig(t, 80, 24)
	r.showReview(reportOf(played(t, protocol.Yahtzee{}, 2)))
	r.finishAll()
	r.keys("right")
	worst := r.top().(*reviewScreen).mistakes()[0]
	if r.keys("enter"); len(r.top().(*replayScreen).Steps) != worst.Step {
		t.Errorf("the replay is not at step %d:\n%s", worst.Step, r.screen())
	}
	r.keys("q", "t", "i", map[chain.Type]string{chain.Roll: "space", chain.Score: "enter"}[worst.Best.Type])
	if s := r.top().(*practiceScreen); !s.attempt.Best || s.right != 0 {
		t.Errorf("after playing the answer:\n%s", r.screen())
	}
}

func TestChancesAreOffAtANetworkedTable(t *testing.T) {
	r := newRig(t, 80, 24)
	if r.show(viewOf(when(played(t, protocol.Yahtzee{}, 2), adaRolledTwice))); strings.Contains(r.screen(), "to win") {
		t.Error(r.screen())
	}
}

func TestThePastMatchesDoNotGiveAwayTheChancesOfOneInPlay(t *testing.T) {
	r := newRig(t, 80, 24)
	if r.replay(reportOf(when(played(t, protocol.Yahtzee{}, 2), adaRolledTwice))); strings.Contains(r.screen(), "to win") {
		t.Error(r.screen())
	}
}
