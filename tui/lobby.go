package tui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

type lobbyPage struct {
	*tableScreen
	lobby.Room
}

func (p lobbyPage) draw(body pane) {
	const pageWidth, mostTalk = 110, 12
	game := games.Of(p.Game)
	count := ""
	if p.showsQR() {
		count = words.Count(p.Seats, "player")
	}
	body.heading(cmp.Or(p.view.Group.Name, p.Host.Name+"'s table"), notice{faint, count})
	notices := p.notices()
	for _, person := range p.People {
		if present.Alarming(person) {
			notices = append(notices, notice{bad,
				fmt.Sprintf("This %s has another key than your friend %s. Ask them in person.", person.Name, person.Friend)})
		}
	}
	if p.showsQR() {
		body = body.within(pageWidth, body.h)
		if !drawQR(&body, p.view.URL) {
			body.sayLast(notices...)
			return
		}
		if p.view.Seatless {
			notices = append(notices, televisionNotice)
		}
		if len(notices) == 0 {
			notices = []notice{{faint, phonesRely}}
		}
	}
	body.sayLast(notices...)

	terms := strings.Join(present.Terms(p.Rules), " · ")
	listed := max(len(p.People), 3) + 2
	var banner []string
	if !p.showsQR() {
		banner = p.banner(body, game.Title, body.h-listed-6)
	}
	page := body.within(body.w, len(banner)+9+max(listed, min(mostTalk, body.h/4)))
	for _, line := range banner {
		page.addCentred(line)
	}
	if p.hasInvite() {
		join := present.JoinCommand(p.view.Invite)
		who := "Friends run  "
		if p.view.Group.IsShared() {
			who = "Newcomers run  "
		}
		command := page.paint(faint, who) + page.paint(accent, join)
		if width(command) <= page.w {
			page.addCentred(command)
		} else {
			program, code, _ := strings.Cut(join, "join ")
			page.addCentred(page.paint(faint, who) + page.paint(accent, program+"join"))
			page.sayCentred(notice{accent, code})
		}
	}
	page.sayCentred(notice{faint, terms})
	page = page.within(pageWidth, page.h)
	page.top(min(page.h-listed-3, 1))
	last := []notice{{faint, p.footnote(page.w)}, {bold, present.Progress(p.Room, "Press enter")}}
	foot := page.bottom(len(page.lines(last...)))
	p.drawPeople(page)
	foot.sayCentred(last...)
}

// footnote is the key under the cursor, once there is someone to compare it with, or else who is missing.
func (p lobbyPage) footnote(w int) string {
	if p.comparesKeys() {
		chosen := p.People[min(p.list.cursor, len(p.People)-1)]
		if w < textWidth {
			return p.a.keyOf(chosen.Key)
		}
		return chosen.Name + ": " + p.a.keyOf(chosen.Key)
	}
	if len(p.Absent) > 0 && len(p.Awaited) == 0 {
		return "Not here yet: " + words.Few(p.Absent)
	}
	return ""
}

// comparesKeys holds with another machine at the table. Members know each other's, unless one is picked out.
func (p lobbyPage) comparesKeys() bool {
	return slices.ContainsFunc(p.People, func(person identity.Person) bool {
		isRemote := person.Bot == "" && person.Keyboard == "" && person.Relation != identity.You
		return isRemote && (!p.view.Group.Has(person.Key) || p.list.cursor > 0)
	})
}

func (p lobbyPage) hasInvite() bool { return p.view.Invite.Code != "" }
func (p lobbyPage) showsQR() bool   { return p.view.URL != "" && !p.qrHidden }

func (p lobbyPage) phonesHint() hint {
	if p.showsQR() {
		return hint{"w", "hide the code"}
	}
	return hint{"w", "phones"}
}

