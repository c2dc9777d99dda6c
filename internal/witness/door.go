package witness

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// visit is a request, and who it is from.
type visit struct {
	invitation.Request
	from    chain.Key
	hasLink bool
}

// answerDoor serves one visit, on its own goroutine.
func (w *Witness) answerDoor(c peernet.Conn) {
	impatience := time.AfterFunc(invitation.AnswerLimit, c.Close)
	data, err := c.Receive()
	impatience.Stop()
	if err != nil {
		return
	}
	v := visit{from: c.Peer()}
	var a invitation.Answer
	if json.Unmarshal(data, &v.Request) != nil || v.Version != chain.WitnessedVersion {
		// One who is looking for a host's table hears what any player without one would say.
		a = invitation.Answer{Version: chain.Version, Refusal: invitation.NoTable}
	} else {
		v.hasLink = w.Secret.Proves(v.Pass, invite.Guest, w.key, v.from)
		a = w.answer(v)
	}
	if a.Invitation != nil && !c.Near() {
		a.Invitation = w.seenFromAfar(*a.Invitation, v.from)
	}
	if data, err = json.Marshal(a); err != nil {
		panic(err) // all text in it has come from JSON
	}
	c.Send(data)
}

// seenFromAfar leaves out the addresses that are of no use beyond our LAN, and nobody's business there.
func (w *Witness) seenFromAfar(in invitation.Invitation, visitor chain.Key) *invitation.Invitation {
	for _, party := range in.Parties {
		w.Node.Remember(party.Key(), party.Addrs)
		party.Addrs = w.Node.Introduce(party.Key(), visitor)
		in = in.With(party)
	}
	return &in
}

func (w *Witness) answer(v visit) invitation.Answer {
	w.mu.Lock()
	defer w.mu.Unlock()
	t, refusal := w.handle(v)
	a := invitation.Answer{Version: chain.WitnessedVersion, Refusal: refusal}
	if refusal == "" {
		a.Name = w.Name
	}
	if refusal == "" && t != nil {
		a.Invitation = new(t.Invitation)
	}
	return a
}

// handle gives the table as the visit leaves it, if there is one.
func (w *Witness) handle(v visit) (*keptTable, invitation.Refusal) {
	isOwnParty := len(v.Party.Seats) > 0 && v.Party.Key() == v.from
	switch {
	case w.closed:
		return nil, invitation.Busy
	case !v.Admits(v.from), v.Purpose == invitation.Sit && !isOwnParty:
		return nil, invitation.Malformed
	}
	t := w.find(v)
	switch {
	case t != nil && t.Opening != nil && !slices.Contains(t.Machines(), v.from):
		return nil, invitation.Started
	case t != nil && t.Opening != nil:
		return t, ""
	case t == nil && !w.mayOpenTable(v) && (len(v.For) > 0 || !v.Pass.IsZero()):
		return nil, invitation.NeedsLink
	case t == nil && !w.mayOpenTable(v):
		return nil, invitation.NoTable
	case v.Purpose == invitation.Look:
		return t, ""
	case v.Purpose == invitation.Sit:
		return w.seat(t, v)
	case v.Purpose == invitation.Withdraw:
		return nil, w.unseat(t, v.from)
	}
	return nil, invitation.Malformed
}

// find gives the table that a visitor means. People who have played together have one address for
// all their matches, so there it is the one with their nonces, or else the one that still waits.
func (w *Witness) find(v visit) (found *keptTable) {
	for _, t := range w.tables {
		switch {
		case !t.Is(v.Address):
		case t.Seats(v.Party):
			return t
		case t.Opening == nil || len(v.For) == 0:
			found = t
		}
	}
	return found
}

// mayOpenTable also lets players of a match here ask for another, though it takes the link to begin one.
func (w *Witness) mayOpenTable(v visit) bool {
	return v.hasLink || len(v.For) > 0 && slices.ContainsFunc(w.tables, func(t *keptTable) bool {
		isNew := func(key chain.Key) bool { return !slices.Contains(t.Machines(), key) }
		return t.Opening != nil && !slices.ContainsFunc(v.For, isNew)
	})
}

