package protocol

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// space holds every state that one machine can be in during a search, each once. The
// real replica works out each step between two of them once, and that is remembered.
type space struct {
	t       *testing.T
	opening *chain.Opening
	horizon int // the first step in which nobody chooses a move
	inOrder bool

	locals   map[[sha256.Size]byte]*local
	messages map[string]*message
	folders  map[string]*folder
	entries  []chain.Entry // all that were ever signed, each with a bit in an entrySet
}

// local is one machine between two inputs.
type local struct {
	seat    int
	replica *Replica
	folder  *folder
	life    int // how often it has been started
	asked   int // how many challenges it has made in this life

	receipt *message
	sent    []*message // in this life; each may arrive at any time, and any number of times
	holds   entrySet
	others  entrySet // those of them that it has not signed
	steps   map[input]transition
}

type message struct {
	Message
	from      int
	toWitness bool // and to nobody else
}

// input is one thing that can happen to a machine.
type input struct {
	message  *message
	move     chain.Type
	drop     Seats
	lostLink Seats
	start    *folder
	careless bool // it starts as a program that signs without listening
}

type transition struct {
	to    *local
	reply *message
}

type entrySet [4]uint64

func (s *entrySet) add(bit int)     { s[bit/64] |= 1 << (bit % 64) }
func (s entrySet) has(bit int) bool { return s[bit/64]&(1<<(bit%64)) != 0 }

func (s entrySet) with(other entrySet) entrySet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

// newSpace gives machines that are in touch, and of which one has rolled once.
func newSpace(t *testing.T, b bounds) (*space, []*local) {
	open := openMatch
	if b.witness {
		open = openWitnessed
	}
	h := handsAt(t, open(Yahtzee{}, b.seats, 1))
	roller, _ := h.bystanders()
	h.must(h.replicas[roller].Play(3, Move{Type: chain.Roll}))
	for _, from := range slices.Repeat(h.replicas[0].match.State.Signing().List(), 2) {
		h.deliver(h.flush(from), h.replicas...)
	}
	h.meet()
	s := &space{
		t: t, opening: h.opening, horizon: h.replicas[0].match.State.Step + b.steps, inOrder: b.inOrder,
		locals: map[[sha256.Size]byte]*local{}, messages: map[string]*message{}, folders: map[string]*folder{},
	}
	var all []*local
	for seat, r := range h.replicas {
		r.spare.kept = true
		l, _ := s.settle(&local{seat: seat, replica: r, folder: &folder{h.files[seat], formatSpare(r.spare.entries)}}, chain.Nonce{})
		all = append(all, l)
	}
	return s, all
}

// step gives what an input leads to. One that is refused changes nothing.
func (s *space) step(l *local, in input) transition {
	if known, found := l.steps[in]; found {
		return known
	}
	next := &local{seat: l.seat, replica: clone(l.replica), folder: l.folder, life: l.life, asked: l.asked, sent: slices.Clone(l.sent)}
	r := next.replica
	var err error
	switch {
	case in.message != nil:
		err = r.Receive(s.opening.At(in.message.from).Key, in.message.Message)
	case in.move != "":
		_ = r.Play(r.match.State.Step, firstMoveOf(in.move, r.match.State)) // refused out of turn or out of touch
	case in.drop != 0:
		_ = r.Drop(in.drop) // the same
	case in.lostLink != 0:
		r.LoseTouch(in.lostLink)
	default:
		next.folder, next.life, next.asked, next.sent = in.start, l.life+1, 0, nil
		next.replica, err = RestoreWithSpare(s.opening, in.start.disk, in.start.spare, r.keys[l.seat])
		if err == nil && in.careless {
			next.replica.touch.with = next.replica.match.State.Signing()
			next.replica.advance()
		}
	}
	if err != nil {
		s.t.Fatal(err)
	}
	var t transition
	t.to, t.reply = s.settle(next, l.replica.touch.challenge)
	l.steps[in] = t
	return t
}

func firstMoveOf(kind chain.Type, s *State) Move {
	return Move{Type: kind, Box: rules.Box(s.Game.Played(s.Turn))}
}

// settle flushes as if much time had passed, and gives the one local that is like l.
func (s *space) settle(l *local, oldChallenge chain.Nonce) (_ *local, reply *message) {
	r := l.replica
	if r.touch.challenge != oldChallenge {
		l.asked++
		r.touch.challenge = chain.Nonce{1, byte(l.seat), byte(l.life), byte(l.asked)} // as new as a random one
	}
	r.Prod()
	requests := r.delivery.requests
	r.delivery.requests = nil
	out := r.Flush(time.Unix(1, 0))
	for _, q := range requests {
		if answer, ok := r.serve(q, time.Unix(1, 0)); ok {
			reply = s.message(l.seat, answer.Message, false)
		}
	}
	r.delivery = delivery{receipts: r.delivery.receipts, toPass: r.delivery.toPass}
	if len(out.Spare)+len(out.Replace)+len(out.Append)+len(out.Signed) > 0 {
		l.folder = s.store(*l.folder, out)
	}
	l.receipt = s.message(l.seat, Message{Receipt: out.Broadcast.Receipt, Proof: out.Broadcast.Proof, Passed: out.Broadcast.Passed}, false)
	entries, toWitness := out.Broadcast.Entries, out.Replies != nil
	if toWitness {
		entries = out.Replies[0].Message.Entries
	}
	for _, e := range entries {
		if m := s.message(l.seat, Message{Entries: []chain.Entry{e}}, toWitness); !s.inOrder && !slices.Contains(l.sent, m) {
			l.sent = append(l.sent, m)
		}
	}
	print := l.fingerprint()
	if s.locals[print] == nil {
		s.locals[print], l.steps = l, map[input]transition{}
		for _, e := range heldBy(r) {
			if l.holds.add(s.bitOf(e.Entry)); e.Seat != l.seat {
				l.others.add(s.bitOf(e.Entry))
			}
		}
	}
	return s.locals[print], reply
}

