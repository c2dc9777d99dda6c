package lobby

import "time"

const (
	maxAskers     = 8
	maxListings   = 32
	maxKnocksOpen = 8
	maxAudiences  = 16

	answerLimit = 5 * time.Second // for a knock, and for the answer to one
	searchPause = 500 * time.Millisecond
	listingTime = 1500 * time.Millisecond

	// After these a search gives advice, or gives up.
	lanPatience    = 4 * time.Second
	relayPatience  = 30 * time.Second
	onlinePatience = 3 * time.Minute
	// slowDoorPatience is added to them while a door has yet to answer a first knock.
	slowDoorPatience = 10 * time.Second

	// lookTime is how long a member looks for the group's table before opening it, and
	// deferTime how long if another may be about to.
	lookTime  = time.Second
	deferTime = 3 * time.Second
	// yieldTime passes before a table closes for an earlier one, whose host may be about to find that it has slept.
	yieldTime = 1500 * time.Millisecond
	// introductionGap is between a newcomer's knocks at the door of a member who does not know them.
	introductionGap = 2 * time.Second
	// rematchPause is for the host to change the game, and a spectator to sit down, once all are back.
	rematchPause = 10 * time.Second

	// witnessPoll is between two questions to a witness, while the player waits at the screen.
	witnessPoll = time.Second
	// relayWait is how long a link beyond the LAN is held back for a relay to put in it.
	relayWait = 5 * time.Second
	// inviteAge is how old a link may be during a match.
	inviteAge = time.Second
)
