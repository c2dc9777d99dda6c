package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func (e *env) fairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fair",
		Short:   "Compute, verify and export GFS/1.0 records of Plinko and Mines",
		Example: "  yahtzee fair verify records.json\n  yahtzee fair export | yahtzee fair verify -",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(e.fairPlayCommand(), &cobra.Command{
		Use:     "verify FILE…",
		Short:   "Check records from any operator: one, an array, or JSON Lines; - for standard input",
		Long:    "Check records from any operator, and give every reason for a failure.\n\nExit codes: 0 all verified; 1 one failed; 2 unreadable, or of an unsupported game.",
		Example: "  yahtzee fair verify records.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			code := exitOK
			for _, path := range paths {
				code = code.worse(e.verifyRecords(path))
			}
			return code
		},
	}, &cobra.Command{
		Use:     "export [FILE or MATCH]",
		Short:   "Print each finished round of a match of Plinko or Mines as a record",
		Example: "  yahtzee fair export 3fa9 > records.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return e.exportRecords(args) },
	})
	return cmd
}

func (e *env) fairPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Draw the ball's path or the board that given seeds lead to",
		Example: "  yahtzee fair play --game plinko --rows 8 --client-seed lucky --nonce 42 \\\n    --server-seed " + strings.Repeat("5c1f", 16),
		Args:    cobra.NoArgs,
	}
	var seeds fair.Seeds
	game, side := cmd.Flags().String("game", "", "plinko or mines"), addSideFlags(cmd)
	cmd.Flags().StringVar(&seeds.Server, "server-seed", "", "64 lowercase hex characters")
	cmd.Flags().StringVar(&seeds.Client, "client-seed", "", "1 to 64 characters, with no colon")
	nonce := cmd.Flags().String("nonce", "", "the round's number `N`, from 0")
	for _, flag := range []string{"game", "server-seed", "client-seed", "nonce"} {
		_ = cmd.MarkFlagRequired(flag) // they exist
	}
	cmd.RunE = func(*cobra.Command, []string) error {
		name := strings.ToLower(*game)
		value, err := side.value(name)
		if err != nil {
			return usage(err)
		}
		if seeds.Nonce, err = strconv.ParseInt(*nonce, 10, 64); err != nil {
			seeds.Nonce = -1 // refused below, with the other seeds
		}
		record, err := fair.Play(name, value, seeds)
		switch {
		case err != nil:
			return usagef("%s", seedFlags.Replace(err.Error()))
		case e.json:
			record.At = time.Now().UnixMilli()
			printJSON(record)
		default:
			e.drawRecord(record)
		}
		return nil
	}
	return cmd
}

var seedFlags = strings.NewReplacer("serverSeed", "--server-seed (serverSeed)", "clientSeed", "--client-seed (clientSeed)", "\n", "; ")

func (e *env) drawRecord(r fair.Record) {
	var (
		fall  fair.Fall
		mines []int
		lines []string
	)
	if json.Unmarshal(r.Result, &mines) == nil {
		lines = append(story.Minefield(mines), "", "Mines at tiles "+story.Numbers(mines))
	} else if json.Unmarshal(r.Result, &fall) == nil {
		lines = append(story.Pegs(len(fall.Path), fall.Path), "",
			fmt.Sprintf("Path %s, bucket %d", strings.ReplaceAll(story.Numbers(fall.Path), " ", ""), fall.Bucket))
	}
	picture := strings.Join(lines, "\n")
	if e.ascii {
		picture = strings.NewReplacer("·", ".", "●", "*").Replace(picture)
	}
	fmt.Printf("%s\nCursor %d\nCommitment %s\n", picture, r.Cursor, r.Commitment)
}

func (e *env) verifyRecords(path string) (code exitCode) {
	type verdict struct {
		File    string   `json:"file"`
		Line    int      `json:"line,omitzero"`
		OK      bool     `json:"ok"`
		Status  string   `json:"status"`
		Reasons []string `json:"reasons"`
	}
	report := func(v verdict, result exitCode) {
		if code, v.File, v.OK = code.worse(result), path, result == exitOK; e.json {
			printJSON(v)
			return
		}
		fmt.Printf("%s: %s\n", strings.TrimSuffix(fmt.Sprintf("%s, line %d", safe.Line(path), v.Line), ", line 0"), v.Status)
		for _, reason := range v.Reasons {
			fmt.Println("  " + safe.Line(reason))
		}
	}
	file, err := jsonfile.Open(path, os.Stdin)
	if err == nil && !slices.ContainsFunc(file.Lines, resemblesRecord) {
		err = errors.New("it holds no GFS record, which is a JSON object with spec, game, seeds and result (a chain file is for `yahtzee audit`)")
	}
	if err != nil {
		report(verdict{Status: "unreadable", Reasons: []string{err.Error()}}, exitUsage)
		return code
	}
	for _, line := range file.Lines {
		switch v := fair.Verify(line.Data); {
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

func (e *env) exportRecords(args []string) error {
	r, err := e.openMatch(args)
	if err != nil {
		return err
	}
	var value int
	switch game := r.Match.State.Game.(type) {
	case protocol.Plinko:
		value = game.Rows
	case protocol.Mines:
		value = game.Count
	default:
		return usagef("GFS has records for Plinko and Mines, and this is a match of %s", story.Title(game))
	}
	created, _ := time.Parse(time.RFC3339, r.Match.Opening.Created)
	for _, step := range r.Match.Steps {
		if step.Roll != nil && step.Before.Phase == protocol.Playing {
			record, err := fair.Play(r.Match.Opening.Game, value, step.Roll.Seeds())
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
