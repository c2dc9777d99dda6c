package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type lobbyPage struct {
	*tableScreen
	*lobby.Room
}

func (p lobbyPage) draw(body pane) {
	const pageWidth, mostTalk = 110, 12
	game := games.Of(p.Game)
	body.heading(p.People[0].Name+"'s table", notice{faint, words.If(p.showsQR(), words.Count(p.Seats, "player"), "")})
	notices := p.notices()
	for _, person := range p.People {
		if person.Relation == profile.Impostor && !person.Phone {
			notices = append(notices, notice{bad, fmt.Sprintf("This %s has another key than your friend %s. Ask them in person.", person.Name, person.Friend)})
		}
	}
	if p.showsQR() {
		if body = body.within(pageWidth, body.h); !drawQR(&body, p.view.URL) {
			body.sayLast(notices...)
			return
		}
		notices = append([]notice{{faint, words.If(len(notices) == 0, phonesRely, "")}}, notices...)
	}
	body.sayLast(notices...)

	terms, listed := strings.Join(p.Terms(), " · "), max(len(p.People), 3)+2
	var banner []string
	if !p.showsQR() {
		banner = p.banner(body, game.Title, body.h-listed-5)
	}
	page := body.within(body.w, len(banner)+9+max(listed, min(mostTalk, body.h/4)))
	for _, line := range banner {
		page.addCentred(line)
	}
	if invite := p.view.Invite; invite != nil {
		if command := page.paint(faint, "Friends run  ") + page.paint(accent, invite.Command); width(command) <= page.w {
			page.addCentred(command)
		} else {
			program, code, _ := strings.Cut(invite.Command, "join ")
			page.addCentred(page.paint(faint, "Friends run  ") + page.paint(accent, program+"join"))
			page.sayCentred(notice{accent, code})
		}
	}
	page.sayCentred(notice{faint, terms})
	page = page.within(pageWidth, page.h)
	page.top(min(page.h-listed-3, 1))
	chosen := p.People[min(p.list.cursor, len(p.People)-1)]
	last := []notice{{faint, words.If(page.w < textWidth, "", chosen.Name+": ") + p.a.keyOf(chosen.Key)}, {bold, p.Progress("Press enter")}}
	foot := page.bottom(len(page.lines(last...)))
	p.drawPeople(page)
	foot.sayCentred(last...)
}

func (p lobbyPage) showsQR() bool { return p.view.URL != "" && !p.qrHidden }

func (p lobbyPage) phonesHint() hint {
	return hint{"w", words.If(p.showsQR(), "hide the code", "phones")}
}

// banner is the four words, or for a guest the game, as large as fits some rows.
func (p lobbyPage) banner(body pane, game string, rows int) []string {
	groups := [][]string{{game}}
	if p.view.Invite != nil {
		code := strings.Split(p.view.Invite.Code, "-")
		groups = [][]string{code[:2], code[2:]}
	}
	for _, scale := range []int{2, 1} {
		lines, whole := []string{}, true
		for n, group := range groups {
			var blocks []string
			for i, word := range group {
				letters := body.large(player(2*n+i), word, scale, body.w)
				blocks, whole = append(blocks, spaces(4*scale*i), strings.Join(letters, "\n")), whole && letters != nil
			}
			lines = append(lines, strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, blocks...), "\n")...)
			lines = append(lines, make([]string, scale-1)...)
		}
		if whole && len(lines) <= rows && lipgloss.Width(strings.Join(lines, "\n")) <= body.w {
			return lines
		}
	}
	return nil
}

func (p lobbyPage) drawPeople(page pane) {
	const roleWidth = 12
	var names []string
	for _, person := range p.People[:p.Seats] {
		names = append(names, person.Name)
	}
	said := talkOf(p.view.Talk, chain.Hash{}, math.MinInt)
	seats := page
	if page.w >= textWidth {
		seats = page.side(page.w/2, 1)
		if talk := page.box(edge, "Talk"); len(said) == 0 {
			talk.say(notice{faint, "Press t to say something."})
		} else {
			talk.tail(names, said)
		}
	} else {
		rows := 0
		for _, e := range said {
			rows += len(wrap(e.text, page.w))
		}
		seats.bottom(min(rows, max(page.h-len(p.People)-2, 1))).tail(names, said)
	}
	rows := seats.box(edge, "At the table")
	nameWidth := min(rows.w-roleWidth-3, chain.MaxNameLength)
	p.list.draw(&rows, len(p.People), func(i int, _ style) string {
		person := p.People[i]
		name := rows.paint(either(person.Watching, normal, player(i)), fit(person.Name, nameWidth))
		return left(name, nameWidth+1) + rows.paint(alarm(person, faint), p.role(person))
	})
}

func (p lobbyPage) role(person profile.Person) string {
	switch {
	case person.Phone && !slices.Contains(p.Awaited, person.Name):
		return "on a phone"
	case person.Relation == profile.Impostor && !person.Phone:
		return "OTHER KEY!"
	case slices.Contains(p.Awaited, person.Name):
		return "not back"
	case person.Bot != "":
		return person.Bot + " bot"
	case person.Watching:
		return "watching"
	case person.Keyboard != "":
		return "with " + person.Keyboard
	case person.Relation == profile.Known:
		return "✓ " + words.If(person.Friend == person.Name, "friend", person.Friend)
	}
	return relation(person)
}

// showLink has it on lines of its own, with nothing around it to select.
func (p lobbyPage) showLink() {
	p.a.page("the link", []notice{
		{accent, "Where the four words find nothing"},
		{normal, "Friends can give `yahtzee join` this link, which also says where you are. Breaks in it do no harm."}, {},
		{bold, p.view.Invite.Link},
	})
}

func (p lobbyPage) hints() []hint {
	if p.Watching {
		return append([]hint{{"s", "take a seat"}, {"t", "talk"}, p.a.keyHint(), {"?", "help"}}, waysOut...)
	}
	if !p.Hosting {
		return append([]hint{p.phonesHint(), {"t", "talk"}, p.a.keyHint(), {"?", "help"}}, waysOut...)
	}
	return []hint{
		{"enter", "start"}, p.phonesHint(), {"c", "copy invite"}, {"s", "show link"}, {"r", "rules"}, {"b", "add a bot"}, {"x", "remove"},
		{"t", "talk"}, p.a.keyHint(), {"?", "help"}, {"q", "quit"},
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
	case in.key == "w":
		p.qrHidden = p.showsQR()
		p.did(p.client.OpenPage())
	case !p.Hosting:
	case in.key == "enter" && p.Seats == 1:
		p.a.ask("Nobody has joined yet. Start alone?", "wait", choice{hint{"y", "play alone"}, p.start})
	case in.key == "enter":
		p.start()
	case in.key == "c" && p.view.Invite != nil:
		p.a.copyText("The invite", "yahtzee join "+p.view.Invite.Link)
	case in.key == "s" && p.view.Invite != nil:
		p.showLink()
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
