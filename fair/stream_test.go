package fair

import (
	"math"
	"testing"
)

var known = Seeds{
	Server: "5c1f7d3e8a2b4c6d9e0f1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d7e8f9a0b1c2d",
	Client: "galabet",
	Nonce:  42,
}

func TestReduceGivesEachFaceTheSameShare(t *testing.T) {
	const share = 715827882
	for face := range uint32(6) {
		for _, word := range []uint32{face * share, (face+1)*share - 1} {
			if got, ok := Reduce(word, 6); !ok || got != int(face) {
				t.Errorf("Reduce(%d) = %d, %t; want %d", word, got, ok, face)
			}
		}
	}
	for _, word := range []uint32{6 * share, math.MaxUint32} {
		if _, ok := Reduce(word, 6); ok {
			t.Errorf("word %d would bias the dice", word)
		}
	}
	if got, ok := Reduce(math.MaxUint32, 1); !ok || got != 0 {
		t.Errorf("Reduce(max, 1) = %d, %t", got, ok)
	}
}

func TestBelowSkipsARefusedWord(t *testing.T) {
	s := &Stream{unread: []byte{0xff, 0xff, 0xff, 0xff, 0x80, 0, 0, 0}}
	if got := s.Die(); got != 4 {
		t.Errorf("die = %d, want 4", got)
	}
}

func TestDiceAreEven(t *testing.T) {
	const each = 20000
	var counts [7]float64
	s := known.Stream()
	for range 6 * each {
		counts[s.Die()]++
	}
	chiSquared := 0.0
	for _, count := range counts[1:] {
		chiSquared += (count - each) * (count - each) / each
	}
	if chiSquared > 20.5 { // one in a thousand, at five degrees of freedom
		t.Errorf("chi-squared is %.1f for %v", chiSquared, counts[1:])
	}
}
