package fair

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Tiles is the size of a Mines board: five rows of five, numbered from the top left.
const Tiles = 25

// Param is the one whole number that a game takes.
type Param struct {
	Game, Name        string
	Min, Max, Default int
}

// The games of GFS/1.0 that this package implements, by their parameters.
func plinkoRows() Param { return Param{"plinko", "rows", 8, 16, 16} }
func minesCount() Param { return Param{"mines", "mines", 1, Tiles - 1, 3} }

// ErrUnsupported marks a game that this package does not implement.
var ErrUnsupported = errors.New("unsupported")

// ParamOf gives the parameter of "plinko" or "mines".
func ParamOf(game string) (Param, error) {
	for _, p := range []Param{plinkoRows(), minesCount()} {
		if p.Game == game {
			return p, nil
		}
	}
	return Param{}, fmt.Errorf("the game %.40q is %w: only plinko and mines are implemented here", game, ErrUnsupported)
}

// Check refuses a value that is out of range.
func (p Param) Check(value int) error {
	if value < p.Min || value > p.Max {
		return p.refuse(fmt.Sprint(value))
	}
	return nil
}

// Parse reads a value, and checks it.
func (p Param) Parse(text string) (int, error) {
	value, err := strconv.Atoi(text)
	if err != nil {
		return 0, p.refuse(strconv.Quote(text))
	}
	return value, p.Check(value)
}

func (p Param) refuse(value string) error {
	return fmt.Errorf("%s must be a whole number from %d to %d, not %.40s", p.Name, p.Min, p.Max, value)
}

// maxNonce is the largest integer that JSON carries exactly everywhere.
const maxNonce = 1<<53 - 1

var serverSeedForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Check gives every way in which the seeds break the specification, joined.
func (s Seeds) Check() error {
	const maxClientUnits = 64
	var errs []error
	if !serverSeedForm.MatchString(s.Server) {
		errs = append(errs, errors.New("serverSeed must be 64 lowercase hex characters"))
	}
	n := len(utf16.Encode([]rune(s.Client)))
	if n < 1 || n > maxClientUnits || strings.Contains(s.Client, ":") {
		errs = append(errs, errors.New("clientSeed must be 1 to 64 characters (UTF-16 units), with no colon"))
	}
	if s.Nonce < 0 || s.Nonce > maxNonce {
		errs = append(errs, fmt.Errorf("nonce must be a whole number from 0 to %d", int64(maxNonce)))
	}
	return errors.Join(errs...)
}

// Commitment is the SHA-256 of the server seed's text, which is published before play.
func (s Seeds) Commitment() string {
	sum := sha256.Sum256([]byte(s.Server))
	return hex.EncodeToString(sum[:])
}

// Float takes the next word as a number from 0 up to, but not including, 1.
func (s *Stream) Float() float64 { return float64(s.Word()) / (1 << 32) }

// Fall is where a Plinko ball went.
type Fall struct {
	Path   []int `json:"path"` // for each row, 0 for left and 1 for right
	Bucket int   `json:"bucket"`
}

// Plinko drops a ball through that many rows of pegs. It panics if rows is
// negative: for a value from outside, [Play] checks first.
func (s *Stream) Plinko(rows int) Fall {
	fall := Fall{Path: make([]int, rows)}
	for row := range fall.Path {
		if s.Float() >= 0.5 {
			fall.Path[row] = 1
			fall.Bucket++
		}
	}
	return fall
}

// Mines gives the tiles that hide that many mines, in ascending order. As GFS
// has it, the shuffle scales a float and does not use [Stream.Below]. It panics
// unless count is from 0 to [Tiles]: for a value from outside, [Play] checks first.
func (s *Stream) Mines(count int) []int {
	tiles := make([]int, Tiles)
	for i := range tiles {
		tiles[i] = i
	}
	shuffle(tiles, func(n int) int { return int(s.Float() * float64(n)) })
	return slices.Sorted(slices.Values(tiles[:count]))
}
