package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
)

func claim(t *testing.T, h Home, name string) *Profile {
	t.Helper()
	p, err := h.Claim(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Unlock)
	return p
}

func TestAKeyIsMadeOnceAndPrivately(t *testing.T) {
	h := Home(t.TempDir())
	ada := claim(t, h, "Ada")
	if info, err := os.Stat(ada.KeyPath()); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("key file: %v, %v", info, err)
	}
	again, err := h.Claim("ada")
	if !errors.Is(err, ErrInUse) || again.Key() != ada.Key() {
		t.Errorf("a second claim gave %v", err)
	}
	if free := h.FreeName("Ada"); free != "Ada 2" {
		t.Errorf("the free name is %q", free)
	}
}

func TestAnUnreadableKeyIsNeverOverwritten(t *testing.T) {
	h := Home(t.TempDir())
	path := claim(t, h, "Ada").KeyPath()
	if err := os.WriteFile(path, []byte("junk"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := h.Profile("Ada"); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("error: %v", err)
	}
	if content, _ := os.ReadFile(path); string(content) != "junk" {
		t.Error("the file was replaced")
	}
}

func TestNoNameIsAPath(t *testing.T) {
	h := Home(t.TempDir())
	names := []string{"..", "../../x", "a/b", `a\b`, "NUL", "太郎", "."}
	for _, name := range names {
		if dir := claim(t, h, name).dir; filepath.Dir(dir) != h.path(playersDir) || filepath.Base(dir)[0] != '_' {
			t.Errorf("%q lives in %s", name, dir)
		}
	}
	if n := len(h.Profiles()); n != len(names) {
		t.Errorf("%d profiles for %d names", n, len(names))
	}
}

func TestAFriendsNameDoesNotPassToAnotherKey(t *testing.T) {
	p := claim(t, Home(t.TempDir()), "Ada")
	bob, other := chain.KeyOf(p.BotKey(10)), chain.KeyOf(p.BotKey(11))
	expect := func(name string, key chain.Key, want identity.Recognition) {
		t.Helper()
		if circle, err := p.Circle(); err != nil || circle.Recognize(name, key) != want {
			t.Errorf("%q is %+v, %v; want %+v", name, circle.Recognize(name, key), err, want)
		}
	}
	meet := func(name string, key chain.Key) {
		t.Helper()
		if err := p.ChangeFriends(func(f *identity.Friends) error { f.Meet(name, key); return nil }); err != nil {
			t.Fatal(err)
		}
	}
	expect("Bob", bob, identity.Recognition{Relation: identity.Stranger})
	meet("Bob", bob)
	expect("Robert", bob, identity.Recognition{Relation: identity.Known, Friend: "Bob"})
	expect("BOB\u200b", other, identity.Recognition{Relation: identity.Impostor, Friend: "Bob"})
	meet("Bob", other)
	expect("Bob", other, identity.Recognition{Relation: identity.Known, Friend: "Bob 2"})
}

func TestSettingsThatCannotBeReadAreNotLost(t *testing.T) {
	for _, content := range []string{`{"format":1,"data":{"name":`, `{"format":2,"data":{}}`} {
		h := Home(t.TempDir())
		if err := os.WriteFile(h.path("settings.json"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := h.Change(func(s *Settings) { s.Quiet = true })
		if after, _ := os.ReadFile(h.path("settings.json")); err == nil || string(after) != content {
			t.Errorf("%s became %s (%v)", content, after, err)
		}
	}
}

// FuzzStoredFile puts the same text in each file that a person might edit, or a disk spoil.
func FuzzStoredFile(f *testing.F) {
	p, err := Home(f.TempDir()).Profile("Ada")
	if err != nil {
		f.Fatal(err)
	}
	saved := Saved{Path: p.path("match.jsonl")}
	f.Add(`{"format":1,"data":{"name":"Ada","bots":2,"background":"dark","bootstrap":["/ip4/127.0.0.1/tcp/1"]}}`)
	f.Add(`{"format":1,"data":[{"name":"Gran","token":"` + chain.Hash{}.String() + `"}]}`)
	f.Add(`{"format":1,"data":{"gone":[1],"page":{"port":7776},"talk":{"unread":1},"moved":{"step":2}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		paths := []string{p.Home.SettingsPath(), p.path(friendsFile), p.path(phonesFile), saved.recordPath()}
		for _, path := range paths {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		_, _ = p.Home.Settings() // most texts are refused
		_, _ = p.Circle()
		_, _ = p.Phones()
		saved.Record()
		for _, path := range paths {
			if kept, err := os.ReadFile(path); string(kept) != text {
				t.Errorf("reading changed %s: %v", path, err)
			}
		}
	})
}
