package tui

import (
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type optionsScreen struct {
	a    *app
	home *homeScreen
	list
}

type option struct {
	label, value string
	change       func(step int)
}

func (s *optionsScreen) options() []option {
	a := s.a
	onOff := func(label string, on bool, set func(s *profile.Settings, on bool)) option {
		return option{label, words.If(on, "on", "off"), func(int) {
			a.change(func(s *profile.Settings) { set(s, !on) })
		}}
	}
	with := "nobody else"
	if len(a.Config.With) > 0 {
		with = strings.Join(a.Config.With, ", ")
	}
	return []option{
		{"Your name", a.Config.Profile.Name, func(int) { s.rename() }},
		{"Game", games.Of(a.game()).Title, func(step int) { a.prefer(nextGame(a.game(), step)) }},
		{"Rules", games.Of(a.game()).Rules(), func(step int) { a.prefer(nextRules(a.game(), step)) }},
		{"Computer players", strconv.Itoa(a.bots()), func(step int) {
			room := chain.MaxPlayers - len(a.Config.With)
			bots := (a.bots() + step + room) % room
			a.change(func(s *profile.Settings) { s.Bots = &bots })
		}},
		{"Their level", string(a.level()), func(step int) {
			level := cycle(games.Levels, a.level(), step)
			a.change(func(s *profile.Settings) { s.Level = string(level) })
		}},
		{"At this keyboard", with, func(int) { s.askCompany() }},
		onOff("Chance to win", !a.settings.NoChances, func(s *profile.Settings, on bool) { s.NoChances = !on }),
		onOff("Animation", !a.settings.Still, func(s *profile.Settings, on bool) { s.Still = !on }),
		onOff("Bell on your turn", !a.settings.Quiet, func(s *profile.Settings, on bool) { s.Quiet = !on }),
		onOff("Mouse", !a.settings.NoMouse, func(s *profile.Settings, on bool) { s.NoMouse = !on }),
		onOff("ASCII only", a.settings.ASCII, func(s *profile.Settings, on bool) { s.ASCII = on }),
	}
}

func (s *optionsScreen) rename() {
	a := s.a
	a.askName(a.Config.Profile.Name, func() {
		a.change(func(s *profile.Settings) { s.Name = a.Config.Profile.Name })
		s.home.refresh()
	})
}

func (s *optionsScreen) askCompany() {
	const limit = chain.MaxPlayers * (chain.MaxNameLength + len(", "))
	s.a.read("Other players' names, with commas", strings.Join(s.a.Config.With, ", "), limit, func(text string) error {
		names, err := profile.SplitNames(s.a.Config.Profile.Name, text)
		if err == nil {
			s.a.Config.With = names
		}
		return err
	})
}

// prefer remembers a game and its rules.
func (a *app) prefer(game protocol.Game) {
	a.change(func(s *profile.Settings) { s.Game, s.Rules = game.Name(), string(protocol.Options(game)) })
}

func nextGame(game protocol.Game, step int) protocol.Game {
	return cycle(games.All, games.Of(game).Kind, step).Variants()[0]
}

func nextRules(game protocol.Game, step int) protocol.Game {
	return cycle(games.Of(game).Variants(), game, step)
}

func (s *optionsScreen) draw(c *canvas) {
	const valueColumn = 26
	drawTitle(c, "options", normal, "")
	options := s.options()
	y := s.list.draw(c, 2, 2, len(options), len(options), func(i, y int, st style) {
		c.put(4, y, st, options[i].label)
		c.put(valueColumn, y, bold, fit(options[i].value, c.w-valueColumn))
	})
	howTo := games.Of(s.a.game()).HowToPlay()
	c.paragraph(4, y+1, c.w-8, faint, howTo[len(howTo)-1])
}

func (s *optionsScreen) hints() []hint {
	return []hint{{"↑↓", "choose"}, {"←→", "change"}, {"enter", "edit"}, {"esc", "back"}}
}

func (s *optionsScreen) handle(in input) {
	switch options := s.options(); {
	case s.move(in, len(options)), in.key == "left", in.key == "right", in.key == "space":
		options[s.cursor].change(horizontal(in))
	case in.key == "esc", in.key == "q":
		s.a.back()
	}
}
