package profile

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

const (
	keyFile     = "id_ed25519"
	maxKeyBytes = 16 << 10
)

// key reads the private key at path, or makes one if there is no file at all.
func (h Home) key(path, comment string) (ed25519.PrivateKey, error) {
	key, err := readKey(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	if _, key, err = ed25519.GenerateKey(nil); err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, comment)
	if err != nil {
		return nil, err
	}
	// Of two processes that get here at once, one wins and both read its key.
	if err := disk.Create(path, pem.EncodeToMemory(block)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, h.unwritable(err)
	}
	return readKey(path)
}

func readKey(path string) (ed25519.PrivateKey, error) {
	data, err := disk.Read(path, maxKeyBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read the key: %w; check the data folder, or set YAHTZEE_HOME to another", err)
	}
	key, err := parseKey(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not an OpenSSH ed25519 key without a passphrase (%w); it was left as it is: "+
			"run `yahtzee restore` with a backup, or play as another with --name", path, err)
	}
	return key, nil
}

func parseKey(data []byte) (ed25519.PrivateKey, error) {
	parsed, err := ssh.ParseRawPrivateKey(data)
	if key, ok := parsed.(*ed25519.PrivateKey); ok {
		// The public half is derived again: signing with a wrong one would leak the key.
		return ed25519.NewKeyFromSeed(key.Seed()), nil
	}
	return nil, cmp.Or(err, errors.New("it is of another type"))
}

// RelayKey is the identity of the relay that runs from this folder.
func (h Home) RelayKey() (ed25519.PrivateKey, error) { return h.key(h.path("relay", keyFile), "relay") }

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
		return key, "", errors.New("that is a private key, which must never be shared: ask for the line that `yahtzee id` prints")
	}
	public, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil || public.Type() != ssh.KeyAlgoED25519 {
		return key, "", errors.New("that is not an ssh-ed25519 public key: ask for the line that `yahtzee id` prints")
	}
	key = chain.Key(public.(ssh.CryptoPublicKey).CryptoPublicKey().(ed25519.PublicKey))
	return key, comment, key.Check()
}
