package chain

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	errNotObject = errors.New("it is not a JSON object")
	errNotJSON   = errors.New("it is not valid JSON, or has a field twice")

	// ErrOpening is what ParseEntry returns for a line that calls itself an
	// opening, and so belongs to ParseOpening.
	ErrOpening = errors.New("it is an opening entry")
)

// typicalBytes has room for any honest entry, and for the text that is signed for it.
const typicalBytes = 512

// decoders are reused because an audit parses hundreds of thousands of lines.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// ParseEntry reads one entry in any JSON spelling. It must have exactly the
// fields of its type, each once.
func ParseEntry(data []byte) (Entry, error) {
	if len(data) > MaxLineBytes {
		return Entry{}, fmt.Errorf("it is longer than %d bytes", MaxLineBytes)
	}
	d := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(d)
	d.Reset(bytes.NewBuffer(data))
	if token, err := d.ReadToken(); err != nil || token.Kind() != '{' {
		return Entry{}, errNotObject
	}

	var (
		e        Entry
		names    = make([]string, 0, len(shapes[Roll]))
		badField error
	)
	for d.PeekKind() == '"' {
		token, err := d.ReadToken()
		if err != nil {
			return Entry{}, errNotJSON
		}
		name := token.String()
		value, err := d.ReadValue()
		if err != nil {
			return Entry{}, errNotJSON
		}
		names = append(names, name)
		if err := e.field(name).parse(value); err != nil && badField == nil {
			badField = fmt.Errorf("field %.40q %w", name, err)
		}
	}
	if _, err := d.ReadToken(); err != nil {
		return Entry{}, errNotJSON
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return Entry{}, errNotJSON
	}

	want, known := shapes[e.Type]
	slices.Sort(names)
	switch {
	case e.Type == openingType:
		return Entry{}, ErrOpening
	case !known:
		return Entry{}, fmt.Errorf("there is no entry of type %.40q", e.Type)
	case badField != nil:
		return Entry{}, badField
	case !slices.Equal(names, want):
		return Entry{}, fmt.Errorf("a %s entry has exactly the fields %v", e.Type, want)
	}
	return e, nil
}

// MarshalJSON gives the entry's canonical JSON.
func (e Entry) MarshalJSON() ([]byte, error) {
	return e.appendJSON(make([]byte, 0, typicalBytes), true), nil
}

// UnmarshalJSON is [ParseEntry].
func (e *Entry) UnmarshalJSON(data []byte) (err error) {
	*e, err = ParseEntry(data)
	return err
}

func (e *Entry) appendJSON(dst []byte, signed bool) []byte {
	separator := byte('{')
	for _, name := range shapes[e.Type] {
		if name == "sig" && !signed {
			continue
		}
		dst = append(append(append(dst, separator, '"'), name...), '"', ':')
		dst = e.field(name).format(dst)
		separator = ','
	}
	return append(dst, '}')
}

// A field reads and writes one member of an Entry.
type field interface {
	parse(jsontext.Value) error
	format(dst []byte) []byte
}

func (e *Entry) field(name string) field {
	switch name {
	case "step":
		return (*number)(&e.Step)
	case "seat":
		return (*number)(&e.Seat)
	case "type":
		return (*word)(&e.Type)
	case "prev":
		return hexBytes(e.Prev[:])
	case "sig":
		return hexBytes(e.Sig[:])
	case "seed":
		return hexBytes(e.Seed[:])
	case "salt":
		return hexBytes(e.Salt[:])
	case "next":
		return hexBytes(e.Next[:])
	case "totals":
		return (*numbers)(&e.Totals)
	case "seats":
		return (*numbers)(&e.Seats)
	case "keep":
		return (*numbers)(&e.Keep)
	case "box":
		return (*word)(&e.Box)
	case "points":
		return (*number)(&e.Points)
	case "tile":
		return (*number)(&e.Tile)
	case "commitment":
		return hexBytes(e.Commitment[:])
	case "mine":
		return (*flag)(&e.Mine)
	}
	return unknown{}
}

type (
	number   int
	numbers  []int
	word     string
	flag     bool
	hexBytes []byte
	unknown  struct{}
)

func (n *number) parse(v jsontext.Value) error {
	parsed, err := strconv.ParseUint(string(v), 10, 31)
	if err != nil {
		return errors.New("must be a plain integer from 0 to 2147483647")
	}
	*n = number(parsed)
	return nil
}

func (n *number) format(dst []byte) []byte { return strconv.AppendInt(dst, int64(*n), 10) }

func (ns *numbers) parse(v jsontext.Value) error {
	errNotList := errors.New("must be a list of plain integers")
	if v.Kind() != '[' {
		return errNotList
	}
	*ns = numbers{}
	items := bytes.TrimSpace(v[1 : len(v)-1])
	if len(items) == 0 {
		return nil
	}
	for item := range bytes.SplitSeq(items, []byte(",")) {
		var n number
		if n.parse(bytes.TrimSpace(item)) != nil {
			return errNotList
		}
		*ns = append(*ns, int(n))
	}
	return nil
}

func (ns *numbers) format(dst []byte) []byte {
	dst = append(dst, '[')
	for i, n := range *ns {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendInt(dst, int64(n), 10)
	}
	return append(dst, ']')
}

func (w *word) parse(v jsontext.Value) error {
	text, err := jsontext.AppendUnquote(nil, v)
	if err != nil {
		return errors.New("must be a string")
	}
	*w = word(text)
	return nil
}

func (w *word) format(dst []byte) []byte {
	dst, _ = jsontext.AppendQuote(dst, *w) // invalid UTF-8 becomes U+FFFD
	return dst
}

func (f *flag) parse(v jsontext.Value) error {
	*f = v.Kind() == 't'
	if !*f && v.Kind() != 'f' {
		return errors.New("must be true or false")
	}
	return nil
}

func (f *flag) format(dst []byte) []byte { return strconv.AppendBool(dst, bool(*f)) }

func (h hexBytes) parse(v jsontext.Value) error {
	var room [2 * len(Signature{})]byte
	text, err := jsontext.AppendUnquote(room[:0], v)
	if err != nil {
		text = nil // refused below, for its length
	}
	return decodeHex(h, text)
}

func (h hexBytes) format(dst []byte) []byte {
	return append(hex.AppendEncode(append(dst, '"'), h), '"')
}

func (unknown) parse(jsontext.Value) error { return errors.New("belongs in no entry") }
func (unknown) format(dst []byte) []byte   { return dst }
