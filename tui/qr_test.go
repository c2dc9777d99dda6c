package tui

import (
	"cmp"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const longestURL = "http://192.168.100.100:65535/0123456789"

// photograph paints the screen's blocks and backgrounds as a terminal would.
func (r *rig) photograph(ink, background color.Color) image.Image {
	const w, h = 6, 12
	picture := image.NewGray(image.Rect(0, 0, r.w*w, r.h*h))
	r.View()
	for y := range r.h * h {
		for x := range r.w * w {
			cell := r.canvas.CellAt(x/w, y/h)
			front, back := cmp.Or(cell.Style.Fg, ink), cmp.Or(cell.Style.Bg, background)
			if r.detected.profile <= colorprofile.ASCII {
				front, back = ink, background
			}
			if (cell.Content == map[bool]string{true: "▀", false: "▄"}[y%h < h/2]) != (cell.Style.Attrs&uv.AttrReverse != 0) {
				back = front
			}
			picture.Set(x, y, back)
		}
	}
	return picture
}

func TestTheCodeScansOnDarkAndLightTerminals(t *testing.T) {
	room := lobby.Room{Hosting: true, Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Seats: 1, People: []identity.Person{person(0)}}
	for _, size := range layouts {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ASCII} {
			for background, colours := range map[background][2]color.Color{dark: {color.White, color.Black}, light: {color.Black, color.White}} {
				r := newRig(t, size[0], size[1])
				r.detected = look{background: background, profile: profile}
				r.show(&client.View{URL: longestURL, View: lobby.View{Stage: lobby.InRoom, Room: room}})
				bitmap, err := gozxing.NewBinaryBitmapFromImage(r.photograph(colours[0], colours[1]))
				if err != nil {
					t.Fatal(err)
				}
				if read, err := qrcode.NewQRCodeReader().Decode(bitmap, nil); err != nil || read.GetText() != longestURL || !strings.Contains(r.screen(), longestURL) {
					t.Errorf("%v, %s, %v: %v\n%s", size, background, profile, err, r.picture())
				}
			}
		}
	}
}
