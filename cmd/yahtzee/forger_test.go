package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"filippo.io/edwards25519"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// forger holds every key of one seeded match, and makes files of it, sound and not.
type forger struct {
	*rand.Rand
	t         testing.TB
	keys      []ed25519.PrivateKey
	opening   *chain.Opening
	branches  []protocol.Match
	witnessed bool // by the last seat
	signer    int  // of the opening
}

func pick[T any](f *forger, items ...T) T { return items[f.IntN(len(items))] }

func seededForger(t testing.TB, seed uint64) *forger {
	return &forger{Rand: rand.New(rand.NewPCG(seed, 20)), t: t}
}

// newForger has played some game, and gone back four times to play it another way.
func newForger(t testing.TB, seed uint64) *forger {
	f := seededForger(t, seed)
	plinko, mines := protocol.Plinko{Rows: 8 + f.IntN(9)}, protocol.Mines{Count: pick(f, 1, 3, 12, 23, 24)}
	dice := pick(f, protocol.Yahtzee{Joker: rules.Joker(f.IntN(3))}, protocol.Yahtzee{Kin: pick(f, rules.Yatzy, rules.Kniffel, rules.Yacht)})
	game, steps := pick[protocol.Game](f, plinko, plinko, mines, dice), 200
	if game == protocol.Game(dice) && f.IntN(10) > 0 {
		steps = 16 // a whole match of dice takes as long to check as six others
	}
	seats := pick(f, 1, 2, 2, 2, 3, 3, 4)
	if f.witnessed = seed%3 == 2 && protocol.TakesWitness(game); f.witnessed {
		seats++
	}
	f.open(game, seats)
	f.branches = []protocol.Match{f.playOn(protocol.Match{Opening: f.opening}, 0, steps)}
	for range 4 {
		from := pick(f, f.branches...)
		from = from.Until(max(2, pick(f, f.IntN(len(from.Steps)), len(from.Steps)-1-f.IntN(4))))
		f.branches = append(f.branches, f.playOn(from, protocol.Seats(f.Uint32())&from.State.Signing(), steps))
	}
	return f
}

func (f *forger) open(game protocol.Game, seats int) {
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game), Created: "2026-12-26T10:00:00Z", Meta: map[string]string{}}
	for seat, name := range []string{"Ada", "Zoë", "</script><b>", "&amp; \"Dan\"", "Eve", "Finn the very long name", "Gus", "ひかり"}[:seats] {
		f.keys = append(f.keys, ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%032d", f.Uint64())))
		terms.Players = append(terms.Players, chain.Player{Name: name, Key: chain.KeyOf(f.keys[seat])})
		if f.IntN(4) == 0 {
			terms.Meta[fmt.Sprint("at.", seat)] = pick(f, "0", "0", "1", "+0", "-0", "01", "-1", "7", " 0", "0.0", "", "\u009b\u202e")
		}
	}
	if f.witnessed {
		f.signer = seats - 1
		terms.Players, terms.Witness = terms.Players[:f.signer], &terms.Players[f.signer]
	}
	var err error
	if f.opening, err = chain.Open(terms, f.keys[f.signer]); err != nil {
		f.t.Fatal(err)
	}
}

// playOn makes random moves from m on, after dropping some seats if any would be left.
func (f *forger) playOn(m protocol.Match, drop protocol.Seats, steps int) protocol.Match {
	var keys []ed25519.PrivateKey
	if m.State != nil && m.State.Seated&^drop == 0 {
		drop = 0
	}
	for seat, key := range f.keys {
		if !drop.Has(seat) && (m.State == nil || m.State.Signing().Has(seat)) {
			keys = append(keys, key)
		}
	}
	r, err := protocol.Restore(f.opening, m.Format(), keys...)
	if err != nil {
		f.t.Fatal(err)
	}
	if drop != 0 {
		_ = r.Drop(drop) // it is too late if those who stay have sealed
	}
	for m = r.Standing().Match; len(m.State.Choices()) > 0 && len(m.Steps) < steps; m = r.Standing().Match {
		move := protocol.Move{Type: pick(f, m.State.Choices()...), Keep: rules.Keep(f.IntN(2) * f.IntN(31)), Box: rules.Box(f.IntN(int(rules.MaxBoxes))), Tile: f.IntN(25)}
		_ = r.Play(m.State.Step, move) // an illegal one is tried again
	}
	return m
}

