package lobby

import (
	"testing"
	"time"
)

func TestAClockIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"60s": time.Minute, "60": time.Minute, " 60 S": time.Minute, "1m": time.Minute, "2 min": 2 * time.Minute, "Off": 0, "0": 0,
	} {
		if got, err := ParseClock(text); got != want || err != nil {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1", "-60s", "1h", "soon"} {
		if got, err := ParseClock(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
