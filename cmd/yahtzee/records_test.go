package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const trueRecord = `{"spec":"GFS/1.0","game":"mines","params":{"mines":3},` +
	`"serverSeed":"5c1f7d3e8a2b4c6d9e0f1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d7e8f9a0b1c2d",` +
	`"commitment":"ab37723062965715c5e6eeb54816f909a8e787bd3bfaee67a3cc0a3b90707de7",` +
	`"clientSeed":"galabet","nonce":42,"cursor":2,"result":[9,17,22]}`

var falseRecord = strings.Replace(trueRecord, "22]", "23]", 1)

type savedRecord struct{ text, status, says string }

// savedRecords are given to the command and to the page alike.
func savedRecords() []savedRecord {
	pretty := strings.NewReplacer(`,"`, ",\n  \"", `":`, `": `).Replace(trueRecord)
	return []savedRecord{
		{pretty + "\nThanks!", "verified", ""},
		{trueRecord + ";", "verified", ""},
		{"const record = " + pretty + ";\nverify(record, {strict: true});", "verified", ""},
		{`{"ok": true, "data": {"bets": [` + trueRecord + `]}}`, "verified", ""},
		{"Is the serverSeed: right? " + trueRecord, "verified", ""},
		{`{"next":null,"results":[` + trueRecord + `],"prev":null}`, "verified", ""},
		{`{"commitment":` + strings.SplitAfter(trueRecord, `"commitment":`)[1][:67] + regexp.MustCompile(`"commitment":"\w+",`).ReplaceAllString(trueRecord[1:], ""), "verified", ""},
		{"Bob: " + falseRecord + " Thanks!", "failed", "the seeds give 22"},
		{trueRecord + falseRecord, "failed", "the seeds give 22"},
		{regexp.MustCompile(`"(\w+)":`).ReplaceAllString(pretty, "$1:"), "unreadable", "have no quotation marks"},
		{regexp.MustCompile(`"([^"]*)"`).ReplaceAllString(pretty, "“$1”"), "unreadable", "curly"},
		{strings.ReplaceAll(pretty, `"`, "'"), "unreadable", "single"},
		{strings.ReplaceAll(pretty, `"`, `\"`), "unreadable", "backslash"},
		{strings.ReplaceAll(pretty, " ", "\u00a0"), "unreadable", "non-breaking"},
		{strings.Replace(pretty, "]}", "],\n}", 1), "unreadable", "a comma before"},
		{strings.ReplaceAll(pretty, "\n", "\n> "), "unreadable", "the > of a reply"},
		{strings.Replace(pretty, "5c1f", "5c\n1f", 1), "unreadable", "a line break"},
		{strings.Replace(trueRecord, "galabet", "gal\ufffdbet", 1), "unreadable", "was lost"},
		{trueRecord + strings.ReplaceAll(falseRecord, `"`, "&quot;"), "unreadable", "encoding of a mail"},
		{strings.TrimSuffix(pretty, "}"), "unreadable", "closing brace"},
		{trueRecord + "\n" + strings.Replace(falseRecord, "]}", "],}", 1), "unreadable", "A record looks like this"},
		{strings.Replace(trueRecord, ":42", `:"42"`, 1), "unreadable", "must be a number"},
	}
}

func TestOnlyARecordThatWasReadIsCalledFalse(t *testing.T) {
	t.Parallel()
	ada, path := newPlayer(t, "Ada", ""), filepath.Join(t.TempDir(), "record")
	for _, c := range savedRecords() {
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		code := map[string]int{"verified": 0, "failed": 1, "unreadable": 2}[c.status]
		if out := ada.expect(code, ": "+c.status, "fair", "verify", path); !strings.Contains(out, c.says) {
			t.Errorf("%s:\n%s", c.text, out)
		}
	}
}
