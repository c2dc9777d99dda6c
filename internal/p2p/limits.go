package p2p

import "time"

// Frames.
const (
	// MaxMeshFrame has room for a full batch of entries, a receipt and a proof.
	MaxMeshFrame = 256 << 10
	// maxDoorFrame has room for an opening entry and everyone's addresses.
	maxDoorFrame = 32 << 10
	// sendQueue frames may wait for one peer. One that reads slower is cut off.
	sendQueue = 512

	// A peer may send this much. Every frame costs at least minFrameCost.
	meshBytesPerSecond    = 1 << 20
	forwardBytesPerSecond = meshBytesPerSecond / 8 // passed on for any one member
	doorBytesPerSecond    = 16 << 10
	burstSeconds          = 2
	minFrameCost          = 512
)

// Links.
const (
	pingInterval = time.Second
	// silenceLimit without even a ping marks a connection as dead.
	silenceLimit = 4 * time.Second
	closeLimit   = 500 * time.Millisecond

	// A dial on the LAN is short, so that TCP's own backoff never delays a return.
	lanDialLimit = 2 * time.Second
	farDialLimit = 10 * time.Second
	minRedial    = 100 * time.Millisecond
	maxRedial    = 800 * time.Millisecond
	// Of two peers, the one with the higher key lets the other dial first.
	dialCourtesy = 150 * time.Millisecond

	maxLinksPerPeer = 3
	gossipQueue     = 1024
)

// Beyond the LAN.
const (
	// stagePatience is how long a slow stage goes before it gives advice.
	stagePatience = 20 * time.Second
	// The hole puncher looks for a public address 0.25, 0.75, 1.75 and 3.75 s after it starts.
	puncherPatience = 4 * time.Second
	circuitDelay    = 200 * time.Millisecond
	holdPoll        = 250 * time.Millisecond
	seekPause       = 500 * time.Millisecond

	dhtQueryLimit = time.Minute
	dhtPause      = time.Second
	maxDHTPause   = 15 * time.Second
	// The DHT keeps a provider's addresses for a day, but its servers come and go.
	reprovideEvery = 10 * time.Minute
	maxProviders   = 16

	maxMeetings        = 256 // open streams at a relay's meeting point
	maxMeetingsPerPeer = 8
)

// Strangers.
const (
	maxVisits        = 64 // open streams at the door
	maxVisitsPerPeer = 2
	maxKnownPeers    = 256
	// maxAddrs is how many addresses are kept for one peer.
	maxAddrs      = 12
	maxAddrLength = 300

	// libp2p's defaults, 8 connections for an address and a new one every 5 s,
	// count our own redials, and all the players behind one router as one.
	maxConnsPerAddress       = 64
	connsPerAddressPerSecond = 20

	// interfacePoll is how soon a new network address is noticed.
	interfacePoll = time.Second
)
