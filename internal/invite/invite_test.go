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

const sampleRelay = "/ip4/203.0.113.7/tcp/4001/p2p/12D3KooWEtqx2sJcyB7ko95BXJYGaNKVPNj1ExJKU6zsv5vUtyUJ"

func TestALinkToAWitnessSaysSo(t *testing.T) {
	for _, kind := range []Kind{AtWitness, OfWitness} {
		in := Invite{Kind: kind, Code: NewCode(), Host: chain.Key{1}, Online: true, Point: chain.Hash{2}, Addrs: []string{"/dns4/a.example/tcp/1"}}
		if got, err := Parse(wrap("yahtzee host --witness "+in.Link(), 40, "\n> ")); err != nil || !reflect.DeepEqual(got, in) {
			t.Errorf("%+v, %v", got, err)
		}
	}
}

func wrap(text string, width int, between string) string {
	var lines []string
	for line := range slices.Chunk([]byte(text), width) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, between)
}

func TestACodeIsFoundInAText(t *testing.T) {
	code := sample.Code
	for text, want := range map[string]Invite{
		"yahtzee join CODE --online":                              {Code: code, Online: true},
		"Yahtzee join CODE":                                       {Code: code},
		"run `yahtzee join CODE —online`, ok?":                    {Code: code, Online: true},
		"yahtzee join --watch CODE":                               {Code: code, Watch: true},
		"yahtzee join CODE\nor: yahtzee join yahtzee:CODE:aeawu…": {Code: code},
		"Code: CODE":             {Code: code},
		"Yahtzee: CODE":          {Code: code},
		"**CODE**! Again: CODE.": {Code: code},
		"come and watch CODE - well-to-do walrus":                                                        {Code: code},
		"just watch: acorn banjo walrus zebra\nsee you":                                                  {Code: code},
		"> acorn-banjo-\n> walrus-zebra":                                                                 {Code: code},
		"ａｃｏｒｎ　ban\u200bjo wal\u00adrus zebra":                                                           {Code: code},
		"yahtzee join CODE --relay " + sampleRelay + " see you":                                          {Code: code, Relay: sampleRelay},
		" Friends run  yahtzee join CODE --relay\n    " + wrap(sampleRelay, 66, "\n    ") + "\n Or they": {Code: code, Relay: sampleRelay},
	} {
		if in, err := Parse(strings.ReplaceAll(text, "CODE", code.String())); err != nil || !reflect.DeepEqual(in, want) {
			t.Errorf("%q: %+v, %v", text, in, err)
		}
	}
}

func TestALinkIsFoundInAText(t *testing.T) {
	link := sample.Link()
	texts := []string{
		link + "\nSee you, Ada", link + "!", link + "?fbclid=abc", "“" + link + "”", link[:70] + "\u200b" + link[70:],
		"[join](" + link + ") or " + link, "Yahtzee: " + link + " (" + sample.Code.String() + ")", link + "again",
	}
	for width := 5; width < len(link); width++ {
		texts = append(texts, "Ada wrote:\r\n> "+wrap(link, width, "\r\n> ")+"\r\n> See you", wrap(link, width, " │\n│ "))
	}
	for _, text := range texts {
		if in, err := Parse(text); err != nil || !reflect.DeepEqual(in, sample) {
			t.Errorf("%q: %+v, %v", text, in, err)
		}
	}
}

func TestAnUnclearTextIsExplained(t *testing.T) {
	other := sample
	other.Code = Code{"zebra", "walrus", "banjo", "acorn"}
	for text, want := range map[string]string{
		sample.Link() + " " + other.Link():                     "two different invites",
		sample.Link() + ", no, " + other.Code.String():         "two different invites",
		sample.Code.String() + " or " + other.Code.String():    "two different invites",
		"acorn banjo walrus zebra or zebra walrus banjo acorn": "two different invites",
		"acorn banjo walrus zebra\nzebra walrus banjo acorn":   "two different invites",
		sample.Code.String() + "\nor zebra walrus banjo acorn": "two different invites",
		"watch acorn banjo walrus zebra":                       "more than four words",
		"watch acorn-banjo-walrus-zebar now":                   `word 4 of the code, "zebar"`,
		"yahtzee join acorn banjo walrus zebar":                `word 4 of the code, "zebar"`,
		"Join: acorn banjo walrsu zebra":                       `word 3 of the code, "walrsu"`,
		"yahtzee join acorn-banjo-walrus-zebra --relay /ip4/1": "after --relay",
		"See you at eight, then, with the others":              "no invite",
		sample.Link()[:80] + "\nSee you":                       "cut short",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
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
	f.Add("`yahtzee join acorn-banjo-walrus-zebra --online --relay " + sampleRelay + "`")
	f.Fuzz(func(t *testing.T, text string) {
		in, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the error repeats control characters: %q", err)
			}
			return
		}
		in.Host[0] |= 1 // a bare code has none, and every link has
		if again, err := Parse(in.Link()); err != nil || again.Code != in.Code || again.Host != in.Host {
			t.Errorf("%+v came back as %+v, %v", in, again, err)
		}
	})
}

func TestKeyWordsAreTheFirstSixtyBitsOfAHash(t *testing.T) {
	if got := KeyWords(chain.Key{}); got != "swan teacher ivory wink climb pigeon" {
		t.Error(got)
	}
}

func TestAForwardedPortIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]string{
		"203.0.113.7": "/ip4/203.0.113.7/tcp/4003", "203.0.113.7:99\n": "/ip4/203.0.113.7/tcp/99",
		"Home.Example.org": "/dns/home.example.org/tcp/4003", "[2001:db8::1]:99": "/ip6/2001:db8::1/tcp/99",
		"2001:db8::1": "/ip6/2001:db8::1/tcp/4003", "/dns4/example.org/tcp/1": "/dns4/example.org/tcp/1",
		"4003": "", "203.0.113": "", "home:0": "", "example.org:port": "", "a;b.org": "", "": "",
	} {
		if got, err := ParseAddress(text, ForwardedPort); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
