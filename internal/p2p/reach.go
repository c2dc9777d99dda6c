package p2p

import (
	"time"

	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func (n *Node) dialLimit() time.Duration { return lanDialLimit }

func (n *Node) routes(key chain.Key) []ma.Multiaddr { return n.book.addrs(key) }
