package tui

import (
	"regexp"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

func TestAWayToOtherHomesIsTypedOnceAndNeverUsedUnasked(t *testing.T) {
	const relay = "/ip4/203.0.113.7/tcp/4001/p2p/12D3KooWrelay"
	r := newRig(t, 80, 24)
	r.CheckNetwork = func(peernet.Config) error { return nil }
	r.keys("o", "down", "enter")
	r.paste("Whoever hosts runs this:\n  yahtzee host --relay " + relay + "\n")
	if r.keys("enter"); r.Network.Relay != relay || !regexp.MustCompile(`› Host a table +through your relay`).MatchString(r.screen()) {
		t.Fatalf("the way is %+v, on:\n%s", r.Network.Reach, r.screen())
	}

	next := newApp(t.Context(), Options{Home: r.Home})
	if next.Network.Far() || next.settings.Relay != relay {
		t.Errorf("the next run goes %s, and offers %q", next.Network.Words(), next.settings.Relay)
	}
}
