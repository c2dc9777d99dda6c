package tui

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type optionsScreen struct {
	a       *app
	place   string
	options func() []option
	list
}

type option struct {
	label, value string
	change       func(step int)
	about        string
}

func (a *app) matchOptions() []option {
	game := games.Of(a.game())
	play := a.playItem()
	host := a.hostItem()
	howTo := game.HowToPlay()
	return []option{
		{"Game", game.Title, func(step int) {
			a.prefer(nextGame(a.game(), step))
		}, strings.Join(howTo[:min(len(howTo), 2)], " ")},
		{"Rules", game.Rules(), func(step int) { a.prefer(nextRules(a.game(), step)) }, howTo[len(howTo)-1]},
		{"Computer players", strconv.Itoa(a.bots()), func(step int) {
			room := chain.MaxPlayers - len(a.With)
			bots := (a.bots() + step + room) % room
			a.change(func(s *store.Settings) { s.Bots = &bots })
		}, "A table has eight seats."},
		{"Their level", string(a.level()), func(step int) {
			level := cycle(games.Levels, a.level(), step)
			a.change(func(s *store.Settings) { s.Level = string(level) })
		}, levelsInWords[a.level()]},
		{"At this keyboard", cmp.Or(strings.Join(a.With, ", "), "nobody else"),
			func(int) { a.askCompany() }, "Friends who take turns at this keyboard."},
		{play.label, "", func(int) { play.do() }, words.Sentence(play.detail)},
		{host.label, "", func(int) { host.do() }, words.Sentence(host.detail)},
	}
}

var levelsInWords = map[games.Level]string{
	games.Easy:   "It goes by a rule of thumb.",
	games.Medium: "It plays each turn well, and looks no further.",
	games.Hard:   "It plays for the most points. Luck can still beat it.",
	games.Master: "It plays to win: it gambles when behind, and plays safe when ahead.",
}

func (a *app) displayOptions() []option {
	onOff := func(label, about string, on bool, set func(s *store.Settings, on bool)) option {
		value := "off"
		if on {
			value = "on"
		}
		return option{label, value, func(int) { a.change(func(s *store.Settings) { set(s, !on) }) }, about}
	}
	return []option{
		{"Your name", a.Profile.Name, func(int) { a.rename(func() {}) }, "A new name keeps your key, friends and matches."},
		{"Another player", "", func(int) { a.askPlayer() },
			"Play as someone else, who has a key, friends and matches of their own."},
		onOff("Chance to win", coach.Assumption+" At a networked table the host decides.",
			!a.settings.NoChances, func(s *store.Settings, on bool) { s.NoChances = !on }),
		onOff("Sort the dice", "They are shown from low to high.", a.settings.SortDice,
			func(s *store.Settings, on bool) { s.SortDice = on }),
		onOff("Animation", "Dice tumble, and balls fall.", !a.settings.Still,
			func(s *store.Settings, on bool) { s.Still = !on }),
		onOff("Bell", "It rings when your turn comes.", !a.settings.Quiet,
			func(s *store.Settings, on bool) { s.Quiet = !on }),
		onOff("Mouse", "Without it, the terminal selects text as usual.", !a.settings.NoMouse,
			func(s *store.Settings, on bool) { s.NoMouse = !on }),
		{"Background", cmp.Or(a.settings.Background, "as the terminal says"), func(step int) {
			next := cycle([]background{unknown, dark, light}, background(a.settings.Background), step)
			a.change(func(s *store.Settings) { s.Background = string(next) })
		}, "The colours are chosen to suit it."},
		onOff("ASCII only", "For a font that lacks the symbols.", a.settings.ASCII,
			func(s *store.Settings, on bool) { s.ASCII = on }),
	}
}

func (a *app) askCompany() {
	const limit = chain.MaxPlayers * (chain.MaxNameLength + len(", "))
	a.read("Names, with commas", strings.Join(a.With, ", "), limit, func(text string) error {
		names, err := identity.SplitNames(a.Profile.Name, text)
		if err == nil {
			a.With = names
		}
		return err
	})
}

// prefer remembers a game and its rules.
func (a *app) prefer(game protocol.Game) {
	a.change(func(s *store.Settings) {
		s.Game = game.Name()
		s.Rules = string(protocol.Options(game))
	})
}

func nextGame(game protocol.Game, step int) protocol.Game {
	return cycle(games.All, games.Of(game).Kind, step).Variants()[0]
}

func nextRules(game protocol.Game, step int) protocol.Game {
	return cycle(games.Of(game).Variants(), game, step)
}

func (s *optionsScreen) draw(body pane) {
	const pageWidth, labelWidth, aboutRows = 60, 19, 8
	body.heading(s.place, notice{})
	options := s.options()
	page := body.within(pageWidth, len(options)+2+aboutRows)
	rows := page.top(len(options)+2).box(edge, "")
	s.list.draw(&rows, len(options), func(i int, st style) string {
		value := options[i].value
		if i == s.cursor && value != "" {
			value = "‹ " + fit(value, rows.w-labelWidth-6) + " ›"
		} else {
			value = "  " + value
		}
		return rows.paint(st, left(options[i].label, labelWidth)) + rows.paint(cmp.Or(st, bold), value)
	})
	about := page.inset(2, 0)
	about.say(notice{faint, options[s.cursor].about})
}

func (s *optionsScreen) hints() []hint {
	if s.options()[s.cursor].value == "" {
		return []hint{{"↑↓", "choose"}, {"enter", "go"}, {"esc", "back"}}
	}
	return []hint{{"↑↓", "choose"}, {"←→", "change"}, {"esc", "back"}}
}

func (s *optionsScreen) handle(in input) {
	options := s.options()
	switch {
	case s.move(in, len(options)), in.key == "space",
		(in.key == "left" || in.key == "right") && options[s.cursor].value != "":
		options[s.cursor].change(horizontal(in))
	case in.key == "esc", in.key == "q":
		s.a.back()
	}
}
