package p2p

import (
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// book remembers where peers may be. Discovery reports a peer only once, and
// libp2p forgets addresses within minutes.
type book struct {
	mu    sync.Mutex
	pages *simplelru.LRU[chain.Key, *page]
	news  chan struct{}
}

type page struct {
	addrs   []ma.Multiaddr // the nearest first, and of equals the newest
	found   bool           // by discovery, and so perhaps a table
	edition int            // counts the news of this peer
}

func newBook() *book {
	pages, _ := simplelru.NewLRU[chain.Key, *page](maxKnownPeers, nil) // it fails only for a size below 1
	return &book{pages: pages, news: make(chan struct{})}
}

// page turns to a peer's page, which keeps it from being the next to be forgotten.
func (b *book) page(key chain.Key) *page {
	p, known := b.pages.Get(key)
	if !known {
		p = &page{}
		b.pages.Add(key, p)
	}
	return p
}

// add wakes those who wait for news, unless it is none. A full page keeps the
// addresses that are nearest to nets.
func (b *book) add(key chain.Key, addrs []ma.Multiaddr, found bool, nets networks) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.page(key)
	all := withoutRepeats(slices.Concat(addrs, p.addrs))
	nets.nearestFirst(all)
	all = all[:min(len(all), maxKnownAddrs)]
	if found || slices.ContainsFunc(all, func(a ma.Multiaddr) bool { return !ma.Contains(p.addrs, a) }) {
		p.edition++
		b.announceLocked()
	}
	p.addrs = all
	p.found = p.found || found
}

// nextNews gives a channel that is closed when a peer is worth trying again.
func (b *book) nextNews() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.news
}

// edition changes whenever one peer is worth trying again.
func (b *book) edition(key chain.Key) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.page(key).edition
}

// announce wakes whoever is waiting to try any peer again.
func (b *book) announce() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.pages.Values() {
		p.edition++
	}
	b.announceLocked()
}

func (b *book) announceLocked() {
	close(b.news)
	b.news = make(chan struct{})
}

func (b *book) addrs(key chain.Key) []ma.Multiaddr {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.page(key).addrs)
}

func (n *node) Remember(key chain.Key, addrs []string) {
	n.book.add(key, parseAddrs(addrs), false, n.networks())
}

// found notes a peer that discovery has turned up.
func (n *node) found(id peer.ID, addrs []ma.Multiaddr) {
	if key, ok := keyOf(id); ok && key != n.key {
		n.book.add(key, addrs[:min(len(addrs), maxKnownAddrs)], true, n.networks())
	}
}

func parseAddrs(texts []string) (addrs []ma.Multiaddr) {
	for _, text := range texts[:min(len(texts), maxListedAddrs)] {
		if addr, err := ma.NewMultiaddr(text); err == nil && len(text) <= maxAddrLength {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

func (n *node) AddrsOf(key chain.Key) []string {
	addrs := n.book.addrs(key)
	circuits := ma.FilterAddrs(addrs, isCircuit)
	return formatAddrs(shareRoom(maxListedAddrs, slices.DeleteFunc(addrs, isCircuit), circuits))
}

// Introduce gives the addresses of one peer that are of use to another. Private
// ones are, only if both are on our LAN: from elsewhere they would lead astray.
func (n *node) Introduce(key, to chain.Key) []string {
	near := func(key chain.Key) bool {
		return slices.ContainsFunc(n.host.Network().ConnsToPeer(peerID(key)), func(c network.Conn) bool {
			return n.networks().onLAN(c.RemoteMultiaddr())
		})
	}
	if near(key) && near(to) {
		return n.AddrsOf(key)
	}
	return formatAddrs(farAddrs(n.book.addrs(key)))
}

func (n *node) Found() (keys []chain.Key, news <-chan struct{}) {
	n.book.mu.Lock()
	defer n.book.mu.Unlock()
	for _, key := range n.book.pages.Keys() {
		if p, _ := n.book.pages.Peek(key); p.found {
			keys = append(keys, key)
		}
	}
	return keys, n.book.news
}
