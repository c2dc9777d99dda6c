// Package coachtest spares tests the seconds that the solver's tables take to build.
package coachtest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// CopyTables puts the tables of Yahtzee and Yacht in a coach's folder. They are kept in Go's
// build cache under the solver's build id, so a change to it or to the rules makes them anew.
func CopyTables(dir string) error {
	build, err := goSays("list", "-export", "-f", "{{.BuildID}}", "github.com/crypto-yahtzee/yahtzee/internal/solver")
	if err != nil {
		return err
	}
	cache, err := goSays("env", "GOCACHE")
	if err != nil {
		return err
	}
	kept := filepath.Join(cache, "yahtzee-tools", "tables-"+filepath.Base(build))
	for _, game := range []protocol.Yahtzee{{}, {Kin: rules.Yacht}} {
		coach.New(kept).Prepare(context.Background(), games.Master, game)
	}
	tables, err := filepath.Glob(filepath.Join(kept, "*.bin")) // not what another test is still writing
	for _, table := range tables {
		content, readErr := os.ReadFile(table)
		err = errors.Join(err, readErr, disk.Replace(filepath.Join(dir, filepath.Base(table)), content))
	}
	return err
}

func goSays(args ...string) (string, error) {
	out, err := exec.Command("go", args...).Output()
	return strings.TrimSpace(string(out)), err
}
