package main

import (
	"bytes"
	"encoding/csv"

	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// writeCSV prints rows, or saves them in a file or a folder. A file begins with a byte-order
// mark, without which Excel garbles all but ASCII.
func writeCSV(rows [][]string, what, path string) error {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = safe.Cell(safe.Line(cell))
		}
	}
	if path == "" || path == "-" {
		return csv.NewWriter(stdout).WriteAll(rows)
	}
	content := bytes.NewBufferString("\ufeff")
	if err := csv.NewWriter(content).WriteAll(rows); err != nil {
		return err
	}
	path, err := history.Export(content.Bytes(), history.ExportName(what, ".csv"), path)
	if err == nil {
		say("Saved %s.", safe.Line(path))
	}
	return err
}
