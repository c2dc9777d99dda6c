package fair

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func Example() {
	seeds := Seeds{Server: "5c1f7d3e8a2b4c6d9e0f1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d7e8f9a0b1c2d", Client: "galabet", Nonce: 42}
	record, _ := Play("mines", 3, seeds)
	fmt.Println(string(record.Result), record.Cursor)

	record.Result = []byte("[9,17,23]")
	data, _ := json.Marshal(record)
	fmt.Println(Verify(data).Reasons)
	// Output:
	// [9,17,22] 2
	// [result[2] is 23, but the seeds give 22]
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		game          string
		value, cursor int
		result        string
	}{
		{"plinko", 16, 1, `{"path":[1,0,0,1,0,1,1,1,0,0,1,1,1,0,0,0],"bucket":8}`},
		{"plinko", 9, 1, `{"path":[1,0,0,1,0,1,1,1,0],"bucket":5}`},
		{"plinko", 8, 0, `{"path":[1,0,0,1,0,1,1,1],"bucket":5}`},
		{"mines", 1, 2, `[22]`},
		{"mines", 5, 2, `[3,9,12,17,22]`},
	} {
		if r, err := Play(c.game, c.value, known); err != nil || string(r.Result) != c.result || r.Cursor != c.cursor {
			t.Errorf("%s %d: %s, cursor %d, %v", c.game, c.value, r.Result, r.Cursor, err)
		}
	}
	var buckets [9]int
	for seeds := (Seeds{known.Server, known.Client, 0}); seeds.Nonce < 20000; seeds.Nonce++ {
		buckets[seeds.Stream().Plinko(8).Bucket]++
	}
	if buckets != [9]int{65, 609, 2192, 4362, 5495, 4475, 2120, 605, 77} {
		t.Errorf("buckets %v", buckets)
	}
}

func TestExactlyAHalfGoesRight(t *testing.T) {
	s := &Stream{unread: []byte{0x80, 0, 0, 0, 0x7f, 0xff, 0xff, 0xff}}
	if path := s.Plinko(2).Path; !slices.Equal(path, []int{1, 0}) {
		t.Errorf("path %v", path)
	}
}

func knownRecord() string {
	record, _ := Play("plinko", 8, known)
	data, _ := json.Marshal(record)
	return string(data)
}

func TestEveryReasonIsGiven(t *testing.T) {
	const rows = "rows must be a whole number from 8 to 16"
	type change struct {
		old, new string
		reasons  []string
	}
	for status, changes := range map[string][]change{
		"verified": {
			{known.Commitment(), strings.ToUpper(known.Commitment()), nil},
			{`"nonce":42`, `"nonce":42.0`, nil},
			{`"at":0`, `"at":0,"beacon":null,"signer":"","signature":""`, nil},
		},
		"failed": {
			{`"cursor":0`, `"cursor":1`, []string{"cursor"}},
			{`{"rows":8}`, `{}`, []string{"cursor", "result.path has 8 items"}},
			{`"rows":8`, `"rows":7`, []string{rows}},
			{`"rows":8`, `"rows":17`, []string{rows}},
			{`"rows":8`, `"rows":0`, []string{rows}},
			{`"rows":8`, `"rows":8.5`, []string{rows}},
			{`"bucket":5`, `"bucket":4`, []string{"result.bucket is 4"}},
			{`"bucket":5`, `"bucket":5,"prize":9`, []string{"fields that the game does not give"}},
			{`"serverSeed":"5c1f`, `"serverSeed":"5c1e`, []string{"commitment", "result.path["}},
			{`"galabet","nonce":42`, `"a:b","nonce":-1`, []string{"clientSeed", "nonce"}},
			{`"single-player"`, `"banana"`, []string{`profile is "banana"`}},
			{`"rows":8`, `"rows":8,"mines":3`, []string{`plinko has no parameter "mines"`}},
			{`"bucket":5}`, `"bucket":4},"beacon":{"round":1}`, []string{"result.bucket is 4", "beacon"}},
			{`"bucket":5}`, `"bucket":4},"signer":"00"`, []string{"result.bucket is 4", "signer"}},
		},
		"unreadable": {
			{`"rows":8`, `"rows":"8"`, []string{`rows is "8", and must be a number`}},
			{`"nonce":42`, `"nonce":"42"`, []string{"must be a number"}},
			{`"nonce":42`, `"nonce":42,"nonce":43`, []string{"twice"}},
			{`"cursor":0,`, ``, []string{"cursor is missing"}},
			{`"bucket":5`, `"bucket":"5"`, []string{"result.bucket"}},
			{`"serverSeed":"5c1f`, `"serverSeed":"…`, []string{"64 lowercase hex"}},
			{`"commitment":"`, `"commitment":" `, []string{"64 hex"}},
			{`"single-player"`, `7`, []string{"profile is 7"}},
			{`"at":0`, `"at":0,"signer":"00","signature":""`, []string{"signer"}},
		},
		"unsupported": {
			{`"GFS/1.0"`, `"GFS/2.0","signer":"00"`, []string{"spec"}},
			{`"serverSeed":"5c1f`, `"hidden":"5c1f`, []string{"not yet revealed"}},
			{`"plinko"`, `"dice"`, []string{"unsupported"}},
			{`"single-player"`, `"crash"`, []string{`the profile "crash" is unsupported`}},
			{`"at":0`, `"at":0,"beacon":{"round":1}`, []string{"the beacon is unsupported"}},
		},
	} {
		for _, c := range changes {
			v := Verify([]byte(strings.Replace(knownRecord(), c.old, c.new, 1)))
			if !slices.EqualFunc(v.Reasons, c.reasons, strings.Contains) || v.Unreadable != (status == "unreadable") || v.Unsupported != (status == "unsupported") {
				t.Errorf("with %s, it should be %s: %+v", c.new, status, v)
			}
		}
	}
}

func TestARecordWithoutSeedsOfAnotherProfileIsUnsupported(t *testing.T) {
	for _, kind := range []string{`"profile":"crash"`, `"game":"crash"`, `"profile":"shared","game":"wheel"`} {
		if v := Verify([]byte(`{"spec":"GFS/1.0",` + kind + `,"gameHash":"00","result":1.5}`)); !v.Unsupported || len(v.Reasons) != 1 {
			t.Errorf("%s: %+v", kind, v)
		}
	}
}

func TestASignatureCoversTheOtherFields(t *testing.T) {
	key, body := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), jsontext.Value(knownRecord())
	if err := body.Canonicalize(); err != nil {
		t.Fatal(err)
	}
	signed := fmt.Sprintf(`{"signer":"%x","signature":"%x",%s`, key.Public(), ed25519.Sign(key, body), knownRecord()[1:])
	if v := Verify([]byte(signed)); v.Reasons != nil {
		t.Error(v.Reasons)
	}
	if v := Verify([]byte(strings.Replace(signed, `"at":0`, `"at":1`, 1))); len(v.Reasons) != 1 {
		t.Errorf("with another time: %v", v.Reasons)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(knownRecord())
	f.Fuzz(func(t *testing.T, record string) {
		if v := Verify([]byte(record)); v.Reasons == nil && !strings.Contains(record, "result") && !strings.Contains(record, `\u`) {
			t.Error("a record without a result was verified")
		}
	})
}
