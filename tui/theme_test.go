package tui

import (
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func colourOf(t *testing.T, hex string) colorful.Color {
	c, err := colorful.Hex(hex)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The matrices are Machado, Oliveira and Fernandes's (2009), for linear RGB.
var eyes = map[string][3][3]float64{
	"usual":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protan": {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deutan": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritan": {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func TestThePlayersColoursSuitColourBlindEyes(t *testing.T) {
	for name, m := range eyes {
		seen := func(hex string) colorful.Color {
			r, g, b := colourOf(t, hex).LinearRgb()
			mix := func(row [3]float64) float64 { return min(max(row[0]*r+row[1]*g+row[2]*b, 0), 1) }
			return colorful.LinearRgb(mix(m[0]), mix(m[1]), mix(m[2]))
		}
		for background, colours := range palettes {
			for a := range chain.MaxPlayers {
				for b := range a {
					least := 0.1 // about four times what can just be told apart
					if a < 4 {
						least = 0.2
					}
					if distance := seen(colours[player(a)]).DistanceLab(seen(colours[player(b)])); distance < least {
						t.Errorf("%s eyes on %q: seats %d and %d are %.2f apart", name, background, a, b, distance)
					}
				}
			}
		}
	}
}

func TestTextStandsOutFromItsBackground(t *testing.T) {
	const black, white = 0, 1
	for background, c := range map[background]struct {
		luminances []float64
		contrast   float64
	}{dark: {[]float64{black}, 4.5}, light: {[]float64{white}, 4.5}, unknown: {[]float64{black, white}, 3}} {
		for s, hex := range palettes[background] {
			if hex == "" || style(s) == edge || style(s) == keycap {
				continue
			}
			_, own, _ := colourOf(t, hex).Xyz()
			for _, behind := range c.luminances {
				if contrast := (max(own, behind) + 0.05) / (min(own, behind) + 0.05); contrast < c.contrast {
					t.Errorf("%s on %q has a contrast of %.1f", hex, background, contrast)
				}
			}
		}
	}
}
