package p2p

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// basicHost is what libp2p.New gives.
type basicHost interface {
	host.Host
	IDService() identify.IDService
	AllAddrs() []ma.Multiaddr
}

// newHost makes a host that does not listen yet.
func newHost(key ed25519.PrivateKey, options ...libp2p.Option) (basicHost, error) {
	identity, err := crypto.UnmarshalEd25519PrivateKey(key)
	if err != nil {
		return nil, err
	}
	resources, err := newResourceManager()
	if err != nil {
		return nil, err
	}
	h, err := libp2p.New(append([]libp2p.Option{
		libp2p.Identity(identity),
		libp2p.NoListenAddrs,
		libp2p.Transport(quic.NewTransport),
		libp2p.Security(noise.ID, noise.New),
		libp2p.ResourceManager(resources),
		libp2p.UserAgent("go-libp2p"),
		libp2p.DisableMetrics(),
		// Failed dials to an absent friend must not count against a whole transport.
		libp2p.UDPBlackHoleSuccessCounter(nil),
		libp2p.IPv6BlackHoleSuccessCounter(nil),
	}, options...)...)
	if err != nil {
		return nil, err
	}
	basic, ok := h.(basicHost)
	if !ok {
		return nil, errors.Join(fmt.Errorf("libp2p made a %T", h), h.Close())
	}
	return basic, nil
}

// playerOptions make the host of a player, as opposed to a relay.
func (n *node) playerOptions() ([]libp2p.Option, error) {
	trimmer, err := newTrimmer()
	options := []libp2p.Option{
		libp2p.ConnectionManager(trimmer),
		libp2p.ConnectionGater(gate{n}),
		libp2p.SwarmOpts(swarm.WithDialRanker(n.rankDials), swarm.WithDialTimeoutLocal(dialLimit)),
		// A DHT server gives the addresses that it was told to anyone who asks for
		// our key, and that key is in every chain file.
		libp2p.AddrsFactory(func([]ma.Multiaddr) []ma.Multiaddr { return nil }),
		libp2p.DisableIdentifyAddressDiscovery(),
	}
	if !n.far {
		return append(options, libp2p.Transport(newCableTCP, tcp.DisableReuseport()),
			libp2p.DisableRelay(), libp2p.MultiaddrResolver(noNames{})), err
	}
	if n.online {
		options = append(options, libp2p.NATPortMap())
	}
	return append(options, libp2p.Transport(newCableTCP), libp2p.EnableRelay()), err
}

const protocolPrefix = "/crypto-yahtzee/"

// handlers serve our protocols without listing them. libp2p tells every peer
// the names of its handlers, so all of ours stand behind the one for ping.
type handlers struct {
	mu   sync.Mutex
	byID map[protocol.ID]network.StreamHandler
}

func newHandlers(h host.Host) *handlers {
	hs := &handlers{byID: map[protocol.ID]network.StreamHandler{ping.ID: (&ping.PingService{Host: h}).PingHandler}}
	// Agreeing to any name of ours keeps a stranger from testing for a match's.
	h.SetStreamHandlerMatch(ping.ID, func(id protocol.ID) bool {
		return id == ping.ID || strings.HasPrefix(string(id), protocolPrefix)
	}, hs.serve)
	return hs
}

func (hs *handlers) serve(s network.Stream) {
	hs.mu.Lock()
	handler := hs.byID[s.Protocol()]
	hs.mu.Unlock()
	if handler == nil {
		_ = s.Reset() // there is nobody to tell of a failure to hang up
		return
	}
	handler(s)
}

func (hs *handlers) set(id protocol.ID, handler network.StreamHandler) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.byID[id] = handler
}

func (hs *handlers) remove(id protocol.ID) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	delete(hs.byID, id)
}

func peerID(key chain.Key) peer.ID {
	public, err := crypto.UnmarshalEd25519PublicKey(key[:])
	if err != nil {
		panic(err) // only for a key of the wrong length
	}
	id, _ := peer.IDFromPublicKey(public)
	return id
}

// keyOf fails for a peer whose identity is not an Ed25519 key.
func keyOf(id peer.ID) (chain.Key, bool) {
	public, err := id.ExtractPublicKey()
	if err != nil || public.Type() != crypto.Ed25519 {
		return chain.Key{}, false
	}
	raw, err := public.Raw()
	return chain.Key(raw), err == nil
}
