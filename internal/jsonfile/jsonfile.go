// Package jsonfile finds the entries of a chain, or GFS records, in a file as people
// pass it on. There is one rule: an object counts if it is valid JSON and has a field
// of its kind, whatever is around it.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", chain.MaxFileBytes>>20)

// File is what was found.
type File struct {
	Pieces []Piece
	// Notes say what was passed over.
	Notes []string
	// Skipped says that there is other text.
	Skipped bool
	// CutOff says that the file ends in the middle of an object, which was left out.
	CutOff bool
	// Page is the match's page that held the pieces, if one did and was not cut short.
	Page []byte
}

// Piece is one object, or a line of what is left of one.
type Piece struct {
	chain.Line // numbered by the line on which it begins
	// Flaw says why it is not JSON, unless it is.
	Flaw string
}

// Open reads the file at path, or stdin for "-".
func Open(path string, stdin io.Reader, kind Kind) (File, error) {
	text, err := readText(path, stdin)
	if err != nil {
		return File{}, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return File{}, errors.New("it is empty")
	}
	held, isPage, isWhole := chainInPage(text)
	if !isPage {
		return find(text, kind)
	}
	if len(bytes.TrimSpace(held)) == 0 {
		return File{}, errors.New("it is a page with no match in it, so nothing that it shows can be checked")
	}
	file, err := find(held, kind)
	if isWhole {
		file.Page = text
	}
	return file, err
}

// OpenText gives a short file that is not JSON as UTF-8, however it was saved.
func OpenText(path string, stdin io.Reader) (string, error) {
	text, err := readText(path, stdin)
	if len(text) > chain.MaxLineBytes {
		return "", tooLong(1)
	}
	return string(text), err
}

// readText gives a file's content as UTF-8, up to the limit of its size.
func readText(path string, r io.Reader) ([]byte, error) {
	if path != "-" {
		f, err := os.Open(path)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("it cannot be opened: %w", pathErr.Err)
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil && info.IsDir() {
			return nil, errors.New("it is a folder with no .jsonl file to read: name a file")
		}
		r = f
	}
	data, err := io.ReadAll(io.LimitReader(r, chain.MaxFileBytes+1))
	switch kind := binaryKind(data); {
	case err != nil:
		return nil, err
	case len(data) > chain.MaxFileBytes:
		return nil, errTooLarge
	case kind != "":
		return nil, fmt.Errorf("it is %s, and not text", kind)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text, err
}

func binaryKind(start []byte) string {
	kind := http.DetectContentType(start)
	switch {
	case strings.HasPrefix(kind, "image/") && !strings.HasSuffix(kind, "/bmp") && !strings.HasSuffix(kind, "/x-icon"):
		return "a picture (" + kind + ")"
	case bytes.HasPrefix(start, []byte("From: <Saved by")), bytes.HasPrefix(start, []byte("bplist00")):
		return "a browser's archive of a page (use the page as it was sent)"
	case kind == "application/pdf":
		return "a PDF document"
	case strings.Contains(kind, "zip"), strings.Contains(kind, "rar"):
		return "a compressed archive or an office document (unpack it first)"
	}
	return ""
}
