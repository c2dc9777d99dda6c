package p2p

import "time"

// Frames.
const (
	// maxMeshFrame has room for a full batch of entries, a receipt and a proof.
	maxMeshFrame = 256 << 10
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
	pingInterval     = time.Second
	calmPingInterval = 2500 * time.Millisecond
	// silenceLimit without even a ping marks a connection as dead.
	silenceLimit = 4 * time.Second
	closeLimit   = 500 * time.Millisecond
	// shutdownLimit is how long closing a node waits for the libraries under it.
	shutdownLimit = time.Second

	// connectLimit is for TCP's first answer. It is short, so that TCP's own backoff
	// never delays a return. dialLimit is for all seven round trips to a stream.
	connectLimit = 2 * time.Second
	dialLimit    = 15 * time.Second
	dialStagger  = 10 * time.Millisecond
	minRedial    = 100 * time.Millisecond
	maxRedial    = 800 * time.Millisecond
	// Of two peers, the one with the higher key lets the other dial first.
	dialCourtesy = 150 * time.Millisecond

	// Patient meshes dial a member who stays away at these intervals at best, and
	// share an allowance of addresses to try, each of which costs a packet or two.
	patientRedial         = 3 * time.Second
	patientDialsPerSecond = 1
	circuitCost           = 10 // in addresses, for asking a relay
	patientDialBurst      = 2 * maxKnownAddrs
	// idleFactor is how much longer an idle node leaves between looks at anything.
	idleFactor = 10

	maxLinksPerPeer = 3
	gossipQueue     = 1024
	// cardPoll is how soon the other members hear of a new address.
	cardPoll = time.Second
)

// The LAN.
const (
	// interfacePoll is how soon a new network address is noticed.
	interfacePoll = time.Second
	maxLocalNets  = 256
	// Every interface has a link-local address, and a peer's is tried on each of ours.
	maxLinkLocalNets = 4

	netsPerAnnouncement = 8
	firstQueryGap       = time.Second
	maxQueryGap         = time.Minute
	idleQueryGap        = 30 * time.Minute
)

// Beyond the LAN.
const (
	// stagePatience is how long a slow stage goes before it counts as failing.
	stagePatience = 20 * time.Second
	circuitDelay  = 200 * time.Millisecond
	punchLimit    = 5 * time.Second
	holdPoll      = 250 * time.Millisecond
	seekPause     = 500 * time.Millisecond

	// With two relays, losing one costs no search. A third is only for a way in
	// that neither offers, such as IPv6.
	wantedRelays  = 2
	maxRelays     = 3
	relayPoll     = 100 * time.Millisecond
	relayPingGap  = 5 * time.Second
	askAgainAfter = 10 * time.Second
	// maxRenewalGap holds however late a reservation seems to end by our clock.
	maxRenewalGap = 10 * time.Minute

	serverDialLimit = 5 * time.Second
	dhtQueryLimit   = time.Minute
	dhtPause        = time.Second
	maxSeekGap      = 2 * time.Second // between questions for a table
	maxDHTPause     = 15 * time.Second
	patientDHTPause = 10 * time.Minute
	// A server may forget a provider's addresses 15 minutes after it disconnects.
	reprovideEvery = 10 * time.Minute
	maxProviders   = 16
	// A search asks so many servers, and walks to them anew this often.
	watchedServers = 4
	walkEvery      = 2 * time.Minute
	// By default a server lets an address connect 16 times, and then once in 5 s. A visit can take
	// two connections, and a home may have two players.
	serverVisitBurst = 4
	serverVisitGap   = 20 * time.Second
	maxKnownServers  = 4096
	bootstrapStagger = time.Second
	// The DHT saves no fewer than ten servers.
	serversToSave        = 12
	saveServersEvery     = 15 * time.Second
	maxSavedServersBytes = 1 << 20

	// A member is looked up once it has been missing for longer than a redial takes.
	lookUpAfter    = time.Second
	pairPointAfter = 10 * time.Second

	maxMeetings        = 256 // open streams at a relay's meeting point
	maxMeetingsPerPeer = 8
)

// Connections. Each takes a place in the small table of a home router.
const (
	trimFrom       = 32
	trimTo         = 24
	trimGrace      = 2 * time.Second
	trimEvery      = 500 * time.Millisecond
	maxPublicConns = 80
	maxConns       = 768
	maxHandshakes  = 256

	// libp2p's defaults, 8 connections for an address and a new one every 5 s,
	// count our own redials, and all the players behind one router as one.
	maxConnsPerAddress       = 128
	connsPerAddressPerSecond = 50
)

// Strangers.
const (
	maxVisits        = 64 // open streams at the door
	maxVisitsPerPeer = 2
	maxKnownPeers    = 256
	// For one peer, so many addresses are kept, and so many are sent or read at once.
	maxKnownAddrs  = 24
	maxListedAddrs = 12
	maxAddrLength  = 300
)
