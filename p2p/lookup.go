package p2p

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/ipfs/go-cid"
	kbucket "github.com/libp2p/go-libp2p-kbucket"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/routing"
	ma "github.com/multiformats/go-multiaddr"
	"github.com/multiformats/go-multihash"
)

// This file lists us on the DHT, and looks others up. A walk through the DHT takes some fifty
// connections, so both walk seldom.

func contentID(point chain.Hash) cid.Cid {
	digest, _ := multihash.Encode(point[:], multihash.SHA2_256) // never fails
	return cid.NewCidV1(cid.Raw, digest)
}

// pointOf gives a meeting point, and whether it is of use just now.
type pointOf func() (chain.Hash, bool)

func always(point chain.Hash) pointOf { return func() (chain.Hash, bool) { return point, true } }

// provide keeps our current addresses in the DHT under a point.
func (p *publicNetwork) provide(ctx context.Context, wanted pointOf) {
	var (
		provided []ma.Multiaddr
		again    time.Time
	)
	defer p.clearNotice(listingCheck)
	for ; ctx.Err() == nil; pause(ctx, relayPoll, nil) {
		point, ok := wanted()
		addrs := p.dht.Host().Addrs()
		if !ok || len(addrs) == 0 || slices.EqualFunc(addrs, provided, ma.Multiaddr.Equal) && time.Now().Before(again) {
			continue
		}
		if provided == nil {
			p.progress(listingCheck, "telling the public network where we are, which can take a minute…")
		}
		// A relay that is about to come would cost a second walk.
		within(ctx, dhtPause, p.hasRelays)
		addrs = p.dht.Host().Addrs()
		query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
		err := p.dht.Provide(query, contentID(point), true)
		cancel()
		if err != nil {
			slog.Debug("not listed", "err", err)
			provided = []ma.Multiaddr{}
			p.notice(notListed)
			pause(ctx, maxDHTPause, nil)
			continue
		}
		p.clearNotice(listingCheck)
		provided = addrs
		again = time.Now().Add(reprovideEvery)
	}
}

// findProviders asks for a point again and again, ever more slowly up to maxGap.
func (p *publicNetwork) findProviders(ctx context.Context, wanted pointOf, maxGap time.Duration) {
	for ; ctx.Err() == nil; pause(ctx, p.unhurried(relayPoll), nil) {
		if point, ok := wanted(); ok && p.isInDHT() {
			w := &watch{publicNetwork: p, id: contentID(point), tag: rand.Text()}
			w.run(ctx, maxGap, func() bool {
				now, ok := wanted()
				return ok && now == point
			})
		}
	}
}

// watch waits for a listing. It walks to the few servers that are nearest to its name, where any
// listing is put, and then asks only those, over the connections that it has.
type watch struct {
	*publicNetwork
	id  cid.Cid
	tag string // by which its connections are spared

	mu      sync.Mutex
	nearest []peer.ID
}

func (w *watch) run(ctx context.Context, maxGap time.Duration, isWanted func() bool) {
	var walks sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer w.keep(func([]peer.ID) []peer.ID { return nil })
	defer walks.Wait()
	defer cancel()
	var walked time.Time
	for gap := dhtPause; ctx.Err() == nil && isWanted(); gap = min(2*gap, maxGap) {
		// One that finds nothing ends only when its dead servers do, so the asking does not wait for it.
		since := time.Since(walked)
		if answered := w.ask(ctx); since >= walkEvery || !answered && since >= maxDHTPause {
			walked = time.Now()
			walks.Go(func() { w.walk(ctx) })
		}
		if gap > maxDHTPause { // that is too long to keep a server's connection for
			w.keep(func([]peer.ID) []peer.ID { return nil })
		}
		pause(ctx, gap, nil)
	}
}

func (w *watch) walk(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, dhtQueryLimit)
	ctx, events := routing.RegisterForQueryEvents(ctx)
	go func() {
		defer cancel() // which ends the events
		for info := range w.dht.FindProvidersAsync(ctx, w.id, maxProviders) {
			w.found(info.ID, farAddrs(info.Addrs))
		}
	}()
	for e := range events {
		if e.Type == routing.PeerResponse {
			w.keep(func(nearest []peer.ID) []peer.ID { return append(nearest, e.ID) })
		}
	}
}

// keep changes the list of servers, and spares the connections to the nearest of them.
func (w *watch) keep(change func([]peer.ID) []peer.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, id := range w.nearest {
		w.host.ConnManager().Unprotect(id, w.tag)
	}
	all := slices.Compact(kbucket.SortClosestPeers(change(w.nearest), kbucket.ConvertKey(string(w.id.Hash()))))
	w.nearest = all[:min(len(all), watchedServers)]
	for _, id := range w.nearest {
		w.host.ConnManager().Protect(id, w.tag)
	}
}

// ask reports whether any server has answered. It forgets those that have not.
func (w *watch) ask(ctx context.Context) bool {
	w.mu.Lock()
	servers := slices.Clone(w.nearest)
	w.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	var answered atomic.Bool
	var asking sync.WaitGroup
	for _, server := range servers {
		asking.Go(func() {
			providers, _, err := w.messenger.GetProviders(ctx, server, w.id.Hash())
			if err != nil {
				w.keep(func(nearest []peer.ID) []peer.ID {
					return slices.DeleteFunc(nearest, func(id peer.ID) bool { return id == server })
				})
				return
			}
			answered.Store(true)
			for _, info := range providers[:min(len(providers), maxProviders)] {
				w.found(info.ID, farAddrs(info.Addrs))
			}
		})
	}
	asking.Wait()
	return answered.Load()
}
