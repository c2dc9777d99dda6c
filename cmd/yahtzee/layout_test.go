package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPackagesKeepToTheirLayer(t *testing.T) {
	const project = "github.com/crypto-yahtzee/yahtzee/"
	const format = `{{.ImportPath}} {{join .Deps " "}} `
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, project+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for pattern, forbidden := range map[string][]string{
		"internal/":         {"github.com/libp2p/go-libp2p/", "charm.land/"},
		"internal/solver":   {project + "internal/disk", project + "internal/present"},
		"internal/table":    {project + "internal/lobby", project + "internal/games", project + "internal/store"},
		"internal/lobby":    {project + "internal/table"},
		"internal/client":   {project + "internal/present "},
		"internal/identity": {project + "internal/disk"},
		"p2p":               {project + "protocol", project + "rules"},
		"web":               {"html/template"}, // see report.fill
		"tui":               {project + "p2p"},
	} {
		found := false
		for line := range strings.Lines(string(listing)) {
			name, imports, _ := strings.Cut(line, " ")
			if !strings.HasPrefix(name, project+pattern) {
				continue
			}
			found = true
			for _, path := range forbidden {
				if strings.Contains(imports, path) {
					t.Errorf("%s depends on %s", name, path)
				}
			}
		}
		if !found {
			t.Errorf("there is no package %s", pattern)
		}
	}
}
