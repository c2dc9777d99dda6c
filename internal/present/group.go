package present

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
)

// Invitation is how a home screen offers a group: who waits there, or else whom it is with.
func Invitation(g group.Group, around group.Around) (label string, details []string) {
	if waiting := around.Who(g, group.Waiting, group.Looking); waiting != nil {
		label = are(waiting, "waiting for you")
		if g.Name != "" {
			label = are(waiting, "waiting at "+g.Name)
		}
	} else {
		label = "Play again with " + g.Company()
		if g.Name != "" {
			details = append(details, g.Name)
		}
	}
	if playing := around.Who(g, group.Playing); playing != nil {
		details = append(details, are(playing, "playing"))
	} else if home := around.Who(g, group.AtHome); home != nil {
		details = append(details, are(home, "here"))
	}
	if g.IsHousehold() || g.IsSeatless() {
		details = append(details, "on phones")
	}
	if g.Way.Reach.Far() {
		details = append(details, g.Way.Reach.Words())
	}
	return label, details
}

func are(names []string, what string) string {
	if len(names) == 1 {
		return names[0] + " is " + what
	}
	return words.Few(names) + " are " + what
}

// SeasonHeading names a group and one of its seasons.
func SeasonHeading(g group.Group, number int) string {
	name := g.Title()
	if name == g.Company() {
		name = "With " + name
	}
	return fmt.Sprintf("%s, season %d", name, number)
}

// SeasonColumns head the cells of [SeasonCells].
var SeasonColumns = []string{"Played", "Won", "Mean", "Best", "Given away"}

// SeasonCells are a row's figures, with a dash for one that there is not.
func SeasonCells(r season.Row) []string {
	cells := []string{strconv.Itoa(r.Played), strconv.Itoa(r.Won), "-", "-", "-"}
	if r.Mean != nil {
		cells[2] = fmt.Sprintf("%.1f", *r.Mean)
		cells[3] = strconv.Itoa(*r.Best)
	}
	if r.GivenAway != nil {
		cells[4] = fmt.Sprintf("%.1f", *r.GivenAway)
	}
	return cells
}

// InColumns sets the cells of a row, or the columns' own names, each under its name.
func InColumns(cells []string) (line string) {
	const leastWidth = len("1000.0")
	for i, cell := range cells {
		line += " " + chart.Pad(cell, -max(len(SeasonColumns[i])+1, leastWidth))
	}
	return line
}

// InFewColumns is [InColumns] for a narrow place: the wins of the matches played, the mean, and what was given away.
func InFewColumns(cells []string) string {
	if slices.Equal(cells, SeasonColumns) {
		return fmt.Sprintf(" %5s %5s %9s", "Won", "Mean", "Gave away")
	}
	return fmt.Sprintf(" %5s %5s %9s", cells[1]+"/"+cells[0], cells[2], cells[4])
}

// SeasonNotes say how to read a table, and who plays best.
func SeasonNotes(t season.Table) (notes words.Lines) {
	if t.Matches == 0 {
		return words.Lines{"No match has been played to its end yet."}
	}
	if best, found := t.Soundest(); found {
		notes.Say("%s plays best, and gives away the fewest points: %.1f a match.", best.Name, *best.GivenAway)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Witnessed)) {
		notes.Say("Played with %s: %s.", chain.WitnessName(name), words.Count(t.Witnessed[name], "match"))
	}
	if t.Scored < t.Matches {
		notes.Say("Mean, best and given away are of the %s of %s.",
			words.Count(t.Scored, "match"), games.Of(games.Nearest(t.Game, "")).Title)
	}
	return notes
}

// SeasonLines give a table in columns, or for a screen reader in sentences.
func SeasonLines(t season.Table, inSentences bool) (lines words.Lines) {
	nameWidth := 0
	for _, r := range t.Rows {
		nameWidth = max(nameWidth, ansi.StringWidth(r.Name))
	}
	if !inSentences && len(t.Rows) > 0 {
		lines.Say("    %s%s", chart.Pad("", nameWidth), InColumns(SeasonColumns))
	}
	for _, r := range t.Rows {
		cells := SeasonCells(r)
		if !inSentences {
			lines.Say("%2d  %s%s", r.Rank, chart.Pad(r.Name, nameWidth), InColumns(cells))
			continue
		}
		var figures []string
		for i, cell := range cells {
			if cell != "-" {
				figures = append(figures, strings.ToLower(SeasonColumns[i])+" "+cell)
			}
		}
		lines.Say("%d. %s: %s.", r.Rank, r.Name, strings.Join(figures, ", "))
	}
	return append(lines, SeasonNotes(t)...)
}

// BestLines list a player's own best totals, after a heading.
func BestLines(best []history.Score) (lines words.Lines) {
	if len(best) == 0 {
		return words.Lines{"Your ten best", "  None yet. A match counts if you make all your own moves."}
	}
	lines.Say("Your ten best at %s", games.Of(games.Nearest(best[0].Game, "")).Title)
	for _, s := range best {
		lines.Say("%3d  %4d  %s  %.8s", s.Rank, s.Total, s.Created.Local().Format(time.DateOnly), s.Match)
	}
	return lines
}
