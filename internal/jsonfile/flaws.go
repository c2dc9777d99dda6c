package jsonfile

import (
	"bytes"
	"regexp"
)

// flaws are what editors and messengers do to JSON, the most telling first. None is
// mended: a guess at what was meant must not be what gets checked.
var flaws = []struct {
	sign  *regexp.Regexp
	cause string
}{
	{regexp.MustCompile(`&quot;:|=\r?\n`), "it is still in the encoding of a mail or a web page"},
	{regexp.MustCompile(`\n>`), "its lines begin with the > of a reply"},
	{regexp.MustCompile(`[“”‘’]\s*:|:\s*[“”‘’]`), `its quotation marks are curly, and JSON needs straight ones (")`},
	{regexp.MustCompile(`\w'\s*:`), `its quotation marks are single, and JSON needs double ones (")`},
	{regexp.MustCompile(`\w\\":`), "it has a backslash before each quotation mark"},
	{regexp.MustCompile("[\u00a0\u2007\u202f\u200b]"), "it has non-breaking or invisible spaces, and JSON needs plain ones"},
	{regexp.MustCompile(`[{,]\s*\w+\s*:`), "the names of its fields have no quotation marks"},
	{regexp.MustCompile(`,\s*[}\]]`), "it has a comma before a closing bracket"},
	{regexp.MustCompile(`(?m)^([^"\n]|"[^"\n]*")*"[^"\n]*\n[^"\n{]*"`), "a line break has got into the middle of it"},
}

// flawOf says why the remains of an object, which are at mark, are not JSON.
func flawOf(text []byte, mark int) string {
	const reach = 2000 // more than an entry or a record, indented
	remains := text[max(bytes.LastIndexByte(text[:mark], '{'), mark-reach, 0):min(mark+reach, len(text))]
	for _, flaw := range flaws {
		if flaw.sign.Match(remains) {
			return flaw.cause
		}
	}
	if bytes.Count(text, []byte("{")) > bytes.Count(text, []byte("}")) {
		return "its closing brace (}) is missing"
	}
	return "it is not valid JSON"
}
