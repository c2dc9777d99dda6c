package plain

import (
	"context"
	"io"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/lines"
)

// Input is the lines that a player types.
type Input struct {
	Lines <-chan string
	// live says that a person is typing, and not a script. A person may speak at
	// any time, while a script's next line waits for the next question.
	live bool
}

// NewInput starts reading.
func NewInput(r io.Reader, live bool) *Input { return &Input{lines.Read(r), live} }

// Line waits for the next line, and reports false if there will be none.
func (in *Input) Line(ctx context.Context) (string, bool) {
	select {
	case line, ok := <-in.Lines:
		return strings.TrimSpace(line), ok
	case <-ctx.Done():
		return "", false
	}
}
