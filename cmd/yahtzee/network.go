package main

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

func addListenFlag(cmd *cobra.Command, listen *[]string) {
	cmd.Flags().StringArrayVar(listen, "listen", nil,
		"listen on `MULTIADDR`, such as /ip4/0.0.0.0/tcp/4001 (may be repeated)")
}

// addListeningFlags are those of the network that do not say how far it reaches.
func addListeningFlags(cmd *cobra.Command, config *peernet.Config) {
	addListenFlag(cmd, &config.Listen)
	cmd.Flags().BoolVar(&config.NoLAN, "no-lan", false, "neither announce nor look for tables by mDNS")
	cmd.Flags().StringArrayVar(&config.Bootstrap, "bootstrap", nil,
		"with --online, enter the DHT at `MULTIADDR` and not at the bootstrap peers of IPFS (may be repeated)")
}

func addNetworkFlags(cmd *cobra.Command, config *peernet.Config) {
	addListeningFlags(cmd, config)
	cmd.Flags().BoolVar(&config.Online, "online", false, "as a last resort, reach other homes through the public IPFS network")
	cmd.Flags().StringVar(&config.Relay, "relay", "",
		"reach other homes through your own relay at `MULTIADDR`")
}

// connect starts a node that remembers the public network's servers.
func (f *folder) connect(key ed25519.PrivateKey, config peernet.Config) (peernet.Node, error) {
	config.Cache = f.home.Cache()
	return p2p.Start(key, config)
}

// checkNetwork completes the flags from the settings, and checks the result.
func (f *folder) checkNetwork(config *peernet.Config) error {
	config.Listen = slices.DeleteFunc(config.Listen, func(addr string) bool { return addr == "" })
	if len(config.Bootstrap) == 0 {
		config.Bootstrap = f.settings.Bootstrap
		if err := p2p.Check(peernet.Config{Bootstrap: config.Bootstrap}); err != nil {
			return fmt.Errorf(`the "bootstrap" list in %s: %w`, f.home.SettingsPath(), err)
		}
	}
	return p2p.Check(*config)
}

// agreesToGoOnline asks a person who plays in lines before an invite takes them
// online. The screens ask for themselves, and a script cannot be asked.
func (f *folder) agreesToGoOnline() bool {
	if !given.plain || f.settings.Warned || !isTerminal(os.Stdin) {
		return true
	}
	fmt.Fprintln(stdout, peernet.Exposure, "Go online? Type yes or no.")
	answer, _ := typed().Line(untilSignal())
	if !slices.Contains([]string{"y", "yes"}, safe.Fold(answer)) {
		return false
	}
	f.rememberWarning()
	return true
}

// warnOnce is for where there is no screen to ask on.
func (f *folder) warnOnce(reach peernet.Reach) {
	if reach.Online && !f.settings.Warned {
		say("%s", peernet.Exposure)
		f.rememberWarning()
	}
}

func (f *folder) rememberWarning() {
	f.settings.Warned = true
	if err := f.home.Change(func(s *store.Settings) { s.Warned = true }); err != nil {
		warn("You will be told that again", err)
	}
}
