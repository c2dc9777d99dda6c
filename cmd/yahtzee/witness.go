package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/witness"
)

// witnessPort is where a witness listens by default.
const witnessPort = 4002

type witnessFlags struct {
	network peernet.Config
	addrs   []string
	newLink bool
}

func witnessCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "witness",
		Short: "Run a witness, so that friends who are never on together can play a turn a day",
		Long: "Run a witness on a machine that stays on. It keeps invitations, does its half of each roll, and passes on\n" +
			"moves and talk. It holds no player's key, but a player who controls it could choose their own dice.\n" +
			"It listens on TCP and UDP port 4002. --name says who runs it.",
		Example: "  yahtzee witness --name Dana\n  yahtzee witness --address dice.example.org",
		Args:    cobra.NoArgs,
	}
	var f witnessFlags
	addNetworkFlags(cmd, &f.network)
	cmd.Flags().StringArrayVar(&f.addrs, "address", nil,
		"put `HOST:PORT` in the link, for a forwarded port or a name in the DNS (may be repeated)")
	cmd.Flags().BoolVar(&f.newLink, "new-link", false, "make a new link; the old one opens no more matches")
	cmd.RunE = func(*cobra.Command, []string) error {
		name := witnessName()
		for i, text := range f.addrs {
			addr, err := invite.ParseAddress(text, witnessPort)
			if err != nil {
				return usagef("--address: %w", err)
			}
			f.addrs[i] = addr
		}
		if err := errors.Join(here.checkNetwork(&f.network), chain.CheckName(name)); err != nil {
			return usage(err)
		}
		folder, err := here.home.OpenWitness()
		if err != nil {
			return err
		}
		defer folder.Close()
		return f.run(name, folder)
	}
	return cmd
}

// witnessName is the player's here, or else the machine's.
func witnessName() string {
	host, _ := os.Hostname() // then it has none
	host, _, _ = strings.Cut(host, ".")
	return cmp.Or(strings.TrimSpace(here.name), here.settings.Name, safe.Text(host, chain.MaxNameLength), "Someone")
}

func (f *witnessFlags) run(name string, folder *store.Witness) error {
	ctx := untilSignal()
	limitMemory()
	link := folder.Link
	if f.newLink {
		link.Code = invite.NewCode()
	}
	here.warnOnce(f.network.Reach)
	f.network.Witness = true
	f.network.Idle = true
	f.network.Port = cmp.Or(link.Port, witnessPort)
	node, err := here.connect(folder.Private, f.network)
	if err != nil {
		return err
	}
	defer machine.Disconnect(node)
	if link.Port != 0 && node.Port() != link.Port && !f.namesPort(node.Port()) {
		return fmt.Errorf("port %d is in use, and the witness's link leads there: close the program that has it, "+
			"or give --listen another port and hand out the link again", link.Port)
	}
	link.Port = node.Port()
	if err := folder.SaveLink(link); err != nil {
		return err
	}
	defer witness.Start(witness.Config{
		Name:   name,
		Folder: folder,
		Secret: link.Code.Stretch(),
		Node:   node,
		Reach:  f.network.Reach,
		Warn:   func(err error) { say("%s", present.Problem(err)) },
	}).Close()
	announceWitness(name, invite.Invite{
		Kind:   invite.OfWitness,
		Code:   link.Code,
		Host:   chain.KeyOf(folder.Private),
		Addrs:  slices.Concat(f.addrs, node.LinkAddrs(invite.MaxAddrs)),
		Relay:  f.network.Relay,
		Online: f.network.Online,
		Point:  link.Point,
	})
	<-ctx.Done()
	return nil
}

func (f *witnessFlags) namesPort(port int) bool {
	return slices.ContainsFunc(f.network.Listen, func(addr string) bool { return strings.Contains(addr+"/", fmt.Sprintf("/%d/", port)) })
}

func announceWitness(name string, in invite.Invite) {
	if given.json {
		printJSON(present.Event{Kind: "invite", Link: in.Link()})
		return
	}
	printLines(
		fmt.Sprintf("%s is on. Its key words: %s.", chain.WitnessName(name), invite.KeyWords(in.Host)),
		"Whoever has this link can open matches here:",
		"",
		"  yahtzee host --witness "+in.Link(),
		"",
		"It leads to "+strings.Join(in.Addrs[:min(len(in.Addrs), invite.MaxAddrs)], ", ")+".")
	if in.Relay == "" && !in.Online {
		printLines("Players who cannot reach any of those need --address or --relay here.")
	}
}
