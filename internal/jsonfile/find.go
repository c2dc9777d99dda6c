package jsonfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const (
	maxDepth   = 16
	maxObjects = 200_000 // more than the entries or records that fit in a file of the largest size
)

// Kind is a kind of object to look for.
type Kind struct {
	names   []string       // an object with any of these fields is one
	remains *regexp.Regexp // what is left of one that is no longer JSON
}

// textFollows is how a field's name goes on, whatever has become of its quotation marks.
const textFollows = `(\W{0,3}:\W{0,3}["'“”‘’]|&quot;:)`

// The entries of a chain, and GFS records.
var (
	Entries = Kind{
		[]string{"sig", "prev"},
		regexp.MustCompile(`\b(sig|prev)` + textFollows + `|\{"(box|commitment|keep|mine|next)":`),
	}
	Records = Kind{
		[]string{"spec", "serverSeed", "clientSeed"},
		regexp.MustCompile(`\b(spec|serverSeed|clientSeed)` + textFollows),
	}
)

var wording = regexp.MustCompile(`[\pL\pN]`)

type finder struct {
	File
	kind    Kind
	line    int
	decoder jsontext.Decoder
	garbled bool // has been noted
}

// find tries every opening brace in the text. What lies among the objects that it
// finds is skipped, unless it is the remains of one.
func find(text []byte, kind Kind) (File, error) {
	if bytes.Count(text, []byte("{")) > maxObjects {
		return File{}, fmt.Errorf("it has more than the limit of %d objects", maxObjects)
	}
	f := finder{kind: kind, line: 1}
	for at := 0; ; at++ {
		brace := bytes.IndexByte(text[at:], '{')
		if brace < 0 {
			err := f.pass(text, true)
			return f.File, err
		}
		at += brace
		if object := f.objectAt(text[at:]); object != nil {
			if err := f.pass(text[:at], false); err != nil {
				return File{}, err
			}
			f.keep(object)
			text = text[at+len(object):]
			at = -1
		}
	}
}

// objectAt gives the object that text starts with, if that is valid JSON and of the kind.
func (f *finder) objectAt(text []byte) []byte {
	d := &f.decoder
	// A field twice, or half a character, is for the object's own reader to refuse.
	d.Reset(bytes.NewBuffer(text[:min(len(text), chain.MaxLineBytes)]),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	isOurs := false
	for {
		token, err := d.ReadToken()
		switch depth := d.StackDepth(); {
		case err != nil, depth > maxDepth, depth == 0 && !isOurs:
			return nil
		case depth == 0:
			return text[:d.InputOffset()]
		case depth == 1 && !isOurs:
			_, tokens := d.StackIndex(1)
			isName := tokens%2 == 1
			isOurs = isName && slices.Contains(f.kind.names, token.String())
		}
	}
}

func (f *finder) keep(object []byte) {
	if !f.garbled && bytes.ContainsRune(object, utf8.RuneError) {
		f.garbled = true
		f.note("What begins on line %d is not UTF-8. If the file was saved again as ANSI, use the original.", f.line)
	}
	f.Pieces = append(f.Pieces, Piece{Line: chain.Line{Number: f.line, Data: object}})
	f.line += lineEnds(object)
}

// pass goes over a stretch of text that holds no whole object of the kind.
func (f *finder) pass(text []byte, isLast bool) error {
	first := f.line
	f.line += lineEnds(text)
	word := wording.FindIndex(text)
	if word == nil {
		return nil
	}
	mark := f.kind.remains.FindIndex(text)
	if mark == nil {
		if !f.Skipped {
			f.note("Other text, such as on line %d, was skipped.", first+lineEnds(text[:word[0]]))
		}
		f.Skipped = true
		return nil
	}

	start := bytes.LastIndexByte(text[:mark[0]], '\n') + 1
	line, _, _ := bytes.Cut(text[start:], []byte("\n"))
	number := first + lineEnds(text[:start])
	switch {
	case len(line) > chain.MaxLineBytes:
		return tooLong(number)
	case isLast && !bytes.Contains(text[start:], []byte("}")) && !bytes.HasSuffix(text, []byte("\n")):
		f.CutOff = true
		f.note("The last line (%d) is cut off, as after a crash, and was left out.", f.line)
	default:
		f.Pieces = append(f.Pieces, Piece{chain.Line{Number: number, Data: line}, flawOf(text, mark[0])})
	}
	return nil
}

func (f *finder) note(format string, line int) { f.Notes = append(f.Notes, fmt.Sprintf(format, line)) }

func lineEnds(text []byte) int { return bytes.Count(text, []byte("\n")) }

func tooLong(line int) error {
	return fmt.Errorf("what begins on line %d is longer than the limit of %d KiB", line, chain.MaxLineBytes>>10)
}
