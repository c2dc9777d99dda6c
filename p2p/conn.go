package p2p

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// A frame is one byte of kind, a big-endian 32-bit length, and that many bytes.
const (
	dataFrame byte = iota
	pingFrame      // eight bytes, to be sent back in a pong
	pongFrame

	frameHeaderBytes = 5
	pingBytes        = 8
)

var errBadFrame = errors.New("the peer sent a frame of the wrong size")

// conn is a [peernet.Conn] over one libp2p stream. It pings, so
// that a dead connection ends within seconds.
type conn struct {
	node     *node
	peer     chain.Key
	near     bool
	stream   network.Stream
	reader   *bufio.Reader
	maxFrame int
	budget   *rate.Limiter
	opened   time.Time
	relayed  bool
	calm     atomic.Bool  // it stays open for hours with nothing to carry, so it pings less often
	delay    atomic.Int64 // of the latest ping, in nanoseconds

	queue   chan []byte
	ctx     context.Context // ends when the Conn is closing
	closing context.CancelFunc
	ended   func() // called once reading has failed
	hungUp  chan struct{}
	written chan struct{}
}

func newBudget(bytesPerSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(bytesPerSecond), burstSeconds*bytesPerSecond)
}

func (n *node) newConn(s network.Stream, peer chain.Key, maxFrame int, budget *rate.Limiter) *conn {
	c := &conn{
		node: n, peer: peer, stream: s, reader: bufio.NewReader(patientReader{s}), maxFrame: maxFrame, budget: budget,
		near: n.networks().onLAN(s.Conn().RemoteMultiaddr()), relayed: isRelayed(s.Conn()), opened: time.Now(),
		queue: make(chan []byte, sendQueue), hungUp: make(chan struct{}), written: make(chan struct{}),
	}
	c.ctx, c.closing = context.WithCancel(context.Background())
	c.ended = sync.OnceFunc(func() { close(c.hungUp); c.closing() })
	release := n.protect(s)
	go func() {
		defer close(c.written)
		defer release()
		c.write()
	}()
	return c
}

func (c *conn) Peer() chain.Key  { return c.peer }
func (c *conn) Near() bool       { return c.near }
func (c *conn) Send(data []byte) { c.enqueue(dataFrame, data) }

// isWithin reports whether a table of that reach may use the connection, which
// another that goes further may have opened.
func (c *conn) isWithin(reach peernet.Reach) bool { return reach.Far() || c.near || !c.node.far }

func (c *conn) enqueue(kind byte, data []byte) {
	select {
	case c.queue <- frame(kind, data):
	default:
		_ = c.stream.Reset() // the peer has stopped reading
	}
}

func frame(kind byte, data []byte) []byte {
	header := binary.BigEndian.AppendUint32(append(make([]byte, 0, frameHeaderBytes+len(data)), kind), uint32(len(data)))
	return append(header, data...)
}

func (c *conn) write() {
	defer func() { _ = c.stream.Reset() }()
	ping := time.NewTimer(0)
	defer ping.Stop()
	for {
		var data []byte
		select {
		case data = <-c.queue:
		case <-ping.C:
			data = frame(pingFrame, binary.BigEndian.AppendUint64(nil, uint64(time.Since(c.opened))))
			if c.calm.Load() {
				ping.Reset(calmPingInterval)
			} else {
				ping.Reset(pingInterval)
			}
		case <-c.ctx.Done():
			c.flush()
			return
		}
		_ = c.stream.SetWriteDeadline(time.Now().Add(silenceLimit))
		if _, err := c.stream.Write(data); err != nil {
			c.awaitHangUp() // what the peer sent before it went can still be read
			return
		}
	}
}

// flush writes what is queued, and gives the peer a moment to read it.
func (c *conn) flush() {
	_ = c.stream.SetWriteDeadline(time.Now().Add(closeLimit))
	for len(c.queue) > 0 {
		if _, err := c.stream.Write(<-c.queue); err != nil {
			return
		}
	}
	if c.stream.CloseWrite() == nil {
		c.awaitHangUp()
	}
}

func (c *conn) awaitHangUp() { pause(context.Background(), closeLimit, c.hungUp) }

func (c *conn) Receive() ([]byte, error) {
	for {
		kind, data, err := readFrame(c.reader, c.maxFrame)
		if err != nil {
			if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
				_ = c.stream.Conn().Close() // or libp2p would go on using it
			}
			c.ended()
			return nil, err
		}
		if c.budget.WaitN(c.ctx, max(len(data), minFrameCost)) != nil {
			continue // closing: read on, to the peer's end of the stream
		}
		switch kind { // any other is a later version's
		case dataFrame:
			return data, nil
		case pingFrame:
			c.enqueue(pongFrame, data)
		case pongFrame:
			c.delay.Store(int64(time.Since(c.opened)) - int64(binary.BigEndian.Uint64(data)))
		}
	}
}

func readFrame(r io.Reader, limit int) (kind byte, data []byte, err error) {
	var header [frameHeaderBytes]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	kind = header[0]
	size := int64(binary.BigEndian.Uint32(header[1:]))
	timesLink := kind == pingFrame || kind == pongFrame
	if size > int64(limit) || timesLink && size != pingBytes {
		return 0, nil, errBadFrame
	}
	data = make([]byte, size)
	_, err = io.ReadFull(r, data)
	return kind, data, err
}

func (c *conn) Close() { c.closing() }

func (c *conn) Finish() {
	c.closing()
	for {
		if _, err := c.Receive(); err != nil {
			<-c.written
			return
		}
	}
}

// patientReader fails only when nothing at all comes for silenceLimit, so that a
// long frame may take its time on a slow link.
type patientReader struct{ stream network.Stream }

func (r patientReader) Read(p []byte) (int, error) {
	_ = r.stream.SetReadDeadline(time.Now().Add(silenceLimit)) // fails only where Read will too
	return r.stream.Read(p)
}
