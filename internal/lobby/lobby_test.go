package lobby

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

type shutDoors struct {
	peernet.Node
	knocked chan chain.Key
}

func (n shutDoors) Knock(_ context.Context, door chain.Key) (peernet.Conn, error) {
	n.knocked <- door
	return nil, ErrNoHost
}

func TestEveryDoorHasItsTurn(t *testing.T) {
	doors, node := []chain.Key{{1}, {2}, {3}}, shutDoors{knocked: make(chan chain.Key, 3)}
	s := &search{node: node, tasks: new(sync.WaitGroup), open: maxKnocksOpen - 1}
	s.next = map[chain.Key]time.Time{doors[0]: time.Unix(1, 0), doors[2]: time.Unix(2, 0)}
	s.knockAt(t.Context(), doors)
	s.tasks.Wait()
	if door := <-node.knocked; door != (chain.Key{2}) || len(node.knocked) > 0 {
		t.Error("the door that had waited longest was passed over")
	}
}
