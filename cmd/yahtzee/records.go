package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// recordVerdict is a line of `fair verify --json`. Its names are a promise.
type recordVerdict struct {
	File    string   `json:"file"`
	Line    int      `json:"line,omitzero"`
	OK      bool     `json:"ok"`
	Status  string   `json:"status"`
	Reasons []string `json:"reasons"`
}

const exampleRecord = `{"spec":"GFS/1.0","game":"mines","params":{"mines":3},"serverSeed":"5c1f…",` +
	`"commitment":"ab37…","clientSeed":"lucky","nonce":42,"cursor":2,"result":[9,17,22]}`

func verifyRecords(path string) (code exitCode) {
	needsExample := false
	report := func(line int, v fair.Verdict) {
		status, result := statusOfRecord(v)
		code = code.worse(result)
		needsExample = needsExample || v.Unreadable
		printRecordVerdict(recordVerdict{path, line, result == exitOK, status, v.Reasons})
	}
	unreadable := func(line int, reason string) { report(line, fair.Verdict{Reasons: []string{reason}, Unreadable: true}) }

	file, err := jsonfile.Open(path, os.Stdin, jsonfile.Records)
	for _, piece := range file.Pieces {
		if piece.Flaw != "" {
			unreadable(piece.Number, "it could not be read: "+piece.Flaw)
		} else {
			report(piece.Number, fair.Verify(piece.Data))
		}
	}
	switch {
	case err != nil:
		unreadable(0, err.Error())
		return code
	case file.CutOff:
		unreadable(0, "the last record is cut off")
	case len(file.Pieces) == 0:
		unreadable(0, "it holds no GFS record (a chain file is for `yahtzee audit`)")
	case len(file.Notes) > 0:
		say("%s", strings.Join(file.Notes, " "))
	}
	if needsExample {
		say("A record looks like this: %s", exampleRecord)
	}
	return code
}

func statusOfRecord(v fair.Verdict) (string, exitCode) {
	switch {
	case v.Unreadable:
		return "unreadable", exitUsage
	case v.Unsupported:
		return "unsupported", exitUsage
	case v.Reasons != nil:
		return "failed", exitFailed
	}
	return "verified", exitOK
}

func printRecordVerdict(v recordVerdict) {
	if given.json {
		printJSON(v)
		return
	}
	place := safe.Line(v.File)
	if v.Line > 0 {
		place += fmt.Sprintf(", line %d", v.Line)
	}
	printf("%s: %s\n", place, v.Status)
	for _, reason := range v.Reasons {
		printLines("  " + safe.Line(reason))
	}
}

func gfsRecord(game protocol.Game, seeds fair.Seeds) (fair.Record, error) {
	value, _ := strconv.Atoi(games.Of(game).Value()) // Play refuses a game whose option is no number
	return fair.Play(game.Name(), value, seeds)
}

func exportRecords(args []string) error {
	r, err := openMatch(args)
	if err != nil {
		return err
	}
	game := r.State.Game
	if _, err := fair.ParamOf(game.Name()); err != nil {
		return usagef("GFS has records for Plinko and Mines, and this is a match of %s", games.Of(game).Title)
	}
	created, _ := time.Parse(time.RFC3339, r.Opening.Created)
	for _, step := range r.Steps {
		if step.Roll != nil && step.Before.Phase == protocol.Playing {
			record, err := gfsRecord(game, step.Roll.Seeds())
			if err != nil {
				return err
			}
			record.At = max(created.UnixMilli(), 0)
			printJSON(record)
		}
	}
	if r.Problem != nil {
		say("Those are the rounds before the fault. %s", r.Headline())
	}
	return exitForReading(r)
}
