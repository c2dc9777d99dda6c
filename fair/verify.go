package fair

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Verdict is the outcome of verifying one record.
type Verdict struct {
	// Reasons are all that keep the record from being verified. With none it is sound.
	Reasons []string
	// Unsupported says that the only reasons are parts of GFS that this package does
	// not implement, such as another game, so the record may well be sound.
	Unsupported bool
}

// fields is a JSON object. Its accessors give a value that no check accepts for
// a member that is missing or of another type.
type fields map[string]jsontext.Value

func (f fields) text(name string) (s string) {
	_ = json.Unmarshal(f[name], &s)
	return s
}

func (f fields) whole(name string) int64 {
	var x float64
	if f[name].Kind() != '0' || json.Unmarshal(f[name], &x) != nil || x != math.Trunc(x) || math.Abs(x) > maxNonce {
		return -1
	}
	return int64(x)
}

func (f fields) has(name string) bool { return f[name] != nil && f[name].Kind() != 'n' }

// show gives a member as it was written, on one line.
func show(v jsontext.Value) string {
	v = v.Clone()
	if v.Canonicalize() != nil {
		return "nothing"
	}
	return fmt.Sprintf("%.80s", v)
}

// said reports whether a member has a value. Some operators write "" for none.
func (f fields) said(name string) bool { return f.has(name) && string(f[name]) != `""` }

// crash is both a game and the profile of its records, which have no seeds.
const crash = "crash"

// Verify checks the JSON of a record from any operator.
func Verify(record []byte) Verdict {
	var f fields
	if json.Unmarshal(record, &f) != nil || f == nil {
		return Verdict{Reasons: []string{"this is not a JSON object, or it has a field twice"}}
	}
	faults, unchecked := f.check()
	return Verdict{Reasons: slices.Concat(faults, unchecked), Unsupported: len(faults) == 0 && len(unchecked) > 0}
}

// check gives what is wrong with a record, and what of it we cannot check.
func (f fields) check() (faults, unchecked []string) {
	fail := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if f.text("spec") != spec {
		fail("spec is %s, and not %q", show(f["spec"]), spec)
	}
	param, unsupported := ParamOf(f.text("game"))
	named := f.text("profile")
	switch {
	case named == crash, named == "" && f.text("game") == crash, named != "" && named != profile && unsupported != nil:
		return faults, []string{fmt.Sprintf("the profile %.40q is %v: only %s records are checked here",
			cmp.Or(named, crash), ErrUnsupported, profile)}
	case f.has("profile") && named != profile:
		fail("profile is %s, but a round of this game has %q", show(f["profile"]), profile)
	}
	if f.said("beacon") {
		unchecked = append(unchecked, fmt.Sprintf("the beacon is %v: whether the round follows from it is not checked here",
			ErrUnsupported))
	}

	seeds := Seeds{f.text("serverSeed"), f.text("clientSeed"), f.whole("nonce")}
	revealed := f.said("serverSeed")
	if !revealed {
		fail("the server seed is not yet revealed: verify again once the operator has rotated it")
	} else if !strings.EqualFold(f.text("commitment"), seeds.Commitment()) {
		fail("the commitment is not the SHA-256 of the server seed, which is %s", seeds.Commitment())
	}

	value, err := param.read(f)
	switch {
	case f.text("game") == "":
		fail("the record names no game")
	case unsupported != nil:
		unchecked = append(unchecked, unsupported.Error())
	case err != nil:
		fail("%v", err)
	case revealed && seeds.Check() == nil:
		computed, _ := Play(param.Game, value, seeds)
		if f.whole("cursor") != int64(computed.Cursor) {
			fail("the cursor is %s, but the seeds give %d", show(f["cursor"]), computed.Cursor)
		}
		if where := difference("result", f["result"], jsontext.Value(computed.Result)); where != "" {
			fail("the result differs: %s", where)
		}
	}
	if err := seeds.Check(); revealed && err != nil {
		faults = append(faults, strings.Split(err.Error(), "\n")...)
	}
	if (f.said("signer") || f.said("signature")) && !f.signed() {
		fail("the signature is not the signer's for this record")
	}
	return faults, unchecked
}

func (p Param) read(record fields) (int, error) {
	var params fields
	if record.has("params") && json.Unmarshal(record["params"], &params) != nil {
		return 0, errors.New("params must be an object")
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if name != p.Name {
			return 0, fmt.Errorf("%s has no parameter %.40q: it takes only %s", p.Game, name, p.Name)
		}
	}
	if !params.has(p.Name) {
		return p.Default, nil
	}
	if value := params.whole(p.Name); value >= int64(p.Min) && value <= int64(p.Max) {
		return int(value), nil
	}
	return 0, p.refuse(show(params[p.Name]))
}

// difference says where a claim first departs from what was computed, if it does.
func difference(path string, claimed, computed jsontext.Value) string {
	var (
		claimedItems, items     []jsontext.Value
		claimedMembers, members fields
	)
	same := claimed.Kind() == computed.Kind()
	switch {
	case same && json.Unmarshal(computed, &items) == nil && json.Unmarshal(claimed, &claimedItems) == nil:
		if len(claimedItems) != len(items) {
			return fmt.Sprintf("%s has %d items, but the seeds give %d: %s", path, len(claimedItems), len(items), show(computed))
		}
		for i := range items {
			if where := difference(fmt.Sprintf("%s[%d]", path, i), claimedItems[i], items[i]); where != "" {
				return where
			}
		}
	case same && json.Unmarshal(computed, &members) == nil && json.Unmarshal(claimed, &claimedMembers) == nil:
		// The path comes first, then the bucket that follows from it.
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(members))) {
			if where := difference(path+"."+name, claimedMembers[name], members[name]); where != "" {
				return where
			}
		}
		if len(claimedMembers) > len(members) {
			return path + " has fields that the game does not give"
		}
	case show(claimed) != show(computed):
		return fmt.Sprintf("%s is %s, but the seeds give %s", path, show(claimed), show(computed))
	}
	return ""
}

// signed checks the signature, which covers every field but itself and the signer.
func (f fields) signed() bool {
	key, badKey := hex.DecodeString(f.text("signer"))
	signature, badSignature := hex.DecodeString(f.text("signature"))
	rest := maps.Clone(f)
	delete(rest, "signer")
	delete(rest, "signature")
	body, err := json.Marshal(rest)
	return errors.Join(badKey, badSignature, err, (*jsontext.Value)(&body).Canonicalize()) == nil &&
		len(key) == ed25519.PublicKeySize && ed25519.Verify(key, body, signature)
}
