package tui

import "strings"

// pager shows text that may be longer than the screen.
type pager struct {
	a      *app
	place  string
	lines  []notice
	offset int
	height int
}

func (a *app) page(place string, lines []notice) { a.push(&pager{a: a, place: place, lines: lines}) }

// prose styles lines for a pager: those that are not indented are headings.
func prose(lines []string) []notice {
	styled := make([]notice, len(lines))
	for i, line := range lines {
		styled[i] = notice{bold, line}
		if strings.HasPrefix(line, " ") {
			styled[i].style = normal
		}
	}
	return styled
}

func (p *pager) draw(c *canvas) {
	var rows []notice
	for _, line := range p.lines {
		text := strings.TrimLeft(line.text, " ")
		indent := line.text[:len(line.text)-len(text)]
		for _, part := range wrap(text, max(c.w-1-len(indent), minWidth/4)) {
			rows = append(rows, notice{line.style, indent + part})
		}
	}
	p.height = c.h - 3
	p.offset = max(min(p.offset, len(rows)-p.height), 0)
	corner := ""
	if p.offset+p.height < len(rows) {
		corner = "↓ more"
	}
	drawTitle(c, p.place, accent, corner)
	for i, row := range rows[p.offset:min(p.offset+p.height, len(rows))] {
		c.put(1, 2+i, row.style, row.text)
	}
}

func (p *pager) hints() []hint { return []hint{{"↑↓", "scroll"}, {"esc", "back"}} }

func (p *pager) handle(in input) {
	switch in.key {
	case "up":
		p.offset--
	case "down":
		p.offset++
	case "pgup":
		p.offset -= p.height
	case "pgdown", "space":
		p.offset += p.height
	case "esc", "q", "enter", "?":
		p.a.back()
	}
}
