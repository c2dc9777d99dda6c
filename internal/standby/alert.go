package standby

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/gen2brain/beeep"

	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
)

const (
	// maxAlerts may be waiting. That is two for every match that is served.
	maxAlerts = 128
	// commandLimit is how long the player's command may run.
	commandLimit = time.Minute
	// endLimit is how long an alert may take to end.
	endLimit = time.Second
)

// Alert gets the attention of a person who is not looking.
type Alert func(context.Context, server.News) error

// alerter runs alerts in the background, so that a slow one holds up no match.
type alerter struct {
	queues []chan server.News
	cancel context.CancelFunc
	tasks  sync.WaitGroup
	warn   func(error)
}

func startAlerts(ctx context.Context, alerts []Alert, warn func(error)) *alerter {
	a := &alerter{warn: warn}
	ctx, a.cancel = context.WithCancel(ctx)
	for _, alert := range alerts {
		queue := make(chan server.News, maxAlerts)
		a.queues = append(a.queues, queue)
		a.tasks.Go(func() {
			for {
				select {
				case n := <-queue:
					if err := alert(ctx, n); err != nil && ctx.Err() == nil {
						a.warn(err)
					}
				case <-ctx.Done():
					return
				}
			}
		})
	}
	return a
}

// stop waits for a command to be ended, but not for a desktop that does not answer.
func (a *alerter) stop() {
	a.cancel()
	ended := make(chan struct{})
	go func() {
		a.tasks.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(endLimit):
	}
}

func (a *alerter) send(n server.News) {
	for _, queue := range a.queues {
		select {
		case queue <- n:
		default:
			a.warn(fmt.Errorf("%d alerts are waiting, so one was left out", maxAlerts))
		}
	}
}

// DesktopNotice tells of turns and endings. Where there is no desktop, it says so once.
func DesktopNotice() Alert {
	beeep.AppName = "Crypto Yahtzee"
	failed := false
	return func(_ context.Context, n server.News) error {
		err := beeep.Notify(beeep.AppName, withoutMarkup(present.News(n).Lines[0]), "")
		if err == nil || failed {
			return nil
		}
		failed = true
		return fmt.Errorf("no desktop notice could be shown (--quiet does without): %w", err)
	}
}

// withoutMarkup keeps a name from being read as HTML, XML or a script, as notices are.
func withoutMarkup(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune(" .,", r) {
			return r
		}
		return '_'
	}, strings.ReplaceAll(text, "'s ", "s "))
}

// OnTurn runs the player's own command in a shell. All that others have chosen, such as
// their names, reaches it in the environment only.
func OnTurn(command string, output io.Writer) Alert {
	shell := []string{"sh", "-c"}
	if runtime.GOOS == "windows" {
		shell = []string{"powershell", "-NoProfile", "-Command"} // cmd would paste variables into the text
	}
	return func(ctx context.Context, n server.News) error {
		if n.Kind != server.Turn {
			return nil
		}
		ctx, cancel := context.WithTimeout(ctx, commandLimit)
		defer cancel()
		m := n.View.Match
		cmd := exec.CommandContext(ctx, shell[0], append(shell[1:], command)...)
		cmd.Stdout = output
		cmd.Stderr = output
		cmd.WaitDelay = endLimit
		endWithChildren(cmd)
		cmd.Env = append(os.Environ(),
			"YAHTZEE_MATCH="+m.Opening.ID().String(), "YAHTZEE_FILE="+n.File, "YAHTZEE_GAME="+m.Opening.Game,
			"YAHTZEE_ROUND="+strconv.Itoa(story.Round(m.State)), "YAHTZEE_PLAYER="+m.Name(m.State.Turn),
			"YAHTZEE_OPPONENTS="+story.Names(m.Opening, m.State.Seated&^n.View.Mine), "YAHTZEE_TEXT="+present.News(n).Lines[0])
		err := cmd.Run()
		switch {
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return fmt.Errorf("the --on-turn command was ended, since it ran for more than %s", words.Span(commandLimit))
		case err != nil:
			return fmt.Errorf("the --on-turn command failed: %w", err)
		}
		return nil
	}
}
