package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPackagesKeepToTheirLayer(t *testing.T) {
	const project = "github.com/crypto-yahtzee/yahtzee/"
	for pattern, forbidden := range map[string][]string{
		"internal/...":      {"github.com/libp2p/go-libp2p/", "charm.land/"},
		"internal/solver":   {project + "internal/disk", project + "internal/present"},
		"internal/table":    {project + "internal/lobby", project + "internal/games", project + "internal/store"},
		"internal/lobby":    {project + "internal/table"},
		"internal/client":   {project + "internal/present\n"},
		"internal/identity": {project + "internal/disk"},
		"p2p":               {project + "protocol", project + "rules"},
		"web":               {"html/template"}, // see report.fill
		"tui":               {project + "p2p"},
	} {
		imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", project+pattern).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range forbidden {
			if strings.Contains(string(imports), path) {
				t.Errorf("%s depends on %s", pattern, path)
			}
		}
	}
}
