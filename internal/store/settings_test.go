package store

import (
	"os"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	const text = "{\"format\": 1,\r\n\"data\": {\"Name\": \"Zoë \"}}\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\ufeff" + text, wide} {
		home := Home(t.TempDir())
		if err := os.WriteFile(home.SettingsPath(), []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if name, err := home.DefaultName(); name != "Zoë" {
			t.Errorf("%q gave %q, %v", saved, name, err)
		}
	}
}

func TestTheNameFlagSuitsTheShell(t *testing.T) {
	for _, c := range []struct{ name, system, want string }{
		{"Jo-Ann", "windows", " --name Jo-Ann"},
		{"Ada 2", "windows", ` --name "Ada 2"`},
		{"100% $1", "windows", ""},
		{"Zoë", "linux", " --name Zoë"},
		{"it's $1", "linux", ` --name 'it'\''s $1'`},
	} {
		if got := nameFlag(c.name, c.system); got != c.want {
			t.Errorf("%s on %s: %q", c.name, c.system, got)
		}
	}
}
