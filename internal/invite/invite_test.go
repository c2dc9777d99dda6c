package invite

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

var sample = Invite{
	Code:   Code{"acorn", "banjo", "walrus", "zebra"},
	Host:   chain.Key{1, 2, 3},
	Addrs:  []string{"/ip4/127.0.0.1/tcp/4001", "/ip6/::1/udp/4001/quic-v1"},
	Relay:  "/ip4/127.0.0.1/tcp/4002",
	Online: true,
}

func TestACodeHasFortyBits(t *testing.T) {
	if n := len(slices.Compact(slices.Clone(words))); n != 1024 || !slices.IsSorted(words) {
		t.Fatalf("%d distinct words, sorted: %t", n, slices.IsSorted(words))
	}
}

func TestCodesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"acorn-banjo-walrus-zebra", " Acorn BANJO  walrus\tzebra\n", "“acorn–banjo, walrus.zebra”"} {
		if in, err := Parse(text); err != nil || in.Code != sample.Code {
			t.Errorf("%q: %v, %v", text, in.Code, err)
		}
	}
	for text, want := range map[string]string{
		"acorn banjo walrsu zebra": `word 3 of the code, "walrsu", is mistyped: did you mean "walrus"?`,
		"acorn banjo walrus":       "this has 3",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestLinks(t *testing.T) {
	link := sample.Link()
	for _, text := range []string{link, "join me: <" + strings.ToUpper(link) + ">.", link[:60] + "\n  " + link[60:]} {
		if in, err := Parse(text); err != nil || !reflect.DeepEqual(in, sample) {
			t.Errorf("%q: %+v, %v", text, in, err)
		}
	}
	for cut := len(scheme); cut < len(link); cut++ {
		if _, err := Parse(link[:cut]); err == nil {
			t.Errorf("the first %d characters passed for the link", cut)
		}
	}
}

func TestAProofIsBoundToCodeRoleAndPeers(t *testing.T) {
	secret, host, guest, other := sample.Code.Stretch(), chain.Key{1}, chain.Key{2}, chain.Key{3}
	proof := secret.Proof(Guest, host, guest)
	if !secret.Proves(proof, Guest, host, guest) {
		t.Error("the proof fails")
	}
	if secret.Proves(proof, Host, host, guest) || secret.Proves(proof, Guest, other, guest) ||
		secret.Proves(proof, Guest, host, other) || NewCode().Stretch().Proves(proof, Guest, host, guest) {
		t.Error("the proof can be passed on")
	}
}

func FuzzInvite(f *testing.F) {
	f.Add(sample.Link())
	f.Add("acorn banjo walrus zebra")
	f.Fuzz(func(t *testing.T, text string) {
		in, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the error repeats control characters: %q", err)
			}
			return
		}
		if again, err := Parse(in.Link()); err != nil || again.Code != in.Code || again.Host != in.Host {
			t.Errorf("%+v came back as %+v, %v", in, again, err)
		}
	})
}
