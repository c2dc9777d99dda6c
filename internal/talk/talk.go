// Package talk is what is said at a table besides moves: signed notes, and the
// lines of an evening.
package talk

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const (
	// MaxLength is that of a line, in characters.
	MaxLength = 120

	maxLines       = 100
	maxSpeakers    = 64
	linesPerSecond = 1
	burst          = 5
)

// Note is signed, so that whoever passes it on cannot forge it, but it is no part
// of the chain.
type Note struct {
	Kind Kind            `json:"kind"`
	Key  chain.Key       `json:"key"`
	Name string          `json:"name"` // believed only of a spectator, who has no seat; in a lobby, the audience
	Seq  int64           `json:"seq"`  // rises, so that a note cannot be played again
	Text string          `json:"text,omitempty"`
	Step int             `json:"step,omitzero"`
	Keep rules.Keep      `json:"keep,omitzero"`
	Sig  chain.Signature `json:"sig"`
}

// Kind is what a note says.
type Kind string

// The kinds.
const (
	Said    Kind = "talk"
	Keep    Kind = "keep"    // the dice being picked in Step
	Leave   Kind = "leave"   // for good
	Later   Kind = "later"   // leaving, to come back
	Rematch Kind = "rematch" // wanted
	Away    Kind = "away"    // the Text is a Break
)

var kinds = []Kind{Said, Keep, Leave, Later, Rematch, Away}

// Break says who is looking after a machine's seats while its program is on.
type Break string

// The breaks.
const (
	NoBreak       Break = ""
	TurnsWait     Break = "waits"
	ComputerPlays Break = "computer"
	OnStandby     Break = "standby" // there is no screen, so turns wait
	Retired       Break = "left"    // a phone's player has gone for good, and their machine fills in the card
)

// HoldsTurns reports whether the player's turns wait for them meanwhile.
func (b Break) HoldsTurns() bool { return b == TurnsWait || b == OnStandby }

// IsStoodIn reports whether a computer has the player's turns.
func (b Break) IsStoodIn() bool { return b == ComputerPlays || b == Retired }

// LobbyStep is the step of talk in a lobby. Talk in a match has its open step.
const LobbyStep = -1

func (n *Note) signedText(scope chain.Hash) []byte {
	return chain.Text("note", scope.String(), string(n.Kind), n.Key.String(), strconv.FormatInt(n.Seq, 10),
		strconv.Itoa(n.Step), strconv.Itoa(int(n.Keep)), n.Name, n.Text)
}

// IsSound reports whether the note is well formed, and signed for that scope.
func (n *Note) IsSound(scope chain.Hash) bool {
	return chain.CheckName(n.Name) == nil && utf8.RuneCountInString(n.Text) <= MaxLength &&
		n.Key.Verify(n.signedText(scope), n.Sig)
}

// Line is one line of table talk.
type Line struct {
	Number int // from 1, over the evening
	Name   string
	Text   string
	Match  chain.Hash // zero in the lobby
	Step   int        // that was open at the time
	Seen   bool       // before the match was last left
}

// Log is one player's part in an evening's talk. It is safe for concurrent use.
type Log struct {
	name string
	key  ed25519.PrivateKey

	mu       sync.Mutex
	lines    []Line
	seq      int64
	paces    map[chain.Key]*rate.Limiter // of those who speak at this machine
	speakers map[chain.Key]*speaker
}

type speaker struct {
	seq  map[Kind]int64 // the highest of each, since notes can overtake each other
	pace *rate.Limiter
}

// NewLog is for the player with that name and key.
func NewLog(name string, key ed25519.PrivateKey) *Log {
	return &Log{name: name, key: key, paces: map[chain.Key]*rate.Limiter{}, speakers: map[chain.Key]*speaker{}}
}

// Draft makes a note of what someone at this machine typed, if they may say it now.
func (l *Log) Draft(speaker chain.Key, text string) (Note, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.paces[speaker] == nil {
		l.paces[speaker] = rate.NewLimiter(linesPerSecond, burst)
	}
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) > MaxLength {
		return Note{}, fmt.Errorf("a line of talk has at most %d characters", MaxLength)
	}
	if text != "" && !l.paces[speaker].Allow() {
		return Note{}, errors.New("that was too fast: wait a second, then say it again")
	}
	return Note{Kind: Said, Text: safe.Text(text, MaxLength)}, nil
}

// Sign makes a note ours, for one lobby or match.
func (l *Log) Sign(n Note, scope chain.Hash) *Note { return l.SignAs(l.key, n, scope) }

// SignAs makes it that of another who plays on this machine.
func (l *Log) SignAs(key ed25519.PrivateKey, n Note, scope chain.Hash) *Note {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seq = max(l.seq+1, time.Now().UnixMilli())
	n.Key = chain.KeyOf(key)
	n.Name = cmp.Or(n.Name, l.name)
	n.Seq = l.seq
	n.Sig = chain.Sign(key, n.signedText(scope))
	return &n
}

// Accept takes a note that is signed, new, and within the limits, and reports
// whether it did. One who has a seat is always heard; others only while there is
// room to track them.
func (l *Log) Accept(n *Note, scope chain.Hash, seated bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	who, known := l.speakers[n.Key]
	if !known {
		// Delays bunch notes up, so a listener allows more than a speaker does.
		who = &speaker{seq: map[Kind]int64{}, pace: rate.NewLimiter(linesPerSecond, 2*burst)}
	}
	hasRoom := known || seated || len(l.speakers) < maxSpeakers
	if !hasRoom || !slices.Contains(kinds, n.Kind) || n.Seq <= who.seq[n.Kind] || !n.IsSound(scope) {
		return false
	}
	who.seq[n.Kind] = n.Seq
	l.speakers[n.Key] = who
	return n.Kind != Said || who.pace.Allow()
}

// Add numbers a line, and makes it safe to print.
func (l *Log) Add(line Line) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line.Number = 1
	line.Text = safe.Text(line.Text, MaxLength)
	if n := len(l.lines); n > 0 {
		line.Number = l.lines[n-1].Number + 1
	}
	l.lines = append(l.lines[max(len(l.lines)+1-maxLines, 0):], line)
}

// Lines gives the latest, the oldest first.
func (l *Log) Lines() []Line {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.lines)
}
