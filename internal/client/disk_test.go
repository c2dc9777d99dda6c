package client_test

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

var errPowerCut = errors.New("the power is off")

// syncTime lets what was sent too early leave the machine before a write is safe.
const syncTime = time.Millisecond

// memoryDisk is a player's folder, on a machine whose power can fail in the middle of a write.
type memoryDisk struct {
	mu      sync.Mutex
	matches map[chain.Hash]*memoryStore
	off     bool
	cut     *powerCut
	groups  []byte // as JSON, so that nobody shares a slice
	saved   time.Time
	fetched map[chain.Hash][]byte
}

func newDisk() *memoryDisk {
	return &memoryDisk{matches: map[chain.Hash]*memoryStore{}, fetched: map[chain.Hash][]byte{}}
}

// powerCut strikes at the next append, of which it leaves a share on the disk.
type powerCut struct {
	share float64
	then  func()
}

func (d *memoryDisk) lock() (unlock func()) {
	d.mu.Lock()
	return d.mu.Unlock
}

func (d *memoryDisk) planCut(share float64, then func()) {
	defer d.lock()()
	d.cut = &powerCut{share, then}
}

func (d *memoryDisk) power(on bool) {
	defer d.lock()()
	d.off, d.cut = !on, nil
}

func (*memoryDisk) CheckWritable() error { return nil }
func (*memoryDisk) Circle(...*identity.Player) (identity.Circle, error) {
	return identity.Circle{}, nil
}
func (*memoryDisk) ChangeFriends(func(*identity.Friends) error) error { return nil }
func (*memoryDisk) Flag() string                                      { return "" }

func (*memoryDisk) Tickets() (invitation.Tickets, error)                { return nil, nil }
func (*memoryDisk) ChangeTickets(func(*invitation.Tickets) error) error { return errors.ErrUnsupported }

func (d *memoryDisk) Groups() (all group.List, err error) {
	defer d.lock()()
	return d.decodeGroups()
}

func (d *memoryDisk) decodeGroups() (all group.List, err error) {
	if d.groups != nil {
		err = json.Unmarshal(d.groups, &all)
	}
	return all, err
}

func (d *memoryDisk) ChangeGroups(edit func(*group.List) error) error {
	defer d.lock()()
	all, err := d.decodeGroups()
	if d.off {
		err = errPowerCut
	}
	if err = cmp.Or(err, edit(&all)); err == nil {
		d.groups, d.saved = encode(all), d.saved.Add(1)
	}
	return err
}

func (d *memoryDisk) GroupsSaved() time.Time {
	defer d.lock()()
	return d.saved
}

// Results names each file by its content.
func (d *memoryDisk) Results(g group.Group) (results []season.Result) {
	for _, match := range g.Matches {
		own, _ := d.Store(match).Read()
		unlock := d.lock()
		files := [][]byte{own, d.fetched[match]}
		unlock()
		for _, file := range files {
			if r, counts := resultOf(file); counts {
				results = append(results, r)
			}
		}
	}
	return results
}

var knownResults sync.Map // since every machine would check the same signatures

func resultOf(file []byte) (r season.Result, counts bool) {
	if !bytes.Contains(file, []byte(`"seal"`)) {
		return r, false
	}
	if known, found := knownResults.Load(sha256.Sum256(file)); found {
		r = known.(season.Result)
	} else {
		lines, _ := chain.Split(file)
		r, _ = season.ResultOf(protocol.Audit(lines))
		knownResults.Store(sha256.Sum256(file), r)
	}
	r.File = string(file)
	return r, r.Players != nil
}

func (d *memoryDisk) ReadResult(r season.Result) ([]byte, error) {
	if own := d.Store(r.Match); r.File == own.File() {
		return own.Read()
	}
	return []byte(r.File), nil
}

func (d *memoryDisk) KeepResult(m protocol.Match) (string, error) {
	defer d.lock()()
	if d.off {
		return "", errPowerCut
	}
	d.fetched[m.Opening.ID()] = m.Format()
	return string(m.Format()), nil
}

