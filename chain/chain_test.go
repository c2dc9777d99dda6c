package chain_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

var ada = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func open() *chain.Opening {
	opening, err := chain.Open(chain.Terms{
		Game:    "yahtzee",
		Options: []byte(`{"joker":"forced"}`),
		Players: []chain.Player{{Name: "Zoë <3", Key: chain.KeyOf(ada)}},
	}, ada)
	if err != nil {
		panic(err)
	}
	return opening
}

func Example() {
	opening := open()
	signed := opening.Sign(chain.Entry{Step: 4, Type: chain.Score, Box: "chance", Points: 21}, ada)

	lines, _ := chain.Split(chain.Format(opening, []chain.Signed{signed}))
	entry, _ := chain.ParseEntry(lines[1].Data)
	_, err := opening.Verify(entry)
	fmt.Println(entry.Points, err)

	entry.Points = 30
	_, err = opening.Verify(entry)
	fmt.Println(entry.Points, err)
	// Output:
	// 21 <nil>
	// 30 its signature fails, so it was changed after signing or is from another match
}

func rollLine() string {
	line, _ := open().Sign(chain.Entry{Step: 3, Type: chain.Roll, Keep: []int{0, 2}, Salt: chain.Salt{0xab}}, ada).MarshalJSON()
	return string(line)
}

func TestMalformedEntriesAreRefused(t *testing.T) {
	for _, edit := range [][2]string{
		{`"step":3`, `"step":3.0`}, {`"step":3`, `"step":3e0`}, {`"step":3`, `"step":-0`},
		{`"step":3`, `"step":"3"`}, {`"step":3`, `"step":2147483648`}, {`"step":3`, `"step":null`},
		{`"step":3`, `"step":3,"step":3`}, {`"step":3`, `"Step":3`}, {`"step":3,`, ``},
		{`"step":3`, `"step":3,"points":0`}, {`"step":3`, `"step":3,"x":0`},
		{`[0,2]`, `[[0],2]`}, {`[0,2]`, `null`}, {`[0,2]`, `["0,2"]`},
		{`"ab00`, `"AB00`}, {`"ab00`, `"ab`}, {`"ab00`, `"zz00`},
		{`"roll"}`, `"roll"}{}`}, {`"roll"}`, `"roll"`}, {`"roll"`, `"rolls"`},
	} {
		if _, err := chain.ParseEntry([]byte(strings.Replace(rollLine(), edit[0], edit[1], 1))); err == nil {
			t.Errorf("an entry passed with %s", edit[1])
		}
	}
}

func TestSpellingDoesNotChangeAnEntry(t *testing.T) {
	respelled := strings.NewReplacer(`[0,2]`, "[ 0 ,\n2 ]", `"roll"`, `"\u0072oll"`, `"salt":"a`, `"s\u0061lt" : "\u0061`)
	e, err := chain.ParseEntry([]byte(respelled.Replace(rollLine())))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := open().Verify(e); err != nil {
		t.Error(err)
	}
}

func TestMalformedOpeningsAreRefused(t *testing.T) {
	line, _ := open().MarshalJSON()
	for _, edit := range [][2]string{
		{`"meta":{}`, `"meta":null`}, {`"meta":{},`, ``}, {`"meta":{}`, `"meta":{},"x":1`},
		{`"seat":0`, `"seat":0.0`}, {`"version":1`, `"version":1.0`}, {`forced`, `free`},
	} {
		_, err := chain.ParseOpening(bytes.Replace(line, []byte(edit[0]), []byte(edit[1]), 1))
		if err == nil || errors.Is(err, chain.ErrUnsupported) {
			t.Errorf("with %s: %v", edit[1], err)
		}
	}
	if _, err := chain.ParseOpening([]byte(`{"type":"match","version":2,"new":[]}`)); !errors.Is(err, chain.ErrUnsupported) {
		t.Errorf("version 2: %v", err)
	}
}

func TestPlayers(t *testing.T) {
	good := chain.Player{Name: "太郎 🎲", Key: chain.KeyOf(ada)}
	if err := chain.CheckPlayers([]chain.Player{good}); err != nil {
		t.Error(err)
	}
	nonCanonical := chain.Key(bytes.Repeat([]byte{0xff}, 32))
	nonCanonical[0], nonCanonical[31] = 0xf0, 0x7f // y = p + 3
	for why, players := range map[string][]chain.Player{
		"nobody":         {},
		"one key twice":  {good, {Name: "Bob", Key: good.Key}},
		"identity key":   {{Name: "Bob", Key: chain.Key{1}}},
		"key of order 4": {{Name: "Bob"}},
		"non-canonical":  {{Name: "Bob", Key: nonCanonical}},
		"escape":         {{Name: "\x1b[2J", Key: good.Key}},
		"C1 control":     {{Name: "\u009b2J", Key: good.Key}},
		"bidi override":  {{Name: "a\u202eb", Key: good.Key}},
		"line break":     {{Name: "a\u2028b", Key: good.Key}},
		"long name":      {{Name: strings.Repeat("a", 25), Key: good.Key}},
	} {
		if chain.CheckPlayers(players) == nil {
			t.Errorf("%s passed", why)
		}
	}
}

// FuzzEntry holds our writer to the library's canonical form of whatever parses.
func FuzzEntry(f *testing.F) {
	opening, _ := open().MarshalJSON()
	score, _ := chain.Entry{Type: chain.Score, Box: "é<\x7f\n"}.MarshalJSON()
	f.Add([]byte(rollLine()))
	f.Add(opening)
	f.Add(score)
	f.Fuzz(func(t *testing.T, data []byte) {
		var got []byte
		if e, err := chain.ParseEntry(data); err == nil {
			got, _ = e.MarshalJSON()
		} else if o, err := chain.ParseOpening(data); err == nil {
			got, _ = o.MarshalJSON()
		} else {
			return
		}
		want := jsontext.Value(data).Clone()
		if err := want.Canonicalize(); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got %s, want %s (%v)", got, want, err)
		}
	})
}
