package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Proof is one roll, from its commitments to its result.
type Proof struct {
	Number int         `json:"number"`
	Step   int         `json:"step"` // that completed it
	Shares []shareJSON `json:"shares"`
	Key    chain.Hash  `json:"key"`
	// Digests are the HMACs from which its words were read, by cursor.
	Digests []chain.Hash `json:"digests"`
	Draws   []string     `json:"draws"`

	match protocol.Match
	step  protocol.Step
}

type shareJSON struct {
	Seat       int        `json:"seat"`
	Commitment chain.Hash `json:"commitment"`
	Committed  int        `json:"committed"` // in this step
	For        int        `json:"for"`       // the roll number to which it was bound
	Salt       string     `json:"salt"`
	Seed       string     `json:"seed"`
}

// Prove explains the roll with that number.
func Prove(m protocol.Match, number int) (*Proof, error) {
	last := -1
	for _, step := range m.Steps {
		switch {
		case step.Roll != nil && step.Roll.Number == number:
			return ProveStep(m, step), nil
		case step.Roll != nil:
			last = step.Roll.Number
		case step.Dropped() != 0 && step.Before.Roll == number:
			return nil, fmt.Errorf("roll %d has no result: its number was spent when %s", number, story.Tell(m, step).Text)
		}
	}
	if last < 0 {
		return nil, fmt.Errorf("there is no roll %d: the sound part of the file has no roll at all", number)
	}
	return nil, fmt.Errorf("there is no roll %d: the sound part of the file has rolls 0 to %d", number, last)
}

// ProveStep explains the roll that step completed.
func ProveStep(m protocol.Match, step protocol.Step) *Proof {
	roll := step.Roll
	stream := step.Roll.Seeds().Stream()
	p := &Proof{
		Number: roll.Number,
		Step:   step.Before.Step,
		Key:    roll.Key,
		Draws:  story.Draws(m, step, stream),
		match:  m,
		step:   step,
	}
	for _, share := range roll.Shares {
		commitment := share.Commitment(roll.Match, share.For)
		committed := 1 + slices.IndexFunc(m.Steps, func(s protocol.Step) bool {
			return slices.ContainsFunc(s.Entries, func(e chain.Signed) bool {
				return e.Seat == share.Seat && e.Next == commitment
			})
		})
		p.Shares = append(p.Shares, shareJSON{share.Seat, commitment, committed, share.For, share.Salt.String(), share.Seed.String()})
	}
	for cursor := range stream.Cursor() + 1 {
		p.Digests = append(p.Digests, roll.Seeds().Digest(cursor))
	}
	return p
}

// Lines tells the proof. With commands, each value follows a shell command
// that prints it. No name or other text from the file is part of a command.
func (p *Proof) Lines(commands bool) []string {
	var lines words.Lines
	add := func(format string, args ...any) { lines.Say(format, args...) }
	redo := func(text, tool string) {
		if commands {
			add("  $ printf '%s' | %s", strings.ReplaceAll(text, "\n", `\n`), tool)
		}
	}
	opening := p.match.Opening
	match := opening.ID().String()
	number := fmt.Sprint(p.Number)

	add("Roll %d, completed in step %d. %s", p.Number, p.Step, story.Tell(p.match, p.step).Text)
	add("")
	who := "Each player"
	if p.step.Before.Witness != 0 {
		who = "Each of these"
	}
	add("1. %s signed a commitment, and later revealed what it hides.", who)
	keyText := []string{match, number}
	for _, s := range p.Shares {
		add("%s, committed in step %d:", opening.Name(s.Seat), s.Committed)
		add("  salt   %s", s.Salt)
		add("  seed   %s", s.Seed)
		redo(string(chain.Text("commit", match, fmt.Sprint(s.For), fmt.Sprint(s.Seat), s.Salt, s.Seed)), "sha256sum")
		add("  commit %s", s.Commitment)
		keyText = append(keyText, s.Seed)
	}
	add("")
	add("2. All the seeds together give the key, which none of them could choose alone.")
	redo(string(chain.Text("roll", keyText...)), "sha256sum")
	add("  key    %s", p.Key)
	add("")
	add("3. The key gives HMAC digests, each of eight words of eight hex digits.")
	for cursor, digest := range p.Digests {
		redo(p.step.Roll.Seeds().Message(cursor), "openssl dgst -sha256 -hmac "+p.Key.String())
		add("  digest %s", digest)
	}
	add("")
	add("4. The words give the result, each outcome with an equal share of them.")
	for _, draw := range p.Draws {
		add("  %s", draw)
	}
	return lines
}
