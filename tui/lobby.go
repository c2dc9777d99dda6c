package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type lobbyPage struct {
	*tableScreen
	*lobby.Room
}

func (p lobbyPage) draw(c *canvas) {
	rules := games.Of(p.Game).Title + " · " + games.Of(p.Game).Rules()
	if hasCoach(p.Game) && p.Hints {
		rules += " · hints on"
	}
	if p.Slow {
		rules += " · over days"
	}
	drawTitle(c, p.People[0].Name+"'s table", bold, rules)

	y := 2
	if invite := p.view.Invite; invite != nil {
		x := c.put(1, y, normal, "Friends run  ")
		y = c.paragraph(x, y, c.w-x, accent, invite.Command)
		c.put(1, y, faint, "Or they give `yahtzee join` this link, which also says where you are:")
		y++
		for line := range slices.Chunk([]byte(invite.Link), c.w) {
			c.put(0, y, faint, string(line))
			y++
		}
		y++
	}
	c.put(1, y, bold, fit(p.Progress("Press enter"), c.w-2))

	notices := p.notices()
	for _, person := range p.People {
		if person.Relation == profile.Impostor {
			notices = append(notices, notice{bad, fmt.Sprintf("This %s has another key than your friend %s. Ask them in person.", person.Name, person.Friend)})
		}
	}
	bottom := drawNotices(c, c.h-1, notices...)
	if len(notices) > 0 {
		bottom--
	}
	y = p.list.draw(c, 0, y+1, max(bottom-y-1, 1), len(p.People), func(i, y int, s style) {
		drawPerson(c, y, s, p.People[i], slices.Contains(p.Awaited, p.People[i].Name))
	})

	var said []notice
	for _, line := range p.view.Talk {
		if line.Match == (chain.Hash{}) {
			said = append(said, talkLine(line))
		}
	}
	drawTail(c, 1, y+1, c.w-2, bottom, said)
}

func talkLine(line talk.Line) notice { return notice{bold, line.Name + ": " + line.Text} }

func drawPerson(c *canvas, y int, s style, p profile.Person, awaited bool) {
	const roleWidth = 12
	fingerprint := profile.Fingerprint(p.Key)
	nameWidth := min(c.w-len(fingerprint)-roleWidth-4, chain.MaxNameLength)
	role := string(p.Relation)
	switch {
	case p.Relation == profile.Impostor:
		role = "OTHER KEY!"
	case awaited:
		role = "not back"
	case p.Bot != "":
		role, fingerprint = "computer", p.Bot
	case p.Watching:
		role = "watching"
	case p.Keyboard != "":
		role = "with " + p.Keyboard
	case p.Relation == profile.Known && p.Friend != p.Name:
		role = "✓ " + p.Friend
	case p.Relation == profile.Known:
		role = "✓ friend"
	}
	c.put(2, y, s, fit(p.Name, nameWidth))
	c.put(3+nameWidth, y, alarm(p, normal), fit(role, roleWidth-1))
	c.put(3+nameWidth+roleWidth, y, faint, fingerprint)
}

func (p lobbyPage) hints() []hint {
	if p.Watching {
		return append([]hint{{"s", "take a seat"}, {"t", "talk"}, {"?", "help"}}, waysOut...)
	}
	if !p.Hosting {
		return append([]hint{{"t", "talk"}, {"?", "help"}}, waysOut...)
	}
	return []hint{
		{"enter", "start"}, {"c", "copy"}, {"t", "talk"}, {"b", "bot"}, {"x", "remove"}, {"r", "rules"}, {"?", "help"}, {"q", "quit"},
	}
}

func (p lobbyPage) handle(in input) {
	p.list.move(in, len(p.People))
	switch {
	case p.Hosting && len(p.guests()) > 0 && (in.key == "esc" || in.key == "q"):
		p.a.ask("Close the table? That sends away "+words.List(p.guests())+".", "stay", choice{hint{"y", "close it"}, func() { p.leave(in) }})
	case p.leave(in):
	case in.key == "s" && p.Watching:
		p.inLobby(func(l *lobby.Lobby) error { return l.Switch(false) })
	case in.key == "?":
		p.a.help(p.Game, p.view.Invite)
	case !p.Hosting:
	case in.key == "enter" && p.Seats == 1:
		p.a.ask("Nobody has joined yet. Start alone?", "wait", choice{hint{"y", "play alone"}, p.start})
	case in.key == "enter":
		p.start()
	case in.key == "c" && p.view.Invite != nil:
		p.a.do(tea.SetClipboard("yahtzee join " + p.view.Invite.Link))
		p.a.flash = notice{good, "The invite went to the clipboard, if your terminal allows that."}
	case in.key == "b":
		p.inLobby(func(l *lobby.Lobby) error { return l.AddBot(p.a.level()) })
	case in.key == "x":
		p.inLobby(func(l *lobby.Lobby) error { return l.Remove(p.People[p.list.cursor].Key) })
	case in.key == "r":
		p.askRules()
	}
}

// guests are those who have come over the network.
func (p lobbyPage) guests() (names []string) {
	for _, person := range p.People[1:] {
		if person.Bot == "" && person.Keyboard != p.People[0].Name {
			names = append(names, person.Name)
		}
	}
	return names
}

func (p lobbyPage) start() { p.inLobby((*lobby.Lobby).Start) }

// askRules stays open, so that a key can be pressed until the wanted value shows.
func (p lobbyPage) askRules() {
	change := func(intent func(*lobby.Lobby) error) func() {
		return func() {
			if p.inLobby(intent); p.view.Room != nil {
				lobbyPage{p.tableScreen, p.view.Room}.askRules()
			}
		}
	}
	set := func(game protocol.Game, hints bool) func() {
		return change(func(l *lobby.Lobby) error { return l.SetRules(game, hints) })
	}
	question := games.Of(p.Game).Title + ", " + games.Of(p.Game).Rules()
	choices := []choice{{hint{"g", "game"}, set(nextGame(p.Game, 1), p.Hints)}}
	if next := nextRules(p.Game, 1); next != p.Game {
		choices = append(choices, choice{hint{"r", "rules"}, set(next, p.Hints)})
	}
	if hasCoach(p.Game) {
		question += words.If(p.Hints, ", hints allowed", ", no hints") + words.If(p.Chances, ", chances shown", ", no chances")
		choices = append(choices, choice{hint{"i", "hints"}, set(p.Game, !p.Hints)},
			choice{hint{"c", "chances"}, change(func(l *lobby.Lobby) error { return l.SetChances(!p.Chances) })})
	}
	question += words.If(p.Slow, ", played over days", ", played at one sitting")
	choices = append(choices, choice{hint{"s", "slow"}, change(func(l *lobby.Lobby) error { return l.SetSlow(!p.Slow) })})
	p.a.ask(question+".", "done", choices...)
}
