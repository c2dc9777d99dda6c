package tui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"rsc.io/qr"
)

// quietZone is the light border that scanners need, in modules. Most make do with half.
const quietZone = 4

// qrCode gives nil if the code does not fit. It is dark on light whatever the terminal is.
func (t *theme) qrCode(text string, w, h int) (lines []string) {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return nil // only for a text that is far too long
	}
	// With no colours, all that can be drawn is the terminal's own text colour.
	drawsDark := t.profile <= colorprofile.ASCII && t.background == light
	for border := quietZone; border >= quietZone/2; border-- {
		size := code.Size + 2*border
		on := func(x, y int) bool { return code.Black(x-border, y-border) == drawsDark }
		switch {
		case !t.plain && size <= w && size <= 2*h:
			return t.picture(paper, size, size, on)
		case t.plain && 2*size <= w && size <= h:
			return t.picture(paper, 2*size, 2*size, func(x, y int) bool { return on(x/2, y/2) })
		}
	}
	return nil
}

// drawQR takes the left of a pane for the page's code, or all of a narrow one. It reports
// whether there is room for more.
func drawQR(body *pane, url string) bool {
	const leastRest = 38
	code := body.qrCode(url, body.w, body.h-1)
	w := max(lipgloss.Width(strings.Join(code, "\n")), len(url))
	area := *body
	beside := body.w-w > leastRest
	if beside {
		area = body.side(w, min(max(body.w-w-leastRest, 1), 4))
	}
	area = area.within(area.w, len(code)+3)
	if code == nil {
		area.sayCentred(notice{faint, "A larger window shows a code to scan."})
	}
	area.addCentred(code...)
	area.sayCentred(notice{accent, url})
	return beside
}

// phonesScreen shows the code during a match.
type phonesScreen struct{ *tableScreen }

const phonesRely = "Phones scan the code, or open the address. Their keys stay on this machine, which reveals for them."

var televisionNotice = notice{normal, "Press t for the television's page. It is at that address with /tv after it."}

func (s *tableScreen) openTelevision() {
	address := s.view.Television
	s.a.flash = notice{normal, "Opening " + address}
	s.a.background(func() later {
		err := s.a.OpenBrowser(address)
		return func() {
			if err != nil {
				s.a.flash = notice{bad, "No browser could be started. Open " + address}
			}
		}
	})
}

func (s phonesScreen) draw(body pane) {
	body.heading("phones", notice{})
	if page := body.within(textWidth, body.h); drawQR(&page, s.view.URL) {
		page = page.within(page.w, page.h/2)
		page.say(notice{normal, phonesRely}, blankLine, televisionNotice)
	}
}

func (s phonesScreen) hints() []hint { return []hint{{"t", "television"}, {"esc", "back"}} }

func (s phonesScreen) handle(in input) {
	switch in.key {
	case "t":
		s.openTelevision()
	case "esc", "q", "w":
		s.a.back()
	}
}