func (w *Witness) seat(t *keptTable, v visit) (*keptTable, invitation.Refusal) {
	switch {
	case t != nil && (t.Terms != v.Terms || t.Seats(v.Party)):
		return t, "" // whoever came first has chosen, and the answer shows what
	case t == nil && len(w.tables) >= maxTables:
		w.warn(fmt.Errorf("an invitation was refused, since %d tables are kept, which is the limit", maxTables))
		return nil, invitation.AtLimit
	case t == nil:
		t = &keptTable{KeptTable: store.KeptTable{ID: strings.ToLower(rand.Text())}}
		t.Address = v.Address
		t.Terms = v.Terms
	}
	next := t.KeptTable
	next.Invitation = next.With(v.Party)
	if v.hasLink && !slices.Contains(next.Backers, v.from) {
		next.Backers = append(slices.Clip(next.Backers), v.from)
	}
	switch err := next.Check(); {
	case errors.Is(err, invitation.ErrNoRoom):
		return nil, invitation.NoRoom
	case err != nil:
		return nil, invitation.Malformed
	case !next.IsComplete():
	case len(next.Parties) > 1 && !slices.Equal(v.Claims.Among, next.Machines()):
		return t, "" // the answer shows who has come since
	case len(next.Backers) == 0:
		return nil, invitation.NeedsLink
	default:
		if next.Opening, err = w.open(next.Invitation, v.Claims); err != nil {
			return nil, invitation.Malformed
		}
	}
	return t, w.change(t, next)
}

func (w *Witness) open(in invitation.Invitation, claims invitation.Claims) (*chain.Opening, error) {
	terms := in.Roster(claims)
	terms.Created = time.Now().UTC().Format(time.RFC3339)
	terms.Witness = &chain.Player{Name: w.Name, Key: w.key}
	rand.Read(terms.Witness.Nonce[:])
	return chain.Open(terms, w.Folder.Private)
}

// unseat closes a table with a code if its host goes, and any table if nobody is left.
func (w *Witness) unseat(t *keptTable, key chain.Key) invitation.Refusal {
	if t == nil || !slices.Contains(t.Machines(), key) {
		return ""
	}
	if len(t.Parties) == 1 || len(t.For) == 0 && t.Parties[0].Key() == key {
		w.forget(t)
		return ""
	}
	next := t.KeptTable
	next.Parties = slices.DeleteFunc(slices.Clone(next.Parties), func(p invitation.Party) bool { return p.Key() == key })
	next.Backers = slices.DeleteFunc(slices.Clone(next.Backers), func(backer chain.Key) bool { return backer == key })
	return w.change(t, next)
}

// change stores a table before anyone hears of it.
func (w *Witness) change(t *keptTable, next store.KeptTable) invitation.Refusal {
	if !w.changes.Allow() {
		return invitation.Busy
	}
	next.Changed = time.Now().UTC()
	if err := w.save(next); err != nil {
		w.warn(fmt.Errorf("a table could not be saved (%w): free some disk space or mend the folder", err))
		return invitation.Busy
	}
	t.KeptTable = next
	t.match = w.serve(next)
	if !slices.Contains(w.tables, t) {
		w.tables = append(w.tables, t)
	}
	return ""
}

// save writes the table last, so that one with an opening always has its match.
func (w *Witness) save(t store.KeptTable) error {
	if t.Opening != nil {
		saved := w.Folder.Match(t)
		err := errors.Join(
			w.Folder.ForgetMatch(t), // of an earlier try, which nobody was told of
			saved.Create(t.Opening),
			saved.SaveRecord(table.Record{Opening: t.Opening}))
		if err != nil {
			return err
		}
	}
	return w.Folder.SaveTable(t)
}
