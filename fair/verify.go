package fair

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Verdict is the outcome of verifying one record. The record is false only if there are
// reasons, and it is neither unreadable nor unsupported.
type Verdict struct {
	// Reasons are all that keep the record from being verified. With none it is sound.
	Reasons []string
	// Unreadable says that a field is missing or malformed, and that nothing else was found false.
	Unreadable bool
	// Unsupported says that the only reasons are what cannot be checked here, such as
	// another game or a seed that is still secret, so the record may well be sound.
	Unsupported bool
}

// Verify checks the JSON of a record from any operator.
func Verify(record []byte) Verdict {
	var c checker
	if json.Unmarshal(record, &c.fields) != nil || c.fields == nil {
		return Verdict{Reasons: []string{"this is not a JSON object, or it has a field twice"}, Unreadable: true}
	}
	c.check()
	if c.faults != nil && bytes.ContainsRune(record, utf8.RuneError) {
		c.faults = nil
		c.unread.add("a character in it was lost when it was saved: use the original, or save it as UTF-8")
	}
	return Verdict{
		Reasons:     slices.Concat(c.faults, c.unread, c.unchecked),
		Unreadable:  c.faults == nil && c.unread != nil,
		Unsupported: c.faults == nil && c.unread == nil && c.unchecked != nil,
	}
}

// checker sorts what it finds into what is false, what it cannot read, and what it cannot check.
type checker struct {
	fields
	faults, unread, unchecked reasons
}

type reasons []string

func (r *reasons) add(format string, args ...any) { *r = append(*r, fmt.Sprintf(format, args...)) }

// form is how a field is written.
type form struct {
	name    string
	pattern *regexp.Regexp // of its JSON, in the canonical spelling
}

var (
	aText      = form{"text in quotation marks", regexp.MustCompile(`^"`)}
	aNumber    = form{"a number", regexp.MustCompile(`^[-\d]`)}
	anObject   = form{"an object", regexp.MustCompile(`^\{`)}
	aSeed      = form{"64 lowercase hex characters", regexp.MustCompile(`^"[0-9a-f]{64}"$`)}
	aHash      = form{"64 hex characters", regexp.MustCompile(`^"[0-9a-fA-F]{64}"$`)}
	aSignature = form{"128 hex characters", regexp.MustCompile(`^"[0-9a-fA-F]{128}"$`)}
)

// reads reports whether a field has its form, and notes it if not.
func (c *checker) reads(in fields, name string, f form) bool {
	value := in[name].Clone()
	isRead := value.Canonicalize() == nil && f.pattern.Match(value)
	if !isRead {
		c.unread.add("%s is %s, and must be %s", name, show(value), f.name)
	}
	return isRead
}

// crash is both a game and the profile of its records, which have no seeds.
const crash = "crash"

func (c *checker) check() {
	if c.reads(c.fields, "spec", aText) && c.text("spec") != spec {
		c.unchecked.add("the spec %s is %v: only %s is checked here", show(c.fields["spec"]), ErrUnsupported, spec)
		return
	}
	param, unsupported := ParamOf(c.text("game"))
	named := c.text("profile")
	switch {
	case cmp.Or(named, c.text("game")) == crash, named != "" && named != profile && unsupported != nil:
		c.unchecked.add("the profile %.40q is %v: only %s records are checked here", cmp.Or(named, crash), ErrUnsupported, profile)
		return
	case c.has("profile") && c.reads(c.fields, "profile", aText) && named != profile:
		c.faults.add("profile is %.40q, but a round of this game has %q", named, profile)
	}
	if c.said("beacon") {
		c.unchecked.add("the beacon is %v: whether the round follows from it is not checked here", ErrUnsupported)
	}

	seeds, hasSeeds := c.seeds()
	if unsupported == nil {
		if value, hasValue := c.value(param); hasValue && hasSeeds {
			computed, _ := Play(param.Game, value, seeds) // all three have been checked
			c.compare("cursor", c.fields["cursor"], fmt.Append(nil, computed.Cursor))
			c.compare("result", c.fields["result"], jsontext.Value(computed.Result))
		}
	} else if c.reads(c.fields, "game", aText) {
		c.unchecked.add("%v", unsupported)
	}
	if c.said("signer") || c.said("signature") {
		c.checkSignature()
	}
}

