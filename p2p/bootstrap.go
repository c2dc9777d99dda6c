package p2p

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/ipfs/boxo/autoconf"
	"github.com/ipfs/go-datastore"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
)

// This file is the way into the public network: the servers of last time, or else its bootstrap peers.

func bootstrapPeers(given []string) ([]peer.AddrInfo, error) {
	if len(given) == 0 {
		given = autoconf.FallbackBootstrapPeers
	}
	var addrs []ma.Multiaddr
	for _, text := range given {
		if _, err := parsePeer(text); err != nil {
			return nil, err
		}
		addrs = append(addrs, ma.StringCast(text))
	}
	return peer.AddrInfosFromP2pAddrs(addrs...)
}

// savedServers is the file in which the DHT keeps its routing table, and nothing else.
type savedServers struct {
	*datastore.NullDatastore
	path string // empty if there is none
}

// serversIn keeps a network of one's own apart, or its users would dial the public one.
func serversIn(config peernet.Config) savedServers {
	saved := savedServers{NullDatastore: datastore.NewNullDatastore()}
	name := "servers-public.json"
	if len(config.Bootstrap) > 0 {
		name = "servers-own.json"
	}
	if config.Cache != "" {
		saved.path = filepath.Join(config.Cache, name)
	}
	return saved
}

func (s savedServers) Get(context.Context, datastore.Key) ([]byte, error) {
	return disk.Read(s.path, maxSavedServersBytes)
}

func (s savedServers) Put(_ context.Context, _ datastore.Key, table []byte) error {
	if s.path == "" {
		return nil
	}
	return disk.Replace(s.path, table)
}

func (s savedServers) exist() bool {
	_, err := os.Stat(s.path)
	return err == nil
}

func (p *publicNetwork) isInDHT() bool { return p.dht.RoutingTable().Size() > 0 }

// enterDHT returns once we are in, or the node is closing. The DHT dials the servers that it has
// saved by itself, and they get the time to spare the bootstrap peers a visit.
func (p *publicNetwork) enterDHT(bootstrap []peer.AddrInfo) {
	remembers := serversIn(p.Config).exist()
	if remembers {
		within(p.ctx, serverDialLimit, p.isInDHT)
	}
	for gap := dhtPause; !p.isInDHT() && p.ctx.Err() == nil; gap = min(2*gap, maxDHTPause) {
		if err := p.bootstrap(bootstrap); err != nil {
			slog.Debug("not online", "err", err)
			p.notice(judgeBootstrap(err, remembers))
			within(p.ctx, gap, p.isInDHT)
		}
	}
	p.clearNotice(onlineCheck)
}

var errNoDHT = errors.New("no bootstrap peer answers as a server of the DHT")

// bootstrap tries the peers one shortly after another, until one has let us into the DHT.
func (p *publicNetwork) bootstrap(peers []peer.AddrInfo) error {
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	failures := make([]error, len(peers))
	var dials sync.WaitGroup
	for place, i := range rand.Perm(len(peers)) {
		dials.Go(func() {
			if !pause(ctx, time.Duration(place)*bootstrapStagger, nil) {
				return
			}
			failures[i] = p.connect(ctx, peers[i])
			if failures[i] == nil && within(ctx, silenceLimit, p.isInDHT) {
				cancel()
			} else if failures[i] == nil { // the DHT looks at a peer only when it connects
				failures[i] = p.host.Network().ClosePeer(peers[i].ID)
			}
		})
	}
	dials.Wait()
	if p.isInDHT() {
		return nil
	}
	return errors.Join(append(failures, errNoDHT)...)
}
