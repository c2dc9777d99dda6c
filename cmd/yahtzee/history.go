package main

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func historyCommand() *cobra.Command {
	const listed = 20
	cmd := &cobra.Command{
		Use:     "history [--csv [FILE]]",
		Short:   "List saved matches, with your records and how the dice have fallen",
		Long:    "List saved matches, the latest first. replay, review, resume and audit take the ID in the first column.",
		Example: "  yahtzee history\n  yahtzee history --csv matches.csv\n  yahtzee history export 3fa9",
	}
	asCSV := cmd.Flags().Bool("csv", false,
		"print a row for each player of each match, or save them in a FILE for a spreadsheet")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *asCSV {
			return cobra.MaximumNArgs(1)(cmd, args)
		}
		return cobra.NoArgs(cmd, args)
	}
	all := cmd.Flags().Bool("all", false, fmt.Sprintf("list every match, and not just the latest %d", listed))
	narrow := addFilterFlags(cmd)
	onlyStats := cmd.Flags().Bool("stats", false, "print only the records")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *asCSV && (given.json || *onlyStats) {
			return usagef("--csv goes with neither --json nor --stats")
		}
		filter, err := narrow.filter()
		if err != nil {
			return err
		}
		p, err := here.ownProfile()
		if err != nil {
			return err
		}
		entries, err := history.Load(p, progress("Auditing new matches"))
		saved := len(entries)
		entries = history.Narrow(entries, filter)
		records := func() history.Stats {
			return history.Tally(entries, history.Lessons(p, here.coach(), entries, progress("Reviewing new matches")),
				here.circle())
		}
		switch {
		case err != nil:
			return usage(err)
		case *asCSV:
			return writeCSV(historyRows(entries), "history", strings.Join(args, ""))
		case given.json && *onlyStats:
			printJSON(records())
			return nil
		case given.json:
			return writeHistoryJSON(entries)
		case len(entries) == 0 && saved > 0:
			printf("Of %s's %s, --game and --since leave none.\n", p.Name, words.Count(saved, "match"))
			return nil
		case len(entries) == 0:
			printf("%s has no saved match yet. `yahtzee play` starts one.\n", p.Name)
			return nil
		}
		lines := words.Lines{p.Name + "'s matches"}
		for i, entry := range entries {
			if i == listed && !*all {
				lines.Say("… and %d more; --all lists them.", len(entries)-listed)
				break
			}
			lines = append(lines, safe.Line(fmt.Sprintf("%-8.8s  %s", entry.ShortID(), entry.Line())))
		}
		if !*onlyStats {
			printLines(append(lines, "", "Give an ID to yahtzee replay, review, audit, resume or history export.", "")...)
		}
		printLines(records().Lines()...)
		if *onlyStats {
			return nil
		}
		return printLatestSeason(p, filter)
	}
	cmd.AddCommand(exportCommand())
	return cmd
}

func writeHistoryJSON(entries []history.Entry) error {
	type player struct {
		Name        string `json:"name"`
		Fingerprint string `json:"fingerprint"`
		Computer    bool   `json:"computer"`
	}
	type problem struct {
		Reason string `json:"reason"`
	}
	type match struct {
		File    string             `json:"file"`
		Status  protocol.Status    `json:"status"`
		Match   chain.Hash         `json:"match,omitzero"`
		Created time.Time          `json:"created"`
		Game    string             `json:"game,omitempty"`
		Seat    *int               `json:"seat,omitzero"`
		Players []player           `json:"players"`
		Totals  []int              `json:"totals"`
		Winners []int              `json:"winners"`
		Dropped []int              `json:"dropped"`
		Outcome *story.OutcomeJSON `json:"outcome,omitzero"`
		Problem problem            `json:"problem,omitzero"`
	}
	out := bufio.NewWriter(stdout)
	for _, e := range entries {
		m := match{
			File:    e.Path,
			Status:  e.Status,
			Match:   e.Match,
			Created: e.Created.UTC(),
			Game:    e.Game,
			Outcome: e.Result,
			Problem: problem{e.Problem},
		}
		if e.Seat != protocol.NoSeat {
			m.Seat = &e.Seat
		}
		for seat, p := range e.Players {
			m.Players = append(m.Players, player{p.Name, identity.Fingerprint(p.Key), p.Bot})
			m.Totals = append(m.Totals, p.Total)
			if p.Won && e.Status == protocol.Finished {
				m.Winners = append(m.Winners, seat)
			}
			if p.Dropped {
				m.Dropped = append(m.Dropped, seat)
			}
		}
		jsonl.Write(out, m)
	}
	return out.Flush()
}

func printLatestSeason(p *store.Profile, filter season.Filter) error {
	all, err := p.Groups()
	if err != nil {
		warn("No season is shown", err)
	}
	if len(all.Active()) == 0 {
		return nil
	}
	printLines("")
	return standings{filter: filter}.ofGroup("")
}

func historyRows(entries []history.Entry) [][]string {
	rows := [][]string{{"match", "created", "game", "status", "seat", "name", "fingerprint",
		"you", "computer", "total", "won", "dropped", "file"}}
	for _, e := range entries {
		row := func(match string, player ...string) {
			cells := slices.Concat([]string{match, e.Created.UTC().Format(time.RFC3339), e.Game, string(e.Status)},
				player, []string{e.Path})
			rows = append(rows, cells)
		}
		if len(e.Players) == 0 {
			row("", "", "", "", "", "", "", "", "")
		}
		for seat, p := range e.Players {
			row(e.Match.String(), strconv.Itoa(seat), p.Name, identity.Fingerprint(p.Key), strconv.FormatBool(seat == e.Seat),
				strconv.FormatBool(p.Bot), strconv.Itoa(p.Total), strconv.FormatBool(p.Won), strconv.FormatBool(p.Dropped))
		}
	}
	return rows
}
