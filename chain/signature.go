package chain

import "crypto/ed25519"

// Sign signs a text made by [Text].
func Sign(private ed25519.PrivateKey, text []byte) Signature {
	return Signature(ed25519.Sign(private, text))
}

// Verify reports whether sig is k's signature of text.
func (k Key) Verify(text []byte, sig Signature) bool { return ed25519.Verify(k[:], text, sig[:]) }
