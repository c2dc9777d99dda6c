// Package invite is how a host asks friends in: a code of four words that can
// be read out, and a link that also says where the table is.
package invite

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/crypto/argon2"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const (
	codeWords = 4 // of 10 bits each

	// One guess at a code costs argon2id with these parameters.
	stretchPasses = 3
	stretchKiB    = 19 << 10

	maxWordShown = 20
)

// words are 1,024, sorted, and no two differ by a single letter.
//
//go:embed words.txt
var wordList string

var words = strings.Fields(wordList)

// Words gives the list, for a page that shows keys as [KeyWords] does.
func Words() []string { return slices.Clone(words) }

// Code is four words that admit to a table at once.
type Code [codeWords]string

// NewCode draws a code at random.
func NewCode() (c Code) {
	var random [2]byte
	for i := range c {
		rand.Read(random[:])
		c[i] = words[int(binary.BigEndian.Uint16(random[:]))%len(words)]
	}
	return c
}

func (c Code) String() string { return strings.Join(c[:], "-") }

// ParseCode reads four words in any letter case, with anything between them.
func ParseCode(text string) (Code, error) {
	typed := wordPattern.FindAllString(strings.ToLower(text), -1)
	if len(typed) != codeWords {
		return Code{}, fmt.Errorf("a code has four words, and this has %d: ask the host to read it out again", len(typed))
	}
	for i, word := range typed {
		if !isCodeWord(word) {
			word = safe.Text(word, maxWordShown)
			return Code{}, fmt.Errorf("word %d of the code, %q, is mistyped: did you mean %q?", i+1, word, nearest(word))
		}
	}
	return Code(typed), nil
}

var wordPattern = regexp.MustCompile(`[\pL\pN]+`)

func isCodeWord(word string) bool {
	_, known := slices.BinarySearch(words, word)
	return known
}

func nearest(typed string) string {
	return slices.MinFunc(words, func(a, b string) int { return distance(typed, a) - distance(typed, b) })
}

// distance counts the letters added, lost, changed or swapped between a and b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = d[i-1][j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}

// Secret is a stretched code.
type Secret [32]byte

// Stretch makes every guess at the code cost time and memory. The salt is
// fixed, since the code is all that a guest knows.
func (c Code) Stretch() Secret {
	defer debug.FreeOSMemory() // or the work area would stay with us through the match
	return Secret(argon2.IDKey([]byte(c.String()), chain.Text("code"),
		stretchPasses, stretchKiB, 1, uint32(len(Secret{}))))
}

// Role is the side of the door that a proof comes from.
type Role string

// The two roles. A proof made in one is worthless in the other.
const (
	Host  Role = "host"
	Guest Role = "guest"
)

// Proof shows knowledge of the code to one peer. It names both ends of the
// connection, which the transport authenticates, so nobody can pass it on.
func (s Secret) Proof(by Role, host, guest chain.Key) chain.Hash {
	return s.mac(chain.Text("proof", string(by), host.String(), guest.String()))
}

// Proves reports whether proof is the one that Proof gives.
func (s Secret) Proves(proof chain.Hash, by Role, host, guest chain.Key) bool {
	want := s.Proof(by, host, guest)
	return hmac.Equal(want[:], proof[:])
}

// MeetingPoint is the name under which the host can be looked up. Knowing it
// admits nobody.
func (s Secret) MeetingPoint() chain.Hash { return s.mac(chain.Text("meet")) }

func (s Secret) mac(text []byte) chain.Hash {
	mac := hmac.New(sha256.New, s[:])
	mac.Write(text)
	return chain.Hash(mac.Sum(nil))
}

// KeyWords gives 60 bits of a key's hash as words, for two people to compare aloud.
func KeyWords(key chain.Key) string {
	const count, wordBits = 6, 10
	hash := sha256.Sum256(chain.Text("key words", key.String()))
	bits := binary.BigEndian.Uint64(hash[:])
	picked := make([]string, count)
	for i := range picked {
		picked[i] = words[bits>>(64-wordBits)]
		bits <<= wordBits
	}
	return strings.Join(picked, " ")
}
