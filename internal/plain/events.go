package plain

import (
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// WriteJSON writes one line of JSON in one write.
func WriteJSON[T any](out io.Writer, value T) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // a path may be
	if err != nil {
		panic(err) // only for a type that JSON cannot hold
	}
	fmt.Fprintf(out, "%s\n", safe.JSON(data))
}

// Events is a Listener that writes JSON Lines. Their names are a promise.
type Events struct{ Out, Messages io.Writer }

type event struct {
	Event string `json:"event"`

	Code  string     `json:"code,omitzero"`
	Link  string     `json:"link,omitzero"`
	Match chain.Hash `json:"match,omitzero"`
	File  string     `json:"file,omitzero"`

	Roll   *int       `json:"roll,omitzero"`
	Seat   *int       `json:"seat,omitzero"`
	Dice   rules.Dice `json:"dice,omitzero"`
	Box    string     `json:"box,omitzero"`
	Points *int       `json:"points,omitzero"`

	Path   []int `json:"path,omitzero"`
	Bucket *int  `json:"bucket,omitzero"`
	Tile   *int  `json:"tile,omitzero"`
	Mine   *bool `json:"mine,omitzero"`
	Mines  []int `json:"mines,omitzero"`

	Seats   []int  `json:"seats,omitzero"`
	Voided  *bool  `json:"voided,omitzero"`
	Totals  []int  `json:"totals,omitzero"`
	Winners []int  `json:"winners,omitzero"`
	Name    string `json:"name,omitzero"`
	Text    string `json:"text,omitzero"`
}

func (e Events) Status(sentence string) { fmt.Fprintln(e.Messages, sentence) }

func (e Events) Said(line table.Line) {
	WriteJSON(e.Out, event{Event: "talk", Name: line.Name, Text: line.Text})
}

func (e Events) Invited(in *table.Invite) {
	WriteJSON(e.Out, event{Event: "invite", Code: in.Code, Link: in.Link})
}

func (e Events) Relinked(in *table.Invite) {
	WriteJSON(e.Out, event{Event: "link", Code: in.Code, Link: in.Link})
}

func (e Events) Started(m *table.MatchView) {
	WriteJSON(e.Out, event{Event: "started", Match: m.Match.Opening.ID(), File: m.File, Seats: m.Mine.List()})
}

func (e Events) Stepped(_ *table.MatchView, step protocol.Step) {
	if ev := stepEvent(step); ev.Event != "" {
		WriteJSON(e.Out, ev)
	}
}

func stepEvent(step protocol.Step) event {
	seat, first := &step.Before.Turn, step.Entries[0]
	switch {
	case step.Dropped() != 0:
		return event{Event: "drop", Seats: step.Dropped().List(), Voided: new(step.Voided())}
	case step.Before.Phase != protocol.Playing:
		return event{}
	case first.Type == chain.Score:
		return event{Event: "score", Seat: seat, Box: first.Box, Points: &first.Points}
	case first.Type == chain.Answer:
		return event{Event: "pick", Seat: seat, Tile: new(step.After.Game.(protocol.Mines).Board.Pick), Mine: &first.Mine}
	case step.Roll == nil:
		return event{}
	}
	ev, stream := event{Roll: &step.Roll.Number, Seat: seat}, step.Roll.Seeds().Stream()
	switch game := step.After.Game.(type) {
	case protocol.Yahtzee:
		ev.Event, ev.Dice = "roll", game.Turn.Dice
	case protocol.Plinko:
		fall := stream.Plinko(game.Rows)
		ev.Event, ev.Path, ev.Bucket, ev.Points = "ball", fall.Path, &fall.Bucket, new(story.Gain(step))
	case protocol.Mines:
		ev.Event, ev.Mines, ev.Points = "board", stream.Mines(game.Count), new(story.Gain(step))
	}
	return ev
}

func (e Events) Ended(m *table.MatchView) {
	ev := event{Event: "finished", Match: m.Match.Opening.ID(), File: m.File}
	switch state := m.Match.State; {
	case m.Fault != nil:
		ev.Event, ev.Seat, ev.Text = "cheated", &m.Fault.Seat, m.Fault.Reason
	case m.Ousted:
		ev.Event = "dropped"
	default:
		ev.Totals, ev.Winners = state.Totals(), state.Winners().List()
	}
	WriteJSON(e.Out, ev)
}

// EventTranscript writes the events of the sound part of a file.
func EventTranscript(out io.Writer, m protocol.Match) {
	for _, step := range m.Steps {
		Events{Out: out}.Stepped(nil, step)
	}
}
