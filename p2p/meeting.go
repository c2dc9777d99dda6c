package p2p

import (
	"context"
	"log/slog"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/libp2p/go-libp2p/core/network"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const meetProtocol = protocolPrefix + "meet/1"

// meeting is a request to a relay. An offer stands for as long as its stream, so
// the relay keeps nothing that a restart could lose or a stranger pile up.
type meeting struct {
	Offer chain.Hash `json:"offer,omitzero"`
	Seek  chain.Hash `json:"seek,omitzero"`
}

// met answers each request with the peers that offer what it seeks.
type met struct {
	Peers []chain.Key `json:"peers"`
}

type meetingPlace struct {
	mu     sync.Mutex
	offers map[*conn]chain.Hash
}

func (p *meetingPlace) serve(c *conn) {
	defer p.meet(c, meeting{})
	for {
		var m meeting
		if data, err := c.Receive(); err != nil || json.Unmarshal(data, &m) != nil {
			return
		}
		answer, _ := json.Marshal(p.meet(c, m))
		c.Send(answer)
	}
}

func (p *meetingPlace) meet(c *conn, m meeting) (found met) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.offers, c)
	if !m.Offer.IsZero() {
		p.offers[c] = m.Offer
	}
	for other, point := range p.offers {
		if point == m.Seek && len(found.Peers) < maxProviders {
			found.Peers = append(found.Peers, other.peer)
		}
	}
	return found
}

// meetAtRelay keeps a request standing at the group's relay until ctx ends.
func (r *relays) meetAtRelay(ctx context.Context, m meeting) {
	for ; ctx.Err() == nil; pause(ctx, maxRedial, nil) {
		s, err := r.openMeeting(ctx)
		if err != nil {
			slog.Debug("no meeting point", "err", err)
			continue
		}
		c := r.newConn(s, chain.Key{}, maxDoorFrame, newBudget(doorBytesPerSecond))
		stop := context.AfterFunc(ctx, c.Close)
		r.converse(ctx, c, m)
		stop()
		c.Finish()
	}
}

func (r *relays) openMeeting(ctx context.Context) (network.Stream, error) {
	if err := r.connect(ctx, r.ownRelay()); err != nil {
		return nil, err
	}
	return r.newStream(ctx, r.ownRelay().ID, meetProtocol)
}

func (r *relays) converse(ctx context.Context, c *conn, m meeting) {
	request, _ := json.Marshal(m)
	for c.Send(request); ; {
		var answer met
		if data, err := c.Receive(); err != nil || json.Unmarshal(data, &answer) != nil {
			return
		}
		if m.Seek.IsZero() {
			continue
		}
		for _, key := range answer.Peers[:min(len(answer.Peers), maxProviders)] {
			r.found(peerID(key), nil)
		}
		if pause(ctx, seekPause, nil) {
			c.Send(request)
		}
	}
}
