// Package jsonfile reads a series of JSON objects from a file in the state in
// which people pass files on: as lines, pretty-printed or in an array, in UTF-8
// or with a byte-order mark, with any line ends, under a title, in a code fence or in a match's page.
//
// It only finds where each object begins and ends. Whatever lies among the
// objects and is none is handed on as a line of its own, for the caller to refuse.
package jsonfile

import (
	"bufio"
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

const (
	maxDepth   = 16
	maxLines   = 200_000 // more than fit in a file of the largest size, if each is an entry
	sniffBytes = 512
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", chain.MaxFileBytes>>20)

// File is what was found.
type File struct {
	Lines []chain.Line // numbered by the line on which each begins
	// Notes say what was passed over.
	Notes []string
	// CutOff says that the file ends in the middle of a line, which was left out.
	CutOff bool
}

// Open reads the file at path, or stdin for "-".
func Open(path string, stdin io.Reader) (file File, err error) {
	err = withText(path, stdin, func(in *bufio.Reader) error {
		in, err := withoutPage(in)
		if err != nil {
			return err
		}
		s := scanner{in: in, line: 1}
		err = s.scan()
		file = s.File
		if err == nil && len(s.Lines) == 0 && len(s.Notes) == 0 {
			return errors.New("it is empty")
		}
		return err
	})
	return file, err
}

// OpenText gives a short file that is not JSON as UTF-8, however it was saved.
func OpenText(path string, stdin io.Reader) (text string, err error) {
	err = withText(path, stdin, func(in *bufio.Reader) error {
		data, err := io.ReadAll(io.LimitReader(in, chain.MaxLineBytes+1))
		text = string(data)
		if len(data) > chain.MaxLineBytes {
			return tooLong(1)
		}
		return err
	})
	return text, err
}

// withText gives read a file's content as UTF-8, up to the limit of its size.
func withText(path string, r io.Reader, read func(*bufio.Reader) error) error {
	if path != "-" {
		f, err := os.Open(path)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("it cannot be opened: %w", pathErr.Err)
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil && info.IsDir() {
			return errors.New("it is a folder with no .jsonl file to read: name a file")
		} else if err == nil && info.Size() > chain.MaxFileBytes {
			return errTooLarge
		}
		r = f
	}
	limited := &io.LimitedReader{R: r, N: chain.MaxFileBytes + 1}
	in := bufio.NewReader(limited)
	start, _ := in.Peek(sniffBytes)
	if kind := binaryKind(start); kind != "" {
		return fmt.Errorf("it is %s, and not text", kind)
	}
	text := transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	if err := read(bufio.NewReader(text)); limited.N > 0 {
		return err
	}
	return errTooLarge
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
