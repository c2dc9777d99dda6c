package table

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Resume takes up a saved match with the same seats.
func Resume(config Config, saved profile.Saved) (*Table, error) {
	if err := saved.RecreateIfLost(); err != nil {
		return nil, err
	}
	content, err := saved.Read()
	if err != nil {
		return nil, err
	}
	record := saved.Record()
	lines, _ := chain.Split(content)
	if opening, err := protocol.FindOpening(lines); err == nil {
		record.Opening = opening
	} else if record.Opening == nil {
		return nil, fmt.Errorf("%s cannot be resumed: %w", saved.Path, err)
	}
	if record.Ending == profile.Left {
		record.Ending = profile.NotEnded
	}
	config.With, config.Network.Port = nil, record.Port

	return open(config, func(t *Table) error {
		local := meta.Of(record.Opening.Terms).Local()
		if !local || record.Ending == profile.Watched {
			if err := t.connect(); err != nil {
				return err
			}
			for key, addrs := range record.Addrs {
				t.node.Remember(key, addrs)
			}
		}
		if err := t.takeUp(saved, content, record); err != nil {
			return err
		}
		if local && t.match.standing.Mending {
			return fmt.Errorf("%s is damaged, and no other machine has a copy to mend it from. "+
				"It was left as it is; `yahtzee audit` shows the line", saved.Path)
		}
		if code, err := invite.ParseCode(record.Code); err == nil && t.node != nil {
			return t.match.takeChair(code) // for spectators
		}
		return nil
	})
}