// file is a few branches, with up to one fault in each, as someone might have saved them.
func (f *forger) file() []byte {
	var lines [][]byte
	for range pick(f, 1, 1, 1, 2, 2, 3) {
		m := pick(f, f.branches...)
		if f.IntN(4) == 0 {
			m = m.Until(1 + f.IntN(len(m.Steps)))
		}
		file := pick(f, protocol.Match.Format, protocol.Match.Format, protocol.Match.Format, f.rewritten)(m)
		lines = slices.AppendSeq(lines, bytes.Lines(file))
	}
	switch at := f.IntN(len(lines)); f.IntN(16) {
	case 0:
		lines = slices.Delete(lines, at, at+1)
	case 1:
		f.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	case 2, 3:
		lines[at] = f.respelled(lines[at])
	case 4:
		lines[0] = f.respelled(lines[0])
	case 5:
		lines = append([][]byte{f.otherOpening()}, lines[f.IntN(2):pick(f, 1, len(lines))]...)
	case 6:
		lines[at] = f.oddlySigned(lines[at])
	}
	return f.saved(lines)
}

// rewritten has one entry changed, and all after it signed again to follow from that.
func (f *forger) rewritten(m protocol.Match) []byte {
	from := f.IntN(len(m.Steps))
	if drop := slices.IndexFunc(m.Steps, func(s protocol.Step) bool { return s.Dropped() != 0 }); drop >= 0 {
		from = pick(f, from, from, drop)
	}
	file, head := m.Until(from).Format(), m.Steps[from].Before.Head
	for i, step := range m.Steps[from:pick(f, from+1, len(m.Steps))] {
		var closers []chain.Signed
		for _, signed := range step.Entries {
			e := signed.Entry
			if e.Prev = head; i == 0 && (len(step.Entries) == 1 || f.IntN(2) == 0) {
				f.spoil(&e)
			}
			closers = append(closers, f.opening.Sign(e, f.keys[e.Seat]))
		}
		file, head = chain.Append(file, closers...), chain.Head(closers)
	}
	if f.IntN(8) == 0 {
		file = chain.Append(file, f.opening.Sign(chain.Entry{Type: pick(f, chain.Seal, chain.Drop), Step: m.State.Step, Prev: head, Seats: []int{1}}, f.keys[0]))
	}
	return file
}

func (f *forger) spoil(e *chain.Entry) {
	some := pick(f, []int{}, []int{0}, []int{1}, []int{0, 1}, []int{1, 0}, []int{1, 1}, []int{2, 4}, []int{5}, []int{0, 1, 2, 3, 4}, []int{1 << 30})
	switch f.IntN(8) {
	case 0:
		e.Seat = f.IntN(len(f.keys))
	case 1:
		e.Type = pick(f, chain.Accept, chain.Reveal, chain.Seal, chain.Drop, chain.Drop, chain.Roll, chain.Score, chain.Ball, chain.Pick, chain.Cash, chain.Answer)
		e.Seats, e.Box = some, "chance"
	case 2:
		e.Step += pick(f, -1, 1)
	case 3:
		e.Seed[0]++
		e.Seats = slices.Repeat(e.Seats, 2)
		e.Box = pick(f, "", "ones", "choice", "two-pairs", "constructor", "__proto__")
	case 4, 5:
		e.Next[0]++
		e.Points++
	default:
		e.Keep, e.Seats, e.Totals, e.Tile, e.Mine = some, some, some, f.IntN(27), !e.Mine
		e.Commitment[0]++
	}
}

