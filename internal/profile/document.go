package profile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

const (
	documentFormat   = 1
	maxDocumentBytes = 4 << 20
	lockPatience     = 2 * time.Second
	lockRetry        = 10 * time.Millisecond
)

// document is a JSON file that says which format it is in.
type document[T any] struct {
	Format int `json:"format"`
	Data   T   `json:"data"`
}

func readDocument[T any](path string) (T, error) {
	var doc document[T]
	data, err := disk.Read(path, maxDocumentBytes)
	if err != nil {
		return doc.Data, err
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &doc)
	switch {
	case doc.Format > documentFormat:
		err = fmt.Errorf("%s was written by a newer version of yahtzee: update this one", path)
	case err != nil:
		err = fmt.Errorf("%s cannot be read (%w): mend it, or move it away to start afresh", path, err)
	}
	return doc.Data, err
}

func writeDocument[T any](path string, content T) error {
	data, err := json.Marshal(document[T]{documentFormat, content}, jsontext.Multiline(true))
	if err != nil {
		return err
	}
	return disk.Replace(path, append(data, '\n'))
}

// changeDocument edits a file that other processes may be editing too. One that
// cannot be read is left as it is.
func changeDocument[T any](path string, edit func(*T) error) error {
	if err := disk.MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(path), ".editing"))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("cannot lock %s for editing: %w", path, err)
	}
	defer lock.Close()

	content, err := readDocument[T](path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := edit(&content); err != nil {
		return err
	}
	return writeDocument(path, content)
}
