package invite

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// MaxLength is the longest text that Parse reads, in bytes.
const MaxLength = 8000

var (
	errTwoInvites = errors.New("that text has two different invites in it: give only the one for the table that you want")
	errNoInvite   = errors.New("there is no invite in that text: ask the host for the link, or for the four words, " +
		"such as acorn-banjo-walrus-zebra")
	errWhichWords = errors.New("more than four words in a row could be the code: give only the four")
	errBadRelay   = errors.New("the address after --relay is cut short: copy all of it, or ask for the link")
)

// Parse finds the invite in a text, whatever else the text says: a link, or a
// code with any flags of the command that the lobby shows.
func Parse(text string) (Invite, error) {
	if len(text) > MaxLength {
		return Invite{}, errors.New("that is too long to be an invite: give only the code or the link")
	}
	text = safe.Plain(strings.ToValidUTF8(text, " "))
	in, err := findLink(strings.ToLower(text))
	words := strings.ToLower(commandPattern.ReplaceAllString(text, "\n:"))
	if errors.Is(err, errBrokenLink) {
		words = linkStart.ReplaceAllString(words, "\n:") // the code may also stand on its own
	} else if err != nil {
		return Invite{}, err
	}
	codes, noCode := findCodes(words)
	if in.Host.IsZero() {
		if noCode != nil {
			return Invite{}, cmp.Or(err, noCode)
		}
		in.Code = codes[0]
	}
	// A line break in a link's first or last word can leave a shorter word of the list.
	if slices.ContainsFunc(codes, func(c Code) bool { return !strings.Contains(in.Code.String(), c.String()) }) {
		return Invite{}, errTwoInvites
	}
	return withFlags(in, text)
}

// only keeps the letters and digits of ASCII, and some marks. What a line break, a
// quotation or an editor has put among them goes, and every dash becomes a hyphen.
func only(text, marks string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Dash, r) {
			r = '-'
		}
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || strings.ContainsRune(marks, r) {
			return r
		}
		return -1
	}, text)
}

var (
	linkPattern = regexp.MustCompile(`^([a-z0-9-]+):([a-z2-7-]*)`)
	linkStart   = regexp.MustCompile(scheme + `(\pL\S*|$)`)
)

// findLink gives the zero Invite for a text that has no link, whole or broken.
func findLink(text string) (found Invite, err error) {
	if linkStart.MatchString(text) {
		err = errBrokenLink
	}
	bare := only(text, ":-")
	for _, rest, more := strings.Cut(bare, scheme); more; _, rest, more = strings.Cut(rest, scheme) {
		parts := linkPattern.FindStringSubmatch(rest)
		if parts == nil {
			continue
		}
		in, failure := readLink(parts[1], only(parts[2], ""))
		switch {
		case errors.Is(failure, errBrokenLink):
		case failure != nil:
			return Invite{}, failure
		case !found.Host.IsZero() && (in.Host != found.Host || in.Code != found.Code):
			return Invite{}, errTwoInvites
		default:
			found, err = in, nil
		}
	}
	return found, err
}

// word is one word of a text, and what stands between it and the word before.
type word struct{ text, gap string }

func wordsOf(text string) (all []word) {
	end := 0
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		all = append(all, word{text[at[0]:at[1]], text[end:at[0]]})
		end = at[1]
	}
	return all
}

// runs splits words wherever two are not joined.
func runs(all []word, joined func(before, after word) bool) (found [][]string) {
	for i, w := range all {
		if i == 0 || !joined(all[i-1], w) {
			found = append(found, nil)
		}
		found[len(found)-1] = append(found[len(found)-1], w.text)
	}
	return found
}

// Ordinary text has words of the list too, so these ways of telling which words
// belong together are tried in turn, the surest first.
var groupings = []func(before, after word) bool{
	func(_, after word) bool {
		return strings.IndexFunc(after.gap, func(r rune) bool { return unicode.Is(unicode.Dash, r) }) == 0
	},
	func(before, after word) bool { return isCodeWord(before.text) && isCodeWord(after.text) },
	func(before, after word) bool {
		return isCodeWord(before.text) && isCodeWord(after.text) && strings.Trim(after.gap, " \t") == ""
	},
}

// findCodes gives at least one code, or says why it cannot.
func findCodes(text string) (codes []Code, err error) {
	all := wordsOf(text)
	var mistyped []string
	for _, joined := range groupings {
		for _, run := range runs(all, joined) {
			known := countCodeWords(run)
			switch {
			case len(run) == codeWords && known == codeWords:
				codes = append(codes, Code(run))
			case len(run) == codeWords && known == codeWords-1:
				mistyped = run
			case known > codeWords:
				err = errWhichWords
			}
		}
		if len(codes) == 0 && mistyped != nil {
			return nil, mistake(mistyped) // before a word next to it is taken for the fourth
		}
	}
	switch {
	case len(codes) > 0:
		return codes, nil
	case err != nil:
		return nil, err
	}
	return nil, explainNoCode(all)
}

// explainNoCode looks for what was meant to be one.
func explainNoCode(all []word) error {
	const maxGuesses = 4 // each searches the whole list
	var typed []string
	var guesses [][]string
	for _, w := range all {
		typed = append(typed, w.text)
	}
	for i := range max(len(typed)-codeWords+1, 0) {
		window := typed[i : i+codeWords]
		if countCodeWords(window) == codeWords-1 && len(guesses) < maxGuesses {
			guesses = append(guesses, window)
		}
	}
	switch {
	case guesses != nil:
		return mistake(slices.MinFunc(guesses, func(a, b []string) int { return slips(a) - slips(b) }))
	case len(typed) <= codeWords && countCodeWords(typed) > 0:
		return mistake(typed)
	}
	return errNoInvite
}

func mistake(typed []string) error {
	_, err := ParseCode(strings.Join(typed, " "))
	return err
}

// slips counts the letters by which words miss the list.
func slips(typed []string) (count int) {
	for _, w := range typed {
		if !isCodeWord(w) {
			w = safe.Text(w, maxWordShown)
			count += distance(w, nearest(w))
		}
	}
	return count
}

func countCodeWords(typed []string) (count int) {
	for _, w := range typed {
		if isCodeWord(w) {
			count++
		}
	}
	return count
}

var (
	// Editors turn two hyphens into one long dash.
	flagPattern = regexp.MustCompile(`(?i)(?:^|[^\pL\pN])(?:--|[–—])(online|watch|relay)\b`)
	// The command's own words are no part of a code, though one is on the list.
	commandPattern = regexp.MustCompile(`(?i)yahtzee\s+join|` + flagPattern.String())
	// The length of a peer ID tells where the address ends.
	relayPattern = regexp.MustCompile(`(?i:-relay)(/[\w/.:-]+?/p2p/(?:12D3KooW\w{44}|Qm\w{44}))`)
)

// withFlags adds what the flags in a text say.
func withFlags(in Invite, text string) (Invite, error) {
	for _, flag := range flagPattern.FindAllStringSubmatch(text, -1) {
		switch strings.ToLower(flag[1]) {
		case "online":
			in.Online = true
		case "watch":
			in.Watch = true
		case "relay":
			address := relayPattern.FindStringSubmatch(only(text, "/.:-_"))
			if address == nil && in.Relay == "" {
				return Invite{}, errBadRelay
			}
			if address != nil {
				in.Relay = address[1]
			}
		}
	}
	return in, nil
}
