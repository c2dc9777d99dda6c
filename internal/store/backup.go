package store

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

// A backup is a gzipped tar file: the marker, then a player's files as they are in the
// data folder. The checksum of gzip covers all of it, names included.
const (
	backupMarker = "yahtzee-backup"
	backupFormat = "1\n"

	maxBackupFiles = 200_000
	maxBackupBytes = 4 << 30
)

var (
	// matchFile is a match's stem, and the kind of file.
	matchFile = regexp.MustCompile(`^([^./\\:\pC][^/\\:\pC]{0,150}?)(\.jsonl|\.table|\.signed|\.jsonl\.[a-z]+-[0-9a-f]+)$`)

	errNoBackup = errors.New("is no backup: give the file that `yahtzee backup` wrote")
)

// storedFile is one file of a backup.
type storedFile struct {
	content  []byte
	modified time.Time
}

// BackupName is what a backup is called if it is only given a folder.
func (p *Profile) BackupName(now time.Time) string {
	return fmt.Sprintf("yahtzee-%s-%s.backup", filepath.Base(p.Home.usualDir(p.Name)), now.Format("2006-01-02-150405"))
}

// Backup writes the player, whole, to a new private file.
func (p *Profile) Backup(path string) error {
	// What cannot be read now could not be restored.
	_, friendsErr := p.Friends()
	_, phonesErr := p.Phones()
	_, groupsErr := p.Groups()
	_, ticketsErr := p.Tickets()
	if err := errors.Join(friendsErr, phonesErr, groupsErr, ticketsErr); err != nil {
		return err
	}
	files, err := os.ReadDir(p.path(matchesDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	names := []string{keyFile, nameFile, settingsFile, friendsFile, phonesFile, groupsFile, ticketsFile}
	for _, file := range files {
		if matchFile.MatchString(file.Name()) && !file.IsDir() {
			names = append(names, matchesDir+"/"+file.Name())
		}
	}
	return disk.CreateWith(path, func(w io.Writer) error { return p.writeBackup(w, names) })
}

func (p *Profile) writeBackup(w io.Writer, names []string) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	var size backupSize
	add := func(name string, file storedFile) error {
		header := &tar.Header{
			Name:    name,
			Size:    int64(len(file.content)),
			Mode:    0o600,
			ModTime: file.modified,
			Format:  tar.FormatPAX,
		}
		if err := errors.Join(size.add(header.Size), archive.WriteHeader(header)); err != nil {
			return err
		}
		_, err := archive.Write(file.content)
		return err
	}
	if err := add(backupMarker, storedFile{[]byte(backupFormat), time.Now()}); err != nil {
		return err
	}
	for _, name := range names {
		file, err := p.readForBackup(name)
		if err == nil {
			err = add(name, file)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // not every player has every file
			return err
		}
	}
	return errors.Join(archive.Close(), zipped.Close())
}

func (p *Profile) readForBackup(name string) (storedFile, error) {
	switch {
	case name == settingsFile:
		return readStored(p.Home.SettingsPath())
	case name == nameFile && !hasLabel(p.dir):
		return storedFile{[]byte(p.Name + "\n"), time.Unix(1, 0)}, nil
	}
	return readStored(p.path(name))
}

func readStored(path string) (file storedFile, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return file, err
	}
	file.modified = info.ModTime()
	file.content, err = disk.Read(path, chain.MaxFileBytes)
	return file, err
}

// backupSize keeps writing and reading within the same limits.
type backupSize struct{ files, bytes int64 }

func (s *backupSize) add(bytes int64) error {
	s.files++
	s.bytes += bytes
	if s.files > maxBackupFiles || s.bytes > maxBackupBytes || bytes > chain.MaxFileBytes {
		return fmt.Errorf("it is over the limit of %d files of %d MiB, and %d GiB in all",
			maxBackupFiles, chain.MaxFileBytes>>20, maxBackupBytes>>30)
	}
	return nil
}

// readBackup gives each file of a backup to visit. Only at its end is it known to be whole.
func readBackup(backup *os.File, visit func(name string, file storedFile) error) error {
	damaged := func(cause error) error {
		return fmt.Errorf("%s is damaged (%w): copy it again, or make a new backup", backup.Name(), cause)
	}
	zipped, err := gzip.NewReader(io.NewSectionReader(backup, 0, maxBackupBytes))
	if err != nil {
		return fmt.Errorf("%s %w", backup.Name(), errNoBackup)
	}
	zipped.Multistream(false)
	rest := io.LimitReader(zipped, 2*maxBackupBytes)
	var size backupSize
	for archive := tar.NewReader(rest); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = size.add(header.Size)
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(archive)
		}
		first := size.files == 1
		switch {
		case err != nil:
			return damaged(err)
		case first && header.Name != backupMarker:
			return fmt.Errorf("%s %w", backup.Name(), errNoBackup)
		case first && string(content) != backupFormat:
			return fmt.Errorf("%s was written by a newer version of yahtzee: update this one", backup.Name())
		case first:
		case header.Typeflag != tar.TypeReg || !belongsInBackup(header.Name):
			return damaged(fmt.Errorf("%.100q is no file of a player", header.Name))
		default:
			if err := visit(header.Name, storedFile{content, header.ModTime}); err != nil {
				return err
			}
		}
	}
	if _, err := io.Copy(io.Discard, rest); err != nil { // which reads the checksum
		return damaged(err)
	}
	return nil
}

func belongsInBackup(name string) bool {
	if file, inMatches := strings.CutPrefix(name, matchesDir+"/"); inMatches {
		return matchFile.MatchString(file) && filepath.IsLocal(file)
	}
	switch name {
	case keyFile, nameFile, settingsFile, friendsFile, phonesFile, groupsFile, ticketsFile:
		return true
	}
	return false
}
