package store

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func player(t testing.TB, h Home, name string) *Profile {
	t.Helper()
	p, err := h.Profile(name)
	must(t, err)
	return p
}

func backUp(t testing.TB, p *Profile) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup")
	must(t, p.Backup(path))
	return path
}

func restoreTo(h Home, path string) (Restored, error) {
	b, err := OpenBackup(path)
	if err != nil {
		return Restored{}, err
	}
	defer b.Close()
	return h.Restore(b)
}

func mustRestore(t *testing.T, h Home, path string) Restored {
	t.Helper()
	r, err := restoreTo(h, path)
	must(t, err)
	return r
}

// filesIn gives all files but locks.
func filesIn(t testing.TB, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

// firstLines gives the start of an ending, or all of it for 0.
func firstLines(t testing.TB, ending string, n int) []byte {
	file, err := os.ReadFile("../../protocol/testdata/endings/" + ending + ".jsonl")
	must(t, err)
	lines := slices.Collect(bytes.Lines(file))
	return bytes.Join(lines[:cmp.Or(n, len(lines))], nil)
}

func TestABackupBringsAReleasedPlayerWhole(t *testing.T) {
	for _, release := range []string{"home-v2", "home-v3"} {
		t.Run(release, func(t *testing.T) { backUpAndRestore(t, release) })
	}
}

func backUpAndRestore(t *testing.T, release string) {
	from, to := Home(t.TempDir()), Home(t.TempDir())
	must(t, os.CopyFS(string(from), os.DirFS("../../cmd/yahtzee/testdata/"+release)))
	zoe := player(t, from, "Zoë")
	path := backUp(t, zoe)
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the backup is %v, %v", info, err)
	}
	if err := zoe.Backup(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second backup to the same file gave %v", err)
	}

	r := mustRestore(t, to, path)
	want, got := filesIn(t, zoe.dir), filesIn(t, r.dir)
	// Where one computer listened stays behind.
	delete(want, standbyFile)
	if groups, found := want[groupsFile]; found {
		want[groupsFile] = regexp.MustCompile(`\t+"listen": \[[^]]*\],\n`).ReplaceAllString(groups, "")
	}
	if len(got) != len(want) {
		t.Errorf("there are %q, and were %q", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is\n%.2000s\nand was\n%.2000s", name, got[name], want[name])
		}
	}
	if here, there := filesIn(t, string(to))[settingsFile], filesIn(t, string(from))[settingsFile]; here != there || !r.IsDefault {
		t.Errorf("the settings are %s, and were %s", here, there)
	}
	if again := mustRestore(t, to, path); again.Added+again.Advanced+again.NewFriends > 0 || !maps.Equal(filesIn(t, r.dir), want) {
		t.Errorf("restoring twice gave %+v", again)
	}
}

func TestRestoringNeverShortensAMatch(t *testing.T) {
	short, long, whole := firstLines(t, "two-sealed", 14), firstLines(t, "two-sealed", 30), firstLines(t, "two-sealed", 0)
	alone, spoiled := firstLines(t, "two-1-alone", 0), bytes.Replace(long, []byte(`"seed"`), []byte(`"s??d"`), 1)
	for name, c := range map[string]struct {
		here, backedUp, want []byte
		asides               int
	}{
		"the backup is behind":        {long, short, long, 0},
		"the backup is ahead":         {short, whole, whole, 0},
		"they have parted":            {whole, alone, whole, 1},
		"the backup's is damaged":     {short, spoiled, short, 1},
		"ours is damaged":             {spoiled, long, long, 1},
		"ours is damaged, but longer": {spoiled, short, spoiled, 1},
	} {
		ada := player(t, Home(t.TempDir()), "Ada")
		saved := ada.SavedAs(chain.Hash{1})
		must(t, disk.Replace(saved.Path, c.backedUp))
		path := backUp(t, ada)
		must(t, disk.Replace(saved.Path, c.here))
		mustRestore(t, ada.Home, path)
		mustRestore(t, ada.Home, path)
		asides, _ := filepath.Glob(saved.Path + ".other-*")
		if got, _ := saved.Read(); !bytes.Equal(got, c.want) || len(asides) != c.asides {
			t.Errorf("%s: %d bytes are left, and %d copies are set aside", name, len(got), len(asides))
		}
	}
}

