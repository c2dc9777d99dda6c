package coach

import (
	"testing"
)

func TestWhatDecidedAMatch(t *testing.T) {
	card := func(name string, total int, skill float64) contender {
		return contender{name, PlayerReview{Total: total, Par: 254.6, Skill: skill}}
	}
	for _, c := range []struct {
		lead     int
		ada, bob float64
		want     string
	}{
		{61, 0, 0, "luck decided it: both played well, and the dice favoured Ada by 61 points"},
		{5, -9, -2, "luck decided it: both played well, and the dice favoured Ada by 12 points"},
		{1, -40, -40.2, "luck decided it: neither played better, and the dice favoured Ada by 1 point"},
		{10, -45, -15, "luck decided it: Bob played better by 30 points, while the dice favoured Ada by 40 points"},
		{20, -5, -55, "skill decided it: Ada played better by 50 points, while the dice favoured Bob by 30 points"},
		{8, 0, -8, "skill decided it: Ada played better by 8 points, and the dice were even"},
		{45, -5, -25, "luck and skill both decided it: Ada played better by 20 points, and the dice favoured Ada by 25 points"},
		{0, -3, -9, "it ended level: Ada played better by 6 points, while the dice favoured Bob by 6 points"},
		{0, 0, 0, "it ended level: neither played better, and the dice were even"},
	} {
		if got := card("Ada", 200+c.lead, c.ada).against(card("Bob", 200, c.bob)); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
	for want, alone := range map[string]contender{
		"Against a par of 255, the dice gave Ada 45 points, and nothing was lost to mistakes.": card("Ada", 300, 0),
		"Against a par of 255, the dice cost Ada 35 points, and mistakes cost 20.":             card("Ada", 200, -20),
	} {
		if got := alone.againstPar(); got != want {
			t.Error(got)
		}
	}
}
