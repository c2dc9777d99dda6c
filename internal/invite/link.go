package invite

import (
	"bytes"
	"cmp"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"

	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

const (
	scheme      = "yahtzee:"
	linkVersion = 1
	onlineFlag  = 1
	kindBits    = 6
	directFlag  = 8

	headerBytes = 2 + len(chain.Key{})

	// MaxAddrs is the most addresses in a link, which keeps it short enough to paste.
	MaxAddrs     = 6
	maxAddrBytes = 150
)

// Lowercase base32 survives chat programs, shells and being read in any case.
var linkEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

var errBrokenLink = errors.New("the link is cut short or mistyped: copy all of it, or use the four words")

// Kind says what a link leads to. The values are its flags.
type Kind byte

// The kinds.
const (
	AtHost    Kind = 0
	AtWitness Kind = 2 // a table that waits at a witness, which is then the Host
	OfWitness Kind = 4 // the witness itself, whose code lets one open tables there
)

// Invite is a code and, if it came as a link, the way to the host.
type Invite struct {
	Code   Code
	Host   chain.Key // zero for a bare code
	Addrs  []string
	Relay  string
	Online bool // the host can be found through the public network
	Direct bool // one of the Addrs is a forwarded port
	Kind   Kind
	Point  chain.Hash // under which a witness that is online can be looked up
	// These are never part of a link.
	Watch  bool // the guest is to have no seat
	Agreed bool // the guest has said yes to the witness
}

// Link gives the invite as one token.
func (in Invite) Link() string {
	data := append([]byte{linkVersion, byte(in.Kind)}, in.Host[:]...)
	if in.Online {
		data[1] |= onlineFlag
	}
	if in.Direct {
		data[1] |= directFlag
	}
	if in.hasPoint() {
		data = append(data, in.Point[:]...)
	}
	for i, text := range append([]string{in.Relay}, in.Addrs[:min(len(in.Addrs), MaxAddrs)]...) {
		addr, _ := ma.NewMultiaddr(text)
		if packed := addr.Bytes(); len(packed) <= maxAddrBytes {
			data = append(append(data, byte(len(packed))), packed...)
		} else if i == 0 {
			data = append(data, 0)
		}
	}
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return scheme + in.Code.String() + ":" + linkEncoding.EncodeToString(data)
}

func (in Invite) hasPoint() bool { return in.Online && in.Kind != AtHost }

// MarshalText gives the link.
func (in Invite) MarshalText() ([]byte, error) { return []byte(in.Link()), nil }

// UnmarshalText is [Parse].
func (in *Invite) UnmarshalText(text []byte) (err error) {
	*in, err = Parse(string(text))
	return err
}

// ToTable turns the link of a witness into that of the table there with a code.
func (in Invite) ToTable(code Code) Invite {
	in.Kind = AtWitness
	in.Code = code
	return in
}

// IsZero reports whether the invite leads nowhere.
func (in Invite) IsZero() bool { return in.Host.IsZero() && in.Code == Code{} }

// readLink takes the data from the start of encoded, which may run on into other
// text. The checksum tells where it ends.
func readLink(spoken, encoded string) (Invite, error) {
	const groupLength, groupBytes = 8, 5
	filler := strings.Repeat("a", groupLength-len(encoded)%groupLength)
	data, err := linkEncoding.DecodeString(encoded + filler)
	if err != nil {
		return Invite{}, errBrokenLink
	}
	data = data[:len(encoded)*groupBytes/groupLength]
	for end := headerBytes; end+crc32.Size <= len(data); end++ {
		if crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
			continue
		}
		in, err := unpack(data[:end])
		if err == nil {
			in.Code, err = ParseCode(spoken)
		}
		return in, err
	}
	return Invite{}, errBrokenLink
}

func unpack(data []byte) (in Invite, err error) {
	if data[0] != linkVersion {
		return in, errors.New("the link was made by a newer version of yahtzee: update yours")
	}
	in.Online = data[1]&onlineFlag != 0
	in.Direct = data[1]&directFlag != 0
	rest := bytes.NewBuffer(data[2:])
	in.Host = chain.Key(rest.Next(len(in.Host)))
	in.Kind = Kind(data[1] & kindBits)
	if in.Kind == kindBits || in.hasPoint() && copy(in.Point[:], rest.Next(len(in.Point))) < len(in.Point) {
		return in, errBrokenLink
	}
	for first := true; rest.Len() > 0; first = false {
		packed := rest.Next(int(rest.Next(1)[0]))
		if len(packed) == 0 {
			continue
		}
		addr, err := ma.NewMultiaddrBytes(packed)
		switch {
		case err != nil || len(in.Addrs) == MaxAddrs:
			return in, errBrokenLink
		case first:
			in.Relay = addr.String()
		default:
			in.Addrs = append(in.Addrs, addr.String())
		}
	}
	return in, nil
}

// Reach gives how far a guest goes: as far as it chose to, or as the invite says.
func (in Invite) Reach(chosen peernet.Reach) peernet.Reach {
	return peernet.Reach{
		Online:  chosen.Online || in.Online,
		Relay:   cmp.Or(chosen.Relay, in.Relay),
		Witness: in.Kind != AtHost,
		Direct:  chosen.Direct || in.Direct,
		Address: chosen.Address,
	}
}
