package audit

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// JSON is a report as scripts get it. Its names are a promise.
type JSON struct {
	File       string             `json:"file"`
	Status     protocol.Status    `json:"status"`
	Match      chain.Hash         `json:"match,omitzero"`
	Game       string             `json:"game,omitempty"`
	Players    []playerJSON       `json:"players"`
	Witness    *WitnessJSON       `json:"witness,omitzero"`
	Totals     []int              `json:"totals"`
	Winners    []int              `json:"winners"`
	Dropped    []int              `json:"dropped"`
	Outcome    *story.OutcomeJSON `json:"outcome,omitzero"`
	WaitingFor []int              `json:"owing,omitempty"`
	Notes      []string           `json:"notes,omitempty"`
	Problem    *problemJSON       `json:"problem,omitzero"`
	Roll       *Proof             `json:"roll,omitzero"`
}

type playerJSON struct {
	Name        string            `json:"name"`
	Fingerprint string            `json:"fingerprint"`
	Relation    identity.Relation `json:"relation"`
}

// WitnessJSON is a match's witness as scripts get it. Its names are a promise.
type WitnessJSON struct {
	Seat        int    `json:"seat"`
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	Dropped     bool   `json:"dropped"`
}

// WitnessOf gives nil for a match without one.
func WitnessOf(m protocol.Match) *WitnessJSON {
	w := m.Opening.Witness
	if w == nil {
		return nil
	}
	return &WitnessJSON{len(m.Opening.Players), w.Name, identity.Fingerprint(w.Key), m.State.Witness == 0}
}

type problemJSON struct {
	Reason string `json:"reason"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitzero"`
	Step   int    `json:"step,omitzero"`
	Seat   *int   `json:"seat,omitzero"`
}

// JSON gives the report, with the players as circle knows them.
func (r Report) JSON(circle identity.Circle) JSON {
	j := JSON{
		File:       r.File,
		Status:     r.Status,
		Outcome:    story.ForScripts(r.Outcome),
		WaitingFor: r.WaitingFor.List(),
		Notes:      append(r.caveats(), r.Notes...),
	}
	if m := r.Match; m.Opening != nil {
		j.Match = m.Opening.ID()
		j.Game = m.Opening.Game
		j.Witness = WitnessOf(m)
		j.Totals = m.State.Totals()
		j.Dropped = m.State.Dropped().List()
		for _, p := range m.Opening.Players {
			j.Players = append(j.Players, playerJSON{p.Name, identity.Fingerprint(p.Key),
				circle.Recognize(p.Name, p.Key).Relation})
		}
	}
	if r.Status == protocol.Finished {
		j.Winners = r.State.Winners().List()
	}
	if p := r.Problem; p != nil {
		j.Problem = &problemJSON{Reason: p.Reason, File: r.ProblemFile, Line: p.Line, Step: p.Step}
		if p.Seat != protocol.NoSeat {
			j.Problem.Seat = &p.Seat
		}
	}
	return j
}
