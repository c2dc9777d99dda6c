package plain

import (
	"context"
	"fmt"
	"io"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

const howToPractise = "Make each decision again. Type answer to be told the best, next to skip, or quit."

// Practise puts each exercise to a person, until they quit or their input ends.
func Practise(ctx context.Context, practice *history.Practice, in *Input, out io.Writer) {
	fmt.Fprintln(out, howToPractise)
	right := 0
	for n, e := range practice.Exercises {
		state := e.Match.State
		fmt.Fprintf(out, "\n%d of %d: %s, round %d.\n%s\n",
			n+1, len(practice.Exercises), games.Of(state.Game).Title, e.Round, cardInWords(e.Match, e.Seat))
		fmt.Fprintln(out, words.Sentence(games.Of(state.Game).Prompt(state)))
		for tries, done := 0, false; !done; {
			line, more := in.Line(ctx)
			verb, rest := command(line)
			switch {
			case !more || verb == "quit" || verb == "q":
				return
			case verb == "card":
				fmt.Fprintln(out, cardInWords(e.Match, e.Seat))
				continue
			case verb == "help" || verb == "?":
				fmt.Fprintln(out, howToPractise, words.Sentence(games.Of(state.Game).Prompt(state)))
				continue
			case verb == "answer" || verb == "hint":
				fmt.Fprintln(out, e.Answer())
				fallthrough
			case verb == "next" || verb == "n":
				done = true
				continue
			}
			attempt, err := try(e, verb, rest)
			if err != nil {
				fmt.Fprintln(out, present.Problem(err))
				continue
			}
			printLines(out, attempt.Lines)
			done = attempt.Best
			tries++
			if !done {
				fmt.Fprintln(out, "Try again, or type answer or next.")
			} else if tries == 1 {
				right++
				practice.Solved(e)
			}
		}
	}
	fmt.Fprintf(out, "\n%d of %d right at the first try.\n", right, len(practice.Exercises))
}

func try(e coach.Exercise, verb, rest string) (coach.Attempt, error) {
	move, err := games.Of(e.Match.State.Game).Read(e.Match.State, verb, rest)
	if err != nil {
		return coach.Attempt{}, err
	}
	return e.Try(move)
}
