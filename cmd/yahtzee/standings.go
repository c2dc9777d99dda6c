package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// standings is one run of that command.
type standings struct {
	filter season.Filter
	season int
	csv    string // where that is to go, if it is wanted
}

func standingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "standings [GROUP or FILE…]",
		Short: "Show a group's season, or rank the matches in some files or folders",
		Long: "Show the season of a group, by default the latest. Given files or folders, rank their matches, each once.\n" +
			"Without a group, show your ten best.",
		Example: "  yahtzee standings\n  yahtzee standings Friday dice --season 1\n" +
			"  yahtzee standings league/ --since 2026-09-01 --csv table.csv",
	}
	var s standings
	narrow := addFilterFlags(cmd)
	cmd.Flags().IntVar(&s.season, "season", 0, "show season `N` of the group (default: the current one)")
	cmd.Flags().StringVar(&s.csv, "csv", "", "print the rows as CSV, or save them in a `FILE` that ends in .csv")
	cmd.Flags().Lookup("csv").NoOptDefVal = "-"
	best := cmd.Flags().Bool("best", false, "show your own ten best, even if you have a group")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if s.filter, err = narrow.filter(); err != nil {
			return err
		}
		isCSV := func(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".csv") }
		if i := slices.IndexFunc(args, isCSV); i >= 0 && s.csv == "-" {
			s.csv = args[i]
			args = slices.Delete(args, i, i+1)
		}
		ofFiles := slices.ContainsFunc(args, isPath)
		switch {
		case s.csv != "" && given.json:
			return usagef("give either --csv or --json")
		case *best && len(args) > 0:
			return usagef("--best is of your own matches, so it takes no group or file")
		case cmd.Flags().Changed("season") && (*best || ofFiles || s.season < 1):
			return usagef("--season takes the number of one of a group's seasons, from 1")
		case ofFiles:
			return s.ofFiles(args)
		case here.unsettled != nil:
			return exitUsage // which has been said
		case *best:
			return s.tenBest()
		}
		return s.ofGroup(strings.Join(args, " "))
	}
	return cmd
}

// isPath reports whether an argument is a file, a folder of matches, or plainly meant as either.
func isPath(arg string) bool {
	if info, err := os.Stat(arg); err == nil && (!info.IsDir() || audit.Expand([]string{arg})[0] != arg) {
		return true
	}
	return arg == "-" || strings.ContainsRune(arg, filepath.Separator) || strings.EqualFold(filepath.Ext(arg), store.ChainSuffix)
}

func (s standings) ofGroup(which string) error {
	p, g, err := here.pickGroup(which)
	switch {
	case errors.Is(err, group.ErrNone) && which == "" && s.season == 0:
		return s.tenBest()
	case errors.Is(err, group.ErrNone) && which != "":
		return usagef("there is no file, folder or group %.100q", which)
	case err != nil:
		return err
	case s.season > g.Season:
		return usagef("there is no season %d yet: the current one is %d", s.season, g.Season)
	}
	number := cmp.Or(s.season, g.Season)
	results := history.Reviewed(p, here.coach(), g, progress("Reviewing new matches"))
	return s.print(present.SeasonHeading(g, number), history.Season(s.narrowed(results), number))
}

// ofFiles names each match that it leaves out. It fails as an audit would for a file that is not sound.
func (s standings) ofFiles(paths []string) error {
	files := audit.Expand(paths)
	show := progress("Auditing")
	c := here.coach()
	var results []season.Result
	var leftOut []leftOutFile
	counted := map[chain.Hash]bool{}
	for r := range audit.Files(files, os.Stdin) {
		if result, err := history.ReviewResult(c, r); err == nil {
			results = append(results, result)
			counted[result.Match] = true
		} else {
			leftOut = append(leftOut, leaveOut(r, err))
		}
		show(len(results)+len(leftOut), len(files))
	}
	code := exitOK
	for _, f := range leftOut {
		if f.code != exitOK || !counted[f.match] {
			say("%s", f.why)
			code = code.worse(f.code)
		}
	}
	if err := s.print("", season.Rank(s.narrowed(results))); err != nil || code == exitOK {
		return err
	}
	return code
}

// leftOutFile is one that does not count, though another copy of its match may.
type leftOutFile struct {
	match chain.Hash
	why   string
	code  exitCode
}

func leaveOut(r audit.Report, why error) leftOutFile {
	f := leftOutFile{why: why.Error()}
	if r.Opening != nil {
		f.match = r.Opening.ID()
	}
	if r.Problem != nil {
		f.why += ": " + r.Problem.Reason
		f.code = exitFor(r.Status)
	}
	f.why = safe.Line(fmt.Sprintf("Left out %s, since %s.", r.File, f.why))
	return f
}

func (s standings) narrowed(results []season.Result) []season.Result {
	return slices.DeleteFunc(results, func(r season.Result) bool { return !s.filter.Takes(r.Game, r.Created) })
}

func (s standings) print(heading string, t season.Table) error {
	switch {
	case s.csv != "":
		rows := [][]string{{"rank", "name", "fingerprint", "computer", "played", "won", "mean", "best", "given_away"}}
		for _, r := range t.Rows {
			rows = append(rows, []string{strconv.Itoa(r.Rank), r.Name, r.Fingerprint, strconv.FormatBool(r.Computer),
				strconv.Itoa(r.Played), strconv.Itoa(r.Won), cellOf(r.Mean), cellOf(r.Best), cellOf(r.GivenAway)})
		}
		return writeCSV(rows, "standings", s.csv)
	case given.json:
		for _, r := range t.Rows {
			printJSON(r)
		}
		return nil
	case heading != "":
		heading += ": "
	}
	printLines(heading + words.Count(t.Matches, "match"))
	if t.Matches > 0 {
		printLines(present.SeasonLines(t, given.plain)...)
	}
	return nil
}

func cellOf[N int | float64](figure *N) string {
	if figure == nil {
		return ""
	}
	return fmt.Sprint(*figure)
}

func (s standings) tenBest() error {
	p, err := here.ownProfile()
	if err != nil {
		return err
	}
	entries, err := history.Load(p, progress("Auditing new matches"))
	best := history.TenBest(history.Narrow(entries, s.filter))
	switch {
	case err != nil:
		return usage(err)
	case s.csv != "":
		rows := [][]string{{"rank", "name", "game", "total", "match", "created"}}
		for _, b := range best {
			rows = append(rows, []string{strconv.Itoa(b.Rank), b.Name, b.Game, strconv.Itoa(b.Total),
				b.Match.String(), b.Created.Format(time.RFC3339)})
		}
		return writeCSV(rows, "best", s.csv)
	case given.json:
		for _, b := range best {
			printJSON(b)
		}
	default:
		printLines(present.BestLines(best)...)
	}
	return nil
}
