package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/coach/coachtest"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// TestMain puts this test binary on the PATH as yahtzee, so that the tests run
// the real program as real processes.
func TestMain(m *testing.M) {
	testscript.Main(mostlyWaiting{m}, programs)
}

var programs = map[string]func(){"yahtzee": main}

// mostlyWaiting runs more tests at once than there are cores.
type mostlyWaiting struct{ *testing.M }

func (m mostlyWaiting) Run() int {
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	if os.Getenv(sharedHome) == "" {
		dir, err := os.MkdirTemp("", "yahtzee")
		if err == nil {
			defer os.RemoveAll(dir)
			err = coachtest.CopyTables(store.Home(dir).Cache())
		}
		if err := errors.Join(err, os.Setenv(sharedHome, dir)); err != nil {
			panic(err)
		}
	}
	return m.M.Run()
}

// sharedHome names a data folder whose solver tables spare each player solving again.
const sharedHome = "YAHTZEE_TEST_SHARED_HOME"

func warmHome(dir string) error {
	from, to := store.Home(os.Getenv(sharedHome)).Cache(), store.Home(dir).Cache()
	tables, err := os.ReadDir(from)
	err = errors.Join(err, disk.MakeDir(to))
	for _, table := range tables {
		err = errors.Join(err, os.Link(filepath.Join(from, table.Name()), filepath.Join(to, table.Name())))
	}
	return err
}

func vectors(t testing.TB) string {
	t.Helper()
	dir, err := filepath.Abs("../../protocol/testdata/vectors")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(e *testscript.Env) error {
			e.Setenv("YAHTZEE_HOME", filepath.Join(e.WorkDir, "home"))
			e.Setenv("USER", "Ada")
			e.Setenv("VECTORS", vectors(t))
			return warmHome(e.Getenv("YAHTZEE_HOME"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// restore FOLDER copies a data folder from testdata.
			"restore": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.Getenv("YAHTZEE_HOME"), os.DirFS(filepath.Join("testdata", args[0]))))
			},
			// exits CODE COMMAND…
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(exitStatus(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
		},
	})
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// need skips a test that this machine cannot run. In CI that is a failure.
func need(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI must have %s: %v", what, err)
	} else if err != nil {
		t.Skipf("this test needs %s: %v", what, err)
	}
}

func needPrograms(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		_, err := exec.LookPath(program)
		need(t, program, err)
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	for commands := []*cobra.Command{rootCommand()}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		if !strings.Contains(commands[0].Example, "yahtzee") {
			t.Errorf("%s has none", commands[0].CommandPath())
		}
	}
}

var full = flag.Bool("full", false, "also run the tests that need a browser, namespaces or many processes, as CI does")

// onlyInFull leaves a test to -full, so that the usual tests stay quick and need only Go.
func onlyInFull(t *testing.T, needs string) {
	t.Helper()
	if !*full {
		t.Skipf("this test needs %s, and runs with -full", needs)
	}
}
