package store

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/crypto/ssh"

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