func TestRestoringNeverOverwritesAKey(t *testing.T) {
	ada := player(t, Home(t.TempDir()), "Ada")
	path := backUp(t, ada)
	for _, hasPlayed := range []bool{false, true} {
		h := Home(t.TempDir())
		namesake, names := player(t, h, "Ada"), []string{"Ada", "Ada 2"}
		if must(t, h.remember("Ada")); hasPlayed {
			must(t, disk.Create(namesake.SavedAs(chain.Hash{1}).Path, firstLines(t, "two-sealed", 0)))
			slices.Reverse(names)
		}
		for range 2 {
			r := mustRestore(t, h, path)
			if r.Name != names[0] || r.IsDefault == hasPlayed || player(t, h, names[0]).Key() != ada.Key() || player(t, h, names[1]).Key() != namesake.Key() {
				t.Errorf("beside one who has played (%t): %+v", hasPlayed, r)
			}
		}
	}
}

func TestABackupMendsALostKey(t *testing.T) {
	h := Home(t.TempDir())
	must(t, os.CopyFS(string(h), os.DirFS("../../cmd/yahtzee/testdata/home-v2")))
	zoe := player(t, h, "Zoë")
	path := backUp(t, zoe)
	for _, lose := range []func(string) error{os.Remove, func(key string) error { return os.WriteFile(key, []byte("junk"), 0o600) }} {
		must(t, lose(zoe.KeyPath()))
		if _, err := h.Profile("Zoë"); err == nil || !strings.Contains(err.Error(), "yahtzee restore") {
			t.Errorf("without the key: %v", err)
		}
		if r := mustRestore(t, h, path); r.dir != zoe.dir || player(t, h, "Zoë").Key() != zoe.Key() {
			t.Errorf("restored as %s in %s", r.Name, r.dir)
		}
	}
}

func TestADamagedBackupChangesNothing(t *testing.T) {
	ada := player(t, Home(t.TempDir()), "Ada")
	must(t, disk.Create(ada.SavedAs(chain.Hash{1}).Path, firstLines(t, "two-sealed", 6)))
	path := backUp(t, ada)
	sound, err := os.ReadFile(path)
	must(t, err)
	const uncheckedHeader = 10 // of gzip, which holds nothing of ours
	for at := uncheckedHeader; at < len(sound); at += 7 {
		flipped := bytes.Clone(sound)
		flipped[at] ^= 0xff
		for _, damaged := range [][]byte{sound[:at], flipped} {
			must(t, os.WriteFile(path, damaged, 0o600))
			if b, err := OpenBackup(path); err == nil {
				t.Fatalf("damage at byte %d passed (%v)", at, b.Close())
			}
		}
	}
}

// craft gives a backup of p with one more file.
func craft(t testing.TB, p *Profile, header tar.Header, content []byte) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	key, err := os.ReadFile(p.KeyPath())
	must(t, err)
	add := func(h tar.Header, content []byte) {
		h.Size = int64(len(content))
		if archive.WriteHeader(&h) == nil { // some names cannot even be written
			_, _ = archive.Write(content)
		}
	}
	add(tar.Header{Name: backupMarker}, []byte(backupFormat))
	add(tar.Header{Name: keyFile}, key)
	add(tar.Header{Name: nameFile}, []byte(p.Name))
	add(header, content)
	_, _ = archive.Close(), zipped.Close() // the same
	return out.Bytes()
}

