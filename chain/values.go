package chain

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"filippo.io/edwards25519"
)

// Each of these is written as lowercase hex of exactly its length.
type (
	// Hash is a SHA-256 digest: a match ID, an entry ID, a head or a commitment.
	Hash [32]byte
	// Key is an Ed25519 public key.
	Key [ed25519.PublicKeySize]byte
	// Signature is an Ed25519 signature.
	Signature [ed25519.SignatureSize]byte
	// Seed is one seat's contribution to one roll.
	Seed [32]byte
	// Salt is hashed with a seed to commit to it.
	Salt [16]byte
	// Nonce is a player's guarantee that a match ID is new.
	Nonce [16]byte
)

func (h Hash) String() string      { return hex.EncodeToString(h[:]) }
func (k Key) String() string       { return hex.EncodeToString(k[:]) }
func (s Signature) String() string { return hex.EncodeToString(s[:]) }
func (s Seed) String() string      { return hex.EncodeToString(s[:]) }
func (s Salt) String() string      { return hex.EncodeToString(s[:]) }

func (h Hash) MarshalText() ([]byte, error)      { return hex.AppendEncode(nil, h[:]), nil }
func (k Key) MarshalText() ([]byte, error)       { return hex.AppendEncode(nil, k[:]), nil }
func (s Signature) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }
func (n Nonce) MarshalText() ([]byte, error)     { return hex.AppendEncode(nil, n[:]), nil }

func (h *Hash) UnmarshalText(text []byte) error      { return decodeHex(h[:], text) }
func (k *Key) UnmarshalText(text []byte) error       { return decodeHex(k[:], text) }
func (s *Signature) UnmarshalText(text []byte) error { return decodeHex(s[:], text) }
func (n *Nonce) UnmarshalText(text []byte) error     { return decodeHex(n[:], text) }

func decodeHex(dst, text []byte) error {
	if len(text) == 2*len(dst) && !slices.ContainsFunc(text, func(c byte) bool { return c >= 'A' && c <= 'F' }) {
		if _, err := hex.Decode(dst, text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("must be %d lowercase hex digits", 2*len(dst))
}

// KeyOf gives the public half of a private key.
func KeyOf(private ed25519.PrivateKey) Key { return Key(private[ed25519.SeedSize:]) }

// Check refuses a key that anyone could sign for, or that has a second spelling.
func (k Key) Check() error {
	point, err := new(edwards25519.Point).SetBytes(k[:])
	if err != nil || !bytes.Equal(point.Bytes(), k[:]) {
		return errors.New("the key is not a canonical Ed25519 public key")
	}
	if point.MultByCofactor(point).Equal(edwards25519.NewIdentityPoint()) == 1 {
		return errors.New("the key is of small order, so anyone could sign for it")
	}
	return nil
}

// IsZero reports whether there is no hash.
func (h Hash) IsZero() bool { return h == Hash{} }

// IsZero reports whether there is no key.
func (k Key) IsZero() bool { return k == Key{} }
