package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check the data folder, key and network, and say what to try",
		Example: "  yahtzee doctor\n  yahtzee doctor --relay MULTIADDR\n  yahtzee doctor --online",
		Args:    cobra.NoArgs,
	}
	var config peernet.Config
	addNetworkFlags(cmd, &config)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := here.checkNetwork(&config); err != nil {
			return usage(err)
		}
		code := exitOK
		report := func(f p2p.Finding) {
			if f.Health == p2p.Broken {
				code = exitFailed
			}
			if given.json {
				printJSON(f)
				return
			}
			printProse(fmt.Sprintf("%-8s%s: %s", f.Health, f.Check, safe.Line(f.Detail)))
			if f.Advice != "" {
				printProse("        " + f.Advice)
			}
		}
		report(checkFolder())
		if here.unsettled != nil {
			say("The key and the network are checked once that is mended.")
			return code
		}
		report(checkKey())
		here.warnOnce(config.Reach)
		if config.Far() {
			say("Checking the network. Beyond the LAN this can take a minute; ctrl+c stops it.")
		}
		config.Cache = here.home.Cache()
		p2p.Diagnose(cmd.Context(), config, report)
		return code
	}
	return cmd
}

func checkFolder() p2p.Finding {
	f := p2p.Finding{Check: "data-folder", Health: p2p.Fine, Detail: string(here.home)}
	err := here.unsettled
	if err == nil {
		err = here.home.CheckWritable()
	}
	if err != nil {
		f.Health = p2p.Broken
		f.Detail = err.Error()
	}
	return f
}

func checkKey() p2p.Finding {
	if !here.home.Has(here.player) && len(here.profiles()) != 1 { // and a check makes no player
		return p2p.Finding{Check: "key", Health: p2p.Fine, Detail: here.player + " has none yet, and gets one at the first match"}
	}
	p, err := here.ownProfile()
	if err != nil {
		return p2p.Finding{Check: "key", Health: p2p.Broken, Detail: err.Error()}
	}
	f := p2p.Finding{Check: "key", Health: p2p.Fine, Detail: p.Name + ", " + identity.Fingerprint(p.Key())}
	if info, err := os.Stat(p.KeyPath()); err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		f.Health = p2p.Warning
		f.Advice = "Other users can read it. Run: chmod 600 " + safe.Line(p.KeyPath())
	}
	return f
}
