package chain

import (
	"crypto/ed25519"
	"crypto/sha256"
)

// scripts/simulate builds with this file in place of signature.go. Its signatures fail for
// another key or text just as real ones do, and anyone can make them: but nobody in the
// simulations forges, and Ed25519 would take most of their time.

func Sign(private ed25519.PrivateKey, text []byte) Signature { return KeyOf(private).stamp(text) }

func (k Key) Verify(text []byte, sig Signature) bool { return sig == k.stamp(text) }

func (k Key) stamp(text []byte) (sig Signature) {
	hash := sha256.Sum256(text)
	copy(sig[copy(sig[:], hash[:]):], k[:])
	return sig
}
