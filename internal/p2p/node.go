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
	"log"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	ipfslog "github.com/ipfs/go-log/v2"
	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/gologshim"
	"github.com/libp2p/go-libp2p/p2p/host/observedaddrs"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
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
	host     basicHost
	handlers *handlers
	private  ed25519.PrivateKey
	key      chain.Key
	config   Config
	port     int
	book     *book

	nets        atomic.Pointer[networks]
	netsChanged chan struct{}

	// Beyond the LAN.
	relay   peer.AddrInfo // the group's own, if any
	dht     *dht.IpfsDHT  // if online
	seenAs  *observedaddrs.Manager
	puncher *holepunch.Service
	noRelay atomic.Bool // the public network has offered none for a long time

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu       sync.Mutex
	mesh     *Mesh
	notices  map[check]Finding
	circuits map[peer.ID][numWays]ma.Multiaddr // the addresses of each relay that holds a place for us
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
	options, err := n.playerOptions()
	if err != nil {
		return nil, err
	}
	if err := n.bind(config.Listen, defaults, options...); err != nil {
		return nil, err
	}
	n.handlers.set(meshProtocol, n.acceptLink)
	n.tasks.Go(n.followNetworks)
	if !config.NoLAN {
		n.tasks.Go(n.watchLAN)
	}
	return n, nil
}

func newNode(key ed25519.PrivateKey, config Config) *Node {
	n := &Node{
		private: key, key: chain.KeyOf(key), config: config, book: newBook(), netsChanged: make(chan struct{}, 1),
		notices: map[check]Finding{}, circuits: map[peer.ID][numWays]ma.Multiaddr{},
	}
	n.nets.Store(new(readNetworks()))
	n.relay, _ = parseRelay(config.Relay) // zero if there is none
	return n
}

// bind gives the node a host that listens.
func (n *Node) bind(given, defaults []string, options ...libp2p.Option) (err error) {
	if n.host, err = newHost(n.private, options...); err != nil {
		return err
	}
	n.handlers = newHandlers(n.host)
	if n.port, err = listen(n.host, given, defaults, n.config.Port); err != nil {
		return errors.Join(err, n.host.Close())
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	return nil
}

// Close ends the node and every goroutine of it. Close its mesh first. What a
// library has not let go of within shutdownLimit is left behind, with an error.
func (n *Node) Close() error {
	n.mu.Lock()
	n.stop()
	n.mu.Unlock()
	closed := make(chan error, 1)
	go func() { closed <- n.shutDown() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(shutdownLimit):
		return errors.New("the network did not shut down in time")
	}
}

func (n *Node) shutDown() (err error) {
	if n.puncher != nil {
		err = errors.Join(n.puncher.Close(), n.seenAs.Close())
	}
	n.tasks.Wait()
	if n.dht != nil {
		err = errors.Join(err, n.dht.Close())
	}
	return errors.Join(err, n.host.Close())
}

// Port is the port that the node picked, for asking for it again next time.
func (n *Node) Port() int { return n.port }

// enter counts a goroutine among the node's tasks, unless the node is closing.
func (n *Node) enter() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.ctx.Err() != nil {
		return false
	}
	n.tasks.Add(1)
	return true
}

// during runs a task until ctx or the node ends.
func (n *Node) during(ctx context.Context, task func(context.Context)) {
	if !n.enter() {
		return
	}
	go func() {
		defer n.tasks.Done()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(n.ctx, cancel)()
		task(ctx)
	}()
}
