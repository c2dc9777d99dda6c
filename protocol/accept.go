package protocol

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// CheckOffer says why a guest must not accept an opening, if so. It must have
// exactly the terms that the guest was shown, and hold the guest's own players
// with the nonces that were made for this lobby. Without fresh nonces a host
// could reopen an old match, whose seeds it knows.
func CheckOffer(o *chain.Opening, shown chain.Terms, own []chain.Player) error {
	if o.Game != shown.Game || !bytes.Equal(o.Options, shown.Options) ||
		!maps.Equal(o.Meta, shown.Meta) || !slices.Equal(o.Players, shown.Players) ||
		!reflect.DeepEqual(o.Witness, shown.Witness) {
		return errors.New("the host opened a match with other players or rules than the lobby showed")
	}
	for _, player := range own {
		if !slices.ContainsFunc(o.Players, func(p chain.Player) bool {
			return p.Key == player.Key &&
				p.Nonce == player.Nonce
		}) {
			return errors.New("the host opened a match without your fresh nonce, so its dice could be known in advance")
		}
	}
	_, err := ParseGame(o.Terms)
	return err
}
