package tui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// standing is one seat's line.
type standing struct {
	story.Place
	chance string
	tag    notice
}

func (s *scene) drawStandings(p *pane, l layout, tag func(seat int) notice) {
	state := s.shown().State
	var all []standing
	for _, place := range story.Standings(state) {
		st := standing{Place: place, tag: tag(place.Seat)}
		if s.forecast != nil && (!l.chances || len(l.columns) < len(state.Totals())) {
			st.chance = s.forecast.of(state, place.Seat)
		}
		all = append(all, st)
	}
	if len(all) > 1 {
		s.drawPlaces(p, all)
	}
}

// drawPlaces gives each a row, or if there are too few rows, runs them together.
func (s *scene) drawPlaces(p *pane, all []standing) {
	const leastName, mostName, leastBar = 5, 16, 4
	var names, totals, chances, tags, highest int
	for _, st := range all {
		names = max(names, width(steady(s.Name(st.Seat))))
		totals = max(totals, len(strconv.Itoa(st.Total)))
		highest = max(highest, st.Total)
		if st.chance != "" {
			chances = len(" >99%")
		}
		if st.tag.text != "" {
			tags = max(tags, width(st.tag.text)+2)
		}
	}
	room := p.w - len("1 ") - 1 - totals - chances
	if len(all) > p.h {
		s.drawPlacesInline(p, all)
		return
	}
	names = min(names, mostName, max(room-tags, min(leastName, room)))
	tags = min(tags, room-names)
	bars := room - names - tags - 1
	for _, st := range all {
		colour := either(st.Rank > 0, player(st.Seat), faint)
		rank := "-"
		if st.Rank > 0 {
			rank = strconv.Itoa(st.Rank)
		}
		line := p.paint(faint, rank) + " " + left(p.paint(colour, fit(s.Name(st.Seat), names)), names)
		if bars >= leastBar {
			filled := bars * st.Total / max(highest, 1)
			track := "─"
			if p.plain {
				track = " "
			}
			line += " " + p.paint(colour, strings.Repeat("━", filled)) + p.paint(edge, strings.Repeat(track, bars-filled))
		}
		line += " " + p.paint(bold, right(strconv.Itoa(st.Total), totals)) + p.paint(faint, right(st.chance, chances))
		if tags > len("  you")-1 {
			line += "  " + p.paint(st.tag.style, fit(st.tag.text, tags-2))
		}
		p.add(line)
	}
	p.top(1)
}

func (s *scene) drawPlacesInline(p *pane, all []standing) {
	if p.h == 0 {
		return
	}
	perRow := (len(all) + p.h - 1) / p.h
	cell := (p.w + 1) / perRow
	totals := 0
	for _, st := range all {
		totals = max(totals, len(strconv.Itoa(st.Total)))
	}
	for row := range slices.Chunk(all, perRow) {
		var line strings.Builder
		for _, st := range row {
			total := strconv.Itoa(st.Total)
			name := ansi.Truncate(steady(s.Name(st.Seat)), cell-totals-2, "")
			line.WriteString(left(p.paint(either(st.Rank > 0, player(st.Seat), faint), name)+" "+p.paint(bold, total), cell))
		}
		p.add(fitPainted(strings.TrimRight(line.String(), " "), p.w))
	}
}

// role says who a seat is, as far as the match itself tells.
func (s *scene) role(seat int) notice {
	switch {
	case !s.shown().State.Seated.Has(seat):
		return notice{faint, "dropped"}
	case s.you == protocol.SeatsOf(seat):
		return notice{faint, "you"}
	case meta.Of(s.Opening.Terms).Seats[seat].Bot != "":
		return notice{faint, "computer"}
	}
	return notice{}
}
