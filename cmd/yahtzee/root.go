package main

import (
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

// env is what every command shares: the data folder and the common flags.
type env struct {
	home     store.Home
	resuming *store.Saved // the match that `resume` has picked
	running  bool         // the command line has been accepted

	name, log          string
	json               bool
	plain, ascii, calm bool

	// From the data folder. Where unsettled is set, the other two may be zero.
	settings  store.Settings
	player    string // the name to act under
	unsettled error
	notice    string // that has been said, and that a screen would hide

	input   *plain.Input
	logFile *watchedWriter
}

func (e *env) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "yahtzee",
		Short: "Yahtzee with friends, peer to peer, with dice that anyone can audit",
		Long: "Yahtzee with friends, peer to peer, with dice that anyone can audit.\n\n" +
			"Without a command it opens the home screen. YAHTZEE_HOME sets the data folder.",
		Example: "  yahtzee                 the home screen\n" +
			"  yahtzee host            open a table, and read out its four words\n" +
			"  yahtzee join            find it from another terminal or machine",
		Version:           build(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return e.prepare(cmd) },
		RunE:              func(*cobra.Command, []string) error { return e.homeScreen() },
	}
	root.SetOut(stdout)
	flags := root.PersistentFlags()
	flags.StringVar(&e.name, "name", "", "the player to be; a new name makes a new player (default: the remembered one, at first your login name)")
	flags.BoolVar(&e.json, "json", false, "print JSON Lines; messages go to standard error")
	flags.BoolVar(&e.plain, "plain", false, "use lines of text in place of screens")
	flags.BoolVar(&e.ascii, "ascii", false, "draw screens in ASCII only")
	flags.BoolVar(&e.calm, "no-animation", false, "draw screens without animation")
	flags.StringVar(&e.log, "log", "", "append diagnostics to `FILE`")

	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // started by a double click, the home screen is just right
	root.AddCommand(
		e.playCommand(), e.hostCommand(), e.joinCommand(), e.resumeCommand(), e.standbyCommand(),
		e.auditCommand(), verifierCommand(), e.replayCommand(), e.reviewCommand(), e.practiceCommand(), e.adviseCommand(), e.historyCommand(),
		e.idCommand(), e.backupCommand(), e.restoreCommand(), e.friendsCommand(), e.doctorCommand(), e.relayCommand(), e.fairCommand(), e.versionCommand(), manCommand(),
	)
	completeHelp(root)
	return root
}

func (e *env) prepare(cmd *cobra.Command) error {
	if err := cmd.ValidateRequiredFlags(); err != nil { // cobra would do this only after us
		return err
	}
	e.running, e.home = true, store.DefaultHome()
	e.plain = e.plain || os.Getenv("TERM") == "dumb"
	e.ascii = e.ascii || localeLacksUTF8()
	handler := slog.DiscardHandler
	if e.log != "" {
		file, err := os.OpenFile(e.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return usagef("cannot open the log: %w", err)
		}
		e.logFile = watch(file, "the log")
		handler = slog.NewTextHandler(e.logFile, &slog.HandlerOptions{Level: slog.LevelDebug})
	}
	slog.SetDefault(slog.New(handler))
	p2p.LogTo(handler)
	return e.readSettings(cmd)
}

// readSettings stops a command that acts as the player if it is unclear who that
// is. The others only say so, since a file can be audited by anyone.
func (e *env) readSettings(cmd *cobra.Command) error {
	e.name = e.home.Unquote(e.name)
	e.player = e.name
	e.settings, e.unsettled = e.home.Settings()
	if e.unsettled == nil && e.name == "" {
		e.player, e.unsettled = e.home.DefaultName()
	}
	for cmd.HasParent() && cmd.Parent().HasParent() {
		cmd = cmd.Parent()
	}
	switch cmd.Name() {
	case cmd.Root().Name(), "play", "host", "join", "resume", "standby", "history", "practice", "id", "friends", "backup":
		return usage(e.unsettled)
	case "doctor", "restore", cobra.ShellCompRequestCmd: // two report what matters to them, and the last must be silent
	default:
		if e.unsettled != nil {
			say("yahtzee: %s", safe.Line(e.unsettled.Error()))
		}
	}
	return nil
}