// spellings are what an editor, another program or a forger might make of a line.
var spellings = [][2]string{
	{`"step":(\d+)`, `"step":$1.0`}, {`"step":(\d+)`, `"step":${1}e0`}, {`"seat":0`, `"seat":-0`}, {`"seat":`, `"seat":0`},
	{`"step":\d+`, `"step":2147483648`}, {`"seat":\d`, `"seat":2147483647`}, {`"seat":(\d)`, `"seat":"$1"`}, {`"seat":\d`, `"seat":null`},
	{`"seat":(\d)`, `"seat":$1,"seat":$1`}, {`"seat":(\d)`, `"seat":$1,"\u0073eat":$1`}, {`"seat":`, `"\u0073eat" : `}, {`"seat":\d,`, ``},
	{`^\{`, `{"__proto__":{},`}, {`^\{`, `{"x":"\ud800",`}, {`\}\n`, ",}\n"}, {`\}\n`, "\n"}, {`\}\n`, "}}\n"}, {`"\}\n`, "\n"}, {`^\{`, ``}, {`^`, "hello\n"},
	{`"sig":"([0-9]*)[a-f]`, `"sig":"${1}A`}, {`"sig":".`, `"sig":"`}, {`"sig":"..`, `"sig":"00`}, {`"sig":"(.{126})..`, `"sig":"${1}ff`},
	{`"type":"r`, `"type":"\u0072`}, {`"type":"\w+"`, `"type":"match"`}, {`"type":"\w+"`, `"type":"toString"`}, {`"type":("\w+")`, `"type":[$1]`},
	{`,`, " ,\t\r "}, {`,`, ",\u00a0"}, {`,`, ",\x00"}, {`\[`, `[ `}, {`\[(\d)`, `[$1.0`}, {`^\{`, `{"x":[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]],`},
	{`^`, "\u0085\ufeff"}, {`"version":1`, `"version":2`}, {`"version":2`, `"version":1`}, {`"witness":\{[^}]*\}`, `"witness":null`}, {`"version":1`, `"version":1.0`}, {`"(rows|mines|payouts)":(\d+)`, `"$1":$2.0`},
	{`"meta":\{[^}]*\}`, `"meta":null`}, {`"name":"Ada"`, `"name":"Ada","name":"Ada"`}, {`Ada`, `\u0041da`}, {`Ada`, "Ad\xe4"},
}

func (f *forger) respelled(line []byte) []byte {
	for {
		if s := pick(f, spellings...); regexp.MustCompile(s[0]).Match(line) {
			return regexp.MustCompile(s[0]).ReplaceAll(line, []byte(s[1]))
		}
	}
}

// weakKeys are of order 1, 2, 4, 8 and 8, spelled beyond the field's prime, and off the curve.
var weakKeys = []string{
	"01" + zeros(31), "ec" + ones(30) + "7f", zeros(32),
	"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05", "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa",
	"f0" + ones(30) + "7f", "02" + zeros(31), "01" + zeros(30) + "80",
}

func zeros(n int) string { return hex.EncodeToString(make([]byte, n)) }
func ones(n int) string  { return hex.EncodeToString(bytes.Repeat([]byte{0xff}, n)) }

// otherOpening is well signed, whatever is wrong with it.
func (f *forger) otherOpening() []byte {
	more := func(name, key string) [2]string {
		return [2]string{`\}\],`, fmt.Sprintf(`},{"key":"%s","name":"%s","nonce":"%s"}],`, key, name, zeros(16))}
	}
	sound := "03" + zeros(31)
	change := pick(f,
		more("Ivy", pick(f, weakKeys...)), more("Ivy", pick(f, weakKeys...)), more("Ivy", f.opening.Players[0].Key.String()),
		more("Ivy", fmt.Sprintf("%064x", f.Uint64())), more(pick(f, "Ada", "", `a\nb`, "a\u202e", "a\u2028", "a\u200d", zeros(12), "x"+zeros(12), "😀"+zeros(12)[1:]), sound),
		[2]string{`"game":"\w+"`, `"game":"` + pick(f, "chess", "yatzy", "mines", "constructor") + `"`},
		[2]string{`"options":\{[^}]*\}`, `"options":` + pick(f, `{}`, `[]`, `{"joker":"Free"}`, `{"payouts":2,"rows":8}`, `{"payouts":1,"rows":17}`, `{"mines":0,"payouts":1}`, `{"x":1.5e300}`)},
		[2]string{`"meta":\{[^}]*\}`, `"meta":` + pick(f, `{"__proto__":"x"}`, `{"x":1}`, `{"😀":"","\ufb33":"\u007f\u001f"}`)},
		[2]string{`"version":1`, pick(f, `"version":0`, `"version":2,"more":1.5`, `"version":1,"more":1`, `"version":"1"`)},
		[2]string{`"version":2`, pick(f, `"version":1`, `"version":3`)},
		[2]string{`"seat":\d`, `"seat":` + pick(f, "0", "1", "2")},
		[2]string{`"witness":\{"key":"\w+"`, `"witness":{"key":"` + pick(f, weakKeys[0], f.opening.Players[0].Key.String()) + `"`},
	)
	line, _ := f.opening.MarshalJSON() // it cannot fail
	body := jsontext.Value(regexp.MustCompile(change[0]).ReplaceAll(regexp.MustCompile(`"sig":"\w+",`).ReplaceAll(line, nil), []byte(change[1])))
	if err := body.Canonicalize(); err != nil {
		f.t.Fatal(err)
	}
	return fmt.Appendf(nil, "{\"sig\":\"%v\",%s\n", chain.Sign(f.keys[f.signer], chain.Text("match", string(body))), []byte(body[1:]))
}

