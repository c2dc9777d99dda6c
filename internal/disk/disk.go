// Package disk reads files within a limit, and writes them so that a crash
// leaves either the old content or the new.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to rename over a file that a reader or a virus scanner has open.
const (
	renameAttempts = 20
	renamePause    = 50 * time.Millisecond
)

// Read gives the content of a regular file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return os.ReadFile(path)
}

// Replace puts data at path, in place of anything that is there.
func Replace(path string, data []byte) error { return ReplaceWith(path, writing(data)) }

// ReplaceWith is [Replace] for content that is too large to hold.
func ReplaceWith(path string, write func(io.Writer) error) error {
	return publish(path, write, func(temp string) error {
		err := os.Rename(temp, path)
		for attempt := 1; err != nil && runtime.GOOS == "windows" && attempt < renameAttempts; attempt++ {
			time.Sleep(renamePause)
			err = os.Rename(temp, path)
		}
		return err
	})
}

// Create puts data at path, or fails with [fs.ErrExist] if something is there.
func Create(path string, data []byte) error { return CreateWith(path, writing(data)) }

// CreateWith is [Create] for content that is too large to hold.
func CreateWith(path string, write func(io.Writer) error) error {
	return publish(path, write, func(temp string) error {
		err := os.Link(temp, path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// A file system without hard links: claim the name, then fill it.
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		return errors.Join(claim.Close(), os.Rename(temp, path))
	})
}

// Probe fails unless dir, which it creates if need be, has room for about one match.
func Probe(dir string) error {
	const room = 128 << 10
	return publish(filepath.Join(dir, "probe"), writing(make([]byte, room)), os.Remove)
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

const tempPattern = ".writing-*"

// Sweep removes what programs that were ended while writing have left in a folder.
func Sweep(dir string) {
	const longestWrite = 10 * time.Minute
	names, _ := fs.Glob(os.DirFS(dir), tempPattern) // the pattern is sound
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && time.Since(info.ModTime()) > longestWrite {
			_ = os.Remove(filepath.Join(dir, name)) // it only takes up room
		}
	}
}

// publish writes to a private temporary file beside path, syncs it, and
// has place give it its name.
func publish(path string, write func(io.Writer) error, place func(temp string) error) error {
	dir := filepath.Dir(path)
	if err := MakeDir(dir); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, tempPattern)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := place(temp.Name()); err != nil {
		return err
	}
	return syncDir(dir)
}

// MakeDir creates a private folder and any missing parents, durably.
func MakeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := MakeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(filepath.Dir(dir))
}

// syncDir makes a new name durable. Windows cannot sync a folder, and leaves
// that to the journal of its file system.
func syncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := f.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil // some network file systems cannot either
}
