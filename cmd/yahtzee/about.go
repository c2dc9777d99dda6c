package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// version is set for a release, with -ldflags "-X main.version=…".
var version string

func build() string {
	info, ok := debug.ReadBuildInfo()
	if version != "" || !ok || info.Main.Version == "(devel)" {
		return cmp.Or(version, "development")
	}
	return cmp.Or(info.Main.Version, "development")
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name this build and the version of its protocol",
		Example: "  yahtzee version --json",
		Args:    cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			if !given.json {
				printf("yahtzee %s, protocol %d (%s, %s)\n", build(), chain.Version, runtime.Version(), platform)
				return
			}
			printJSON(struct {
				Version  string `json:"version"`
				Protocol int    `json:"protocol"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
			}{build(), chain.Version, runtime.Version(), platform})
		},
	}
}

func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "man FOLDER",
		Short:   "Write the man pages into a folder",
		Example: "  yahtzee man ~/.local/share/man/man1",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o755); err != nil {
				return err
			}
			cmd.Root().DisableAutoGenTag = true
			return doc.GenManTree(cmd.Root(), &doc.GenManHeader{
				Section: "1",
				Source:  "yahtzee " + build(),
				Manual:  "Crypto Yahtzee",
			}, args[0])
		},
	}
}

// completeHelp gives the commands that cobra adds by itself an example, like ours.
func completeHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  yahtzee help host"
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(yahtzee completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = fmt.Sprintf("  yahtzee completion %s > yahtzee.%[1]s", shell.Name())
	}
}