// seeds holds the server seed to its commitment, and reports whether a round can be played from them.
func (c *checker) seeds() (Seeds, bool) {
	if !c.said("serverSeed") {
		c.unchecked.add("the server seed is not yet revealed: verify again once the operator has rotated it")
		return Seeds{}, false
	}
	seeds := Seeds{c.text("serverSeed"), c.text("clientSeed"), c.whole("nonce")}
	hasServer := c.reads(c.fields, "serverSeed", aSeed)
	if c.reads(c.fields, "commitment", aHash) && hasServer && !strings.EqualFold(c.text("commitment"), seeds.Commitment()) {
		c.faults.add("the commitment is not the SHA-256 of the server seed, which is %s", seeds.Commitment())
	}
	hasClient := c.reads(c.fields, "clientSeed", aText)
	hasNonce := c.reads(c.fields, "nonce", aNumber)
	if !hasServer || !hasClient || !hasNonce {
		return seeds, false
	}
	err := seeds.Check()
	if err != nil {
		c.faults = append(c.faults, strings.Split(err.Error(), "\n")...)
	}
	return seeds, err == nil
}

// value gives that of the game's parameter, if there is one to go by.
func (c *checker) value(p Param) (int, bool) {
	var params fields
	if c.has("params") && (!c.reads(c.fields, "params", anObject) || json.Unmarshal(c.fields["params"], &params) != nil) {
		return 0, false
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if name != p.Name {
			c.faults.add("%s has no parameter %.40q: it takes only %s", p.Game, name, p.Name)
			return 0, false
		}
	}
	if !params.has(p.Name) {
		return p.Default, true
	}
	if value := params.whole(p.Name); value >= int64(p.Min) && value <= int64(p.Max) {
		return int(value), true
	}
	if c.reads(params, p.Name, aNumber) {
		c.faults.add("%v", p.refuse(show(params[p.Name])))
	}
	return 0, false
}

// compare notes where a claim is first false, and reports whether it is.
func (c *checker) compare(path string, claimed, computed jsontext.Value) bool {
	var (
		claimedItems, items     []jsontext.Value
		claimedMembers, members fields
	)
	difference := ""
	switch {
	case claimed.Kind() != computed.Kind():
		c.unread.add("%s is %s, and must have the form of %s", path, show(claimed), show(computed))
	case json.Unmarshal(computed, &items) == nil && json.Unmarshal(claimed, &claimedItems) == nil:
		if len(claimedItems) != len(items) {
			difference = fmt.Sprintf("has %d items, but the seeds give %d: %s", len(claimedItems), len(items), show(computed))
			break
		}
		for i := range items {
			if c.compare(fmt.Sprintf("%s[%d]", path, i), claimedItems[i], items[i]) {
				return true
			}
		}
	case json.Unmarshal(computed, &members) == nil && json.Unmarshal(claimed, &claimedMembers) == nil:
		// The path comes first, then the bucket that follows from it.
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(members))) {
			if c.compare(path+"."+name, claimedMembers[name], members[name]) {
				return true
			}
			delete(claimedMembers, name)
		}
		if len(claimedMembers) > 0 {
			difference = "has fields that the game does not give"
		}
	case show(claimed) != show(computed):
		difference = fmt.Sprintf("is %s, but the seeds give %s", show(claimed), show(computed))
	}
	if difference != "" {
		c.faults.add("%s %s", path, difference)
	}
	return difference != ""
}

// checkSignature checks that it covers every field but itself and the signer.
func (c *checker) checkSignature() {
	if !c.reads(c.fields, "signer", aHash) || !c.reads(c.fields, "signature", aSignature) {
		return
	}
	key, badKey := hex.DecodeString(c.text("signer"))
	signature, badSignature := hex.DecodeString(c.text("signature"))
	rest := maps.Clone(c.fields)
	delete(rest, "signer")
	delete(rest, "signature")
	body, err := json.Marshal(rest)
	if errors.Join(badKey, badSignature, err, (*jsontext.Value)(&body).Canonicalize()) != nil || !ed25519.Verify(key, body, signature) {
		c.faults.add("the signature is not the signer's for this record")
	}
}
