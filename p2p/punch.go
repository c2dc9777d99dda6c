package p2p

import (
	"context"
	"errors"
	"log/slog"

	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/host/observedaddrs"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	ma "github.com/multiformats/go-multiaddr"
)

// startPuncher sets up libp2p's hole punching so that it acts only when told.
// Left alone, it would give our IP address to anyone who came through a relay.
func (n *node) startPuncher() (err error) {
	if n.seenAs, err = observedaddrs.NewManager(n.host.EventBus(), n.host.Network()); err != nil {
		return err
	}
	n.seenAs.Start(n.host.Network())
	// The service starts once it has an address, and never offers a circuit.
	addrs := func() []ma.Multiaddr { return append(n.publicAddrs(1), ma.StringCast("/p2p-circuit")) }
	n.puncher, err = holepunch.NewService(unprompted{n.host}, n.host.IDService(),
		addrs, holepunch.DirectDialTimeout(punchLimit))
	if err != nil {
		return errors.Join(err, n.seenAs.Close())
	}
	return nil
}

func (c *conn) GoDirect() {
	if !c.relayed || c.stream.Conn().Stat().Direction != network.DirInbound {
		return // the protocol has the one who was dialled begin
	}
	c.node.during(c.node.ctx, func(context.Context) {
		if err := c.node.puncher.DirectConnect(peerID(c.peer)); err != nil {
			slog.Debug("no hole was punched", "peer", c.peer, "err", err)
		}
	})
}

// unprompted is a host that tells nobody of new connections.
type unprompted struct{ host.Host }

type unpromptedNetwork struct{ network.Network }

func (h unprompted) Network() network.Network     { return unpromptedNetwork{h.Host.Network()} }
func (unpromptedNetwork) Notify(network.Notifiee) {}
