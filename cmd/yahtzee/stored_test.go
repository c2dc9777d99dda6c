package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// TestNothingStoredIsLostOnTheWayBack reads each JSON file of each release, and saves it again.
func TestNothingStoredIsLostOnTheWayBack(t *testing.T) {
	for _, release := range []string{"home-v1", "home-v2"} {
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
