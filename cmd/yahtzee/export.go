package main

import (
	"context"
	"os"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/web"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export MATCH [PATH]",
		Short:   "Copy a match's chain file, or make it a page, to send to a friend; - prints it",
		Example: "  yahtzee history export 3fa9 --html\n  yahtzee history export 3fa9 final.jsonl",
		Args:    cobra.RangeArgs(1, 2),
	}
	asPage := cmd.Flags().Bool("html", false, "make one page that shows the match and checks it in a browser")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		saved, err := here.findMatch(args[0])
		if err != nil {
			return err
		}
		content, err := saved.Read()
		suffix := store.ChainSuffix
		advice := "Anyone can check it with `yahtzee audit`."
		if err == nil && *asPage {
			content, err = matchPage(audit.File(saved.Path, nil))
			suffix = history.PageSuffix
			advice = "It checks itself when opened in a browser."
		}
		path := append(args, ".")[1]
		if path == "-" && *asPage {
			return printPage(content, usage(err))
		} else if path == "-" {
			printf("%s", content)
			return usage(err)
		}
		if err == nil {
			path, err = history.Export(content, history.ExportName(saved.ShortID(), suffix), path)
		}
		switch {
		case err != nil:
			return err
		case given.json:
			printJSON(map[string]string{"file": path})
		default:
			printf("Saved %s. %s\n", safe.Line(path), advice)
		}
		return nil
	}
	return cmd
}

func verifierCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "verifier",
		Short:   "Print a page that checks any match or GFS record dropped on it, to keep or publish",
		Example: "  yahtzee verifier > verifier.html",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return printPage(web.VerifierPage()) },
	}
}

func matchPage(r audit.Report) ([]byte, error) {
	if m := r.Decisive(); coach.HasReview(m) {
		return web.MatchPage(context.Background(), r, prepareReview(m))
	}
	return web.MatchPage(context.Background(), r, here.coach())
}

func printPage(page []byte, err error) error {
	if err == nil && isTerminal(os.Stdout) { // it holds others' text, and is of no use there
		return usagef("that is a page for a browser: to save it, end the command with  > page.html")
	}
	printf("%s", page)
	return err
}

// pageFolder is where the screens save a page: where a person looks for a file to send.
func pageFolder() string {
	if info, err := os.Stat(xdg.UserDirs.Download); err == nil && info.IsDir() {
		return xdg.UserDirs.Download
	}
	return "."
}
