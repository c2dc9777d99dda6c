package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func verifyRecords(path string) (code exitCode) {
	type verdict struct {
		File    string   `json:"file"`
		Line    int      `json:"line,omitzero"`
		OK      bool     `json:"ok"`
		Status  string   `json:"status"`
		Reasons []string `json:"reasons"`
	}
	report := func(v verdict, result exitCode) {
		code = code.worse(result)
		v.File = path
		v.OK = result == exitOK
		if given.json {
			printJSON(v)
			return
		}
		printf("%s: %s\n", strings.TrimSuffix(fmt.Sprintf("%s, line %d", safe.Line(path), v.Line), ", line 0"), v.Status)
		for _, reason := range v.Reasons {
			printLines("  " + safe.Line(reason))
		}
	}
	file, err := jsonfile.Open(path, os.Stdin)
	if err == nil && !slices.ContainsFunc(file.Lines, resemblesRecord) {
		err = errors.New("it holds no GFS record, which is a JSON object with spec, game, " +
			"seeds and result (a chain file is for `yahtzee audit`)")
	}
	if err != nil {
		report(verdict{Status: "unreadable", Reasons: []string{err.Error()}}, exitUsage)
		return code
	}
	for _, line := range file.Lines {
		v := fair.Verify(line.Data)
		switch {
		case v.Unsupported:
			report(verdict{Line: line.Number, Status: "unsupported", Reasons: v.Reasons}, exitUsage)
		case v.Reasons != nil:
			report(verdict{Line: line.Number, Status: "failed", Reasons: v.Reasons}, exitFailed)
		default:
			report(verdict{Line: line.Number, Status: "verified"}, exitOK)
		}
	}
	if file.CutOff {
		report(verdict{Status: "unreadable", Reasons: []string{"the last record is cut off"}}, exitUsage)
	} else if len(file.Notes) > 0 {
		say("%s", strings.Join(file.Notes, " "))
	}
	return code
}

var recordField = regexp.MustCompile(`"(spec|serverSeed|clientSeed)"`)

func resemblesRecord(line chain.Line) bool { return recordField.Match(line.Data) }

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
