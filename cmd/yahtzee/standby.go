package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/standby"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

func standbyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "standby",
		Short: "Keep your unfinished matches going while you are not at them",
		Long: "Serve all your unfinished matches with no screen, each with the reach that it was played with, so that\n" +
			"your friends can roll. It never moves or votes for you, and the game takes over from it when you play.",
		Example: "  yahtzee standby\n  yahtzee standby --on-turn 'echo \"$YAHTZEE_TEXT\" | mail -s Yahtzee me'\n" +
			"  yahtzee standby --status\n  yahtzee standby --stop",
		Args: cobra.NoArgs,
	}
	var network peernet.Config
	addListeningFlags(cmd, &network)
	flags := cmd.Flags()
	onTurn := flags.String("on-turn", "",
		"run `COMMAND` in a shell when a match waits for your move, with the details in $YAHTZEE_…")
	quiet := flags.Bool("quiet", false, "raise no desktop notice")
	stop := flags.Bool("stop", false, "end the standby that is running")
	status := flags.Bool("status", false, "say whether one is running, and what it serves")
	cmd.RunE = func(*cobra.Command, []string) error {
		p, err := here.ownProfile()
		switch {
		case err != nil:
			return err
		case *stop && *status:
			return usagef("give either --stop or --status")
		case *stop:
			return stopStandby(p)
		case *status:
			return describeStandby(p)
		}
		if err := here.checkNetwork(&network); err != nil {
			return usage(err)
		}
		config := standby.Config{Show: plain.Text(stdout)}
		config.Machine = machine.Machine{Profile: p, Network: network, Coach: here.coach(), Connect: here.connect}
		if given.json {
			config.Show = jsonl.Printer(stdout, os.Stderr)
		}
		if !*quiet {
			config.Alerts = append(config.Alerts, standby.DesktopNotice())
		}
		if *onTurn != "" {
			config.Alerts = append(config.Alerts, standby.OnTurn(*onTurn, os.Stderr))
		}
		err = standby.Run(untilSignal(), config)
		if errors.Is(err, store.ErrStandingBy) {
			return fmt.Errorf("%w: `yahtzee standby --status` says what it serves, and --stop ends it", err)
		}
		return err
	}
	return cmd
}

func stopStandby(p *store.Profile) error {
	if _, running := p.Standby(); !running {
		p.ForgetStandby()
		say("No standby was running for %s.", p.Name)
		return nil
	}
	err := p.DismissStandby()
	if err == nil {
		say("%s's standby has stopped.", p.Name)
	}
	return err
}

// describeStandby exits as failed if none is running, as service managers do.
func describeStandby(p *store.Profile) error {
	type match struct {
		Match   chain.Hash `json:"match,omitzero"`
		File    string     `json:"file"`
		Problem string     `json:"problem,omitempty"`
	}
	var report struct {
		Running bool    `json:"running"`
		Paused  bool    `json:"paused"`
		Problem string  `json:"problem,omitempty"`
		Matches []match `json:"matches"`
	}
	_, report.Running = p.Standby()
	report.Paused = report.Running && p.Lent()
	lines := []string{"No standby is running for " + p.Name + ": `yahtzee standby` starts one."}
	if report.Running {
		lines[0] = "A standby is running for " + p.Name + "."
	}
	if report.Paused {
		lines = append(lines, "The game has taken over, and serves the matches while you are at a table.")
	}
	troubles := map[string]string{}
	for _, t := range p.StandbyTroubles() {
		troubles[filepath.Base(t.File)] = t.Problem
		if t.File == "" {
			report.Problem = t.Problem
			lines = append(lines, t.Problem)
		}
	}
	for _, saved := range p.Unfinished() {
		entry := history.Look(p, saved)
		trouble := troubles[filepath.Base(saved.Path)]
		report.Matches = append(report.Matches,
			match{entry.Match, saved.Path, cmp.Or(trouble, entry.Problem, report.Problem)})
		lines = append(lines, safe.Line(fmt.Sprintf("%.8s  %s; %s; %s",
			saved.ShortID(), entry.Prompt(), entry.Describe(), saved.Record().Reach.Words())))
		if trouble != "" {
			lines = append(lines, "          Not served. "+trouble)
		}
	}
	if len(report.Matches) == 0 {
		lines = append(lines, "There is no unfinished match with another machine.")
	}
	if report.Running || len(troubles) > 0 {
		lines = append(lines, "Its log is "+safe.Line(p.StandbyLogPath()))
	}
	if given.json {
		printJSON(report)
	} else {
		printLines(lines...)
	}
	if !report.Running {
		return exitFailed
	}
	return nil
}

const (
	startLimit = 3 * time.Second
	startPoll  = 10 * time.Millisecond
)

// startStandby leaves one running that outlives this process and its terminal, and
// that listens as the table did.
func startStandby(config client.Config) error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("no standby was started: %w", err)
	}
	args := []string{"standby", "--name=" + config.Profile.Current().Name, fmt.Sprint("--no-lan=", config.Network.NoLAN)}
	for _, addr := range config.Network.Listen {
		args = append(args, "--listen="+addr)
	}
	for _, addr := range config.Network.Bootstrap {
		args = append(args, "--bootstrap="+addr)
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), "YAHTZEE_HOME="+string(config.Profile.Home))
	cmd.SysProcAttr = detached()
	log, err := config.Profile.OpenStandbyLog()
	if err != nil {
		return fmt.Errorf("no standby was started: %w", err)
	}
	defer log.Close()
	cmd.Stderr = log // for why it ends, if it does
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("no standby was started: %w", err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // that it ended at all is the failure
	}()
	for limit := time.After(startLimit); ; {
		if _, running := config.Profile.Standby(); running {
			return nil
		}
		select {
		case <-time.After(startPoll):
			continue
		case <-ended:
		case <-limit:
		}
		return errors.New("the standby did not start: run `yahtzee standby` to see why")
	}
}
