package main

import (
	"crypto/ed25519"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play in this terminal, with no network",
		Example: "  yahtzee play\n  yahtzee play --bots 2 --level hard\n  yahtzee play --with Bob,Cleo\n" +
			"  yahtzee play --game mines --mines 5",
		Args: cobra.NoArgs,
	}
	seat := addSeatFlags(cmd).withCompany()
	game := addGameFlags(cmd, " (default: 1, or 0 with --with)")
	cmd.RunE = func(*cobra.Command, []string) error {
		config, err := seat.config()
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("bots") && len(config.With) == 0 {
			game.bots = 1
		}
		setup, err := game.setup(config, preferred(config))
		if err != nil {
			return err
		}
		return sit(config, client.Play(setup), nil)
	}
	return cmd
}

func hostCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Open a table for friends to join",
		Long: "Open a table for friends to join. Those on this network need only its four words.\n\n" +
			"For friends in other homes, set up one of these once, and send them the table's link:\n" +
			"  a VPN, such as Tailscale     needs no flag\n" +
			"  a relay of your own          --relay, as `yahtzee relay` prints it\n" +
			"  a witness, for a turn a day  --witness, as `yahtzee witness` prints it\n" +
			"  a forwarded port             --address, with this home's address\n" +
			"  or else the IPFS network     --online, which is run by strangers and may not last",
		Example: "  yahtzee host\n  yahtzee host --players 3 --joker free\n  yahtzee host --address home.example.org\n" +
			"  yahtzee host --watch --web --clock 60s\n  yahtzee host --witness LINK",
		Args: cobra.NoArgs,
	}
	seat := addSeatFlags(cmd).withCompany().withNetwork()
	table := addTableFlags(cmd, "with --auto, when one guest has come")
	watch := cmd.Flags().Bool("watch", false, "take no seat: everyone plays from a phone, and a television shows the table")
	cmd.RunE = func(*cobra.Command, []string) error {
		config, err := seat.config()
		if err != nil {
			return err
		}
		setup, err := table.setup(config, lobby.Rules{Game: preferred(config)})
		if err != nil {
			return err
		}
		if *watch && (len(config.With) > 0 || !seat.witness.IsZero()) {
			return usagef("--watch is for a table of phones, so it goes with neither --with nor --witness")
		}
		if !seat.witness.IsZero() {
			config.Network.Reach = seat.witness.Reach(config.Network.Reach)
			return sit(config, prepared(setup.Game, client.HostAtWitness(seat.witness, setup)), nil)
		}
		if setup.Players == 0 && config.Policy.Scripted {
			setup.Players = min(ownSeats(config, setup)+1, chain.MaxPlayers)
		}
		if *watch {
			return sit(config, client.HostForPhones(setup), nil)
		}
		return sit(config, prepared(setup.Game, client.Host(setup)), nil)
	}
	return cmd
}

func joinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "join [CODE or LINK]",
		Short:   "Join a table; without a code, list those on the LAN",
		Example: "  yahtzee join\n  yahtzee join acorn banjo walrus zebra\n  yahtzee join --watch",
	}
	seat := addSeatFlags(cmd).withCompany().withNetwork()
	watch := cmd.Flags().Bool("watch", false, "watch without a seat, even once the match has started")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var in invite.Invite
		if len(args) > 0 {
			var err error
			if in, err = invite.Parse(strings.Join(args, " ")); err != nil {
				return usage(err)
			}
			seat.auto = seat.auto || (*watch || in.Watch) && given.json // a spectator has nothing to choose
			if in.Online && !seat.network.Online && !seat.auto && !given.json && !here.agreesToGoOnline() {
				return errors.New("that table is online, and you chose to stay on this network")
			}
			seat.network.Reach = in.Reach(seat.network.Reach)
		}
		config, err := seat.config()
		switch {
		case err != nil:
			return err
		case len(args) == 0 && !config.Policy.Autoplay && (given.json || !given.plain && !hasScreen()):
			return listTables(config)
		}
		if in, err = seat.agree(in); err != nil {
			return usage(err)
		}
		in.Watch = in.Watch || *watch
		if in.Watch {
			return sit(config, client.Join(in), nil)
		}
		return sit(config, prepared(games.All[0].Variants()[0], client.Join(in)), nil)
	}
	return cmd
}

// agree takes --witness as the guest's yes, and as the way to a table of which they have only the code.
func (f *seatFlags) agree(in invite.Invite) (invite.Invite, error) {
	switch {
	case f.witness.IsZero():
	case in.IsZero():
		return in, errors.New("--witness needs the invitation too: yahtzee join LINK --witness LINK")
	case in.Host.IsZero():
		in = f.witness.ToTable(in.Code)
	case in.Host != f.witness.Host:
		return in, errors.New("that invitation does not lead to the witness that --witness names")
	}
	in.Agreed = !f.witness.IsZero()
	return in, nil
}

func listTables(config client.Config) error {
	config.Network.Reach = peernet.Reach{} // only the LAN has a list of tables
	_, key, _ := ed25519.GenerateKey(nil)  // a throwaway, so that this works while the player is at a table
	node, err := p2p.Start(key, config.Network)
	if err != nil {
		return err
	}
	defer node.Close()
	tables, err := lobby.List(untilSignal(), node, here.circle())
	for _, t := range tables {
		if !given.json {
			printLines(present.Listing(t))
			continue
		}
		printJSON(struct {
			Host        string `json:"host"`
			Fingerprint string `json:"fingerprint"`
			Game        string `json:"game"`
			Players     int    `json:"players"`
			Started     bool   `json:"started"`
		}{t.Host.Name, identity.Fingerprint(t.Host.Key), t.Game, t.Players, t.Started})
	}
	return err
}

func resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resume [MATCH]",
		Short:   "Go on with the match that is waiting, or one named by the start of its ID",
		Example: "  yahtzee resume\n  yahtzee resume 3fa9",
		Args:    cobra.MaximumNArgs(1),
	}
	seat := addSeatFlags(cmd).withNetwork()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		config, err := seat.config()
		if err != nil {
			return err
		}
		choose := history.MostPressing
		if config.Policy.Scripted {
			choose = history.LatestUnfinished
		}
		if p, ticket := here.findTicket(strings.Join(args, ""), choose); ticket != nil {
			ticket.Witness = seat.moved(ticket.Witness)
			config.Profile = p
			if err := p.Lock(); err != nil {
				return err
			}
			return sit(config, client.Await(*ticket), nil)
		}
		p, saved, err := here.claimMatch(strings.Join(args, ""), choose)
		if err != nil {
			return err
		}
		if record := saved.Record(); seat.moved(record.Witness).Link() != record.Witness.Link() {
			record.Witness = seat.moved(record.Witness)
			if err := saved.SaveRecord(record); err != nil {
				return err
			}
		}
		config.Profile = p
		return sit(config, client.Resume(saved.Writer()), &saved)
	}
	return cmd
}

// moved gives the link of a witness the addresses that --witness has for it.
func (f *seatFlags) moved(known invite.Invite) invite.Invite {
	if known.IsZero() || f.witness.Host != known.Host {
		return known
	}
	now := f.witness
	now.Kind = known.Kind
	now.Code = known.Code
	return now
}
