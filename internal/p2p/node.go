// Package p2p moves bytes between players over libp2p. It knows no game.
//
// A [Node] is a libp2p host whose identity is the player's key, so a peer is
// named by a [chain.Key]. Strangers can reach only its door, where the lobby
// talks to them over a [Conn]. Those at one table form a [Mesh].
package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"
	"sync"
	"time"

	ipfslog "github.com/ipfs/go-log/v2"
	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/gologshim"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/x/rate"
	ma "github.com/multiformats/go-multiaddr"
	"go.uber.org/zap/zapcore"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Config says where a node listens and how far it reaches.
type Config struct {
	Listen []string // multiaddrs; by default, every interface
	Port   int      // preferred, where Listen leaves the port open
	NoLAN  bool     // no mDNS
	Reach
	Bootstrap []string // for Online; by default, libp2p's public peers
}

// Check says what is wrong with the addresses in c, if anything.
func (c Config) Check() error {
	for _, text := range c.Listen {
		if err := checkListen(text); err != nil {
			return err
		}
	}
	if _, err := parseRelay(c.Relay); c.Relay != "" && err != nil {
		return err
	}
	_, err := c.bootstrapPeers()
	return err
}

// Node is one player's presence on the network.
type Node struct {
	host   host.Host
	key    chain.Key
	config Config
	port   int
	born   time.Time
	book   *book
	relay  peer.AddrInfo // the group's own, if any
	dht    *dht.IpfsDHT  // if online

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu        sync.Mutex
	mesh      *Mesh
	notices   map[string]string        // by topic
	circuits  map[peer.ID]ma.Multiaddr // our address at each relay that holds a place for us
	punchable bool                     // the hole puncher has had its time to start
}

// LogTo sends all that libp2p and the libraries under it would print to
// handler, so that nothing writes over a screen.
func LogTo(handler slog.Handler) {
	gologshim.SetDefaultHandler(handler)
	log.SetOutput(slog.NewLogLogger(handler, slog.LevelInfo).Writer())
	ipfslog.SetPrimaryCore(zapcore.NewNopCore()) // the DHT's, which takes no handler
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
}

// Start opens a node. It contacts nothing outside the LAN unless config says so.
func Start(key ed25519.PrivateKey, config Config) (*Node, error) {
	n, err := startNear(key, config)
	if err != nil {
		return nil, err
	}
	if err := n.goFar(); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

// startNear opens a node that does not reach beyond the LAN yet.
func startNear(key ed25519.PrivateKey, config Config) (*Node, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	n, defaults := newNode(key, config), everywhere
	if config.Far() {
		defaults = everywhereFar
	}
	if err := n.bind(key, config.Listen, defaults, n.options()...); err != nil {
		return nil, err
	}
	n.host.SetStreamHandler(meshProtocol, n.acceptLink)
	n.tasks.Go(n.watchLAN)
	return n, nil
}

func newNode(key ed25519.PrivateKey, config Config) *Node {
	n := &Node{key: chain.KeyOf(key), config: config, born: time.Now(), book: newBook(), notices: map[string]string{}, circuits: map[peer.ID]ma.Multiaddr{}}
	n.relay, _ = parseRelay(config.Relay) // zero if there is none
	return n
}

// bind gives the node a host that listens.
func (n *Node) bind(key ed25519.PrivateKey, given, defaults []string, options ...libp2p.Option) (err error) {
	if n.host, err = newHost(key, options...); err != nil {
		return err
	}
	if n.port, err = listen(n.host, given, defaults, n.config.Port); err != nil {
		return errors.Join(err, n.host.Close())
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	return nil
}

// newHost makes a host that does not listen yet.
func newHost(key ed25519.PrivateKey, options ...libp2p.Option) (host.Host, error) {
	identity, err := crypto.UnmarshalEd25519PrivateKey(key)
	if err != nil {
		return nil, err
	}
	resources, err := newResourceManager()
	if err != nil {
		return nil, err
	}
	return libp2p.New(append([]libp2p.Option{
		libp2p.Identity(identity),
		libp2p.NoListenAddrs,
		libp2p.Transport(quic.NewTransport),
		libp2p.Security(noise.ID, noise.New),
		libp2p.ResourceManager(resources),
		libp2p.UserAgent("crypto-yahtzee"),
		libp2p.DisableMetrics(),
		// Failed dials to an absent friend must not count against a whole transport.
		libp2p.UDPBlackHoleSuccessCounter(nil),
		libp2p.IPv6BlackHoleSuccessCounter(nil),
	}, options...)...)
}

func newResourceManager() (network.ResourceManager, error) {
	const (
		memoryBytes = 256 << 20
		descriptors = 512
		ipv4Address = 32
		ipv6Home    = 56
	)
	limits := rcmgr.DefaultLimits
	libp2p.SetDefaultServiceLimits(&limits)
	perAddress := rate.Limit{RPS: connsPerAddressPerSecond, Burst: maxConnsPerAddress}
	return rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(limits.Scale(memoryBytes, descriptors)),
		rcmgr.WithMetricsDisabled(),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: ipv4Address, ConnCount: maxConnsPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: ipv6Home, ConnCount: maxConnsPerAddress}}),
		rcmgr.WithConnRateLimiters(&rate.Limiter{SubnetRateLimiter: rate.SubnetLimiter{
			IPv4SubnetLimits: []rate.SubnetLimit{{PrefixLength: ipv4Address, Limit: perAddress}},
			IPv6SubnetLimits: []rate.SubnetLimit{{PrefixLength: ipv6Home, Limit: perAddress}},
		}}))
}

// Close ends the node and every goroutine of it. Close its mesh first.
func (n *Node) Close() error {
	n.mu.Lock()
	n.stop()
	n.mu.Unlock()
	n.tasks.Wait()
	if n.dht != nil {
		_ = n.dht.Close() // a client has nothing to save
	}
	return n.host.Close()
}

// Port is the port that the node picked, for asking for it again next time.
func (n *Node) Port() int { return n.port }

// open gives a stream to a peer, and dials its known addresses if need be.
func (n *Node) open(ctx context.Context, key chain.Key, id protocol.ID) (network.Stream, error) {
	return n.stream(ctx, peer.AddrInfo{ID: peerID(key), Addrs: n.routes(key)}, id)
}

func (n *Node) stream(ctx context.Context, info peer.AddrInfo, id protocol.ID) (network.Stream, error) {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(ctx, string(id)), n.dialLimit())
	defer cancel()
	if err := n.connect(ctx, info); err != nil {
		return nil, fmt.Errorf("no answer: %w", err)
	}
	return n.host.NewStream(ctx, info.ID, id)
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
