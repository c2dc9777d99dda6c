package store

import (
	"os"
	"regexp"
	"runtime"
	"strings"
)

// Flag gives the --name that picks this profile, after a space, or nothing if
// it is the only one.
func (p *Profile) Flag() string {
	if others, _ := os.ReadDir(p.Home.path(playersDir)); len(others) < 2 { // unreadable, they cannot be mistaken for it
		return ""
	}
	return nameFlag(p.Name, runtime.GOOS)
}

var needsNoQuotes = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

func nameFlag(name, system string) string {
	switch {
	case needsNoQuotes.MatchString(name):
		return " --name " + name
	case system != "windows":
		return " --name '" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	case strings.ContainsAny(name, "\"%!$`\\“”„"):
		return "" // no quoting suits both cmd and PowerShell, and resume looks in every profile
	}
	return ` --name "` + name + `"`
}

// Unquote takes off the single quotes that Windows' cmd leaves around a name,
// unless a player has that very name.
func (h Home) Unquote(name string) string {
	if len(name) > 2 && name[0] == '\'' && name[len(name)-1] == '\'' && !h.Has(name) {
		return name[1 : len(name)-1]
	}
	return name
}