// oddlySigned gives a line a signature on which verifiers are known to differ: with an R of
// small order, good with the cofactor only or without it too, or with S beyond the group's order.
func (f *forger) oddlySigned(line []byte) []byte {
	e, err := chain.ParseEntry(bytes.TrimSpace(line))
	if err != nil {
		return line // the opening
	}
	if f.IntN(3) == 0 {
		order, _ := hex.DecodeString("edd3f55c1a631258d69cf7a2def9de14" + zeros(15) + "10")
		carry := 0
		for i, b := range order {
			carry += int(e.Sig[32+i]) + int(b)
			e.Sig[32+i], carry = byte(carry), carry>>8
		}
	} else {
		body := regexp.MustCompile(`"sig":"\w+",`).ReplaceAll(bytes.TrimSpace(line), nil)
		r, _ := hex.DecodeString(pick(f, weakKeys[0], weakKeys[0], weakKeys[1], weakKeys[3], weakKeys[7]))
		secret := sha512.Sum512(f.keys[e.Seat].Seed())
		challenge := sha512.Sum512(slices.Concat(r, f.keys[e.Seat][ed25519.SeedSize:], chain.Text("entry", f.opening.ID().String(), string(body))))
		a, _ := edwards25519.NewScalar().SetBytesWithClamping(secret[:32]) // the lengths are right
		k, _ := edwards25519.NewScalar().SetUniformBytes(challenge[:])
		e.Sig = chain.Signature(append(r, k.Multiply(k, a).Bytes()...))
	}
	return chain.Append(nil, chain.Signed{Entry: e})
}

func (f *forger) saved(lines [][]byte) []byte {
	file := bytes.Join(lines, nil)
	switch f.IntN(40) {
	case 0:
		return bytes.ReplaceAll(file, []byte("\n"), []byte(pick(f, "\r\n", "\r", "", "\n\n")))
	case 1:
		file, _ = unicode.UTF16(pick(f, unicode.LittleEndian, unicode.BigEndian), pick(f, unicode.UseBOM, unicode.IgnoreBOM)).NewEncoder().Bytes(file)
	case 2:
		file, _ = charmap.Windows1252.NewEncoder().Bytes(file) // what it lacks leaves an empty file
	case 3:
		return slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",")), []byte("]"))
	case 4:
		return bytes.ReplaceAll(file, []byte(`,"`), []byte(",\n  \""))
	case 5:
		return slices.Concat([]byte(pick(f, "[Match] of ours\n```json\n", "\ufeff", "<b>Ours</b>\n", "PK\x03\x04\n", "From: <Saved by Blink>\n")), file, []byte(pick(f, "", "```\nSee you\n", "See you", "See you\n")))
	case 6:
		return file[:f.IntN(len(file)+1)]
	case 7:
		return bytes.ReplaceAll(file, []byte("\n"), []byte(pick(f, "\n> ", " :-{ \n[21:04] Bob: ", `;{"a":[1]}`, "\nsig: 'x'")))
	case 8:
		return slices.Concat([]byte(`{"messages":[{"text":"hi"},`), bytes.Join(lines, []byte(",")), []byte(pick(f, "]}", ",]}", "")))
	}
	return file
}