func (s *space) store(f folder, out Output) *folder {
	if out.Spare != nil {
		f.spare = out.Spare
	}
	if out.Replace != nil {
		f.disk = out.Replace
	}
	f = folder{slices.Concat(f.disk, out.Append), slices.Concat(f.spare, out.Signed)}
	key := sortedLines(f.disk) + "|" + sortedLines(f.spare) // their order means nothing
	if s.folders[key] == nil {
		s.folders[key] = &f
	}
	return s.folders[key]
}

func sortedLines(file []byte) string {
	return string(bytes.Join(slices.SortedFunc(bytes.Lines(file), bytes.Compare), nil))
}

func (s *space) message(from int, m Message, toWitness bool) *message {
	key := strconv.AppendBool([]byte{byte(from)}, toWitness)
	for _, passed := range m.Passed {
		key = append(key, passed.Signers[0].Sig[:]...)
	}
	for _, e := range slices.Concat(m.Entries, m.Proof) {
		key = append(key, e.Sig[:]...)
	}
	if r := m.Receipt; r != nil {
		key = append(key, r.Fresh.text(chain.Hash{}, from, &r.Position)...)
	}
	if s.messages[string(key)] == nil {
		s.messages[string(key)] = &message{m, from, toWitness}
	}
	return s.messages[string(key)]
}

func (s *space) bitOf(e chain.Entry) int {
	bit := slices.IndexFunc(s.entries, func(known chain.Entry) bool { return known.Sig == e.Sig })
	if bit < 0 {
		bit, s.entries = len(s.entries), append(s.entries, e)
	}
	return bit
}

// heldBy lists every entry that a replica has, in its chain or not.
func heldBy(r *Replica) []chain.Signed {
	entries := slices.Concat(r.entriesBetween(1, r.match.State.Step), slices.Concat(r.early[:]...), slices.Concat(r.against[:]...))
	if r.ouster != nil {
		entries = append(entries, r.ouster.Entries...)
	}
	return entries
}

// fingerprint is the same for two machines that would behave alike from here on. Of the
// others' receipts it leaves out what only decides when to send one of our own.
func (l *local) fingerprint() [sha256.Size]byte {
	r := l.replica
	b := fmt.Appendf(nil, "%d %d %p %p %d", l.seat, l.life, l.folder, l.receipt, r.touch.with)
	b = slices.Concat(b, r.match.State.Head[:], r.doubted[:], r.touch.challenge[:])
	var ids []chain.Hash
	for _, m := range l.sent {
		ids = append(ids, chain.Hash(m.Entries[0].Sig[:]))
	}
	for _, e := range slices.Concat(slices.Concat(r.early[:]...), slices.Concat(r.against[:]...)) {
		ids = append(ids, e.ID())
	}
	b = appendSorted(b, ids)
	for seat := range r.match.Opening.Seats() {
		b = append(b, r.touch.heard[seat][:]...)
		if p := r.delivery.receipts[seat]; p != nil {
			b = append(strconv.AppendBool(b, p.Stopped), p.Head[:]...)
			b = appendSorted(b, slices.DeleteFunc(slices.Clone(p.IDs), func(id chain.Hash) bool { return !r.spare.has(id) }))
		}
		if a := r.touch.answers[seat]; a != nil {
			b = appendSorted(append(b, a.text(chain.Hash{}, seat)...), a.unseen)
		}
	}
	return sha256.Sum256(b)
}

func appendSorted(b []byte, ids []chain.Hash) []byte {
	for _, id := range slices.SortedFunc(slices.Values(ids), compareIDs) {
		b = append(b, id[:]...)
	}
	return append(b, '|')
}

// clone copies all that a flushed replica may change.
func clone(r *Replica) *Replica {
	c := *r
	c.match.Steps, c.open.entries, c.spare.entries = slices.Clip(c.match.Steps), slices.Clip(c.open.entries), slices.Clip(c.spare.entries)
	for seat := range chain.MaxPlayers {
		c.early[seat], c.against[seat] = slices.Clone(c.early[seat]), slices.Clone(c.against[seat])
		if a := c.touch.answers[seat]; a != nil {
			c.touch.answers[seat] = &answer{a.Position, slices.Clone(a.unseen)}
		}
	}
	if r.repair != nil {
		panic("no file is damaged in a search")
	}
	return &c
}

// A field that clone and fingerprint do not know would hide states from the search.
func TestTheSearchKnowsEveryPartOfAReplica(t *testing.T) {
	const known = "match open keys mine early against fault ouster repair touch spare withdrawn doubted " +
		"unstored savedStep rewrite unsent delivery with answers challenge heard echoing"
	var fields []string
	for _, part := range []reflect.Type{reflect.TypeFor[Replica](), reflect.TypeFor[touch]()} {
		for field := range part.Fields() {
			fields = append(fields, field.Name)
		}
	}
	if got := strings.Join(fields, " "); got != known {
		t.Errorf("a replica has: %s", got)
	}
}
