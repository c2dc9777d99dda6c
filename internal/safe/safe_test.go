package safe

import (
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	for _, c := range [][2]string{
		{Text("hi 太郎 🎲", 20), "hi 太郎 🎲"},
		{Text("\x1b]0;x\a\u009b\u202e\xff\n.", 20), "�]0;x���� ."},
		{Text(strings.Repeat("a", 1<<20), 3), "aaa…"},
		{Fold(" Ａ\u200bDA "), "ada"},
		{Cell("=1+1"), "'=1+1"},
		{Cell(" @x"), "' @x"},
		{Cell("Ada"), "Ada"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
