package identity

import (
	"crypto/ed25519"
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func sshKey(key chain.Key) ssh.PublicKey {
	public, err := ssh.NewPublicKey(ed25519.PublicKey(key[:]))
	if err != nil {
		panic(err) // only for a key of the wrong length
	}
	return public
}

// Fingerprint is what people compare: the same as ssh-keygen -l shows.
func Fingerprint(key chain.Key) string { return ssh.FingerprintSHA256(sshKey(key)) }

// FormatKey gives a public key as "ssh-ed25519 AAAA…".
func FormatKey(key chain.Key) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(sshKey(key))))
}

// ParseKey reads a public key in the form of FormatKey, and any comment after it.
func ParseKey(text string) (key chain.Key, comment string, err error) {
	if strings.Contains(text, "PRIVATE KEY") {
		return key, "", errors.New("that is a private key, which must never be shared: " +
			"ask for the line that `yahtzee id` prints")
	}
	public, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil || public.Type() != ssh.KeyAlgoED25519 {
		return key, "", errors.New("that is not an ssh-ed25519 public key: ask for the line that `yahtzee id` prints")
	}
	key = chain.Key(public.(ssh.CryptoPublicKey).CryptoPublicKey().(ed25519.PublicKey))
	return key, comment, key.Check()
}
