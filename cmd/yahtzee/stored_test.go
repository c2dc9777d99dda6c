package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// TestNothingStoredIsLostOnTheWayBack reads each JSON file of each release, and saves it again.
func TestNothingStoredIsLostOnTheWayBack(t *testing.T) {
	for _, release := range []string{"home-v1", "home-v2", "home-v3"} {
		stored, home := os.DirFS(filepath.Join("testdata", release)), store.Home(t.TempDir())
		must := func(errs ...error) {
			t.Helper()
			if err := errors.Join(errs...); err != nil {
				t.Fatal(release, err)
			}
		}
		must(os.CopyFS(string(home), stored))
		p, err := home.Profile("Zoë")
		must(err)
		matches, err := p.Matches()
		phones, phonesErr := p.Phones()
		must(err, phonesErr, home.Change(func(*store.Settings) {}), p.ChangeFriends(func(*identity.Friends) error { return nil }))
		for _, saved := range matches {
			must(saved.SaveRecord(saved.Record()))
		}
		for _, phone := range phones {
			_, err := p.RememberPhone(phone)
			must(err)
		}

		must(p.ChangeGroups(func(*group.List) error { return nil }), p.ChangeTickets(func(*invitation.Tickets) error { return nil }))
		changeWitness(t, home, func(*store.KeptTable) {})

		must(fs.WalkDir(stored, ".", func(path string, _ fs.DirEntry, err error) error {
			if ext := filepath.Ext(path); ext == ".json" || ext == ".table" {
				was, is := jsontext.Value(mustRead(t, filepath.Join("testdata", release, path))), jsontext.Value(mustRead(t, filepath.Join(string(home), path)))
				if must(was.Canonicalize(), is.Canonicalize()); !bytes.Equal(was, is) {
					t.Errorf("%s of %s was\n%s\nand is\n%s", path, release, was, is)
				}
			}
			return err
		}))
	}
}

// changeWitness saves each file of a folder's witness again.
func changeWitness(t *testing.T, home store.Home, edit func(*store.KeptTable)) {
	t.Helper()
	w, err := home.OpenWitness()
	if err != nil {
		t.Fatal(err)
	}
	tables, err := w.Tables()
	for _, table := range tables {
		edit(&table)
		err = errors.Join(err, w.SaveTable(table))
		if table.Opening != nil {
			err = errors.Join(err, w.Match(table).SaveRecord(w.Match(table).Record()))
		}
	}
	if err := errors.Join(err, w.SaveLink(w.Link), w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAStoredWitnessRelayAndGameNightGoOn(t *testing.T) {
	t.Parallel()
	zoe := &player{t: t, name: "Zoë", home: t.TempDir()}
	if err := os.CopyFS(zoe.home, os.DirFS("testdata/home-v3")); err != nil {
		t.Fatal(err)
	}
	// However old the folder gets, the witness must not take its tables for abandoned.
	changeWitness(t, store.Home(zoe.home), func(table *store.KeptTable) { table.Changed = time.Now() })

	_, link := zoe.witness(loopback...)
	if !strings.HasPrefix(link, "yahtzee:kayak-frost-birch-canary:aecn5zpz3vq7n7rtkerni2e7frp7dk6fza6fd5sd6d2ow6st7q4d3") {
		t.Errorf("the witness has another code or key: %s", link)
	}
	zoe.typist("resume", "a4520c96", "--witness", link).hear("your dice are 5 6 6 6 6").say("keep 6666", "1 roll left").quit("quit")

	zoe.typist("resume", "099a99ed").hear("/2hj3f7xv48/tv").hear("10 min a turn, for Zoë, Gran and Tim")

	relay := zoe.start("relay", "--json", "--listen", "/ip4/127.0.0.1/tcp/0").await("listening").Addrs[0]
	if !strings.HasSuffix(relay, "/12D3KooWF7hddFc9YwFPsYAhje99gZqRgzSPvMNUGPjZBuYvuLkz") {
		t.Errorf("the relay has another key: %s", relay)
	}
}
