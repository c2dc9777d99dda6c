package protocol

import (
	"bytes"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Output is the work that a replica leaves to its caller, to be done in the
// order of the fields. If storing fails, nothing may be sent or shown, and the
// replica must be given up.
type Output struct {
	// Spare is the new content of the spare copy, to be synced, if not nil: see Signed.
	Spare []byte
	// Mended says that the file about to be replaced is a damaged one.
	Mended bool
	// ShowsDrop says that it holds the drop by which others went on without us, and
	// that the new one does not. That is evidence, and worth keeping aside.
	ShowsDrop bool
	// Replace is the new content of the chain file, to be put in place atomically.
	Replace []byte
	// Append is to be added to the chain file and synced.
	Append []byte
	// Signed are stored lines that our own seats signed, each given once. A
	// spare copy of them, for [RestoreWithSpare], makes up for the one thing that
	// others cannot be trusted to give back.
	Signed []byte
	// Broadcast is for every other seat, if not nil.
	Broadcast *Message
	Replies   []Reply
	// Wake is when to call Flush again if nothing else happens, or zero for never.
	Wake time.Time
}

// Reply is a message for one neighbour.
type Reply struct {
	To      chain.Key
	Message Message
}

// delivery decides when receipts and resends go out. While a match moves there
// are none; when everyone holds the same there are none either.
type delivery struct {
	receipts [chain.MaxPlayers]*Position // the latest from each seat
	requests []*request
	toPass   [chain.MaxPlayers]*Receipt // those of them that a witness has a signature of
	absent   Seats

	moved, urgent, answerWanted, mended, showsDrop bool

	due      time.Time // of the next receipt
	delay    time.Duration
	asking   bool // whether that receipt asks for others in return
	lastSent time.Time
}

// request is a neighbour's latest position, until it has been served.
type request struct {
	from         chain.Key
	position     *Position
	lastPosition *Position
	gap          time.Duration
	notBefore    time.Time
}

func (d *delivery) progress() { d.moved = true }

func (d *delivery) request(from chain.Key, p *Position) {
	i := slices.IndexFunc(d.requests, func(q *request) bool { return q.from == from })
	if i < 0 {
		i = len(d.requests)
		d.requests = append(d.requests, &request{from: from})
	}
	d.requests[i].position = p
}

// Prod makes the next Flush send a receipt and ask for everyone's. Call it when
// a link comes up.
func (r *Replica) Prod() { r.delivery.urgent = true }

// Flush returns what is to be stored and sent as of now.
func (r *Replica) Flush(now time.Time) Output {
	var out Output
	var m Message
	withheld := r.withheld()
	for _, e := range r.unsent {
		// Receipts fetch what does not fit. An entry whose step has since closed
		// another way is not in the file, and so must not leave.
		if len(m.Entries) < MaxBatch && r.holdsEntry(e.Step, e.ID()) && !holds(withheld, e.ID()) {
			m.Entries = append(m.Entries, e.Entry)
		}
	}
	r.unsent = nil
	if witness := r.goesThrough(); witness != 0 && len(m.Entries) > 0 {
		out.Replies = []Reply{{r.match.Opening.Witness.Key, m}}
		m = Message{}
	}
	m.Receipt = r.dueReceipt(now, len(m.Entries) > 0)
	if m.Receipt != nil {
		m.Proof = r.fault.Entries()
		m.Passed = r.toPassOn()
	}
	if len(m.Entries) > 0 || m.Receipt != nil {
		out.Broadcast = &m
	}

	out.Wake = r.delivery.due
	if r.delivery.answerWanted {
		out.Wake = earlier(out.Wake, r.delivery.lastSent.Add(minReceiptGap))
	}
	for _, q := range r.delivery.requests {
		if reply, ok := r.serve(q, now); ok {
			out.Replies = append(out.Replies, reply)
		}
		if q.position != nil {
			out.Wake = earlier(out.Wake, q.notBefore)
		}
	}
	r.save(&out)
	return out
}

// save adds what must be stored before out is sent and the standing shown.
// Others' entries in a step that is still open wait to share the sync that
// closing it needs; at the latest, the receipt for them brings them to disk.
func (r *Replica) save(out *Output) {
	gathering := r.match.State.Step == r.savedStep && r.open.owing() != 0 && !r.rewrite
	if r.repair != nil || gathering && out.Broadcast == nil && out.Replies == nil {
		return
	}
	if r.rewrite {
		out.Replace = r.format()
		out.Mended = r.delivery.mended
		out.ShowsDrop = r.delivery.showsDrop
	} else {
		out.Append = chain.Append(nil, r.unstored...)
	}
	r.spare.save(out)
	if r.match.State.Phase == Sealed {
		out.Signed = nil // nothing can be signed twice any more
	}
	r.unstored = nil
	r.savedStep = r.match.State.Step
	r.rewrite = false
	r.delivery.mended = false
	r.delivery.showsDrop = false
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

// format gives the whole file: the closed steps, the open one, and any evidence.
func (r *Replica) format() []byte {
	file := chain.Append(r.match.Format(), r.open.entries...)
	if r.ouster != nil {
		file = chain.Append(file, r.ouster.Entries...)
	}
	if r.fault != nil {
		for _, e := range r.fault.Proof {
			if !r.holdsEntry(e.Step, e.ID()) {
				file = chain.Append(file, e)
			}
		}
	}
	return file
}

// dueReceipt gives one if it is time. An answer does not wait when entries go out anyway.
func (r *Replica) dueReceipt(now time.Time, withEntries bool) *Receipt {
	d := &r.delivery
	if d.urgent {
		d.due = now
		d.delay = firstReceiptDelay
		d.asking = true
	} else if d.moved {
		d.due = now.Add(firstReceiptDelay)
		d.delay = firstReceiptDelay
		d.asking = false
	}
	d.urgent = false
	d.moved = false

	var ask Seats
	send := d.answerWanted && (withEntries || !now.Before(d.lastSent.Add(minReceiptGap)))
	if !d.due.IsZero() && !now.Before(d.due) {
		missing := (r.unacknowledged() | r.untold() | r.unanswered()) &^ d.absent
		send = send || missing != 0 || d.delay == firstReceiptDelay
		if d.asking {
			ask = missing
		}
		d.due = now.Add(d.delay)
		d.delay = min(2*d.delay, maxReceiptDelay)
		d.asking = true
		if missing == 0 || r.ousted() && r.unanswered() == 0 {
			d.due = time.Time{}
		}
	}
	if !send {
		return nil
	}
	d.lastSent = now
	d.answerWanted = false
	receipt := &Receipt{Position: *r.position(), Ask: ask}
	receipt.Fresh = r.freshness(&receipt.Position)
	if r.repair == nil {
		receipt.Signers = r.signAsEachSeat(func(seat int) []byte { return receipt.text(r.match.Opening.ID(), seat) })
	}
	return receipt
}

// position leaves out what is withheld, so that the others send whatever they hold in its place.
func (r *Replica) position() *Position {
	s := r.match.State
	withheld := r.withheld()
	if len(withheld) > 0 {
		s = r.match.stateAt(withheld[0].Step)
	}
	p := &Position{Step: s.Step, Head: s.Head, Stopped: r.fault != nil || r.ousted()}
	for _, e := range r.entriesOf(s.Step) {
		if !holds(withheld, e.ID()) {
			p.IDs = append(p.IDs, e.ID())
		}
	}
	slices.SortFunc(p.IDs, compareIDs)
	return p
}

func compareIDs(a, b chain.Hash) int { return bytes.Compare(a[:], b[:]) }

// unacknowledged are the other seats whose latest receipt differs from ours. A witness
// answers for all players, and once the match is sealed they can do without its answer.
func (r *Replica) unacknowledged() (seats Seats) {
	if r.mine == 0 {
		return 0
	}
	ours := r.position()
	for _, seat := range (r.match.State.Signing() &^ r.mine).List() {
		theirs := r.delivery.receipts[seat]
		acknowledged := ours.equal(theirs) && r.repair == nil
		if r.fault != nil {
			acknowledged = seat == r.fault.Seat || theirs != nil && theirs.Stopped
		}
		if !acknowledged {
			seats |= SeatsOf(seat)
		}
	}
	if s := r.match.State; s.Phase == Sealed && seats == s.Witness {
		return 0
	}
	return seats & r.vouching(0)
}

// untold are the dropped seats that may not know it yet. One that missed the
// drop sees nothing amiss, and would never ask.
func (r *Replica) untold() (seats Seats) {
	for _, seat := range r.match.State.out().List() {
		if theirs := r.delivery.receipts[seat]; r.mine != 0 && (theirs == nil || !theirs.Stopped) {
			seats |= SeatsOf(seat)
		}
	}
	return seats
}

// unanswered are the seats that have yet to answer our challenge, where that is still of use.
func (r *Replica) unanswered() Seats {
	switch {
	case r.fault != nil:
		return 0
	case r.ousted():
		return r.UnheardWithout(r.droppers())
	}
	return r.UnheardWithout(0) | r.UnheardWithout(r.match.State.Witness)
}
