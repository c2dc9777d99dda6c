// Package fair is the GFS/1.0 random stream and what is drawn from it.
//
// A stream is HMAC-SHA256, keyed with the text of the server seed, over
// "clientSeed:nonce:cursor" for cursor 0, 1, and so on. Each digest is read as
// eight big-endian 32-bit words. Whoever knows the two seeds and the nonce can
// redo every draw.
package fair

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

const wordBytes = 4

// Seeds name one stream.
type Seeds struct {
	Server string // 64 lowercase hex characters, used as text
	Client string
	Nonce  int64
}

// Message is the text that is authenticated to get the digest at cursor.
func (s Seeds) Message(cursor int) string {
	return fmt.Sprintf("%s:%d:%d", s.Client, s.Nonce, cursor)
}

// Digest is the eight words at cursor.
func (s Seeds) Digest(cursor int) [sha256.Size]byte {
	mac := hmac.New(sha256.New, []byte(s.Server))
	mac.Write([]byte(s.Message(cursor)))
	return [sha256.Size]byte(mac.Sum(nil))
}

// Stream starts reading at the first word.
func (s Seeds) Stream() *Stream { return &Stream{seeds: s} }

// Stream is a deterministic sequence of 32-bit words.
type Stream struct {
	seeds   Seeds
	digests int
	unread  []byte
}

// Word takes the next word.
func (s *Stream) Word() uint32 {
	if len(s.unread) == 0 {
		digest := s.seeds.Digest(s.digests)
		s.unread = digest[:]
		s.digests++
	}
	word := binary.BigEndian.Uint32(s.unread)
	s.unread = s.unread[wordBytes:]
	return word
}

// Cursor is the highest cursor read so far.
func (s *Stream) Cursor() int { return max(s.digests-1, 0) }

// Below draws a number from 0 to n-1 without bias. It panics unless n is from 1 to 2³².
func (s *Stream) Below(n int) int {
	for {
		if value, ok := Reduce(s.Word(), n); ok {
			return value
		}
	}
}

// Reduce maps a word to a number from 0 to n-1, for a positive n. It refuses
// the few highest words, which would make some numbers likelier than others.
func Reduce(word uint32, n int) (value int, ok bool) {
	share := (1 << 32) / uint64(n)
	value = int(uint64(word) / share)
	return value, value < n
}

// Die draws a face from 1 to 6.
func (s *Stream) Die() int { return s.Below(6) + 1 }

// Shuffle puts items in an order drawn without bias.
func (s *Stream) Shuffle(items []int) { shuffle(items, s.Below) }

func shuffle(items []int, below func(int) int) {
	for i := len(items) - 1; i > 0; i-- {
		j := below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
