package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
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
	onlyStats := cmd.Flags().Bool("stats", false, "print only the records")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *asCSV && (given.json || *onlyStats) {
			return usagef("--csv goes with neither --json nor --stats")
		}
		p, err := here.ownProfile()
		if err != nil {
			return err
		}
		entries, err := history.Load(p, progress("Auditing new matches"))
		records := func() history.Stats {
			return history.Tally(entries, history.Lessons(p, here.coach(), entries, progress("Reviewing new matches")),
				here.circle())
		}
		switch {
		case err != nil:
			return usage(err)
		case *asCSV && len(args) > 0 && args[0] != "-":
			return saveCSV(entries, args[0])
		case *asCSV:
			return writeCSV(stdout, entries)
		case given.json && *onlyStats:
			printJSON(records())
			return nil
		case given.json:
			return writeHistoryJSON(entries)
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
		return nil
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

// saveCSV begins with a byte-order mark, without which Excel garbles all but ASCII.
func saveCSV(entries []history.Entry, path string) error {
	content := bytes.NewBufferString("\ufeff")
	if err := writeCSV(content, entries); err != nil {
		return err
	}
	path, err := history.Export(content.Bytes(), history.ExportName("history", ".csv"), path)
	if err == nil {
		say("Saved %s.", safe.Line(path))
	}
	return err
}

func writeCSV(out io.Writer, entries []history.Entry) error {
	rows := [][]string{{"match", "created", "game", "status", "seat", "name", "fingerprint",
		"you", "computer", "total", "won", "dropped", "file"}}
	for _, e := range entries {
		row := func(match string, player ...string) {
			cells := slices.Concat([]string{match, e.Created.UTC().Format(time.RFC3339), e.Game, string(e.Status)},
				player, []string{e.Path})
			for i, cell := range cells {
				cells[i] = safe.Cell(safe.Line(cell))
			}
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
	return csv.NewWriter(out).WriteAll(rows)
}
