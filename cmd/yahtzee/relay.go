package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

func relayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Run a relay and meeting point for your group, on a server that all can reach",
		Long: "Run a relay and meeting point for your group, on a server that all can reach.\n" +
			"It listens on TCP and UDP port 4001, keeps its identity in the data folder, " +
			"and can neither read nor change a match.",
		Example: "  yahtzee relay\n  yahtzee relay --listen /ip4/0.0.0.0/tcp/443",
		Args:    cobra.NoArgs,
	}
	var config peernet.Config
	addListenFlag(cmd, &config.Listen)
	cmd.RunE = func(*cobra.Command, []string) error {
		key, err := here.home.RelayKey()
		if err := errors.Join(err, p2p.Check(config)); err != nil {
			return usage(err)
		}
		return p2p.RunRelay(untilSignal(), key, config.Listen, func(addrs []string, public bool) {
			switch {
			case given.json:
				printJSON(struct {
					Event string   `json:"event"`
					Addrs []string `json:"addrs"`
				}{"listening", addrs})
			case len(addrs) > 0:
				printf("Listening on\n  %s\n\nWhoever hosts runs this, and sends friends the table's link:\n  yahtzee host --relay %s\n",
					strings.Join(addrs, "\n  "), addrs[0])
				if !public {
					printLines("\nThat address is private. If this server has a public one, put it in its place.")
				}
			}
		})
	}
	return cmd
}
