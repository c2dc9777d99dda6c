package invite

import (
	"bytes"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"

	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const (
	scheme      = "yahtzee:"
	linkVersion = 1
	onlineFlag  = 1

	// MaxLength is the longest text that Parse reads.
	MaxLength    = 2000
	maxLinkAddrs = 6
	maxAddrBytes = 150
)

// Lowercase base32 survives chat programs, shells and being read in any case.
var linkEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

var errBrokenLink = errors.New("the link is cut short or mistyped: copy all of it, or use the four words")

// Invite is a code and, if it came as a link, the way to the host.
type Invite struct {
	Code   Code
	Host   chain.Key // zero for a bare code
	Addrs  []string
	Relay  string
	Online bool // the host can be found through the public network
}

// Link gives the invite as one token.
func (in Invite) Link() string {
	data := append([]byte{linkVersion, 0}, in.Host[:]...)
	if in.Online {
		data[1] = onlineFlag
	}
	for i, text := range append([]string{in.Relay}, in.Addrs[:min(len(in.Addrs), maxLinkAddrs)]...) {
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

// Parse reads a code or a link, as people type and paste them.
func Parse(text string) (Invite, error) {
	if len(text) > MaxLength {
		return Invite{}, errors.New("that is too long to be a code or a link")
	}
	_, link, isLink := strings.Cut(strings.ToLower(text), scheme)
	if !isLink {
		code, err := ParseCode(strings.TrimPrefix(strings.TrimSpace(text), "yahtzee join"))
		return Invite{Code: code}, err
	}
	// A link that was wrapped on a screen comes back with spaces in it.
	spoken, encoded, _ := strings.Cut(strings.Join(strings.Fields(link), ""), ":")
	data, err := linkEncoding.DecodeString(strings.TrimRight(encoded, `.,"'>)`+"`"))
	if err != nil {
		return Invite{}, errBrokenLink
	}
	in, err := unpack(data)
	if err == nil {
		in.Code, err = ParseCode(spoken)
	}
	return in, err
}

func unpack(data []byte) (in Invite, err error) {
	end := len(data) - crc32.Size
	if end < 2+len(in.Host) || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return in, errBrokenLink
	}
	if data[0] != linkVersion {
		return in, errors.New("the link was made by a newer version of yahtzee: update yours")
	}
	in.Online = data[1]&onlineFlag != 0
	rest := bytes.NewBuffer(data[2:end])
	in.Host = chain.Key(rest.Next(len(in.Host)))
	for first := true; rest.Len() > 0; first = false {
		packed := rest.Next(int(rest.Next(1)[0]))
		if len(packed) == 0 {
			continue
		}
		addr, err := ma.NewMultiaddrBytes(packed)
		switch {
		case err != nil || len(in.Addrs) == maxLinkAddrs:
			return in, errBrokenLink
		case first:
			in.Relay = addr.String()
		default:
			in.Addrs = append(in.Addrs, addr.String())
		}
	}
	return in, nil
}
