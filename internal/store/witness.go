package store

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
)

const (
	witnessDir = "witness"
	linkFile   = "link.json"
	tablesDir  = "tables"
)

// Witness is the part of a data folder that `yahtzee witness` has to itself.
type Witness struct {
	Private ed25519.PrivateKey
	Link    WitnessLink
	dir     string
	lock    *flock.Flock
}

// WitnessLink is what keeps a witness's link good from one run to the next.
type WitnessLink struct {
	Code  invite.Code `json:"code"`
	Point chain.Hash  `json:"point"`
	Port  int         `json:"port,omitzero"`
}

// KeptTable is a table at a witness.
type KeptTable struct {
	// ID names its file.
	ID string `json:"-"`
	invitation.Invitation
	// Backers are the machines at it that have shown the witness's link.
	Backers []chain.Key `json:"backers,omitempty"`
	Changed time.Time   `json:"changed"`
}

// OpenWitness locks the witness's folder, and makes its key and its code on first use. Close it after use.
func (h Home) OpenWitness() (*Witness, error) {
	w := &Witness{dir: h.path(witnessDir), lock: flock.New(h.path(witnessDir, playingLock))}
	var err error
	if w.Private, err = h.key(w.path(keyFile), witnessDir); err != nil {
		return nil, err
	}
	if locked, err := w.lock.TryLock(); err != nil {
		return nil, h.unwritable(err)
	} else if !locked {
		return nil, fmt.Errorf("a witness is already running from %s: end it, or set YAHTZEE_HOME to another folder", h)
	}
	w.Link, err = readDocument[WitnessLink](w.path(linkFile))
	if errors.Is(err, fs.ErrNotExist) {
		w.Link.Code = invite.NewCode()
		rand.Read(w.Link.Point[:])
	} else if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	for _, dir := range []string{w.dir, w.path(tablesDir), w.path(matchesDir)} {
		disk.Sweep(dir)
	}
	return w, nil
}

// Close lets another process have the folder.
func (w *Witness) Close() error { return w.lock.Close() }

func (w *Witness) path(parts ...string) string { return filepath.Join(w.dir, filepath.Join(parts...)) }

// SaveLink replaces what the link is made of.
func (w *Witness) SaveLink(link WitnessLink) error {
	w.Link = link
	return writeDocument(w.path(linkFile), link)
}

// Tables reads all that can be read, and says what is wrong with the rest.
func (w *Witness) Tables() (tables []KeptTable, failures error) {
	files, err := os.ReadDir(w.path(tablesDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		id, isTable := strings.CutSuffix(file.Name(), ".json")
		if !isTable {
			continue
		}
		t, err := readDocument[KeptTable](w.tablePath(id))
		if err == nil && t.Check() != nil {
			err = fmt.Errorf("%s cannot be used, since %w", w.tablePath(id), t.Check())
		}
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		t.ID = id
		tables = append(tables, t)
	}
	return tables, failures
}

func (w *Witness) tablePath(id string) string { return w.path(tablesDir, id+".json") }

// SaveTable replaces a table, durably.
func (w *Witness) SaveTable(t KeptTable) error { return writeDocument(w.tablePath(t.ID), t) }

// Match gives the place of a table's match.
func (w *Witness) Match(t KeptTable) Saved { return Saved{Path: w.path(matchesDir, t.ID+ChainSuffix)} }

// ForgetMatch removes every file of a table's match.
func (w *Witness) ForgetMatch(t KeptTable) error {
	names, err := fs.Glob(os.DirFS(w.path(matchesDir)), t.ID+".*")
	for _, name := range names {
		err = errors.Join(err, os.Remove(w.path(matchesDir, name)))
	}
	return err
}

// Forget removes a table and its match.
func (w *Witness) Forget(t KeptTable) error {
	return errors.Join(os.Remove(w.tablePath(t.ID)), w.ForgetMatch(t))
}
