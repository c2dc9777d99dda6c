package tui

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// This file is the screen on which a host chooses a way to friends in other homes. The choice
// holds until the program ends, and what was typed for it is offered again next time.

func (a *app) showWays() {
	a.push(&optionsScreen{a: a, place: "friends in other homes", options: a.ways})
}

func (a *app) ways() []option {
	way := func(label, about string, choose func()) option {
		return option{label, "", func(int) { choose() }, about}
	}
	ways := []option{
		way("A VPN", "With Tailscale or the like on every machine, there is nothing to set. Host a table, and send its link.",
			func() { a.takeWay(peernet.Reach{}, invite.Invite{}) }),
		way("Your own relay", "Run `yahtzee relay` once, on any server that all can reach, and paste the address that it prints.", a.askRelay),
		way("A witness", "For a turn a day. Run `yahtzee witness` on a machine that stays on, and paste its link.", a.askWitness),
		way("A forwarded port", fmt.Sprintf("Have your router forward TCP port %d to this machine, and give your home's address or name.",
			invite.ForwardedPort), a.askAddress),
		way("The IPFS network", "The last resort. It needs no set-up, but strangers run it for other purposes, and it may not last.", func() {
			online := peernet.Reach{Online: true}
			a.consent(online, func() {}, func() { a.takeWay(online, invite.Invite{}) })
		}),
	}
	if a.Network.Far() || !a.witness.IsZero() {
		ways = append(ways, way("None", "Stay on this network.", func() { a.takeWay(peernet.Reach{}, invite.Invite{}) }))
	}
	return ways
}

func (a *app) takeWay(reach peernet.Reach, witness invite.Invite) {
	a.Network.Reach = reach
	a.witness = witness
	a.back()
	if home, atHome := a.top().(*homeScreen); atHome {
		home.choose("host")
	}
}

// relayAddress is found in whatever was pasted, such as all that the relay has printed.
var relayAddress = regexp.MustCompile(`/\S+/p2p/\w+`)

func (a *app) askRelay() {
	a.read("The relay's address", a.settings.Relay, invite.MaxLength, func(text string) error {
		reach := peernet.Reach{Relay: cmp.Or(relayAddress.FindString(text), text, " ")}
		if err := a.CheckNetwork(peernet.Config{Reach: reach}); err != nil {
			return err
		}
		a.change(func(s *store.Settings) { s.Relay = reach.Relay })
		a.takeWay(reach, invite.Invite{})
		return nil
	})
}

func (a *app) askWitness() {
	a.read("The witness's link", a.settings.Witness, invite.MaxLength, func(text string) error {
		link, err := invite.Parse(text)
		if err != nil || link.Kind != invite.OfWitness {
			return cmp.Or(err, lobby.ErrNoWitnessLink)
		}
		a.change(func(s *store.Settings) { s.Witness = link.Link() })
		a.takeWay(peernet.Reach{}, link)
		return nil
	})
}

func (a *app) askAddress() {
	a.read("Your home's address", a.settings.Address, invite.MaxLength, func(text string) error {
		address, err := invite.ParseAddress(text, invite.ForwardedPort)
		reach := peernet.Reach{Direct: true, Address: address}
		if err := cmp.Or(err, a.CheckNetwork(peernet.Config{Reach: reach})); err != nil {
			return err
		}
		a.change(func(s *store.Settings) { s.Address = strings.TrimSpace(text) })
		a.takeWay(reach, invite.Invite{})
		return nil
	})
}

// wayInWords says whom a table that is hosted now would be for.
func (a *app) wayInWords() string {
	switch reach := a.Network.Reach; {
	case !a.witness.IsZero():
		return "at your witness"
	case reach.Online:
		return "through the IPFS network"
	case reach.Relay != "":
		return "through your relay"
	case reach.Direct:
		return "at your forwarded port"
	}
	return "on this network or VPN"
}
