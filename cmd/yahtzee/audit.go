package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/tui"
	"github.com/crypto-yahtzee/yahtzee/web"
)

func exitFor(status protocol.Status) exitCode {
	switch status {
	case protocol.Finished:
		return exitOK
	case protocol.Unfinished:
		return exitUnfinished
	case protocol.Unsupported, audit.Unreadable:
		return exitUsage
	default:
		return exitFailed
	}
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit PATH…",
		Short: "Check chain files, folders of them, or - for standard input",
		Long: "Check every signature, roll and score in chain files. It needs no key and no network.\n" +
			"A PATH can be a file, a match's page, a folder, - for standard input, or the start of a saved match's ID.\n\n" +
			"Exit codes: 0 finished; 1 cheated, disputed or damaged; 2 unreadable or unsupported; 3 unfinished.",
		Example: "  yahtzee audit match.jsonl\n  yahtzee audit --roll 12 match.jsonl\n" +
			"  yahtzee audit --merge mine.jsonl theirs.jsonl\n  yahtzee audit match.jsonl --html > match.html",
	}
	merge := cmd.Flags().Bool("merge", false, "read the files as copies of one match, and show where they part")
	roll := cmd.Flags().Int("roll", 0, "show how roll `N` came about, with shell commands that redo it")
	asPage := cmd.Flags().Bool("html", false, "print one page that shows the match and checks it in a browser")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("name a chain file, a folder, or a saved match as `yahtzee history` lists them")
		}
		for i, arg := range args {
			if path, err := pathOf(arg); err == nil {
				args[i] = path
			} else if errors.Is(err, history.ErrAmbiguous) {
				return err
			}
		}
		paths := audit.Expand(args)
		if i := slices.Index(paths, "-"); i >= 0 && slices.Contains(paths[i+1:], "-") {
			return usagef("standard input can be read only once")
		}
		proving := cmd.Flags().Changed("roll")
		switch {
		case *asPage && (proving || given.json):
			return usagef("--html goes with neither --json nor --roll: the page has the proof of every roll")
		case !*merge && len(paths) > 1 && (proving || *asPage):
			return usagef("each of --roll and --html takes one file, or --merge and the copies of one match")
		case !*merge && len(paths) > 1:
			return auditMany(paths)
		}
		var report audit.Report
		if *merge {
			report = mergeCopies(paths)
		} else {
			report = withEditsNoted(audit.File(paths[0], os.Stdin))
		}
		if *asPage {
			return printAsPage(report)
		}
		if proving && report.Opening != nil {
			return printProof(report, *roll)
		}
		return printReport(report)
	}
	return cmd
}

// pathOf takes a file, or failing that the start of a saved match's ID. Without
// either it gives the latest match.
func pathOf(arg string) (string, error) {
	if _, err := os.Lstat(arg); err == nil || arg == "-" || strings.Trim(strings.ToLower(arg), "0123456789abcdef") != "" {
		return arg, nil
	}
	saved, err := here.findMatch(arg)
	return saved.Path, err
}

const editedPage = "was edited: the result that it shows is not the one that its match gives."

func withEditsNoted(r audit.Report) audit.Report {
	if web.WasEdited(r) {
		r.Notes = append(r.Notes, "This page "+editedPage)
	}
	return r
}

func mergeCopies(paths []string) audit.Report {
	r := audit.Merge(paths, os.Stdin)
	for _, one := range r.Copies {
		if web.WasEdited(one) {
			r.Notes = append(r.Notes, one.File+" "+editedPage)
		}
	}
	return r
}

func printReport(r audit.Report) error {
	if given.json {
		printJSON(r.JSON(here.circle()))
		return exitFor(r.Status)
	}
	printLines(safe.Line(r.File))
	printProse(r.Summary()...)
	if details := r.Details(here.circle()); details != nil {
		printLines(append([]string{""}, details...)...)
	}
	return exitFor(r.Status)
}

func printAsPage(r audit.Report) error {
	if err := printPage(matchPage(r)); err != nil {
		return err
	}
	if r.Status != protocol.Finished {
		say("%s", r.Headline())
	}
	return exitFor(r.Status)
}

func printProof(r audit.Report, roll int) error {
	proof, err := audit.Prove(r.Match, roll)
	if err != nil {
		return usage(err)
	}
	if given.json {
		j := r.JSON(here.circle())
		j.Roll = proof
		printJSON(j)
	} else {
		printLines(append(proof.Lines(true), "")...)
		printProse(r.Summary()...)
	}
	return exitFor(r.Status)
}

func auditMany(paths []string) error {
	code := exitOK
	counts := map[protocol.Status]int{}
	done := 0
	circle := here.circle()
	show := progress("Auditing")
	for r := range audit.Files(paths, os.Stdin) {
		r = withEditsNoted(r)
		code = code.worse(exitFor(r.Status))
		counts[r.Status]++
		if isTerminal(os.Stdout) {
			show(1, 1) // out of the way of the report
		}
		if given.json {
			printJSON(r.JSON(circle))
		} else {
			printf("%s\n  %s\n", safe.Line(r.File), strings.Join(r.Summary(), "\n  "))
		}
		done++
		show(done, len(paths))
	}
	if !given.json {
		var parts []string
		for _, status := range slices.Sorted(maps.Keys(counts)) {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
		printf("\n%d files: %s. Audit one alone for its players and cards.\n", len(paths), words.List(parts))
	}
	return code
}

// openMatch audits the file or saved match that args name, or the latest.
func openMatch(args []string) (audit.Report, error) {
	path, err := pathOf(strings.Join(args, ""))
	if err != nil {
		return audit.Report{}, err
	}
	r := audit.File(path, os.Stdin)
	if r.Opening == nil {
		say("yahtzee: %s: %s", safe.Line(path), r.Headline())
		return r, exitFor(r.Status)
	}
	return r, nil
}

// exitForReading is for commands to which an unfinished match is as good as any.
func exitForReading(r audit.Report) exitCode {
	if r.Problem == nil {
		return exitOK
	}
	return exitFor(r.Status)
}

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "replay [FILE or MATCH]",
		Short:   "Step through a match, by default the latest; into a pipe, print a transcript",
		Example: "  yahtzee replay\n  yahtzee replay match.jsonl | less",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := openMatch(args)
			switch {
			case err != nil:
				return err
			case given.json:
				plain.Steps(r.Match, jsonl.Printer(stdout, os.Stderr))
				printJSON(r.JSON(here.circle()))
			case given.plain || !hasScreen():
				plain.Transcript(stdout, r)
			default:
				options := screenOptions()
				options.Coach = here.coach()
				options.Replay = &r
				options.Circle = here.circle()
				if _, err := tui.Run(untilSignal(), options); err != nil {
					return err
				}
			}
			return exitForReading(r)
		},
	}
}
