package history

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	maxLessons      = 100 // the latest matches of dice that are reviewed
	maxWorstInMatch = 10
	maxCompared     = 10 // matches on each side of a trend
)

// Lesson is how well the profile decided in one match.
type Lesson struct {
	Entry
	judgement
}

type judgement struct {
	Skill float64    `json:"skill"`
	Worst []decision `json:"worst"`
}

type decision struct {
	Step int     `json:"step"`
	Cost float64 `json:"cost"`
}

// Lessons reviews the latest matches of dice in which the profile had a seat, and keeps their order.
func Lessons(p *store.Profile, c *coach.Coach, entries []Entry, progress func(done, total int)) []Lesson {
	var (
		lessons []Lesson
		files   []store.Saved
	)
	for _, e := range entries {
		if e.Seat != protocol.NoSeat && e.Players[e.Seat].Decided &&
			slices.Contains(games.Names(games.DiceBoard), e.Game) && len(lessons) < maxLessons {
			lessons = append(lessons, Lesson{Entry: e})
			files = append(files, e.Saved)
		}
	}
	judge := func(r audit.Report) (j judgement) {
		if _, own := reviewOf(p, c, r); own != nil {
			j.Skill = own.Skill
			handovers := store.Saved{Path: r.File}.Record().Handovers
			for _, m := range own.Mistakes {
				if len(j.Worst) < maxWorstInMatch && !handovers.ByComputer(m.Seat, m.Step) {
					j.Worst = append(j.Worst, decision{m.Step, m.Cost()})
				}
			}
		}
		return j
	}
	for i, j := range sumUp(cachePath(p, "skill"), files, judge, progress) {
		lessons[i].judgement = j
	}
	return lessons
}

// reviewOf gives nil for a file that no longer holds a match of dice with the profile in it.
func reviewOf(p *store.Profile, c *coach.Coach, r audit.Report) (*coach.Review, *coach.PlayerReview) {
	m := r.Decisive()
	if m.Opening == nil || meta.SeatOf(m.Opening, p.Key()) == 0 {
		return nil, nil
	}
	review, err := c.Review(context.Background(), m)
	if err != nil {
		return nil, nil
	}
	return review, &review.Players[meta.SeatOf(m.Opening, p.Key()).List()[0]]
}

// Skill is what decisions gave away in a match that was played out. The JSON names are a promise.
type Skill struct {
	Match chain.Hash `json:"match"`
	Game  string     `json:"game"`
	Skill float64    `json:"skill"`
}

// Trend is that of each match, the oldest first.
type Trend []Skill

// trendOf takes lessons with the latest first.
func trendOf(lessons []Lesson) (t Trend) {
	for _, l := range slices.Backward(lessons) {
		if me := l.Players[l.Seat]; me.Complete && !me.Helped {
			t = append(t, Skill{l.Match, l.Game, l.Skill})
		}
	}
	return t
}

func (t Trend) lines() []string {
	const shown = 12
	if len(t) == 0 {
		return nil
	}
	var latest []string
	for _, s := range t[max(len(t)-shown, 0):] {
		latest = append(latest, fmt.Sprintf("%.0f", math.Abs(s.Skill)))
	}
	return []string{"", "Your skill", "  Points given away, match by match: " +
		strings.Join(latest, " "), "  " + t.verdict()}
}

// verdict calls it a change only if that is over twice its standard error.
func (t Trend) verdict() string {
	const fewest = 3
	n := min(len(t)/2, maxCompared)
	if n < fewest {
		return fmt.Sprintf("After %d matches this says whether you are improving.", 2*fewest)
	}
	before, varianceBefore := t[len(t)-2*n : len(t)-n].loss()
	now, varianceNow := t[len(t)-n:].loss()
	verdict := "No clear change"
	if math.Abs(now-before) > max(2*math.Sqrt((varianceBefore+varianceNow)/float64(n)), 1) {
		verdict = "You are slipping"
		if now < before {
			verdict = "You are improving"
		}
	}
	return fmt.Sprintf("%s: %.1f a match in the last %d, and %.1f in the %[3]d before.", verdict, now, n, before)
}

func (t Trend) loss() (mean, variance float64) {
	for _, s := range t {
		mean += math.Abs(s.Skill) / float64(len(t))
	}
	for _, s := range t {
		variance += (s.Skill + mean) * (s.Skill + mean) / float64(len(t)-1)
	}
	return mean, variance
}
