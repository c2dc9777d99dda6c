// Package p2p moves bytes between players over libp2p, and knows no game: a host
// whose identity is the player's key, discovery on the LAN and beyond, a door for
// strangers, a mesh for each table, and a relay for a group to run.
//
// It serves the yahtzee command. What it gives is described in internal/peernet.
package p2p

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	ipfslog "github.com/ipfs/go-log/v2"
	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/gologshim"
	"github.com/libp2p/go-libp2p/p2p/host/observedaddrs"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	ma "github.com/multiformats/go-multiaddr"
	"go.uber.org/zap/zapcore"
	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Check says what is wrong with the addresses in c, if anything.
func Check(c peernet.Config) error {
	for _, text := range c.Listen {
		if err := checkListen(text); err != nil {
			return err
		}
	}
	if _, err := parseRelay(c.Relay); c.Relay != "" && err != nil {
		return err
	}
	if addr, err := ma.NewMultiaddr(c.Address); c.Address != "" && (err != nil || !isTCP(addr)) {
		return fmt.Errorf("%.100q is no address of a forwarded port", c.Address)
	}
	_, err := bootstrapPeers(c.Bootstrap)
	return err
}

// node is a [peernet.Node].
type node struct {
	host     basicHost
	handlers *handlers
	private  ed25519.PrivateKey
	key      chain.Key
	life     string // tells this run from an earlier one with our key
	peernet.Config
	port        int
	besidePorts []ma.Multiaddr // on which we listen for the sake of earlier runs, and tell nobody
	redials     *rate.Limiter  // of addresses, by all patient meshes together
	book        *book
	notices

	nets        atomic.Pointer[networks]
	netsChanged chan struct{}

	// Beyond the LAN.
	far     bool // for our own table, or for any match beside it
	online  bool // the same
	public  *publicNetwork
	relays  *relays
	seenAs  *observedaddrs.Manager
	puncher *holepunch.Service

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu     sync.Mutex
	meshes map[chain.Hash]*mesh // by name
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
func Start(key ed25519.PrivateKey, config peernet.Config) (peernet.Node, error) {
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
func startNear(key ed25519.PrivateKey, config peernet.Config) (*node, error) {
	if err := Check(config); err != nil {
		return nil, err
	}
	n := newNode(key, config)
	defaults := everywhere
	if n.far {
		defaults = everywhereFar
	}
	options, err := n.playerOptions()
	if err != nil {
		return nil, err
	}
	listen := config.Listen
	if config.Address != "" && len(listen) == 0 {
		listen = forwardedTo(config.Address)
	}
	if err := n.bind(listen, defaults, options...); err != nil {
		return nil, err
	}
	n.listenBeside()
	n.handlers.set(meshProtocol, n.acceptLink)
	n.tasks.Go(n.followNetworks)
	if !config.NoLAN {
		n.tasks.Go(lan{n}.watch)
	}
	return n, nil
}

func newNode(key ed25519.PrivateKey, config peernet.Config) *node {
	n := &node{
		private:     key,
		key:         chain.KeyOf(key),
		Config:      config,
		book:        newBook(),
		netsChanged: make(chan struct{}, 1),
		life:        rand.Text(),
		meshes:      map[chain.Hash]*mesh{},
		redials:     rate.NewLimiter(patientDialsPerSecond, patientDialBurst),
	}
	n.latest = map[Topic]Finding{}
	n.public = &publicNetwork{node: n}
	n.relays = &relays{node: n, groups: map[string]peer.AddrInfo{}, held: map[peer.ID]ways{}}
	n.nets.Store(new(readNetworks()))
	for _, place := range append([]peernet.Place{{Reach: config.Reach}}, config.Beside...) {
		n.far = n.far || place.Far()
		n.online = n.online || place.Online
		if relay, err := parseRelay(place.Relay); err == nil { // most have none
			n.relays.groups[place.Relay] = relay
		}
	}
	return n
}

// bind gives the node a host that listens.
func (n *node) bind(given, defaults []string, options ...libp2p.Option) (err error) {
	if n.host, err = newHost(n.private, options...); err != nil {
		return err
	}
	n.handlers = newHandlers(n.host)
	if n.port, err = listen(n.host, given, defaults, n.Config.Port); err != nil {
		return errors.Join(err, n.host.Close())
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	return nil
}

// Close leaves behind, with an error, what a library has not let go of within shutdownLimit.
func (n *node) Close() error {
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

func (n *node) shutDown() (err error) {
	if n.puncher != nil {
		err = errors.Join(n.puncher.Close(), n.seenAs.Close())
	}
	n.tasks.Wait()
	if n.public.dht != nil {
		err = errors.Join(err, n.public.dht.Close())
	}
	return errors.Join(err, n.host.Close())
}

func (n *node) Port() int { return n.port }

// enter counts a goroutine among the node's tasks, unless the node is closing.
func (n *node) enter() bool { return n.admit(n.ctx, &n.tasks) }

// admit adds to tasks only before ctx ends, which happens under the same lock.
func (n *node) admit(ctx context.Context, tasks *sync.WaitGroup) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	tasks.Add(1)
	return true
}

// during runs a task until ctx or the node ends.
func (n *node) during(ctx context.Context, task func(context.Context)) {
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
