package tui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/unicode/norm"
)

// keyboard pairs what a layout types with the key that a US one has in that place.
type keyboard struct{ typed, meant string }

const letterKeys = "qwertyuiop[]asdfghjklzxcvbnm,."

// keyboards are the layouts that have other letters, or no digits without shift.
var keyboards = []keyboard{
	{`&é"'(`, "12345"},      // French and Belgian
	{"+ěščř", "12345"},      // Czech
	{"+ľščť", "12345"},      // Slovak
	{"ąčęėį", "12345"},      // Lithuanian
	{`"«»()`, "12345"},      // BÉPO
	{"ăâêô\u0300", "12345"}, // Vietnamese
	{"йцукенгшщзхъфывапролдячсмитьбю", letterKeys}, // Russian
	{"їіў", "]so"}, // where Ukrainian and Belarusian differ
	{"љњертзуиопшђасдфгхјклѕџцвбнм,.", letterKeys}, // Serbian and Macedonian
	{";ςερτυθιοπ[]ασδφγηξκλζχψωβνμ,.", letterKeys}, // Greek
	{"/'קראטוןםפ][שדגכעיחלךזסבהנמצתץ", letterKeys}, // Hebrew
	{"ضصثقفغعهخحجدشسيبلاتنمئءؤرﻻىةوز", letterKeys}, // Arabic
	{"چیظطذ", "]dzxb"}, // where Persian differs
	{"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ[]ㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ,.", letterKeys},                // Korean
	{"ๅ/-ภถๆไำพะัีรนยบลฟหกดเ้่าสผปแอิืทมใ", "12345" + letterKeys}, // Thai
	{"ぬふあうえたていすかんなにらせ゛゜ちとしはきくまのりつさそひこみもねる", "12345" + letterKeys}, // Japanese kana
}

// aliases are other names for a key, on any layout.
var aliases = map[string]string{
	"h": "left",
	"j": "down",
	"k": "up",
	"l": "right",
	",": "<",
	".": ">",
	" ": "space",
	"؟": "?",
	"、": "<",
	"。": ">",
	"「": "[",
	"」": "]",
}

// keyReader names keys by their place. Where layouts disagree, it believes the one that
// the last key came from.
type keyReader struct{ last keyboard }

func (k keyboard) meaning(r rune) (string, bool) {
	i := slices.Index([]rune(k.typed), r)
	if i < 0 {
		return "", false
	}
	return k.meant[i : i+1], true
}

func (k *keyReader) name(msg tea.KeyPressMsg) string {
	key := strings.ToLower(msg.String())
	if r, size := utf8.DecodeRuneInString(key); size == len(key) {
		key = k.place(r, msg.BaseCode)
	}
	return cmp.Or(aliases[key], key)
}

// place takes what the terminal says is the key on a US keyboard, if it says.
func (k *keyReader) place(r, base rune) string {
	foreign := r >= utf8.RuneSelf
	switch {
	case !foreign && unicode.IsLetter(r):
		return string(r)
	case base >= '1' && base <= '5', foreign && base > ' ' && base < utf8.RuneSelf:
		return string(base)
	case unicode.IsDigit(r):
		return strconv.Itoa(digitValue(r))
	}
	if key, known := k.last.meaning(r); known {
		return key
	}
	for _, layout := range keyboards {
		// A sign that every keyboard has may keep a die, and do no more.
		if key, known := layout.meaning(r); known && (foreign || layout.meant == "12345") {
			if foreign {
				k.last = layout
			}
			return key
		}
	}
	return norm.NFKC.String(string(r)) // the wide forms of an input method
}

// digitValue relies on each script's digits being in a row.
func digitValue(r rune) int {
	zero := r
	for r-zero < 9 && unicode.IsDigit(zero-1) {
		zero--
	}
	return int(r - zero)
}
