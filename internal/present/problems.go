package present

import (
	"errors"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const permissions = "On macOS, the terminal needs " + peernet.MacPermission +
	". On Windows, the host allows yahtzee in " + peernet.WindowsPrompt

// refusals put a host's word for a refusal into ours.
var refusals = map[lobby.Refusal]string{
	lobby.NoTable:      "that player has no table open for this invite: ask for a new one",
	lobby.OtherVersion: "the host runs another version of yahtzee: both of you should update to the latest",
	lobby.WrongCode:    "the table does not take that code: ask the host to read it out again",
	lobby.NeedsCode:    "this table admits only by code: run `yahtzee join CODE`",
	lobby.TableFull:    "the table is full: you can still watch, with `yahtzee join --watch`",
	lobby.TableStarted: "that match has already started: watch it with `yahtzee join --watch`, " +
		"or if you have a seat in it, run `yahtzee resume`",
	lobby.DoorBusy: "too many are waiting at that table: try again in a moment",
	lobby.KeyTaken: "someone with your key is already at that table: play under another name, with --name",
	lobby.BadKnock: "the host could not read our request: both of you should update to the latest version",
	lobby.Declined: "the host did not let you in",
	lobby.Removed:  "the host removed you from the table",
	lobby.HostLeft: "the host has left, so the table is closed",
	lobby.Moved:    "the players have moved to another table: ask them for its four words",
}

// witnessRefusals do the same for a witness's.
var witnessRefusals = map[invitation.Refusal]string{
	invitation.NoTable: "the witness has no such table: it was withdrawn, or has waited for more than 30 days. " +
		"Ask for a new invitation",
	invitation.NeedsLink: "the witness opens a match only for someone who has its link as it is now: " +
		"ask whoever runs it, and give the link with --witness",
	invitation.Started: "that match has begun without you: ask for a new invitation",
	invitation.NoRoom:  "the table has too few seats left",
	invitation.AtLimit: "the witness keeps as many tables as it can: try again once old ones have been forgotten, " +
		"or use another",
	invitation.Busy:      "the witness cannot take that just now, perhaps for a full disk: tell whoever runs it",
	invitation.Malformed: "the witness and this program do not understand each other: update both to the latest version",
}

// advice follows the text of an error that names only the cause.
var advice = map[error]string{
	lobby.ErrNoTable: ". A firewall may be in the way, and guest Wi-Fi often hides devices from each other: " +
		"ask the host for the link, and run `yahtzee join LINK`. " +
		"A table in another home needs its link too. " + permissions,
	lobby.ErrNoTableFar: ". Check the words, that the table is still open, and that the host uses the same " +
		"--online or --relay; `yahtzee doctor` with that flag tests your side",
	lobby.ErrNoHost: ". Check that the table is still open, that you are on the same network or VPN, or that its port is forwarded, " +
		"and that the host's firewall lets yahtzee in. " + permissions,
	invitation.ErrNoAnswer:  ". Check your connection, and ask whoever runs it whether it is on",
	lobby.ErrHostLost:       ": join again once the table is back",
	lobby.ErrOutOfGroup:     ": to come back, join with the four words when a member has opened its table",
	client.ErrCalledOff:     ", and its table went back to the lobby: join it again",
	client.ErrNobodyToWatch: ": ask one of them for its file",
}

// Explain words an error with what to do about it, on one line that is safe to print.
func Explain(err error) string {
	if refusal, ok := errors.AsType[lobby.Refusal](err); ok && refusals[refusal] != "" {
		return refusals[refusal]
	}
	if refusal, ok := errors.AsType[invitation.Refusal](err); ok && witnessRefusals[refusal] != "" {
		return witnessRefusals[refusal]
	}
	text := safe.Line(err.Error())
	for cause, whatToDo := range advice {
		if errors.Is(err, cause) {
			return text + whatToDo
		}
	}
	return text
}

// Problem is [Explain] as a sentence.
func Problem(err error) string { return words.Sentence(Explain(err)) }

// Ending says why a match that is over was not played to its end, if it was not.
func Ending(v table.View) error {
	switch {
	case v.Fault != nil && len(v.Fault.Proof) == 0:
		return fmt.Errorf("the match is stopped, because %s. "+
			"That proves no cheating: was this seat played on another machine?", v.Fault.Reason)
	case v.Fault != nil:
		return fmt.Errorf("the match is stopped, because %s. The signed proof is in the file", v.Fault.Reason)
	case !v.Dropped:
		return nil
	}
	drop := v.DroppedBy
	who := story.Names(v.Opening, drop.After.Seated)
	if v.Meta.Machines(drop.After.Seated).Len() > 1 {
		who = "the others"
	}
	return fmt.Errorf("%s went on without you in round %d, so you are out of this match. "+
		"Your file holds the signed drop, in step %d", who, story.Round(drop.Before), drop.Before.Step)
}
