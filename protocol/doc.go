// Package protocol is the state machine of a match. It does no I/O, reads no
// clock and starts no goroutine, so that a simulation can run it as it is.
//
// A chain grows in steps. A [State] says which seats owe an entry in the open
// step and what that entry may be; when all are in, the step closes and gives
// the next State. Two things drive this one machine:
//
//   - [Audit] walks the lines of a file and gives a [Verdict].
//   - A [Replica] is one machine's part in a live match. It takes moves and
//     messages, and [Replica.Flush] returns what to store and then to send.
//
// What the moves mean is left to a [Game]. Commitments, turn order, dropping
// a player and sealing are the same for every game. docs/protocol.md is the
// specification.
package protocol
