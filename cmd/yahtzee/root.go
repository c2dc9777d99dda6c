package main

import (
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

// sharedFlags are those that every command takes, besides --name.
type sharedFlags struct {
	log                      string
	json, plain, ascii, calm bool
}

// A process runs one command, for one data folder.
var (
	given   sharedFlags
	here    folder
	running bool // the command line has been accepted
	logFile *watchedWriter
)

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "yahtzee",
		Short: "Yahtzee with friends, peer to peer, with dice that anyone can audit",
		Long: "Yahtzee with friends, peer to peer, with dice that anyone can audit.\n\n" +
			"Without a command it opens the home screen. YAHTZEE_HOME sets the data folder.",
		Example: "  yahtzee                 the home screen\n" +
			"  yahtzee host            open a table, and read out its four words\n" +
			"  yahtzee join            find it from another terminal or machine\n" +
			"  yahtzee again           play with the same people, with no code",
		Version:           build(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return prepare(cmd) },
	}
	var network peernet.Config
	addListeningFlags(root, &network)
	root.RunE = func(*cobra.Command, []string) error { return homeScreen(network) }
	root.SetOut(stdout)
	flags := root.PersistentFlags()
	flags.StringVar(&here.name, "name", "",
		"the player to be; a new name makes a new player (default: the remembered one, at first your login name)")
	flags.BoolVar(&given.json, "json", false, "print JSON Lines; messages go to standard error")
	flags.BoolVar(&given.plain, "plain", false, "use lines of text in place of screens")
	flags.BoolVar(&given.ascii, "ascii", false, "draw screens in ASCII only")
	flags.BoolVar(&given.calm, "no-animation", false, "draw screens without animation")
	flags.StringVar(&given.log, "log", "", "append diagnostics to `FILE`")

	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // started by a double click, the home screen is just right
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	section("Play", playCommand(), hostCommand(), joinCommand(), againCommand(), resumeCommand(), standbyCommand())
	section("Look back, and get better",
		standingsCommand(), historyCommand(), replayCommand(), reviewCommand(), practiceCommand(), adviseCommand())
	section("Check the dice", auditCommand(), verifierCommand(), fairCommand())
	section("You and your friends", idCommand(), friendsCommand(), groupsCommand(), backupCommand(), restoreCommand())
	const last = "The network and this program"
	section(last, doctorCommand(), witnessCommand(), relayCommand(), versionCommand(), manCommand())
	root.SetHelpCommandGroupID(last)
	root.SetCompletionCommandGroupID(last)
	completeHelp(root)
	return root
}

func prepare(cmd *cobra.Command) error {
	if err := cmd.ValidateRequiredFlags(); err != nil { // cobra would do this only after us
		return err
	}
	running = true
	here.home = store.DefaultHome()
	given.plain = given.plain || os.Getenv("TERM") == "dumb"
	given.ascii = given.ascii || localeLacksUTF8()
	handler := slog.DiscardHandler
	if given.log != "" {
		file, err := os.OpenFile(given.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return usagef("cannot open the log: %w", err)
		}
		logFile = watch(file, "the log")
		handler = slog.NewTextHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug})
	}
	slog.SetDefault(slog.New(handler))
	p2p.LogTo(handler)
	return here.readSettings(cmd)
}
