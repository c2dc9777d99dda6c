package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

// PageSuffix ends the name of a match's page.
const PageSuffix = ".html"

// ExportName is the name that a match is given for passing on.
func ExportName(shortID, suffix string) string { return "yahtzee-" + shortID + suffix }

// Export writes content to path, or under name if that is a folder, and returns where.
// It overwrites nothing.
func Export(content []byte, name, path string) (string, error) {
	advice := "choose another name"
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, name)
		advice = "move it away to save this match afresh"
	}
	if err := disk.Create(path, content); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s is already there: %s", path, advice)
	} else if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	return path, nil
}
