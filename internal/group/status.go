package group

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Status is what a member tells the others of themselves.
type Status struct {
	Doing Doing `json:"doing,omitempty"`
	// Table is the one that they host for the group, if any.
	Table Table `json:"table,omitzero"`
}

// Doing is a word, so that no member chooses what another's screen says.
type Doing string

// What a member can be doing.
const (
	StandingBy Doing = "" // nobody is at the screen
	AtHome     Doing = "home"
	Looking    Doing = "looking" // for the group's table
	Waiting    Doing = "waiting" // in its lobby
	Playing    Doing = "playing"
)

// Table is a group's. Of two, the one that was opened first stays.
type Table struct {
	Opened  int64 `json:"opened"` // in Unix milliseconds, by its host's clock
	Started bool  `json:"started,omitzero"`
}

// Around has the status of each member to whom there is a link.
type Around map[chain.Key]Status

// Who gives the names of the members of g who are doing one of some things.
func (a Around) Who(g Group, things ...Doing) (names []string) {
	for _, m := range g.Others() {
		if status, linked := a[m.Key]; linked && slices.Contains(things, status.Doing) {
			names = append(names, m.Name)
		}
	}
	return names
}
