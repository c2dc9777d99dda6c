package table

import "time"

// The loop.
const (
	workQueue = 256
	// maxBatch inputs are taken before storing, so that they share one fsync.
	maxBatch = 64
	// heartbeat is how often the passing of time alone can change the view.
	heartbeat = time.Second
)

// The lobby.
const (
	maxAskers   = 8
	maxWatchers = 16
	maxListings = 32

	answerLimit    = 5 * time.Second // for a knock, and for the answer to one
	searchPause    = 500 * time.Millisecond
	lanPatience    = 4 * time.Second // before a search gives advice, or gives up
	relayPatience  = 30 * time.Second
	onlinePatience = 3 * time.Minute
	// slowDoorPatience is added to those while a door has yet to answer a first knock.
	slowDoorPatience = 10 * time.Second
	// hostPatience is how long --auto waits for a host who has fallen silent.
	hostPatience = 10 * time.Minute
	// relayWait is how long a link beyond the LAN is held back for a relay to put in it.
	relayWait     = 5 * time.Second
	listingTime   = 1500 * time.Millisecond
	maxKnocksOpen = 8
)

// Waiting for others. These only decide when to offer a vote: nobody is dropped by a timer.
const (
	stallPatience    = 500 * time.Millisecond // before saying whom we wait for
	returnPatience   = 5 * time.Second        // before --auto agrees to a vote
	awayPatience     = 20 * time.Second
	thinkingPatience = 3 * time.Minute
	// lingerLimit is how long to stay for others to fetch the last entries.
	lingerLimit = 8 * time.Second
)

// Table talk.
const (
	// MaxTalkLength is in characters.
	MaxTalkLength = 120
	maxTalkLines  = 100
	talkPerSecond = 1
	talkBurst     = 5
	maxTalkers    = 64
	maxAudiences  = 16
	// maxTalkAge leaves room for the clock of a version 1 peer to be slow.
	maxTalkAge = 5 * time.Minute
)