// FuzzBackup restores a backup with any file in it, and expects nothing outside the player's folder.
func FuzzBackup(f *testing.F) {
	ada := player(f, Home(f.TempDir()), "Ada")
	for _, name := range []string{"../x", "/x", "matches/../../../../x.jsonl", `matches/..\x.jsonl`, "matches/.jsonl", "matches/a.jsonl", "matches/a.table", "name", "friends.json"} {
		f.Add(name, []byte("../../x"), false)
	}
	f.Add("matches/a.jsonl", []byte{}, true)
	f.Fuzz(func(t *testing.T, name string, content []byte, isLink bool) {
		header, root := tar.Header{Name: name}, t.TempDir()
		if isLink {
			header.Typeflag, header.Linkname = tar.TypeSymlink, ".."
		}
		path, h := filepath.Join(t.TempDir(), "backup"), Home(filepath.Join(root, "a", "b", "home"))
		must(t, os.WriteFile(path, craft(t, ada, header, content), 0o600))
		r, err := restoreTo(h, path)
		for file := range filesIn(t, root) {
			file = filepath.Join(root, file)
			if err != nil || isLink || !strings.HasPrefix(file, r.dir) && filepath.Dir(file) != string(h) {
				t.Errorf("%s was written (%v)", file, err)
			}
		}
	})
}

func TestRestoringKeepsWhatOnlyOneComputerKnows(t *testing.T) {
	short, long, parted := firstLines(t, "two-sealed", 14), firstLines(t, "two-sealed", 30), firstLines(t, "two-1-alone", 0)
	lines, _ := chain.Split(short)
	opening, err := protocol.FindOpening(lines)
	must(t, err)
	auto := table.Record{Handovers: table.Handovers{{Step: 3, Computer: true}}}
	for name, c := range map[string]struct {
		here, there        []byte
		ours, theirs, want table.Record
	}{
		"a computer moved there, and then I did here": {long, short, table.Record{}, auto, table.Record{Handovers: table.Handovers{auto.Handovers[0], {Step: lastStep(short) + 1}}}},
		"a computer moved on a way that is given up":  {firstLines(t, "two-sealed", 0), parted, table.Record{}, auto, table.Record{}},
		"I left here":           {short, short, table.Record{Ending: table.Left, Untold: []int{1}}, table.Record{}, table.Record{Ending: table.Left, Untold: []int{1}}},
		"I left there":          {short, short, table.Record{}, table.Record{Ending: table.Left, Untold: []int{1}}, table.Record{Ending: table.Left, Untold: []int{1}}},
		"my file was cut short": {short, long, table.Record{}, table.Record{}, table.Record{}},
	} {
		ada := player(t, Home(t.TempDir()), "Ada")
		saved := ada.SavedAs(chain.Hash{1})
		c.ours.Opening, c.theirs.Opening = opening, opening
		must(t, disk.Replace(saved.Path, c.there), saved.SaveRecord(c.theirs))
		path := backUp(t, ada)
		must(t, disk.Replace(saved.Path, c.here), saved.SaveRecord(c.ours), saved.Writer().ReplaceSpare([]byte("later moves")))
		mustRestore(t, ada.Home, path)
		got := saved.Record()
		if got.Opening = nil; !reflect.DeepEqual(got, c.want) || !bytes.HasPrefix(saved.Spare(), []byte("later moves")) {
			t.Errorf("%s: %+v, and the spare copy is %q", name, got, saved.Spare())
		}
	}
}

func TestTheNameThatWasGivenLastWins(t *testing.T) {
	p, other := player(t, Home(t.TempDir()), "Ada"), Home(t.TempDir())
	var backups []string
	for i, name := range []string{"Ada", "Bea", "Cleo"} {
		renamed, err := p.Rename(name)
		must(t, err, renamed.dateLabel(time.Unix(int64(1000*(i+1)), 0)))
		p, backups = renamed, append(backups, backUp(t, renamed))
	}
	for _, path := range append(backups, backups[1]) {
		mustRestore(t, other, path)
	}
	if name, err := other.DefaultName(); name != "Cleo" {
		t.Errorf("the name is %q, %v", name, err)
	}
}
