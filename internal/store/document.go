package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

func readDocument[T any](path string, options ...json.Options) (content T, err error) {
	data, err := disk.Read(path, maxDocumentBytes)
	if err != nil {
		return content, err
	}
	return parseDocument[T](path, data, options...)
}

func parseDocument[T any](path string, data []byte, options ...json.Options) (content T, err error) {
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return content, err
	}
	var doc document[T]
	err = json.Unmarshal(data, &doc, options...)
	switch {
	case doc.Format > documentFormat:
		return content, fmt.Errorf("%s was written by a newer version of yahtzee: update this one", path)
	case err != nil:
		return content, fmt.Errorf("%s cannot be read (%s): mend it, or move it away to start afresh",
			path, locate(err, data))
	}
	return doc.Data, nil
}

// locate says where in data an error of the JSON decoder is, and what.
func locate(err error, data []byte) string {
	offset := int64(0)
	what := err.Error()
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	meaning, isMeaning := errors.AsType[*json.SemanticError](err)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return "it is empty"
	case isSyntax:
		offset = syntax.ByteOffset
		what = fmt.Sprint(syntax.Err)
	case isMeaning && errors.Is(err, json.ErrUnknownName):
		offset = meaning.ByteOffset
		what = fmt.Sprintf(`%.40q is unknown here; the form is {"format": 1, "data": {…}}`, meaning.JSONPointer.LastToken())
	case isMeaning:
		offset = meaning.ByteOffset
		what = fmt.Sprintf("%.40q has the wrong kind of value", meaning.JSONPointer)
	}
	before := data[:min(offset, int64(len(data)))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d: %s", bytes.Count(before, []byte("\n"))+1, column, what)
}

func writeDocument[T any](path string, content T) error {
	data, err := json.Marshal(document[T]{documentFormat, content}, jsontext.Multiline(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	if len(data) >= maxDocumentBytes {
		return fmt.Errorf("%s would pass the limit of %d MiB, and was left as it is", path, maxDocumentBytes>>20)
	}
	return disk.Replace(path, append(data, '\n'))
}

// whileLocked changes a file that other processes may be changing too.
func whileLocked(path string, change func() error) error {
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
	return change()
}
