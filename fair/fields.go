package fair

import (
	"fmt"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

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

// said reports whether a member has a value. Some operators write "" for none.
func (f fields) said(name string) bool { return f.has(name) && string(f[name]) != `""` }

// show gives a member as it was written, on one line.
func show(v jsontext.Value) string {
	v = v.Clone()
	if v.Canonicalize() != nil {
		return "missing"
	}
	return fmt.Sprintf("%.80s", v)
}
