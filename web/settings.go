package web

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// setting is one of a table's rules, as the phone that leads can change it.
type setting struct {
	Name    string   `json:"name"`
	Choices []choice `json:"choices"`
}

type choice struct {
	Label  string `json:"label"`
	Chosen bool   `json:"chosen"`
	// rules are what choosing it leads to.
	rules lobby.Rules
}

func settingsOf(now lobby.Rules) (settings []setting) {
	offer := func(name, label string, change func(*lobby.Rules)) {
		if len(settings) == 0 || settings[len(settings)-1].Name != name {
			settings = append(settings, setting{Name: name})
		}
		changed := now
		change(&changed)
		last := &settings[len(settings)-1]
		last.Choices = append(last.Choices, choice{label, changed == now, changed})
	}
	playing := games.Of(now.Game)
	for _, kind := range games.All {
		offer("Game", kind.Title, func(r *lobby.Rules) {
			if kind != playing.Kind {
				r.Game = kind.Variants()[0]
			}
		})
	}
	for _, clock := range lobby.Clocks {
		label := "off"
		if clock != 0 {
			label = fmt.Sprintf("%.0f s", clock.Seconds())
		}
		offer("Time for a turn", label, func(r *lobby.Rules) { r.SetClock(clock) })
	}
	if variants := playing.Variants(); len(variants) > 1 {
		slices.SortStableFunc(variants, func(a, b protocol.Game) int { return numberOf(a) - numberOf(b) })
		for _, variant := range variants {
			offer("Rules", games.Of(variant).Rules(), func(r *lobby.Rules) { r.Game = variant })
		}
	}
	if _, isDice := games.DiceOf(now.Game); isDice {
		offer("Hints", "off", func(r *lobby.Rules) { r.Hints = false })
		offer("Hints", "on", func(r *lobby.Rules) { r.Hints = true })
		offer("Chance of winning", "hidden", func(r *lobby.Rules) { r.Chances = false })
		offer("Chance of winning", "shown", func(r *lobby.Rules) { r.Chances = true })
	}
	return settings
}

// numberOf is the value of a game's option, or zero if that is a word.
func numberOf(game protocol.Game) int {
	n, _ := strconv.Atoi(games.Of(game).Value())
	return n
}

// setRule takes only what the lobby offers just now.
func setRule(v *client.View, name, label string) (client.Intent, error) {
	if v.Stage != lobby.InRoom {
		return nil, errors.New("the rules are chosen in the lobby")
	}
	for _, s := range settingsOf(v.Room.Rules) {
		if i := slices.IndexFunc(s.Choices, func(c choice) bool { return c.Label == label }); s.Name == name && i >= 0 {
			return client.SetRules{Rules: s.Choices[i].rules}, nil
		}
	}
	return nil, errors.New("this game has no such choice")
}
