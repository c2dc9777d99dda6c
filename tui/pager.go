package tui

import (
	"strings"
)

// textWidth is that of a page of text.
const textWidth = 78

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
		styled[i] = notice{accent, line}
		if strings.HasPrefix(line, " ") {
			styled[i].style = normal
		}
	}
	return styled
}

func (p *pager) draw(body pane) {
	head := body.top(1)
	page := body.column(max(textWidth, body.w*2/3))
	var rows []string
	for _, line := range p.lines {
		text := strings.TrimLeft(line.text, " ")
		indent := line.text[:min(len(line.text)-len(text), page.w/2)]
		for _, part := range wrap(text, page.w-len(indent)) {
			rows = append(rows, page.paint(line.style, indent+part))
		}
	}
	p.height = page.h
	p.offset = max(min(p.offset, len(rows)-p.height), 0)
	more := ""
	if p.offset+p.height < len(rows) {
		more = "↓ more"
	}
	head.heading(p.place, notice{accent, more})
	page.add(rows[p.offset:min(p.offset+p.height, len(rows))]...)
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
