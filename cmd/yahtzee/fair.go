package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

func fairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fair",
		Short:   "Compute, verify and export GFS/1.0 records of Plinko and Mines",
		Example: "  yahtzee fair verify records.json\n  yahtzee fair export | yahtzee fair verify -",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(fairPlayCommand(), &cobra.Command{
		Use:   "verify FILE…",
		Short: "Check records from any operator: one, an array, or JSON Lines; - for standard input",
		Long: "Check records from any operator, and give every reason for a failure.\n\nExit codes: 0 all verified; " +
			"1 one failed; 2 unreadable, or of an unsupported game.",
		Example: "  yahtzee fair verify records.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			code := exitOK
			for _, path := range paths {
				code = code.worse(verifyRecords(path))
			}
			return code
		},
	}, &cobra.Command{
		Use:     "export [FILE or MATCH]",
		Short:   "Print each finished round of a match of Plinko or Mines as a record",
		Example: "  yahtzee fair export 3fa9 > records.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return exportRecords(args) },
	})
	return cmd
}

func fairPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Draw the ball's path or the board that given seeds lead to",
		Example: "  yahtzee fair play --game plinko --rows 8 --client-seed lucky --nonce 42 \\\n    --server-seed " +
			strings.Repeat("5c1f", 16),
		Args: cobra.NoArgs,
	}
	var seeds fair.Seeds
	name := cmd.Flags().String("game", "", "plinko or mines")
	addOptionFlags(cmd, slices.DeleteFunc(slices.Clone(games.All), func(k *games.Kind) bool {
		_, err := fair.ParamOf(k.Name)
		return err != nil
	})...)
	cmd.Flags().StringVar(&seeds.Server, "server-seed", "", "64 lowercase hex characters")
	cmd.Flags().StringVar(&seeds.Client, "client-seed", "", "1 to 64 characters, with no colon")
	nonce := cmd.Flags().String("nonce", "", "the round's number `N`, from 0")
	for _, flag := range []string{"game", "server-seed", "client-seed", "nonce"} {
		_ = cmd.MarkFlagRequired(flag) // they exist
	}
	cmd.RunE = func(*cobra.Command, []string) error {
		if _, err := fair.ParamOf(strings.ToLower(*name)); err != nil {
			return usage(err)
		}
		game, err := parseGame(cmd, *name)
		if err != nil {
			return usage(err)
		}
		if seeds.Nonce, err = strconv.ParseInt(*nonce, 10, 64); err != nil {
			seeds.Nonce = -1 // refused below, with the other seeds
		}
		record, err := gfsRecord(game, seeds)
		switch {
		case err != nil:
			return usagef("%s", seedFlags.Replace(err.Error()))
		case given.json:
			record.At = time.Now().UnixMilli()
			printJSON(record)
		default:
			drawRecord(record)
		}
		return nil
	}
	return cmd
}

var seedFlags = strings.NewReplacer("serverSeed", "--server-seed (serverSeed)",
	"clientSeed", "--client-seed (clientSeed)", "\n", "; ")

func drawRecord(r fair.Record) {
	var (
		fall  fair.Fall
		mines []int
		lines []string
	)
	if json.Unmarshal(r.Result, &mines) == nil {
		lines = append(games.Minefield(mines), "", "Mines at tiles "+words.Numbers(mines))
	} else if json.Unmarshal(r.Result, &fall) == nil {
		lines = append(games.Pegs(len(fall.Path), fall.Path), "",
			fmt.Sprintf("Path %s, bucket %d", strings.ReplaceAll(words.Numbers(fall.Path), " ", ""), fall.Bucket))
	}
	picture := strings.Join(lines, "\n")
	if given.ascii {
		picture = strings.NewReplacer("·", ".", "●", "*").Replace(picture)
	}
	printf("%s\nCursor %d\nCommitment %s\n", picture, r.Cursor, r.Commitment)
}