func (d *memoryDisk) Standby() (peernet.Config, bool) { return peernet.Config{}, false }

func (d *memoryDisk) Unfinished() (stores []machine.Store) {
	defer d.lock()()
	for _, s := range d.matches {
		if s.content != nil && s.record.IsOpen() {
			stores = append(stores, s)
		}
	}
	return stores
}

func (d *memoryDisk) Store(match chain.Hash) machine.Store {
	defer d.lock()()
	if d.matches[match] == nil {
		d.matches[match] = &memoryStore{memoryDisk: d}
	}
	return d.matches[match]
}

type memoryStore struct {
	*memoryDisk
	content, spare []byte
	aside          [][]byte
	record         table.Record
}

func (s *memoryStore) write(change func()) error {
	time.Sleep(syncTime)
	defer s.lock()()
	if !s.off {
		change()
	}
	if s.off {
		return errPowerCut
	}
	return nil
}

func (s *memoryStore) Create(o *chain.Opening) error {
	if s.Exists() {
		return fs.ErrExist
	}
	return s.Replace(chain.Format(o, nil), table.KeepNothing)
}

func (s *memoryStore) Append(lines []byte) error {
	return s.write(func() {
		if s.cut != nil && len(lines) > 0 {
			lines, s.off = lines[:int(s.cut.share*float64(len(lines)))], true
			s.cut.then()
		}
		s.content = append(s.content, lines...)
	})
}

func (s *memoryStore) Sync() error { return s.write(func() {}) }

func (s *memoryStore) Replace(content []byte, aside table.Aside) error {
	return s.write(func() {
		if aside != table.KeepNothing {
			s.aside = append(s.aside, s.content)
		}
		s.content = slices.Clone(content)
	})
}

func (s *memoryStore) copies() [][]byte {
	defer s.lock()()
	return append(slices.Clone(s.aside), slices.Clone(s.content))
}

// folderCopy is a match's files, as a backup or a second computer has them.
type folderCopy struct {
	content, spare []byte
	record         table.Record
}

func (s *memoryStore) copyFolder() *folderCopy {
	defer s.lock()()
	return &folderCopy{slices.Clone(s.content), slices.Clone(s.spare), cloneRecord(s.record)}
}

// swapFolder gives the files that it replaces.
func (s *memoryStore) swapFolder(c *folderCopy) *folderCopy {
	had := s.copyFolder()
	defer s.lock()()
	s.content, s.spare, s.record = c.content, c.spare, c.record
	return had
}

func (s *memoryStore) SaveRecord(r table.Record) error {
	return s.write(func() { s.record = cloneRecord(r) })
}

func (s *memoryStore) Record() table.Record {
	defer s.lock()()
	return cloneRecord(s.record)
}

func cloneRecord(r table.Record) table.Record {
	r.Addrs, r.Watchers, r.Gone = maps.Clone(r.Addrs), slices.Clone(r.Watchers), slices.Clone(r.Gone)
	return r
}

func (s *memoryStore) Read() ([]byte, error) {
	defer s.lock()()
	return slices.Clone(s.content), nil
}

// holds searches from the end, where what is being sent usually is.
func (s *memoryStore) holds(text []byte) bool {
	defer s.lock()()
	return bytes.LastIndex(s.content, text) >= 0
}

func (s *memoryStore) Exists() bool {
	defer s.lock()()
	return s.content != nil
}

func (s *memoryStore) Spare() []byte {
	defer s.lock()()
	return append(slices.Clone(s.spare), '\n')
}

func (s *memoryStore) KeepSpare(lines []byte) {
	_ = s.write(func() { s.spare = append(s.spare, lines...) })
}
func (s *memoryStore) ReplaceSpare(content []byte) error {
	return s.write(func() { s.spare = slices.Clone(content) })
}
func (s *memoryStore) DropSpare()          { _ = s.write(func() { s.spare = nil }) }
func (*memoryStore) File() string          { return "match.jsonl" }
func (*memoryStore) RecreateIfLost() error { return nil }
func (*memoryStore) Close() error          { return nil }
