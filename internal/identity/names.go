package identity

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Distinct gives name, or else "name 2", "name 3" and so on: the first that is
// not taken.
func Distinct(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		suffix := " " + strconv.Itoa(n)
		runes := []rune(name)
		candidate = string(runes[:min(len(runes), chain.MaxNameLength-len(suffix))]) + suffix
	}
	return candidate
}

// SplitNames reads the names of the others at own's keyboard, with commas between.
func SplitNames(own, text string) (names []string, err error) {
	taken := []string{safe.Fold(own)}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		if name == "" {
			continue
		}
		if err := chain.CheckName(name); err != nil {
			return nil, err
		}
		if slices.Contains(taken, safe.Fold(name)) {
			return nil, fmt.Errorf("%s is at this keyboard twice: each player needs a name of their own", name)
		}
		names = append(names, name)
		taken = append(taken, safe.Fold(name))
	}
	if len(taken) > chain.MaxPlayers {
		return nil, fmt.Errorf("a table has %d seats, and that makes %d players", chain.MaxPlayers, len(taken))
	}
	return names, nil
}