// banner is the four words, or for those who need none the game, as large as fits some rows.
func (p lobbyPage) banner(body pane, game string, rows int) []string {
	groups := [][]string{{game}}
	if p.hasInvite() && !p.view.Group.IsShared() {
		code := strings.Split(p.view.Invite.Code, "-")
		groups = [][]string{code[:2], code[2:]}
	}
	for _, scale := range []int{2, 1} {
		lines := []string{}
		whole := true
		for n, group := range groups {
			var blocks []string
			for i, word := range group {
				letters := body.large(player(2*n+i), word, scale, body.w)
				blocks = append(blocks, spaces(4*scale*i), strings.Join(letters, "\n"))
				whole = whole && letters != nil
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
			if !p.view.Seatless {
				talk.say(notice{faint, "Press t to say something."})
			}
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
		return left(name, nameWidth+1) + rows.paint(alarm(person, faint), present.Role(p.Room, person))
	})
}

// showLink has it on lines of its own, with nothing around it to select.
func (p lobbyPage) showLink() {
	p.a.page("the link", []notice{
		{accent, "Where the four words find nothing"},
		{normal, "Friends can give `yahtzee join` this link, which also says where you are. Breaks in it do no harm."}, {},
		{bold, p.view.Invite.Link},
	})
}

func (p lobbyPage) hints() (hints []hint) {
	switch {
	case p.Watching:
		hints = []hint{{"s", "take a seat"}}
	case p.Hosting:
		hints = []hint{
			{"enter", "start"}, p.phonesHint(), {"c", "copy invite"}, {"s", "show link"},
			{"r", "rules"}, {"b", "add a bot"}, {"x", "remove"},
		}
	default:
		hints = []hint{p.phonesHint()}
	}
	if p.view.Seatless { // first, since a narrow window shows only a few
		hints = slices.Insert(hints, 0, p.talkHint())
	} else {
		hints = append(hints, p.talkHint())
	}
	if p.comparesKeys() {
		hints = append(hints, p.a.keyHint())
	}
	if p.view.Group.IsActive() {
		hints = append(hints, hint{"g", "season"})
	}
	hints = append(hints, hint{"?", "help"})
	if p.Hosting {
		return append(hints, hint{"q", "quit"})
	}
	return append(hints, waysOut...)
}

func (p lobbyPage) handle(in input) {
	p.list.move(in, len(p.People))
	switch {
	case p.Hosting && len(p.guests()) > 0 && (!p.view.Group.IsShared() || p.view.Seatless) && (in.key == "esc" || in.key == "q"):
		p.a.ask("Close the table? That sends away "+words.List(p.guests())+".", "stay",
			choice{hint{"y", "close it"}, func() { p.leave(in) }})
	case p.leave(in):
	case in.key == "s" && p.Watching:
		p.do(client.Switch{Watch: false})
	case in.key == "?":
		p.a.help(p.Game, p.view.Invite)
	case in.key == "w":
		p.qrHidden = p.showsQR()
		p.do(client.OpenPage{})
	case !p.Hosting:
	case in.key == "enter" && p.Seats == 1 && !p.view.Seatless:
		p.a.ask("Nobody has joined yet. Start alone?", "wait", choice{hint{"y", "play alone"}, p.start})
	case in.key == "enter":
		p.start()
	case in.key == "c" && p.hasInvite():
		p.a.copyText("The invite", "yahtzee join "+p.view.Invite.Link)
	case in.key == "s" && p.hasInvite():
		p.showLink()
	case in.key == "b":
		p.do(client.AddBot{Level: p.a.level()})
	case in.key == "x":
		p.do(client.Remove{Key: p.People[p.list.cursor].Key})
	case in.key == "r":
		p.do(client.SetRules{Rules: p.Rules}) // so that a rematch waits while the host chooses
		p.askRules()
	}
}

// guests are those who have come over the network.
func (p lobbyPage) guests() (names []string) {
	for _, person := range p.People {
		if person.Bot == "" && person.Key != p.Host.Key && (person.Keyboard != p.Host.Name || person.Phone) {
			names = append(names, person.Name)
		}
	}
	return names
}

func (p lobbyPage) start() { p.do(client.Start{}) }

// askRules stays open, so that a key can be pressed until the wanted value shows.
func (p lobbyPage) askRules() {
	var choices []choice
	offer := func(h hint, change func(*lobby.Rules)) {
		choices = append(choices, choice{h, func() {
			change(&p.Rules)
			p.do(client.SetRules{Rules: p.Rules})
			if p.view.Stage == lobby.InRoom {
				lobbyPage{p.tableScreen, p.view.Room}.askRules()
			}
		}})
	}
	offer(hint{"g", "game"}, func(r *lobby.Rules) { r.Game = nextGame(r.Game, 1) })
	if next := nextRules(p.Game, 1); next != p.Game {
		offer(hint{"r", "rules"}, func(r *lobby.Rules) { r.Game = next })
	}
	if hasCoach(p.Game) {
		offer(hint{"i", "hints"}, func(r *lobby.Rules) { r.Hints = !r.Hints })
		offer(hint{"c", "chances"}, func(r *lobby.Rules) { r.Chances = !r.Chances })
	}
	offer(hint{"s", "slow"}, func(r *lobby.Rules) { r.SetSlow(!r.Slow) })
	offer(hint{"t", "time for a turn"}, (*lobby.Rules).NextClock)
	p.a.ask(strings.Join(present.Terms(p.Rules), ", ")+".", "done", choices...)
}
